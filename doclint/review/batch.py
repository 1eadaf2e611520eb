"""The request and result files of OpenAI's Batch API: one JSON object to a line."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from doclint.model.errors import DoclintError
from doclint.review.messages import Prompt, UnusableAnswer, answer_in, messages, one_line

_LONGEST_ERROR = 200


def request_file(prompts: Mapping[str, Prompt], model: str, fields: Mapping[str, object]) -> str:
    """`prompts` are by `custom_id`."""
    rows = (
        {
            "custom_id": custom_id,
            "method": "POST",
            "url": "/v1/chat/completions",
            "body": {"model": model, "messages": messages(prompt), **fields},
        }
        for custom_id, prompt in prompts.items()
    )
    return "".join(json.dumps(it, ensure_ascii=False, separators=(",", ":")) + "\n" for it in rows)


class BatchResult(NamedTuple):
    custom_id: str
    model: str
    """Empty if the result names none."""
    answer: dict[str, Any]


def result_lines(file: Path) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, with their numbers. Raises `DoclintError`."""
    try:
        lines = file.read_bytes().splitlines()
    except OSError as error:
        raise DoclintError(
            f"cannot read {file}: {error.strerror}", f"无法读取 {file}：{error.strerror}"
        ) from None
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def read_result(line: bytes) -> BatchResult:
    """Raises `UnusableAnswer`."""
    try:
        row = json.loads(line.decode("utf-8-sig"))
    except UnicodeError:
        raise UnusableAnswer("the line is not UTF-8", "该行不是 UTF-8 编码") from None
    except (ValueError, RecursionError):
        raise UnusableAnswer("the line is not JSON", "该行不是 JSON") from None
    if not isinstance(row, dict) or not isinstance(row.get("custom_id"), str):
        raise UnusableAnswer("the line has no custom_id", "该行没有 custom_id")
    response = row.get("response")
    if not (isinstance(response, dict) or row.get("error")):
        raise UnusableAnswer(
            "the line holds no response: is this the file of requests?",
            "该行没有 response：这是不是请求文件？",
        )
    if (
        row.get("error")
        or not isinstance(response, dict)
        or response.get("status_code", 200) != 200
    ):
        said = one_line(json.dumps(row.get("error") or response, ensure_ascii=False))
        said = said[:_LONGEST_ERROR]
        raise UnusableAnswer(f"the request failed: {said}", f"请求失败：{said}")
    answer = answer_in(response.get("body"))
    model = response["body"].get("model")
    return BatchResult(row["custom_id"], model if isinstance(model, str) else "", answer)

"""The request and result files of OpenAI's Batch API: one JSON object to a line."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from doclint.model.errors import DoclintError
from doclint.review.messages import (
    UnusableAnswer,
    answer_in,
    error_in,
    failed_request,
    field_at,
    messages,
)
from doclint.review.questions import ReviewQuestion


def api_tag(api: str) -> str:
    """What stands for an API in a `custom_id`. Servers limit its length and its characters."""
    return sha256(api.encode(errors="backslashreplace")).hexdigest()[:16]


def request_file(
    questions: Iterable[ReviewQuestion], model: str, fields: Mapping[str, object]
) -> str:
    rows = (
        {
            "custom_id": f"{number}-{api_tag(question.api)}",
            "method": "POST",
            "url": "/v1/chat/completions",
            "body": {"model": model, "messages": messages(question), **fields},
        }
        for number, question in enumerate(questions, 1)
    )
    return "".join(json.dumps(it, ensure_ascii=False, separators=(",", ":")) + "\n" for it in rows)


class BatchResult(NamedTuple):
    api_tag: str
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
        raise failed_request(row.get("error") or error_in(field_at(response, "body")) or response)
    answer = answer_in(response.get("body"))
    model = response["body"].get("model")
    tag = row["custom_id"].partition("-")[2]
    return BatchResult(tag, model if isinstance(model, str) else "", answer)

"""What goes to a model and what comes back, in a request or in a batch file alike."""

from __future__ import annotations

import json
import re
from typing import Any, Protocol

from doclint.model.finding import Words

_THOUGHTS = re.compile(r"\A.*</think>", re.DOTALL)


class UnusableAnswer(Exception):
    """Why a request has led to nothing."""

    def __init__(self, en: str, zh: str) -> None:
        super().__init__(en)
        self.reason = Words(en, zh)


class Prompt(Protocol):
    @property
    def instruction(self) -> str: ...

    @property
    def data(self) -> object:
        """What the model is to work on. It is sent as JSON, apart from the instruction."""


def messages(prompt: Prompt) -> list[dict[str, str]]:
    data = json.dumps(prompt.data, ensure_ascii=False, separators=(",", ":"))
    return [{"role": "system", "content": prompt.instruction}, {"role": "user", "content": data}]


def answer_in(completion: Any) -> dict[str, Any]:
    """The JSON object that a chat completion holds. Raises `UnusableAnswer`."""
    try:
        choice = completion["choices"][0]
        content, ending = choice["message"]["content"], choice.get("finish_reason")
    except (LookupError, TypeError):
        raise UnusableAnswer("the reply is no chat completion", "回复不是对话补全") from None
    if ending in ("length", "content_filter"):
        raise UnusableAnswer("the answer is cut off", "回答被截断")
    # Models think aloud, and put fences or a remark round the object.
    text = _THOUGHTS.sub("", content) if isinstance(content, str) else ""
    try:
        answer: dict[str, Any] = json.loads(text[text.index("{") : text.rindex("}") + 1])
    except (ValueError, RecursionError):
        raise UnusableAnswer("the answer is no JSON object", "回答不是 JSON 对象") from None
    return answer


def one_line(text: str) -> str:
    """Untrusted text, without line breaks and other characters that do not print."""
    return "".join(filter(str.isprintable, " ".join(text.split())))

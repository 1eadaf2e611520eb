"""What goes to a model and what comes back, in a request or in a batch file alike."""

from __future__ import annotations

import json
import re
from typing import Any, Protocol

from doclint.model.finding import Words

_THOUGHTS = re.compile(r"\A.*</think>", re.DOTALL)
_BYTES_PER_TOKEN = 3.5
_LONGEST_EXCERPT = 200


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

    @property
    def schema(self) -> dict[str, object]:
        """The JSON Schema of the answer."""


def messages(prompt: Prompt) -> list[dict[str, str]]:
    data = json.dumps(prompt.data, ensure_ascii=False, separators=(",", ":"))
    # The escape of an undecodable file name's lone surrogate is valid JSON too.
    data = data.encode(errors="backslashreplace").decode()
    return [{"role": "system", "content": prompt.instruction}, {"role": "user", "content": data}]


def estimated_tokens(prompt: Prompt) -> int:
    return round(sum(len(it["content"].encode()) for it in messages(prompt)) / _BYTES_PER_TOKEN)


def object_schema(**properties: object) -> dict[str, object]:
    """Strict structured output needs every property to be required, and no other allowed."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def field_at(value: Any, *path: str | int) -> Any:
    """None if untrusted JSON has no such field."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def error_in(completion: object) -> object:
    """A server that has begun its reply with 200 can report a failure only in the body."""
    return field_at(completion, "error") or field_at(completion, "choices", 0, "error")


def answer_in(completion: object) -> dict[str, Any]:
    """The JSON object that a chat completion holds. Raises `UnusableAnswer`."""
    choice = field_at(completion, "choices", 0)
    if error := error_in(completion) or field_at(choice, "message", "refusal"):
        raise failed_request(error)
    if not isinstance(field_at(choice, "message"), dict):
        said = excerpt(completion)
        raise UnusableAnswer(
            f"the reply is no chat completion: {said}", f"回复不是对话补全：{said}"
        )
    if choice.get("finish_reason") == "content_filter":
        raise UnusableAnswer("a content filter stopped the answer", "回答被内容过滤拦截")
    if choice.get("finish_reason") in ("length", "model_length"):
        raise UnusableAnswer(
            "the answer is cut off, by max_tokens or by the model's context",
            "回答被截断，原因是 max_tokens 或模型的上下文长度",
        )
    # Models think aloud, and put fences or a remark round the object.
    text = _THOUGHTS.sub("", _text_of(choice["message"].get("content")))
    try:
        answer: dict[str, Any] = json.loads(text[text.index("{") : text.rindex("}") + 1])
    except (ValueError, RecursionError):
        raise UnusableAnswer("the answer is no JSON object", "回答不是 JSON 对象") from None
    return answer


def _text_of(content: object) -> str:
    """Of a list of parts, only the text parts are the answer; others hold the model's thoughts."""
    parts = content if isinstance(content, list) else [content]
    texts = (field_at(it, "text") if field_at(it, "type") == "text" else it for it in parts)
    return "".join(text for text in texts if isinstance(text, str))


def failed_request(error: object) -> UnusableAnswer:
    said = excerpt(error)
    return UnusableAnswer(f"the request failed: {said}", f"请求失败：{said}")


def excerpt(said: object) -> str:
    """The start of what a server said. An error's message comes before its other fields."""
    message = field_at(said, "message")
    text = said if isinstance(said, str) else json.dumps(said, ensure_ascii=False)
    if isinstance(message, str) and len(text) > _LONGEST_EXCERPT:
        text = f"{message} {text}"
    return one_line(text)[:_LONGEST_EXCERPT]


def one_line(text: str) -> str:
    """Untrusted text, without line breaks and other characters that do not print."""
    return "".join(filter(str.isprintable, " ".join(text.split())))

"""Asking a model on an OpenAI-compatible server.

The server's address and the key come from the command line and the environment alone. No
configuration file is consulted, so a pull request cannot send the key elsewhere.
"""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from doclint.model.errors import DoclintError
from doclint.model.finding import Words
from doclint.review.messages import Prompt, UnusableAnswer, answer_in, messages, one_line

if TYPE_CHECKING:
    from openai import AsyncOpenAI

KEY_VARIABLE = "OPENAI_API_KEY"
URL_VARIABLE = "OPENAI_BASE_URL"
_RETRIES = 4
"""After a rate limit, a time-out or a server's error. The client waits as the server asks."""
_ASKS = 2
"""How often a question is put if its answers are unusable."""
_MOST_FAILURES_IN_A_ROW = 8
_REFUSALS = (301, 302, 307, 308, 401, 403, 404, 405)
"""Statuses that every other request would get too."""
_SHORTEST_SECRET = 8
_LONGEST_ERROR = 200
P = TypeVar("P", bound=Prompt)


@dataclass(frozen=True)
class ChatModel:
    name: str
    base_url: str
    key: str = field(repr=False)
    parallel: int
    timeout: int
    request_fields: dict[str, object]

    @classmethod
    def at(
        cls, url: str | None, name: str, parallel: int, timeout: int, fields: dict[str, object]
    ) -> ChatModel:
        """Raises `DoclintError` if no server is named, or the client is not installed."""
        url = url or os.environ.get(URL_VARIABLE, "")
        if not _is_http(url):
            raise DoclintError(
                f"name the model's server with --base-url or {URL_VARIABLE}, "
                "as in http://localhost:11434/v1",
                f"请用 --base-url 或 {URL_VARIABLE} 指定模型服务器，如 http://localhost:11434/v1",
            )
        key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise DoclintError(
                f"{KEY_VARIABLE} holds characters that a key cannot have",
                f"{KEY_VARIABLE} 含有密钥中不应出现的字符",
            )
        try:
            import openai  # noqa: F401
        except ImportError:
            raise DoclintError(
                "asking a model needs the `openai` package: install doclint's `review` extra",
                "调用模型需要 `openai` 包：请安装 doclint 的 `review` 扩展",
            ) from None
        return cls(name, url, key, parallel, timeout, fields)

    @property
    def host(self) -> str:
        """The server, without any password that its address holds."""
        return urlsplit(self.base_url).netloc.rpartition("@")[2]

    def ask(
        self,
        prompts: Sequence[P],
        take: Callable[[P, dict[str, Any]], None],
        progress: Callable[[int, int], None] | None = None,
    ) -> list[Words]:
        """Hand each answer to `take` as it arrives, and return why the others failed.

        `take` raises `UnusableAnswer` to have the question put again. Raises `DoclintError` if
        there is no use in going on.
        """
        import asyncio

        import openai

        conversation = _Conversation(self, len(prompts), progress)

        async def ask_all() -> None:
            async with openai.AsyncOpenAI(
                base_url=self.base_url,
                api_key=self.key or "none",  # Local servers need none, but the client does.
                timeout=self.timeout,
                max_retries=_RETRIES,
                http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),
            ) as client:
                waiting = iter(prompts)
                workers = [
                    asyncio.create_task(conversation.work(client, waiting, take))
                    for _ in range(min(self.parallel, len(prompts)))
                ]
                try:
                    await asyncio.gather(*workers)
                finally:
                    for worker in workers:
                        worker.cancel()
                    await asyncio.gather(*workers, return_exceptions=True)

        asyncio.run(ask_all())
        return conversation.failures


def _is_http(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


class _Conversation:
    """What the requests of one run share."""

    def __init__(
        self, model: ChatModel, total: int, progress: Callable[[int, int], None] | None
    ) -> None:
        self.failures: list[Words] = []
        self._model = model
        self._total = total
        self._progress = progress
        self._done = 0
        self._unanswered_in_a_row = 0

    async def work(
        self, client: AsyncOpenAI, waiting: Iterator[P], take: Callable[[P, dict[str, Any]], None]
    ) -> None:
        for prompt in waiting:
            for asks_left in reversed(range(_ASKS)):
                completion = None
                try:
                    completion = await self._completion(client, prompt)
                    take(prompt, answer_in(completion))
                except UnusableAnswer as unusable:
                    if asks_left and completion is not None:
                        continue
                    self.failures.append(unusable.reason)
                break
            self._done += 1
            if self._progress:
                self._progress(self._done, self._total)

    async def _completion(self, client: AsyncOpenAI, prompt: Prompt) -> object:
        import openai

        model = self._model
        try:
            reply = await client.chat.completions.with_raw_response.create(
                model=model.name,
                messages=messages(prompt),  # type: ignore[arg-type]
                extra_body=model.request_fields,
            )
        except openai.APIStatusError as error:
            status, said = error.status_code, self._without_key(error.response.text)
            said = one_line(said)[:_LONGEST_ERROR]
            reason = Words(f"HTTP {status} {said}", f"HTTP {status} {said}")
            raise self._failure(reason, is_final=status in _REFUSALS) from None
        except openai.APITimeoutError:
            raise self._failure(Words("no answer came in time", "等待回答超时")) from None
        except openai.APIError:
            raise self._failure(Words("the connection failed", "连接失败")) from None
        self._unanswered_in_a_row = 0
        try:
            return json.loads(self._without_key(reply.text)) or {}
        except (ValueError, RecursionError):
            return {}

    def _failure(self, reason: Words, *, is_final: bool = False) -> Exception:
        self._unanswered_in_a_row += 1
        if not is_final and self._unanswered_in_a_row < _MOST_FAILURES_IN_A_ROW:
            return UnusableAnswer(*reason)
        host = self._model.host
        return DoclintError(f"gave up on {host}: {reason.en}", f"已放弃请求 {host}：{reason.zh}")

    def _without_key(self, text: str) -> str:
        """Some servers repeat the key that they refuse."""
        key = self._model.key
        return text.replace(key, "***") if len(key) >= _SHORTEST_SECRET else text

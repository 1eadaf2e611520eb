"""The requests of one run: their retries, their time limit, and when to give up."""

from __future__ import annotations

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import openai

from doclint.model.errors import DoclintError
from doclint.model.finding import Words
from doclint.model.listener import Progress
from doclint.review.messages import (
    Prompt,
    UnusableAnswer,
    answer_in,
    error_in,
    estimated_tokens,
    excerpt,
    field_at,
    messages,
)

if TYPE_CHECKING:
    from doclint.review.chat import ChatModel, TokenBudget

_RETRIES = 4
"""After a rate limit, a server's error or a failed connection. A time-out is retried once."""
_LONGEST_PAUSE = 60
_ASKS = 2
"""How often a question is put if its answers are unusable."""
_MOST_FAILURES_IN_A_ROW = 8
_REFUSALS = (301, 302, 307, 308, 401, 402, 404, 405, 407)
"""Statuses that every other request would get too. A 403 can be about one input."""
_PASSING = (408, 409, 429, *range(500, 600))
_FORMATS = ("json_schema", "json_object", "")
"""The types of `response_format`, in the order in which a server is tried."""
_SHORTEST_SECRET = 8
_LEAST_SHARE_READ = 0.7
"""Of the estimated tokens. Qwen's tokenizer counts 0.73 or more for a whole prompt."""
_CONTEXTS = [2**power for power in range(11, 18)]
P = TypeVar("P", bound=Prompt)
T = TypeVar("T")


class _Failure(NamedTuple):
    """A request that brought no completion."""

    reason: Words
    status: int | None = None
    """None if no reply came."""
    pause: float | None = None
    """The seconds that the server asks to wait."""

    @property
    def may_be_about_format(self) -> bool:
        return self.status in (400, 422) or "response_format" in self.reason.en


_TIME_OUT = _Failure(Words("no answer came within --timeout", "在 --timeout 之内没有等到回答"))
_NO_CONNECTION = _Failure(Words("the connection failed", "连接失败"))


class Conversation(Generic[P]):
    def __init__(
        self,
        model: ChatModel,
        client: openai.AsyncOpenAI,
        take: Callable[[P, dict[str, Any]], None],
        budget: TokenBudget,
    ) -> None:
        self._model, self._client, self._take, self._budget = model, client, take, budget
        self._failures: list[Words] = []
        self._formats: Sequence[str] = _FORMATS
        """Only one is left once the server has taken it."""
        self._failures_in_a_row = 0
        self._last_answer = 0.0

    async def ask_all(self, prompts: Sequence[P], progress: Progress | None) -> list[Words]:
        """Why some prompts have led to nothing. Raises `DoclintError`."""
        waiting, done = iter(prompts), iter(range(1, len(prompts) + 1))

        async def work(waiting: Iterator[P]) -> None:
            for prompt in waiting:
                try:
                    await self._ask(prompt)
                except UnusableAnswer as unusable:
                    self._failures.append(unusable.reason)
                if progress:
                    progress(next(done), len(prompts))

        count = min(self._model.parallel, len(prompts))
        workers = [asyncio.create_task(work(waiting)) for _ in range(count)]
        async with self._client:
            try:
                await asyncio.gather(*workers)
            finally:
                for worker in workers:
                    worker.cancel()
                await asyncio.gather(*workers, return_exceptions=True)
        return self._failures

    async def _ask(self, prompt: P) -> None:
        """An answer to a cut prompt is not taken: a schema makes even that one look valid."""
        for asks_left in reversed(range(_ASKS)):
            completion = await self._completion(prompt)
            read = field_at(completion, "usage", "prompt_tokens")
            share = (
                read / estimated_tokens(prompt) if type(read) is int and 512 <= read < 2**24 else 1
            )
            # Ollama cuts a prompt to its context, or to two tokens over half of that.
            is_short = share < _LEAST_SHARE_READ
            if (share < 1 and read in _CONTEXTS) or (is_short and _is_near_a_context(read)):
                raise _cut_context(read)
            try:
                self._take(prompt, answer_in(completion))
            except UnusableAnswer:
                if asks_left:
                    continue
                if is_short:
                    raise _cut_context(read) from None
                raise
            break

    async def _completion(self, prompt: P) -> object:
        """Raises `UnusableAnswer`, or `DoclintError` if there is no use in going on."""
        formats, failures = list(self._formats), list[_Failure]()
        while isinstance(reply := await self._request(prompt, formats[0]), _Failure):
            if reply.may_be_about_format and len(formats) > 1:
                del formats[0]
                continue
            failures.append(reply)
            is_passing = reply.status is None or reply.status in _PASSING
            if not is_passing or len(failures) > _RETRIES or failures.count(_TIME_OUT) > 1:
                raise self._error_for(reply)
            await asyncio.sleep(2 ** len(failures) / 4 if reply.pause is None else reply.pause)
        self._formats, self._failures_in_a_row = formats[:1], 0
        return reply

    async def _request(self, prompt: P, format_type: str) -> object:
        """The body of the reply, or a `_Failure`. What the server never worked on costs nothing."""
        fields = _response_format(format_type, prompt) | self._model.request_fields
        tokens = estimated_tokens(prompt)
        self._budget.spend(tokens)
        try:
            reply = await self._in_time(
                self._client.chat.completions.with_raw_response.create(
                    model=self._model.name,
                    messages=messages(prompt),  # type: ignore[arg-type]
                    extra_body={name: it for name, it in fields.items() if it is not None},
                )
            )
        except openai.APIStatusError as error:
            self._budget.spend(-tokens)
            body = self._body(error.response.text)
            return _refused(error.status_code, error_in(body) or body, error.response.headers)
        except asyncio.TimeoutError:
            return _TIME_OUT
        except openai.APIError:
            self._budget.spend(-tokens)
            return _NO_CONNECTION
        body = self._body(reply.text)
        if said := error_in(body):
            code = str(field_at(said, "code"))
            status = int(code) if len(code) == 3 and code.isdecimal() else reply.status_code
            return _refused(status, said, reply.headers)
        self._last_answer = time.monotonic()
        return body

    async def _in_time(self, request: Awaitable[T]) -> T:
        """Raises `asyncio.TimeoutError`, whatever the server sends meanwhile to keep the line open.

        A server may answer one request at a time. So the time starts anew with the answer to
        another request, at most once for each that can stand before this one in the queue.
        """
        task, start = asyncio.ensure_future(request), time.monotonic()
        try:
            for _ in range(self._model.parallel):
                await asyncio.wait([task], timeout=start + self._model.timeout - time.monotonic())
                if task.done():
                    return task.result()
                start = max(start, self._last_answer)
            raise asyncio.TimeoutError
        finally:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)

    def _error_for(self, failure: _Failure) -> Exception:
        self._failures_in_a_row += 1
        if failure.status not in _REFUSALS and self._failures_in_a_row < _MOST_FAILURES_IN_A_ROW:
            return UnusableAnswer(*failure.reason)
        host, (en, zh) = self._model.host, failure.reason
        return DoclintError(f"gave up on {host}: {en}", f"已放弃请求 {host}：{zh}")

    def _body(self, text: str) -> object:
        """As JSON, or else as text. Some servers repeat the key that they refuse."""
        if len(self._model.key) >= _SHORTEST_SECRET:
            text = text.replace(self._model.key, "***")
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            return text


def _response_format(format_type: str, prompt: Prompt) -> dict[str, object]:
    described: dict[str, object] = {"type": format_type}
    if format_type == "json_schema":
        described["json_schema"] = {"name": "answer", "strict": True, "schema": prompt.schema}
    return {"response_format": described} if format_type else {}


def _refused(status: int, said: object, headers: Mapping[str, str]) -> _Failure:
    failure = _Failure(Words.alike(f"HTTP {status} {excerpt(said)}"), status)
    for header, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return failure._replace(pause=min(_LONGEST_PAUSE, float(headers[header]) * unit))
    return failure


def _is_near_a_context(tokens: int) -> bool:
    return any(abs(tokens - size) <= 4 for size in (512, 1024, *_CONTEXTS))


def _cut_context(read: int) -> UnusableAnswer:
    return UnusableAnswer(
        f"the server read only {read:,} tokens of the request; give the model a longer context "
        "(in Ollama, OLLAMA_CONTEXT_LENGTH)",
        f"服务器只读取了请求中的 {read:,} 个 token；请加大模型的上下文长度"
        "（Ollama 中为 OLLAMA_CONTEXT_LENGTH）",
    )

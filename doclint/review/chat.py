"""Asking a model on an OpenAI-compatible server.

The server's address and the key come from the command line and the environment alone. No
configuration file is consulted, so a pull request cannot send the key elsewhere.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from doclint.model.errors import DoclintError
from doclint.model.finding import Words
from doclint.model.listener import Progress
from doclint.review.messages import Prompt, UnusableAnswer

if TYPE_CHECKING:
    from openai import AsyncOpenAI

KEY_VARIABLE = "OPENAI_API_KEY"
URL_VARIABLE = "OPENAI_BASE_URL"
_SECONDS_TO_CONNECT = 20
P = TypeVar("P", bound=Prompt)


@dataclass
class TokenBudget:
    """The estimated tokens that have been sent, repeated requests included."""

    cap: int | None = None
    spent: int = 0

    def spend(self, tokens: int) -> None:
        """Raises `UnusableAnswer` instead of passing the cap."""
        if self.cap is not None and self.spent + tokens > self.cap:
            raise UnusableAnswer(
                f"not sent, since it would pass the cap of {self.cap:,} tokens",
                f"会超过 {self.cap:,} 个 token 的上限，未发送",
            )
        self.spent += tokens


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
        progress: Progress | None = None,
        budget: TokenBudget | None = None,
    ) -> list[Words]:
        """Hand each answer to `take` as it arrives, and return why the others failed.

        `take` raises `UnusableAnswer` to have the question put again. Raises `DoclintError` if
        there is no use in going on.
        """
        import asyncio

        from doclint.review.conversation import Conversation

        conversation = Conversation(self, self._client(), take, budget or TokenBudget())
        return asyncio.run(conversation.ask_all(prompts, progress))

    def _client(self) -> AsyncOpenAI:
        """`Conversation` has the retries and the time limit. No proxy can reach this machine."""
        import ssl

        import openai

        options: dict[str, Any] = {"follow_redirects": False}
        if _is_loopback(urlsplit(self.base_url).hostname or ""):
            options |= {"trust_env": False, "verify": ssl.create_default_context()}
        try:
            http_client = openai.DefaultAsyncHttpxClient(**options)
        except (ImportError, ValueError) as error:
            raise DoclintError(
                f"cannot use the proxy that the environment names: {error}",
                f"无法使用环境变量指定的代理：{error}",
            ) from None
        return openai.AsyncOpenAI(
            base_url=self.base_url,
            api_key=self.key or "none",  # Local servers need none, but the client does.
            timeout=openai.Timeout(None, connect=_SECONDS_TO_CONNECT),
            max_retries=0,
            http_client=http_client,
        )


def _is_http(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _is_loopback(host: str) -> bool:
    """Servers print the unspecified address as theirs, and it leads to this machine too."""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"

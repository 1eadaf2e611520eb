"""The options that name a language model, for `review`, `check`, `fix --draft` and `new`."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ArgumentGroup

from doclint.commands.console import say
from doclint.review.chat import KEY_VARIABLE, URL_VARIABLE, ChatModel


def model_from(args: Namespace) -> ChatModel | None:
    """None unless `--model` is given. Raises `DoclintError`."""
    if not args.model:
        return None
    fields = dict(args.request_field)
    return ChatModel.at(args.base_url, args.model, args.parallel, args.timeout, fields)


def add_model_options(parser: ArgumentParser) -> _ArgumentGroup:
    group = parser.add_argument_group(say("language model", "语言模型"))
    group.add_argument(
        "--model", metavar="NAME", help=say("the model, as its server names it", "服务器上的模型名")
    )
    group.add_argument(
        "--base-url",
        metavar="URL",
        help=say(
            f"an OpenAI-compatible server (default: ${URL_VARIABLE}); its key is ${KEY_VARIABLE}",
            f"兼容 OpenAI 的服务器（默认为 ${URL_VARIABLE}），密钥取自 ${KEY_VARIABLE}",
        ),
    )
    group.add_argument(
        "--parallel",
        type=positive_number,
        default=4,
        metavar="N",
        help=say("requests at a time (default: 4)", "同时发送的请求数（默认为 4）"),
    )
    group.add_argument(
        "--timeout",
        type=positive_number,
        default=180,
        metavar="SECONDS",
        help=say("how long to wait for an answer (default: 180)", "等待回答的秒数（默认为 180）"),
    )
    group.add_argument(
        "--request-field",
        type=_request_field,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=say(
            "a further field of each request, such as temperature=0 (repeatable)",
            "每个请求的附加字段，如 temperature=0（可重复）",
        ),
    )
    return group


def positive_number(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(say(f"{text!r} is not a positive number", f"{text!r} 不是正整数"))
    return int(text)


def _request_field(text: str) -> tuple[str, object]:
    name, sign, value = text.partition("=")
    if not sign or name in ("", "model", "messages", "stream"):
        raise ArgumentTypeError(
            say(
                "give NAME=VALUE, for a field other than model, messages and stream",
                "请写成 NAME=VALUE，字段不能是 model、messages 或 stream",
            )
        )
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value

"""What the interface says. A page holds both languages, and its style sheet hides one."""

from functools import cache
from pathlib import Path

from markupsafe import Markup

from doclint.files.toml import read_toml
from doclint.model.finding import Words


@cache
def wording() -> dict[str, Words]:
    table = read_toml(Path(__file__).with_name("wording.toml"))
    return {key: Words(*words) for key, words in table.items()}


def in_both(english: str, chinese: str) -> Markup:
    pattern = '<span class="dl-say-en">{}</span><span class="dl-say-zh">{}</span>'
    return Markup(pattern).format(english, chinese)


@cache
def both(key: str) -> Markup:
    return in_both(*wording()[key])

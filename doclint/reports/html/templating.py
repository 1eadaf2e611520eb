"""The templates, the static files, and the wording of the interface in both languages."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from doclint.files.toml import read_toml
from doclint.model.finding import Words
from doclint.reports.html.inline import with_code

_HERE = Path(__file__).parent
SYMBOLS = {"error": "✕", "warning": "▲", "info": "●"}
"""Severities differ in shape as well as in colour."""

# Control characters, lone surrogates (from a file's name) and the marks that reorder a line.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@cache
def _environment() -> Environment:
    """Escapes all that is not `Markup`."""
    jinja = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # Filters, as Jinja calls them far faster than functions, and folds those of constants.
    jinja.filters.update(both=both, in_both=in_both, said=_said, with_code=with_code)
    jinja.globals.update(symbols=SYMBOLS)
    return jinja


def fill(template: str, **values: object) -> Markup:
    html = _environment().get_template(template).render(values)
    return Markup(_UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], html))


def static(*names: str) -> str:
    return "\n".join((_HERE / "static" / name).read_text(encoding="utf-8") for name in names)


@cache
def wording(*, has_guides: bool = False) -> dict[str, Words]:
    table = read_toml(Path(__file__).with_name("wording.toml"))
    return {key: Words(*table.get(key + "-guides" * has_guides, it)) for key, it in table.items()}


def in_both(english: str, chinese: str) -> Markup:
    return Markup(
        f'<span class="dl-say-en">{escape(english)}</span>'
        f'<span class="dl-say-zh">{escape(chinese)}</span>'
    )


def _said(message: Words) -> Markup:
    return in_both(*message)


@cache
def both(key: str, **values: object) -> Markup:
    return in_both(*(text.format(**values) for text in wording()[key]))

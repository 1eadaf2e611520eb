"""TeX as MathML, which browsers draw with no script and no download."""

from __future__ import annotations

import re
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import Element, SubElement

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

MAX_FORMULA_LENGTH = 4000

# The converter passes on what \href and \style are given, so only plain layout is let through.
_TAGS = frozenset(
    "mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub msubsup msup "  # noqa: SIM905
    "mtable mtd mtext mtr munder munderover".split()
)
_ATTRIBUTES = frozenset(
    "accent columnalign displaystyle fence form linethickness lspace mathvariant maxsize "  # noqa: SIM905
    "minsize movablelimits rspace stretchy width".split()
)
_PLAIN_VALUE = re.compile(r"[a-z-]+|\d(\.\d+)?(em|ex|pt)?")
_CHARACTER = re.compile(r"&#x(0[0-9A-F]{4}|1[0-9A-F]{4});")
_MACRO = re.compile(r"\\(def|newcommand|renewcommand|newenvironment|DeclareMathOperator)\b")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


@lru_cache(maxsize=4096)
def formula(tex: str, *, display: bool = False) -> Markup:
    """MathML, or the TeX as text if it is malformed, too long, or has macros that could grow."""
    if len(tex) <= MAX_FORMULA_LENGTH and not _MACRO.search(tex):
        try:
            parts = _BLANK_LINE.split(tex.strip()) if display else [tex]
            return Markup().join([_convert(part, display) for part in parts])
        except Exception:  # The converter's errors have no common base but this.
            pass
    return Markup('<code class="dl-tex">{}</code>').format(tex)


def _convert(tex: str, display: bool) -> Markup:
    mode = "block" if display else "inline"
    content = "".join([_serialize(child) for child in convert_to_element(tex, display=mode)])
    return Markup('<math class="dl-mathml" display="{}">{}</math>').format(mode, Markup(content))


def _serialize(element: Element) -> str:
    if element.tag == "mrow" and any(_is_break(c) or _is_tab(c) for c in element):
        element = _as_table(element)
    tag = element.tag if element.tag in _TAGS else "mrow"
    attributes = ""
    for name, value in element.items():
        if name in _ATTRIBUTES and _PLAIN_VALUE.fullmatch(value):
            attributes += f' {name}="{value}"'
    text = _CHARACTER.sub(_character, element.text or "").replace("\\\n", " ")
    children = "".join([_serialize(child) for child in element])
    return f"<{tag}{attributes}>{escape(text)}{children}</{tag}>"


def _character(reference: re.Match[str]) -> str:
    return chr(int(reference[1], 16))


def _is_break(element: Element) -> bool:
    return element.get("linebreak") == "newline"


def _is_tab(element: Element) -> bool:
    return element.tag == "mi" and element.text == "&"


def _as_table(row: Element) -> Element:
    """Lay out `a &= b \\\\ c &= d` as Sphinx does. Browsers break no lines inside a formula."""
    table = Element("mtable", displaystyle="true")
    line = SubElement(table, "mtr")
    cell = SubElement(line, "mtd", columnalign="left")
    for child in row:
        if _is_break(child):
            line = SubElement(table, "mtr")
            cell = SubElement(line, "mtd", columnalign="left")
        elif _is_tab(child):
            cell.set("columnalign", "right" if len(line) % 2 else "left")
            cell = SubElement(line, "mtd", columnalign="left")
        else:
            cell.append(child)
    return table

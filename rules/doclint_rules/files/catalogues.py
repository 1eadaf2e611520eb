"""Entries of a gettext catalogue that Sphinx will not use, or that lost something on the way."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import TYPE_CHECKING, NamedTuple

from doclint.compare.defaults.stated import stated_in
from doclint.compare.defaults.values import same_value
from doclint.model.finding import Problem, Severity, Words
from doclint.model.page import Page
from doclint.model.pair import Pair
from doclint.model.preset import Preset
from doclint.model.text import Text
from doclint.rule import Context, Example, rule, whole_file

if TYPE_CHECKING:
    from doclint.readers.catalogues.messages import Message

_SHOWN = 60
_CHANGED_SIMILARITY = 0.5
_MISSPELT = 0.85
_LIST_START = re.compile(r"(?:\d{1,9}[.)]|[-*+]) ")


def _example(english: str, msgid: str, msgstr: str, flags: str = "") -> Example:
    entry = f'#: lib.f:1 of\n{flags}msgid "{msgid}"\nmsgstr "{msgstr}"\n'
    return Example(f'def f():\n    """{english}"""', entry, "generic", "zh_CN/LC_MESSAGES/api.po")


_CLEARS = "Clears the cache."
_SEE = "See :func:`lib.f` for ``{name}``."
_CLEAN = _example(_CLEARS, _CLEARS, "清空缓存。")


def _messages(holder: object) -> tuple[Message, ...]:
    """Those of a catalogue, or of one of its APIs. Other pages have none."""
    return getattr(holder, "messages", ())


def _excerpt(text: Text) -> str:
    value = " ".join(text.value.split())
    return value if len(value) <= _SHOWN else f"{value[:_SHOWN].rstrip()}…"


@rule(
    kind="coverage",
    severity="warning",
    summary_zh="翻译词条被标记为 fuzzy。",
    explanation_zh="""
    英文改动后，gettext 会猜一个译文并标上 `fuzzy`。Sphinx 不使用这样的译文，读者看到的是英文。
    请核对译文，然后删去该标记。在此之前，其他规则不比较这个词条。
    """,
    failing=[_example(_CLEARS, _CLEARS, "清空队列。", "#, fuzzy\n")],
    passing=[_CLEAN],
)
@whole_file
def fuzzy_entry(page: Page, context: Context) -> Iterator[Problem]:
    """An entry of a catalogue is marked as fuzzy.

    When the English changes, gettext guesses a translation and marks it `fuzzy`. Sphinx does not
    use it, so readers get the English. Check the translation and remove the mark. Until then no
    other rule compares the entry.
    """
    for message in _messages(page):
        if message.fuzzy and message.translation.value.strip():
            shown = _excerpt(message.source)
            yield Problem(
                "page",
                "zh",
                Words(
                    f'the translation of "{shown}" is fuzzy, so readers get the English',
                    f"“{shown}”的译文被标记为 fuzzy，读者看到的是英文",
                ),
                Words("check it, then remove `fuzzy`", "请核对译文，然后删去 `fuzzy`"),
                (message.translation.span(), message.source.span()),
                key=shown,
            )


@rule(
    kind="coverage",
    severity="warning",
    summary_zh="docstring 中已没有词条的 `msgid`。",
    explanation_zh="""
    只有整个段落与 `msgid` 一致时，Sphinx 才使用译文，因此 docstring 改动后读者看到的是英文。
    请重新提取并更新翻译文件（`sphinx-intl update`），再翻译改动的段落。需要提供源码。
    """,
    failing=[_example("Clears the cache of every device.", _CLEARS, "清空缓存。")],
    passing=[_example("Clears\n    the cache.", _CLEARS, "清空缓存。")],
    statuses=("paired", "no-page"),
)
def outdated_entry(pair: Pair, context: Context) -> Iterator[Problem]:
    """The docstring no longer has the `msgid` of an entry.

    Sphinx uses a translation only while the whole paragraph is the same, so readers get the
    English. Extract the messages again, update the catalogue (`sphinx-intl update`) and translate
    what has changed. The rule needs the source.
    """
    if not _messages(pair.page) or pair.code is None:
        return
    from doclint.readers.catalogues.declarations import is_prose, match_entries

    matching = match_entries(_messages(pair.page), pair.code, context.preset)
    if matching is None:
        return
    current = {block.text.value: (where, block) for where, block in matching.without_entry()}
    # autodoc may add the docstring of an inherited constructor.
    inherits = pair.code.kind == "class" and pair.code.constructor_docstring is None
    for message in matching.outdated:
        if message.is_used and is_prose(message):
            shown = _excerpt(message.source)
            nearest = get_close_matches(message.source.value, current, 1, _CHANGED_SIMILARITY)
            if inherits and not current:
                continue
            where, block = current[nearest[0]] if nearest else ("description", None)
            yield Problem(
                where,
                "zh",
                Words(
                    f'the docstring no longer says "{shown}", so its translation is not used',
                    f"docstring 中已没有“{shown}”，其译文不会生效",
                ),
                Words(
                    "update the catalogue, and translate the new text",
                    "请更新翻译文件，并翻译新的文字",
                ),
                (message.span, block.span if block else pair.code.span),
                key=shown,
            )


@rule(
    kind="coverage",
    severity="info",
    summary_zh="API 的部分词条还没有译文。",
    explanation_zh="""
    每个 API 只报告一条，不论有多少空词条；docstring 中还没有词条的段落也算在内。
    `doclint coverage` 会统计空词条。
    """,
    failing=[_example(_CLEARS, _CLEARS, "")],
    passing=[_CLEAN],
    statuses=("paired", "no-page", "opaque"),
)
def empty_entry(pair: Pair, context: Context) -> Iterator[Problem]:
    """Some entries of an API have no translation yet.

    This is one finding for the API, however many there are. A paragraph of the docstring that has
    no entry at all counts too. `doclint coverage` adds up the empty entries.
    """
    messages = _messages(pair.page)
    if not messages or pair.page is None:
        return
    from doclint.readers.catalogues.declarations import is_prose, match_entries

    spans = [m.span for m in messages if not m.translation.value.strip() and is_prose(m)]
    matching = match_entries(messages, pair.code, context.preset)
    if matching and not any(map(is_prose, matching.outdated)):
        spans += [block.span for _, block in matching.without_entry()]
    if count := len(spans):
        first = spans[0] if spans[0].side == "zh" else pair.page.head.span()
        yield Problem(
            "page",
            "zh",
            Words(
                f"{count} paragraph{'s are' if count > 1 else ' is'} not translated",
                f"有 {count} 个段落尚未翻译",
            ),
            Words("translate what is missing", "请补上译文"),
            tuple(dict.fromkeys([first, spans[0]])),
        )


class _Marked(NamedTuple):
    """A reference, a formula, a placeholder or the like."""

    kind: str
    content: str
    """What a translation must keep of it."""


@rule(
    kind="style",
    severity="warning",
    summary_zh="译文的标记、角色或占位符与 `msgid` 不同。",
    explanation_zh="""
    译文应保留原文的每个引用（角色和目标）、链接、公式、代码和占位符。引用和链接的标题可以翻译，顺序可以不同。
    译文多加的标记、改用单个反引号的代码，以及丢失的强调，只作提示。
    以列表标记开头的译文不会被 Sphinx 采用。指南中的代码和网址由指南规则比较。
    """,
    failing=[
        _example(_SEE, _SEE, "``{name}`` 参见 :class:`lib.f` 。"),
        _example(_SEE, _SEE, "``{名称}`` 参见 :func:`lib.f` 。"),
    ],
    passing=[_example(_SEE, _SEE, "``{name}`` 参见 :func:`此函数 <lib.f>` 。")],
)
@whole_file
def entry_markup(page: Page, context: Context) -> Iterator[Problem]:
    """The markup, roles or placeholders of a translation differ from those of its `msgid`.

    A translation keeps every reference with its role and target, every link, formula, piece of code
    and placeholder. Titles may be translated and the order may change. Markup that is
    only added, code in single backquotes and lost emphasis are only worth a look. Sphinx drops a
    translation that starts like a list. In a guide, the rules on guides compare code and addresses.
    """
    is_guide = any(declaration.kind == "guide" for declaration in page.declarations)
    for message in _messages(page):
        if not message.is_used or message.source.value == message.translation.value:
            continue
        if _becomes_list(message):
            yield _list_problem(message)
        if message.differs_on_purpose or message.markup != "rst":
            continue
        texts = message.source, message.translation
        en, zh = (_markup(text, context.preset, is_guide=is_guide) for text in texts)
        lost = {marked: text for marked, text in en.items() if marked not in zh}
        added = {marked: text for marked, text in zh.items() if marked not in en}
        if lost or added:
            yield _markup_problem(message, lost, added, {m.content for m in en if m in zh})


def _becomes_list(message: Message) -> bool:
    """Sphinx underlines the translation of a title, which saves it in reStructuredText alone."""
    if not (message.located and _LIST_START.match(message.translation.value)):
        return False
    may_be_title = not message.apis and _LIST_START.match(message.source.value)
    return message.markup == "markdown" or (message.markup == "rst" and not may_be_title)


def _list_problem(message: Message) -> Problem:
    marker = message.translation[: message.translation.value.index(" ") + 1]
    return Problem(
        "page",
        "zh",
        Words(
            f"the translation starts a list with `{marker.strip()}`, so readers get the English",
            f"译文以 `{marker.strip()}` 开头，会被当作列表，读者看到的是英文",
        ),
        Words("leave out the space after it", "请删去其后的空格"),
        (marker.span(), message.source.span()),
        key=_excerpt(message.source),
    )


def _markup(text: Text, preset: Preset, *, is_guide: bool) -> dict[_Marked, Text]:
    from doclint.readers.catalogues.conventions import CatalogueConventions
    from doclint.readers.markup.inline import render

    source, plain, marks = render(text)
    found = {}
    prose = source.value
    for mark in marks:
        start, end = mark.outer
        written, shown = source[start:end], "".join(plain.value[mark.start : mark.end].split())
        if mark.kind == "reference":
            marked = _Marked(mark.role.removeprefix("py:"), mark.target.lstrip("~"))
        elif mark.kind == "link":
            marked = _Marked("link", mark.target if "/" in mark.target and not is_guide else "")
        elif mark.kind == "literal":
            marked = _Marked("quoted" if written.value.count("`") == 2 else "code", shown)
        elif mark.kind == "math":
            marked = _Marked("math", shown)
        else:
            marked = _Marked("emphasis", mark.kind)
        if not (is_guide and mark.kind == "literal"):
            found[marked] = written
        if marked.kind != "emphasis":
            prose = prose[:start] + " " * (end - start) + prose[end:]
    if "\\" not in prose:  # The braces of TeX are no placeholders.
        for match in preset.derive(CatalogueConventions).placeholder.finditer(prose):
            found[_Marked("placeholder", match[0])] = source[match.start() : match.end()]
    return found


def _markup_problem(
    message: Message, lost: dict[_Marked, Text], added: dict[_Marked, Text], both: set[str]
) -> Problem:
    kept = {marked.content for marked in added}
    grave_lost = {m: text for m, text in lost.items() if not _is_slight_loss(m, text, kept, both)}
    grave_added = {m: text for m, text in added.items() if m.kind == "placeholder"}
    severity: Severity | None = None if grave_lost or grave_added else "info"
    if grave_lost:
        kinds, contents = {m.kind for m in grave_lost}, {m.content for m in grave_lost}
        related = {m: t for m, t in added.items() if m.kind in kinds or m.content in contents}
        lost, added = grave_lost, related | grave_added
    lacks, has = (", ".join(map(_excerpt, texts.values())) for texts in (lost, added))
    unmarked = "".join(re.split("`+", message.translation.value)[::2])
    if lost and added:
        said = Words(f"has {has} where the English has {lacks}", f"写的是 {has}，而英文是 {lacks}")
    elif lost and all(text.value.strip("`") in unmarked for text in lost.values()):
        said = Words(f"has lost the markup of {lacks}", f"丢失了 {lacks} 的标记")
        severity = "info"
    elif lost:
        said = Words(f"lacks {lacks}", f"缺少 {lacks}")
    else:
        said = Words(f"has {has}, which the English has not", f"多了 {has}")
    return Problem(
        "page",
        "zh",
        Words(f"the translation {said.en}", f"译文{said.zh}"),
        Words("write it as the `msgid` does", "请与 `msgid` 保持一致"),
        (
            next(iter(added.values()), message.translation).span(),
            next(iter(lost.values()), message.source).span(),
        ),
        key=f"{lacks}|{has}",
        severity=severity,
    )


def _is_slight_loss(marked: _Marked, written: Text, kept: set[str], both: set[str]) -> bool:
    """Emphasis; code that is only words, is marked in another way, or misspells other code."""
    if marked.kind in ("code", "quoted"):
        if marked.content.isalpha() and get_close_matches(marked.content, both, 1, _MISSPELT):
            return True
        is_phrase = " " in written.value and written.value.strip("`").replace(" ", "").isalpha()
        return is_phrase or marked.kind == "quoted" or marked.content in kept
    return marked.kind == "emphasis"


def _without_source(msgstr: str) -> Example:
    example = _example("", "The number of rows. Default: 1.", msgstr)
    return replace(example, python="from ._native import f")


@rule(
    kind="default",
    severity="warning",
    summary_zh="译文给出的默认值与 `msgid` 不同。",
    explanation_zh="""
    用于没有签名可以对照的情况，例如没有提供源码。有签名时由 `wrong-default` 判断哪一方有误。
    """,
    failing=[_without_source("行数。默认值为 2。")],
    passing=[_without_source("行数。默认值为 1。")],
)
def entry_default(pair: Pair, context: Context) -> Iterator[Problem]:
    """A translation states another default than its `msgid`.

    This is for where no signature settles it, as when the source is not given. Otherwise
    `wrong-default` tells which language is wrong.
    """
    if pair.page is None or not pair.page.follows_english:
        return
    for passages in zip(pair.en.passages(), pair.zh.passages(), strict=False):
        where = passages[0].where
        if pair.signature and pair.signature.get(where):
            continue
        en, zh = (
            [it for s in passage.sentences() for it in stated_in(s, context.preset) if it.firm]
            for passage in passages
        )
        if len(en) == len(zh) == 1 and same_value(en[0].source, zh[0].source) is False:
            english, chinese = en[0].value, zh[0].value
            yield Problem(
                where,
                "zh",
                Words(
                    f"the default is `{english}` in the English, but `{chinese}` in the Chinese",
                    f"英文的默认值是 `{english}`，中文却是 `{chinese}`",
                ),
                Words("write it as the `msgid` does", "请与 `msgid` 保持一致"),
                (chinese.span(), english.span()),
                key=f"{english}|{chinese}",
            )

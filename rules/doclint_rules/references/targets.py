"""Cross-references that lead nowhere, or into the other language."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from doclint.languages.spelling import nearly
from doclint.model.code import Target, same_definition
from doclint.model.finding import Problem, Words
from doclint.model.page import Page
from doclint.model.pair import Pair, Status
from doclint.readers.guides.twins import Twins
from doclint.readers.labels import LABEL
from doclint.readers.pages.layout import layout_of
from doclint.readers.pages.reader import is_page
from doclint.rule import Context, Example, Preset, rule, whole_file
from doclint_rules.helpers.references.destinations import link_conventions, resolve
from doclint_rules.helpers.references.exports import not_exported
from doclint_rules.helpers.references.index import DocsIndex, has_chinese
from doclint_rules.helpers.written import WrittenText, each_text

if TYPE_CHECKING:
    from doclint.readers.markup.strict.reading import RoleUse

_ANY: tuple[Status, ...] = ("paired", "opaque", "no-source")
_PYTHON_ROLES = frozenset({"attr", "class", "const", "data", "exc", "func", "meth", "mod", "obj"})
_NAME = re.compile(r"[~.]{0,2}([A-Za-z_]\w*(?:\.[A-Za-z_]\w*){0,12})(?:\(\))?", re.ASCII)
_DOTTED = re.compile(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*){1,12}", re.ASCII)
_LEAST_MISSPELT = 8
_WHOLE_FOLDER = 5
"""With this many pages of a module, the given docs are taken to hold all that it has."""

_PYTHON = 'def f():\n    """Packs the data.{}"""\n\ndef unpack():\n    """Unpacks the data."""'


def _example(chinese: str, english: str = "") -> Example:
    page = (
        f".. _cn_api_lib_f:\n\nf\n----\n\n.. py:function:: lib.f()\n\n打包数据，参见 {chinese} 。"
    )
    return Example(_PYTHON.format(english), page)


def _overview(entry: str) -> Example:
    page = _example("下表").page
    return Example(_PYTHON.format(""), f"{page}\n\n.. autosummary::\n\n    {entry}\n")


class _Dead(NamedTuple):
    message: Words
    meant: str | None
    safe: bool = False


@rule(
    kind="style",
    severity="warning",
    summary_zh="交叉引用指向的目标不存在。",
    explanation_zh="""
    `:ref:` 在文档的标签中查找，`:func:`、`:class:` 等角色在页面和源码中查找，概览页也不例外。
    只报告指向本项目的引用：API 的标签、包内的名称，以及与现有标签只差标点的标签。
    给定目录之外的标签不算错误；如果 API 存在而它的页面可能在目录之外，则不予报告。
    符合预设 `links.api-addresses` 的网址也必须指向存在的 API。
    """,
    failing=[
        _example(":ref:`cn_api_lib_old_f`"),
        _example(":ref:`打包 <_cn_api_lib_f>`"),
        _example(":func:`lib.unpak`"),
        _example("下文", " See :ref:`api_lib_unpak`."),
    ],
    passing=[
        _example(":ref:`cn_api_lib_f` 、:ref:`cn_guide_formats` 和 :class:`numpy.ndarray`"),
        _example(":func:`lib.unpack`", " See :ref:`api_lib_unpack`."),
    ],
    statuses=_ANY,
    fixable=True,
)
@each_text
def dead_reference(written: WrittenText, context: Context) -> Iterator[Problem]:
    """A cross-reference leads nowhere.

    A `:ref:` is sought among the labels of the docs, and a role such as `:func:` or `:class:` in
    the pages and the source, on overview pages too. Only references into the project count: the
    label of an API, a name in the package, or a label that differs from an existing one only in
    punctuation. A label outside the given folders is no fault, and nor is that of an API whose
    page may be there. An address that fits the preset's `links.api-addresses` must name an API too.
    """
    for use in written.reading.roles:
        if use.role == "ref":
            dead = _dead_label(use.target, written, context)
        else:
            dead = _dead_name(use, written, context) if use.role in _PYTHON_ROLES else None
        if dead:
            advice = Words(
                "name a target that exists, or remove it", "请改为存在的目标，或将其删去"
            )
            if dead.meant:
                advice = Words(f"did you mean `{dead.meant}`?", f"是否应为 `{dead.meant}`？")
            yield _problem(written, use, dead, advice)
    for pattern in context.preset.derive(_address_patterns) if "://" in written.value else ():
        for match in pattern.finditer(written.value):
            yield from _dead_address(match, written, context)


@rule(
    kind="style",
    severity="warning",
    summary_zh="引用使用了另一种语言的标签。",
    explanation_zh="""
    中文页面引用了 API 的英文标签，或英文 docstring 引用了中文标签。两种语言分开构建时，
    这样的引用不会成为链接；一起构建时，读者会被带到另一种语言的页面。
    两种前缀来自预设的 `links.api-prefixes`。
    """,
    failing=[_example(":ref:`api_lib_f`"), _example("下文", " See :ref:`cn_api_lib_unpack`.")],
    passing=[_example(":ref:`cn_api_lib_f` 和 :ref:`api_guide_Name`")],
    statuses=_ANY,
    fixable=True,
)
@each_text
def other_language_reference(written: WrittenText, context: Context) -> Iterator[Problem]:
    """A reference uses the label of the other language.

    A Chinese page refers to an API by its English label, or a docstring by its Chinese one. Where
    the languages are built apart, that makes no link; where they are built together, it sends the
    reader to the other language. The two prefixes are the preset's `links.api-prefixes`.
    """
    for use in written.reading.roles:
        if use.role == "ref" and (twin := _twin(use.target, written, context)):
            label, exists = twin
            message = Words(
                f"`{use.target}` is a label of the other language",
                f"`{use.target}` 是另一种语言的标签",
            )
            advice = Words(f"write `{label}`", f"改为 `{label}`")
            yield _problem(written, use, _Dead(message, label, exists), advice)


@rule(
    kind="style",
    severity="warning",
    summary_zh="概览页列出的 API 已不存在，或链接到了别的 API。",
    explanation_zh="""
    检查 `autosummary` 之下的名称，以及以完整名称为标题的 `:ref:`。即使 API 的页面还在，
    只要源码中已经没有它，也会报告。
    """,
    failing=[_overview("lib.pack"), _example(":ref:`lib.unpack <cn_api_lib_f>`")],
    passing=[_overview("lib.unpack"), _example(":ref:`lib.f <cn_api_lib_f>`")],
    statuses=_ANY,
    defers_to=("dead-reference",),
)
@each_text
def wrongly_listed_api(written: WrittenText, context: Context) -> Iterator[Problem]:
    """An overview lists an API that is gone, or links it to another one.

    The names under `autosummary` are checked, and each `:ref:` that has a full name as its title or
    stands on a page without an API. An API that the source lacks is reported even while its page
    is still there.
    """
    owner = written.owner
    if not isinstance(owner, Page):
        return
    for use in written.reading.listed:
        names = [use.target, f"{use.title}.{use.target}"] if use.title else [use.target]
        if all(context.locate(n).status == "missing" for n in names) and _is_ours(
            names[-1], context
        ):
            yield _gone(written, use, names[-1], context)
    for use in written.reading.roles:
        if use.role == "ref" and (use.title or not owner.declarations):
            yield from _wrong_entry(written, use, context)


@rule(
    kind="style",
    severity="warning",
    summary_zh="同一个标签被定义了两次。",
    explanation_zh="""
    Sphinx 不区分标签的大小写，且只保留其中一个，指向另一个的引用会到达错误的位置。
    从别的 API 页面抄来的标签由 `wrong-label` 报告。
    """,
    failing=[
        Example(_PYTHON, ".. py:function:: lib.f()\n\n.. _usage:\n\n打包。\n\n.. _Usage:\n\n解包。")
    ],
    passing=[_example("下文")],
)
@whole_file
def duplicate_label(page: Page, context: Context) -> Iterator[Problem]:
    """A label is defined twice.

    Sphinx ignores the case of labels and keeps one of the two, so references to the other arrive at
    the wrong place. The label of an API that was copied from another's page is `wrong-label`'s.
    """
    text = context.text(page.path) if page.markup == "rst" else ""
    prefix, seen = layout_of(context.preset).label_prefix, set()
    for match in LABEL.finditer(text):
        label = match[1]
        if not text.startswith("\n", match.start() - 1) and match.start():
            continue  # An indented one may be an example of markup.
        first = DocsIndex(context).file_of("label", label) or page.path
        is_copied = prefix and label.startswith(prefix) and first.lower() != page.path.lower()
        is_taken = first != page.path and not is_copied and not _is_english(first, context)
        if label.lower() in seen or (is_taken and has_chinese(text)):
            yield WrittenText.of_file(page, context).problem(
                *match.span(1),
                Words(f"the label `{label}` is defined already", f"标签 `{label}` 已经定义过"),
                Words("give one of the two another name", "请给其中一个换个名称"),
            )
        seen.add(label.lower())


def _is_english(path: str, context: Context) -> bool:
    """The English edition is built apart."""
    twin = context.preset.derive(Twins).of(path)
    return twin.side == "en" if twin else not has_chinese(context.text(path))


def _problem(written: WrittenText, use: RoleUse, dead: _Dead, advice: Words) -> Problem:
    start, end = use.start, use.start + len(use.target)
    edits = [(start, end, dead.meant)] if dead.meant else []
    return written.problem(start, end, dead.message, advice, edits=edits, safe=dead.safe)


def _address_patterns(preset: Preset) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in link_conventions(preset).api_addresses]


def _dead_address(
    match: re.Match[str], written: WrittenText, context: Context
) -> Iterator[Problem]:
    start, end = match.span(min(match.re.groups, 1))
    name = written.value[start:end].replace("/", ".")
    is_gone = _is_ours(name, context) and context.locate(name).status == "missing"
    if is_gone and not DocsIndex(context).file_of("object", name):
        advice = Words("link to a page that exists", "请链接到存在的页面")
        if nearest := context.nearest(name):
            advice = Words(f"link to the page of `{nearest}`", f"请链接到 `{nearest}` 的页面")
        message = Words(
            f"the address is that of `{name}`, which does not exist",
            f"该网址指向 `{name}`，但这个 API 不存在",
        )
        yield written.problem(start, end, message, advice)


def _is_ours(name: str, context: Context) -> bool:
    return context.locate(name.partition(".")[0]).kind == "module"


def _api_part(label: str, context: Context) -> tuple[str, str]:
    """The prefix of an API's label, and the rest. Both are empty for any other label."""
    layout = layout_of(context.preset)
    prefixes = filter(None, (layout.label_prefix, *link_conventions(context.preset).api_prefixes))
    prefix = next((p for p in prefixes if label.startswith(p)), "")
    return prefix, label[len(prefix) :].removesuffix(layout.twin_suffix) if prefix else ""


def _labelled(rest: str, context: Context) -> Target | None:
    return resolve(rest, context) if _is_ours(rest.partition("_")[0], context) else None


def _points_inside(rest: str, written: WrittenText, context: Context) -> bool:
    """Whether a label starts with the package, one of its modules, or a name that it once had."""
    first = re.split("[_.]", rest)[0]
    package = written.api.partition(".")[0]
    if not first.isidentifier():
        return False
    if first in link_conventions(context.preset).former_names or _is_ours(first, context):
        return True
    if package:
        return context.locate(f"{package}.{first}").kind == "module"
    # An overview names no package, but the labels of the pages show its modules.
    prefix = layout_of(context.preset).label_prefix
    labels = DocsIndex(context).like("label", start=prefix) if prefix else ()
    return any(label.removeprefix(prefix).split("_")[1:2] == [first.lower()] for label in labels)


def _twin(label: str, written: WrittenText, context: Context) -> tuple[str, bool] | None:
    """The label in the text's own language, and whether it is certain to exist."""
    prefix, rest = _api_part(label, context)
    chinese, *others = link_conventions(context.preset).api_prefixes or ("",)
    chinese = layout_of(context.preset).label_prefix or chinese
    index, owner = DocsIndex(context), written.owner
    if isinstance(owner, Pair):
        is_bilingual = owner.zh.span is not None and owner.zh.span.tree == "source"
        is_wrong = prefix == chinese and others and not is_bilingual and _labelled(rest, context)
        return (others[-1] + label.removeprefix(prefix), False) if is_wrong else None
    if (
        prefix == chinese
        or not is_page(owner.path, context.preset)
        or index.file_of("label", label)
    ):
        return None
    twin = (
        chinese + label.removeprefix(prefix)
        if prefix
        else re.sub(r"(?<![^_])en(?![^_])", "cn", label)
    )
    if index.file_of("label", twin):
        return twin, True
    has_twins = layout_of(context.preset).label_prefix
    return (twin, False) if has_twins and prefix and _labelled(rest, context) else None


def _dead_label(label: str, written: WrittenText, context: Context) -> _Dead | None:
    index = DocsIndex(context)
    label = " ".join(label.split()) if "\n" in label else label
    if index.file_of("label", label) or label.lower() in written.reading.names:
        return None
    if index.file_of("english", label) or _twin(label, written, context):
        return None
    message = Words(f"no page has the label `{label}`", f"没有页面定义标签 `{label}`")
    tidy = re.sub(r"[.\s]+", "_", label.replace("\\", "").strip(" <>:~").lstrip("_"))
    is_page_text = isinstance(written.owner, Page)
    if is_page_text and index.file_of("label", tidy):
        return _Dead(message, tidy, safe=True)
    prefix, rest = _api_part(tidy, context)
    if not prefix or not _points_inside(rest, written, context):
        return _dead_other_label(tidy, message, written, context) if is_page_text else None
    target = _labelled(rest, context)
    if target and tidy != label:
        return _Dead(message, tidy)
    if target and not (is_page_text and _lacks_page(target, prefix, context)):
        return None
    layout = layout_of(context.preset)
    chinese, twin = layout.label_prefix or prefix, layout.twin_suffix
    if is_page_text:
        return _Dead(message, index.nearest_label(chinese + rest))
    if index.file_of("label", chinese + rest) or index.file_of("label", chinese + rest + twin):
        return None  # Sphinx ignores case, and the source does not.
    meant = index.nearest_label(chinese + rest)
    message = Words(f"no API has the label `{label}`", f"没有 API 使用标签 `{label}`")
    return _Dead(message, meant and prefix + meant.removeprefix(chinese))


def _dead_other_label(
    label: str, message: Words, written: WrittenText, context: Context
) -> _Dead | None:
    """An API's label lacks all or part of its prefix, or one of this very page is misspelt."""
    prefix = layout_of(context.preset).label_prefix
    for name in (label, label.partition("_")[2]) if prefix else ():
        if DocsIndex(context).file_of("label", prefix + name):
            return _Dead(message, prefix + name)
    if label[-1:].isdigit() or len(label) < _LEAST_MISSPELT:
        return None
    meant = nearly(label.lower(), written.reading.names)
    return _Dead(message, meant) if meant and f"_{meant}:" in written.value.lower() else None


def _lacks_page(target: Target, prefix: str, context: Context) -> bool:
    """Whether the page of an API that exists would be among the given docs, if there were one."""
    index, module = DocsIndex(context), target.name.rpartition(".")[0]
    if index.file_of("object", target.name):
        return True  # It has its page, under another label.
    declared = index.like("object", start=f"{module}.")
    siblings = [name for name in declared if name.rpartition(".")[0] == module]
    return len(siblings) >= _WHOLE_FOLDER and bool(index.like("label", start=prefix))


def _dead_name(use: RoleUse, written: WrittenText, context: Context) -> _Dead | None:
    match = _NAME.fullmatch(use.target)
    # `:attr:` is often just a way to set a parameter's name as code.
    if match is None or (use.role in ("attr", "obj", "data", "const") and "." not in match[1]):
        return None
    name, index = match[1], DocsIndex(context)
    first, dot, _ = name.partition(".")
    parts = written.api.split(".")
    scopes = ["", *(".".join(parts[:n]) + "." for n in range(len(parts), 0, -1) if parts[0])]
    if any(context.locate(scope + name).status != "missing" for scope in scopes):
        return None
    if (
        hasattr(builtins, first)
        or index.file_of("object", name)
        or index.like("object", end=f".{name}")
    ):
        return None
    meant = message = None
    if not dot:
        beside = index.like("object", start=scopes[2]) if len(scopes) > 2 else {}
        meant = (
            nearly(name, [other.rpartition(".")[2] for other in beside]) if len(name) > 4 else None
        )
        if meant is None or meant.lower().rstrip("s") == name.lower().rstrip("s"):
            return None
    else:
        # `io.BytesIO` is not `pkg.io.BytesIO`, unless a leading dot says to search the project.
        kinds = ("module", "class") if "." in use.target[: match.start(1)] else ("class",)
        inside = (
            s for s in scopes if context.locate(s + first).kind in (kinds if s else ("module",))
        )
        if (scope := next(inside, None)) is None:
            return None
        message = not_exported(scope + name, context)
        meant = None if message else context.nearest(scope + name)
    message = message or Words(
        f"`{name}` is in neither the source nor the pages", f"源码和页面中都没有 `{name}`"
    )
    return _Dead(message, meant and ("~" * use.target.startswith("~") + meant))


def _wrong_entry(written: WrittenText, use: RoleUse, context: Context) -> Iterator[Problem]:
    index, title = DocsIndex(context), use.title.replace("\\", "")
    prefix, rest = _api_part(use.target, context)
    is_named = _DOTTED.fullmatch(title) and _is_ours(title, context)
    if not is_named and not (prefix and _is_ours(rest.partition("_")[0], context)):
        return
    named = context.locate(title) if is_named else None
    if named and named.status != "missing" and rest.lower() == title.replace(".", "_").lower():
        return
    if not prefix or not (page := index.file_of("label", use.target)):
        return
    linked = _labelled(rest, context)
    if named and named.status == "missing":
        yield _gone(written, use, title, context)
    elif named and linked and not same_definition(named, linked):
        if named.name.rpartition(".")[2] != linked.name.rpartition(".")[2]:
            yield written.problem(
                use.start,
                use.start + len(use.target),
                Words(
                    f"the entry says `{title}`, but links to `{linked.name}`",
                    f"条目写的是 `{title}`，链接到的却是 `{linked.name}`",
                ),
                Words("make the title and the label name one API", "请让标题和标签指向同一个 API"),
            )
    elif not named and not linked:
        declared = re.search(r"\.\. py:\w+:: +([\w.]+)", context.text(page))
        if (
            declared
            and _is_ours(declared[1], context)
            and context.locate(declared[1]).status == "missing"
        ):
            yield _gone(written, use, declared[1], context)


def _gone(written: WrittenText, use: RoleUse, name: str, context: Context) -> Problem:
    advice = Words("remove the entry", "请删去该条目")
    if nearest := context.nearest(name):
        advice = Words(f"write `{nearest}`, or {advice.en}", f"改为 `{nearest}`，或删去该条目")
    message = Words(
        f"`{name}` is listed, but the source has no such API",
        f"列出了 `{name}`，但源码中没有这个 API",
    )
    return written.problem(use.start, use.start + len(use.target), message, advice)

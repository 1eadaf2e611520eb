"""Which layout a checkout has, for `doclint init`."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from doclint.config.presets import BASE, load_preset, preset_names
from doclint.model.errors import DoclintError
from doclint.model.finding import Words
from doclint.readers.bilingual.markers import bilingual_table
from doclint.readers.checkout import (
    ApiPage,
    Checkout,
    count_docstrings,
    data_folders,
    described_packages,
    docs_folders,
    find_packages,
    shown_path,
)
from doclint.readers.source.opening import PACKAGE_FOLDERS
from doclint.readers.unread import (
    MARKDOWN,
    DetectionTable,
    UnreadFiles,
)

_FEW_FILES = Words("the few APIs in another form", "少量其他形式的 API 文档")
_BILINGUAL = "bilingual"
_MINOR = 0.1
"""Pages beside catalogues, or the other way round, are left out below this share of the APIs."""


class Layout(NamedTuple):
    """Where a checkout keeps its Chinese."""

    sources: Sequence[Path]
    docs: Sequence[Path]
    preset: str
    names: Sequence[str]
    """The packages that its pages or catalogues are about."""
    needs_source: bool
    remarks: Sequence[Words]
    """On the Chinese that this leaves unchecked."""
    guides: Mapping[str, str] = {}
    """Patterns for twin pages, from the folder that holds all the docs."""
    builder: str = ""


def detect_layout(
    root: Path,
    docs: Sequence[Path],
    sources: Sequence[Path],
    packages: Sequence[str],
    preset: str | None,
) -> Layout:
    """The form that most APIs have. What the user has named is kept. Raises `DoclintError`."""
    checkouts = [Checkout(folder) for folder in docs or [root]]
    pages = [page for checkout in checkouts for page in checkout.pages()]
    catalogues = [page for checkout in checkouts for page in checkout.catalogues()]
    unread = [files for checkout in checkouts for files in checkout.unread]
    most = max(_apis(pages), _apis(catalogues))
    chosen = [page for kind in (pages, catalogues) if _apis(kind) >= _MINOR * most for page in kind]
    own = sources or ([] if packages else find_packages(root, []))
    counts = {} if docs else {path: count_docstrings([path], [], root) for path in own}
    installed = count_docstrings([], packages, root) if packages and not docs else None
    bilingual = sum(count.bilingual for count in filter(None, [*counts.values(), installed]))
    guides = _Guides.of(checkouts)
    if guides.places and (
        not max(most, bilingual) or _MINOR * guides.size() > max(most, bilingual)
    ):
        # Packages of samples and tools lie deeper than the library.
        top = [it for it in own if sources or _depth(it) == min(map(_depth, own))]
        remarks = _remarks([it for it in unread if it.form != MARKDOWN], [], bilingual, root)
        return guides.added_to(Layout(top, docs, BASE, [], False, remarks), root)
    if bilingual > most or (not chosen and preset and bilingual_table(load_preset(preset)).enabled):
        found = sources or [path for path, count in counts.items() if count.bilingual] or own
        remarks = _remarks(unread, [*pages, *catalogues], 0, root)
        return guides.added_to(Layout(found, [], _BILINGUAL, [], True, remarks), root)
    if not chosen:
        unread += [
            files for it in filter(None, [*counts.values(), installed]) for files in it.unread
        ]
        if unread or not docs:
            named = {path for files in unread for path in files.paths}
            others = (files for it in checkouts for files in it.other_chinese())
            unread += [files for files in others if not named.issuperset(files.paths)]
            raise _nothing_to_read(root, sorted(unread, key=lambda it: -len(it.paths)))
    names = described_packages(chosen)
    if not sources and not packages:
        sources = find_packages(root, names)
    left = [page for page in (*pages, *catalogues) if not docs and page not in chosen]
    dialect = _choose_preset(chosen)
    layout = Layout(
        sources,
        docs
        or _outermost([*docs_folders(root, chosen), *data_folders(root, load_preset(dialect))]),
        dialect,
        names,
        not names or any(page.file.suffix != ".po" for page in chosen),
        _remarks(unread, left, bilingual, root),
    )
    return guides.added_to(layout, root)


class _Guides(NamedTuple):
    twins: dict[Path, Path]
    """Patterns, from the English pages to the Chinese."""
    places: set[Path]
    """The folders and single pages that hold the twins, and the folders of catalogues."""

    @classmethod
    def of(cls, checkouts: Sequence[Checkout]) -> _Guides:
        catalogues = [folder for checkout in checkouts for folder in checkout.guide_catalogues()]
        twins = {it.root / en: it.root / zh for it in checkouts for en, zh in it.twins.items()}
        patterns = (*twins, *twins.values(), *catalogues)
        return cls(twins, {Path(str(it).partition("*")[0]) for it in patterns})

    def size(self) -> int:
        return sum(len(list(it.rglob("*.*"))) if it.is_dir() else 1 for it in self.places)

    def added_to(self, layout: Layout, root: Path) -> Layout:
        if not self.places:
            return layout
        places = _outermost([*self.places, *layout.docs])
        top = Path(os.path.commonpath([it if it.is_dir() else it.parent for it in places]))
        patterns = {shown_path(en, top): shown_path(zh, top) for en, zh in self.twins.items()}
        homes = (home for it in places for home in (it, *it.parents) if home.is_relative_to(root))
        builder = "mkdocs" if any(any(home.glob("mkdocs*.y*ml")) for home in homes) else ""
        return layout._replace(docs=places, guides=patterns, builder=builder)


def _outermost(places: Sequence[Path]) -> list[Path]:
    every = set(places)
    return sorted(it for it in every if every.isdisjoint(it.parents))


def _depth(package: Path) -> int:
    return len(package.parts) - (package.parent.name in PACKAGE_FOLDERS)


def _apis(pages: Sequence[ApiPage]) -> int:
    return sum(page.apis for page in pages)


def _nothing_to_read(root: Path, unread: Sequence[UnreadFiles]) -> DoclintError:
    forms = [files.said() for files in unread]
    listed = "; ".join(form.en for form in forms)
    readable = Words(
        "twin guides, reStructuredText pages, gettext catalogues or docstrings with both languages",
        "成对的指南、reStructuredText 页面、gettext 翻译文件或双语 docstring",
    )
    if forms:
        return DoclintError(
            f"the Chinese under {root} is in a form that doclint cannot read: {listed}. "
            f"It reads simplified Chinese in {readable}",
            f"{root} 下的中文是 doclint 无法读取的形式：{'；'.join(form.zh for form in forms)}。"
            f"它只读取{readable.zh} 中的简体中文",
        )
    return DoclintError(
        f"found no Chinese API text under {root}, in {readable}; name its folder with --docs",
        f"在 {root} 下没有找到中文 API 文档（{readable.zh}），请用 --docs 指定其目录",
    )


def _remarks(
    unread: Sequence[UnreadFiles], left: Sequence[ApiPage], bilingual: int, root: Path
) -> list[Words]:
    remarks = [files.notice() for files in unread]
    if left:
        files = UnreadFiles(_FEW_FILES, [shown_path(page.file, root) for page in left]).said()
        remarks.append(
            Words(
                f"left out: {files}; add their folder to `docs` to check them",
                f"未包含{files.zh}；如需检查，请把其目录加入 `docs`",
            )
        )
    if bilingual:
        remarks.append(
            Words(
                f"{bilingual} docstrings hold both languages; the preset `bilingual` checks them",
                f"有 {bilingual} 个 docstring 同时包含两种语言，可用 `bilingual` 预设检查",
            )
        )
    return remarks


def _choose_preset(pages: Sequence[ApiPage]) -> str:
    pages = [page for page in pages if page.file.suffix == ".rst"]
    votes: Counter[str] = Counter()
    for name in preset_names():
        signs = load_preset(name).table("detection", DetectionTable).signs
        votes[name] = sum(
            any(re.search(sign, page.text, re.MULTILINE) for sign in signs) for page in pages
        )
    name, count = votes.most_common(1)[0]
    return name if count and 2 * count >= len(pages) else BASE

"""How much of the public API has Chinese."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from doclint.config.selectors import covers
from doclint.config.settings import Settings
from doclint.engine.policy.ignores import Ignores
from doclint.model.files import Tree
from doclint.model.report import Api, Report


class Share(NamedTuple):
    documented: int
    total: int

    @property
    def percent(self) -> float:
        """Rounded down to a tenth, so that 100 means all."""
        return 1000 * self.documented // self.total / 10 if self.total else 100.0

    def reaches(self, percent: float) -> bool:
        return 100 * self.documented >= round(percent * self.total, 6)


@dataclass(frozen=True)
class Coverage:
    documented: tuple[str, ...]
    missing: tuple[str, ...]
    """Public APIs without a page."""
    no_source: tuple[str, ...]
    """Names on pages that the source lacks. They count neither way."""
    internal: tuple[str, ...] = ()
    """APIs without a page in modules that are not offered to users. They count neither way."""
    partly: tuple[str, ...] = ()
    """Documented APIs of which some catalogue entries are empty."""
    pieces: Share = Share(0, 0)  # noqa: RUF009 (a tuple)
    """The translated catalogue entries and docstrings."""

    @classmethod
    def of(cls, report: Report, settings: Settings) -> Coverage:
        """A definition counts once, whatever names it has."""
        ignores = Ignores(report, settings)
        counted: dict[object, Api] = {}
        for api in sorted(report.apis, key=lambda api: not _has_chinese(api)):
            if _counts_itself(api) and not covers(ignores.selectors(api.name), "", "coverage"):
                is_read = api.status == "paired" and api.qualname
                counted.setdefault((api.source, api.qualname) if is_read else api.name, api)
        apis = [api for api in counted.values() if api.status != "no-source" or api.is_guide]
        documented = {api.name for api in apis if _has_chinese(api)}
        internal = _internal(apis, report.workspace.tree("source"))
        pieces = {api.name: api.translated for api in apis if api.translated}
        return cls(
            tuple(sorted(documented)),
            tuple(sorted({api.name for api in apis} - documented - internal)),
            tuple(sorted(api.name for api in set(counted.values()).difference(apis))),
            tuple(sorted(internal)),
            tuple(sorted(name for name, (done, total) in pieces.items() if 0 < done < total)),
            Share(*(sum(counts[i] for counts in pieces.values()) for i in (0, 1))),
        )

    @property
    def share(self) -> Share:
        return Share(len(self.documented), len(self.documented) + len(self.missing))

    def by_module(self) -> dict[str, Share]:
        have, lack = (
            Counter(name.rpartition("/" if "/" in name else ".")[0] for name in names)
            for names in (self.documented, self.missing)
        )
        return {module: Share(have[module], n) for module, n in sorted((have + lack).items())}


def _counts_itself(api: Api) -> bool:
    """On a page, a member counts with its class. Its own docstring or entries count apart."""
    is_member = api.parent or api.kind in ("method", "property", "attribute", "module")
    return api.translated is not None or not is_member


def _has_chinese(api: Api) -> bool:
    """Or, for a guide, both languages."""
    if api.translated:
        return api.translated[0] > 0
    return api.status == "paired" if api.is_guide else api.status != "no-page"


def _internal(apis: list[Api], source: Tree) -> set[str]:
    """The APIs without a page that the docs give no reason to call public.

    They lie in a top package that the docs never name or, where the docs name most APIs by the
    packages that export them, in a single module that the docs never name.
    """
    paths = (path.rpartition("/") for path in source.paths())
    packages = {
        folder.replace("/", ".") for folder, _, name in paths if name.startswith("__init__.")
    }
    homes = Counter(api.name.rpartition(".")[0] for api in apis if api.page and not api.parent)
    tops = {home.partition(".")[0] for home in homes}
    by_package = 2 * sum(count for home, count in homes.items() if home in packages) > homes.total()

    def is_internal(module: str) -> bool:
        is_unnamed_module = by_package and module not in packages and module not in homes
        return is_unnamed_module or (bool(tops) and module.partition(".")[0] not in tops)

    return {api.name for api in apis if not api.page and is_internal(api.name.rpartition(".")[0])}

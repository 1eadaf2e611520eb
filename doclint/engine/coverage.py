"""How many of the public functions and classes have a page."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from doclint.config.selectors import covers
from doclint.config.settings import Settings
from doclint.engine.policy.ignores import Ignores
from doclint.model.report import Report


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

    @classmethod
    def of(cls, report: Report, settings: Settings) -> Coverage:
        """A definition counts once, whatever names it has. Members count with their class."""
        ignores = Ignores(report, settings)
        names: dict[str, dict[object, str]] = {"documented": {}, "no-page": {}, "no-source": {}}
        for api in report.apis:
            member = api.parent or api.kind in ("method", "property", "attribute", "module")
            if not member and not covers(ignores.selectors(api.name), "", "coverage"):
                identity = (api.source, api.qualname) if api.status == "paired" else api.name
                names.get(api.status, names["documented"]).setdefault(identity, api.name)
        return cls(*(tuple(sorted(group.values())) for group in names.values()))

    @property
    def share(self) -> Share:
        return Share(len(self.documented), len(self.documented) + len(self.missing))

    def by_module(self) -> dict[str, Share]:
        have, lack = (
            Counter(name.rpartition(".")[0] for name in names)
            for names in (self.documented, self.missing)
        )
        return {module: Share(have[module], n) for module, n in sorted((have + lack).items())}

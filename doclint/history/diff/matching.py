"""Which API of the old state is which of the new one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace

from doclint.history.diff.states import ApiState
from doclint.model.code import Target
from doclint.readers.source.syntax import last_part


@dataclass(frozen=True, slots=True)
class Match:
    """A name in each state; None in the one where the API is not public."""

    old: str | None
    new: str | None
    is_member: bool = False
    aliases: tuple[str, ...] = ()
    same_as: str | None = None
    page_only: bool = False
    """Its definition is compared under another name."""

    @property
    def name(self) -> str:
        return self.new or self.old or ""


class Matcher:
    def __init__(self, old: ApiState, new: ApiState) -> None:
        self._old = old
        self._new = new

    def matches(self) -> list[Match]:
        """Each definition once, however many names and subclasses it has."""
        top = self._with_moves(list(self._by_name(self._old.public, self._new.public, False)))
        members = list(self._members(top))
        known = {name for match in (*top, *members) for name in (match.old, match.new)}
        documented = sorted((self._old.pages.keys() | self._new.pages.keys()) - known)
        paged = [Match(name, name, self._is_member(name)) for name in documented]
        groups: dict[Hashable, list[Match]] = defaultdict(list)
        for match in (*top, *members, *paged):
            groups[self._identities(match)].append(match)
        kept = self._kept_names(groups.values())
        return [m for group in groups.values() for m in self._representatives(group, kept)]

    def _is_member(self, name: str) -> bool:
        page = self._new.declaration(name) or self._old.declaration(name)
        return bool(page and page.parent is not None)

    def _by_name(self, old: set[str], new: set[str], is_member: bool) -> Iterator[Match]:
        for name in sorted(old | new):
            if name in old and name in new:
                yield Match(name, name, is_member)
            elif name in old and not self._new.is_uncertain(name):
                yield Match(name, None, is_member)
            elif name in new and not self._old.is_uncertain(name):
                yield Match(None, name, is_member)

    def _members(self, classes: Iterable[Match]) -> Iterator[Match]:
        """Each under the shortest name of its class, and under any other that has a page."""
        seen = set[Hashable]()
        for match in sorted(classes, key=lambda it: self._name_rank(it)[3:]):
            if match.old is None or match.new is None:
                continue
            identities = self._identities(match)
            names = {*self._old.index.members(match.old), *self._new.index.members(match.new)}
            for name in sorted(names):
                old, new = f"{match.old}.{name}", f"{match.new}.{name}"
                if (identities, name) in seen and not self._has_page(Match(old, new)):
                    continue
                seen.add((identities, name))
                before, after = self._old.locate(old), self._new.locate(new)
                if "python" in (before.status, after.status):
                    had, has = before.status != "missing", after.status != "missing"
                    yield Match(old if had else None, new if has else None, is_member=True)

    def _with_moves(self, matches: list[Match]) -> list[Match]:
        """Join a name that went with one that came, where nothing else fits either of them."""
        for key in (_definition_and_name, _identity, _name_and_kind):
            gone = _unique_names(self._old, [m.old for m in matches if m.old and not m.new], key)
            come = _unique_names(self._new, [m.new for m in matches if m.new and not m.old], key)
            moves = {gone[k]: come[k] for k in gone if k in come}
            arrived = set(moves.values())
            matches = [
                replace(match, new=moves[match.old]) if match.old in moves else match
                for match in matches
                if match.old or match.new not in arrived
            ]
        return matches

    def _identities(self, match: Match) -> tuple[Hashable, Hashable, bool]:
        old = _identity(self._old.locate(match.old)) if match.old else None
        new = _identity(self._new.locate(match.new)) if match.new else None
        return old, new, not match.is_member and match.old != match.new

    def _kept_names(self, groups: Iterable[list[Match]]) -> dict[tuple[bool, Hashable], str]:
        """For each old (False) and new (True) definition, a name that both states have for it."""
        kept: dict[tuple[bool, Hashable], str] = {}
        for group in groups:
            first = min(group, key=self._name_rank)
            if first.old == first.new and not first.is_member:
                old, new, _ = self._identities(first)
                kept[False, old] = kept[True, new] = first.name
        return kept

    def _representatives(
        self, group: list[Match], kept: dict[tuple[bool, Hashable], str]
    ) -> Iterator[Match]:
        first, *others = sorted(group, key=self._name_rank)
        old, new, _ = self._identities(first)
        same_as = None if old and new else kept.get((bool(new), new or old))
        # A name with a page of its own is compared with that page.
        paged = [match for match in others if old and new and self._has_page(match)]
        aliases = tuple(m.name for m in others if not m.is_member and m not in paged)
        yield replace(first, aliases=aliases, same_as=same_as)
        yield from (replace(match, page_only=match.is_member) for match in paged)

    def _has_page(self, match: Match) -> bool:
        return match.old in self._old.pages or match.new in self._new.pages

    def _name_rank(self, match: Match) -> tuple[object, ...]:
        target = self._new.locate(match.new) if match.new else self._old.locate(match.name)
        is_own = f".{match.name}".endswith(f".{target.qualname}")
        is_inherited = match.is_member and not is_own
        name = match.name
        return (
            match.is_member,
            is_inherited,
            not self._has_page(match),
            name.count("."),
            not is_own,
            name,
        )


def _identity(target: Target) -> Hashable:
    return (target.path, target.qualname) if target.status == "python" else target.name


def _definition_and_name(target: Target) -> Hashable:
    return _identity(target), last_part(target.name)


def _name_and_kind(target: Target) -> Hashable:
    return last_part(target.name), target.kind


def _unique_names(
    state: ApiState, names: Iterable[str], key: Callable[[Target], Hashable]
) -> dict[Hashable, str]:
    """For each key that only one definition has, that definition's shortest name."""
    groups: dict[Hashable, list[Target]] = defaultdict(list)
    for target in map(state.locate, names):
        groups[key(target)].append(target)
    return {
        k: min((target.name for target in targets), key=lambda name: (name.count("."), name))
        for k, targets in groups.items()
        if len(set(map(_identity, targets))) == 1
    }

"""The English and the Chinese part of a docstring, each as a docstring of its own."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from doclint.languages.detection import HAN_CHARACTER, plain_words
from doclint.model.errors import InputError
from doclint.model.finding import LANGUAGE_NAMES
from doclint.model.preset import Preset
from doclint.model.text import SIDES, Side, Text, other_side
from doclint.readers.bilingual.markers import MarkedDocstring, Markers, Stretch
from doclint.readers.bilingual.units import Run, Unit, cut_units
from doclint.readers.docstrings.headings import Headings
from doclint.readers.docstrings.lines import DocstringLine, check_paragraphs, split_lines

_HAN_TO_A_WORD = 1.7
_LEAST_SHARE = 0.3
"""With no marker, a language that has less than this share of the other's words is only quoted."""


class Parts(NamedTuple):
    texts: dict[Side, Text]
    """One language's, or both. Every character keeps its place in the file."""
    problems: tuple[InputError, ...] = ()
    """Broken markers. The languages are then told apart without them."""


def split_docstring(docstring: Text, preset: Preset) -> Parts:
    """Raises `InputError` for one that is over a limit."""
    if docstring.value.isascii() or not HAN_CHARACTER.search(docstring.value):
        return Parts({"en": docstring})
    markers, headings = preset.derive(Markers), preset.derive(Headings)
    marked = MarkedDocstring(split_lines(docstring), markers)
    stretches = [(it, list(cut_units(it.lines, headings, markers))) for it in marked.stretches]
    check_paragraphs(docstring, sum(len(units) or 1 for _, units in stretches))
    problems = (*map(_misspelt, marked.misspelt), *_broken_markers(stretches))
    named = {stretch.side for stretch, units in stretches if units}
    trusted = named >= set(SIDES) and not problems
    units: list[Unit] = []
    for stretch, its_units in stretches:
        if stretch.side and (trusted or stretch.indented):
            for unit in its_units:
                unit.sides = {stretch.side}
        units += [Unit("heading", [it], apart=True, sides={s}) for s, it in stretch.heading.items()]
        units += its_units
    explicit = any(unit.sides or unit.marked for unit in units)
    if trusted:
        units = _without_summary(units)
        _share_the_end(units)
    _hand_out(units)
    sides = _languages(units, explicit)
    if len(sides) == 1:
        for unit in units:
            unit.sides, unit.runs = {sides[0]}, []
    return Parts({side: _assemble(units, side, docstring) for side in sides}, problems)


def _misspelt(line: DocstringLine) -> InputError:
    return _problem(
        line,
        f"`{line.value}` is not a valid language marker",
        f"`{line.value}` 不是有效的语言标记",
    )


def _broken_markers(stretches: Sequence[tuple[Stretch, list[Unit]]]) -> Iterator[InputError]:
    named = {stretch.side for stretch, units in stretches if units}
    swapped = _has_swapped(stretches)
    for stretch, units in stretches:
        marker, side = stretch.marker, stretch.side
        if marker is None or side is None:
            continue
        if not units:
            yield _problem(
                marker,
                f"nothing stands under the language marker `{marker.value}`",
                f"语言标记 `{marker.value}` 下没有内容",
            )
            continue
        if any(unit.marked for unit in units):
            continue
        other = other_side(side)
        first = next((run.side for unit in units for run in unit.runs), None)
        counts = _word_counts(units)
        if other in named and not swapped:
            continue
        if first == other and counts[other] > counts[side]:
            said, found = LANGUAGE_NAMES[side], LANGUAGE_NAMES[other]
            yield _problem(
                marker,
                f"`{marker.value}` marks a part as {said.en}, but its text is {found.en}",
                f"`{marker.value}` 标记的是{said.zh}部分，但其内容是{found.zh}",
            )
        elif other not in named and not stretch.indented and _are_comparable(counts):
            start = next(unit for unit in units if any(run.side == other for run in unit.runs))
            name = LANGUAGE_NAMES[other]
            yield _problem(
                start.lines[0],
                f"the {name.en} part has no marker, and so stands under `{marker.value}`",
                f"{name.zh}部分没有语言标记，因而落在 `{marker.value}` 之下",
            )


def _has_swapped(stretches: Sequence[tuple[Stretch, list[Unit]]]) -> bool:
    """Whether each language stands under the other's marker. One alone is merely untranslated."""
    counts = {
        side: _word_counts([unit for it, units in stretches if it.side == side for unit in units])
        for side in SIDES
    }
    return all(counts[side][other_side(side)] > counts[side][side] for side in SIDES)


def _problem(line: DocstringLine, reason: str, reason_zh: str) -> InputError:
    return InputError(line.source.path, line.source.position(line.start)[0], reason, reason_zh)


def _word_counts(units: Sequence[Unit]) -> dict[Side, float]:
    counts: dict[Side, float] = {"en": 0, "zh": 0}
    for unit in units:
        for side, start, end in unit.runs:
            text = unit.lines[0].source.value[start:end]
            han = len(HAN_CHARACTER.findall(text)) / _HAN_TO_A_WORD
            counts[side] += han + len(plain_words(text))
    return counts


def _are_comparable(counts: dict[Side, float]) -> bool:
    return min(counts.values()) >= max(1, _LEAST_SHARE * max(counts.values()))


def _languages(units: Sequence[Unit], explicit: bool) -> Sequence[Side]:
    """Those that have a part. A translated summary over fields in one language counts."""
    counts = _word_counts(units)
    if explicit and all(counts.values()):
        return SIDES
    fields = next((at for at, unit in enumerate(units) if unit.key), len(units))
    if _are_comparable(counts) or _are_comparable(_word_counts(units[:fields])):
        return SIDES
    at_margin = (it for it in units[:fields] if it.lines[0].indent == units[0].lines[0].indent)
    if {it.runs[0].side for it in at_margin if _is_whole_paragraph(it)} == set(SIDES):
        return SIDES
    return ["zh" if counts["zh"] > counts["en"] else "en"]


def _is_whole_paragraph(unit: Unit) -> bool:
    """Sentences of one language. However short, they are no quotation."""
    is_prose = unit.kind == "prose" and not unit.head and len({it.side for it in unit.runs}) == 1
    return is_prose and unit.lines[-1].value.endswith((".", "。"))


def _hand_out(units: Sequence[Unit]) -> None:
    """Settle which languages get each unit. Those in a marked part have its language already."""
    labelled = {unit for unit in units if unit.sides}
    twins: dict[tuple[str, str], list[Unit]] = defaultdict(list)
    for unit in units:
        twins[unit.kind, unit.key].append(unit)
        if unit not in labelled:
            unit.sides = {run.side for run in unit.runs}
    for unit in units:
        if unit in labelled:
            _settle_labelled(unit, twins[unit.kind, unit.key])
    for field, typed in pairwise(units):
        if typed.kind == "type" and typed in labelled and field.key == typed.key:
            typed.sides = typed.sides if field.marked else field.sides
    above = _languages_above(units)
    for kinds in (("prose", "block"), ("type",)):
        shares = {
            unit: _share(unit, above, twins)
            for unit in units
            if not unit.sides and unit.kind in kinds
        }
        for unit, sides in shares.items():
            unit.sides = sides
    for at in reversed(range(len(units))):
        if not units[at].sides:
            units[at].sides = _languages_under(units[at], units[at + 1 :])


def _settle_labelled(unit: Unit, twins: Sequence[Unit]) -> None:
    """The part's marker holds against the words, but not against a marker inside the unit."""
    if unit.marked:
        elsewhere = {side for twin in twins for side in twin.sides} if unit.key else set()
        unit.sides |= {run.side for run in unit.runs} - elsewhere
    elif _is_stray_field(unit, twins):
        unit.sides = {unit.runs[0].side}
    else:
        unit.runs = [Run(side, *run[1:]) for side in unit.sides for run in unit.runs]


def _is_stray_field(unit: Unit, twins: Sequence[Unit]) -> bool:
    """Whether it is the only field of its name in its language, though under the other's marker.

    Some docstrings close with the fields of both languages.
    """
    is_field = unit.key and unit.lines[0].value.startswith(":")
    if not is_field or len(unit.runs) != 1 or (side := unit.runs[0].side) in unit.sides:
        return False
    return not any(side in twin.sides for twin in twins)


def _share_the_end(units: Sequence[Unit]) -> None:
    """Take the notes, examples and figures that close a docstring out of its last part.

    A note is shared if it has both languages, and a block if the other part has none of its kind.
    """
    margin = min((unit.lines[0].indent for unit in units), default=0)
    last = units[-1].sides if units else set()
    others = {(unit.kind, unit.key) for unit in units if unit.sides - last}
    end = len(units)
    for at in reversed(range(len(units))):
        if units[at].lines[0].indent > margin:
            continue
        group, end = units[at:end], at
        if group[0].kind not in ("block", "heading") or group[0].sides != last:
            return
        languages = {run.side for unit in group for run in unit.runs}
        if len(languages) > 1 or not (languages or (group[0].kind, group[0].key) in others):
            for unit in group:
                unit.sides = set()


def _without_summary(units: list[Unit]) -> list[Unit]:
    """A summary in one language above two marked parts is for `help()`, and in neither part."""
    start = next(at for at, unit in enumerate(units) if unit.sides)
    languages = {run.side for unit in units[:start] for run in unit.runs}
    described = {
        side for unit in units[start:] if unit.runs and not unit.key for side in unit.sides
    }
    is_summary = len(languages) == 1 and not any(unit.key for unit in units[:start])
    return units[start:] if is_summary and languages <= described else units


def _languages_above(units: Sequence[Unit]) -> dict[Unit, set[Side]]:
    """For each unit, the languages of the nearest prose at or above it."""
    last = next((unit.sides for unit in units if unit.sides), set(SIDES))
    above = {}
    for unit in units:
        last = above[unit] = unit.sides or last
    return above


def _share(
    unit: Unit, above: dict[Unit, set[Side]], twins: dict[tuple[str, str], list[Unit]]
) -> set[Side]:
    """What has no words belongs to both languages, unless each has one of its own."""
    others = [twin for twin in twins[unit.kind, unit.key] if twin is not unit]
    if unit.kind == "prose" and unit.key and len(others) == 1 and others[0].sides:
        return set(SIDES) - others[0].sides or above[unit]
    if not unit.key:
        others = [twin for twin in others if not twin.runs]
    if any(above[twin] != above[unit] for twin in others):
        return above[unit]
    described = twins["prose", unit.key] if unit.kind == "type" else []
    if unit.kind == "prose" and unit.key:  # It is one of a list, which one language may lack.
        tag = unit.key.split()[0]
        described = [it for it in above if it.runs and it.key.startswith(tag)]
    return {side for field in described for side in field.sides} or set(SIDES)


def _languages_under(heading: Unit, following: Sequence[Unit]) -> set[Side]:
    """A heading goes with what is indented under it, or else with all up to the next heading."""
    indent = heading.lines[0].indent
    nested = bool(following) and following[0].lines[0].indent > indent
    sides: set[Side] = set()
    for unit in following:
        if unit.lines[0].indent <= indent and (nested or unit.kind == "heading"):
            break
        if nested or unit.key or not sides:
            sides |= unit.sides
    return sides or set(SIDES)


def _assemble(units: Sequence[Unit], side: Side, docstring: Text) -> Text:
    pieces: list[Text] = []
    apart = False
    for unit in units:
        apart = apart or unit.apart
        if side in unit.sides:
            for indent, parts in _rows(unit, side):
                first = parts[0]
                line, column = first.position(0)
                if pieces:
                    pieces.append(pieces[-1][len(pieces[-1]) :].reading("\n\n" if apart else "\n"))
                margin = (0, line, max(column - indent, 1))
                pieces += [Text(" " * indent, side, first.path, (margin,)), *parts]
                apart = False
    joined = Text.join([piece for piece in pieces if piece.value] or [docstring[:0]])
    # With a line end first, the first line's indentation counts as that of any other.
    return Text.join([Text("\n", side, joined.path, joined.anchors[:1]), joined])


def _rows(unit: Unit, side: Side) -> Iterator[tuple[int, list[Text]]]:
    """The unit's lines in one language, each as its indentation and its pieces."""
    if not unit.marked and all(run.side == side for run in unit.runs):
        yield from ((line.indent if line.value else 0, [line.text]) for line in unit.lines)
        return
    first = unit.lines[0]
    rows = [
        (line.indent, [piece])
        for run in unit.runs
        if run.side == side
        for line in unit.lines
        if (piece := line.source.stripped(max(run.start, line.start), min(run.end, line.end)))
    ]
    head = [first.part(0, unit.head)] if unit.head else []
    if head and unit.head == len(first.value):
        yield first.indent, head
        yield from rows
    elif head or rows:
        yield first.indent, [*head, *(rows[0][1] if rows else ())]
        yield from rows[1:]

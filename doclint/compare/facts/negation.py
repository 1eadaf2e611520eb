"""Negation, and whether a translation asserts what a sentence denies."""

from __future__ import annotations

from doclint.compare.facts.brackets import groups
from doclint.compare.facts.prose import Mention, Prose, V, blanked
from doclint.compare.facts.similarity import ClauseSimilarity
from doclint.languages import chinese, english
from doclint.languages.wordlists import any_of, any_prefix, any_word, pattern
from doclint.model.preset import Preset

_ENGLISH_WORDS = (*english.NEGATIONS, *english.NEGATING_DETERMINERS, english.NEGATING_SUFFIX)
_NEGATION = {
    "en": pattern(
        f"{any_word(english.NEGATIONS, but=english.NOT_NEGATIONS)}"
        f"|{any_word(english.NEGATING_DETERMINERS, but=english.NOT_NEGATIONS)}(?= [a-z]{{3}})"
        rf"|\b[a-z]{{2,6}}{english.NEGATING_SUFFIX}\b"
    ),
    "zh": pattern(
        f"{any_of(chinese.NEGATIONS, but=chinese.NOT_NEGATIONS)}"
        f"|{any_of(chinese.NEGATING_PREFIXES, but=chinese.NOT_NEGATIONS)}"
        f"(?!..{chinese.ATTRIBUTIVE})"
    ),
}
_ENDS_CLAUSE = pattern(r" ?(?:$|[,.;)。])")
_SET = pattern(" ?" + any_of(english.SET, chinese.SET))
_DEFAULT = pattern(any_of(english.DEFAULT, chinese.DEFAULT))
_UNSET = pattern(any_of(english.UNSET, chinese.UNSET))
_SPELT_OUT = pattern(
    rf"(?:{any_word(english.OR)} |\("
    rf"|{any_of(english.SPELLS_OUT, chinese.SPELLS_OUT)}[^。\n]{{0,24}})$"
)
_IMPLIED_NEGATION = pattern(
    f"{any_word(english.IMPLIED_NEGATIONS)}"
    f"|{any_prefix(english.IMPLIED_NEGATION_PREFIXES, but=english.NOT_IMPLIED_NEGATIONS)}"
    rf"|{any_of(english.IMPLIED_NEGATION_SUFFIXES)}\b|{english.NEGATING_SUFFIX}|!="
    f"|{any_of(chinese.IMPLIED_NEGATIONS, but=chinese.NOT_IMPLIED_NEGATIONS)}"
)
_WEAK_NEGATIONS = english.WEAK_NEGATIONS + chinese.WEAK_NEGATIONS
_REVERSAL = pattern(
    f"{any_word(english.REVERSALS, but=english.NOT_REVERSALS)}|{english.NEGATING_SUFFIX}"
    f"|{any_prefix(english.REVERSING_PREFIXES, but=english.NOT_REVERSALS)}"
    f"|{any_of(chinese.REVERSALS, but=chinese.NOT_REVERSALS)}"
)
_CLAUSE_END = pattern(
    rf"[,;:。\n]|\.(?: |$)|{any_word(english.CLAUSE_STARTS, chinese.CLAUSE_STARTS)}"
    f"|{any_word(english.AND, english.OR)} (?={any_word(english.CLAUSE_VERBS)})"
    f"|{any_of(chinese.OR)}(?={any_of(chinese.CLAUSE_NEGATIONS)})"
)
_PAUSE = pattern(f"[,;:]|{any_word(english.AND)}")
_MOST_CLAUSES = 24
_REACH = 120


def negations(prose: Prose) -> list[Mention[str]]:
    """Each negation that a translation must keep. "Otherwise it is not" may go unsaid."""
    if prose.side == "en" and not prose.mentions(*_ENGLISH_WORDS):
        return []
    return [
        Mention(match[0], *match.span())
        for match in _NEGATION[prose.side].finditer(prose.lower)
        if not _ENDS_CLAUSE.match(prose.lower, match.end())
        and not _SPELT_OUT.search(prose.before(match.start()))
    ]


def may_negate(text: str) -> bool:
    """Whether a text has any word that could translate a negation."""
    return bool(_IMPLIED_NEGATION.search(text.lower()))


def reverses(text: str) -> bool:
    """Whether a text has a word that turns an opposite round, as in "no less than"."""
    return bool(_REVERSAL.search(text.lower()))


def is_asserted(
    prose: Prose, negation: Mention[str], original: str, translation: str, preset: Preset
) -> bool:
    """Whether the clause that `negation` denies stands in `translation` with nothing to negate it.

    `original` is the text of the sentences that `translation` translates.
    """
    original, translation = original.lower(), translation.lower()
    if _is_reworded(original, translation):
        return False
    if _DEFAULT.search(prose.before(negation.start)) and not _DEFAULT.search(translation):
        return False
    if _SET.match(prose.lower, negation.end) and _UNSET.search(translation):
        return False
    lead = _CLAUSE_END.split(prose.before(negation.start, 200))[-1]
    denied = _CLAUSE_END.split(prose.after(negation.end, 200))[0]
    clause, affirmed = lead + negation.value + denied, f"{lead} {denied}"
    similarity = preset.derive(ClauseSimilarity)
    counterpart = similarity.closest(affirmed, _clauses(translation))
    # With as many hedging words on each side, the clauses must be very much alike.
    hedged = _hedges(original) <= _hedges(translation)
    return (
        similarity.of(affirmed, counterpart) >= (0.7 if hedged else 0.55)
        and similarity.closest(counterpart, _clauses(original)) == clause
        and similarity.has_first_word(denied, counterpart)
        and _hedges(clause) > _untranslated_hedges(counterpart, clause, similarity)
        and not reverses(counterpart)
    )


def clause_stretches(prose: Prose) -> list[tuple[int, int]]:
    """The start and end of each clause. A comma inside brackets ends none."""
    text = blanked(prose.lower, [(group.start, group.end) for group in prose.read(groups)])
    cuts = [at for end in _CLAUSE_END.finditer(text) for at in end.span()]
    bounds = [0, *cuts, len(text)]
    return list(zip(bounds[::2], bounds[1::2], strict=True))


def clause_at(prose: Prose, offset: int) -> tuple[int, int]:
    """The start and end of the clause that a word stands in."""
    return next(clause for clause in prose.read(clause_stretches) if offset < clause[1])


def scopes(prose: Prose, first: Mention[V], second: Mention[V]) -> tuple[str, str] | None:
    """What is said with each of two words: their sentences, or the parts of their one sentence."""
    if any(group.start < first.start < group.end for group in prose.read(groups)):
        return None
    between = prose.lower[first.end : second.start]
    lead, tail = prose.before(first.start, _REACH), prose.after(second.end, _REACH)
    if "\n" in between:
        former, latter = between.partition("\n")[0], between.rpartition("\n")[2]
    elif cuts := list(_PAUSE.finditer(between)):
        former, latter = between[: cuts[-1].start()], between[cuts[-1].end() :]
    else:
        return None
    # What leads up to the first clause is said of both.
    return f"{_PAUSE.split(lead)[-1]} {former}", f"{latter} {tail}"


def _clauses(text: str) -> list[str]:
    return _CLAUSE_END.split(text)[:_MOST_CLAUSES]


def _untranslated_hedges(text: str, clause: str, similarity: ClauseSimilarity) -> int:
    """保持 can stand for "not change", but not where it translates "preserve"."""
    return sum(
        not (hedge in _WEAK_NEGATIONS and similarity.has_first_word(hedge, clause))
        for hedge in _IMPLIED_NEGATION.findall(text)
    )


def _hedges(text: str) -> int:
    return len(_IMPLIED_NEGATION.findall(text))


def _is_reworded(original: str, translation: str) -> bool:
    """Whether more than one negation sets the two apart, so that they may yet agree."""
    surplus = len(_REVERSAL.findall(original)) - len(_REVERSAL.findall(translation))
    waits = any(word in original for word in english.UNTIL)
    return surplus != 1 or waits or ("false" in original) != ("false" in translation)

"""Devices, versions, deprecation and identifiers that prose names."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher
from keyword import iskeyword
from string import ascii_letters, digits

from doclint.compare.facts.brackets import groups
from doclint.compare.facts.prose import Mention, Prose, blanked
from doclint.compare.facts.sameness import same_aspects
from doclint.languages import chinese, english
from doclint.languages.wordlists import any_of, any_word, pattern
from doclint.model.doc import Sentence
from doclint.model.pair import Pair
from doclint.model.preset import Preset

_DOTTED_NUMBER = pattern(r"\d(?<![\d.].)\d{0,3}(?:\.\d{1,4}){1,3}(?!\.?\d)")
_VERSION_BEFORE = pattern(
    rf"{any_of(english.VERSION_BEFORE, chinese.VERSION_BEFORE)}[^\d,;]{{0,14}}$|\bv$"
)
_VERSION_AFTER = pattern(" ?" + any_of(english.VERSION_AFTER, chinese.VERSION_AFTER))
_DEPRECATED = pattern(any_of(english.DEPRECATED, chinese.DEPRECATED))
_DISCOURAGED = pattern(any_of(english.DISCOURAGED, chinese.DISCOURAGED))
_IDENTIFIER = pattern(r"[A-Za-z_](?<![\w.\\/].)\w*(?:\.[A-Za-z_]\w+|\\_\w+)*")
_PREDICATE = pattern(f" ?(?:[=<>]|{any_word(english.AFTER_SUBJECT, chinese.AFTER_SUBJECT)})")
_LITERAL_NAME = pattern(r"([A-Za-z_]\w{2,79})(?:\(\))?")
_VARIABLE = pattern(r"[a-z][a-z0-9_]{0,79}")
_CONDITION_ON = pattern(
    rf"{any_word(english.CONDITIONS)}(?: (?:\w+ ){{1,3}}of| both| either)?(?: the)?"
    rf"(?: \w+ ?(?:,|,? {any_of(english.AND, english.OR)}))* $"
)
_WORD = pattern(r"\w+")
_WORD_CHARACTERS = ascii_letters + digits + "_"
_BARE = pattern(
    rf"{any_word(english.CONDITIONS, map(str.title, english.CONDITIONS))} (\w+)(?= (?:is\b|[=<>]))"
    rf"|{any_word(english.COMPARED_WITH, english.SAME_AS_NAME)} (\w+)(?= ?(?:[,.;]|$))"
)
_COMPARISON = pattern(any_of(english.COMPARED_WITH, chinese.COMPARED_WITH) + " ?$")
_LIKENED = pattern(any_word(english.LIKENED_TO, chinese.LIKENED_TO) + " ?$")
_CODE_LIKE = pattern(r"[_A-Z\d](?<=[a-z].)(?:(?<=[a-z]{2}_)[a-z]{2}|(?<=[A-Z])[a-z]|(?<=\d)D)")
_CODE_WORD = pattern(rf"\b(?<![\\/])\w{{1,60}}?{_CODE_LIKE.pattern}\w*\b(?!\.\w)")


@dataclass(frozen=True)
class FactWords:
    """The keys are explained in `generic/facts.toml`."""

    dtypes: tuple[str, ...]
    dtype_aliases: dict[str, str]
    devices: tuple[str, ...]
    device_aliases: dict[str, str]
    types: dict[str, tuple[str, ...]]
    units: dict[str, tuple[str, ...]]
    not_opposites: tuple[str, ...]
    opposites: dict[str, tuple[tuple[str, ...], ...]]
    contrasts: dict[str, tuple[tuple[str, ...], ...]]


def fact_words(preset: Preset) -> FactWords:
    return preset.table("facts", FactWords)


class DeviceReader:
    """Finds devices by the names that a preset knows."""

    def __init__(self, preset: Preset) -> None:
        words = fact_words(preset)
        self.pattern = pattern(any_word(map(str.lower, words.devices)))
        self.names = {name.lower(): name for name in words.devices}
        self.hints = self.names | {a.lower(): name for a, name in words.device_aliases.items()}

    def stated(self, prose: Prose) -> list[Mention[str]]:
        return [Mention(self.names[m[0]], *m.span()) for m in self.pattern.finditer(prose.lower)]

    def accepts(self, prose: Prose) -> Callable[[str], bool]:
        """Whether a device is named at all, be it inside a name such as `CUDAPlace`."""
        text = f"{prose.lower} {prose.brackets}"
        return {name for hint, name in self.hints.items() if hint in text}.__contains__


def version_number(text: str) -> str:
    """`2.1.0` and `v2.1` are `2.1`."""
    parts = text.strip().removeprefix("v").split(".")
    while len(parts) > 2 and parts[-1] == "0":
        parts.pop()
    return ".".join(parts)


def versions(prose: Prose) -> list[Mention[str]]:
    """Dotted numbers that the text calls versions."""
    return [
        Mention(version_number(match[0]), *match.span())
        for match in _DOTTED_NUMBER.finditer(prose.lower)
        if _VERSION_BEFORE.search(prose.before(match.start()))
        or _VERSION_AFTER.match(prose.lower, match.end())
    ]


def has_version(prose: Prose) -> Callable[[str], bool]:
    return {version_number(number) for number in _DOTTED_NUMBER.findall(prose.lower)}.__contains__


def deprecation(prose: Prose) -> Mention[str] | None:
    """The first word that calls something deprecated."""
    named = prose.mentions(*english.DEPRECATED, *chinese.DEPRECATED)
    match = named and _DEPRECATED.search(prose.lower)
    return Mention(match[0], *match.span()) if match else None


def is_declared_deprecated(pair: Pair) -> bool:
    """Whether the English says so outside its prose: by a decorator, or for its platforms."""
    code, platforms = pair.code, pair.en.section("platforms")
    marks = [*code.decorators, *code.constructor_decorators] if code else []
    marks += [block.text.value for block in platforms.blocks] if platforms else []
    return any(_DEPRECATED.search(mark.lower()) for mark in marks)


def repeats_declared_deprecation(pair: Pair, sentence: Sentence) -> bool:
    """Whether a Chinese sentence puts into words what `is_declared_deprecated` finds."""
    is_notice = sentence.span.side == "zh" and deprecation(Prose("zh", (), [sentence]))
    return bool(is_notice) and is_declared_deprecated(pair)


def discourages(prose: Prose) -> bool:
    """Whether a text says, in any words, that something should no longer be used."""
    return bool(_DISCOURAGED.search(prose.lower))


def code_words(prose: Prose) -> list[Mention[str]]:
    """The words that may be names in code. A plain English word counts only in markup."""
    if prose.side == "zh":
        text = blanked(prose.text, prose.marked("math", "link"))
        return [Mention(match[0], *match.span()) for match in _IDENTIFIER.finditer(text)]
    found = {mention.start: mention for mention in prose.read(identifiers)}
    for start, _ in prose.marked("literal", "reference"):
        if match := _IDENTIFIER.match(prose.text, start):
            found[start] = Mention(match[0], *match.span())
    return [found[start] for start in sorted(found)]


def latin_words(prose: Prose) -> set[str]:
    return set(_WORD.findall(prose.text))


def bare_names(prose: Prose) -> list[Mention[str]]:
    """English words that stand, without markup or an article, where only a name can."""
    return [Mention(m[1] or m[2], *m.span(m.lastindex or 0)) for m in _BARE.finditer(prose.text)]


def is_compared_with(prose: Prose, mention: Mention[str]) -> bool:
    """Whether a name is what something is greater or less than, or equal to."""
    return bool(_COMPARISON.search(prose.before(mention.start, 12)))


def is_likened_to(prose: Prose, mention: Mention[str]) -> bool:
    """Whether a name is what something is the same as."""
    return bool(_LIKENED.search(prose.before(mention.start, 12)) and prose.read(same_aspects))


def literal_names(prose: Prose) -> list[Mention[str]]:
    """The names that stand alone in literal markup."""
    matches = [_LITERAL_NAME.fullmatch(prose.text, *it) for it in prose.marked("literal")]
    return [Mention(m[1], *m.span(1)) for m in matches if m and not iskeyword(m[1])]


def marked_variables(prose: Prose) -> list[Mention[str]]:
    """The names that stand alone in markup and are spelt as parameters are."""
    if not prose.has_markup:
        return []
    matches = [
        _VARIABLE.fullmatch(prose.text, base + inline.start, base + inline.end)
        for base, sentence in zip(prose.starts, prose.sentences, strict=False)
        for inline in sentence.inlines
        if inline.kind == "literal" or inline.role.endswith("attr")
    ]
    return [Mention(m[0], *m.span()) for m in matches if m and not iskeyword(m[0])]


def opens_condition(prose: Prose, mention: Mention[str]) -> bool:
    """Whether a name is a subject of "if", as in "if x or y" and "if the shape of x"."""
    return bool(_CONDITION_ON.search(prose.before(mention.start, 80)))


def is_subject(prose: Prose, mention: Mention[str]) -> bool:
    """Whether the text goes on to say what a name is or must be."""
    return bool(_PREDICATE.match(prose.lower, mention.end))


def identifiers(prose: Prose) -> list[Mention[str]]:
    """Names that are plainly code, such as `max_len` or `ReLULayer`, without their modules."""
    if not _CODE_LIKE.search(prose.text):
        return []
    symbols = [(m.start, m.end) for m in prose.read(groups) if len(m.value.items) > 1]
    text = blanked(prose.text, [*symbols, *prose.marked("math", "link", "reference")])
    found: list[Mention[str]] = []
    done = 0
    # Trying the whole pattern at every word would take ten times as long.
    while mark := _CODE_LIKE.search(text, done):
        start = len(text[done : mark.start()].rstrip(_WORD_CHARACTERS)) + done
        word = _CODE_WORD.match(text, start)
        if word and not prose.straddles_markup(*word.span()):
            found.append(Mention(word[0], *word.span()))
        done = next(_WORD.finditer(text, mark.start())).end()
    return found


def squeezed(text: str) -> str:
    """`text` without case, spaces and joiners, so that `batch size` holds `batch_size`."""
    return text.lower().replace("_", "").replace(" ", "").replace("-", "").replace("\\", "")


def alike(one: str, other: str, least: float = 0.6) -> bool:
    """Whether one name looks like a variant or misprint of the other, and not its short form."""
    return is_slip(squeezed(one[:80]), squeezed(other[:80]), least)


def is_slip(one: str, other: str, least: float) -> bool:
    """Whether two squeezed names are at least this alike. A short form or a plural is no slip."""
    shortened = one in other or other in one
    # Letters that only one of them has bound the ratio, at a fraction of its cost.
    shared = sum(letter in other for letter in one)
    if shortened or 2 * shared < least * (len(one) + len(other)):
        return False
    return SequenceMatcher(None, one, other).ratio() >= least


def has_identifier(prose: Prose) -> Callable[[str], bool]:
    targets = [inline.target for sentence in prose.sentences for inline in sentence.inlines]
    text = squeezed("\n".join([prose.lower, prose.brackets, *targets]))
    return lambda name: squeezed(name).removesuffix("s") in text

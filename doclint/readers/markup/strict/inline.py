"""Inline markup: each piece is taken as its author meant it, then held to docutils' rules."""

from __future__ import annotations

import re
from functools import cache

from docutils.utils import punctuation_chars

from doclint.languages.characters import HAN, is_wide
from doclint.languages.spelling import nearly
from doclint.readers.markup.strict.reading import (
    MarkupFault,
    Replacement,
    RoleUse,
    StrictReading,
    TexRange,
    folded,
)

_PYTHON_ROLES = "attr class const data deco exc func meth mod obj type"
ROLES = frozenset(
    f"{_PYTHON_ROLES} ref doc any math code term numref download eq file samp literal strong "
    "emphasis sub sup subscript superscript abbr command kbd envvar option pep rfc".split()
) | {f"py:{role}" for role in _PYTHON_ROLES.split()}

_MARK = re.compile(r"[`*|\\_\]:](?<!_(?=\w))(?<!:(?!//|math:|ref:))(?<!\](?![(（]))")
"""Where markup may be. It starts with one character class, which `re` searches fastest."""
_PLAIN = re.compile(
    r"(?<![^\s(（，。、；])(?<![:：]\s)"
    r"(?:(``?)[\w'\"\[(-][\w.,=\ '\"\[\]()-]*(?<!\ )\1|\*\*\w+\*\*)"
    r"(?![^\s.,)）：，。、；])"
)
"""The commonest pieces of sound markup, which need no closer look."""
_BACKQUOTES = re.compile(r"`+")
_UNESCAPED_BACKQUOTES = re.compile(r"(?<!\\)`+|(?<=\\\\)`+")
_ROLE = re.compile(r"([:：] ?)?((?:py:)?[A-Za-z][A-Za-z0-9+-]*)( ?[:：]{0,2}\s?)\Z")
_DOMAIN = re.compile(r"(?::[A-Za-z][\w+-]*)+\Z", re.ASCII)
_LONE_BACKQUOTE = re.compile(r"(?<!\S)`\s(?![ -_a-~]{1,60}`(?!\w))")
_SUFFIX = re.compile(r"__?|:[a-z:]+:")
_TITLED = re.compile(r"(.*?)(\s*)<([^<>]+)>\Z", re.DOTALL)
_ADDRESS = re.compile(r"\s*(?:https?://|www\.|\.{1,2}/)")
_URL = re.compile(r"(?:https?|ftp)://[-\w.!~*'()\[\];/:@&=+$,%?#\\]*[\w~*/=+]", re.ASCII)
_MARKDOWN_LINK = re.compile(
    r"!?\[([^\[\]\n]{1,200})\][(（] ?((?:https?://|\.{1,2}/)(?:[^\s()（）]|\([^\s()]*\))+) ?[)）]"
)
_NAME_BEFORE = re.compile(r"(?:[^\W_]+(?:[-._+:][^\W_]+)*|\[[\w#*.-]+\])\Z")
_STARS = re.compile(r"\*+")
_BOLD = re.compile(r"\*\*((?:[^*\\]|\\.|\*(?!\*)){1,400}?\*?)\*\*(?!\*)", re.DOTALL)
_NESTED = re.compile(r"``[^`]+``|:[a-z]+:`[^`]+`|`[^`]+`_")
_WORDS = re.compile(rf"[{HAN}]|\A\s*[A-Za-z_]\w+[:：]?\s*\Z")
_ONE_NAME = re.compile(r"[!-_a-~]+")
_CODE = re.compile(r"[A-Za-z_][\w.]*(?:\(\))?", re.ASCII)
_LOOK_BACK = 120
_MOST_FAULTS = 50
"""In one paragraph. Each may search the rest of it, so this keeps the work linear."""


@cache
def _may_precede(character: str) -> bool:
    allowed = punctuation_chars.openers + punctuation_chars.delimiters
    return not character or bool(re.match(rf"[\s{allowed}]", character))


@cache
def _may_follow(character: str) -> bool:
    marks = punctuation_chars
    allowed = marks.closing_delimiters + marks.delimiters + marks.closers
    return not character or bool(re.match(rf"[\s{allowed}]", character))


def read_inline(reading: StrictReading, start: int, end: int, *, fixed_width: bool = False) -> None:
    """One paragraph. In a title or table of `fixed_width`, an edit could break what is around."""
    reading.paragraphs.append((start, end))
    text = reading.text[start:end]
    if mark := _MARK.search(text):
        _InlineReader(reading, text, start).read(mark, fixed_width)


class _InlineReader:
    """Each method reads the markup at one offset of the paragraph, and returns where to go on."""

    def __init__(self, reading: StrictReading, text: str, base: int) -> None:
        self.reading = reading
        self.text = text
        self.base = base
        self.faults: list[MarkupFault] = []
        self.done = 0
        """The end of the last piece of markup."""

    def read(self, mark: re.Match[str] | None, fixed_width: bool) -> None:
        text = self.text
        while mark and len(self.faults) < _MOST_FAULTS:
            at = mark.start()
            if plain := _PLAIN.match(text, at):
                at = self.done = plain.end()
                if mark[0] == "`":
                    self.reading.quoted.append((self.base + plain.start(), self.base + at))
            else:
                at = _READERS[mark[0]](self, at)
            mark = _MARK.search(text, at)
        if self.faults:
            # Where a mark is missing, the others may have been paired wrongly.
            unsure = len(self.faults) > 1 and any(f.cause == "unclosed" for f in self.faults)
            keeps = not (fixed_width or unsure)
            self.reading.faults += [f._replace(safe=f.safe and keeps) for f in self.faults]

    def escape(self, at: int) -> int:
        return at + 2

    def backquote(self, at: int) -> int:
        text = self.text
        opened = at + 1
        while text[opened : opened + 1] == "`":
            opened += 1
        count = opened - at
        start, role, spelt = self._role_before(at)
        if not role and (self._is_quoted(at, opened) or _LONE_BACKQUOTE.match(text, at)):
            return opened
        closer = (_UNESCAPED_BACKQUOTES if count == 1 else _BACKQUOTES).search(text, opened)
        if count == 2 and closer and closer[0] != "``":
            closer = self._literal_closer(opened) or closer
        if closer is None or self._opens_another(opened, closer):
            return self._unclosed_backquote(start, at, opened)
        content, end = text[opened : closer.start()], closer.end()
        suffix = _SUFFIX.match(text, end) if count == 1 else None
        end = suffix.end() if suffix else end
        if not content.strip():
            return end
        self.reading.quoted.append((self.base + start, self.base + end))
        marks = closer[0] if count == 2 and "`" in content else "`" * count
        if closer[0] != marks or count > 2 or (role and count > 1):
            self._wrong_backquotes(start, at, role, content, end)
        elif spelt:
            self._mend("role", start, end, f":{role}:`{content.strip()}`", detail=role)
        elif content != content.strip():
            tail = text[closer.start() : end]
            right = f"{text[start:opened]}{content.strip()}{tail}"
            # Words with a space on both sides may be what stands between two pieces of markup.
            safe = len(content) - len(content.strip()) == 1 or content.strip().isidentifier()
            self._mend("inner-space", start, end, right, safe=safe and content.isascii())
        elif count == 2 or self._interpreted(start, opened, end, role, content, suffix):
            self._check_neighbours(start, end)
        self.done = end
        return end

    def star(self, at: int) -> int:
        text = self.text
        if not text.startswith("**", at):
            return self._emphasis(at, "*")
        bold = _BOLD.match(text, at)
        if bold is None or self._is_quoted(at, at + 2):
            return self._emphasis(at, "**")
        content, end = bold[1], bold.end()
        before = text[at - 1 : at]
        opens = _may_precede(before) and not content[0].isspace()
        if content != content.strip():
            # `a ** b ** c` is arithmetic, and `**kwargs and **options` opens twice.
            is_power = (
                content[0].isspace() and at and text[max(at - 9, 0) : at].rstrip()[-1:].isascii()
            )
            reopens = content[-1].isspace() and text[end : end + 1].isalnum()
            if is_power or reopens or not (opens or _WORDS.search(content)):
                return self._emphasis(at, "**")
            self._mend("inner-space", at, end, f"**{content.strip()}**")
        elif not opens and before.isascii() and not self._is_bold_word(content, end):
            return at + 2
        elif _NESTED.search(content):
            self._fault("nested", at, end)
        else:
            self._check_neighbours(at, end)
        self.done = end
        return end

    def bar(self, at: int) -> int:
        if not self._starts(at, at + 1) or self.text.startswith("||", at):
            return at + 1
        end = self._strict_end(at + 1, "|")
        if end is None:
            self._fault("lone-mark", at, self._word_end(at), detail="|")
            return at + 1
        self._use("substitution", at, end, f"|{folded(self.text[at + 1 : end - 1])}|")
        return end + len(self.text[end : end + 2]) - len(self.text[end : end + 2].lstrip("_"))

    def underscore(self, at: int) -> int:
        """`name_` and `[1]_` refer to targets."""
        if self._ends(at + 1):
            name = _NAME_BEFORE.search(self.text, max(self.done, at - _LOOK_BACK), at)
            if name and _may_precede(self.text[name.start() - 1 : name.start()]):
                self._use("target", name.start(), at + 1, name[0].lower())
        return at + 1

    def bracket(self, at: int) -> int:
        start = self.text.rfind("[", max(self.done, at - _LOOK_BACK), at)
        link = _MARKDOWN_LINK.match(self.text, start) if start >= 0 else None
        if link is None:
            return at + 1
        if self.text[start - 1 : start] == "!" or "`" in link[1]:
            self._fault("markdown-link", start, link.end())
        else:
            self._mend("markdown-link", start, link.end(), f"`{link[1].strip()} <{link[2]}>`__")
        return link.end()

    def colon(self, at: int) -> int:
        text = self.text
        if text[at + 1] != "/":
            end = text.index(":", at + 1) + 1
            if "`" not in text[end : end + 2] and self._starts(at, at + 1):
                self._fault("bare-role", at, self._word_end(end), detail=text[at + 1 : end - 1])
                # Its closing backquote, if it has one, is part of the same fault.
                if text.count("`", end) % 2:
                    return text.index("`", end) + 1
            return end
        url = _URL.search(text, max(at - 5, 0), at + 2000)
        if url is None or url.start() > at:
            return at + 1
        start, end = url.span()
        self.reading.quoted.append((self.base + start, self.base + end))
        before, after = text[start - 1 : start], text[end : end + 1]
        edits = [(start, start, " ")] if not before.isascii() and not _may_precede(before) else []
        edits += [(end, end, " ")] if not after.isascii() and not _may_follow(after) else []
        if edits:
            # Chinese after a slash or an equals sign may be part of the address.
            self._fault("url-touches", start, end, *edits, safe=text[end - 1] not in "/=")
        self.done = end
        return end

    def _is_bold_word(self, content: str, end: int) -> bool:
        """As against the powers in `x**2 + y**2`."""
        return bool(_WORDS.search(content)) and not content[0].isdigit() and self._ends(end)

    def _role_before(self, at: int) -> tuple[int, str, bool]:
        """Where the markup starts, its role, and whether the role is written wrongly."""
        before = self.text[at - 1 : at]
        if not before or (before == " " and self.text[at - 2 : at - 1] not in (":", "：")):
            return at, "", False
        least = max(self.done, at - 24)
        role = _ROLE.search(self.text, least, at)
        if role is None:
            return at, "", False
        opening, name, closing = role.groups()
        if opening == closing == ":":
            if domain := _DOMAIN.search(self.text, least, role.start()):
                return domain.start(), f"{domain[0][1:]}:{name}", False
            return role.start(), name, False
        # `class: ``Foo``` is a sentence; a role has its name between colons or against the text.
        is_role = closing == ":" or (opening in (":", "：") and closing != " ")
        if name in ROLES and is_role and (opening or not self.text.startswith("``", at)):
            return role.start() + (2 if opening == ": " or opening == "： " else 0), name, True
        return at, "", False

    def _interpreted(
        self,
        start: int,
        opened: int,
        end: int,
        role: str,
        content: str,
        suffix: re.Match[str] | None,
    ) -> bool:
        """Notes what stands in single backquotes. False if it has a fault."""
        is_link = suffix is not None and suffix[0][0] == "_"
        closed = opened + len(content)
        if role and is_link:
            self._mend("linked-role", start, end, self.text[start : closed + 1])
            return False
        if role == "math":
            self.reading.formulas.append(TexRange(self.base + opened, self.base + closed, False))
            return True
        titled = _TITLED.match(content) if content[-1] == ">" else None
        if role == "ref" and "://" in content:
            link = f"`{titled[1]} <{titled[3]}>`__" if titled and titled[1] else content
            self._mend("ref-to-url", start, end, link)
            return False
        if role:
            if role.lower() not in ROLES and len(role) > 2 and (meant := nearly(role, ROLES)):
                self._fault(
                    "unknown-role", start, opened, (start + 1, opened - 2, meant), detail=meant
                )
            title, target = (titled[1], titled[3]) if titled and titled[1] else ("", content)
            at = self.base + closed - len(target) - bool(title)
            self.reading.roles.append(RoleUse(role.removeprefix("py:"), target, at, title))
            return True
        if titled and (is_link or _ADDRESS.match(titled[3])):
            return self._titled_link(start, end, titled, suffix[0] if suffix and is_link else "")
        if suffix and suffix[0] == "_":
            self._use("target", start, end, folded(content))
        elif self.text[start - 1 : start] == "_":
            self.reading.names.add(folded(content))
            return False
        return True

    def _titled_link(self, start: int, end: int, titled: re.Match[str], suffix: str) -> bool:
        title, gap, address = titled.groups()
        self.reading.names.add(folded(title))
        if suffix and (gap or not title) and address == address.strip():
            return True
        if not suffix and (stray := re.compile(r" _(?!\w)").match(self.text, end)):
            end = stray.end()
        right = f"`{title}{gap or ' ' * bool(title)}<{address.strip()}>`{suffix or '_'}"
        self._mend("link-space" if suffix else "link-underscore", start, end, right)
        return False

    def _literal_closer(self, opened: int) -> re.Match[str] | None:
        """The end of a literal that has backquotes inside."""
        end = self._strict_end(opened, "``")
        if end is None or "``" in self.text[opened : end - 2]:
            return None
        content = self.text[opened : end - 2]
        if content.endswith("`") and content.count("`") == 1:
            return None
        if content.count("`") % 2 == 0 and re.search(r"\S`\W.*\s`\S", content):
            return None  # Two literals, each with a backquote too few.
        return _BACKQUOTES.match(self.text, end - 2)

    def _opens_another(self, opened: int, closer: re.Match[str]) -> bool:
        """Whether the next backquotes start other markup, so that these were never closed."""
        start, end = closer.span()
        before, after = self.text[start - 1], self.text[end : end + 1]
        if before == ":" and (role := _ROLE.search(self.text, max(opened, start - 24), start)):
            return role[2] in ROLES and role[1] == ":"
        if not (before.isspace() or is_wide(before)) or not after.strip() or is_wide(after):
            return False
        is_odd = len(_BACKQUOTES.findall(self.text, start)) % 2 == 0
        return is_odd and (before.isspace() or after.isalnum())

    def _unclosed_backquote(self, start: int, at: int, opened: int) -> int:
        before, after = self.text[at - 1 : at], self.text[opened : opened + 1]
        if before.strip() or after.strip():
            code = _CODE.match(self.text, opened)
            edits = [(code.end(), code.end(), self.text[at:opened])] if code else []
            shown = start if after.strip() and not before.isalnum() else self._word_start(at)
            self._fault("unclosed", shown, code.end() if code else self._word_end(opened), *edits)
        return opened

    def _wrong_backquotes(self, start: int, at: int, role: str, content: str, end: int) -> None:
        suffix = self.text[at:end].rpartition("`")[2]
        marks = "`" if role or suffix else "``"
        right = f"{f':{role}:' if role else ''}{marks}{content.strip()}{marks}{suffix}"
        is_short = "\n" not in content and content.isascii()
        self._mend("backquotes", start, end, right, safe=is_short)

    def _emphasis(self, at: int, stars: str) -> int:
        """Stars that open nothing are arithmetic, and docutils leaves them alone."""
        opened = at + len(stars)
        if not self._starts(at, opened):
            return opened
        end = self._strict_end(opened, stars)
        if end is not None and "`" not in self.text[opened:end]:
            self.done = end
            return end
        closer = _STARS.search(self.text, opened + 1)
        content = self.text[opened : closer.start()] if closer else ""
        if closer and content == content.strip() and _WORDS.search(content) and "`" not in content:
            if closer[0] == stars:
                self._check_neighbours(at, closer.end())
            else:
                self._mend("stars", at, closer.end(), f"**{content}**", safe=False)
            return closer.end()
        if end is not None:
            self._fault("nested", at, end)
            return end
        code = _CODE.match(self.text, opened)
        edits = (
            [(at, code.end(), f"``{stars}{code[0]}``")] if code and self._ends(code.end()) else []
        )
        self._fault("lone-mark", at, self._word_end(opened), *edits, detail=stars)
        return opened

    def _strict_end(self, opened: int, mark: str) -> int | None:
        """Where docutils ends the markup that `mark` opened."""
        at = self.text.find(mark, opened + 1)
        while at >= 0:
            before, end = self.text[at - 1], at + len(mark)
            escaped = before == "\\" and mark != "``"
            is_link = mark == "|" and self.text[end : end + 1] == "_"
            if not (before.isspace() or escaped) and (self._ends(end) or is_link):
                return end
            at = self.text.find(mark, at + 1)
        return None

    def _starts(self, start: int, end: int) -> bool:
        after = self.text[end : end + 1].strip()
        before = self.text[start - 1 : start]
        return bool(after) and _may_precede(before) and not self._is_quoted(start, end)

    def _ends(self, end: int) -> bool:
        return _may_follow(self.text[end : end + 1])

    def _is_quoted(self, start: int, end: int) -> bool:
        """As in `"*"`, which is no markup."""
        before, after = self.text[start - 1 : start], self.text[end : end + 1]
        return bool(before.strip() and after) and punctuation_chars.match_chars(before, after)

    def _check_neighbours(self, start: int, end: int) -> None:
        before, after = self.text[start - 1 : start], self.text[end : end + 1]
        if _may_precede(before) and _may_follow(after):
            return
        edits, safe = self._spaces(start, end)
        if edits:
            self._fault("touches", start, end, *edits, safe=safe)

    def _spaces(self, start: int, end: int) -> tuple[list[Replacement], bool]:
        """The spaces that markup lacks, and whether they are safe: one before a plural s is not."""
        before, after = self.text[start - 1 : start], self.text[end : end + 1]
        # Markup that touches the piece before it has been reported with that one.
        lacking = [] if _may_precede(before) or 0 < start == self.done else [(start, before)]
        lacking += [] if _may_follow(after) else [(end, after)]
        safe = all(not neighbour.isascii() or neighbour in "(,." for _, neighbour in lacking)
        return [(at, at, " ") for at, _ in lacking], safe

    def _mend(
        self, cause: str, start: int, end: int, right: str, *, safe: bool = True, detail: str = ""
    ) -> None:
        """A fault that is mended by writing the markup anew, with the spaces that it needs."""
        spaces, keeps = self._spaces(start, end)
        at = {place for place, _, _ in spaces}
        edit = start, end, " " * (start in at) + right + " " * (end in at)
        self._fault(cause, start, end, edit, safe=safe and keeps, detail=detail)

    def _fault(
        self,
        cause: str,
        start: int,
        end: int,
        *edits: Replacement,
        safe: bool = False,
        detail: str = "",
    ) -> None:
        base = self.base
        moved = tuple((base + first, base + last, text) for first, last, text in edits)
        self.faults.append(MarkupFault(cause, base + start, base + end, moved, safe, detail))

    def _use(self, cause: str, start: int, end: int, name: str) -> None:
        start, end = self.base + start, self.base + end
        written = self.reading.text[start:end]
        edits = ((start, end, f"``{written}``"),) if _ONE_NAME.fullmatch(written) else ()
        self.reading.uses.append(MarkupFault(cause, start, end, edits, False, name))

    def _word_end(self, at: int) -> int:
        word = _ONE_NAME.match(self.text, at, at + 40)
        return word.end() if word else at

    def _word_start(self, at: int) -> int:
        word = re.compile(r"[!-_a-~]+\Z").search(self.text, max(self.done, at - 40), at)
        return word.start() if word else at


_READERS = {
    "\\": _InlineReader.escape,
    "`": _InlineReader.backquote,
    "*": _InlineReader.star,
    "|": _InlineReader.bar,
    "_": _InlineReader.underscore,
    "]": _InlineReader.bracket,
    ":": _InlineReader.colon,
}

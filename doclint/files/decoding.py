"""From a file's bytes, as people really save them, to text."""

import codecs
import math
import re
from typing import NamedTuple

from charset_normalizer import from_bytes

from doclint.model.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030"]
_MOST_NOISE = 0.9
"""Technical Chinese has many rare characters: the library's own limit refuses one page in ten."""
# PEP 263: a comment on the first line, or on the second after a blank or comment line.
# Python takes `utf-8-unix`, and the `utf-8-` of `utf-8-*-`, for `utf-8`.
_CODING_LINE = re.compile(
    rb"(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*"
    rb"((?i:utf-8|latin-1|iso-8859-1)(?=-)|[-\w.]+)"
)


class Decoded(NamedTuple):
    """A file's text. `bom + raw.encode(encoding)` gives its bytes back."""

    raw: str
    encoding: str
    bom: bytes = b""

    @property
    def text(self) -> str:
        """The text with every line end as `\\n`: what spans count in."""
        return self.raw.replace("\r\n", "\n").replace("\r", "\n") if "\r" in self.raw else self.raw


def decode(path: str, data: bytes) -> Decoded:
    """Raises `InputError`. A Python file that declares its encoding is taken at its word."""
    declared = _declared_encoding(path, data)
    matches = from_bytes(
        data,
        steps=1,
        chunk_size=64,
        threshold=math.inf if declared else _MOST_NOISE,
        cp_isolation=[declared] if declared else _ENCODINGS,
        preemptive_behaviour=False,
    )
    # They come by their noise, but what is valid UTF-8 is UTF-8.
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None or "\0" in str(match):
        raise _unreadable(path, data, declared)
    encoding = codecs.lookup(match.encoding).name
    if not match.bom:
        return Decoded(str(match), encoding)
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(b"\xff") else "-be"
    return Decoded(str(match), encoding, "\ufeff".encode(encoding))


def encode(path: str, text: str) -> bytes:
    """Bytes that `decode` gives this text back from, whatever encoding the text declares."""
    data = text.encode("utf-8", "replace")
    return codecs.BOM_UTF8 + data if _declared_encoding(path, data) else data


def _declared_encoding(path: str, data: bytes) -> str | None:
    line = _CODING_LINE.match(data[:1024]) if path.endswith((".py", ".pyi")) else None
    return line[1].decode() if line else None


def _unreadable(path: str, data: bytes, declared: str | None) -> InputError:
    """The cause, at the line of the first byte that does not fit."""
    position = data.find(b"\0")
    if position >= 0:
        reason = "it holds NUL bytes: it is binary or damaged, or UTF-16 without a byte order mark"
        reason_zh = "文件含有 NUL 字节：它是二进制文件或已损坏，或是没有 BOM 的 UTF-16 文件"
    elif declared:
        reason = f"it declares the encoding {declared}, and cannot be read in it"
        reason_zh = f"文件声明的编码是 {declared}，但无法按此编码读取"
    else:
        reason = "its encoding is neither valid UTF-8 nor GB18030; save it as UTF-8"
        reason_zh = "文件编码既不是有效的 UTF-8 也不是 GB18030，请另存为 UTF-8"
    if position < 0:
        try:
            data.decode(declared or "utf-8")
        except (UnicodeError, LookupError) as error:
            position = getattr(error, "start", 0)
    return InputError(path, data.count(b"\n", 0, max(position, 0)) + 1, reason, reason_zh)

"""From a file's bytes, as people really save them, to text."""

import codecs
import io
import math
import tokenize
from contextlib import suppress
from typing import NamedTuple

from charset_normalizer import from_bytes

from doclint.model.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030"]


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
    # On so short a sample nothing looks garbled, so the first encoding that fits all is taken.
    allowed = [declared] if declared else _ENCODINGS
    match = from_bytes(data, 1, 1, math.inf, allowed, preemptive_behaviour=False).best()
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
    """What Python itself reads from a module's coding line, unless that is the usual UTF-8."""
    with suppress(SyntaxError):
        if path.endswith((".py", ".pyi")):
            encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
            return None if encoding.startswith("utf-8") else encoding
    return None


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

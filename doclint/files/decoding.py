"""From a file's bytes, as people really save them, to text."""

import codecs
import re
from typing import NamedTuple

from doclint.model.errors import InputError

# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# PEP 263: a comment on the first line, or on the second after a blank or comment line.
_CODING_LINE = re.compile(
    rb"(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)"
)
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f\ufffd]")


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
    """Go by the byte order mark, then a Python coding line, then try UTF-8 and GB18030."""
    bom, encoding = next(((m, e) for m, e in _MARKS if data.startswith(m)), (b"", ""))
    if not encoding and path.endswith((".py", ".pyi")):
        declared = _CODING_LINE.match(data[:1024])
        encoding = declared[1].decode("ascii") if declared else ""
    data = data[len(bom) :]
    if encoding:
        decoded = Decoded(_decode_as(path, data, encoding), encoding, bom)
    elif b"\0" in data:
        raise _binary(path, data.count(b"\n", 0, data.index(b"\0")) + 1)
    else:
        decoded = _guess(path, data)
    if "\0" in decoded.raw:
        raise _binary(path, decoded.raw.count("\n", 0, decoded.raw.index("\0")) + 1)
    return decoded


def _guess(path: str, data: bytes) -> Decoded:
    try:
        return Decoded(_decode_as(path, data, "utf-8"), "utf-8")
    except InputError as error:
        line = error.line
    # UTF-8 with one damaged byte often decodes as GB18030 too, into nonsense.
    lenient = data.decode("utf-8", "replace")
    if len(_BEYOND_ASCII.findall(lenient)) <= 2 * lenient.count("\ufffd"):
        try:
            return Decoded(data.decode("gb18030"), "gb18030")
        except UnicodeDecodeError:
            pass
    raise InputError(
        path,
        line,
        "its encoding is neither valid UTF-8 nor GB18030; save it as UTF-8",
        "文件编码既不是有效的 UTF-8 也不是 GB18030，请另存为 UTF-8",
    )


def _decode_as(path: str, data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        raise InputError(
            path, 1, f"it declares the unknown encoding {encoding}", f"声明了未知的编码 {encoding}"
        ) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            path,
            line,
            f"it is not valid in its encoding, {encoding}",
            f"不是有效的 {encoding} 编码",
        ) from None


def _binary(path: str, line: int) -> InputError:
    return InputError(
        path,
        line,
        "it holds NUL bytes: it is binary, or UTF-16 without a byte order mark",
        "文件含有 NUL 字节：它是二进制文件，或是没有 BOM 的 UTF-16 文件",
    )

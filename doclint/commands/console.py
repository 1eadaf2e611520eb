"""Standard output holds the report alone; all else goes to standard error."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from doclint.model.errors import DoclintError
from doclint.reports.terminal import printable

_BAR_CELLS = 30


def prepare_streams() -> None:
    """A console that lacks a character shows its escape instead of stopping the run."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # It was closed before the start.
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def tell(message: str) -> None:
    for line in message.split("\n"):
        print(printable(line), file=sys.stderr)


def tell_in(lang: str, en: str, zh: str) -> None:
    tell(zh if lang == "zh" else en)


def complain(message: str) -> None:
    tell(f"doclint: error: {message}")


def wants_colour(output: Path | None = None) -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return output is None and sys.stdout.isatty() and not plain


def emit(text: str, output: Path | None = None, *, for_people: bool = False) -> None:
    """Write a report. It is UTF-8, except that text for people follows the console's encoding."""
    data = text.encode("utf-8", "backslashreplace")
    if output is not None and str(output) != "-":
        _write_file(output, data)
    elif for_people or not hasattr(sys.stdout, "buffer"):
        sys.stdout.write(text)
        _mention_escapes(text)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)


def _write_file(output: Path, data: bytes) -> None:
    from doclint.files.atomic import write_atomically

    try:
        if output.exists() and not output.is_file():
            output.write_bytes(data)  # A pipe or a device, such as /dev/stdout.
        else:
            output.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(output, data)
    except OSError as error:
        raise DoclintError(f"cannot write {output}: {error.strerror}") from None


def _mention_escapes(text: str) -> None:
    encoding = codecs.lookup(sys.stdout.encoding or "utf-8").name
    if encoding != "utf-8" and text.encode(encoding, "ignore").decode(encoding) != text:
        tell(f"doclint: {encoding} cannot show every character; set PYTHONIOENCODING=utf-8")


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """A bar on standard error if that is a terminal; it is wiped at the end."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield None
        return

    def draw(done: int, total: int) -> None:
        bar = "#" * (_BAR_CELLS * done // total)
        print(f"\r[{bar:{_BAR_CELLS}}] {done}/{total} pages", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)

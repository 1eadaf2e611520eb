"""Standard output holds the report alone; all else goes to standard error."""

import codecs
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from doclint.commands.language import language as language
from doclint.commands.language import say as say
from doclint.model.errors import DoclintError
from doclint.model.finding import Words
from doclint.model.listener import PAGES, Listener, Progress
from doclint.reports.terminal import printable

_BAR_CELLS = 30
_SECONDS_BETWEEN_LINES = 10


def prepare_streams() -> None:
    """A console that lacks a character shows its escape instead of stopping the run."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # It was closed before the start.
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def tell(message: Words | str) -> None:
    """A string is in the user's language already."""
    for line in _spoken(message).split("\n"):
        print(printable(line), file=sys.stderr)


def complain(message: Words | str) -> None:
    tell(say("doclint: error: ", "doclint: 错误：") + _spoken(message))


def note(message: Words | str) -> None:
    tell(say("doclint: note: ", "doclint: 注意：") + _spoken(message))


def _spoken(message: Words | str) -> str:
    return message if isinstance(message, str) else say(*message)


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
    from doclint.files.access import check_output
    from doclint.files.atomic import is_stream, write_atomically

    check_output(output)
    try:
        if is_stream(output):
            with output.open("ab") as stream:
                stream.write(data)
        else:
            output.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(output, data)
    except OSError as error:
        raise DoclintError(
            f"cannot write {output}: {error.strerror}", f"无法写入 {output}：{error.strerror}"
        ) from None


def _mention_escapes(text: str) -> None:
    encoding = codecs.lookup(sys.stdout.encoding or "utf-8").name
    if encoding != "utf-8" and text.encode(encoding, "ignore").decode(encoding) != text:
        tell(
            say(
                f"doclint: {encoding} cannot show every character; set PYTHONIOENCODING=utf-8",
                f"doclint: {encoding} 无法显示所有字符，请设置 PYTHONIOENCODING=utf-8",
            )
        )


@contextmanager
def progress_bar(unit: Words = PAGES) -> Iterator[Progress]:
    """Progress on standard error: a bar that is wiped at the end; in a log, a line now and then."""
    is_terminal = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    last = time.monotonic()

    def show(done: int, total: int) -> None:
        nonlocal last
        count = f"{done}/{total} {unit.say(language())}"
        if is_terminal:
            bar = "#" * (_BAR_CELLS * done // max(total, 1))
            print(f"\r[{bar:{_BAR_CELLS}}] {count}\x1b[K", end="", file=sys.stderr, flush=True)
        elif time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(f"doclint: {count}", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if is_terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


CONSOLE = Listener(tell, note, progress_bar)

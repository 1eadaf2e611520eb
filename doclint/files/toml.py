"""Reading the TOML of configurations and presets."""

import re
import sys
import unicodedata
from pathlib import Path
from typing import Any

from doclint.files.decoding import decode
from doclint.files.trees import MAX_FILE_BYTES, too_big
from doclint.model.errors import DoclintError, InputError
from doclint.model.finding import Words

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_PLACE = re.compile(r"\(at line (\d+), column (\d+)\)$")


def read_toml(path: Path) -> dict[str, Any]:
    """Raises `DoclintError`, naming the file and the line."""
    text = ""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise too_big(str(path))
        text = decode(str(path), path.read_bytes()).text
        return tomllib.loads(text)
    except InputError as error:
        raise DoclintError(error.words) from None
    except OSError as error:
        raise DoclintError(
            f"{path}: {error.strerror}", f"{path}: 无法读取：{error.strerror}"
        ) from None
    except RecursionError:
        raise DoclintError(
            f"{path}: the TOML is nested too deeply", f"{path}: TOML 嵌套过深"
        ) from None
    except ValueError as error:
        culprit = _culprit(text, str(error))
        raise DoclintError(
            f"{path}: not valid TOML: {error}{culprit}",
            f"{path}: 不是有效的 TOML：{error}{culprit.zh}",
        ) from None


def _culprit(text: str, complaint: str) -> Words:
    """Name the character at which the parser stopped, if it may only look like an ASCII one."""
    place = _PLACE.search(complaint)
    found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    if found.isascii():
        return Words("", "")
    name = unicodedata.name(found, "character").lower()
    return Words(
        f"; the {name} U+{ord(found):04X} cannot stand outside plain quotes",
        f"；字符“{found}”（U+{ord(found):04X}）只能写在半角引号之内",
    )

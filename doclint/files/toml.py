"""Reading the TOML of configurations and presets."""

import sys
from pathlib import Path
from typing import Any

from doclint.errors import DoclintError, InputError
from doclint.files.decoding import decode
from doclint.files.trees import MAX_FILE_BYTES, too_big

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


def read_toml(path: Path) -> dict[str, Any]:
    """Raises `DoclintError`, naming the file and the line."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise too_big(str(path))
        return tomllib.loads(decode(str(path), path.read_bytes()).text)
    except InputError as error:
        raise DoclintError(str(error)) from None
    except OSError as error:
        raise DoclintError(f"{path}: {error.strerror}") from None
    except RecursionError:
        raise DoclintError(f"{path}: the TOML is nested too deeply") from None
    except ValueError as error:
        raise DoclintError(f"{path}: not valid TOML: {error}") from None

"""Matching many names against a few glob patterns."""

import re
from collections.abc import Iterable
from fnmatch import translate


def any_glob(globs: Iterable[str]) -> re.Pattern[str]:
    """Matches what `fnmatchcase` would for one of the globs, in a fraction of the time."""
    return re.compile("|".join(map(translate, globs)) or "(?!)")

import re
from pathlib import Path

import doclint_sphinx


def test_the_extension_rests_on_a_handful_of_modules():
    files = Path(doclint_sphinx.__file__).parent.glob("*.py")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    assert set(re.findall(r"^\s*(?:from|import) (doclint\b[\w.]*)", source, re.MULTILINE)) == {
        "doclint.config.overrides",
        "doclint.config.settings",
        "doclint.history.project",
        "doclint.model.errors",
        "doclint.model.finding",
        "doclint.reports.sphinx",
        "doclint.version",
    }

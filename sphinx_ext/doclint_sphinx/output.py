"""The files that the extension adds to the output folder, and takes away when they are not due."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from doclint.reports.sphinx import assets
from doclint_sphinx.contents import INDEX_PAGE, PAGES_FOLDER, Contents

if TYPE_CHECKING:
    from sphinx.builders import Builder
    from sphinx.builders.html import StandaloneHTMLBuilder

_DIGESTS = ".doclint-pages"
"""In the output folder, as builders share one environment but each has its own pages."""


def update_files(builder: StandaloneHTMLBuilder, contents: Contents) -> None:
    """Sphinx leaves the files of earlier builds in place, and they would be published."""
    outdir = Path(builder.outdir)
    for name, text in assets().items():
        file = outdir / "_static" / name
        if contents.slots or contents.pages:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")
        else:
            file.unlink(missing_ok=True)
    own = (INDEX_PAGE, PAGES_FOLDER)
    documents = (name for name in builder.env.found_docs if name.startswith(own))
    due = {Path(builder.get_outfilename(name)) for name in (*contents.pages, *documents)}
    index = Path(builder.get_outfilename(INDEX_PAGE))
    written = {
        index,
        outdir / INDEX_PAGE,
        outdir / PAGES_FOLDER,
        *outdir.glob(f"{PAGES_FOLDER}/**/*"),
    }
    for path in sorted(written - due, reverse=True):
        with suppress(OSError):  # It is absent, or a folder that still has pages.
            path.rmdir() if path.is_dir() else path.unlink()


def read_digests(builder: Builder) -> dict[str, str]:
    try:
        digests = json.loads(Path(builder.outdir, _DIGESTS).read_bytes())
    except (OSError, ValueError):
        return {}
    return digests if isinstance(digests, dict) else {}


def write_digests(builder: Builder, digests: dict[str, str]) -> None:
    if digests:
        Path(builder.outdir, _DIGESTS).write_text(json.dumps(digests), encoding="utf-8")
    else:
        Path(builder.outdir, _DIGESTS).unlink(missing_ok=True)

"""The Sphinx extension: doclint's findings as warnings, and both languages side by side.

While Sphinx reads, pages get only placeholders, so that reading can be parallel and cached. The
check runs once a build, and the placeholders are filled as the pages are written.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from doclint.version import __version__

if TYPE_CHECKING:
    from sphinx.application import Sphinx

__all__ = ["setup"]


def setup(app: Sphinx) -> dict[str, Any]:
    # The background check imports this package too, and needs nothing of Sphinx.
    from doclint_sphinx import build, configuration, placeholders

    app.require_sphinx((7, 2))
    configuration.register(app)
    placeholders.register(app)
    build.register(app)
    return {
        "version": __version__,
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }

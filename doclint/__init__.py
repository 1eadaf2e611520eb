"""Keeps English docstrings and Chinese pages saying the same, true thing.

The public names are those below, and the modules that docs/reference/python-api.md lists. They are
imported on first use, so that `doclint --help` does not wait for the engine.
"""

from doclint.version import __version__

# Not from `typing`: under `python -m`, a checked module of that name would be imported here.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from doclint.api import check, render
    from doclint.model.errors import DoclintError
    from doclint.model.finding import Edit, Finding, Fix
    from doclint.model.report import Api, Report
    from doclint.model.text import Span

__all__ = [
    "Api",
    "DoclintError",
    "Edit",
    "Finding",
    "Fix",
    "Report",
    "Span",
    "__version__",
    "check",
    "render",
]

_HOMES = {
    "Api": "model.report",
    "DoclintError": "model.errors",
    "Edit": "model.finding",
    "Finding": "model.finding",
    "Fix": "model.finding",
    "Report": "model.report",
    "Span": "model.text",
    "check": "api",
    "render": "api",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'doclint' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(f"doclint.{_HOMES[name]}"), name)

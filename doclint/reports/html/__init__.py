"""The HTML report: one file that works offline, with both languages side by side."""

from doclint.reports.html.document import render

__all__ = ["render"]

"""Places in files, named and linked as their repositories have them."""

from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from doclint.config.settings import Settings
from doclint.files.repositories import Repositories
from doclint.model.errors import DoclintError
from doclint.model.files import CheckedFiles
from doclint.model.text import Span
from doclint.reports.html.inline import is_web_address


class FileLink(NamedTuple):
    label: str
    """`path:line`."""
    url: str | None


class FileLinker:
    def __init__(self, workspace: CheckedFiles, settings: Settings) -> None:
        self._path = cache(Repositories(workspace).path)
        self._templates = {"source": settings.source_url, "docs": settings.docs_url}
        for template in filter(None, self._templates.values()):
            if not is_web_address(template) or "{path}" not in template:
                raise DoclintError(
                    f"the URL template {template!r} must start with http:// or https:// "
                    "and hold {path}",
                    f"URL 模板 {template!r} 必须以 http:// 或 https:// 开头，并包含 {{path}}",
                )

    def link(self, span: Span) -> FileLink:
        path = self._path(span.tree, span.path)
        url = self._templates[span.tree]
        if url:
            url = url.replace("{line}", str(span.line))
            url = url.replace("{path}", quote(path, errors="surrogateescape"))
        return FileLink(f"{path}:{span.line}", url)

"""Serving a preview to this machine alone, and telling its open pages how the last build went."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Sequence
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from doclint.commands.language import language
from doclint.model.errors import DoclintError
from doclint.model.finding import Words
from doclint_sphinx.preview.site import Site

_LOOPBACK = "127.0.0.1"
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'"
)
_STATIC = Path(__file__).with_name("static")
_OWN_FILES = {"/.status.js": "text/javascript", "/.status.css": "text/css"}
_STATUS_TAGS = (
    '<link rel="stylesheet" href="/.status.css">'
    '<script src="/.status.js" data-edition="{}" data-language="{}"></script></head>'
)
_EMPTY_PAGE = (
    b"<!DOCTYPE html><html><head><title>doclint preview</title></head><body></body></html>"
)


class Server(ThreadingHTTPServer):
    def __init__(self, site: Site, port: int) -> None:
        self.site = site
        self.edition = os.urandom(8).hex()
        """Changes with each build. An open page of another edition loads itself again."""
        self.failures: Sequence[Words] = ()
        """Why the pages are out of date."""
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            raise DoclintError(
                f"cannot listen on port {port}: {error.strerror}; choose another with --port",
                f"无法监听端口 {port}：{error.strerror}；请用 --port 另选一个",
            ) from None

    @property
    def url(self) -> str:
        return f"http://{_LOOPBACK}:{self.server_port}/"

    def renew(self) -> None:
        """After a build that has succeeded."""
        self.edition, self.failures = os.urandom(8).hex(), ()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):  # A tab that closes is no error.
            super().handle_error(request, client_address)


class _Handler(SimpleHTTPRequestHandler):
    server: Server

    def __init__(self, request: Any, client: Any, server: Server) -> None:
        super().__init__(request, client, server, directory=str(server.site.folder))

    def send_head(self) -> Any:
        path, site = unquote(self.path.partition("?")[0]), self.server.site
        # A web page can point its own name at loopback, but cannot change the Host that it sends.
        if self.headers.get("Host", "").partition(":")[0] not in (_LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif path in _OWN_FILES:
            return self._send((_STATIC / path[2:]).read_bytes(), _OWN_FILES[path])
        elif path.startswith("/.status/"):
            return self._send(self._status(path.removeprefix("/.status")), "application/json")
        elif path in site.pages or not site.pages:
            return self._send(self._page(path), "text/html")
        elif successor := site.successor(path):
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", quote(successor, errors="surrogateescape"))
            self.end_headers()
        elif path == "/favicon.ico":
            self.send_response(HTTPStatus.NO_CONTENT)
            self.end_headers()
        elif "\0" in path or path.endswith(".html"):
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            return super().send_head()
        return None

    def _page(self, path: str) -> bytes:
        """Until a first build succeeds, every address has a page that shows only the failures."""
        tags = _STATUS_TAGS.format(self.server.edition, language()).encode()
        html = self.server.site.html(path)
        return (html if b"</head>" in html else _EMPTY_PAGE).replace(b"</head>", tags, 1)

    def _status(self, path: str) -> bytes:
        status = {
            "edition": self.server.edition,
            "failures": [*self.server.failures],
            "messages": self.server.site.messages(path),
        }
        return json.dumps(status).encode()

    def _send(self, content: bytes, kind: str) -> BytesIO:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return BytesIO(content)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Security-Policy", _POLICY)
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for findings."""

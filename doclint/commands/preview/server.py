"""Serving a preview to this machine alone."""

from __future__ import annotations

import os
import sys
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from doclint.model.errors import DoclintError
from doclint_sphinx.preview.site import Site

_LOOPBACK = "127.0.0.1"
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'"
)


class Server(ThreadingHTTPServer):
    def __init__(self, site: Site, port: int) -> None:
        self.site = site
        self.renew()
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            raise DoclintError(
                f"cannot listen on port {port}: {error.strerror}; choose another with --port"
            ) from None

    @property
    def url(self) -> str:
        return f"http://{_LOOPBACK}:{self.server_port}/"

    def renew(self) -> None:
        """Have the open pages load themselves again."""
        self.edition = os.urandom(8).hex()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):  # A tab that closes is no error.
            super().handle_error(request, client_address)


class _Handler(SimpleHTTPRequestHandler):
    server: Server

    def __init__(self, request: Any, client: Any, server: Server) -> None:
        super().__init__(request, client, server, directory=str(server.site.folder))

    def send_head(self) -> Any:
        # A web page can point its own name at loopback, but cannot change the Host that it sends.
        if self.headers.get("Host", "").partition(":")[0] not in (_LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path == "/":
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", self.server.site.start)
            self.end_headers()
        elif self.path in ("/.edition", "/favicon.ico"):
            self.send_response(HTTPStatus.NO_CONTENT)
            self.end_headers()
        elif "%00" in self.path:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            return super().send_head()
        return None

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Security-Policy", _POLICY)
        # The one header of its own page that a script can read: see reload.js.
        self.send_header("Server-Timing", self.server.edition)
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for findings."""

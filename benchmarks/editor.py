"""A stand-in for an editor, which types into a project and times `doclint lsp`'s answers."""

import json
import random
import re
import subprocess
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

_EDITS_TO_AN_API = 20


class Place(NamedTuple):
    """A paired API's two files, and its name in the first."""

    module: Path
    page: Path
    name: str


class Editor:
    def __init__(self, command: Sequence[str]) -> None:
        self._server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._version = 0
        self._writer = ThreadPoolExecutor(1)
        self._send({"id": 0, "method": "initialize", "params": {"capabilities": {}}})
        self._receive()
        self._send({"method": "initialized", "params": {}})

    def close(self) -> None:
        self._server.kill()
        self._writer.shutdown()
        self._server.wait()

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-orss=", f"-p{self._server.pid}"])) / 2**10

    def type_into(self, places: Sequence[Place], edits: int) -> Iterator[float]:
        """The seconds from each edit to its diagnostics, with both files of one API open at a time.

        Of twenty edits, nine add a word to the docstring and nine to the page; one leaves the
        Python half-typed, and one mends it.
        """
        chance = random.Random(0)
        for _ in range(edits // _EDITS_TO_AN_API):
            module, page, name = chance.choice(places)
            code, text = module.read_text("utf-8"), page.read_text("utf-8")
            self._answer("didOpen", module, code)
            self._answer("didOpen", page, text)
            definition = re.search(rf"(?s)\b(?:def|class) {name}\b.*?(?:\"{{3}}|'{{3}})", code)
            at = definition.end() if definition else 0
            in_page = max(text.find("。", text.find(name)), 0)
            for _ in range(_EDITS_TO_AN_API // 2 - 1):
                code = f"{code[:at]}word {code[at:]}" if definition else f"\n{code}"
                yield self._answer("didChange", module, code)
                text = f"{text[:in_page]}文字{text[in_page:]}"
                yield self._answer("didChange", page, text)
            yield self._answer("didChange", module, f"{code}\ndef half(")
            yield self._answer("didChange", module, f"{code}\ndef half(): ...\n")
            for file in (module, page):
                document = {"textDocument": {"uri": file.as_uri()}}
                self._send({"method": "textDocument/didClose", "params": document})

    def _answer(self, method: str, file: Path, text: str) -> float:
        self._version += 1
        document = {"uri": file.as_uri(), "version": self._version}
        if method == "didOpen":
            params: dict[str, Any] = {"textDocument": {**document, "languageId": "", "text": text}}
        else:
            params = {"textDocument": document, "contentChanges": [{"text": text}]}
        start = time.perf_counter()
        self._send({"method": f"textDocument/{method}", "params": params})
        while self._receive().get("params", {}).get("version") != self._version:
            pass
        return time.perf_counter() - start

    def _send(self, message: dict[str, Any]) -> None:
        assert self._server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        # In a thread, as the server may be waiting for its own last message to be read.
        self._writer.submit(
            self._server.stdin.write, b"Content-Length: %d\r\n\r\n" % len(body) + body
        )
        self._writer.submit(self._server.stdin.flush)

    def _receive(self) -> dict[str, Any]:
        assert self._server.stdout
        headers = dict(line.split(b":", 1) for line in iter(self._server.stdout.readline, b"\r\n"))
        message: dict[str, Any] = json.loads(
            self._server.stdout.read(int(headers[b"Content-Length"]))
        )
        if message.get("method") == "window/showMessage":
            raise SystemExit(message["params"]["message"])
        return message

"""A chat server on the loopback interface, which answers as a test tells it to."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Reply(NamedTuple):
    body: bytes = b"{}"
    status: int = 200
    headers: tuple = (("retry-after-ms", "1"),)
    length: int | None = None
    """What the reply claims as its length, if that is not the truth."""
    is_endless: bool = False
    """Whether blank lines follow until the client hangs up."""


def completion(content, ending="stop", model="stand-in"):
    text = content if isinstance(content, str) else json.dumps(content)
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": ending}
    return {"model": model, "choices": [choice]}


def saying(content, ending="stop"):
    return Reply(json.dumps(completion(content, ending)).encode())


def data_in(body):
    return json.loads(body["messages"][-1]["content"])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.keys.append(self.headers["authorization"])
        self.server.asked.append(data_in(body))
        self.server.bodies.append(body)
        reply = self.server.answer(data_in(body))
        reply = reply if isinstance(reply, Reply) else saying(reply)
        with suppress(OSError):
            self.send_response(reply.status)
            self.send_header("content-type", "application/json")
            self.send_header("content-length", str(reply.length or len(reply.body)))
            for header in reply.headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(reply.body)
            while reply.is_endless:
                self.wfile.write(b"\n")
                time.sleep(0.05)

    def log_message(self, *_):
        pass


@contextmanager
def serving(answer):
    """`answer` takes the data of a request, and gives a `Reply` or what the model says."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.answer, server.asked, server.keys, server.bodies = answer, [], [], []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.options = ["--model", "stand-in", "--base-url", server.url]
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


def fault(en, zh, mended="", side="zh"):
    return {"en": en, "zh": zh, "side": side, "why": "They differ.", "mended": mended}


def finding(*faults):
    """A model that finds each of these faults wherever its words stand, and no others."""
    return lambda data: {
        place["id"]: [it for it in faults if it["en"] in place["en"] and it["zh"] in place["zh"]]
        for place in data["places"]
    }

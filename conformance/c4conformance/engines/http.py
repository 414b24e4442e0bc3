"""An engine behind a URL: each request is one POST, on a connection that is kept alive."""

import codecs
import socket
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import quote, urlsplit

from c4conformance.engines.connection import MOST_LINE_BYTES, Connection, EngineError, Target
from c4conformance.engines.worker import WorkerConnection
from c4conformance.text import printable
from c4reference.errors import InputError


def http_target(url: str) -> Target:
    try:
        _Client(url)
    except (ValueError, HTTPException):
        cause = f"{printable(url)} is not an http or https URL"
        raise InputError(cause, "Write it as in http://127.0.0.1:8000/.") from None

    def connect(on_log: object) -> Connection:
        client = _Client(url)
        return WorkerConnection(client.exchange, client.abort)

    return Target(connect, ("--url", url), one_at_a_time=True)


class _Client:
    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.username:
            raise ValueError(url)
        kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        self.connection = kind(parts.hostname, parts.port or kind.default_port)
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        self.path = quote(target, safe="/?&=%:@+,;")
        self.aborted = False

    def exchange(self, request: bytes) -> bytes:
        try:
            response = self._respond(request)
            body = response.read(MOST_LINE_BYTES + 1)
        except (OSError, HTTPException, ValueError) as error:
            cause = f"the request failed: {printable(str(error) or repr(error))}"
            hint = "Check that the server is running at this URL, and read its log."
            raise EngineError("crash", cause, hint) from None
        if response.status != 200:
            cause = f"the server answered with status {response.status}"
            hint = "Answer every POST with status 200; a refusal is ok: false in its body."
            raise EngineError("crash", cause, hint, body)
        return b" ".join(body.removeprefix(codecs.BOM_UTF8).strip().splitlines())

    def _respond(self, request: bytes) -> HTTPResponse:
        reused = self.connection.sock is not None
        try:
            return self._post(request)
        except ConnectionError:
            if not reused or self.aborted:
                raise
        # A server may close a connection that it thinks idle, just as a request sets out.
        self.connection.close()
        return self._post(request)

    def _post(self, request: bytes) -> HTTPResponse:
        self.connection.request("POST", self.path, request, {"Content-Type": "application/json"})
        if quick_ack := getattr(socket, "TCP_QUICKACK", None):
            # A server that writes head and body apart would else wait 40 ms for our delayed ack.
            self.connection.sock.setsockopt(socket.IPPROTO_TCP, quick_ack, 1)
        return self.connection.getresponse()

    def abort(self) -> None:
        self.aborted = True
        if sock := self.connection.sock:
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)
            sock.close()

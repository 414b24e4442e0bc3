"""This module serves an engine over HTTP, on loopback only. It is slow to import."""

from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock

from c4conformance.subjects.engines.connection import MAX_LINE_BYTES
from c4conformance.subjects.engines.serve import TOO_LONG_REPLY, answer
from c4reference.engine import ReferenceEngine
from c4reference.errors import InputError

_JSON_HEADERS = {"Content-Type": "application/json"}


class LoopbackServer(ThreadingHTTPServer):
    """A loopback server listens on 127.0.0.1, with a thread for each connection."""

    def __init__(self, port: int, handler: type["QuietHandler"]) -> None:
        super().__init__(("127.0.0.1", port), handler)

    def handle_error(self, request: object, client_address: object) -> None:
        """Ignore a client that hangs up, as a browser does at each reload."""


class QuietHandler(BaseHTTPRequestHandler):
    """A quiet handler keeps its connection alive, and logs nothing."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def reply(self, status: int, body: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing, since a check makes a hundred thousand requests."""


def http_server(engine: ReferenceEngine, port: int) -> ThreadingHTTPServer:
    """Return a server that listens on loopback. Raises InputError if the port is not free."""
    engine_lock = Lock()

    class EngineHandler(QuietHandler):
        """This answers one connection's requests with the engine's replies."""

        wbufsize = -1  # Buffer writes, so that headers and body are sent together.

        def handle_expect_100(self) -> bool:
            proceed = super().handle_expect_100()
            self.wfile.flush()
            return proceed

        def do_POST(self) -> None:
            length = self.headers.get("Content-Length", "")
            if not (length.isascii() and length.isdigit()):
                self.send_error(HTTPStatus.LENGTH_REQUIRED)
            elif len(length) > 9 or int(length) > MAX_LINE_BYTES:
                self.close_connection = True
                self.reply(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LONG_REPLY, _JSON_HEADERS)
            else:
                request = self.rfile.read(int(length))
                with engine_lock:
                    reply = answer(engine, request)
                self.reply(HTTPStatus.OK, reply, _JSON_HEADERS)

    try:
        return LoopbackServer(port, EngineHandler)
    except OSError as error:
        cause = f"cannot listen on port {port} ({error.strerror})"
        raise InputError(cause, "Choose another, or 0 for any free one.") from None

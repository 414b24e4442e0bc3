"""This module serves an engine over HTTP, to this machine alone. It is slow to import."""

from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock

from c4conformance.subjects.engines.connection import MOST_LINE_BYTES
from c4conformance.subjects.engines.serve import TOO_LONG, answer
from c4reference.engine import Engine
from c4reference.errors import InputError

_JSON = {"Content-Type": "application/json"}


class LoopbackServer(ThreadingHTTPServer):
    """A loopback server gives each connection from this machine a thread of its own."""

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


def http_server(engine: Engine, port: int) -> ThreadingHTTPServer:
    """Return a server that listens on loopback. Raises InputError if the port is not free."""
    one_at_a_time = Lock()

    class EngineHandler(QuietHandler):
        """This answers one connection's requests with the engine's replies."""

        wbufsize = -1

        def handle_expect_100(self) -> bool:
            proceed = super().handle_expect_100()
            self.wfile.flush()
            return proceed

        def do_POST(self) -> None:
            length = self.headers.get("Content-Length", "")
            if not (length.isascii() and length.isdigit()):
                self.send_error(HTTPStatus.LENGTH_REQUIRED)
            elif len(length) > 9 or int(length) > MOST_LINE_BYTES:
                self.close_connection = True
                self.reply(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LONG, _JSON)
            else:
                request = self.rfile.read(int(length))
                with one_at_a_time:
                    reply = answer(engine, request)
                self.reply(HTTPStatus.OK, reply, _JSON)

    try:
        return LoopbackServer(port, EngineHandler)
    except OSError as error:
        cause = f"cannot listen on port {port} ({error.strerror})"
        raise InputError(cause, "Choose another, or 0 for any free one.") from None

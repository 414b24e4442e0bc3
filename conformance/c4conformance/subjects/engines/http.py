"""This module speaks to an engine at a URL. It never resends a request that the server has read.

A server may close an idle connection just as a request is sent, and that must not look like a
crash. So a connection is reused only soon after a reply, and only if the server has shown that it
supports keep-alive. Any other server gets a new connection for each request, which has no race.
"""

import codecs
import socket
import time
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus, client
from http.client import HTTPException, HTTPResponse
from urllib.parse import quote, urlsplit

from c4conformance.subjects.engines import connection
from c4conformance.subjects.engines.connection import CheckTarget, EngineError, WorkerConnection
from c4conformance.subjects.engines.hello import HELLO
from c4conformance.text import printable
from c4reference.errors import InputError

_LONGEST_IDLE = 0.5
"""A connection is reused within this many seconds. Common servers close it after two or more."""
_RESET_WAIT_SECONDS = 0.25
"""A TCP reset follows a close within this time, which is a round trip to a distant server."""
_DELAYED_ACK = 0.03
"""A body that takes this many seconds has stalled. Delayed acknowledgements take at least 0.04."""
_MAX_STALLS = 5
"""Keep-alive is turned off after this many stalls in a row, too many to be due to load."""


@dataclass
class _ServerBehaviour:
    """This holds what has been learnt of the server. It outlasts a session, as the server does."""

    is_probed: bool = False
    keeps_alive: bool = True
    stalls: int = 0


class _RequestUnreadError(ConnectionError):
    """The server closed the connection without reading the request."""


def http_target(url: str) -> CheckTarget:
    """Return the target for a URL. Raises InputError if it is not one of http or https."""
    server = _ServerBehaviour()
    try:
        _HttpClient(url, server)
    except (ValueError, HTTPException):
        cause = f"{printable(url)} is not an http or https URL"
        raise InputError(cause, "Write it as in http://127.0.0.1:8000/.") from None

    def connect(on_log: object) -> WorkerConnection:
        http_client = _HttpClient(url, server)
        return WorkerConnection(http_client.exchange, http_client.abort)

    return CheckTarget(connect, ("--url", url), one_at_a_time=True)


class _HttpClient:
    """This client sends each request as one POST."""

    def __init__(self, url: str, server: _ServerBehaviour) -> None:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.username:
            raise ValueError(url)
        factory = client.HTTPSConnection if parts.scheme == "https" else client.HTTPConnection
        self.connection = factory(parts.hostname, parts.port or factory.default_port)
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        self.path = quote(target, safe="/?&=%:@+,;")
        self.server = server
        self.replied_at = 0.0
        self.is_aborted = False

    def exchange(self, request: bytes) -> bytes:
        try:
            response = self._post(request)
            body = self._read(response)
        except (OSError, HTTPException, ValueError) as error:
            # Replay on new connections, so that a keep-alive race cannot be the cause.
            self.server.keeps_alive = False
            cause = f"the request failed: {printable(str(error) or repr(error))}"
            hint = "Check that the server is running at this URL, and read its log."
            raise EngineError("crash", cause, hint) from None
        if response.status != HTTPStatus.OK:
            raise _status_error(response, body)
        if not self.server.is_probed:
            self._probe_keep_alive()
        return b" ".join(body.removeprefix(codecs.BOM_UTF8).strip().splitlines())

    def _probe_keep_alive(self) -> None:
        """Send a second hello, which is harmless, to see whether the server really keeps alive."""
        self.server.is_probed = True
        if self.connection.sock is not None:
            try:
                self._read(self._post_reusing_connection(HELLO))
            except (OSError, HTTPException, ValueError):
                self.server.keeps_alive = False

    def _post(self, request: bytes) -> HTTPResponse:
        is_recently_used = time.monotonic() - self.replied_at < _LONGEST_IDLE
        if self.connection.sock is not None and is_recently_used and self.server.keeps_alive:
            try:
                return self._post_reusing_connection(request)
            except _RequestUnreadError:
                self.server.keeps_alive = False
        if self.is_aborted:
            raise ConnectionAbortedError
        self.connection.close()
        self._send(request)
        return self.connection.getresponse()

    def _post_reusing_connection(self, request: bytes) -> HTTPResponse:
        """Post on a connection that has been used, and so may have been closed."""
        sock = self.connection.sock
        # http.client closes its socket on an error, so keep a duplicate to check for a reset.
        with socket.fromfd(sock.fileno(), sock.family, sock.type) as duplicate:
            try:
                self._send(request)
            except OSError:
                raise _RequestUnreadError from None
            try:
                return self.connection.getresponse()
            except client.RemoteDisconnected:
                if _is_reset(duplicate):
                    raise _RequestUnreadError from None
                raise

    def _send(self, request: bytes) -> None:
        headers = {"Content-Type": "application/json"}
        if not self.server.keeps_alive:
            headers["Connection"] = "close"
        self.connection.request("POST", self.path, request, headers)
        if quick_ack := getattr(socket, "TCP_QUICKACK", None):
            self.connection.sock.setsockopt(socket.IPPROTO_TCP, quick_ack, 1)

    def _read(self, response: HTTPResponse) -> bytes:
        """Read a body, and turn keep-alive off if bodies often stall.

        A server that writes headers and body separately delays the body until we acknowledge the
        headers. Only Linux can be told to do so at once. Elsewhere, closing flushes the body.
        """
        began = time.monotonic()
        body = response.read(connection.MAX_LINE_BYTES + 1)
        self.replied_at = time.monotonic()
        has_stalled = self.replied_at - began > _DELAYED_ACK
        self.server.stalls = self.server.stalls + 1 if has_stalled else 0
        if self.server.stalls >= _MAX_STALLS:
            self.server.keeps_alive = False
        return body

    def abort(self) -> None:
        self.is_aborted = True
        if sock := self.connection.sock:
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)
            sock.close()


def _is_reset(sock: socket.socket) -> bool:
    """Say whether a reset follows the server's close, which means that our data went unread."""
    deadline = time.monotonic() + _RESET_WAIT_SECONDS
    while not sock.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
        if time.monotonic() > deadline:
            return False
        time.sleep(_RESET_WAIT_SECONDS / 50)
    return True


def _status_error(response: HTTPResponse, body: bytes) -> EngineError:
    cause = f"the server answered with status {response.status}"
    hint = "Answer every POST with status 200; a refusal is ok: false in its body."
    location = response.getheader("Location")
    if response.status // 100 == 3 and location:
        cause += f", a redirect to {printable(location)}"
        hint = "Redirects are not followed. Give --url the address that it leads to."
    return EngineError("crash", cause, hint, body)

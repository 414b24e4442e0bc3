"""This module has the one interface to an engine, be it a process, a URL or a Python object."""

from collections.abc import Callable
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Literal, Protocol

from msgspec import Struct

from c4conformance.subjects.engines.driver import DriverTraits

MAX_LINE_BYTES = 2**20
Breakdown = Literal["crash", "hang", "malformed"]


class EngineError(Exception):
    """The engine gave no usable reply, and the connection is lost. `log` is its log's tail."""

    def __init__(
        self, kind: Breakdown, cause: str, hint: str, reply: bytes | None = None, log: str = ""
    ) -> None:
        super().__init__(cause)
        self.kind = kind
        self.cause = cause
        self.hint = hint
        self.reply = reply
        self.log = log

    def rewrite(self, change: Callable[[str], str]) -> None:
        """Apply a change to all the text that a user will read."""
        self.cause, self.hint, self.log = change(self.cause), change(self.hint), change(self.log)


def stopped_error() -> EngineError:
    """Return the error for a call that comes after the run has ended."""
    return EngineError("crash", "the run was stopped", "")


def line_too_long_error(line: bytes) -> EngineError:
    hint = "A reply is one line, ended by a newline."
    return EngineError("malformed", "the engine wrote a line of over 1 MiB", hint, line)


def timeout_hint(has_replied: bool) -> str:
    """Return a hint on which timeout to raise. The first reply, to hello, has its own."""
    if has_replied:
        return "If the engine is only slow, raise --timeout."
    return "If the engine is only slow to start, raise --start-timeout."


class Connection(Protocol):
    """A connection carries lines to one running engine, and its replies back in order."""

    def send(self, requests: list[bytes]) -> None:
        """Queue requests, without waiting for the engine to take them."""

    def receive(self, timeout: float) -> bytes:
        """Return the next reply. Raises EngineError."""

    def log(self) -> bytes:
        """Return the end of what the engine has logged."""

    def close(self, wait_for_exit: bool) -> bool:
        """Stop the engine. Return False if it was waited for, did not exit, and was killed."""


class CheckTarget(Struct, frozen=True):
    """A check target is an engine or a driven program, which can be started afresh."""

    connect: Callable[[Callable[[bytes], None]], Connection]
    """This starts the engine, given a callback for log lines on stdout. Raises EngineError."""
    arguments: tuple[str, ...]
    """These are the arguments that name this engine in a report's Replay command."""
    one_at_a_time: bool = False
    """This is true if `--jobs` must not open several connections."""
    clean_up: Callable[[], None] = lambda: None
    """This removes whatever is left once every connection is closed."""
    driver: DriverTraits | None = None
    """This describes the driver, if the program does not speak the protocol."""


class WorkerConnection:
    """This connection calls `exchange` for each request, to a URL or to a Python object.

    The calls run on a thread of their own, so that one which never returns still gets a verdict.
    `abort` interrupts a call in progress.
    """

    def __init__(
        self, exchange: Callable[[bytes], bytes], abort: Callable[[], None] = lambda: None
    ) -> None:
        self.exchange = exchange
        self.abort = abort
        self.requests: SimpleQueue[bytes | None] = SimpleQueue()
        self.replies: SimpleQueue[bytes | EngineError] = SimpleQueue()
        self.log_tail = b""
        self.is_closed = False
        self.has_replied = False
        self.thread = Thread(target=self._work, daemon=True)
        self.thread.start()

    def send(self, requests: list[bytes]) -> None:
        for request in requests:
            self.requests.put(request)

    def receive(self, timeout: float) -> bytes:
        try:
            reply = self.replies.get(timeout=timeout)
        except Empty:
            hint = f"Look for an endless loop. {timeout_hint(self.has_replied)}"
            raise EngineError("hang", f"no reply came within {timeout:g} s", hint) from None
        if isinstance(reply, EngineError):
            self.log_tail = reply.log.encode(errors="replace")
            raise reply
        self.has_replied = True
        return reply

    def log(self) -> bytes:
        return self.log_tail

    def close(self, wait_for_exit: bool) -> bool:
        self.is_closed = True
        self.requests.put(None)
        # A call still under way must not run into the next connection's game.
        self.thread.join(0.5)
        self.abort()
        return True

    def _work(self) -> None:
        for request in iter(self.requests.get, None):
            if self.is_closed:
                return
            try:
                reply = self.exchange(request)
                if len(reply) > MAX_LINE_BYTES:
                    raise line_too_long_error(reply)
            except EngineError as error:
                self.replies.put(error)
                return
            self.replies.put(reply)

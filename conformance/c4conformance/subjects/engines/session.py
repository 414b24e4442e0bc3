"""This module starts an engine, greets it, sends it numbered requests, and ends it."""

import time
from collections import deque
from threading import Lock

import msgspec
from msgspec import Struct

from c4conformance.case import Case
from c4conformance.subjects.engines.connection import (
    CheckTarget,
    Connection,
    EngineError,
    stopped_error,
)
from c4conformance.subjects.engines.hello import HELLO, read_greeting
from c4conformance.subjects.engines.transcript import Transcript
from c4conformance.text import printable
from c4reference.protocol.messages import Act, Greeting, New

_MAX_LOG_LINES = 1000
"""A transcript keeps this many log lines of a session, since an engine may print without end."""

_encode = msgspec.json.Encoder().encode


class Timeouts(Struct, frozen=True):
    """These are the seconds that an engine has for each reply, and for its hello."""

    reply: float
    start: float


class Launcher:
    """A launcher starts sessions, and makes sure that they are all closed in the end."""

    def __init__(
        self, target: CheckTarget, timeouts: Timeouts, transcript: Transcript | None
    ) -> None:
        self.target = target
        self.timeouts = timeouts
        self.transcript = transcript
        self.warnings: dict[str, str] = {}
        """These are the warnings so far, by topic, so that each is given once."""
        self.start_seconds = 0.0
        self.live: set[Session] = set()
        self.lock = Lock()
        self.is_closed = False

    def start(self) -> "Session":
        """Start a session. Raises EngineError unless the engine gives a good hello."""
        began = time.monotonic()
        with self.lock:
            if self.is_closed:
                raise stopped_error()
            session = Session(self)
            self.live.add(session)
        try:
            session.greet()
        except EngineError as error:
            error.log = session.log()
            session.close()
            raise
        self.start_seconds = time.monotonic() - began
        return session

    def close(self) -> None:
        with self.lock:
            self.is_closed = True
        for session in list(self.live):
            session.close(wait_for_exit=False)
        self.target.clean_up()


class Session:
    """A session is one run of an engine, from its hello until it is closed."""

    greeting: Greeting

    def __init__(self, launcher: Launcher) -> None:
        self.launcher = launcher
        self.timeout = launcher.timeouts.start
        self.next_id = 2
        self.unanswered: deque[bytes] = deque()
        self.peeked: deque[bytes] = deque()
        self.error: EngineError | None = None
        self.transcript_lines: list[bytes] | None = [] if launcher.transcript else None
        """These are the current game's lines, or None if no transcript is written."""
        self.log_line_count = 0
        self.connection: Connection = launcher.target.connect(self._on_log)

    def greet(self) -> None:
        self.send([HELLO])
        self.greeting = read_greeting(self.receive())
        self.timeout = self.launcher.timeouts.reply
        self.flush_transcript()

    def requests(self, case: Case) -> list[bytes]:
        """Return the case as lines, numbered from `next_id`."""
        first = self.next_id
        self.next_id += case.steps
        new = New(id=first, edition=case.edition.name, options=dict(case.options))
        numbered = enumerate(case.actions, first + 1)
        return [_encode(new), *[_encode(Act(id=n, action=action)) for n, action in numbered]]

    def send(self, requests: list[bytes]) -> None:
        self.unanswered += requests
        self.connection.send(requests)

    def peek(self, count: int) -> list[bytes]:
        """Read ahead up to `count` replies. `receive` still returns them, then raises any error."""
        try:
            while len(self.peeked) < count:
                self.peeked.append(self._next_reply())
        except EngineError as error:
            self.error = error
        return list(self.peeked)

    def receive(self) -> bytes:
        """Return the next reply. Raises EngineError."""
        if self.peeked:
            return self.peeked.popleft()
        if self.error:
            raise self.error
        return self._next_reply()

    def _next_reply(self) -> bytes:
        if self.transcript_lines is None:
            reply = self.connection.receive(self.timeout)
            self.unanswered.popleft()
            return reply
        self.transcript_lines.append(b"> " + self.unanswered.popleft())
        try:
            reply = self.connection.receive(self.timeout)
        except EngineError as error:
            if error.reply:
                self.transcript_lines.append(b"< " + b" ".join(error.reply[:2000].splitlines()))
            raise
        self.transcript_lines.append(b"< " + reply.rstrip())
        return reply

    def flush_transcript(self) -> None:
        if self.transcript_lines and self.launcher.transcript:
            lines, self.transcript_lines = self.transcript_lines, []
            self.launcher.transcript.write(lines)

    def log(self) -> str:
        return printable(self.connection.log().replace(b"\r\n", b"\n"), 4096, lines=True).strip()

    def close(self, wait_for_exit: bool = False) -> None:
        if not self.connection.close(wait_for_exit and not self.unanswered):
            warning = "The engine did not exit when its input closed, and was killed."
            self.launcher.warnings["exit"] = warning
        self.launcher.live.discard(self)
        if self.transcript_lines is not None:
            self.transcript_lines += [b"> " + request for request in list(self.unanswered)]
            self.unanswered.clear()
            self.flush_transcript()

    def _on_log(self, line: bytes) -> None:
        self.log_line_count += 1
        if self.log_line_count == 1:
            self.launcher.warnings.setdefault(
                "log",
                f"The engine prints lines that are not replies, such as: {printable(line, 80)}"
                " (logs belong on standard error).",
            )
        if self.transcript_lines is not None and self.log_line_count <= _MAX_LOG_LINES:
            self.transcript_lines.append(b"< " + line[:2000])

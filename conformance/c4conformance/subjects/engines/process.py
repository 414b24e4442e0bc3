"""This module speaks to an engine in a process of its own, on standard input and output.

Threads move the bytes, since no portable call waits on a pipe with a timeout.
"""

import codecs
import os
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue, SimpleQueue
from threading import Thread
from typing import IO
from uuid import uuid4

from c4conformance.subjects.engines import children
from c4conformance.subjects.engines.connection import (
    MOST_LINE_BYTES,
    CheckTarget,
    EngineError,
    line_too_long_error,
    timeout_hint,
)
from c4conformance.text import printable

_LOG_BYTES = 4096
_GRACE = 1.0
"""An engine has so many seconds to exit once its input is closed."""
_POLL = 0.05
"""These are the seconds between looks at whether the engine has exited."""
_BUSY = 256
"""With more requests than this unanswered, replies are left to gather for a moment."""
_USE_CONSOLE = "If this is a game for people, which asks for columns, add --as console before --."


def process_target(command: Sequence[str], arguments: Sequence[str] | None = None) -> CheckTarget:
    """Return the target that runs a command. `arguments` name it in a Replay command."""
    mark = uuid4().hex
    return CheckTarget(
        lambda on_log: ProcessConnection(start_process(command, mark), on_log),
        tuple(arguments or ("--", *command)),
        clean_up=lambda: children.kill_marked(mark),
    )


def start_process(
    command: Sequence[str],
    mark: str,
    cwd: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> children.Process:
    """Start a program. Raises EngineError, with advice, if that cannot be done."""
    try:
        return children.spawn(command, mark, cwd, environment)
    except (OSError, ValueError) as error:
        cause = f"cannot start {printable(command[0])}: {getattr(error, 'strerror', error)}"
        hint = "Check its name, and give its path if it is not on the PATH."
        if not isinstance(error, FileNotFoundError):
            hint = "Make it executable, or put its interpreter before it."
        elif " " in command[0]:
            hint = "Give the program and each of its arguments as separate words after --."
        raise EngineError("crash", cause, hint) from None


class ProcessConnection:
    """This connection writes requests to a process, and takes its lines of JSON as replies."""

    def __init__(
        self, process: children.Process, on_log: Callable[[bytes], None] = lambda line: None
    ) -> None:
        self.process = process
        self.on_log = on_log
        self.outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self.chunks: Queue[bytes] = Queue(maxsize=32)
        self.lines: deque[bytes] = deque()
        self.stderr_tail = b""
        self.partial = b""
        """This is the output since the last newline."""
        self.last_log_line = b""
        """This is the last line of standard output that was no reply."""
        self.unanswered = 0
        self.is_closed = self.has_ended = self.has_replied = self.has_printed_text = False
        self.logger = Thread(target=self._drain, args=(process.stderr,), daemon=True)
        self.logger.start()
        Thread(target=self._write, args=(process.stdin,), daemon=True).start()
        Thread(target=self._read, args=(process.stdout,), daemon=True).start()

    def send(self, requests: list[bytes]) -> None:
        self.unanswered += len(requests)
        self.outbox.put(b"\n".join(requests) + b"\n")

    def receive(self, timeout: float) -> bytes:
        deadline = None  # Only a reply resets it: endless logging buys no time.
        while True:
            while self.lines:
                line = self.lines.popleft()
                if line[:1] != b"{":
                    line = self.extract_reply(line)
                if line:
                    self.unanswered -= 1
                    self.has_replied = True
                    return line
            deadline = deadline or time.monotonic() + timeout
            if not self._refill(deadline):
                raise self._crash() if self.has_ended else self._silence(timeout)

    def log(self) -> bytes:
        return self.stderr_tail

    def close(self, wait_for_exit: bool) -> bool:
        self.is_closed = True
        self.outbox.put(None)
        try:
            return not wait_for_exit or children.exits_within(self.process, _GRACE)
        finally:
            children.end(self.process)

    def extract_reply(self, line: bytes) -> bytes:
        """Return the reply on a line that does not start with one, or nothing for a log line."""
        line = line.lstrip().removeprefix(codecs.BOM_UTF8).strip()
        if line[:1] == b"{":
            return line
        if line:
            self.last_log_line = line
            self.has_printed_text = True
            self.on_log(line)
        return b""

    def _refill(self, deadline: float) -> bool:
        """Wait for more output. Return False if the time is up, or the output has ended."""
        exited_at = None
        while not self.has_ended and time.monotonic() < deadline:
            now = time.monotonic()
            try:
                chunk = self.chunks.get(timeout=_POLL)
            except Empty:
                # A child may hold the pipe open after the engine itself has gone.
                if exited_at is None and self.process.poll() is not None:
                    exited_at = now
                self.has_ended = exited_at is not None and now > exited_at + 4 * _POLL
                continue
            self.has_ended = not chunk
            *lines, self.partial = (self.partial + (chunk or b"\n")).split(b"\n")
            longest = max((self.partial, *lines[:1]), key=len)
            if len(longest.rstrip(b"\r")) > MOST_LINE_BYTES:
                raise line_too_long_error(longest)
            self.lines += lines
            return True
        self.has_ended = self.has_ended or self.process.poll() is not None
        return False

    def _crash(self) -> EngineError:
        children.exits_within(self.process, _GRACE)
        self.logger.join(4 * _POLL)
        cause = f"the engine {children.describe_exit(self.process)} without replying"
        hint = "An engine answers every request until its input closes. To refuse, say ok: false."
        if not self.has_replied:
            hint = "It ended before its hello. Its log, if it left one, should say why."
            if self.has_printed_text:
                hint = "It printed text in place of a hello, and ended."
            hint = f"{hint} {_USE_CONSOLE}"
        return EngineError("crash", cause, hint, self.partial or self.last_log_line or None)

    def _silence(self, timeout: float) -> EngineError:
        cause = f"no reply came within {timeout:g} s"
        if self.partial and not self.has_replied and b"{" not in self.partial:
            return EngineError("hang", cause, _USE_CONSOLE, self.partial)
        if self.partial and (not self.last_log_line or self.partial.lstrip()[:1] == b"{"):
            return EngineError("hang", cause, "End each reply with a newline.", self.partial)
        # Output that is stuck in a buffer comes out when the engine exits.
        self.lines.clear()
        self.outbox.put(None)
        deadline = time.monotonic() + _GRACE / 2
        while self._refill(deadline):
            late = [line for line in self.lines if line.strip()[:1] == b"{"]
            if late:
                hint = (
                    "The reply came once the engine's input was closed: flush after every reply, "
                    f"and read a line at a time. {timeout_hint(self.has_replied)}"
                )
                return EngineError("hang", cause, hint, late[0])
            self.has_printed_text = self.has_printed_text or any(map(bytes.strip, self.lines))
            self.lines.clear()
        hint = f"Look for an endless loop. {timeout_hint(self.has_replied)}"
        if self.last_log_line:
            hint = f"A line that does not start with {{ is a log, not a reply. {hint}"
        if self.has_printed_text and not self.has_replied:
            hint = f"{hint} {_USE_CONSOLE}"
        return EngineError("hang", cause, hint, self.last_log_line or None)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while (data := self.outbox.get()) is not None:
                unsent = memoryview(data)
                while unsent:
                    unsent = unsent[os.write(pipe.fileno(), unsent) :]

    def _read(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while chunk := os.read(pipe.fileno(), 2**18):
                self._hand_over(chunk)
                if self.unanswered > _BUSY and len(chunk) < 2**13:
                    time.sleep(0.001)  # Waking for every line would slow both sides.
        self._hand_over(b"")

    def _hand_over(self, chunk: bytes) -> None:
        """Queue output, waiting while the queue is full, so that a flood cannot fill memory."""
        while not self.is_closed:
            with suppress(Full):
                self.chunks.put(chunk, timeout=_POLL)
                return

    def _drain(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while chunk := os.read(pipe.fileno(), 2**18):
                self.stderr_tail = (self.stderr_tail + chunk[-_LOG_BYTES:])[-_LOG_BYTES:]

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
    MAX_LINE_BYTES,
    CheckTarget,
    EngineError,
    line_too_long_error,
    timeout_hint,
)
from c4conformance.text import printable

_LOG_BYTES = 4096
_GRACE_SECONDS = 1.0
"""An engine has this long to exit once its input is closed."""
_POLL_SECONDS = 0.05
"""This is the interval between checks on whether the engine has exited."""
_LAST_OUTPUT_SECONDS = 4 * _POLL_SECONDS
_BATCHING_THRESHOLD = 256
"""With more requests than this unanswered, the reader sleeps briefly to read replies in bulk."""
_CONSOLE_HINT = "If this is a game for people, which asks for columns, add --as console before --."


def process_target(command: Sequence[str], arguments: Sequence[str] | None = None) -> CheckTarget:
    """Return the target that runs a command. `arguments` name it in a Replay command."""
    run_id = uuid4().hex
    return CheckTarget(
        lambda on_log: ProcessConnection(start_process(command, run_id), on_log),
        tuple(arguments or ("--", *command)),
        clean_up=lambda: children.kill_marked(run_id),
    )


def start_process(
    command: Sequence[str],
    run_id: str,
    cwd: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> children.Process:
    """Start a program. Raises EngineError, with advice, if that cannot be done."""
    try:
        return children.spawn(command, run_id, cwd, environment)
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
        self.partial_line = b""
        """This is the output since the last newline."""
        self.last_log_line = b""
        """This is the last line of standard output that was not a reply."""
        self.unanswered = 0
        self.is_closed = self.is_at_eof = False
        self.has_replied = self.has_printed_text = False
        self.stderr_reader = Thread(target=self._read_stderr, args=(process.stderr,), daemon=True)
        self.stderr_reader.start()
        Thread(target=self._write_stdin, args=(process.stdin,), daemon=True).start()
        Thread(target=self._read_stdout, args=(process.stdout,), daemon=True).start()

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
            if not self._wait_for_output(deadline):
                raise self._crash_error() if self.is_at_eof else self._timeout_error(timeout)

    def log(self) -> bytes:
        return self.stderr_tail

    def close(self, wait_for_exit: bool) -> bool:
        self.is_closed = True
        self.outbox.put(None)
        try:
            return not wait_for_exit or children.exits_within(self.process, _GRACE_SECONDS)
        finally:
            children.end(self.process)

    def extract_reply(self, line: bytes) -> bytes:
        """Return the reply on a line that does not start with `{`, or empty bytes for a log."""
        line = line.lstrip().removeprefix(codecs.BOM_UTF8).strip()
        if line[:1] == b"{":
            return line
        if line:
            self.last_log_line = line
            self.has_printed_text = True
            self.on_log(line)
        return b""

    def _wait_for_output(self, deadline: float) -> bool:
        """Wait for more output. Return False if the time is up, or the output has ended."""
        exited_at = None
        while not self.is_at_eof and time.monotonic() < deadline:
            now = time.monotonic()
            try:
                chunk = self.chunks.get(timeout=_POLL_SECONDS)
            except Empty:
                # A child may hold the pipe open after the engine itself has gone.
                if exited_at is None and self.process.poll() is not None:
                    exited_at = now
                self.is_at_eof = exited_at is not None and now > exited_at + _LAST_OUTPUT_SECONDS
                continue
            self.is_at_eof = not chunk
            *lines, self.partial_line = (self.partial_line + (chunk or b"\n")).split(b"\n")
            longest = max((self.partial_line, *lines[:1]), key=len)
            if len(longest.rstrip(b"\r")) > MAX_LINE_BYTES:
                raise line_too_long_error(longest)
            self.lines += lines
            return True
        self.is_at_eof = self.is_at_eof or self.process.poll() is not None
        return False

    def _crash_error(self) -> EngineError:
        children.exits_within(self.process, _GRACE_SECONDS)
        self.stderr_reader.join(_LAST_OUTPUT_SECONDS)
        cause = f"the engine {children.describe_exit(self.process)} without replying"
        hint = "An engine answers every request until its input closes. To refuse, say ok: false."
        if not self.has_replied:
            hint = "It ended before its hello. Its log, if it left one, should say why."
            if self.has_printed_text:
                hint = "It printed text in place of a hello, and ended."
            hint = f"{hint} {_CONSOLE_HINT}"
        return EngineError("crash", cause, hint, self.partial_line or self.last_log_line or None)

    def _timeout_error(self, timeout: float) -> EngineError:
        cause = f"no reply came within {timeout:g} s"
        if self.partial_line and not self.has_replied and b"{" not in self.partial_line:
            return EngineError("hang", cause, _CONSOLE_HINT, self.partial_line)
        if self.partial_line and (not self.last_log_line or self.partial_line.lstrip()[:1] == b"{"):
            return EngineError("hang", cause, "End each reply with a newline.", self.partial_line)
        # Output that is stuck in a buffer comes out when the engine exits.
        self.lines.clear()
        self.outbox.put(None)
        deadline = time.monotonic() + _GRACE_SECONDS / 2
        while self._wait_for_output(deadline):
            late_replies = [line for line in self.lines if line.strip()[:1] == b"{"]
            if late_replies:
                hint = (
                    "The reply came once the engine's input was closed: flush after every reply, "
                    f"and read a line at a time. {timeout_hint(self.has_replied)}"
                )
                return EngineError("hang", cause, hint, late_replies[0])
            self.has_printed_text = self.has_printed_text or any(map(bytes.strip, self.lines))
            self.lines.clear()
        hint = f"Look for an endless loop. {timeout_hint(self.has_replied)}"
        if self.last_log_line:
            hint = f"A line that does not start with {{ is a log, not a reply. {hint}"
        if self.has_printed_text and not self.has_replied:
            hint = f"{hint} {_CONSOLE_HINT}"
        return EngineError("hang", cause, hint, self.last_log_line or None)

    def _write_stdin(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while (data := self.outbox.get()) is not None:
                unsent = memoryview(data)
                while unsent:
                    unsent = unsent[os.write(pipe.fileno(), unsent) :]

    def _read_stdout(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while chunk := os.read(pipe.fileno(), 2**18):
                self._queue_chunk(chunk)
                if self.unanswered > _BATCHING_THRESHOLD and len(chunk) < 2**13:
                    time.sleep(0.001)  # Waking for every line would slow both sides.
        self._queue_chunk(b"")

    def _queue_chunk(self, chunk: bytes) -> None:
        """Queue output, waiting while the queue is full, so that a flood cannot fill memory."""
        while not self.is_closed:
            with suppress(Full):
                self.chunks.put(chunk, timeout=_POLL_SECONDS)
                return

    def _read_stderr(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while chunk := os.read(pipe.fileno(), 2**18):
                self.stderr_tail = (self.stderr_tail + chunk[-_LOG_BYTES:])[-_LOG_BYTES:]

"""This module runs a game in a pseudo-terminal, so that it behaves as it does for a person."""

import os
import selectors
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from c4conformance.subjects.drivers.console.screen import COLUMNS, ROWS, Page, Screen, plain
from c4conformance.subjects.drivers.console.waiting import Activity, activity
from c4conformance.subjects.engines import children
from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.engines.session import Timeouts
from c4conformance.subjects.scratch import Scratch

_IN_TERMINAL = (
    f'exec <>"$0" >&0 2>&0; stty rows {ROWS} cols {COLUMNS}; '
    'export TERM=screen-256color; unset NO_COLOR COLUMNS LINES; exec "$@"'
)
"""This shell script runs a command in the terminal `$0`. Opening it makes it the session leader's
controlling terminal, which /dev/tty needs. Libraries use fewer escape sequences for this TERM than
for an xterm."""
_MIN_AT_ONCE = 4
"""At least this many runs go at once, which hides the wait for each reply."""
_MAX_AT_ONCE = 24
"""This many JVMs fit in memory. They are worth starting if the game sleeps for effect."""
_MAX_BYTES = 2**19
"""One input may bring this much output, which is 20 times a board redrawn all through a fall."""
_FIRST_INTERVAL, _LONGEST_INTERVAL = 0.001, 0.02
"""These are the seconds between polls. They back off, as most replies are quick and polls cost."""
_POLLS_THAT_PROVE_SLEEP = 6
_SILENT_SECONDS, _SILENT_SECONDS_AT_PROMPT = 3.0, 0.05
"""Where the system cannot say whether a game waits for input, this much silence means that it does.
The first is longer than games pause for effect. The second applies at a prompt seen before."""


class Command:
    """A command starts runs of one game, and remembers how the game waits for input."""

    def __init__(self, argv: Sequence[str], timeouts: Timeouts, scratch: Scratch) -> None:
        self.argv = argv
        self.timeouts = timeouts
        self.scratch = scratch
        self.sleeps = False
        """This is true if the program has been seen to sleep, as for effect."""
        self.is_timed = False
        """This is true if silence has ever been the only sign that the program was waiting."""
        self.prompts: set[str] = set()

    @property
    def at_once(self) -> int:
        wanted = _MAX_AT_ONCE if self.sleeps else max(_MIN_AT_ONCE, os.cpu_count() or 1)
        return min(wanted, _MAX_AT_ONCE, self.scratch.most_copies)

    def start(self) -> "Terminal":
        return Terminal(self)


class Terminal:
    """A terminal holds one run of a game. Its methods raise EngineError if the game hangs."""

    def __init__(self, command: Command) -> None:
        self.command = command
        self.screen = Screen()
        self.polls_asleep = 0
        with ExitStack() as stack:
            folder = stack.enter_context(command.scratch.folder())
            self.keyboard, device = os.openpty()
            stack.callback(os.close, self.keyboard)
            stack.callback(os.close, device)
            os.set_blocking(self.keyboard, False)
            self.name = os.ttyname(device)
            self.output, self.unread_input = _read_selector(self.keyboard), _read_selector(device)
            wrapper = ["sh", "-c", _IN_TERMINAL, self.name]
            self.process = stack.enter_context(folder.spawn(command.argv, wrapper))
            self.resources = stack.pop_all()

    @property
    def status(self) -> int | None:
        """The exit status, if the game had exited by the end of the last page."""
        return self.process.returncode

    def opening(self) -> Page:
        return self._next_page(self.command.timeouts.start, "--start-timeout", "")

    def enter(self, text: str) -> Page:
        """Type a line, and return what is shown until the program waits again, or ends."""
        self.screen.turn_page()
        deadline = time.monotonic() + self.command.timeouts.reply
        os.write(self.keyboard, text.encode())
        # A program that reads key by key may take an Enter that comes with them for pasted text.
        while self.unread_input.select(0) and time.monotonic() < deadline:
            if children.exits_within(self.process, _FIRST_INTERVAL):
                break
        os.write(self.keyboard, b"\r")
        return self._next_page(self.command.timeouts.reply, "--timeout", text)

    def kill(self) -> None:
        """Kill the game. Any thread may call this."""
        children.kill(self.process)

    def close(self) -> None:
        self.kill()
        self.resources.close()

    def _next_page(self, timeout: float, flag: str, typed: str) -> Page:
        last_output = time.monotonic()
        deadline = last_output + timeout
        interval = _FIRST_INTERVAL
        bytes_read = 0
        has_stopped = False
        while True:
            # Once the program has stopped, all its output is there to read without waiting.
            data = self._read(0 if has_stopped else interval)
            if data:
                self.screen.feed(data)
                bytes_read += len(data)
                last_output, interval = time.monotonic(), _FIRST_INTERVAL
                has_stopped = self.status is not None
            elif has_stopped:
                page = self._page(typed)
                self.command.prompts.update(map(plain, page[-1:]))
                return page
            else:
                has_stopped = self._has_stopped(time.monotonic() - last_output, timeout, typed)
                interval = min(2 * interval, _LONGEST_INTERVAL)
            if bytes_read > _MAX_BYTES:
                cause = "the program printed without end"
                raise self._hang_error(cause, "Look for an endless loop.")
            if not has_stopped and time.monotonic() > deadline:
                cause = f"the program neither asked for input nor ended within {timeout:g} s"
                hint = f"Look for an endless loop. If it is slow, raise {flag}."
                raise self._hang_error(cause, hint)

    def _has_stopped(self, silence: float, timeout: float, typed: str) -> bool:
        """Say whether the game has exited, or waits for input."""
        if self.process.poll() is not None:
            return True
        if self.unread_input.select(0):
            return False
        found = activity(self.process.pid, self.name)
        # One poll is not enough: on a busy machine, it may fall between a process and its child.
        self.polls_asleep = self.polls_asleep + 1 if found is Activity.ASLEEP else 0
        self.command.sleeps |= self.polls_asleep >= _POLLS_THAT_PROVE_SLEEP
        if found is not Activity.UNSURE:
            return found is Activity.WAITING
        last_line = "".join(map(plain, self._page(typed)[-1:]))
        # Stay well under the timeout, or a wait for input would be reported as a hang.
        silence_needed = min(_SILENT_SECONDS, timeout / 2)
        if last_line and last_line in self.command.prompts:
            silence_needed = _SILENT_SECONDS_AT_PROMPT
        self.command.is_timed |= silence > silence_needed
        return silence > silence_needed

    def _page(self, typed: str) -> Page:
        """Return the page without the echo of the input, whose prompt is on the page before."""
        page = self.screen.page()
        if typed and page and plain(page[0]).endswith(typed):
            return page[1:]
        return page

    def _read(self, seconds: float) -> bytes:
        if self.output.select(seconds):
            with suppress(OSError):
                return os.read(self.keyboard, 2**16)
        return b""

    def _hang_error(self, cause: str, hint: str) -> EngineError:
        seen = "\n".join(map(plain, self.screen.page()[-ROWS // 2 :]))
        return EngineError("hang", cause, hint, log=seen[-4000:])


def _read_selector(descriptor: int) -> selectors.BaseSelector:
    selector = selectors.SelectSelector()  # This is the one kind that takes a terminal on macOS.
    selector.register(descriptor, selectors.EVENT_READ)
    return selector

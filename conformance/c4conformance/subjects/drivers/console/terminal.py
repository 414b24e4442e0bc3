"""This module runs a game in a pseudo-terminal, where it buffers and colours as for a person."""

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
"""This script runs a command in a terminal. A session's leader makes a terminal its own by opening
it, and only then has a /dev/tty. Libraries use fewer commands for this kind of terminal than for an
xterm."""
_FEWEST_AT_ONCE = 4
"""At least this many runs go at once, which hides the wait for each reply."""
_MOST_AT_ONCE = 24
"""This many JVMs fit in memory. They are worth starting if the game sleeps for effect."""
_MOST_BYTES = 2**19
"""One input may bring this much output, which is 20 times a board redrawn all through a fall."""
_FIRST_INTERVAL, _LONGEST_INTERVAL = 0.001, 0.02
"""These are the seconds between looks at the program. It mostly answers at once, but looks cost."""
_LOOKS_OF_A_SLEEP = 6
_SILENCE, _SILENCE_AT_PROMPT = 3.0, 0.05
"""These are the seconds of silence that mean waiting, where the system cannot say. The first is
longer than games pause for effect. The second serves at a line where the game has waited before."""


class Command:
    """A command starts runs of one game, and remembers what they have shown of how it waits."""

    def __init__(self, words: Sequence[str], timeouts: Timeouts, scratch: Scratch) -> None:
        self.words = words
        self.timeouts = timeouts
        self.scratch = scratch
        self.sleeps = False
        """This is true if the program has been seen to sleep, as for effect."""
        self.is_timed = False
        """This is true if silence has ever been the only sign that the program was waiting."""
        self.prompts: set[str] = set()

    @property
    def at_once(self) -> int:
        """Return how many runs to have going at once."""
        wanted = _MOST_AT_ONCE if self.sleeps else max(_FEWEST_AT_ONCE, os.cpu_count() or 1)
        return min(wanted, _MOST_AT_ONCE, self.scratch.most_copies)

    def start(self) -> "Terminal":
        return Terminal(self)


class Terminal:
    """A terminal holds one run of a game. Its methods raise EngineError if the game hangs."""

    def __init__(self, command: Command) -> None:
        self.command = command
        self.screen = Screen()
        self.looks_asleep = 0
        with ExitStack() as stack:
            folder = stack.enter_context(command.scratch.folder())
            self.keyboard, device = os.openpty()
            stack.callback(os.close, self.keyboard)
            stack.callback(os.close, device)
            os.set_blocking(self.keyboard, False)
            self.name = os.ttyname(device)
            self.output, self.unread_input = _watch(self.keyboard), _watch(device)
            wrapper = ["sh", "-c", _IN_TERMINAL, self.name]
            self.process = stack.enter_context(folder.spawn(command.words, wrapper))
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
        size = 0
        has_stopped = False
        while True:
            # What it wrote before it was seen to wait is all there to be read by now.
            data = self._read(0 if has_stopped else interval)
            if data:
                self.screen.feed(data)
                size += len(data)
                last_output, interval = time.monotonic(), _FIRST_INTERVAL
                has_stopped = self.status is not None
            elif has_stopped:
                page = self._page(typed)
                self.command.prompts.update(map(plain, page[-1:]))
                return page
            else:
                has_stopped = self._has_stopped(time.monotonic() - last_output, timeout, typed)
                interval = min(2 * interval, _LONGEST_INTERVAL)
            if size > _MOST_BYTES:
                raise self._hang("the program printed without end", "Look for an endless loop.")
            if not has_stopped and time.monotonic() > deadline:
                cause = f"the program neither asked for input nor ended within {timeout:g} s"
                raise self._hang(cause, f"Look for an endless loop. If it is slow, raise {flag}.")

    def _has_stopped(self, silence: float, timeout: float, typed: str) -> bool:
        """Say whether the game has exited, or waits for input."""
        if self.process.poll() is not None:
            return True
        if self.unread_input.select(0):
            return False
        found = activity(self.process.pid, self.name)
        # One look is not enough: on a busy machine, it may fall between a process and its child.
        self.looks_asleep = self.looks_asleep + 1 if found is Activity.ASLEEP else 0
        self.command.sleeps |= self.looks_asleep >= _LOOKS_OF_A_SLEEP
        if found is not Activity.UNSURE:
            return found is Activity.WAITING
        last_line = "".join(map(plain, self._page(typed)[-1:]))
        patience = min(_SILENCE, timeout / 2)  # Otherwise a short timeout would make a wait a hang.
        if last_line and last_line in self.command.prompts:
            patience = _SILENCE_AT_PROMPT
        self.command.is_timed |= silence > patience
        return silence > patience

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

    def _hang(self, cause: str, hint: str) -> EngineError:
        seen = "\n".join(map(plain, self.screen.page()[-ROWS // 2 :]))
        return EngineError("hang", cause, hint, log=seen[-4000:])


def _watch(descriptor: int) -> selectors.BaseSelector:
    selector = selectors.SelectSelector()  # This is the one kind that takes a terminal on macOS.
    selector.register(descriptor, selectors.EVENT_READ)
    return selector

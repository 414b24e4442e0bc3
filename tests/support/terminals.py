"""Stand-ins for a console game's process, so that its driver can be tested in milliseconds."""

import traceback
from queue import SimpleQueue
from threading import Thread

from c4conformance.subjects.drivers.console.screen import Screen, plain


class Killed(BaseException):
    """This unwinds a game whose terminal was closed."""


class ThreadTerminal:
    """This runs compiled Python on a thread, with `print` and `input` leading to a screen."""

    def __init__(self, code, variables):
        self.screen, self.status = Screen(), None
        self.lines, self.stops = SimpleQueue(), SimpleQueue()
        namespace = {**variables, "print": self._print, "input": self._input}
        Thread(target=self._run, args=(code, namespace), daemon=True).start()

    def _print(self, *values, end="\n"):
        self.screen.feed((" ".join(map(str, values)) + end).replace("\n", "\r\n").encode())

    def _input(self, prompt=""):
        self._print(prompt, end="")
        self.stops.put(None)
        line = self.lines.get()
        if line is None:
            raise Killed
        self._print(line)
        return line

    def _run(self, code, namespace):
        status = 0
        try:
            exec(code, namespace)
        except (Killed, SystemExit):
            pass
        except Exception:
            self._print(traceback.format_exc(limit=-1))
            status = 1
        self.stops.put(status)

    def opening(self):
        self.status = self.stops.get()
        return self.screen.page()

    def enter(self, text):
        self.screen.turn_page()
        self.lines.put(text)
        page = self.opening()
        return page[1:] if text and page and plain(page[0]).endswith(text) else page

    def close(self):
        self.lines.put(None)

    kill = close


class ThreadCommand:
    """This takes the place of the driver's `Command`."""

    at_once = 1
    is_timed = False

    def __init__(self, code, **variables):
        self.code, self.variables = code, variables

    def start(self):
        return ThreadTerminal(self.code, self.variables)

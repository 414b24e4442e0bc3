"""This module starts an installed browser through Playwright, and sees that it is closed.

Playwright runs in a thread of its own. So any thread can call it, Ctrl-C never lands inside it,
and a call to a page that loops for ever can be given up.
"""

import asyncio
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Coroutine
from concurrent.futures import Future, wait
from importlib.util import find_spec
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar

from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.text import printable
from c4reference.errors import InputError

if TYPE_CHECKING:
    from playwright import async_api

T = TypeVar("T")

_HEADLESS_COMMANDS = ("chromium-headless-shell", "chrome-headless-shell")
"""These builds have no window at all, and play about twice as fast."""
_COMMANDS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
    *("microsoft-edge", "microsoft-edge-stable"),
)
_INSTALLED_AT = (
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"$ProgramFiles\Google\Chrome\Application\chrome.exe",
    r"$LocalAppData\Google\Chrome\Application\chrome.exe",
    r"${ProgramFiles(x86)}\Microsoft\Edge\Application\msedge.exe",
    r"$ProgramFiles\Microsoft\Edge\Application\msedge.exe",
)
_QUICK_FLAGS = ("--disable-gpu", "--disable-gpu-rasterization", "--disable-accelerated-2d-canvas")
_START_SECONDS = 180
_CLOSE_SECONDS = 30
_IDLE_TIMEOUT_FACTOR = 12
"""A page that is neither busy nor answering is given this many times the timeout."""
_NO_ANSWER_HINT = "The machine may be too busy, or the page's server stuck. Raise --timeout."


def find_browser(is_visible: bool = False) -> str:
    """Return the path of a browser. Raise InputError that names all that is not installed."""
    places = [*_COMMANDS, *map(os.path.expandvars, _INSTALLED_AT)]
    if not is_visible:
        places = [*_HEADLESS_COMMANDS, *places]
    if chosen := os.environ.get("C4SPEC_BROWSER"):
        places = [chosen]
    path = next(filter(None, map(shutil.which, places)), None)
    missing, advice = [], []
    if find_spec("playwright") is None:
        missing.append("Playwright")
        advice.append('In c4spec\'s folder, run: pip install ".[page]".')
    if path is None:
        missing.append(f"the browser {printable(chosen, 200)}" if chosen else "a browser")
        advice.append("Install Chromium, Chrome or Edge, or set C4SPEC_BROWSER to its path.")
    if path is None or missing:
        raise InputError(f"checking a page needs {' and '.join(missing)}", " ".join(advice))
    return path


class Browser:
    """A browser is one Chromium with a fresh profile, which lasts for a whole check."""

    def __init__(self, flags: list[str], is_visible: bool = False) -> None:
        """Raise InputError if it does not start."""
        path = find_browser(is_visible)
        self.home = Path(tempfile.mkdtemp(prefix="c4spec-"))
        self.playwright: async_api.Playwright | None = None
        self.loop = asyncio.new_event_loop()
        self.loop.set_exception_handler(lambda loop, context: None)  # Calls that were given up.
        self.thread = Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        self.starting = self._submit(self._start(path, flags, is_visible))
        try:
            self.starting.result()
        except BaseException:
            self.close()
            raise

    def _submit(self, coroutine: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop)

    async def _start(self, path: str, flags: list[str], is_visible: bool) -> None:
        from playwright import async_api  # It is optional, and slow to import.

        self.playwright = await async_api.async_playwright().start()
        # Chromium writes crash reports and caches beside the user's own, whatever its profile.
        homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(self.home))
        is_root = sys.platform != "win32" and os.geteuid() == 0
        try:
            self.chromium = await self.playwright.chromium.launch(
                executable_path=path,
                args=[*flags, *_QUICK_FLAGS],
                env={**os.environ, **homes},
                headless=not is_visible,
                chromium_sandbox=not is_root,  # Chromium refuses to run as root with it.
                handle_sigint=False,
                timeout=_START_SECONDS * 1000,
            )
        except async_api.Error as error:
            raise _start_error(path, error.message, is_visible) from None
        self.session = await self.chromium.new_browser_cdp_session()

    def call(self, coroutine: Coroutine[Any, Any, T], seconds: float) -> T:
        """Run a call to Playwright, and return its result.

        `seconds` limits the pages' CPU time, so a busy machine does not cause a timeout.
        Raise EngineError past that limit, and UnsettledError if nothing computes or answers.
        """
        future = self._submit(coroutine)
        deadline = time.monotonic() + max(60, _IDLE_TIMEOUT_FACTOR * seconds)
        start_cpu = None
        try:
            while wait([future], timeout=0.5).not_done:
                cpu = self._renderer_cpu_seconds()
                if start_cpu is None:
                    start_cpu = cpu
                if cpu is not None and start_cpu is not None and cpu - start_cpu > seconds:
                    cause = f"the page computed for over {seconds:g} s without answering"
                    hint = "Look for an endless loop. If the page is only slow, raise --timeout."
                    raise EngineError("hang", cause, hint)
                if time.monotonic() > deadline:
                    raise UnsettledError("the browser stopped answering", _NO_ANSWER_HINT)
            return future.result()
        finally:
            future.cancel()

    def _renderer_cpu_seconds(self) -> float | None:
        future = self._submit(self.session.send("SystemInfo.getProcessInfo"))
        if wait([future], timeout=5).not_done or future.exception():
            return None
        processes = future.result()["processInfo"]
        return float(sum(row["cpuTime"] for row in processes if row["type"] == "renderer"))

    def close(self) -> None:
        if not self.thread.is_alive():
            return
        wait([self.starting], timeout=_CLOSE_SECONDS)
        if self.playwright:  # As it stops, it closes the browser and removes the profile.
            wait([self._submit(self.playwright.stop())], timeout=_CLOSE_SECONDS)
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        shutil.rmtree(self.home, ignore_errors=True)


def _start_error(path: str, message: str, is_visible: bool) -> InputError:
    cause = f"the browser {printable(path, 200)} did not start"
    if is_visible and ("XServer" in message or "DISPLAY" in message):
        return InputError(f"{cause}: there is no screen to show it on", "Leave out --show.")
    if "sandboxing failed" in message or "No usable sandbox" in message:
        hint = "Install Chrome or Edge from its own package, which sets the sandbox up."
        return InputError(f"{cause}: this system does not allow its sandbox", hint)
    errors = [line.partition("[err]")[2] for line in message.splitlines() if "[err]" in line]
    reason = printable((errors or message.splitlines() or [""])[-1].strip(), 300)
    hint = "Set C4SPEC_BROWSER to another Chromium, Chrome or Edge."
    return InputError(f"{cause}: {reason}", hint)

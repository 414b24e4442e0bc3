"""This module drives one browser tab: it loads the page, clicks in it, and takes snapshots.

The work inside the page is done by the files in `scripts/`, whose commands are in `main.js`.
"""

import asyncio
import json
from collections.abc import Coroutine
from contextlib import suppress
from importlib.resources import files
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from c4conformance.subjects.drivers.page.browser import Browser
from c4conformance.subjects.drivers.page.network import Network
from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.subjects.engines.session import Timeouts
from c4conformance.text import printable

if TYPE_CHECKING:
    from playwright import async_api

T = TypeVar("T")

_SCRIPTS = ("clock", "hooks", "view", "grid", "cells", "mouse", "main")
_MAX_NAVIGATIONS = 5
"""A page that asks for more than this in one wait is reloading itself without end."""
_MAX_REQUEST_ROUNDS = 3
_REQUEST_SECONDS = 20
_BRIEF_SECONDS = 0.05
_MAX_ERRORS = 100


class Lattice(Struct, frozen=True, rename="camel"):
    """A lattice says where the cells are, so that the page's script can find them again."""

    has_elements: bool = False
    frame: dict[str, str | float] = {}
    """This holds the tag and the size of the smallest element that holds all the cells."""
    xs: list[float] = []
    """These are the columns' positions, from the left. There are none until a board is found."""
    ys: list[float] = []
    """These are the rows' positions, from the bottom. They may include a header or a stand."""


class ClickSpot(Struct, frozen=True, kw_only=True):
    """This is where in a column to click."""

    row: int | None = None
    """This is a row of the grid, or None for just above it."""
    buttons: int | None = None
    """If given, the click goes to the nearest (0) or the next nearest (1) row of buttons."""


class Control(Struct, frozen=True, rename="camel"):
    """A control is a button, a link or a piece of text that may be clicked."""

    label: str
    is_button: bool
    """This is true if it looks like a button or a link. If not, it is plain text."""


class PageState(Struct, frozen=True, kw_only=True):
    """This is a snapshot of the page, with all the text and errors since the previous snapshot."""

    looks: list[list[str]] | None
    """This holds each cell's look (see legend.py), bottom row first. It is None with no board."""
    lines: list[str]
    screens: list[list[str]] = []
    """This holds the text at each moment when it changed, and that of each dialog."""
    errors: list[str] = []
    answers: list[tuple[str, str]] = []
    """These are the questions that the page asked in dialogs and fields, with our answers."""
    seconds: float = 0
    """The page would have taken this long to answer on a real clock."""
    navigation: str | None = None
    """This is an address on another origin, for which the page tried to leave."""
    has_reloaded: bool = False

    def followed_by(self, later: "PageState") -> "PageState":
        """Join this snapshot and the next into one."""
        return replace(
            later,
            screens=self.screens + later.screens,
            errors=self.errors + later.errors,
            answers=self.answers + later.answers,
            seconds=max(self.seconds, later.seconds),
            navigation=later.navigation or self.navigation,
            has_reloaded=self.has_reloaded or later.has_reloaded,
        )

    @property
    def all_lines(self) -> list[str]:
        """Return every line that was shown, however briefly."""
        shown = [line for screen in self.screens for line in screen]
        return list(dict.fromkeys((*self.lines, *shown)))


class PageSettings(Struct, frozen=True, rename="camel"):
    """These settings are given to the scripts in the page."""

    columns: int
    rows: int
    answers: tuple[str, ...]
    real_clock: bool


class Tab:
    """A tab shows the page in a browser context of its own.

    Its methods raise EngineError if the page hangs or crashes, and UnsettledError if it will not
    load. The next `load` then opens a new context.
    """

    def __init__(
        self, browser: Browser, network: Network, settings: PageSettings, timeouts: Timeouts
    ) -> None:
        self.browser = browser
        self.network = network
        self.settings = settings
        self.timeouts = timeouts
        self.grid = Lattice()
        self.has_real_mouse = True
        self.is_open = False
        self.requests: set[async_api.Request] = set()
        """These are the page's requests to its own server that are under way."""
        self.has_new_requests = False
        self.errors: dict[str, None] = {}
        """These are the page's distinct uncaught exceptions, over all games."""
        self.last_lines: list[str] = []

    def load(self, seconds: float) -> PageState:
        """Load the page with nothing stored, and let some seconds pass."""
        self._call(self._load(), self.timeouts.start)
        self.has_new_requests = False
        return self.wait(seconds)

    def wait(self, seconds: float) -> PageState:
        return self._read("wait", seconds * 1000)

    def drop(self, column: int, spot: ClickSpot, seconds: float, hurry: bool = False) -> PageState:
        """Click for a column, wait, move the mouse away, and read the page.

        Unless `hurry` is true, it also waits for any timers that the click set.
        """
        if not self.has_real_mouse:
            return self._read("drop", column, spot, seconds * 1000, hurry)
        self._click(self._command("pointFor", column, spot))
        answer = self._read("afterClick", seconds * 1000, hurry)
        self._call(self.page.mouse.move(1, 1))
        return answer.followed_by(self.wait(0.02))

    def hover(self, column: int, spot: ClickSpot) -> PageState:
        """Move the mouse over a column and away again."""
        if point := self._command("pointFor", column, spot):
            self._call(self.page.mouse.move(point["x"], point["y"]))
            self._call(self.page.mouse.move(1, 1))
        return self.wait(_BRIEF_SECONDS)

    def press(self, label: str, seconds: float, accepts_rematch: bool = False) -> PageState | None:
        """Fill in any fields, and press a control. Return None if there is no such control.

        With `accepts_rematch`, a dialog that offers another game is answered with OK.
        """
        self._command("fillFields")
        point = self._command("pointForControl", label, accepts_rematch)
        if point is None:
            return None
        if self.has_real_mouse:
            self._click(point)
            self._call(self.page.mouse.move(1, 1))
        else:
            self._command("click", point)
        return self.wait(seconds)

    def mirror_random_numbers(self) -> None:
        """Make Math.random give 1 - x for each x, after the next load only."""
        self._command("mirrorRandomNumbers")

    def controls(self) -> list[Control]:
        return msgspec.convert(self._command("controls"), list[Control])

    def find_grid(self, in_picture: bool) -> Lattice | None:
        """Look for a board among the page's elements, or in a screenshot."""
        picture = self._picture() if in_picture else None  # JSON carries bytes as base64.
        found: Lattice | None = msgspec.convert(self._command("findGrid", picture), Lattice | None)
        return found

    def picture_of_cell(self, column: int, row: int) -> bytes:
        """Return a PNG of the few pixels at the middle of a cell."""
        point = self._command("pointFor", column, ClickSpot(row=row)) or {"x": 3, "y": 3}
        clip: Any = {"x": point["x"] - 3, "y": point["y"] - 3, "width": 6, "height": 6}
        return self._picture(clip)

    def screenshot(self) -> bytes | None:
        if self.is_open:
            with suppress(EngineError, UnsettledError):
                return self._picture()
        return None

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            with suppress(Exception):  # The browser may be gone.
                self.browser.call(self.context.close(), self.timeouts.start)

    def _picture(self, clip: Any = None) -> bytes:
        return self._call(self.page.screenshot(clip=clip, timeout=0))

    def _click(self, point: dict[str, float] | None) -> None:
        if point:
            self._call(self.page.mouse.move(point["x"], point["y"]))
            self._command("hover")
            self._call(self.page.mouse.click(point["x"], point["y"]))

    def _read(self, command: str, *arguments: object) -> PageState:
        """Run a command that gives a snapshot. Follow the page through its reloads and requests."""
        snapshot = self._read_once(command, *arguments)
        for _ in range(_MAX_NAVIGATIONS):
            for _ in range(_MAX_REQUEST_ROUNDS):
                if not self.has_new_requests or snapshot.navigation:
                    break
                self._call(self._finish_requests())
                snapshot = snapshot.followed_by(self._read_once("wait", _BRIEF_SECONDS * 1000))
            if snapshot.navigation is None or not self.network.site.owns(snapshot.navigation):
                return snapshot
            self._call(self._resume(), self.timeouts.start)
            reloaded = replace(snapshot, navigation=None, has_reloaded=True)
            snapshot = reloaded.followed_by(self._read_once("wait", 1000))
        hint = "Look for location.reload() or a change of location that runs as the page loads."
        raise UnsettledError("the page reloads itself without end", hint)

    def _read_once(self, command: str, *arguments: object) -> PageState:
        snapshot = msgspec.convert(self._command(command, *arguments), PageState)
        self.last_lines = snapshot.all_lines
        if len(self.errors) < _MAX_ERRORS:
            self.errors |= dict.fromkeys(snapshot.errors)
        return snapshot

    def _command(self, command: str, *arguments: object) -> Any:
        return json.loads(self._call(self._evaluate(command, *arguments)))

    async def _evaluate(self, command: str, *arguments: object) -> Any:
        request = {"command": command, "values": arguments, "described": self.grid}
        text = msgspec.json.encode(request).decode()
        return await self.page.evaluate("text => window.__c4spec(text)", text)

    def _call(self, coroutine: Coroutine[Any, Any, T], seconds: float | None = None) -> T:
        from playwright.async_api import Error

        try:
            return self.browser.call(coroutine, seconds or self.timeouts.reply)
        except (EngineError, UnsettledError):
            self.close()
            raise
        except Error as error:
            self.close()
            raise self._translate_error(error.message) from None

    def _translate_error(self, message: str) -> Exception:
        """Turn a Playwright error's message into an EngineError or an UnsettledError."""
        if "crashed" in message:
            hint = "Look for unbounded memory use."
            return EngineError("crash", "the page crashed its tab", hint)
        reason = printable(message.partition("\n")[0].partition(": ")[2], 300)
        if "ERR_PROXY" in message:
            cause = "the page's server sends the browser to another origin"
            return UnsettledError(cause, "Give the address at which the game itself is served.")
        if "net::ERR_" in message:
            return UnsettledError(f"the page did not load: {reason}", "Is its server running?")
        hint = "The page may have left for another address, or its window was closed."
        return UnsettledError(f"the page can no longer be read: {reason}", hint)

    async def _load(self) -> None:
        url = self.network.site.url
        if not self.is_open:
            await self._open()
        elif "#" in url:  # Going to a fragment of the same page would not load it again.
            await self.page.goto("about:blank", timeout=0)
        stores = {"origin": self.network.site.origin, "storageTypes": "cookies,indexeddb"}
        await self.session.send("Storage.clearDataForOrigin", stores)
        self.requests.clear()
        response = await self.page.goto(url, timeout=0)
        if response and not response.ok:
            cause = f"the page's server answers {response.status} for {printable(url, 200)}"
            raise UnsettledError(cause, "Give the address that shows the game in your browser.")
        await self._finish_requests()

    async def _open(self) -> None:
        self.context = await self.browser.chromium.new_context(
            viewport={"width": 1280, "height": 1024},
            service_workers="block",
            accept_downloads=False,
            ignore_https_errors=True,  # A development server signs its own certificate.
            locale="en-GB",
        )
        self.is_open = True
        await self.context.add_init_script(_injected_script(self.settings))
        if self.network.serves_foreign_files:
            await self.context.route(self.network.foreign_addresses, self._serve_foreign_request)
        self.page = await self.context.new_page()
        self.session = await self.context.new_cdp_session(self.page)
        self.context.on("page", lambda popup: _ignoring_errors(popup.close()))
        self.page.on("dialog", lambda dialog: _ignoring_errors(dialog.accept()))
        self.page.on("request", self._on_request)
        self.page.on("response", self._on_response)
        self.page.on("requestfinished", lambda request: self.requests.discard(request))
        self.page.on("requestfailed", self._on_failure)

    async def _resume(self) -> None:
        async with self.page.expect_event("load", timeout=0):
            with suppress(Exception):  # The new page may arrive before the old one has answered.
                await self._evaluate("resume")

    async def _serve_foreign_request(self, route: "async_api.Route") -> None:
        request = route.request
        answer = await asyncio.to_thread(
            self.network.answer, request.method, request.url, request.resource_type
        )
        if answer is None:
            await _ignoring_errors(route.abort("blockedbyclient"))
        else:
            headers = {"Content-Type": answer[0], "Access-Control-Allow-Origin": "*"}
            await _ignoring_errors(route.fulfill(headers=headers, body=answer[1]))

    def _on_request(self, request: "async_api.Request") -> None:
        # A long poll, such as Socket.IO's, is meant to go unanswered.
        is_endless = "transport=polling" in request.url or "sockjs" in request.url
        if request.resource_type in ("script", "stylesheet", "fetch", "xhr") and not is_endless:
            self.requests.add(request)
            self.has_new_requests = True

    def _on_response(self, response: "async_api.Response") -> None:
        if response.status == 404:
            self.network.note_missing(response.url, response.request.resource_type)

    def _on_failure(self, request: "async_api.Request") -> None:
        self.requests.discard(request)
        if not self.network.site.owns(request.url) and "ABORTED" not in (request.failure or ""):
            self.network.note_missing(request.url, request.resource_type)

    async def _finish_requests(self) -> None:
        """Wait for the page's requests, which take real time whatever the clock says."""
        self.has_new_requests = False
        deadline = self.browser.loop.time() + _REQUEST_SECONDS
        while self.requests and self.browser.loop.time() < deadline:
            await asyncio.sleep(0.005)
        self.requests.clear()


async def _ignoring_errors(coroutine: Coroutine[Any, Any, Any]) -> None:
    """Await a call that may fail because the page has been closed or reloaded meanwhile."""
    with suppress(Exception):
        await coroutine


def _injected_script(settings: PageSettings) -> str:
    """Join the scripts in one function, so that the page sees none of their names."""
    folder = files(__package__) / "scripts"
    source = "\n".join((folder / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    return (
        'if (window === top && location.protocol.startsWith("http")) '
        f"((settings) => {{\n{source}\n}})({msgspec.json.encode(settings).decode()});"
    )

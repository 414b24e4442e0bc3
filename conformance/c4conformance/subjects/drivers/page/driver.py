"""This is `--as page`, which probes a game in a web page and makes a target of it."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import RLock

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.scope import Scope, Script
from c4conformance.search.plan import Profile
from c4conformance.store.dialect import Dialect
from c4conformance.subjects.drivers.page import troubles
from c4conformance.subjects.drivers.page.browser import Browser
from c4conformance.subjects.drivers.page.network import Network
from c4conformance.subjects.drivers.page.probing import probe
from c4conformance.subjects.drivers.page.settling import NoGameError, Settler
from c4conformance.subjects.drivers.page.site import Site
from c4conformance.subjects.drivers.page.surface import PageSurface, ShownSurface
from c4conformance.subjects.drivers.page.tab import PageSettings, Tab
from c4conformance.subjects.drivers.program import Program, greeting, scope_of
from c4conformance.subjects.drivers.slow import short_controls, short_plans
from c4conformance.subjects.engines.connection import EngineError, Target
from c4conformance.subjects.engines.driver import Driver, UnsettledError
from c4conformance.subjects.subject import Memory, Observation
from c4conformance.subjects.surfaces import surface as surfaces
from c4conformance.subjects.surfaces.games import as_actions, sequel_scripts, wrap_scripts
from c4conformance.subjects.surfaces.learning import WinOrLossError
from c4conformance.subjects.surfaces.reading import SurfaceSubject
from c4conformance.subjects.surfaces.words import Words
from c4conformance.text import shown
from c4reference.actions import Action, Drop
from c4reference.errors import InputError
from c4reference.game import start

RULES = surfaces.RULES - {"drop.bad-column", "program.forfeit"}
"""A page has nowhere to click for a column off the grid."""

_STEPS: dict[Profile, int] = {"quick": 800, "standard": 4_000, "thorough": 25_000}
"""`standard` has room for every line of the classic grid."""
_CONTROL_STEPS = 300
_EXPERIMENT_STEPS = 200
_REQUEST_COST = 500
"""A move costs this many of an engine's replies. With its share of a reload, it takes some 20 ms.
This leaves 25 tries to shrink a game."""


def drive(program: Program) -> Target:
    """Probe a page. Raises InputError if it cannot be opened, or cannot be played."""
    if len(program.command) != 1 or program.python:
        hint = "Give one HTML file, folder or URL after --, and no --python."
        raise InputError("--as page takes one page", hint)
    with ExitStack() as resources:
        page = _Page(program, resources)
        target = page.target()
        return replace(target, clean_up=resources.pop_all().close, one_at_a_time=True)


class _PageSubject(SurfaceSubject):
    """This subject takes turns at the tab, and adds the page's evidence to any UnsettledError."""

    _turn = RLock()
    """This lock is needed because a closed connection may still be in the middle of a move."""

    def __init__(self, page: "_Page", surface: PageSurface) -> None:
        super().__init__(surface, page.conventions, page.opening)
        self.tab = surface.tab
        self.dialect = page.program.dialect

    def reset(self) -> None:
        with self._at_the_tab():
            super().reset()

    def act(self, action: Action) -> None:
        with self._at_the_tab():
            super().act(action)

    @contextmanager
    def _at_the_tab(self) -> Iterator[None]:
        with self._turn:
            try:
                yield
            except UnsettledError as error:
                raise troubles.explain(error, self.tab, self.dialect) from None


class _Evidence(Struct, frozen=True):
    """The evidence for a failure comes from its game on the real clock."""

    screenshot: bytes | None = None
    errors: list[str] = []


class _Failing(Struct, frozen=True):
    """This says how a game went wrong, in a form that two plays of it can be compared in."""

    steps: list[Observation]
    breakdown: str | None = None


class _Page:
    """This is a page under test, with its server, its browser and all that probes have settled."""

    def __init__(self, program: Program, resources: ExitStack) -> None:
        self.program = program
        self.resources = resources
        self.dialect = program.dialect.page
        self.edition, self.options = program.game()
        self.opening = start(self.edition, **self.options)
        self.size = self.opening.game.layout
        self.evidence: dict[tuple[Action, ...], _Evidence] = {}
        """This has an entry for each failing game that was confirmed."""

        site = Site(program.command[0])
        resources.callback(site.close)
        files = {url: program.dialect_folder / file for url, file in self.dialect.files.items()}
        self.network = Network(site, files, program.allow_static)
        self.window = self._open_browser(is_visible=True) if program.show else None
        self.tab = self._new_tab(self._open_browser(), self.dialect.real_clock)
        try:
            self._settle()
        except (NoGameError, EngineError, UnsettledError, WinOrLossError) as error:
            raise troubles.explain(error, self.tab, program.dialect) from None

    def _open_browser(self, is_visible: bool = False) -> Browser:
        browser = Browser(self.network.browser_flags(), is_visible)
        self.resources.callback(browser.close)
        return browser

    def _new_tab(self, browser: Browser, real_clock: bool) -> Tab:
        settings = PageSettings(
            columns=self.size.columns,
            rows=self.size.rows,
            answers=tuple(map(str, self.dialect.answers)),
            real_clock=real_clock,
        )
        return Tab(browser, self.network, settings, self.program.timeouts)

    def _settle(self) -> None:
        self.method = Settler(self.tab, self.dialect, self.size).settle()
        self.network.may_fetch = False
        self.tab.has_real_mouse = self.method.needs_real_mouse
        words = Words(win=self.dialect.win, loss=self.dialect.loss, draw=self.dialect.draw)
        self.prober = PageSurface(self.tab, self.method, self.size, words, self.dialect.again)
        self.found = probe(self.prober, scope_of(self.edition, self.options))
        self.conventions = self.found.conventions
        self.preludes = frozenset(map(as_actions, self.found.preludes))
        if not self.conventions.announces_wins:
            troubles.ensure_scripts_loaded(self.network, list(self.tab.errors))

    def _surface(self, tab: Tab, kind: type[PageSurface] = PageSurface) -> PageSurface:
        surface = kind(tab, self.method, self.size, self.conventions.words, self.dialect.again)
        surface.announces_wins = self.conventions.announces_wins
        return surface

    def _new_subject(self) -> SurfaceSubject:
        """With --show, the first subject plays in the window. The later ones diagnose, unseen."""
        surface = self._surface(self.tab)
        if self.window:
            surface = self._surface(self._new_tab(self.window, real_clock=True), ShownSurface)
            self.window = None
        return _PageSubject(self, surface)

    def target(self) -> Target:
        rules = self.conventions.rules & RULES
        if self.preludes:
            rules |= {"protocol.new-game"}
        if not self.conventions.announces_wins:  # A full board looks the same, noticed or not.
            rules -= {"draw.full-grid"}
        words = self.conventions.words
        settled = replace(self.dialect, start=self.method.start, win=words.win, draw=words.draw)
        driver = Driver(
            kind=self.program.kind,
            rules=rules,
            not_its_work="a page does not show it",
            conventions=tuple(self._describe()),
            dialect=Dialect(page=settled),
            hints=self._hints,
            confirm=self._confirm,
            screenshot=lambda case: self._evidence_for(case).screenshot,
            warnings=lambda: troubles.warnings(self.network, self._unreported_errors()),
            plan=short_plans(_STEPS, self._extra_games),
            controls=short_controls(_CONTROL_STEPS),
            request_cost=_REQUEST_COST,
            experiment_steps=_EXPERIMENT_STEPS,
            replays=1,
        )
        name = self.program.command[0]
        if self.network.site.server:
            name = Path(name).resolve().name
        hello = greeting(name, self.edition, self.options)
        memory = Memory(True, self.preludes)
        return self.program.target(self._new_subject, hello, driver, memory=memory)

    def _extra_games(self, scope: Scope) -> list[Script]:
        preludes = self.found.preludes
        sequels = sequel_scripts(scope, preludes, self.found.games) if preludes else []
        return sequels + wrap_scripts(scope)

    def _confirm(self, cases: Sequence[Case]) -> None:
        """Play a failing game with the real clock and mouse. Raise UnsettledError if it differs."""
        quick = self._surface(self.tab)
        expected = self._play_failing(quick, cases)
        tab = self._new_tab(self.tab.browser, real_clock=True)
        try:
            slow = self._surface(tab)
            slow.pace = list(quick.times)
            seen = self._play_failing(slow, cases)
            troubles.ensure_scripts_loaded(self.network, slow.errors)
            if not self.conventions.examples.get("a win"):
                troubles.ensure_styles_loaded(self.network)
            if expected is None or seen != expected:
                raise troubles.unconfirmed(self._clicks(cases[-1]))
            self.evidence[cases[-1].actions] = _Evidence(tab.screenshot(), slow.errors)
        except UnsettledError as error:
            raise troubles.explain(error, tab, self.program.dialect) from None
        finally:
            tab.close()

    def _play_failing(self, surface: PageSurface, cases: Sequence[Case]) -> _Failing | None:
        """Return how the last game goes wrong, or None if it does not."""
        subject = _PageSubject(self, surface)
        if len(cases) > 1 and cases[-2].actions in self.preludes:
            subject.prelude = cases[-2].actions
        steps: list[Observation] = []
        try:
            for observation in subject.play(cases[-1].actions):
                steps.append(replace(observation, log=""))
        except EngineError as error:
            return _Failing(steps, error.kind)
        return _Failing(steps) if subject.reader.has_gone_wrong else None

    def _evidence_for(self, case: Case) -> _Evidence:
        return self.evidence.get(case.actions, _Evidence())

    def _clicks(self, case: Case) -> str:
        columns = [action.column for action in case.actions if isinstance(action, Drop)]
        return " ".join(str(column + 1) for column in columns if 0 <= column < self.size.columns)

    def _hints(self, case: Case) -> Iterator[str]:
        if case.actions not in self.evidence:
            yield "The run was stopped before this was confirmed with the real clock."
        for error in self._evidence_for(case).errors[-2:]:
            yield f"The page threw: {error}."
        if clicks := self._clicks(case):
            menu = f"press {self.method.describe_start()}, and " if self.method.start else ""
            yield f"To see it, {menu}click these columns, counting from 1 on the left: {clicks}"

    def _unreported_errors(self) -> list[str]:
        reported = [error for evidence in self.evidence.values() for error in evidence.errors]
        unreported = []
        for error in self.tab.errors:
            if not any(error in line for line in reported):
                unreported.append(error)
        return unreported

    def _describe(self) -> Iterator[str]:
        """Yield what was settled. What is not checked comes first, since a short report is cut."""
        if self.found.has_unread_discs:
            yield "Some discs could not be read, so whose they are is not checked."
        if not self.preludes:
            yield 'No "play again" was found, so it is not checked. Name it under page.again.'
        yield from self.conventions.describe()
        if self.method.start:
            yield f"A game starts by pressing {self.method.describe_start()}."
        yield f"A move is a click on {self.method.describe_aim()}."
        if self.preludes and self.prober.pressed_again:
            yield f"Another game starts by pressing {shown(self.prober.pressed_again, 40)}."

"""This is `--as page`, which probes a game in a web page and makes a target of it."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from itertools import chain
from pathlib import Path
from threading import RLock

from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.search.plan import Profile
from c4conformance.store.dialect import Dialect
from c4conformance.subjects.drivers.page import troubles
from c4conformance.subjects.drivers.page.browser import Browser
from c4conformance.subjects.drivers.page.network import Network
from c4conformance.subjects.drivers.page.settling import MethodFinder
from c4conformance.subjects.drivers.page.site import Site
from c4conformance.subjects.drivers.page.surface import PLAYING, PageSurface, ShownSurface
from c4conformance.subjects.drivers.page.tab import PageSettings, Tab
from c4conformance.subjects.drivers.program import Program, greeting
from c4conformance.subjects.drivers.slow import short_controls, short_plans
from c4conformance.subjects.engines.connection import CheckTarget, EngineError
from c4conformance.subjects.engines.driver import DriverTraits, UnsettledError
from c4conformance.subjects.subject import Observation
from c4conformance.subjects.surfaces import games, names
from c4conformance.subjects.surfaces.driver import SurfaceGame
from c4conformance.subjects.surfaces.learning import learn
from c4conformance.subjects.surfaces.reading import SurfaceSubject
from c4conformance.subjects.surfaces.surface import RULES as SURFACE_RULES
from c4conformance.subjects.surfaces.surface import Text, View
from c4conformance.subjects.surfaces.words import Words
from c4conformance.text import printable, shown
from c4reference.actions import Action
from c4reference.errors import InputError

RULES = SURFACE_RULES - {"drop.bad-column", "program.forfeit"}
"""A page has nowhere to click for a column off the grid."""

_STEPS: dict[Profile, int] = {"quick": 800, "standard": 4_000, "thorough": 25_000}
"""This is each profile's budget of steps. `standard` can play every line of the classic grid."""
_CONTROL_STEPS = 300
_EXPERIMENT_STEPS = 200
_REQUEST_COST = 500
"""A move costs this many of an engine's replies. With its share of a reload, it takes some 20 ms.
This leaves 25 tries to shrink a game."""


def drive(program: Program) -> CheckTarget:
    """Probe a page. Raises InputError if it cannot be opened, or cannot be played."""
    if len(program.command) != 1 or program.python:
        hint = "Give one HTML file, folder or URL after --, and no --python."
        raise InputError("--as page takes one page", hint)
    with ExitStack() as resources:
        target = _PageGame(program, resources).target()
        return replace(target, clean_up=resources.pop_all().close, one_at_a_time=True)


class _PageSubject(SurfaceSubject):
    """This subject locks the shared tab, and adds the page's evidence to any UnsettledError."""

    _tab_lock = RLock()
    """This lock is needed because a closed connection may still be in the middle of a move."""

    def __init__(self, page: "_PageGame", surface: PageSurface) -> None:
        super().__init__(surface, page.conventions, page.opening)
        self.tab = surface.tab
        self.dialect = page.program.dialect

    def reset(self) -> None:
        with self._tab_lock, troubles.explaining(self.tab, self.dialect):
            super().reset()

    def act(self, action: Action) -> None:
        with self._tab_lock, troubles.explaining(self.tab, self.dialect):
            super().act(action)


class _PageGame(SurfaceGame):
    """This is a page under test, with its server, its browser and all that probes have settled."""

    def __init__(self, program: Program, resources: ExitStack) -> None:
        super().__init__(program)
        self.dialect = program.dialect.page
        self.screenshots: dict[tuple[Action, ...], bytes | None] = {}
        self.errors: dict[tuple[Action, ...], list[str]] = {}
        """This holds what the page threw in each failing game that the real clock confirmed."""

        site = resources.enter_context(closing(Site(program.command[0])))
        files = {url: program.dialect_folder / file for url, file in self.dialect.files.items()}
        self.network = Network(site, files, program.allow_static)
        flags = self.network.browser_flags()
        self.window = None
        if program.show:
            self.window = resources.enter_context(closing(Browser(flags, is_visible=True)))
        browser = resources.enter_context(closing(Browser(flags)))
        self.tab = self._new_tab(browser, self.dialect.real_clock)
        try:
            self._probe()
        except (EngineError, UnsettledError) as error:
            raise troubles.explain(error, self.tab, program.dialect) from None

    def _new_tab(self, browser: Browser, real_clock: bool = True) -> Tab:
        answers = tuple(map(str, self.dialect.answers))
        settings = PageSettings(self.size.columns, self.size.rows, answers, real_clock)
        return Tab(browser, self.network, settings, self.program.timeouts)

    def _probe(self) -> None:
        """Find how the page is played, what it says, and whether it offers another game."""
        method = MethodFinder(self.tab, self.dialect, self.size).find()
        self.network.may_fetch = False
        self.tab.has_real_mouse = method.needs_real_mouse
        words = Words(win=self.dialect.win, loss=self.dialect.loss, draw=self.dialect.draw)
        self.prober = prober = PageSurface(self.tab, method, self.size, words, self.dialect.again)

        self._learn_words()
        prober.words = self.conventions.words
        prober.announces_wins = self.conventions.announces_wins
        # A last disc is often highlighted, and then cannot be read.
        self.has_unread_discs = prober.unread_discs > 2 * len(self.probe_games)

        subject = self.subject_on(prober)
        for columns in games.prelude_games(self.scope)[:2]:
            with suppress(EngineError):
                list(subject.play(games.as_actions(columns)))
                if not subject.reader.has_gone_wrong and prober.play_again():
                    self.preludes.append(columns)
        if not self.conventions.announces_wins:
            troubles.ensure_scripts_loaded(self.network, list(self.tab.errors))

    def _learn_words(self) -> None:
        prober = self.prober
        prober.start()
        first = prober.snapshots[0]
        prober.words = prober.words.with_usual(first.all_lines)
        opening = [View(text=tuple(map(Text, first.all_lines)), prompt=PLAYING)]
        played = {game: self._play_to_the_end(game) for game in self.probe_games}

        # Learn what the page says to a click on a full column, if the game then goes on.
        refusals = []
        views = self._play_for_views([0] * (self.size.rows + 1) + [1])
        if len(views) == self.size.rows + 3 and not prober.has_ended:
            new_lines = [line for line in views[-2].text if line not in views[-3].text]
            refusals.append(View(text=tuple(new_lines)))
        found = learn(prober.marks, prober.words, opening, played, refusals, first.answers)

        # See whether the same disc starts when Math.random gives 1 - x in place of x.
        usual_boards = [view.boards for view in self._play_for_views([2])]
        if self.tab.is_open:
            self.tab.mirror_random_numbers()
        if usual_boards != [view.boards for view in self._play_for_views([2])]:
            found = replace(found, has_one_starter=False, counts_from_one=False)

        # Take Player 1 for the starter if any win says so, even on a page that lists both players.
        if found.counts_from_one and not found.names_winner:
            for game, views in played.items():
                winners = names.Announcement(views[-1].text, found.words).winners([names.NUMBERED])
                if winners == {(len(game.columns) - 1) % 2}:
                    found = replace(found, proven_names=names.NUMBERED, names_winner=True)
                    break
        self.conventions = found

    def _play_for_views(self, columns: Sequence[int]) -> list[View]:
        """Play some moves, as far as the page goes. The check will show why it went no further."""
        views = []
        with suppress(EngineError):
            views.append(self.prober.start())
            for view in filter(None, map(self.prober.choose, columns)):
                views.append(view)
        return views

    def _play_to_the_end(self, game: games.ProbeGame) -> list[View]:
        """Play a game. If it ends in no known words, see whether the page takes another move."""
        views = self._play_for_views(game.columns)
        if len(views) > len(game.columns) and not game.is_drawn and not self.prober.has_ended:
            self.prober.announces_wins = False
            with suppress(EngineError):
                views[-1] = self.prober.look_again() or views[-1]
            self.prober.announces_wins = True
        return views

    def target(self) -> CheckTarget:
        rules = self.checkable_rules() & RULES
        if not self.conventions.announces_wins:  # A full board looks the same, noticed or not.
            rules.remove("draw.full-grid")
        words, start = self.conventions.words, self.prober.method.start
        settled = replace(self.dialect, start=start, win=words.win, draw=words.draw)
        driver = DriverTraits(
            kind=self.program.kind,
            rules=frozenset(rules),
            untested_reason="a page does not show it",
            conventions=tuple(self._describe()),
            dialect=Dialect(page=settled),
            hints=self._hints,
            confirm=self._confirm,
            screenshot=lambda case: self.screenshots.get(case.actions),
            warnings=self._warnings,
            plan=short_plans(_STEPS, self.extra_games),
            controls=short_controls(_CONTROL_STEPS),
            request_cost=_REQUEST_COST,
            experiment_steps=_EXPERIMENT_STEPS,
            replays=1,
        )
        name = self.program.command[0]
        if self.network.site.server:
            name = Path(name).resolve().name
        hello = greeting(name, self.edition, self.options)
        return self.program.target(self._new_subject, hello, driver, memory=self.memory(True))

    def _surface(self, tab: Tab, kind: type[PageSurface] = PageSurface) -> PageSurface:
        surface = kind(tab, self.prober.method, self.size, self.prober.words, self.dialect.again)
        surface.announces_wins = self.conventions.announces_wins
        return surface

    def _new_subject(self) -> SurfaceSubject:
        """Return a subject. With --show, the first plays in a window, and the rest headless."""
        window, self.window = self.window, None
        if window:
            return _PageSubject(self, self._surface(self._new_tab(window), ShownSurface))
        return _PageSubject(self, self._surface(self.tab))

    def _confirm(self, cases: Sequence[Case]) -> None:
        """Play a failing game with the real clock and mouse. Raise UnsettledError if it differs."""
        fast_surface = self._surface(self.tab)
        expected = self._play_failing(fast_surface, cases)
        tab = self._new_tab(self.tab.browser)
        with closing(tab), troubles.explaining(tab, self.program.dialect):
            real_surface = self._surface(tab)
            real_surface.pace = list(fast_surface.times)
            seen = self._play_failing(real_surface, cases)
            troubles.ensure_scripts_loaded(self.network, real_surface.errors)
            if not self.conventions.examples.get("a win"):
                troubles.ensure_styles_loaded(self.network)
            if not expected or seen != expected:
                raise troubles.unconfirmed_error(self._clicks(cases[-1]))
            self.screenshots[cases[-1].actions] = tab.screenshot()
            self.errors[cases[-1].actions] = real_surface.errors

    def _play_failing(self, surface: PageSurface, cases: Sequence[Case]) -> list[Observation | str]:
        """Return the last case's observations and the kind of any error, or [] if it passes."""
        subject = _PageSubject(self, surface)
        if len(cases) > 1 and games.columns_of(cases[-2].actions) in self.preludes:
            subject.prelude = cases[-2].actions
        steps: list[Observation | str] = []
        try:
            for observation in subject.play(cases[-1].actions):
                steps.append(replace(observation, log=""))
        except EngineError as error:
            return [*steps, error.kind]
        return steps if subject.reader.has_gone_wrong else []

    def _clicks(self, case: Case) -> str:
        columns = games.columns_of(case.actions)
        return " ".join(str(column + 1) for column in columns if 0 <= column < self.size.columns)

    def _hints(self, case: Case) -> Iterator[str]:
        if case.actions not in self.errors:
            yield "The run was stopped before this was confirmed with the real clock."
        for error in self.errors.get(case.actions, [])[-2:]:
            yield f"The page threw: {error}."
        if clicks := self._clicks(case):
            method = self.prober.method
            menu = f"press {method.describe_start()}, and " if method.start else ""
            yield f"To see it, {menu}click these columns, counting from 1 on the left: {clicks}"

    def _warnings(self) -> Iterator[str]:
        """Yield what the page's author should know, though it broke no rule."""
        reported = "\n".join(chain(*self.errors.values()))
        for error in [error for error in self.tab.errors if error not in reported][:3]:
            yield f"The page threw: {printable(error, 300)}."
        if blocked := troubles.list_addresses(self.network.blocked()):
            yield f"The page was played without {blocked}, as it may reach only its own origin."

    def _describe(self) -> Iterator[str]:
        """Yield the report's notes. What is not checked comes first, as a short report is cut."""
        method = self.prober.method
        if self.has_unread_discs:
            yield "Some discs could not be read, so whose they are is not checked."
        if not self.preludes:
            yield 'No "play again" was found, so it is not checked. Name it under page.again.'
        yield from self.conventions.describe()
        if method.start:
            yield f"A game starts by pressing {method.describe_start()}."
        yield f"A move is a click on {method.describe_click()}."
        if self.preludes and self.prober.pressed_again:
            yield f"Another game starts by pressing {shown(self.prober.pressed_again, 40)}."

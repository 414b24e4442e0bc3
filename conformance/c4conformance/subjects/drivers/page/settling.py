"""This module finds out how a page is played: its menu, its board, the click and the wait.

Nothing is taken on trust. A way of playing is accepted only when a few moves made that way show
discs of two kinds, each where it belongs.
"""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.store.dialect import PageDialect
from c4conformance.subjects.drivers.page import legend, menus
from c4conformance.subjects.drivers.page.legend import Legend, Looks
from c4conformance.subjects.drivers.page.tab import ClickSpot, Lattice, PageState, Tab
from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.subjects.surfaces.driver import wrong_size_error
from c4conformance.subjects.surfaces.games import OPENING
from c4conformance.text import listed, shown
from c4reference.layout import Layout

LONG_WAIT = 6.0
"""Any fall or message is over in this many seconds. No wait is longer, as a turn may be timed."""
_WAITS_TO_TRY = (0.1, 0.6, 1.5, 3.0, 4.5, LONG_WAIT)
_MAX_PRESSES = 6
_MENU_HINT = "If it has a menu, say what to press in a dialect."


class Method(Struct, frozen=True, kw_only=True):
    """A method is all that is needed to start a game on the page, make a move and read it."""

    start: tuple[str, ...] = ()
    """These are the labels of the controls to press first."""
    start_wait: float = 1.0
    grid: Lattice = Lattice()
    bottom: int = 0
    """This is the lattice's row that is the board's lowest. Some pages draw the stand under it."""
    spot: ClickSpot | None = None
    """This says where to click. None stands for the cell in which the disc will land."""
    wait: float = LONG_WAIT
    legend: Legend = Legend({})
    needs_real_mouse: bool = True

    def spot_at(self, height: int) -> ClickSpot:
        """Return where to click in a column that holds this many discs."""
        return self.spot or ClickSpot(row=min(self.bottom + height, len(self.grid.ys) - 1))

    def describe_start(self) -> str:
        return listed([shown(label, 40) for label in self.start])

    def describe_click(self) -> str:
        if self.spot is None:
            return "the cell where the disc will land"
        if self.spot.buttons is not None:
            return "the column's button"
        return "the space above the column" if self.spot.row is None else "the top of the column"


class NoGameError(UnsettledError):
    """No way was found to play a game for two on the page. It may help to say what to press."""


class InertPageError(NoGameError):
    """Nothing happens on the page at all, perhaps because a script is missing or broken."""


def load_and_start(tab: Tab, method: Method) -> PageState:
    """Load the page afresh, and go through its menu."""
    tab.grid = method.grid
    snapshot = tab.load(method.start_wait)
    for label in method.start:
        pressed = tab.press(label, method.start_wait)
        if pressed is None:
            snapshot = snapshot.followed_by(tab.wait(LONG_WAIT))
            pressed = tab.press(label, method.start_wait)
        if pressed is None:
            labels = [shown(control.label, 40) for control in tab.controls() if control.is_button]
            buttons = listed(labels[:12]) if labels else "no button"
            hint = f"Give its text, or a CSS selector. The page has {buttons}."
            raise UnsettledError(f"the page has no {shown(label, 80)} to press", hint)
        snapshot = snapshot.followed_by(pressed)
    return snapshot


class MethodFinder:
    """A method finder tries ways to play a page, the likeliest first."""

    def __init__(self, tab: Tab, dialect: PageDialect, size: Layout) -> None:
        self.tab = tab
        self.dialect = dialect
        self.size = size
        self.best_error: NoGameError = InertPageError("the page shows no board", _MENU_HINT)
        """This is the best explanation so far of why no game could be played."""
        self.has_met_computer = False

    def find(self) -> Method:
        """Return the method. Raise UnsettledError if there is none, or EngineError."""
        method = self._search_menu()
        rows, heights = self._fill_a_column(method)
        columns = len(method.grid.xs)
        if (columns, rows) != (self.size.columns, self.size.rows):
            raise wrong_size_error(columns, rows, self.size)
        if self.dialect.real_clock:
            return method
        self.tab.has_real_mouse = False
        return replace(method, needs_real_mouse=self._fill_a_column(method)[1] != heights)

    def _search_menu(self) -> Method:
        method = Method(start=self.dialect.start, start_wait=max(1.0, self.dialect.wait or 0))
        tried = list(method.start)
        is_on_another_page = False
        for _ in range(_MAX_PRESSES):
            if found := self._find_board(method):
                return found
            if load_and_start(self.tab, method).has_reloaded and not is_on_another_page:
                is_on_another_page = True
                tried.clear()  # That page may have a "Start" of its own.
            label = menus.next_start_label(self.tab.controls(), tried)
            if label is None or (label == menus.ANYWHERE and self.has_met_computer):
                break
            tried.append(label)
            method = replace(method, start=(*method.start, label))
        if self.has_met_computer:
            raise self.best_error
        # A title or a countdown may cover the board for a while.
        useful = tuple(label for label in method.start if label != menus.ANYWHERE)
        for start in dict.fromkeys((self.dialect.start, useful)):
            if found := self._find_board(Method(start=start, start_wait=LONG_WAIT)):
                return found
        raise self.best_error

    def _find_board(self, method: Method) -> Method | None:
        """Look for a board among the elements, and then in a picture, and try to play on it."""
        for in_picture in (False, True):
            load_and_start(self.tab, method)
            if grid := self.tab.find_grid(in_picture):
                self.tab.grid = grid
                found, is_computer = self._find_click(replace(method, grid=grid))
                if found or is_computer:
                    return found
        return None

    def _find_click(self, method: Method) -> tuple[Method | None, bool]:
        """Return the way to click that drops discs, if any, and whether a computer replied."""
        if isinstance(self.best_error, InertPageError):
            hint = f"Does it load its script? {_MENU_HINT}"
            self.best_error = InertPageError("no disc drops when the board is clicked", hint)
        untouched = self.tab.wait(0)
        column = _opening(method.grid)[0]
        for candidate in self._ways_to_click(method):
            before = self.tab.hover(column, candidate.spot_at(0))
            after = self.tab.drop(column, candidate.spot_at(0), LONG_WAIT)
            if before.looks and after.looks and legend.changed_cells(before.looks, after.looks):
                if found := self._verify_with_opening(candidate):
                    return found, False
                if legend.shows_computer_reply(before.looks, after.looks):
                    self.has_met_computer = True
                    self.best_error = NoGameError(
                        "the page answers each move with one of its own",
                        "A game against the computer cannot be checked. If the page has a game "
                        "for two players, say what to press in a dialect.",
                    )
                    return None, True
                if isinstance(self.best_error, InertPageError) and not self.tab.errors:
                    cause = "the board changes when it is clicked, but not by one disc a move"
                    hint = "If it has a menu, or a move takes over 6 s, say so in a dialect."
                    self.best_error = NoGameError(cause, hint)
            if after.navigation:
                cause = f"the page leaves for {shown(after.navigation, 200)} when it is clicked"
                self.best_error = NoGameError(cause, "A check follows no link to another site.")
            if (after.looks, after.lines) != (untouched.looks, untouched.lines):
                untouched = load_and_start(self.tab, candidate)
        return None, False

    def _ways_to_click(self, method: Method) -> list[Method]:
        top = len(method.grid.ys) - 1
        spots: list[ClickSpot | None] = [ClickSpot(row=top), ClickSpot(row=top - 1)]
        spots += [ClickSpot(buttons=0), ClickSpot(buttons=1), ClickSpot(), None]
        if top < self.size.rows:  # There is no header row to skip.
            del spots[1]
        return [*(replace(method, spot=spot) for spot in spots), replace(method, bottom=1)]

    def _verify_with_opening(self, method: Method) -> Method | None:
        """Play the opening, more slowly each time, until it shows discs where they belong."""
        columns = _opening(method.grid)
        boards: list[Looks] = []
        for wait in (self.dialect.wait,) if self.dialect.wait else _WAITS_TO_TRY:
            method = replace(method, wait=wait)
            boards = self._play_for_looks(method, columns)
            if not self.tab.is_open:
                break
            # One more snapshot shows a disc that was still falling, or a computer's late reply.
            later = self.tab.wait(LONG_WAIT / 2).looks
            if len(boards) <= len(columns) or later is None:
                continue
            for bottom in range(len(method.grid.ys) - 2):
                if found := legend.legend_of_opening([*boards, later], columns, bottom):
                    return replace(method, bottom=bottom, legend=found)
        return self._as_faulty_game(method, columns) if len(boards) > 2 else None

    def _as_faulty_game(self, method: Method, columns: Sequence[int]) -> Method | None:
        """Accept a board on which two clicks leave two discs, so that the check can fail it."""
        boards = self._play_for_looks(method, columns[:2])
        found = legend.legend_of_two_moves(boards) if len(boards) == 3 else None
        if found is None:
            return None
        partial_legend, cells = found
        has_spare_rows = len(method.grid.ys) > self.size.rows
        if has_spare_rows and cells[0] != (columns[0], method.bottom):
            return None
        pictures = {self.tab.picture_of_cell(*cell) for cell in cells}
        if 2 not in partial_legend.owners.values() and len(pictures) > 1:
            hint = "The two players' discs must differ in colour, picture or text."
            raise UnsettledError("the two players' discs cannot be told apart", hint)
        return replace(method, legend=partial_legend)

    def _play_for_looks(self, method: Method, columns: Sequence[int]) -> list[Looks]:
        """Play some moves. Return the looks before and after each, as long as a board is shown."""
        load_and_start(self.tab, method)
        snapshots = [self.tab.hover(columns[0], method.spot_at(0))]
        with suppress(EngineError):  # The check will show the hang or the crash.
            for move, column in enumerate(columns):
                spot = method.spot_at(columns[:move].count(column))
                snapshots.append(self.tab.drop(column, spot, method.wait))
        boards = []
        for snapshot in snapshots:
            if snapshot.looks is None:
                break
            boards.append(snapshot.looks)
        return boards

    def _fill_a_column(self, method: Method) -> tuple[int, list[int]]:
        """Return the board's rows, and the number of discs in a column after each click on it."""
        most = len(method.grid.ys) - method.bottom
        boards = self._play_for_looks(method, [1] * (most + 1))
        from_bottom_row = [looks[method.bottom :] for looks in boards]
        return legend.count_rows(from_bottom_row, method.legend, self.size.rows)


def _opening(grid: Lattice) -> Sequence[int]:
    if len(grid.xs) > max(OPENING):
        return OPENING
    return (0, 1, 1, len(grid.xs) - 1, 0, 1)

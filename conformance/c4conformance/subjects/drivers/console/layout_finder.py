"""This module finds a console game's screen layout from probe games, or says why it cannot."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal

from msgspec import UNSET
from msgspec.structs import replace

from c4conformance.store.dialect import Dialect, spelling
from c4conformance.store.dialect_files import dialect_text
from c4conformance.subjects.drivers.console import grid as grids
from c4conformance.subjects.drivers.console.grid import Base, Grid, ScreenLayout, Splitter, key
from c4conformance.subjects.drivers.console.run import Inputs, Reply, probe, transcript
from c4conformance.subjects.drivers.console.screen import text_of
from c4conformance.subjects.engines.children import describe_status
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.subjects.surfaces.driver import wrong_size_error
from c4conformance.subjects.surfaces.games import OPENING, pattern_of
from c4conformance.subjects.surfaces.surface import Board, Pattern, View, discs_on
from c4conformance.subjects.surfaces.words import shape
from c4conformance.text import shown
from c4reference.layout import Layout
from c4reference.settings import MAX_SPACES_A_SIDE

_LEFT, _RIGHT = min(OPENING), max(OPENING)
_SPARE_COLUMN = 4
"""The opening leaves this column empty."""
_MOVE_HINT = 'If each move takes more than a column, say what, as in move: ["drop", "{column}"].'


def _pattern(moves: Sequence[int]) -> Pattern:
    """Return the part of the board that the opening takes up, and any disc played beyond it."""
    empty = dict.fromkeys(product(range(_RIGHT - _LEFT + 1), range(3)), 0)
    return empty | pattern_of([move - _LEFT for move in moves])


def _board_after(grid: Grid, columns: Sequence[int]) -> Board:
    return grid.marks.board(pattern_of(columns), grid.columns, grid.rows)


class LayoutFinder:
    """A layout finder looks for a game's board, typing numbers or letters as `zero_key` says.

    `zero_key` is 0, "a" or "A". A move is the number to type, or a letter's index in the alphabet.
    """

    def __init__(self, inputs: Inputs, zero_key: Base, size: Layout) -> None:
        self.inputs = inputs
        self.zero_key = zero_key
        self.size = size
        self.other_size: tuple[int, int] | None = None
        """These are the columns and rows of the board, if one of another size was found."""
        self._played: dict[tuple[int, ...], list[Reply]] = {}

    def play(self, *moves: int) -> list[Reply]:
        if moves not in self._played:
            keys = [key(self.zero_key, move) for move in moves]
            self._played[moves] = probe(self.inputs, keys).moves
        return self._played[moves]

    @property
    def opening(self) -> list[Reply]:
        return self.play(*OPENING)

    def layouts(self) -> list[ScreenLayout]:
        """Return the layouts that fit: none, one, or two if columns may count from 0 or 1."""
        if len(self.opening) <= len(OPENING):
            return []
        columns, rows = self.size.columns, self.size.rows
        for splitter, grid in self._grids():
            first = 0 if self._count_accepted(splitter, grid, [0]) else 1
            width, height = self._measure(splitter, grid, first, columns + 1, rows + 1)
            if width > columns or height > rows:
                most = MAX_SPACES_A_SIDE
                self.other_size = self._measure(splitter, grid, first, most, most)
                break
            # A column or row that is drawn but cannot be played is a bug, not a smaller board.
            bases: list[Literal[0, 1]] = [1, 0]
            if first == 0 or width == columns:
                bases = [1] if first else [0]
            fitting = [self._full_layout(splitter, grid, base, width) for base in bases]
            if any(fitting):
                return [layout for layout in fitting if layout]
            if (width, height) != (columns, rows):
                self.other_size = self.other_size or (width, height)
        return []

    def _grids(self) -> Iterator[tuple[Splitter, Grid]]:
        """Yield each splitter and grid with which the opening's discs appear one by one."""
        for splitter in grids.all_splitters():
            lines = splitter.lines(self.opening[-1].page)
            for grid in grids.grids_showing(lines, _pattern(OPENING)):
                if self._count_discs_shown(splitter, grid, OPENING) == len(OPENING):
                    yield splitter, grid

    def _measure(
        self, splitter: Splitter, grid: Grid, first: int, columns: int, rows: int
    ) -> tuple[int, int]:
        """Return how many columns and rows take a disc, up to these numbers."""
        more_columns = self._count_accepted(splitter, grid, range(_RIGHT + 1, first + columns))
        height = self._count_accepted(splitter, grid, [_SPARE_COLUMN] * rows)
        return _RIGHT + 1 - first + more_columns, height

    def _count_accepted(self, splitter: Splitter, grid: Grid, more: Sequence[int]) -> int:
        """Count how many of these moves, after the opening, put a disc where it belongs."""
        return max(0, self._count_discs_shown(splitter, grid, (*OPENING, *more)) - len(OPENING))

    def _count_discs_shown(self, splitter: Splitter, grid: Grid, moves: Sequence[int]) -> int:
        # The other player may have started this run.
        swapped = grid.marks._replace(first=grid.marks.second, second=grid.marks.first)
        most = 0
        for marked in (grid, replace(grid, marks=swapped)):
            for discs, reply in enumerate(self.play(*moves)[1:], 1):
                if marked.find(splitter.lines(reply.page), _pattern(moves[:discs])) is None:
                    break
                most = max(most, discs)
        return most

    def _full_layout(
        self, splitter: Splitter, part_grid: Grid, base: Literal[0, 1], width: int
    ) -> ScreenLayout | None:
        """Return the layout at its full size, if it reads every board of the opening rightly."""
        columns, rows = self.size.columns, self.size.rows
        lines = splitter.lines(self.opening[-1].page)
        bottom = part_grid.find(lines, _pattern(OPENING)) or 0
        lowest_rows = [lines[bottom + row * part_grid.up] for row in range(3)]
        grid = replace(
            part_grid, left=part_grid.offset_of(base - _LEFT), columns=columns, rows=rows
        )
        is_drawn = width == columns or grid.offset_of(columns - 1) < len(lowest_rows[0])
        if grid.left < 0 or not is_drawn:
            return None
        layout = ScreenLayout(self.zero_key or base, splitter, grid.with_frame(lowest_rows))
        for discs, reply in enumerate(self.opening[1:], 1):
            expected = _board_after(grid, [move - base for move in OPENING[:discs]])
            if layout.view(reply).boards[-1:] != (expected,):
                return None
        return layout

    def faulty_layout(self) -> ScreenLayout | None:
        """Return the layout of a game that takes a first move anywhere, and then breaks a rule."""
        bases: tuple[Literal[0, 1], ...] = (0,) if self.zero_key else (0, 1)
        if len(self.opening) < 2 or self.opening[1].status is not None:
            return None
        for base in bases:
            first_moves = []
            for column in range(self.size.columns):
                replies = self.play(base + column)
                if len(replies) < 2:
                    return None
                first_moves.append(replies[1])
            for splitter in grids.all_splitters():
                screens = [splitter.lines(reply.page) for reply in first_moves]
                if grid := grids.grid_of_first_moves(screens, self.size.rows):
                    layout = ScreenLayout(self.zero_key or base, splitter, grid)
                    layout = self._with_second_mark(layout, base)
                    if self._shows_fault(layout, base):
                        return layout
        return None

    def _with_second_mark(self, layout: ScreenLayout, base: int) -> ScreenLayout:
        """Return the layout with the second player's mark, if the second move's column shows it."""
        grid = layout.grid
        for reply in self.opening[2:3]:
            for line in layout.splitter.lines(reply.page):
                token = grids.token_at(line, grid.offset_of(OPENING[1] - base))
                marks = grid.marks._replace(second=token)
                marked = replace(layout, grid=replace(grid, marks=marks))
                if token not in grid.marks and token in marked.view(reply).discs(marks.empty):
                    return marked
        return layout

    def _shows_fault(self, layout: ScreenLayout, base: int) -> bool:
        """Say whether the opening's first deviation is surely a bug.

        A correct game may show another prompt or a third mark, or reply with a move of its own.
        """
        marks = layout.grid.marks
        columns = [move - base for move in OPENING]
        views = layout.views(self.opening)
        before = _board_after(layout.grid, [])
        for discs, column in enumerate(columns, 1):
            if not _is_same_prompt(views[0], views[discs - 1]):
                return False
            if discs == len(views) or views[discs].has_crashed:
                return True
            if not views[discs].boards:
                return False
            board = views[discs].boards[-1]
            if board != _board_after(layout.grid, columns[:discs]):
                # An encoding that lacks the two discs may print both as the same sign, such as "?".
                may_be_mangled = marks.second == grids.UNSEEN and not marks.first.text.isalnum()
                is_one_disc = len(discs_on(board, marks.empty)) <= discs
                is_in_column = _changed_columns(before, board) == {column}
                return is_one_disc and is_in_column and not may_be_mangled
            if views[discs].exit:
                return True
            before = board
        return False


def _changed_columns(before: Board, after: Board) -> set[int]:
    changed = set()
    for old_row, new_row in zip(before, after, strict=True):
        changed |= {column for column, cell in enumerate(new_row) if cell != old_row[column]}
    return changed


def _is_same_prompt(first: View, second: View) -> bool:
    """Say whether two prompts differ by no more than a name."""
    own, other = set(shape(first.prompt).split()), set(shape(second.prompt).split())
    return own == other or (bool(own & other) and len(own ^ other) <= 2)


def probe_menu(inputs: Inputs) -> list[Reply]:
    """Return the opening and the reply to each answer. Raises UnsettledError if no game starts."""
    run = probe(inputs, [])
    if run.error:
        seen = f"{transcript(run.replies)}\n{run.error.log}".strip("\n")
        raise UnsettledError(run.error.cause, run.error.hint, seen)
    if (status := run.replies[-1].status) is not None:
        cause = f"the program {describe_status(status)} before it asked for a column"
        hint = "Give the command that starts a game, and any answers that its menu needs."
        raise UnsettledError(cause, hint, transcript(run.replies))
    return run.replies


def find_layout(
    inputs: Inputs, dialect: Dialect, size: Layout, menu: Sequence[Reply]
) -> tuple[ScreenLayout, LayoutFinder]:
    """Return the layout, and the finder that found it. Raises UnsettledError."""
    zero_keys: list[Base] = [0] if dialect.columns_from is not None else [0, "a", "A"]
    if dialect.console.letters_from:
        zero_keys = [dialect.console.letters_from]
    finders = [LayoutFinder(inputs, zero_key, size) for zero_key in zero_keys]
    prompts = [shape(reply.prompt) for reply in finders[0].opening[:2]]
    if len(prompts) == 2 and prompts[1] not in ("", prompts[0]):
        # The second prompt may be a pause for Enter, in words that are not recognised.
        with_pause = replace(inputs, pauses=frozenset(prompts[1:]))
        finders.append(LayoutFinder(with_pause, zero_keys[0], size))
    size_error = None
    for finder in finders:
        if layouts := finder.layouts():
            return _choose_layout(layouts, dialect, finder), finder
        if finder.other_size:
            size_error = wrong_size_error(*finder.other_size, size, transcript(finder.opening[-1:]))
            break
    for finder in finders[: len(zero_keys)]:
        if faulty := finder.faulty_layout():
            return _choose_layout([faulty], dialect, finder), finder
    raise size_error or _board_error(dialect, menu, finders[0])


def _board_error(dialect: Dialect, menu: Sequence[Reply], finder: LayoutFinder) -> UnsettledError:
    replies = finder.opening
    keys = [key(finder.zero_key, move) for move in OPENING]
    if replies and replies[-1].has_crashed:
        cause = f"the program crashed when it was given {' '.join(keys[: len(replies) - 1])}"
        hint = f"Fix the crash. If it was at a menu, give the answers in a dialect. {_MOVE_HINT}"
        replies = replies[-2:]
    elif replies and replies[-1].status is None and len(replies) <= len(keys):
        cause = f"the program asked for nothing more once given {' '.join(keys[: len(replies)])}"
        hint = "Look for an endless loop. If it is slow, raise --timeout."
        replies = replies[-1:]
    else:
        cause = "no board showed the discs of two players, each in the column that was typed"
        hint = (
            "If there is a menu, or a request for names, give the answers in a dialect, and choose "
            f"two players: a game against the computer cannot be checked. {_MOVE_HINT}"
        )
        replies = replies[:3]
    name, question = "answers", 'A list of lines, as in ["2", "Ann", "Bo"].'
    # As many identical lines as a board has rows mean that the game is past any menu.
    lines = Counter(filter(None, re.sub(r"\d", "0", text_of(menu[-1].page)).splitlines()))
    if max(lines.values(), default=0) >= finder.size.rows and not dialect.console.move:
        name, question = "move", 'The lines of each move, as in ["drop", "{column}"].'
    seen = transcript([*menu[:-1], *replies])
    return UnsettledError(cause, hint, seen, dialect_text(dialect, {("console", name): question}))


def _choose_layout(
    layouts: Sequence[ScreenLayout], dialect: Dialect, finder: LayoutFinder
) -> ScreenLayout:
    """Choose among layouts that differ in their base, and check the dialect against the screen."""
    seen = transcript(finder.opening[-1:])
    base = dialect.columns_from
    if len(layouts) > 1 and base is None:
        base = _stated_base(text_of(finder.opening[0].page), finder.size.columns)
    if len(layouts) > 1 and base is None:
        cause = "neither 0 nor the last column's number is taken, so columns may count from 0 or 1"
        question = dialect_text(dialect, {("columns_from",): "0 or 1"})
        raise UnsettledError(cause, "Say which in a dialect.", seen, question)
    layout = next((layout for layout in layouts if layout.base == base), layouts[0])
    given, found = dialect.board, layout.board_dialect()
    comparisons: dict[str, tuple[object, list[object]]] = {
        "columns_from": (UNSET if base is None else base, [layout.base]),
        "order": (given.order or UNSET, [found.order]),
        "empty": (given.empty, [found.empty]),
        "first": (given.first, [found.first, found.second]),  # Either may start.
        "second": (given.second, [found.second, found.first]),
    }
    for name, (value, fitting) in comparisons.items():
        if value is not UNSET and spelling(value) not in map(spelling, fitting):
            claim = f"{name}: {shown(value)}"
            cause = f"the dialect has {claim}, but the screen shows {shown(fitting[0])}"
            raise UnsettledError(cause, "Correct that line, or leave it out.", seen)
    return layout


def _stated_base(text: str, columns: int) -> Literal[0, 1] | None:
    """Return the base that the game itself states, as in "1-7", "0 to 6" or "1 | 2 | ... | 7"."""
    bases: list[Literal[0, 1]] = []
    for base in (0, 1):
        numbers = [str(base + column) for column in range(columns)]
        as_range = rf"{numbers[0]} ?(?:-|to|and|\.\.) ?{numbers[-1]}"
        as_heading = r"\W+".join(numbers)
        if re.search(rf"(?<!\d)(?:{as_range}|{as_heading})(?!\d)", text):
            bases.append(base)
    return bases[0] if len(bases) == 1 else None

"""This module finds a board on a console game's screen, and reads it.

Nothing is assumed about marks or borders. A known position is played, and the board is wherever
evenly spaced tokens, on evenly spaced lines, show three different marks in that pattern.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product
from string import ascii_lowercase, ascii_uppercase
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.store.dialect import BoardDialect, Order
from c4conformance.subjects.drivers.console.run import TRACEBACK, Reply
from c4conformance.subjects.drivers.console.screen import BLANK, Line, Page, plain, text_of
from c4conformance.subjects.drivers.slow import FARTHEST_COLUMN
from c4conformance.subjects.engines.children import describe_status
from c4conformance.subjects.surfaces.surface import Board, Marks, Pattern, Text, Token, View

Base: TypeAlias = Literal[0, 1, "a", "A"]
"""A base is the key of the leftmost column."""

UNSEEN = Token("unseen")
"""This stands for the second player's mark until it is seen."""

_ROW_STEPS = (-1, 1, -2, 2, -3, 3, -4, 4, -5, 5)
"""These are the values to try for `Grid.up`. A row may take several lines, and run either way."""
_MAX_TOKENS_APART = 16
_MAX_TOKENS = 200
_MAX_LINES = 80
"""A board is looked for in this many lines, from the end."""
_BARS = frozenset("|│┃║¦,[]")


def token_at(line: Line, offset: int) -> Token:
    return line[offset] if 0 <= offset < len(line) else BLANK


def key(base: Base, column: int) -> str:
    """Return what to type for a column, which may be off the grid."""
    if isinstance(base, str):
        letters = ascii_lowercase if base == "a" else ascii_uppercase
        return letters[column] if 0 <= column < len(letters) else letters[-1]
    if abs(column) >= FARTHEST_COLUMN:  # Leave it unshifted, so that a report shows what was typed.
        return str(column)
    return str(base + column)


def _split_by_character(line: Line) -> Line:
    """Make a cell of each character, for wide discs that push the rest of their row along."""
    return tuple(token for token in line if token.text)


def _split_by_word(line: Line) -> Line:
    """Split at spaces and bars, for marks that are padded, as in NumPy's `[ 0. -1.]`."""
    return _split_at(line, _BARS | {" "})


def _split_at_bars(line: Line) -> Line:
    """Split only at bars and commas, for marks of different lengths, as in `[None, 'X', None]`."""
    return _split_at(line, _BARS)


def _split_masking_numbers(line: Line) -> Line:
    """Split into words and make all numbers alike, for empty spaces that show a number."""
    return tuple(Token("number") if cell.text.isdigit() else cell for cell in _split_by_word(line))


def _split_at(line: Line, separators: frozenset[str]) -> Line:
    cells = []
    for is_separator, group in groupby(line, lambda token: token.text in separators):
        if not is_separator:
            tokens = list(group)
            visible = [token for token in tokens if token.text.strip()]
            text = "".join(token.text for token in visible)
            cells.append(Token(text, (visible or tokens)[0].colour))
    return tuple(cells)


class Splitter(NamedTuple):
    """A splitter is one way to divide a line of the screen into cells."""

    is_coloured: bool
    """Colour is ignored if possible, since games also use it to highlight a disc or a line."""
    split: Callable[[Line], Line]

    def lines(self, page: Page) -> list[Line]:
        return [_split_line(line, self) for line in page]


@lru_cache(maxsize=4096)
def _split_line(line: Line, splitter: Splitter) -> Line:
    if not splitter.is_coloured:
        line = tuple(Token(token.text) for token in line)
    return splitter.split(line)


def all_splitters() -> Iterator[Splitter]:
    """Yield each splitter, the simplest first."""
    for is_coloured in (False, True):
        yield Splitter(is_coloured, tuple)
        for split in (_split_by_character, _split_by_word, _split_at_bars, _split_masking_numbers):
            yield Splitter(is_coloured, split)


class Grid(Struct, frozen=True):
    """A grid says where a board's cells are among lines of tokens, and how they are marked."""

    marks: Marks
    left: int
    across: int
    """This is the distance from one column's token to the next."""
    up: int
    """This is the distance from a row's line to that of the row above, so it is often negative."""
    columns: int = 0
    rows: int = 0
    frame: tuple[tuple[int, str], ...] = ()
    """These separators, each with its offset, are in every row. They tell rows from other lines."""

    def offset_of(self, column: int) -> int:
        return self.left + column * self.across

    def find(self, lines: Sequence[Line], pattern: Pattern) -> int | None:
        """Return the index of the bottom row's line in the last board that shows the pattern."""
        for bottom in reversed(range(len(lines))):
            if self._shows(lines, bottom, pattern):
                return bottom
        return None

    def _shows(self, lines: Sequence[Line], bottom: int, pattern: Pattern) -> bool:
        for (column, row), owner in pattern.items():
            number = bottom + row * self.up
            if not 0 <= number < len(lines):
                return False
            if token_at(lines[number], self.offset_of(column)) != self.marks[owner]:
                return False
        return True

    def row_on(self, line: Line) -> Line | None:
        """Return the cells of the row that a line shows, if it shows one."""
        if any(token_at(line, offset).text != text for offset, text in self.frame):
            return None
        row = tuple([token_at(line, self.offset_of(column)) for column in range(self.columns)])
        return row if set(row).issubset(self.marks) else None

    def boards(self, lines: Sequence[Line]) -> Iterator[tuple[range, Board]]:
        """Yield each board in order, with the numbers of the lines that it takes up."""
        rows = [self.row_on(line) for line in lines]
        step = abs(self.up)
        height = (self.rows - 1) * step + 1
        first = 0
        while first + height <= len(lines):
            board = tuple(filter(None, rows[first : first + height : step]))
            if len(board) < self.rows:
                first += 1
                continue
            yield range(first, first + height), board if self.up > 0 else board[::-1]
            first += height

    def with_frame(self, rows: Sequence[Line]) -> "Grid":
        """Return this grid, with the separators that stand between all the cells of these rows."""
        frame: list[tuple[int, str]] = []
        for shift in range(1, self.across):
            offsets = [self.offset_of(column) + shift for column in range(self.columns - 1)]
            texts = {token_at(line, offset).text for line, offset in product(rows, offsets)}
            if len(texts) == 1 and (text := texts.pop().strip()):
                frame += [(offset, text) for offset in offsets]
        return replace(self, frame=tuple(frame))


class ScreenLayout(Struct, frozen=True):
    """A screen layout holds all that is needed to type a column and to read a board."""

    base: Base
    splitter: Splitter
    grid: Grid

    def keys(self, columns: Sequence[int]) -> list[str]:
        return [key(self.base, column) for column in columns]

    def views(self, replies: Iterable[Reply]) -> list[View]:
        return list(map(self.view, replies))

    def view(self, reply: Reply) -> View:
        """Divide a reply into boards and text. A traceback quotes source, so it is left out."""
        lines = self.splitter.lines(reply.page)
        boards = list(self.grid.boards(lines))
        board_lines = {number for numbers, _ in boards for number in numbers}
        text = []
        for number, line in enumerate(reply.page):
            if reply.status and TRACEBACK.search(plain(line)):
                break
            if number not in board_lines and plain(line):
                colours = tuple([token.colour for token in line if token.text])
                text.append(Text(plain(line), colours))
        partial_rows = 0 if boards else sum(bool(self.grid.row_on(line)) for line in lines if line)
        return View(
            boards=tuple(board for _, board in boards),
            text=tuple(text),
            prompt=reply.prompt,
            exit="" if reply.status is None else describe_status(reply.status),
            has_crashed=reply.has_crashed,
            has_partial_board=partial_rows >= self.grid.rows // 2,
            log=text_of(reply.page),
        )

    def board_dialect(self) -> BoardDialect:
        order = Order.ROWS_FROM_TOP if self.grid.up < 0 else Order.ROWS_FROM_BOTTOM
        return BoardDialect(order, *map(str, self.grid.marks))


def grids_showing(lines: Sequence[Line], pattern: Pattern) -> Iterator[Grid]:
    """Yield each grid, as yet unsized, that shows a pattern with all three marks in row 0."""
    bottom_row = {space: owner for space, owner in pattern.items() if space[1] == 0}
    height = max(row for _, row in pattern)
    for bottom in reversed(range(len(lines))[-_MAX_LINES:]):
        lefts = range(min(len(lines[bottom]), _MAX_TOKENS))
        for left, across in product(lefts, range(1, _MAX_TOKENS_APART + 1)):
            if not _marks_at(lines, bottom_row, bottom, left, across, 0):
                continue
            for up in _ROW_STEPS:
                if 0 <= bottom + height * up < len(lines):
                    marks = _marks_at(lines, pattern, bottom, left, across, up)
                    if marks:
                        yield Grid(marks, left, across, up)


def _marks_at(
    lines: Sequence[Line], pattern: Pattern, bottom: int, left: int, across: int, up: int
) -> Marks | None:
    """Return the marks, if exactly three different tokens form the pattern at this position."""
    marks: dict[int, Token] = {}
    for (column, row), owner in pattern.items():
        token = token_at(lines[bottom + row * up], left + column * across)
        if marks.setdefault(owner, token) != token:
            return None
    if len(set(marks.values())) < 3:
        return None
    return Marks(marks[0], marks[1], marks[2])


def grid_of_first_moves(screens: Sequence[Sequence[Line]], rows: int) -> Grid | None:
    """Find the grid from a first move in each column, for a game that soon goes wrong.

    One line must show a single disc that moves along with the column, among just `rows` rows.
    """
    columns = len(screens)
    for from_end in range(1, min(_MAX_LINES, *map(len, screens)) + 1):
        lines = [screen[-from_end] for screen in screens]
        left = _first_difference(lines[0], lines[1])
        across = _first_difference(lines[1], lines[2]) - left
        if left < 0 or across <= 0:
            continue
        marks = Marks(token_at(lines[1], left), token_at(lines[0], left), UNSEEN)
        grid = Grid(marks, left, across, 0, columns, rows).with_frame(lines)
        empty_row = (marks.empty,) * columns
        wanted = [(*empty_row[:n], marks.first, *empty_row[n + 1 :]) for n in range(columns)]
        if [grid.row_on(line) for line in lines] != wanted:
            continue
        disc_line = len(screens[0]) - from_end
        for up in _ROW_STEPS:
            above = _count_empty_rows(grid, screens[0], disc_line, up)
            below = _count_empty_rows(grid, screens[0], disc_line, -up)
            is_visible = bool(grid.frame or marks.empty.text.strip())
            if above + 1 + below == rows and above > below and (is_visible or not below):
                return replace(grid, up=up)
    return None


def _first_difference(first: Line, second: Line) -> int:
    for offset in range(max(len(first), len(second))):
        if token_at(first, offset) != token_at(second, offset):
            return offset
    return -1


def _count_empty_rows(grid: Grid, lines: Sequence[Line], start: int, step: int) -> int:
    """Count the consecutive empty rows after line `start`, looking at every `step`th line."""
    count = 0
    for number in range(start + step, len(lines) if step > 0 else -1, step):
        if grid.row_on(lines[number]) != (grid.marks.empty,) * grid.columns:
            break
        count += 1
    return count

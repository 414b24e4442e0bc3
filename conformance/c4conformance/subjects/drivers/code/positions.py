"""This module has positions, the shapes of a program's board, and the games that probe it."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from random import Random
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from c4conformance.store.dialect import OUR_MARKS, Order, places
from c4reference.errors import InputError

DRAW: Final = "draw"
Verdict: TypeAlias = int | Literal["draw"] | None
"""A verdict is the winning player, a draw, or None while play goes on."""

FROM_TOP = (Order.ROWS_FROM_TOP, Order.COLUMNS_FROM_TOP)
BY_ROWS = (Order.ROWS_FROM_TOP, Order.ROWS_FROM_BOTTOM)
_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
VERTICAL = _DIRECTIONS.index((0, 1))
_WINS = 32
_DRAWS = 3
_TRIES = 12


class GridSize(Struct, frozen=True):
    """A size gives the grid's columns and rows, and the length of a winning line."""

    columns: int
    rows: int
    line: int

    def __str__(self) -> str:
        return f"{self.columns} columns by {self.rows} rows"


class BoardShape(Struct, frozen=True):
    """A shape says how a program puts a board's cells into lists."""

    order: Order
    is_flat: bool = False
    is_growing: bool = False
    """This is true if each column is a list of only its discs."""

    def lengths(self, size: GridSize) -> tuple[int, ...]:
        """Return the dimensions of an empty board: its list's length, and any inner list's."""
        if self.is_flat:
            return (size.columns * size.rows,)
        if self.is_growing:
            return size.columns, 0
        return (size.rows, size.columns) if self.order in BY_ROWS else (size.columns, size.rows)

    def places(self, size: GridSize) -> tuple[range, ...]:
        """Return the board's rows or columns, each as indexes into our flat, top-first grid."""
        return places(self.order, size.columns, size.rows)

    @property
    def words(self) -> tuple[str, str]:
        """The kind of inner list and the side that comes first, such as "row" and "top"."""
        line, _, end = self.order.partition("s-from-")
        return line, end


SHAPES = (
    *(BoardShape(order) for order in Order),
    BoardShape(Order.COLUMNS_FROM_BOTTOM, is_growing=True),
    *(BoardShape(order, is_flat=True) for order in Order),
)


class Position(Struct, frozen=True):
    """A position is a grid after some legal moves. Player 0 moves first, and player 1 second."""

    size: GridSize
    stacks: tuple[tuple[int, ...], ...]
    """Each stack lists the players whose discs are in one column, from the bottom."""
    discs: int = 0
    column: int = 0
    """This is the column of the last disc."""
    has_won: bool = False

    @classmethod
    def empty(cls, size: GridSize) -> "Position":
        return cls(size, ((),) * size.columns)

    @property
    def mover(self) -> int:
        """The player who dropped the last disc."""
        return 1 - self.discs % 2

    @property
    def height(self) -> int:
        """The row of the last disc, where 0 is the bottom."""
        return len(self.stacks[self.column]) - 1

    @property
    def direction(self) -> int:
        """The index of the direction in which the last disc made its longest run."""
        runs = self.before().runs(self.column)
        return runs.index(max(runs))

    @property
    def is_full(self) -> bool:
        return self.discs == self.size.columns * self.size.rows

    @property
    def verdict(self) -> Verdict:
        if self.has_won:
            return self.mover
        return DRAW if self.is_full else None

    @property
    def is_drawn(self) -> bool:
        return self.is_full and not self.has_won

    @property
    def is_over(self) -> bool:
        return self.has_won or self.is_full

    @property
    def is_early(self) -> bool:
        """Tell whether there are so few discs that hardly any bug could find a line among them."""
        return self.discs <= 2 and not self.is_over

    def height_of(self, column: int) -> int:
        """Count the discs in a column, which may be off the grid."""
        return len(self.stacks[column]) if 0 <= column < self.size.columns else 0

    def has_room(self, column: int) -> bool:
        return 0 <= column < self.size.columns and len(self.stacks[column]) < self.size.rows

    def runs(self, column: int) -> list[int]:
        """Return the length of the run in each direction that a disc in this column would make."""
        player = self.discs % 2
        lengths = []
        for across, up in _DIRECTIONS:
            length = 1
            for sign in (1, -1):
                x, y = column + sign * across, len(self.stacks[column]) + sign * up
                while 0 <= x < len(self.stacks) and 0 <= y < len(self.stacks[x]):
                    if self.stacks[x][y] != player:
                        break
                    length += 1
                    x, y = x + sign * across, y + sign * up
            lengths.append(length)
        return lengths

    def after(self, column: int) -> "Position":
        stacks = list(self.stacks)
        stacks[column] += (self.discs % 2,)
        has_won = max(self.runs(column)) >= self.size.line
        return Position(self.size, tuple(stacks), self.discs + 1, column, has_won)

    def before(self) -> "Position":
        """Return the grid without its last disc."""
        stacks = list(self.stacks)
        stacks[self.column] = stacks[self.column][:-1]
        return Position(self.size, tuple(stacks), self.discs - 1)

    def rows(self) -> list[str]:
        """Return the grid as the protocol writes it, the top row first."""
        columns = []
        for stack in self.stacks:
            letters = "".join(OUR_MARKS[1 + player] for player in stack)
            columns.append(letters.ljust(self.size.rows, OUR_MARKS[0]))
        return ["".join(row) for row in zip(*columns, strict=True)][::-1]


Positions: TypeAlias = tuple[Position, ...]
"""These are the positions after each move of a game."""


def game_of(size: GridSize, columns: Iterable[int]) -> Positions:
    """Play these columns for as long as they are legal."""
    game = [Position.empty(size)]
    for column in columns:
        if game[-1].is_over or not game[-1].has_room(column):
            break
        game.append(game[-1].after(column))
    return tuple(game[1:])


class ProbeGames(Struct, frozen=True):
    """The probe games for a size are the same in every run."""

    wins: list[Positions]
    """Each eight games have a win in each direction for each player. Short games come first."""
    long_wins: list[Positions]
    """These are won by a row that is one disc longer than it need be."""
    draws: list[Positions]


@cache
def probe_games(size: GridSize) -> ProbeGames:
    rng = Random(0)
    wins: list[Positions] = []
    for number in range(_WINS):
        attempts = (_won_game(size, rng, number) for _ in range(_TRIES))
        wins += islice(filter(None, attempts), 1)
    if not wins or size.line < 2 or size.columns < 3:
        raise InputError("no program can be probed on such a grid", "Give it room for a line.")
    attempts = (_drawn_game(size, rng) for _ in range(_TRIES))
    return ProbeGames(wins, list(_long_wins(size)), list(islice(filter(None, attempts), _DRAWS)))


def _open_columns(position: Position, rng: Random) -> list[int]:
    columns = list(filter(position.has_room, range(position.size.columns)))
    rng.shuffle(columns)
    return columns


def _won_game(size: GridSize, rng: Random, number: int) -> Positions | None:
    """Play at random until there is a win, for the player and direction that `number` picks."""
    # Each run of eight numbers covers 4 directions for 2 players, and waits 8 discs longer.
    direction, winner = number % 4, (number + number // 4) % 2
    least_discs = min(number // 8 * 8, size.columns * size.rows // 2)
    game = [Position.empty(size)]
    while True:
        position = game[-1]
        may_win = position.discs % 2 == winner and position.discs >= least_discs
        choice, longest = None, 0
        for column in _open_columns(position, rng):
            runs = position.runs(column)
            if may_win and runs[direction] == size.line and sorted(runs)[-2] < size.line:
                return (*game[1:], position.after(column))
            if max(runs) < size.line and runs[direction] > longest:
                choice, longest = column, runs[direction]
                if not may_win:
                    break
        if choice is None:
            return None
        game.append(position.after(choice))


def _drawn_game(size: GridSize, rng: Random) -> Positions | None:
    game = [Position.empty(size)]
    while not game[-1].is_over:
        position = game[-1]
        column = min(_open_columns(position, rng), key=lambda column: max(position.runs(column)))
        game.append(position.after(column))
    return None if game[-1].has_won else tuple(game[1:])


def _long_wins(size: GridSize) -> Iterator[Positions]:
    gap = size.line // 2
    pairs = sorted(2 * [*range(gap), *range(gap + 1, size.line + 1)])  # Both play each column.
    for opening in ((), (size.columns - 1,)):
        game = game_of(size, (*opening, *pairs, gap))
        if len(game) == len(opening) + len(pairs) + 1 and game[-1].has_won:
            yield game

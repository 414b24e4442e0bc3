"""A dialect says how another program, or its files, write columns, boards and results.

The top-level keys are shared by `audit`, `fixtures` and the drivers, and each of those may have a
section of its own. Any key may be left out. `dialect_files.py` reads and writes a dialect as YAML.
To add a key, add a field with a default and a description, and run `make schemas`.
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Final, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType, field

from c4reference.settings import MAX_SPACES_A_SIDE, about

VERSION: Final = 1
OUR_MARKS: Final = ".RY"
"""The protocol writes an empty space, a red disc and a yellow disc with these marks."""

Mark: TypeAlias = int | str | bool | None
"""A mark is what a program puts in one cell of its board."""
Form: TypeAlias = Literal["games", "actions", "action-blocks"]
"""A file with one move on each line holds a game a line, one game, or a game a block of lines."""
TableKey: TypeAlias = Literal[
    "id", "moves", "digits", "result", "board", "winning_spaces", "refusal"
]

_Length = Annotated[int, Meta(ge=1, le=MAX_SPACES_A_SIDE)]
_Pattern = Annotated[str, Meta(max_length=1000)]
_KeyName = Annotated[str, Meta(pattern=r"^[A-Za-z_][\w -]{0,60}$")]
_Lines = tuple[Annotated[str, Meta(max_length=200)] | int, ...]
_Presses = tuple[Annotated[str, Meta(min_length=1, max_length=200)], ...]
_Seconds = Annotated[float, Meta(gt=0, le=60)]
_Code = Annotated[str, Meta(max_length=2000)]
_Codes = Annotated[tuple[_Code, ...], Meta(max_length=20)]
_Player = _Code | int | bool
_ExtraFiles = Annotated[
    tuple[_Code, ...], Meta(max_length=200), about("Jars, or files that load first.")
]
_Claim = Literal[
    "turn.alternate", "draw.full-grid", "drop.full-column", "drop.bad-column", "win.immediate"
]


class Order(StrEnum):
    """A board lists its cells in one of these orders, always from left to right."""

    ROWS_FROM_TOP = "rows-from-top"
    ROWS_FROM_BOTTOM = "rows-from-bottom"
    COLUMNS_FROM_BOTTOM = "columns-from-bottom"
    COLUMNS_FROM_TOP = "columns-from-top"


class Meaning(StrEnum):
    """A value that stands for a result has one of these meanings."""

    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    UNFINISHED = "unfinished"
    # The meanings below are for `audit` only.
    RED = "red"
    YELLOW = "yellow"
    NOBODY = "nobody"
    """The game is drawn or unfinished."""
    WIN = "win"
    """A win or a loss is that of the player who moves in the row."""
    LOSS = "loss"
    UNCHECKED = "unchecked"


class Role(StrEnum):
    """A role says what a win test is given in an argument. A row or column is the last disc's."""

    BOARD = "board"
    PIECE = "piece"
    COLUMN = "column"
    ROW = "row"
    ROW_FROM_1 = "row-from-1"
    ROW_REVERSED = "row-reversed"
    ROW_AND_COLUMN = "row-and-column"
    COLUMN_AND_ROW = "column-and-row"
    ROWS = "rows"
    COLUMNS = "columns"
    LINE = "line"
    CONFIGURATION = "configuration"
    MOVES = "moves"
    FLAG = "flag"
    FLAG_ON = "flag-on"
    FLAG_OFF = "flag-off"


class _Section(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Every part of a dialect refuses unknown keys, and is written without its defaults."""


class BoardDialect(_Section, frozen=True):
    """This section says how a board is laid out and marked."""

    order: Order | None = None
    # Null is a mark like any other, so it cannot stand for a missing key.
    empty: Annotated[Mark | UnsetType, about("An empty space.")] = UNSET
    first: Annotated[Mark | UnsetType, about("The first player's disc.")] = UNSET
    second: Annotated[Mark | UnsetType, about("The second player's disc.")] = UNSET

    @property
    def marks(self) -> tuple[Mark, ...]:
        """Return the marks for empty, first and second, using ours for any that is missing."""
        pairs = zip((self.empty, self.first, self.second), OUR_MARKS, strict=True)
        return tuple(ours if mark is UNSET else mark for mark, ours in pairs)


class Fields(_Section, frozen=True):
    """This section says which column of a table, or which key in JSON, holds what."""

    game: Annotated[
        str | tuple[str, ...] | None,
        about("The field, or the fields, that the rows of one game share."),
    ] = None
    move: Annotated[str | None, about("One move's column.")] = None
    moves: Annotated[str | None, about("A whole game's moves.")] = None
    board: Annotated[str | None, about("A whole board.")] = None
    result: Annotated[str | None, about("Who won.")] = None
    player: Annotated[str | None, about("Who makes the move.")] = None
    row: Annotated[str | None, about("The row where the move lands.")] = None
    number: Annotated[str | None, about("The move's number in its game.")] = None
    ignore: Annotated[
        tuple[str, ...], about("Fields to pass over, such as a solver's scores.")
    ] = ()


class Size(_Section, frozen=True):
    """This section gives the size of the grid and of a line, for records that do not say."""

    columns: _Length | None = None
    rows: _Length | None = None
    line: _Length | None = None


class RecordsDialect(_Section, frozen=True):
    """This section says how `audit` finds the games or boards in a file."""

    skip_lines: Annotated[int, Meta(ge=0, le=10**6), about("Lines to pass over at the top.")] = 0
    move_pattern: Annotated[
        _Pattern | None,
        about("A regular expression for a move, with the groups column and player."),
    ] = None
    board_pattern: Annotated[
        _Pattern | None,
        about("A regular expression for a line, with the group board, and other fields."),
    ] = None
    form: Annotated[Form | None, about("What one move a line is, as --form.")] = None
    score: Annotated[bool | None, about("Whether a line's last number is a score, as --score.")] = (
        None
    )


class TableDialect(_Section, frozen=True):
    """This section says how `fixtures` writes the rows of a table."""

    keys: Annotated[dict[TableKey, _KeyName], about("Your name for each of our columns.")] = {}
    refusals: Annotated[
        dict[str, int | str | bool],
        about("Your value for each error code, such as column_full, to be tested."),
    ] = {}
    spaces: Annotated[
        Literal["column-row", "row-column"], about("How a winning space is written.")
    ] = "column-row"


class ConsoleDialect(_Section, frozen=True):
    """This section describes a game that is played in a terminal."""

    answers: Annotated[
        _Lines, Meta(max_length=50), about("Lines to type at a menu, before the game.")
    ] = ()
    letters_from: Annotated[
        Literal["a", "A"] | None, about("The leftmost column, if they are lettered.")
    ] = None
    win: Annotated[tuple[str, ...], about("Words that say who has won.")] = ()
    loss: Annotated[tuple[str, ...], about("Words that say who has lost.")] = ()
    draw: Annotated[tuple[str, ...], about("Words that call a draw.")] = ()
    refusal: Annotated[tuple[str, ...], about("Words that refuse a column.")] = ()
    move: Annotated[
        _Lines, Meta(max_length=10), about("Lines to type at each move, with {column} in one.")
    ] = ()
    again: Annotated[
        _Lines | None, about("Lines to type for another game, after one has ended.")
    ] = None


class PageDialect(_Section, frozen=True):
    """This section describes a game in a web page."""

    start: Annotated[
        _Presses, Meta(max_length=20), about("What to press first: each a text, or a CSS selector.")
    ] = ()
    answers: Annotated[
        _Lines, Meta(max_length=20), about("What to type into prompts, or into empty fields.")
    ] = ()
    win: Annotated[tuple[str, ...], about("Words that say who has won.")] = ()
    loss: Annotated[tuple[str, ...], about("Words that say who has lost.")] = ()
    draw: Annotated[tuple[str, ...], about("Words that call a draw.")] = ()
    again: Annotated[str | None, about("What to press for another game.")] = None
    wait: Annotated[_Seconds | None, about("The seconds that a move takes.")] = None
    real_clock: Annotated[
        bool, about("Whether every game is played in real time, which is slow.")
    ] = False
    files: Annotated[
        dict[str, str],
        about("Addresses on other sites, each with a local file to serve in its place."),
    ] = {}


class WinTestDialect(_Section, frozen=True):
    """This section describes a function that says whether, or who, has won."""

    arguments: Annotated[
        dict[str, Role], about("Its parameters, or globals, and what each is given.")
    ] = {}
    flat: Annotated[bool | None, about("Whether the board is one list of cells.")] = None
    array: Annotated[bool | None, about("Whether it is a NumPy array.")] = None
    pieces: Annotated[
        tuple[Mark, Mark] | None, about("The two players, if not by their discs.")
    ] = None
    growing: Annotated[bool | None, about("Whether each column is a list of only its discs.")] = (
        None
    )
    before_drop: Annotated[
        bool | None, about("Whether it is asked before the disc is on the board.")
    ] = None
    extra_files: _ExtraFiles = field(default=(), name="with")


class ObjectDialect(_Section, frozen=True):
    """This section describes a class or module that holds a game, in its own language."""

    new: Annotated[_Code | None, about("What starts a game.")] = None
    move: Annotated[_Code | None, about("What drops a disc.")] = None
    after: Annotated[_Code | None, about("What a caller does after a move.")] = None
    legal: Annotated[_Code | None, about("What a caller asks before a move.")] = None
    win: Annotated[
        _Code | _Codes | None, about("What tells of a win. Of several, any one does.")
    ] = None
    draw: Annotated[_Code | None, about("What tells of a draw.")] = None
    board: Annotated[
        _Code | bool | None, about("What gives the board, or false if nothing does.")
    ] = None
    players: Annotated[
        tuple[_Player, _Player] | None, about("What `player` stands for, the first player first.")
    ] = None
    claims: Annotated[
        tuple[_Claim, ...], about("Rules to check even if it is not seen to keep them.")
    ] = ()
    extra_files: _ExtraFiles = field(default=(), name="with")


class BotDialect(_Section, frozen=True):
    """This section describes a program that only chooses moves."""

    any_position: Annotated[
        bool | None, about("Whether it can join a game that it has not played.")
    ] = None


class Dialect(_Section, frozen=True):
    """A dialect says how a program or a file writes columns, boards and results."""

    version: Literal[1] = VERSION
    columns_from: Annotated[Literal[0, 1] | None, about("The number of the leftmost column.")] = (
        None
    )
    board: BoardDialect = BoardDialect()
    results: Annotated[dict[str, Meaning], about("Each value of a result, and what it means.")] = {}
    size: Size = Size()
    fields: Fields = Fields()
    records: RecordsDialect = RecordsDialect()
    table: TableDialect = TableDialect()
    console: ConsoleDialect = ConsoleDialect()
    page: PageDialect = PageDialect()
    win_test: WinTestDialect = WinTestDialect()
    object: ObjectDialect = ObjectDialect()
    bot: BotDialect = BotDialect()


def flattened(cells: Sequence[object]) -> list[object]:
    """Return the cells of a board in one list, whether or not they were in rows or columns."""
    flat: list[object] = []
    for item in cells:
        flat += item if isinstance(item, (list, tuple)) else [item]
    return flat


def spelling(value: object) -> str:
    """Return a mark or a result as text, so that 1, 1.0 and "1" are equal, as are x and X."""
    text = "null" if value is None else str(value).strip().lower()
    whole, point, fraction = text.partition(".")
    if point and whole.lstrip("-").isdigit() and not fraction.strip("0"):
        return whole
    return text


@lru_cache(maxsize=64)
def places(order: Order, columns: int, rows: int) -> tuple[range, ...]:
    """Return a board's rows or columns in this order, as indexes into our rows laid end to end."""
    size = columns * rows
    across = tuple(range(left, left + columns) for left in range(0, size, columns))
    down = tuple(range(top, size, columns) for top in range(columns))
    return {
        Order.ROWS_FROM_TOP: across,
        Order.ROWS_FROM_BOTTOM: across[::-1],
        Order.COLUMNS_FROM_TOP: down,
        Order.COLUMNS_FROM_BOTTOM: tuple(column[::-1] for column in down),
    }[order]

"""A surface is a game's user interface: a terminal or a web page.

It shows a board and some text, and lets a player choose a column. A driver implements `Surface`,
and the rest of this package works out what the game means by what it shows.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple, Self, TypeAlias

from msgspec import Struct

RULES = frozenset(
    {"object.line", "setup.grid", "turn.alternate", "draw.full-grid", "program.forfeit"}
    | {"drop.column", "drop.gravity", "drop.stays", "drop.full-column", "drop.bad-column"}
    | {"win.horizontal", "win.vertical", "win.rising", "win.falling", "win.unbroken", "win.longer"}
    | {"win.several", "win.immediate", "win.last-disc", "protocol.refusal", "protocol.new-game"}
)
"""These are the ids of all the rules that can be checked through a surface."""


class Token(NamedTuple):
    """A token is a character on a screen, or the contents of a board's cell, with its colour."""

    text: str
    colour: str = ""

    def __str__(self) -> str:
        return f"{self.colour} {self.text}".strip() or " "


Board: TypeAlias = tuple[tuple[Token, ...], ...]
"""A board is a tuple of rows, the bottom row first."""
Pattern: TypeAlias = dict[tuple[int, int], int]
"""A pattern maps a column and row to 0 if empty, 1 for the starter's disc or 2 for the other's."""


class Marks(NamedTuple):
    """The marks are a board's three tokens. `first` is the starter's disc in the first probe."""

    empty: Token
    first: Token
    second: Token

    def board(self, discs: Pattern, columns: int, rows: int) -> Board:
        board = []
        for row in range(rows):
            board.append(tuple(self[discs.get((column, row), 0)] for column in range(columns)))
        return tuple(board)


class Text(str):
    """A text is one line that a game shows, apart from its board."""

    colours: tuple[str, ...]
    """This holds each character's colour, if known. Colour may be all that tells players apart."""

    def __new__(cls, line: str, colours: tuple[str, ...] = ()) -> Self:
        text = super().__new__(cls, line)
        text.colours = colours
        return text

    def slice(self, start: int, end: int | None = None) -> "Text":
        return Text(self[start:end], self.colours[start:end])


class View(Struct, frozen=True, kw_only=True):
    """A view is all that a game showed after one input, or at its start."""

    boards: tuple[Board, ...] = ()
    """These boards were shown, in order. There may be none, or one per frame of a falling disc."""
    text: tuple[Text, ...] = ()
    prompt: str = ""
    """This is the line at which the game waits for input, if there is one."""
    exit: str = ""
    """This says how the program ended, if it has, as in "exited with status 1"."""
    has_crashed: bool = False
    has_partial_board: bool = False
    """This is true if the program showed some rows of a board, and no whole one."""
    log: str = ""
    """This is the text to quote in a report."""

    def discs(self, empty: Token) -> list[Token]:
        """Return the discs of the fullest board."""
        return max((discs_on(board, empty) for board in self.boards), key=len, default=[])

    def has_disc(self, column: int, empty: Token) -> bool:
        return any(board[0][column] != empty for board in self.boards)


def discs_on(board: Board, empty: Token) -> list[Token]:
    return [cell for row in board for cell in row if cell != empty]


class Surface(ABC):
    """A surface plays one game at a time. Its methods raise EngineError for a crash or a hang."""

    @abstractmethod
    def start(self) -> View:
        """Restart the program, and begin a new game."""

    @abstractmethod
    def choose(self, column: int) -> View | None:
        """Choose a column, from 0 on the left. Return None if there is no way to choose it."""

    @abstractmethod
    def play_again(self) -> View | None:
        """Accept the program's own offer of another game. Return None if it makes no offer."""

    def look_again(self) -> View | None:
        """Wait longer after a move that seems wrong. Return None if waiting cannot help."""
        return None

    def close(self) -> None:  # noqa: B027 (a page's tab stays open for the next surface)
        """End the program."""

    def abort(self) -> None:  # noqa: B027 (a surface that never waits long needs none)
        """Make a call that is under way end soon. Only this is called from another thread."""

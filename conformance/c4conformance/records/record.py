"""These types pass between the steps of an audit: a file's dialect, its records, and notes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, Literal

from msgspec import Struct, field

from c4conformance.case import Case
from c4conformance.store.boards import Cells
from c4conformance.store.dialect import Order, spelling
from c4conformance.store.moves import MoveList
from c4conformance.store.source import Header
from c4conformance.text import counted, listed, printable
from c4reference.errors import InputError

LAST_NUMBER = "the last number"
"""This is the field name used for a value that follows a game on its line."""
USUAL_MARKS = {".": ".", "-": ".", "_": ".", "r": "R", "y": "Y"}
"""A game's last board needs no sniffing if it has only these marks."""
_MAX_NOTES = 50

Questions = Mapping[tuple[str, ...], str]
"""Questions map the key path of each blank in a dialect to what the user is asked about it."""


class Relevance(Enum):
    """A field's name shows how likely the field is to say who won."""

    RESULT = auto()
    LIKELY = auto()
    ONE_SIDED = auto()
    """A name such as `loser` or `yellow_won` may reverse the usual meanings of its values."""
    UNKNOWN = auto()


class FieldValue(Struct, frozen=True):
    """A field value is a value, found beside a game or a board, that may say who won."""

    field: str
    relevance: Relevance
    text: str
    line: int
    move: int | None = None
    """In a game that has a row for each move, this is the index of the value's row."""


class Record(Struct):
    """A record is one game or board, in the file's own column numbers and marks."""

    line: int
    moves: MoveList | None
    case: Case | None = None
    """This has the record's edition and options, if it names them."""
    values: Sequence[FieldValue] = ()
    board: Cells | None = None
    """This is the last board, or the only one."""
    boards: Sequence[Cells] = ()
    """This field and the next three have an item for each move, or are empty."""
    lines: Sequence[int] = ()
    players: Sequence[str] = ()
    rows: Sequence[int] = ()
    starter: str | None = None
    """This is the file's name for the player who moved first."""
    ambiguity: InputError | None = None
    """If the record may have been misread, this error is raised in place of any broken rule."""
    may_be_title: bool = False

    @property
    def is_board(self) -> bool:
        """Tell whether the record is a board that stands alone."""
        return self.moves is None and not self.boards

    @property
    def shows_discs(self) -> bool:
        """Tell whether the record shows where its discs landed."""
        return bool(self.boards or self.rows or self.board)


class Roles(Struct, kw_only=True):
    """Roles say which field of a row holds what, as a dialect's `fields` section does."""

    moves: str | None = None
    move: str | None = None
    board: tuple[str, ...] = ()
    """A board has one field, or a field for each cell."""
    game: tuple[str, ...] = ()
    number: str | None = None
    player: str | None = None
    row: str | None = None
    validity: str | None = None
    """This field tells a move from a try that was refused."""
    rules: dict[str, str] = {}
    """This maps edition, options, version, line, starter or refusal to the field that holds it."""
    values: dict[str, Relevance] = {}
    """These fields may say who won."""
    unread: tuple[str, ...] = ()


class Conventions(Struct, frozen=True, eq=False):
    """Conventions say what a file's column numbers, row numbers and boards mean."""

    columns_from: int = 1
    order: Order = Order.ROWS_FROM_TOP
    marks: Mapping[str, str] = field(default_factory=lambda: USUAL_MARKS)
    """This gives our letter for each of the file's marks."""
    is_before: bool = False
    """The board in a move's row is the one before that move."""
    bottom_row: int = 0
    upwards: int = 1
    """Adding this to a row's number gives that of the row above."""
    has_capitals: bool = False
    """Spaces in capitals are the first player's moves."""


class Scale(Enum):
    """A scale is the way in which a field's values, such as 1 and -1, encode who won."""

    FOR_MOVER = "a win or loss for the row's player"
    FROM_1 = "1 for the first player, 2 or -1 for the second"
    FROM_0 = "0 for the first player, 1 for the second"
    SCORES = "a solver's scores"
    EVALUATIONS = "a solver's values for unfinished positions, which were not checked"
    UNRELATED = "nothing to do with who won"


class FileDialect(Struct):
    """A file's dialect is all that sniffing found out. Reading only looks things up in it."""

    container: Literal["text", "JSON", "a log"]
    title_lines: dict[int, str] = {}
    """This maps each title's line number to the short game that it may hold, or to ""."""
    headers: dict[str, Header | None] = {}
    """This maps each header's text to its columns, or to None if its rows are plain games."""
    roles: dict[tuple[str, ...], Roles] = {}
    """This has the roles for each tuple of field names that the file's rows have."""
    rows_are_moves: bool = False
    """A game has a row for each move."""
    lines_are_moves: bool = False
    """A game has a line for each move, with nothing else on it."""
    pairs: bool = False
    """A line such as `4 2` is a move and its score."""
    conventions: Conventions = Conventions()
    scales: dict[str, Scale] = {}


class Row(Struct):
    """A row is a line of a table, or the object or log line that stands for one."""

    line: int
    cells: dict[str, Any]
    group: object = None
    """Rows of different groups are never one game."""
    roles: Roles = field(default_factory=Roles)
    """A row reader fills in this field and those below."""
    board: Cells | None = None
    case: Case | None = None
    tries: int = 0
    """This many refused tries stand just above the row."""

    def has(self, name: str | None) -> bool:
        """Tell whether the row has this field, with something in it."""
        return name is not None and self.cells.get(name) not in (None, "")

    def text(self, name: str) -> str:
        return spelling(self.cells[name])

    def number(self, name: str) -> int:
        """Return the whole number in a field."""
        text = self.text(name)
        if not re.fullmatch("-?[0-9]{1,9}", text):
            cause = f"{name[:40]} is {text[:40]!r}, which is no whole number"
            question = f"[{name[:40]}], to pass it over"
            raise DialectNeededError(cause, self.line, {("fields", "ignore"): question})
        return int(text)

    @property
    def game_id(self) -> tuple[str, ...]:
        return tuple(map(self.text, self.roles.game))


class DialectNeededError(InputError):
    """A file can be read in several ways, so a dialect is printed for the user to complete."""

    proposal = ""
    """If this is set, it is a whole dialect that reads the file, for the user to confirm."""

    def __init__(self, cause: str, line: int | None, questions: Questions, hint: str = "") -> None:
        advice = "Complete the dialect below, save it, and give it with --dialect FILE."
        if hint:
            advice = f"{hint} Or c{advice[1:]}"
        super().__init__(cause, advice, line=line)
        self.questions = questions


class Notes:
    """Notes collect what was assumed or left unchecked in a file, so that a pass hides nothing."""

    def __init__(self, on_progress: Callable[[int], None] = lambda records: None) -> None:
        self.on_progress = on_progress
        self.form = ""
        """This says what the file was read as."""
        self.records = 0
        """This is how many records sniffing has counted so far."""
        self.unjudged = 0
        """This counts the lines that were passed over, except blanks, comments and headers."""
        self._counts: Counter[str] = Counter()
        self._first_lines: dict[str, int] = {}
        self._unread: dict[str, None] = {}

    def add(self, remark: str, line: int) -> None:
        """Note something about a line. A repeated remark is only counted."""
        if len(self._counts) < _MAX_NOTES or remark in self._counts:
            self._counts[remark] += 1
            self._first_lines.setdefault(remark, line)

    def skip(self, remark: str, line: int) -> None:
        """Note that a line was left unjudged."""
        self.unjudged += 1
        self.add(remark, line)

    def note_unread_fields(self, fields: Iterable[str]) -> None:
        if len(self._unread) < _MAX_NOTES:
            self._unread |= dict.fromkeys(fields)

    def remarks(self) -> tuple[str, ...]:
        """Return the notes as sentences."""
        remarks = []
        for remark, count in self._counts.items():
            more = f", and {counted(count - 1, 'time')} more" if count > 1 else ""
            remarks.append(f"{printable(remark)} (line {self._first_lines[remark]:,}{more}).")
        if self._unread:
            remarks.append(f"Fields that were not checked: {printable(listed([*self._unread]))}.")
        return tuple(remarks)

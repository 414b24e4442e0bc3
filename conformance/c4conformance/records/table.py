"""Tables whose header names the columns: CSV, TSV and the like."""

import csv
import re
from collections.abc import Iterator

from msgspec import Struct

from c4reference.errors import InputError

_MOVES = (
    *("movelist", "movesequence", "movestring", "movehistory", "movesplayed", "sequence"),
    *("history", "moves", "actions", "digits", "pos", "position", "link", "url", "move", "game"),
)
"""The likeliest first: beside a `sequence`, `moves` is a count."""
_RESULTS = ("result", "winner", "outcome", "gameresult", "finalresult", "expectedresult")
_BOARDS = ("board", "finalboard")
STARTERS = ("first", "first_player", "starter")
_RULES = ("edition", "options", *STARTERS)
_OTHERS = ("id", "no", "score", "value", "eval", *_RULES)
_MAY_NAME_MOVES = re.compile("|".join(_MOVES), re.IGNORECASE)


class Header(Struct, frozen=True):
    delimiter: str
    """A space stands for any white space."""
    names: tuple[str, ...]
    moves: int
    result: int | None
    board: int | None

    @property
    def is_needless(self) -> bool:
        """Whether its rows read as well without it."""
        is_loose = self.delimiter == " " and self.moves == 0 and self.board is None
        return is_loose or len(self.names) == 1

    @property
    def unread(self) -> list[str]:
        """The columns that might claim something, but mean nothing here."""
        read, harmless = (self.moves, self.result, self.board), ("", "#", "id", "version", *_RULES)
        return [one for n, one in enumerate(self.names) if n not in read and one not in harmless]


def read_header(line: str) -> Header | None:
    if len(line) > 10_000 or "pos=" in line or not _MAY_NAME_MOVES.search(line):
        return None
    for delimiter in ("\t", ";", ",", "|", " "):
        if delimiter in line or delimiter == " ":
            try:
                cells = _cells(line, iter(()), delimiter)
            except InputError:
                continue
            if header := _header(delimiter, cells):
                return header
    return None


def _header(delimiter: str, cells: list[str]) -> Header | None:
    names = tuple(re.sub(r"[\s-]+", "_", cell.lower().partition("(")[0].strip()) for cell in cells)
    keys = [name.replace("_", "") for name in names]
    moves, result, board = (
        next((keys.index(key) for key in known if key in keys), None)
        for known in (_MOVES, _RESULTS, _BOARDS)
    )
    if moves is None:
        return None
    # A title may well have "moves" among its words, and "game" is more often a number.
    needs_all_known = delimiter == " " or keys[moves] == "game"
    if needs_all_known and not set(keys) <= {*_MOVES, *_RESULTS, *_BOARDS, *_OTHERS, ""}:
        return None
    return Header(delimiter, names, moves, result, board)


def read_row(header: Header, line: str, more: Iterator[str], is_unended: bool) -> list[str]:
    """A cell for each column. A quoted cell may go on in the lines of `more`."""
    cells, width = _cells(line, more, header.delimiter), len(header.names)
    while len(cells) > width and not cells[-1]:
        cells.pop()
    if len(cells) < width and is_unended and header.delimiter not in " \t":
        cause = f"the last row has {len(cells)} of {width} cells: the file is cut off"
        raise InputError(cause, "Copy it again, or remove that row.")
    if (extra := len(cells) - width) > 0:
        # The moves were written with the table's own delimiter, and no quotes.
        moves = slice(header.moves, header.moves + extra + 1)
        if not all(re.fullmatch(r"-?[0-9]|[a-zA-Z][0-9]?[?!]*", cell) for cell in cells[moves]):
            cause = f"the row has {len(cells)} cells, and the header {width}"
            raise InputError(cause, "Put quotes round a cell that holds the delimiter.")
        cells[moves] = [" ".join(cells[moves])]
    return cells + [""] * (width - len(cells))


def _cells(line: str, more: Iterator[str], delimiter: str) -> list[str]:
    if '"' not in line:
        cells = line.split(None if delimiter == " " else delimiter)
        return [cell.strip() for cell in cells]

    def lines() -> Iterator[str]:
        yield line + "\n"
        yield from (one + "\n" for one in more)
        raise InputError("a quote is never closed", "Close it, or see if the file is cut off.")

    try:
        cells = next(csv.reader(lines(), delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"the row cannot be read ({error})", "Check its quotes.") from None
    return [cell.strip() for cell in cells]

"""Read the rows of a table, as spreadsheets and CSV libraries write them."""

import csv
import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from c4reference.errors import InputError

_MOVE = re.compile(r"-?[0-9]|[a-zA-Z][0-9]?[?!]*")
_NO_MOVE = ("", "-", "na", "n/a", "nan", "null", "none")
_LEAVE_EMPTY = "Leave an empty cell for each move that was not played."


class Header(Struct, frozen=True):
    """A header names the columns of a table, and reads the rows below it."""

    delimiter: str
    """A space stands for any white space."""
    names: tuple[str, ...]
    moves: int | None = None
    """This is the index of the column of moves, if they may spill over into further cells."""
    span: int = 1
    """The moves take this many columns. Those such as m1,m2,m3 have one name among `names`."""

    def row(self, line: str, more: Iterable[str], is_unended: bool) -> dict[str, str]:
        """Return a row's cells by name. A quoted cell may go on in the lines of `more`."""
        cells = read_cells(line, self.delimiter, more)
        width = len(self.names) + self.span - 1
        while len(cells) > width and not cells[-1]:
            cells.pop()
        ends_in_moves = self.span > 1 and self.moves == len(self.names) - 1
        mismatch = f"the row has {len(cells)} cells, and the header {width}"
        if len(cells) < width and not ends_in_moves:
            if is_unended and self.delimiter not in " \t":
                cause = f"the last row has {len(cells)} of {width} cells: the file is cut off"
                raise InputError(cause, "Copy it again, or remove that row.")
            if self.span > 1 and self.delimiter != "\t":
                cause = f"{mismatch}, so it is not clear where the moves end"
                raise InputError(cause, _LEAVE_EMPTY)
        # The moves may have been written with the table's own delimiter, and no quotes.
        extra = max(len(cells) - width, 0)
        moves = slice(self.moves, (self.moves or 0) + self.span + extra)
        if extra and (self.moves is None or not all(map(_MOVE.fullmatch, cells[moves]))):
            raise InputError(mismatch, "Put quotes round a cell that holds the delimiter.")
        if self.span > 1:
            cells[moves] = [_join_moves(cells[moves])]
        elif extra:
            cells[moves] = [" ".join(cells[moves])]
        cells += [""] * (len(self.names) - len(cells))
        return dict(zip(self.names, cells, strict=True))


def _join_moves(moves: list[str]) -> str:
    """Join the cells of a game that has a column for each move, without the padding at its end."""
    while moves and moves[-1].lower() in _NO_MOVE:
        moves.pop()
    if "" in moves:
        cause = f"the cell of move {moves.index('') + 1} is empty, but later ones are not"
        raise InputError(cause, "Fill it in.")
    if moves[-2:] == ["-1", "-1"]:
        cause = "the row ends in -1s, which may be padding or moves off the grid"
        raise InputError(cause, _LEAVE_EMPTY)
    return " ".join(move.removesuffix(".0") for move in moves)  # A data frame writes 3 as 3.0.


def read_cells(line: str, delimiter: str, more: Iterable[str] = ()) -> list[str]:
    """Split a line into cells. A quoted cell may go on in the lines of `more`."""
    if '"' not in line:
        cells = line.split(None if delimiter == " " else delimiter)
        return [cell.strip() for cell in cells]

    def lines() -> Iterator[str]:
        yield line + "\n"
        for following in more:
            yield following + "\n"
        raise InputError("a quote is never closed", "Close it, or see if the file is cut off.")

    try:
        cells = next(csv.reader(lines(), delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"the row cannot be read ({error})", "Check its quotes.") from None
    return [cell.strip() for cell in cells]


def whole_number(cell: str) -> int | str:
    """Return the cell as a number if it is one. A spreadsheet may have made 1.0 or 1,0 of 1."""
    number = re.fullmatch(r"([0-9]{1,9})([.,]0+)?", cell)
    return int(number[1]) if number else cell

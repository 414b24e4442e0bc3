"""Read a board: in any marks if its size is known, or else as a drawing in the usual marks."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from string import ascii_lowercase
from typing import Any

from c4conformance.store import dialect
from c4conformance.store.dialect import OUR_MARKS, BoardDialect, Mark, Order, flattened, spelling
from c4conformance.store.documents import locate_errors
from c4conformance.text import shown
from c4reference.errors import InputError
from c4reference.settings import MAX_SPACES_A_SIDE

MAX_DRAWING_BYTES = 2**20
MAX_MARKS = 4
"""A board has three marks, plus perhaps a typo. A game of that length has more distinct digits."""

Cells = tuple[str, ...]
"""Cells are a board's marks, as `spelling` gives them, in the order that its file has."""

_BETWEEN_CELLS = re.compile(r"""\\n|[][(),;|/"']""")  # A literal \n, or punctuation.
_cached_spelling = lru_cache(maxsize=256, typed=True)(spelling)


def cells_of(value: object, size: int, most_marks: int = MAX_MARKS) -> Cells | None:
    """Return the cells of a text or a list, if it has `size` cells and few enough marks."""
    cells: Sequence[Any] = ()
    if isinstance(value, list) and len(value) <= size:
        cells = flattened(value)
        if len(cells) != size and all(isinstance(row, str) for row in cells):
            cells = _split_text("\n".join(map(str, cells)), size)
    elif isinstance(value, str) and len(value) >= size:
        cells = _split_text(value, size)
    if len(cells) != size:
        return None
    marks = spellings(cells)
    return marks if len(set(marks)) <= most_marks else None


def _split_text(text: str, size: int) -> Sequence[str]:
    """Split a board into words, or letters, or characters of which a space is an empty cell."""
    words = _BETWEEN_CELLS.sub(" ", text).split()
    if len(words) == size:
        return words
    letters = "".join(words)
    return letters if len(letters) == size else re.sub("[\n|/]", "", text)


def spellings(cells: Sequence[Any]) -> Cells:
    """Convert each cell to text with `spelling`, using a cache, since large files have millions."""
    try:
        return tuple(map(_cached_spelling, cells))
    except TypeError:  # A list or an object cannot be a key of the cache.
        return tuple(map(spelling, cells))


def to_cells(rows: Sequence[str], board: BoardDialect) -> list[list[Mark]]:
    """Convert our rows, the top one first, to the dialect's rows or columns."""
    marks, discs = dict(zip(OUR_MARKS, board.marks, strict=True)), "".join(rows)
    cells = []
    for line in dialect.places(board.order or Order.ROWS_FROM_TOP, len(rows[0]), len(rows)):
        cells.append([marks[discs[place]] for place in line])
    return cells


def from_cells(cells: Sequence[object], board: BoardDialect, columns: int, rows: int) -> list[str]:
    """Convert a dialect's cells, flat or in rows or columns, to our rows, the top one first."""
    marks = spellings(flattened(cells))
    if len(marks) != columns * rows:
        cause = f"the board has {len(marks)} cells, and not {columns} by {rows}"
        raise InputError(cause, "Check the board's size.")
    ours = dict(zip(spellings(board.marks), OUR_MARKS, strict=True))
    try:
        return to_rows(marks, ours, board.order or Order.ROWS_FROM_TOP, columns)
    except KeyError as error:
        cause = f"{shown(error.args[0], 20)} is not one of the board's marks"
        raise InputError(cause, "Give empty, first and second under board, in a dialect.") from None


def to_rows(cells: Cells, ours: Mapping[str, str], order: Order, columns: int) -> list[str]:
    """Put a whole board's cells into our rows. A mark that `ours` lacks raises KeyError."""
    indexes = _cell_indexes(order, columns, len(cells) // columns)
    discs = "".join([ours[cells[index]] for index in indexes])
    return [discs[left : left + columns] for left in range(0, len(discs), columns)]


@lru_cache(maxsize=64)
def _cell_indexes(order: Order, columns: int, rows: int) -> list[int]:
    """Return, for each of our spaces, the index of its cell in a board that has this order."""
    theirs = list(chain.from_iterable(dialect.places(order, columns, rows)))
    return sorted(range(len(theirs)), key=theirs.__getitem__)


_MAX_LINES = 200
_LONGEST_LINE = 4000
_SYMBOLS = str.maketrans(
    dict.fromkeys("·•∙⋅○◯⚪⚫⬜⬛*", ".")
    | dict.fromkeys("│┃║¦", "|")
    | dict.fromkeys("🔴🟥", "r")
    | dict.fromkeys("🟡🟨", "y")
    | dict.fromkeys("\ufe0f\u20e3\ufeff")
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")  # As in \x1b[31m.
_BORDER = re.compile(r"[+=\u2500\u2501\u250c-\u254b\u2550\u2552-\u256c]|:-|-:")
"""This matches a piece of a frame: +, =, a box-drawing character, or Markdown's `:-`."""
_BETWEEN_ROWS = re.compile(r"""/|\]\s*,\s*\[|(?<=[.\w]{2})["']\s*,\s*["']""")
"""Several rows may share a line, as in JSON or with slashes between them."""
_DISCS = {"r": "R", "y": "Y", "x": "R", "o": "Y", "1": "R", "2": "Y"}
_DISC_PAIRS = ("ry", "xo", "12")
_EMPTY = ".-_0"
_HINT = "Draw the top row first, with R and Y (or X and O, or 1 and 2), and . for an empty space."

_DrawnRow = tuple[int, list[str]]
"""A row of a drawing is its line's number and its cells."""


def read_drawing(text: str, file: str) -> list[str]:
    """Read a drawn board as the protocol's rows. X and 1 are red, and O and 2 are yellow."""
    with locate_errors(file=file):
        rows = _without_labels(_without_dividers(_drawn_rows(text)))
    if not rows or not rows[0][1]:
        raise InputError("there is no board in it", _HINT, file)
    board, pair_in_use, width = [], "", len(rows[0][1])
    for number, cells in rows:
        for cell in cells:
            if cell not in (*_DISCS, *_EMPTY):
                raise InputError(f"{shown(cell, 20)} is not a disc or a space", _HINT, file, number)
            if cell in _DISCS and not pair_in_use:
                pair_in_use = next(pair for pair in _DISC_PAIRS if cell in pair)
            if cell in _DISCS and cell not in pair_in_use:
                cause = f"{cell.upper()} is mixed with {' and '.join(pair_in_use.upper())}"
                raise InputError(cause, _HINT, file, number)
        if len(cells) != width:
            cause = f"this row has {len(cells)} spaces, and the first has {width}"
            raise InputError(cause, _HINT, file, number)
        board.append("".join(_DISCS.get(cell, ".") for cell in cells))
    return board


def _drawn_rows(text: str) -> list[_DrawnRow]:
    """Split a drawing into rows of cells, without its comments, captions and frame."""
    lines: list[tuple[int, str]] = []
    for number, line in enumerate(text.lower().translate(_SYMBOLS).split("\n"), 1):
        if len(lines) > _MAX_LINES or len(line) > _LONGEST_LINE:
            raise InputError(f"a grid has at most {MAX_SPACES_A_SIDE} spaces a side", _HINT)
        line = _COLOUR_CODE.sub("", line)
        if line.strip() and not line.lstrip().startswith(("#", "//", "```")):
            lines.append((number, line))
    for end in (0, -1):
        while lines and _is_caption(lines[end][1]):
            del lines[end]
    rows = []
    for number, line in lines:
        for part in _BETWEEN_ROWS.split(line):
            if cells := _drawn_cells(part):
                rows.append((number, cells))
    return rows


def _is_caption(line: str) -> bool:
    has_word = any(len(set(word) - set("ryxo")) > 2 for word in re.findall("[a-z]+", line))
    return has_word and not _counts_up(re.findall("[a-z]", line))


def _drawn_cells(line: str) -> list[str]:
    """Split one row at its bars, or else at its separators, or else into characters."""
    if _BORDER.search(line) and not re.search(r"[a-z0-9.]", line):
        return []
    line = re.sub(r"\[ \]|\( \)", ".", line)
    line = re.sub(r"(?<![-_.\w])-1\b", "2", line)  # The mark -1 is the second player.
    line = re.sub(r"""[][()"'\\]""", " ", line)
    if line.count("|") > 2:
        head, *inner, tail = (cell.strip() for cell in line.split("|"))
        inner = [cell or "." for cell in inner]
        cells = [cell for cell in (head, *inner, tail) if cell]
        is_divider = all(re.fullmatch("[-_]{2,}", cell) for cell in cells)
        return [] if is_divider else cells
    for separator in ",;\t":
        cells = [cell.strip() for cell in line.split(separator)]
        if len(cells) > 2 and all(len(cell) < 2 or cell.isdigit() for cell in cells):
            # Where empty spaces have a mark, a last separator only ends the row.
            if cells[-1] == "" and all(cells[:-1]) and "".join(cells).strip("ryxo"):
                cells.pop()
            return [cell or "." for cell in cells]
    words = re.sub("[|,;:]", " ", line).split()
    if _counts_up(words) and len(words) > 3:
        return words
    if len(words) > 1 and re.fullmatch("[0-9]{1,2}", words[0]):  # This may be the row's number.
        return [words[0], *"".join(words[1:])]
    return list("".join(words))


def _counts_up(cells: list[str]) -> bool:
    """Tell whether the cells count up from a, 0 or 1, as the names of columns do."""
    letters = [*ascii_lowercase, *(f"a{letter}" for letter in ascii_lowercase)]
    numbers = [str(number) for number in range(len(cells) + 1)]
    return bool(cells) and cells in (letters[: len(cells)], numbers[:-1], numbers[1:])


def _without_dividers(rows: list[_DrawnRow]) -> list[_DrawnRow]:
    """Drop the rows of dashes, unless they are on top and dashes stand for empty spaces."""
    drawn = [row for row in rows if set(row[1]) not in ({"-"}, {"_"})]
    if not drawn:
        return rows
    marks = set().union(*(cells for _, cells in drawn))
    top_line, top_cells = drawn[0]
    empty_rows = []
    for number, cells in rows:
        if number < top_line and len(cells) == len(top_cells) and cells[0] in marks:
            empty_rows.append((number, cells))
    return empty_rows + drawn


def _without_labels(rows: list[_DrawnRow]) -> list[_DrawnRow]:
    """Drop the names of the columns from above and below, and of the rows from either side."""
    has_letters = any(set(cells) & set(".ryxo") for _, cells in rows)
    for end in (0, -1):
        labels = rows[end][1] if rows else []
        if labels[:1] == ["."]:  # This is the corner of a spreadsheet.
            labels = labels[1:]
        if _counts_up(labels) and (has_letters or len(labels) > 3 or labels[0] == "a"):
            del rows[end]
    rows = _without_dividers(rows)
    for end, rest in ((0, slice(1, None)), (-1, slice(None, -1))):
        labels = [cells[end] for _, cells in rows if cells]
        if (_counts_up(labels) or _counts_up(labels[::-1])) and (has_letters or len(labels) > 3):
            rows = [(number, cells[rest]) for number, cells in rows]
    return rows

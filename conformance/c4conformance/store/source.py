"""Read a file, a gzip archive or a pipe as numbered lines, and those lines as a table's rows."""

import csv
import gzip
import re
import shutil
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, cast

from msgspec import Struct

from c4reference.errors import InputError
from c4reference.files import as_text, unreadable

MAX_JSON = 32 * 2**20
MAX_LINE = 2**20 + 16
"""A line may be as long as the protocol allows, with room for a transcript's prefix."""

Line = tuple[int, str]
"""A line is its number, from 1, and its text."""

_GZIP_MAGIC = b"\x1f\x8b"
_ARCHIVE_MAGIC = (b"PK\x03\x04", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"\xd0\xcf\x11\xe0")
"""These are the first bytes of zip, xz, zstd and old Excel files."""
_PADDING = " \t\r\n\ufeff\x1a\xa0\u200b"
"""These are stripped from lines. Files that were joined have a byte-order mark in the middle."""
_MOVE = re.compile(r"-?[0-9]|[a-zA-Z][0-9]?[?!]*")
_NO_MOVE = ("", "-", "na", "n/a", "nan", "null", "none")
_LEAVE_EMPTY = "Leave an empty cell for each move that was not played."


class TextFile:
    """A text file decodes a seekable file. Each of its methods reads from the start."""

    def __init__(self, file: IO[bytes]) -> None:
        is_zipped = file.read(2) == _GZIP_MAGIC
        file.seek(0)
        if is_zipped:
            file = cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb"))
        _ensure_text(file.read(8))
        file.seek(0)
        self._text = as_text(file)
        self.skipped = 0
        """This many lines at the top are left out. The others keep their numbers."""
        self.cut_line: int | None = None
        """This is the number of the last line, once it has been read and has no line end."""

    def _rewind(self) -> None:
        self._text.seek(0)
        for _ in range(self.skipped):
            if not self._text.readline(MAX_LINE):
                break

    def lines(self) -> Iterator[Line]:
        """Yield each line that is not blank. A leading tab stays, as it may end an empty cell."""
        self._rewind()
        number, start = self.skipped, _PADDING.replace("\t", "")
        while line := self._text.readline(MAX_LINE + 1):
            number += 1
            if line[-1] != "\n":
                if len(line) > MAX_LINE:
                    cause = "the line is longer than the limit of 1 MiB"
                    raise InputError(cause, "Write one game a line.", line=number)
                self.cut_line = number
            line = line.rstrip(_PADDING).lstrip(start)
            if line:
                yield number, line

    def head(self) -> str:
        """Return enough of the start to tell what kind of file it is."""
        self._rewind()
        return self._text.read(2**16).lstrip(_PADDING)

    def whole(self) -> str:
        """Return all of the text, for JSON that cannot be read line by line."""
        self._rewind()
        text = self._text.read(MAX_JSON + 1)
        if len(text) > MAX_JSON:
            cause = f"the JSON is larger than the limit of {MAX_JSON // 2**20} MiB"
            raise InputError(cause, "Split it into several files.")
        return "\n" * self.skipped + text.replace("\ufeff", " ").rstrip(_PADDING)


@contextmanager
def opened(path: Path) -> Iterator[TextFile]:
    """Open a path, or standard input for `-`. A pipe is copied to disk so that it can be reread."""
    try:
        with ExitStack() as stack:
            is_input = str(path) == "-"
            if is_input and sys.stdin is None:
                raise InputError("standard input is closed", "Pipe the games in, or name a file.")
            file: IO[bytes] = sys.stdin.buffer if is_input else stack.enter_context(path.open("rb"))
            if is_input or not path.is_file():
                pipe, file = file, stack.enter_context(TemporaryFile())
                head = pipe.read(MAX_JSON + 1)
                _ensure_text(head[:8])
                file.write(head)
                # With no line end so far, the input is past every limit, and may be endless.
                if b"\n" in head or b"\r" in head:
                    shutil.copyfileobj(pipe, file)
                file.seek(0)
            yield TextFile(file)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError("this gzip archive is damaged or cut off", "Copy it again.") from None
    except OSError as error:
        raise unreadable(path, error) from None


def _ensure_text(head: bytes) -> None:
    if head.startswith(_ARCHIVE_MAGIC):
        hint = "Unpack it, or save the spreadsheet as CSV."
        raise InputError("this is an archive or a spreadsheet, not text", hint)
    if head.startswith(b"\0\0\0\0"):
        raise InputError("this is not text", "Check that it is the right file.")


class Header(Struct, frozen=True):
    """A header names the columns of a table, and reads the rows below it."""

    delimiter: str
    """A space stands for any white space."""
    names: tuple[str, ...]
    moves: int | None = None
    """This is the index of the column of moves, if they may spill over into further cells."""
    span: int = 1
    """The moves take this many columns. Columns such as m1,m2,m3 share one entry in `names`."""

    def row(self, line: str, more: Iterable[str], is_unterminated: bool) -> dict[str, str]:
        """Return a row's cells by name. A quoted cell may go on in the lines of `more`."""
        cells = read_cells(line, self.delimiter, more)
        if len(cells) == len(self.names) and self.span == 1:
            return dict(zip(self.names, cells, strict=True))
        width = len(self.names) + self.span - 1
        while len(cells) > width and not cells[-1]:
            cells.pop()
        ends_in_moves = self.span > 1 and self.moves == len(self.names) - 1
        mismatch = f"the row has {len(cells)} cells, and the header {width}"
        if len(cells) < width and not ends_in_moves:
            if is_unterminated and self.delimiter not in " \t":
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

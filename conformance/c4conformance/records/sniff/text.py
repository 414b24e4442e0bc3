"""Find a text file's titles (prose above the first game) and headers (names of columns)."""

import re
from collections.abc import Collection

from c4conformance.records.options import AuditOptions
from c4conformance.records.read.json_rows import BOARD_FIELDS, MOVES_FIELDS, key_of
from c4conformance.records.read.prose import moves_in
from c4conformance.records.read.rows import no_moves_field_error
from c4conformance.records.read.text import TextReader
from c4conformance.records.record import FileDialect, Notes, Record, Relevance
from c4conformance.records.results import RESULT_FIELDS, split_result
from c4conformance.records.sniff import fields
from c4conformance.records.sniff.fields import MOVE_FIELDS, NUMBERED_MOVE
from c4conformance.store.dialect import spelling
from c4conformance.store.source import Header, TextFile, read_cells
from c4reference.errors import InputError

MAX_TITLES = 20

_USUAL_NAMES = {*MOVES_FIELDS, *MOVE_FIELDS, *RESULT_FIELDS, *BOARD_FIELDS, *fields.STARTER_FIELDS}
_USUAL_NAMES |= {"", "id", "no", "score", "value", "eval", "edition", "options"}
_USUAL_NAMES |= {"ply", "turn", "row", "player"}
_NAMES_THAT_NEED_A_HEADER = {"board", "finalboard", *MOVE_FIELDS}
"""A column with one of these names holds a board or a single move, and not a game's moves."""
_DELIMITERS = ("\t", ";", ",", "|", " ")
_ELLIPSES = ("...", "\u2026")
_WORD = re.compile(r"[^\W\d_]{3,}")  # Three letters or more.
_FIRST_WORD = re.compile(r"([^\W\d_a-hA-H][^\W\d_] +)?[^\W\d_]{3,}")
"""This matches a word, perhaps after a short one that is no move, as in `My games`."""
_SAYS_WHO_WON = re.compile(
    r"\b(result|\w*winner|outcome|wins|won|loser|loses|lost|beats?|defeat(s|ed)|resign(s|ed)"
    r"|victor(y|ious)|(victor|champion|win|loss)(?= ?[:=])|drawn?|^tied?|1-0|0-1|1/2)\b|½",
    re.IGNORECASE,
)
"""This matches words about a result, as in `Ann beats Bob` or `winner: Ann`."""
_LIKE_DATA = re.compile("[0-9]{2}|^.[,;\t]")  # `Ann,4453` or `d,d,e`
_BARE_CELLS = re.compile(r"\w+([,;\t]\w+)+")  # `name,winner`
_STARTS_AS_LETTER_MOVES = re.compile(r"[a-h]{3}\w*$|(red|yellow|pop|place) [a-h]\d?\b")  # `red d1`
_STARTS_AS_SHORT_MOVES = re.compile(r"\W*([0-9]{5}|\w[0-9]?\W+\w[0-9]?\b)")  # `44536` or `d1 d2`
_ENDS_IN_SPACES = re.compile(r"(?i)( [a-h][1-9]){2,}+\W?$")  # `Final d1 d2`
_DIGITS_AFTER_COLON = r":\W*[0-9](?:(?:[a-z ]?| ?[^\w\s] ?)[0-9]){2,}+"  # `Final: 4-4-5`
_ENDS_IN_THREE_DIGITS = r"[\s(\[][0-9]([ ,-]?)[0-9]\1[0-9]\W?$"  # `Final (4 4 5)`


class TextSniffer(TextReader):
    """A text sniffer decides which lines are titles or headers, and records that in the dialect."""

    def __init__(
        self, source: TextFile, dialect: FileDialect, options: AuditOptions, notes: Notes
    ) -> None:
        super().__init__(source, dialect, options, notes)
        given = options.dialect.fields
        self.named = [spelling(name) for name in (given.moves, given.move, given.board) if name]
        dialect.title_lines.clear()

    def detect_header(self, line: str) -> bool:
        """Tell whether a line is a header, and if so record it in the dialect.

        Below the first game, a line that looks like data is never a header.
        """
        if line in self.dialect.headers:
            return True
        if self.has_seen_data:
            has_number = re.search("[0-9]", line.partition(",")[0][:200])
            if has_number or _LIKE_DATA.search(line):
                return False
        header = find_header(line, self.grid.size, self.named)
        if header is None or (self.header and self.has_seen_data and len(header.names) == 1):
            return False
        # Some rows are games that read as well without their header, as `4 4 5 3` does.
        starts_with_moves = header.delimiter == " " and header.moves == 0 and header.span == 1
        needs_names = _NAMES_THAT_NEED_A_HEADER.intersection(map(key_of, header.names))
        is_needless = len(header.names) == 1 or (starts_with_moves and not needs_names)
        self.dialect.headers[line] = None if is_needless else header
        self.lines_above = []
        return True

    def skip_comment(self, number: int, line: str) -> None:
        """Remember a comment that may be a header, since NumPy writes its header as a comment."""
        super().skip_comment(number, line)
        text = line.lstrip("#/% ")
        if self.has_seen_data or len(self.lines_above) > MAX_TITLES or not _names_columns(text):
            return
        header = find_header(text, self.grid.size)
        names_moves = header and header.moves is not None and header.names[header.moves] != "game"
        if not (header and names_moves and header.span == 1):
            self.lines_above.append((number, text))

    def read_text(self, number: int, line: str) -> Record | None:
        """Read the line as a game. Above the first game, prose that is no game is a title."""
        try:
            record = super().read_text(number, line)
        except InputError as error:
            # An error that has its line already is about a game that could be read.
            is_too_late = self.has_seen_data or len(self.dialect.title_lines) == MAX_TITLES
            is_game = error.line or self.match_case(line) or "pos=" in line.lower()
            if is_too_late or is_game or not _is_prose(line):
                self._reject_unknown_header(line)
                raise
            self._add_title(number, line)
            return super().read_text(number, line)
        if record is not None and self.lines_above and not record.may_be_title:
            has_result = any(value.relevance is Relevance.RESULT for value in record.values)
            if not (has_result and len(re.findall(r"[\t;,|]", line)) == 1):
                self._reject_unknown_header(line)
            self.lines_above = []
        return record

    def _add_title(self, number: int, line: str) -> None:
        """Take the line for a title, unless it may hold a game or a result."""
        words = split_result(line, self.grid, self.options.words)[0]
        moves = moves_in(words)
        if moves or (_SAYS_WHO_WON.search(line) and not _BARE_CELLS.fullmatch(line)):
            self._reject_unknown_header(line)
            what = f"a game with the moves {moves[:40]!r}" if moves else "the result of a game"
            hint = "Start a title with #. Write a game as in 'Ann v Bob: 4453 1-0'"
            cause = f"this may be a title, or {what}"
            raise InputError(cause, f"{hint}, or under a header such as name,moves,result.")
        self.dialect.title_lines[number] = _short_game_in(words)
        self.lines_above.append((number, line))

    def _reject_unknown_header(self, row: str) -> None:
        """Raise if a line above looks like this row's header, but has no known name for the moves.

        Guessing the column is unsafe, since an id such as 4453 also reads as moves.
        """
        for number, line in reversed(self.lines_above):
            if _is_header_of(line, row):
                cause = f"{line[:60]!r} looks like a header, but no column is named as the moves"
                cause += " (a header has no # before it, and a title has)"
                raise no_moves_field_error(cause, re.findall(r"[^\t;,|]+", line), number)


def find_header(line: str, size: int, named: Collection[str] = ()) -> Header | None:
    """Parse a line as a header. A board has `size` cells, and `named` are a dialect's fields."""
    if len(line) > 10_000 or "pos=" in line:
        return None
    for delimiter in _DELIMITERS:
        if delimiter not in line and delimiter != " ":
            continue
        try:
            names = read_cells(line, delimiter)
        except InputError:
            continue
        if header := _numbered_header(delimiter, names):
            return header
        keys = [key_of(name) for name in names]
        is_named = any(spelling(name) in named for name in names if not name.isdigit())
        has_cells = len(set(fields.cell_names(names, size))) == size
        if is_named or has_cells or _names_game_column(keys, delimiter):
            moves = next((keys.index(key) for key in MOVES_FIELDS if key in keys), None)
            return Header(delimiter, _distinct(names), moves)
    return None


def _names_game_column(keys: list[str], delimiter: str) -> bool:
    """Tell whether a column has a usual name for moves or for a board."""
    game_keys = set()
    for key in keys:
        if key in MOVES_FIELDS or key in MOVE_FIELDS or key.endswith(("board", "state")):
            game_keys.add(key)
    # A title may well have "moves" among its words, and "game" is more often a number.
    if delimiter == " " or game_keys == {"game"}:
        return bool(game_keys) and set(keys) <= _USUAL_NAMES
    return bool(game_keys)


def _numbered_header(delimiter: str, names: list[str]) -> Header | None:
    """Read a header that has a column for each move, in order, as in `game,m1,m2,m3,winner`."""
    numbers = {}
    for index, name in enumerate(names):
        if match := NUMBERED_MOVE.fullmatch(key_of(name)):
            numbers[index] = int(match[1])
    if len(numbers) < 2:
        return None
    first, end = min(numbers), max(numbers) + 1
    if end < len(names) and names[end] in _ELLIPSES:
        end += 1
    are_adjacent = all(index in numbers or names[index] in _ELLIPSES for index in range(first, end))
    move_numbers = list(numbers.values())
    if not are_adjacent or move_numbers[0] > 1 or move_numbers != sorted(set(move_numbers)):
        return None
    after = names[end:] if any(names[end:]) else []
    return Header(delimiter, _distinct([*names[:first], "move list", *after]), first, end - first)


def _distinct(names: list[str]) -> tuple[str, ...]:
    """Add its position to each name that repeats an earlier one."""
    distinct = []
    for index, name in enumerate(names):
        distinct.append(f"{name} ({index + 1})" if name in names[:index] else name)
    return tuple(distinct)


def _names_columns(line: str) -> bool:
    """Tell whether most of the line's words are the usual names of columns."""
    words = re.findall(r"\w+", line.lower())
    usual = [word for word in words if word in _USUAL_NAMES or NUMBERED_MOVE.fullmatch(word)]
    return 2 * len(usual) > len(words) > 1


def _is_header_of(title: str, row: str) -> bool:
    """Tell whether a title is split into cells as the row under it is."""
    shared = [mark for mark in _DELIMITERS if mark in title.rstrip(";,|") and mark in row]
    if not shared:
        return False
    delimiter = shared[0]
    names, cells = _filled_cells(title, delimiter), _filled_cells(row, delimiter)
    if delimiter == " ":
        return len(names) == len(cells) and _names_columns(title)
    # Rows of moves differ in length, but no title is a list of bare words.
    is_list = len(names) > 2 and all(re.fullmatch(r"\w*", name) for name in names)
    if is_list and f"{delimiter} " not in title:
        return True
    return len(names) in (len(cells), row.count(delimiter) + 1)


def _filled_cells(line: str, delimiter: str) -> list[str]:
    """Split a line into cells, without the empty ones with which a spreadsheet pads it."""
    line = line.rstrip(delimiter + " ")
    try:
        return read_cells(line, delimiter)
    except InputError:
        return [line]


def _is_prose(line: str) -> bool:
    """Tell whether the line is prose, and not a game with a typo such as `ddez` or `red d1`."""
    words = _WORD.findall(line)
    prose = [word for word in words if word.lower().strip("abcdefgh")]
    if _FIRST_WORD.match(line.lstrip("\"'[*\t")) and words[0] in prose:
        return not _STARTS_AS_LETTER_MOVES.match(line.lower())
    return len(prose) > 1 and not _STARTS_AS_SHORT_MOVES.match(line)


def _short_game_in(title: str) -> str:
    """Find what may be a short game, after a colon or at the end of a title."""
    if spaces := _ENDS_IN_SPACES.search(title):
        return re.sub(r"\W$", "", spaces[0].strip())
    found = re.search(f"{_DIGITS_AFTER_COLON}|{_ENDS_IN_THREE_DIGITS}", title)
    return re.sub("[^0-9]", "", found[0]) if found else ""

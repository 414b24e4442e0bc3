"""Read the games, boards and rows of a text file, among its titles, comments and headers."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations

from c4conformance.records.options import AuditOptions
from c4conformance.records.read import prose
from c4conformance.records.read.rows import find_moves
from c4conformance.records.record import (
    LAST_NUMBER,
    FieldValue,
    FileDialect,
    Notes,
    Record,
    Relevance,
    Row,
)
from c4conformance.records.results import RESULT_FIELDS, split_result
from c4conformance.store.boards import MAX_MARKS, cells_of
from c4conformance.store.dialect import BoardDialect
from c4conformance.store.documents import locate_errors
from c4conformance.store.moves import SEPARATED, MoveList, MoveParser, digits_of
from c4conformance.store.source import Header, Line, TextFile
from c4reference.errors import InputError, closest
from c4reference.layout import Layout
from c4reference.notation import parse_actions
from c4reference.settings import MAX_SPACES_A_SIDE

_COMMENT = re.compile(r"\s*\"?(#|//|%|```|;\s[^;]*$)|(?!(- ){41}-$)[-=+:|,;\"\s]+$")
"""This also matches an underline and a spreadsheet's empty row, but not an empty board."""
_NUMBERED_COMMENT = re.compile(r"#[0-9]{1,4}[:.)]?\s")  # `#12: 4453`
_SHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])[,;\t]")  # `#N/A,` or `#REF!,`
_GAME_LABEL = re.compile(r"game ?#?[0-9]{1,9} ?[:.)]", re.IGNORECASE)  # `Game #3:`
_CASE = re.compile(r"([a-z][\w-]{1,80})((?: +\w+=[\w-]+)*) *:(?!//)(.*)", re.IGNORECASE)
"""This matches a case in our notation, such as `popout first=yellow: d d e`."""
_DIGITS_AND_SCORE = re.compile(r"([0-9]{2,41})(?:[ \t,;](-?1?[0-9]))?")
"""Most large files have only such lines, so they are tried first. A board would be longer."""
_CELL = re.compile(r"""[^\s,;|:\[\]()"']+""")
_ENCLOSED = re.compile(r'"[^"]*"|\[(?:[^][]|\[[^][]*\])*+\]')  # "..." or [[...], [...]]
_POSITIONS = [str(position) for position in range(1, 2 * MAX_SPACES_A_SIDE**2)]
"""The fields of a line with no header are named by their positions."""


class TextReader:
    """A text reader goes through a file once, from its start."""

    def __init__(
        self, source: TextFile, dialect: FileDialect, options: AuditOptions, notes: Notes
    ) -> None:
        self.source, self.dialect, self.options, self.notes = source, dialect, options, notes
        self.grid, self.given = options.grid, options.dialect.records
        columns_from = options.dialect.columns_from
        self.parser = MoveParser(self.grid, columns_from, self.given.score, dialect.pairs)
        self.pattern = self.given.board_pattern or self.given.move_pattern
        self.has_shortcut = (self.grid.columns, self.grid.rows) == (7, 6) and not self.pattern
        has_marks = options.dialect.board != BoardDialect()
        self.has_digit_cells = has_marks or self.grid.columns > MAX_MARKS
        """Digits may be cells, unless the grid is so narrow that a game, too, has few marks."""
        self.header: Header | None = None
        self.has_seen_data = False
        """A game, a result or a row has been read, so no title can follow."""
        self.lines_above: list[Line] = []
        """These are the titles and comments above the first game. One may prove to be a header."""

    def items(self) -> Iterator[Record | Row]:
        """Yield the games and rows. A game is yielded late, as the next line may add to it."""
        game: Record | None = None
        early_result: Record | None = None  # This result comes before its game.
        results_come_first = False
        for item in self._line_items():
            if isinstance(item, Row) or item.may_be_title:
                if game:
                    yield game
                yield item
                game = None
                self.has_seen_data |= isinstance(item, Row)
                continue
            if item.moves is None:
                results_come_first |= not self.has_seen_data
                if results_come_first and not early_result:
                    early_result = item
                elif not results_come_first and game and not game.values:
                    game.values = item.values
                else:
                    raise _no_game_error(item.line)
            elif not (item.moves.numbering and _continue_game(game, item)):
                if game:
                    yield game
                if early_result:
                    item.values, early_result = [*early_result.values, *item.values], None
                game = item
            self.has_seen_data = True
        if early_result:
            raise _no_game_error(early_result.line)
        if game:
            yield game

    def _line_items(self) -> Iterator[Record | Row]:
        """Yield what each line holds by itself. A result alone is a record with no moves."""
        lines = self.source.lines()
        if not self.given.form and not self.pattern:
            lines = _with_boards_joined(lines, self.grid, self.has_digit_cells)
        more = (line for _, line in lines)
        for number, line in lines:
            try:
                item = self._read_line(number, line, more)
            except InputError as error:
                error.line = error.line or number
                raise
            if item is not None:
                yield item

    def _read_line(self, number: int, line: str, more: Iterator[str]) -> Record | Row | None:
        if not self.header and (item := self._read_bare(number, line)):
            return item
        is_numbered_row = self.header and self.header.moves and re.match("#[0-9]", line)
        is_comment = _COMMENT.match(line) and not (is_numbered_row or _SHEET_ERROR.match(line))
        # A header whose first column is named # is no comment.
        if (not is_comment or line.startswith(("#,", "#;", "#\t"))) and self.detect_header(line):
            self.header = self.dialect.headers[line]
        elif is_comment:
            self.skip_comment(number, line)
        elif self.header:
            cells = self.header.row(line, more, self.source.cut_line == number)
            if cells[self.header.names[0]].lower().rstrip(":") not in ("total", "totals", "sum"):
                return Row(number, cells)
            self.notes.skip("A row of totals was passed over", number)
        elif self.pattern:
            return self._read_by_pattern(number, line)
        else:
            return self.read_text(number, prose.without_remarks(line, more))
        return None

    def _read_bare(self, number: int, line: str) -> Record | Row | None:
        """Read a line of digits, or one that holds a board. Return None for any other line."""
        if (
            self.has_shortcut
            and not self.lines_above
            and (match := _DIGITS_AND_SCORE.fullmatch(line))
        ):
            digits, score = match.groups("")
            values = (FieldValue(LAST_NUMBER, Relevance.LIKELY, score, number),) if score else ()
            return Record(number, MoveList("digits", digits_of(digits), score=score), None, values)
        if self.pattern:
            return None
        is_separated = SEPARATED.fullmatch(line)
        shortest_board = 2 * self.grid.size - 1 if is_separated else self.grid.size
        if len(line) >= shortest_board and not self.given.form and not _COMMENT.match(line):
            has_marks = self.has_digit_cells or re.match(r"[\W_xoryXORY]{4}", line)
            if has_marks and (cells := _board_row(line, self.grid.size)):
                self.lines_above = []
                return Row(number, cells)
        return self._game(number, line) if is_separated and not self.lines_above else None

    def _read_by_pattern(self, number: int, line: str) -> Record | Row | None:
        """Read a line with the dialect's pattern for a board, or for a move."""
        if self.given.board_pattern:
            if match := re.search(self.given.board_pattern, line, re.IGNORECASE):
                return Row(number, match.groupdict(""))
        elif match := re.search(self.given.move_pattern or "", line, re.IGNORECASE):
            text, result = match[0], ""
            if match.re.search(line, match.end()):  # The line is a whole game.
                text, result = split_result(line[match.start() :], self.grid, self.options.words)
            moves, players = find_moves(text, None, self.options)
            return Record(number, moves, None, _result_values(result, number), players=players)
        self.notes.skip("A line that does not match the pattern was passed over", number)
        return None

    def detect_header(self, line: str) -> bool:
        return line in self.dialect.headers

    def skip_comment(self, number: int, line: str) -> None:
        """Pass over a comment, unless it may be a numbered game."""
        if _NUMBERED_COMMENT.match(line) and prose.moves_in(line):
            cause = "this may be a comment, or a game with its number"
            raise InputError(cause, "Write a game as in '1: 4453', and a comment as '# 1'.")

    def read_text(self, number: int, line: str) -> Record | None:
        """Read a title, a game or a result, from a line that has lost its remarks."""
        if number in self.dialect.title_lines:
            if short_game := self.dialect.title_lines[number]:
                return _mark_as_possible_title(self._game(number, short_game), line)
            self.notes.skip("A line above the games was taken for a title", number)
            return None
        if label := _GAME_LABEL.match(line):
            line = line[label.end() :].strip()
        if ":" in line:
            if match := self.match_case(line):
                case = self.options.named_case(match[1], *match[2].split())
                text, result = split_result(match[3], self.options.layout(case), self.options.words)
                moves = MoveList("notation", actions=parse_actions(text))
                moves.ensure_not_too_long()
                return Record(number, moves, case, _result_values(result, number))
            if labelled := prose.split_label(line):
                return self._read_labelled(number, *labelled)
        return self._read_game(number, line)

    def match_case(self, line: str) -> re.Match[str] | None:
        """Match a line in our notation, which starts with an edition's name, perhaps misspelt."""
        match = _CASE.match(line)
        if match and (match[2] or closest(match[1], self.options.editions)):
            return match
        return None

    def _read_labelled(self, number: int, label: str, text: str) -> Record:
        if label.lower() in RESULT_FIELDS and text and not prose.moves_in(text):
            return Record(number, None, values=_result_values(text, number))
        record = self._read_game(number, text)
        if record is None or not record.moves:
            raise InputError(f"no moves follow {label!r}", "Start a comment with #.")

        # Ignoring a label such as `Pop Out:` would judge its game by the wrong rules.
        words = re.findall(r"[^\W_]+", label.lower())
        phrases = {"".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2)}
        for name in self.options.editions:
            if name.replace("-", "") in phrases and name != self.options.default_case.edition.name:
                hint = f"Write '{name}:' before its games, or give --edition {name}."
                raise InputError(f"the label {label!r} may name an edition", hint, line=number)

        if prose.may_be_metadata(label, text, len(record.moves)):
            return _mark_as_possible_title(record, f"{label}: {text}")
        self.notes.add("A label before a colon was passed over", number)
        return record

    def _read_game(self, number: int, line: str) -> Record | None:
        """Read moves, a result, or both. A link with no moves is the empty game."""
        record = self._game(number, *split_result(line, self.grid, self.options.words))
        if record.moves is not None and (record.moves or record.moves.notation == "links"):
            return record
        return Record(number, None, values=record.values) if record.values else None

    def _game(self, number: int, text: str, result: str = "") -> Record:
        moves = self.parser.parse(text)
        values = _result_values(result, number)
        if moves.score and not result:
            values = (FieldValue(LAST_NUMBER, Relevance.LIKELY, moves.score, number),)
        return Record(number, moves, None, values)


def _continue_game(game: Record | None, more: Record) -> bool:
    """Add a line of numbered moves to the game above if it follows on, and say whether it did."""
    assert more.moves is not None
    with locate_errors(more.line):
        if not (game and game.moves and not game.values and game.moves.is_continued_by(more.moves)):
            more.moves.ensure_numbered_in_order()
            return False
        earlier = game.lines or [game.line] * len(game.moves)
        game.lines, game.values = [*earlier, *[more.line] * len(more.moves)], more.values
        game.moves.extend(more.moves)
    return True


def _result_values(words: str, line: int) -> tuple[FieldValue, ...]:
    return (FieldValue("result", Relevance.RESULT, words.lower(), line),) if words else ()


def _no_game_error(line: int) -> InputError:
    return InputError("there is a result, but no game", "Write the moves before it.", line=line)


def _mark_as_possible_title(record: Record, line: str) -> Record:
    """Mark a line that may be a title: it is skipped if it is a legal game, and an error if not."""
    hint = "If it is a game, label it 'Game 1:'. If not, start the line with #."
    cause = f"{line[:60]!r} may be a broken game, or a count, a date or a name"
    record.ambiguity, record.may_be_title = InputError(cause, hint, line=record.line), True
    return record


def _board_row(line: str, size: int) -> dict[str, str] | None:
    """Return the fields of a line that holds a board, in one field or cell by cell."""
    cells = _CELL.findall(line)
    # Quotes or brackets show where a board ends, though the values beside it look like its cells.
    enclosed = _ENCLOSED.search(line) if len(cells) > size else None
    if enclosed and cells_of(enclosed[0], size):
        before, after = line[: enclosed.start()], line[enclosed.end() :]
        cells = [*_CELL.findall(before), enclosed[0], *_CELL.findall(after)]
    in_one_field = len(cells) < size and any(cells_of(cell, size) for cell in cells)
    cell_by_cell = size <= len(cells) < 2 * size and len(set(cells[1:size])) <= MAX_MARKS
    if in_one_field or cell_by_cell:
        return dict(zip(_POSITIONS, cells, strict=False))
    return {"board": line} if cells_of(line, size) else None


def _with_boards_joined(lines: Iterable[Line], layout: Layout, in_digits: bool) -> Iterator[Line]:
    """Join a board that is drawn row by row into one line, and drop its size from above it."""
    cell = r"(?:-1|[-._012xoryXORY])" if in_digits else "[-._xoryXORY]"
    row = re.compile(rf"(?!-+$)[\[| ]*+(?:{cell}[ \t,;|]*+){{{layout.columns}}}[\],]*")
    size = f"{layout.columns} {layout.rows}"
    block: list[Line] = []
    has_boards = False
    for number, text in lines:
        is_row = row.fullmatch(text)
        if block and not (is_row and number == block[-1][0] + 1):
            yield from block
            block = []
        if not is_row and text != size:
            yield number, text
            continue
        block.append((number, text))
        rows = [drawn for _, drawn in block if drawn != size]
        if len(rows) == layout.rows:
            has_boards = has_boards or not _may_be_games(rows)
            if has_boards:
                block = [(block[-len(rows)][0], " ".join(rows))]
            yield from block
            block = []
    yield from block


def _may_be_games(rows: list[str]) -> bool:
    """Tell whether rows such as 0101010 may be games. A board has a top that is mostly empty."""
    if re.search("[-._a-zA-Z]", "".join(rows)):
        return False
    has_empty_row = any(row.count("0") > 0.75 * len(re.findall("[0-9]", row)) for row in rows)
    return not has_empty_row or rows[0] == rows[-1]

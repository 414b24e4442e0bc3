"""Read rows as records: a game in a row, a board in a row, or a game with a row for each move."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import ne

from c4conformance.case import Case, parse_option
from c4conformance.records.options import AuditOptions
from c4conformance.records.read.json_rows import KEY, key_of
from c4conformance.records.record import (
    DialectNeededError,
    FieldValue,
    FileDialect,
    Notes,
    Record,
    Relevance,
    Roles,
    Row,
)
from c4conformance.records.results import ENDED, meaning_of
from c4conformance.store.boards import Cells, cells_of, spellings
from c4conformance.store.dialect import Dialect, spelling
from c4conformance.store.documents import ensure_version, locate_errors
from c4conformance.store.fixtures.stored import TABLE_VERSION
from c4conformance.store.moves import MAX_MOVES, MoveList, MoveParser, NotAMoveError, length_error
from c4conformance.store.source import whole_number
from c4conformance.text import listed, printable, shown
from c4reference.actions import PLAYERS
from c4reference.errors import InputError

VALID = ("valid", "legal", "accepted")

_NEARLY_VALID = re.compile(rf"^(?!.*(invalid|illegal|no|unacc)).*({'|'.join(VALID)})", re.DOTALL)
"""This matches a word such as `validated`, but not `invalid` or `not legal`."""
_MAX_GAMES_REMEMBERED = 1000
_SEATS = {"player1": "1", "p1": "1", "player2": "2", "p2": "2", "red": "red", "yellow": "yellow"}


class RowReader:
    """A row reader turns one pass over a file's rows into records."""

    def __init__(self, dialect: FileDialect, options: AuditOptions, notes: Notes) -> None:
        self.dialect, self.options, self.notes = dialect, options, notes
        self._past_games: dict[tuple[str, ...], None] = {}
        self._first_board: Cells = ()
        self._tries = 0
        self._ambiguity: InputError | None = None
        """This is set once a skipped row may have been a move that was played."""

    def records(self, items: Iterable[Record | Row]) -> Iterator[Record]:
        """Yield the records among the items as they are, and those that the rows make."""
        game: list[Row] = []
        for row in items:
            if isinstance(row, Record):
                if game:
                    yield self._game_of_rows(game)
                    game = []
                yield row
                continue
            if not self.parse(row):
                continue
            roles, board = row.roles, row.board
            is_move = self.dialect.rows_are_moves and not roles.moves and (roles.move or board)
            if game and (roles.moves or (is_move and self._starts_game(game, row))):
                yield self._game_of_rows(game)
                game = []
            if is_move or (game and not roles.moves):
                game.append(row)
                if len(game) > MAX_MOVES:
                    raise length_error().at("", row.line)
            elif roles.moves or board:
                yield self._record_of_row(row)
            elif self.dialect.rows_are_moves and Relevance.RESULT not in roles.values.values():
                self.notes.skip("A line that holds no move was passed over", row.line)
            else:
                names = Counter(chain.from_iterable(self.dialect.roles))
                cause = "no field is named as the moves or the board"
                raise no_moves_field_error(cause, list(dict(names.most_common())), row.line)
        if game:
            yield self._game_of_rows(game)

    def parse(self, row: Row) -> bool:
        """Fill in a row's roles, rules and board. Return False if it is marked as a refused try."""
        row.roles = roles = self.dialect.roles[tuple(row.cells)]
        if roles.unread:
            self.notes.note_unread_fields(roles.unread)
        if roles.validity and not roles.moves:
            # Skipping a move that was played would make a legal game look broken, so be lenient.
            word = unicodedata.normalize("NFKC", row.text(roles.validity)).strip(" .!")
            if word not in (*VALID, "true", "1", "yes"):
                self.notes.skip("A row that is not marked as valid was passed over", row.line)
                self._tries += 1
                if _NEARLY_VALID.search(word) and not self._ambiguity:
                    cause = f"{word[:40]!r} may mark a move that was played, or a refused try"
                    self._ambiguity = InputError(cause, "Write valid or refused.", line=row.line)
                return False
        row.tries, self._tries = self._tries, 0
        with locate_errors(row.line):
            if roles.rules:
                row.case = self._case(row)
            row.board = self._board(row)
        return True

    def _board(self, row: Row) -> Cells | None:
        layout = self.options.layout(row.case)
        values = [row.cells[field] for field in row.roles.board]
        if values in ([], [""], [None]):
            return None
        if len(values) == 1:
            cells = cells_of(values[0], layout.size, most_marks=layout.size)
        else:
            cells = spellings(values)
        if cells is None or len(cells) != layout.size:
            cause = f"{shown(values[0], 60)} is not a board of {layout.columns} by {layout.rows}"
            hint = "Give another size as in --option columns=8, or have a dialect ignore the field."
            raise InputError(cause, hint)
        if not row.roles.moves:
            self._first_board = self._first_board or cells
        return cells

    def _case(self, row: Row) -> Case | None:
        """Return the row's own empty game, if it has an edition, options or a starter."""
        stated = {key: str(row.cells[field] or "") for key, field in row.roles.rules.items()}
        version = whole_number(stated.get("version", ""))
        if "edition" in stated and "options" in stated and isinstance(version, int):
            ensure_version(version, TABLE_VERSION)  # This is a table of `c4spec fixtures`.
            if version > 1 and self.options.dialect == Dialect():
                raise InputError("this table is in a dialect", "Give the same one with --dialect.")
        settings = stated.get("options", "").replace(";", " ").replace(",", " ").split()
        if stated.get("starter", "").lower() in PLAYERS:
            settings.append(f"first={stated['starter'].lower()}")
        if stated.get("edition"):
            return self.options.named_case(stated["edition"], *settings)
        given = dict(parse_option(setting, self.options.editions.values()) for setting in settings)
        case = self.options.unnamed_case(given) if given else None
        line = stated.get("line", "")[:20]
        if line and spelling(line) != str(self.options.line(case)):
            cause = f"{row.roles.rules['line'][:40]} says that a line of {line} wins"
            raise InputError(cause, f"Give --option line={line}, or have a dialect ignore it.")
        return case

    def _starts_game(self, game: list[Row], row: Row) -> bool:
        """Tell whether the row starts a new game, by its id, its number or its board."""
        last = next(step for step in reversed(game) if step.roles.move or step.board)
        number = row.roles.number
        if row.game_id != last.game_id:
            if row.game_id in self._past_games and not number:
                raise _repeated_game_error(row)
            self._past_games[last.game_id] = None
            if len(self._past_games) > _MAX_GAMES_REMEMBERED:
                del self._past_games[next(iter(self._past_games))]
            return True
        if row.group is not last.group:
            return True
        if number and number in last.cells:
            gap = row.number(number) - last.number(number)
            return gap < 0 or (gap > 1 + row.tries and not row.roles.move)
        if row.board and last.board:
            return is_start(row.board) and count_changes(row.board, last.board) > 1
        return False

    def _record_of_row(self, row: Row) -> Record:
        """Read a row that holds a whole game, or a board that stands alone."""
        roles, record = row.roles, Record(row.line, None, row.case, _values(row), row.board)
        if roles.moves:
            record.moves, record.players = self._moves(row, roles.moves, record.case)
            if record.values and not record.moves:
                cause = "there is a result, but no game"
                record.ambiguity = InputError(cause, "Fill in the row's moves.", line=row.line)
                for value in record.values:  # A number may prove to be no result, but a word is.
                    if value.relevance is Relevance.RESULT and meaning_of(value.text) in ENDED:
                        raise record.ambiguity
            if row.has(roles.rules.get("refusal")):  # The fixture's last move was not played.
                record.moves.numbers = record.moves.numbers[:-1]
                record.moves.actions = record.moves.actions[:-1]
        if starter := row.cells.get(roles.rules.get("starter", "")):
            record.starter = spelling(starter)
        return record

    def _game_of_rows(self, game: list[Row]) -> Record:
        """Read the rows of one game. Some may hold only its result."""
        first, roles = game[0], game[0].roles
        steps = [step for step in game if step.has(step.roles.move) or step.board] or game[:1]
        record = Record(
            first.line, None, first.case, _values_of_game(game), ambiguity=self._ambiguity
        )
        record.lines = [step.line for step in steps]
        boards = [step.board for step in steps if step.board]
        if len(boards) == len(steps) and (len(steps) == 1 or len(set(boards)) > 1):
            record.boards = boards
        elif boards:  # The board is that of the whole game.
            record.board = boards[-1]
        if roles.move:
            self._add_moves(record, [step for step in steps if step.has(step.roles.move)], roles)

        # A broken game may be a misreading if nothing separates the games, or if boards jump.
        is_delimited = roles.game or roles.number or record.boards or first.group
        is_too_long = len(steps) > self.options.grid.size
        if is_too_long and not (is_delimited or self.options.dialect.records.form):
            cause, ask = "these rows may be one game or many", "Which field tells the games apart?"
            record.ambiguity = DialectNeededError(cause, first.line, {("fields", "game"): ask})
        is_unnumbered = record.boards and not roles.number
        gap = _first_gap(record.boards, self._first_board) if is_unnumbered else None
        if gap is not None:  # Training sets leave out repeated positions.
            fields = json.dumps(list(filter(None, (roles.move, *roles.game, *roles.values))))
            cause = "this board does not follow the one above it: it is wrong, or rows are missing"
            ask = f"{fields[:300]}, to judge each board by itself"
            record.ambiguity = DialectNeededError(
                cause, record.lines[gap], {("fields", "ignore"): ask}
            )
        return record

    def _add_moves(self, record: Record, steps: list[Row], roles: Roles) -> None:
        """Add each row's move to the record, with its row and player if every move has them."""
        assert roles.move is not None
        numbers: list[int] = []
        record.moves = moves = MoveList("notation", numbers)
        for step in steps:
            move, players = self._moves(step, roles.move, record.case)
            if len(move) != 1 or (moves and move.notation != moves.notation):
                raise no_moves_field_error("this is not one move", list(step.cells), step.line)
            moves.notation = move.notation
            numbers += move.numbers
            moves.actions += move.actions
            if players:
                record.players = [*record.players, *players]
        if roles.number and all(step.has(roles.number) for step in steps):
            last = 0
            for step in steps:
                if step.number(roles.number) > last + 1 + step.tries:  # A try may take a number.
                    cause = "this move does not follow the one above it"
                    hint = "Sort the rows by game and by move, and leave none out."
                    raise InputError(cause, hint, line=step.line)
                last = step.number(roles.number)
        if roles.row and all(step.has(roles.row) for step in steps):
            record.rows = [step.number(roles.row) for step in steps]
        if roles.player and all(step.has(roles.player) for step in steps):
            record.players = [step.text(roles.player) for step in steps]

    def _moves(self, row: Row, field: str, case: Case | None) -> tuple[MoveList, list[str]]:
        cell = row.cells.get(field)
        if isinstance(cell, list):
            cell = " ".join(map(str, cell))
        text = "" if cell is None else str(cell)
        # A spreadsheet keeps ="0123" as text, and a data frame makes 4453.0 of a short game.
        text = re.sub(r"^=|(?<=^[0-9])\.0$|^([0-9]{2,15})\.0$", r"\1", text).strip("\"'")
        with locate_errors(row.line):
            return find_moves(text, case, self.options)


def find_moves(text: str, case: Case | None, options: AuditOptions) -> tuple[MoveList, list[str]]:
    """Parse a text of moves, by the dialect's pattern if it has one, which may name the players."""
    parser = MoveParser(options.layout(case), options.dialect.columns_from)
    pattern = options.dialect.records.move_pattern
    if pattern is None:
        return parser.parse(text), []
    compiled = re.compile(pattern, re.IGNORECASE)
    if unmatched := re.search(r"\w+", compiled.sub(" ", text)):
        raise NotAMoveError(unmatched[0], "The dialect's move_pattern must match every move.")
    matches = [match.groupdict("") for match in compiled.finditer(text)]
    moves = parser.parse(" ".join(match["column"] for match in matches))
    if len(moves) != len(matches):
        raise NotAMoveError(text, "The group named column must match one number or letter.")
    return moves, [spelling(match["player"]) for match in matches if "player" in match]


def no_moves_field_error(cause: str, names: Sequence[str], line: int) -> DialectNeededError:
    """Make the error that asks which of these fields holds the moves."""
    choice = printable(listed(names[:20], "or"), 300) if names else "which"
    question = f"{choice}? For a whole game or a board, write moves or board in place of move."
    return DialectNeededError(cause, line, {("fields", "move"): question})


def _repeated_game_error(row: Row) -> InputError:
    fields = printable(", ".join(row.roles.game), 80)
    question = f"[{fields}, and the field that tells the batches apart]"
    cause = f"an earlier game has the same {fields}, so the rows are unsorted or in batches"
    hint = "If they are unsorted, sort them by game."
    return DialectNeededError(cause, row.line, {("fields", "game"): question}, hint)


def _first_gap(boards: Sequence[Cells], opening: Cells) -> int | None:
    """Find the first board before which rows may be missing. One damaged board is not a gap."""
    if len(set(boards[0])) > len(set(opening)):
        return 0
    for index in range(1, len(boards)):
        near = boards[max(0, index - 2) : index + 2]
        is_bridged = any(count_changes(*pair) == 2 for pair in zip(near, near[2:], strict=False))
        if count_changes(boards[index - 1], boards[index]) > 1 and not is_bridged:
            return index
    return None


def count_changes(before: Cells, after: Cells) -> int:
    """Count the cells in which two boards differ."""
    return sum(map(ne, before, after))


def is_start(board: Cells) -> bool:
    """Tell whether a board has one disc at most."""
    return max(Counter(board).values()) >= len(board) - 1


def _values_of_game(game: list[Row]) -> list[FieldValue]:
    """Collect a game's values. A field of unknown relevance counts only if it never changes."""
    values = []
    for index, step in enumerate(game):
        values += _values(step, index)
    pairs = {(value.field, value.text) for value in values}
    distinct = Counter(field for field, _ in pairs)
    return [v for v in values if v.relevance is not Relevance.UNKNOWN or distinct[v.field] == 1]


def _values(row: Row, move: int | None = None) -> list[FieldValue]:
    """Collect the values of a row that may say who won."""
    values = []
    for field, relevance in row.roles.values.items():
        text = _value_text(row, field, relevance)
        if field.endswith(KEY) and meaning_of(text):
            relevance = Relevance.RESULT
        if text:
            values.append(FieldValue(field, relevance, text, row.line, move))
    return values


def _value_text(row: Row, field: str, relevance: Relevance) -> str:
    cell = row.cells[field]
    if field.endswith(KEY):  # A key such as Moves_winner2nd_1 may have the result as a part.
        for word in re.split(r"[\W_]+", str(cell)):
            if len(word) > 2 and meaning_of(word):
                return word.lower()
        return str(cell)
    if isinstance(cell, list):  # A pair has each player's reward.
        return spelling(cell[0]) if len(cell) == 2 else json.dumps(cell)[:60]
    if relevance is Relevance.RESULT and isinstance(cell, str) and len(cell) > 1:
        # The winner's name may also stand in a field such as player1.
        seats = [name for name in row.cells if row.cells[name] == cell and key_of(name) in _SEATS]
        if len(seats) == 1:
            return _SEATS[key_of(seats[0])]
    return spelling(cell)

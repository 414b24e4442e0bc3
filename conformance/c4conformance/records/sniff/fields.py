"""Find which field of a row holds what: as the user's dialect says, or else by name and value."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import cast

from c4conformance.records.options import AuditOptions
from c4conformance.records.read.json_rows import BOARD_FIELDS, MOVES_FIELDS, key_of
from c4conformance.records.read.rows import VALID, count_changes, is_start
from c4conformance.records.record import FileDialect, Record, Relevance, Roles, Row
from c4conformance.records.results import RESULT_FIELDS
from c4conformance.store.boards import MAX_MARKS, cells_of
from c4conformance.store.dialect import Dialect, spelling
from c4reference.errors import InputError

FIRST_ROWS = 24
"""This many rows, about one game's, show what the fields of a table hold."""
MAX_FIELD_SETS = 50_000
MOVE_FIELDS = ("column", "col", "movecol", "movecolumn", "action", "move")
"""These name a column that holds one move, whereas `MOVES_FIELDS` hold a whole game's."""
STARTER_FIELDS = ("first", "firstplayer", "starter", "startingplayer")
NUMBERED_MOVE = re.compile("(?:m|mv|move|ply|turn|action|step|drop)#?([0-9]{1,5})")
"""This matches the name of a field for one move of many, such as m1 or ply12."""

_CELL = re.compile(r"[a-z]{0,12}[0-9]+([a-z]{1,6}[0-9]+)?")
"""A cell's field has a name such as a1, pos_01, r0c0 or plain 41."""
# These match names from `key_of`: gameid, movenumber, player, inarow, winner, wintype, redwon, elo.
_GAME = "(game|match|episode)(id|no|num|number|index|idx)?"
_NUMBER = "(move|ply|turn|step)(no|num|number|index|idx|count)|ply|step"
_PLAYER = "(move|current)?player(id)?|mover|mark|piece|colou?r|side"
_LINE = "[nx]?ina?row|win(cond(ition)?|length)|connect[nx]?|linelength"
_SAYS_WHO = re.compile(
    "win|won|result|outcome|victor|champ|los[est]|draw|label|target|class|reward|return|value|score"
    "|eval|gagnant|sieger|ergebnis|ganador|vencedor|vincitore"
)
_SAYS_HOW = re.compile("type|line|move|cell|space|direction|reason|rate|prob|count|time|window")
_ONE_SIDED = re.compile("los[est]|draw|^(red|yellow|first|second|[xo]_?w)|(p|player)[12]")
_IRRELEVANT = re.compile(
    ".*(id|idx|index|no|num|number|name|moves?|player[12ab]?|depth|level|colou?r|version|date|time)"
    "|.*(length|plies|count|duration|seconds|rating|elo|table|opening|event|site|venue|visits)"
    "|game|round|turn|ply|seed|p[12]|red|yellow|human|ai|side|done|terminal|(game|is)over|unnamed0"
)


def with_roles(
    items: Iterable[Record | Row], dialect: FileDialect, options: AuditOptions
) -> Iterator[Record | Row]:
    """Pass the items on, having added to the dialect the roles of each new set of fields."""
    for names, run in groupby(items, _field_names):
        if names is not None and names not in dialect.roles:
            rows = cast(list[Row], list(islice(run, FIRST_ROWS)))
            if len(dialect.roles) == MAX_FIELD_SETS:
                cause = f"the rows have more than the limit of {MAX_FIELD_SETS:,} sets of fields"
                raise InputError(cause, "Split the file.", line=rows[0].line)
            dialect.roles[names] = _RoleFinder(rows, options.dialect, options.grid.size).roles()
            yield from rows
        yield from run  # noqa: B031 - This is the rest of the group.


def _field_names(item: Record | Row) -> tuple[str, ...] | None:
    return tuple(item.cells) if isinstance(item, Row) else None


def are_moves(rows: Iterable[Row], options: AuditOptions) -> bool:
    """Tell from a file's first rows whether each is one move of a game."""
    is_linked, boards = False, []
    for row in rows:
        roles = row.roles
        if roles.moves:
            continue
        # A result that the user explains is the game's, though it stands beside each board.
        if roles.move or roles.game or roles.number or (options.words and roles.values):
            is_linked = True
        if row.board:
            boards.append(row.board)
    if not (is_linked and boards):
        return is_linked
    # Positions may each have a best move and a count of discs too, but do not follow one another.
    follows = [
        count_changes(above, board) == 1 or is_start(board) for above, board in pairwise(boards)
    ]
    return sum(follows) > 0.75 * max(2, len(follows))


class _RoleFinder:
    """A role finder gives each of a row's fields one role at most."""

    def __init__(self, rows: Sequence[Row], dialect: Dialect, size: int) -> None:
        self.rows, self.dialect, self.size = rows, dialect, size
        ignored = set(map(spelling, dialect.fields.ignore))
        self.free = [name for name in rows[0].cells if spelling(name) not in ignored]
        self.by_spelling = {spelling(name): name for name in self.free}

    def roles(self) -> Roles:
        """Assign the roles that the dialect names, and then guess the others."""
        given = self.dialect.fields
        roles = Roles(
            moves=self._take_given(given.moves),
            move=self._take_given(given.move),
            number=self._take_given(given.number),
            player=self._take_given(given.player),
            row=self._take_given(given.row),
        )
        games = given.game if isinstance(given.game, tuple) else (given.game,)
        roles.game = tuple(filter(None, map(self._take_given, games)))
        result, board = self._take_given(given.result), given.board
        if {"edition", "options", "version"} <= set(self.free):
            result, board = self._take_fixture_fields(roles, result, board)
        roles.board = self._board(board and self.by_spelling.get(spelling(board)))
        self.free = [name for name in self.free if name not in roles.board]
        roles.validity = next(filter(self._is_validity, self.free), None)
        if not (roles.moves or roles.move):
            self._find_moves(roles)
        if not roles.moves:
            roles.game = roles.game or tuple(filter(None, [self._take(_GAME)]))
            roles.number = roles.number or self._take(_NUMBER)
            roles.player = roles.player or self._take(_PLAYER)
            roles.row = roles.row or self._take("row", "moverow")
        lengths = [name for name in self.free if set(self._texts(name)) <= set("3456789")]
        found = {key: self._take(key) for key in ("edition", "options", "version")}
        found |= {"line": self._take(_LINE, among=lengths), "starter": self._take(*STARTER_FIELDS)}
        roles.rules |= {key: name for key, name in found.items() if name}
        self._find_values(roles, result)
        return roles

    def _take_fixture_fields(
        self, roles: Roles, result: str | None, board: str | None
    ) -> tuple[str | None, str | None]:
        """Take the columns of a table of fixtures, and return those of its result and board."""
        keys = self.dialect.table.keys
        roles.moves = roles.moves or self._take_given(keys.get("moves"))
        if refusal := self._take_given(keys.get("refusal", "refusal")):
            roles.rules["refusal"] = refusal
        self._take_given(keys.get("id"))
        self._take_given(keys.get("digits"))
        if spaces := self._take_given(keys.get("winning_spaces", "winning_spaces")):
            roles.unread = (spaces,)
        self.free = [name for name in self.free if name.partition(".")[0] != "dialect"]
        return result or self._take_given(keys.get("result")), board or keys.get("board")

    def _texts(self, name: str) -> list[str]:
        return [row.text(name) for row in self.rows]

    def _take_given(self, given: str | None) -> str | None:
        """Take the field that the dialect names, if the row has it."""
        name = given and self.by_spelling.get(spelling(given))
        if name in self.free:
            self.free.remove(name)
        return name

    def _take(self, *patterns: str, among: Sequence[str] | None = None) -> str | None:
        """Take the first free field whose name matches, trying the patterns in order."""
        for pattern in patterns:
            for name in self.free if among is None else among:
                if re.fullmatch(pattern, key_of(name)):
                    self.free.remove(name)
                    return name
        return None

    def _is_validity(self, name: str) -> bool:
        words = {*self._texts(name), key_of(name).removeprefix("is")}
        return not words.isdisjoint(VALID)

    def _find_moves(self, roles: Roles) -> None:
        """Find the field of a whole game, or else of one move, or else a vaguely named game."""
        short = [name for name in self.free if max(map(len, self._texts(name))) <= 2]
        counts = []
        if roles.board or any(key_of(name) in MOVE_FIELDS[:-1] for name in short):
            # Beside a board or a column, a short number says how many moves there were.
            counts = [name for name in short if "".join(self._texts(name)).isdigit()]
        games = [name for name in self.free if name not in counts]
        roles.moves = self._take(*MOVES_FIELDS[:-2], among=games)
        if not roles.moves and self.dialect.records.form != "games":
            has_pattern = self.dialect.records.move_pattern
            moves = [n for n in self.free if n in short or has_pattern or key_of(n) != "move"]
            roles.move = self._take(*MOVE_FIELDS, among=moves)
        if not (roles.moves or roles.move or roles.board):
            games = [name for name in self.free if not re.search("[i-z]{2}", self._texts(name)[0])]
            roles.moves = self._take(*MOVES_FIELDS, among=games)

    def _find_values(self, roles: Roles, result: str | None) -> None:
        """Sort the fields that are left into those that may say who won, and the rest."""
        first_field = next(iter(self.rows[0].cells), "")
        for name in self.free:
            key = key_of(name)
            is_index = name == first_field and not key  # A data frame gives it no name.
            if is_index or name == roles.validity:
                continue
            if key in RESULT_FIELDS:
                roles.values[name] = Relevance.RESULT
            elif _SAYS_WHO.search(re.sub("[^a-z]", "", name.lower())) and not _SAYS_HOW.search(key):
                is_one_sided = _ONE_SIDED.search(key)
                roles.values[name] = Relevance.ONE_SIDED if is_one_sided else Relevance.LIKELY
            elif not (result or _IRRELEVANT.fullmatch(key)):
                roles.values[name] = Relevance.UNKNOWN
            elif key != "id":
                roles.unread += (name,)
        if result:
            roles.values[result] = Relevance.RESULT

    def _board(self, given: str | None) -> tuple[str, ...]:
        """Find the board's field, or those of its cells. A dialect names it, or its first cell."""
        names = self.free[self.free.index(given) :] if given in self.free else self.free
        whole = [name for name in names if cells_of(self.rows[0].cells[name], self.size)]
        if given and given not in whole:
            return tuple(names[: self.size]) if len(names) >= self.size else (given,)
        for first in range(len(names)):  # A row may begin with its number, or a label.
            span = cell_names(names[first:], self.size)
            if not span:
                break
            boards = list(zip(*map(self._texts, span), strict=True))
            starts_with_cell = 2 * sum(cells[0] in cells[1:] for cells in boards) >= len(boards)
            is_last = not cell_names(names[names.index(span[0]) + 1 :], self.size)
            if len(set(boards[0])) <= MAX_MARKS and (starts_with_cell or is_last):
                return span
        by_name = [name for name in names if key_of(name) in BOARD_FIELDS[:2]]
        return tuple(whole or by_name)[:1]


def cell_names(names: Sequence[str], size: int) -> tuple[str, ...]:
    """Return the first run of `size` names that may be those of a board's cells."""
    run: list[str] = []
    for name in names:
        if _CELL.fullmatch(key_of(name)) and not NUMBERED_MOVE.fullmatch(key_of(name)):
            run.append(name)
        else:
            run = []
        if len(run) == size:
            return tuple(run)
    return ()

"""The games of a text file, among its titles, comments and headers."""

import re
from collections.abc import Iterator
from functools import cached_property

from c4conformance.case import Case, find_edition, parse_option
from c4conformance.fixtures.documents import ensure_version
from c4conformance.fixtures.encodings import TABLE_COLUMNS
from c4conformance.records.moves import SEPARATED, Written, read_moves, split_claim, too_long
from c4conformance.records.notes import Notes
from c4conformance.records.options import AuditOptions
from c4conformance.records.prose import (
    is_prose,
    may_be_fact,
    moves_in,
    names_a_fact,
    split_label,
    without_remarks,
)
from c4conformance.records.referee import MOST_MOVES
from c4conformance.records.results import Claim, read_board, read_claim
from c4conformance.records.source import Source
from c4conformance.records.table import (
    RESULTS,
    STARTERS,
    Header,
    is_header_of,
    names_columns,
    read_header,
    read_row,
)
from c4conformance.text import listed, printable
from c4reference.actions import PLAYERS
from c4reference.errors import InputError, closest
from c4reference.game import start
from c4reference.layout import Layout
from c4reference.notation import parse_actions

MOST_TITLES = 20

_COMMENT = re.compile(r"\s*\"?(#|//|%|```|;\s[^;]*$)|[-=+:|,;\"\s]+$")
"""Also a rule under a heading, and a spreadsheet's empty row."""
_NUMBERED_COMMENT = re.compile(r"#[0-9]{1,4}[:.)]?\s")
_HASHED_CELL = re.compile(r"#([0-9]|N/A|[A-Z/0]+[!?])")
"""A row's number, or a spreadsheet's error such as #REF!."""
_LABEL = re.compile(r"game ?#?[0-9]{1,9} ?[:.)]", re.IGNORECASE)
_CASE = re.compile(r"([a-z][\w-]{1,80})((?: +\w+=[\w-]+)*) *:(?!//)(.*)", re.IGNORECASE)
_COMMON = re.compile(r"([0-9]{2,})(?:[ \t,;](-?1?[0-9]))?")
_NUMBER = re.compile(r"[-+]?[0-9]+([.,][0-9]+)?")
_FLOAT = re.compile(r"[0-9]{1,15}\.0")
"""A game that has been through a data frame, and is short enough to have kept every digit."""


class Reader:
    """One reading of a file, from its start."""

    def __init__(self, source: Source, options: AuditOptions, notes: Notes, pairs: bool) -> None:
        self.source = source
        self.options = options
        self.notes = notes
        self.pairs = pairs
        self.header: Header | None = None
        self.has_begun = False
        self.is_open = False
        """Whether the last game has yet to claim a result."""
        self.titles = 0
        self.headings: list[tuple[int, str]] = []
        """The lines above the first game that may yet prove to be its header."""
        self.fact: tuple[int, str] | None = None
        """A title such as `Semi: 448`, which is in doubt if the games have labels too."""
        self.named: dict[tuple[str, ...], Case] = {}

    @cached_property
    def case(self) -> Case:
        """The rules of the games that name none."""
        return self.options.unnamed_case({})

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.case)

    def games(self) -> Iterator[Written]:
        lines = self.source.lines()
        more = (line for _, line in lines)
        game: Written | None = None
        for number, line in lines:
            try:
                written = self._read(number, line, more)
                if written is None:
                    continue
                written.line, self.has_begun, self.is_open = number, True, not written.claim
                if game is not None and not self.header and _goes_on(game, written):
                    _join(game, written)
                    continue
                _ensure_in_order(written)
            except InputError as error:
                raise InputError(error.cause, error.hint, line=error.line or number) from None
            if game is not None:
                yield game
            game = written
        if game is not None:
            yield game

    def _read(self, number: int, line: str, more: Iterator[str]) -> Written | None:
        if not self.header and (SEPARATED.fullmatch(line) or self._is_common(line)):
            if self.headings:
                self._ensure_no_header(line)
            return read_moves(line, self.layout, self.options.score, self.pairs)
        is_comment = _COMMENT.match(line) and not self._is_numbered_row(line)
        if is_comment and not line.startswith(("#,", "#;", "#\t")):
            if _NUMBERED_COMMENT.match(line) and moves_in(line):
                cause = "this may be a comment, or a game with its number"
                raise InputError(cause, "Write a game as in '1: 4453', and a comment as '# 1'.")
            self._pass_comment(number, line.lstrip("#/% "))
            return None
        may_be_header = not self.has_begun or not re.search("[0-9]{2}", line)
        if may_be_header and (header := read_header(line)) is not None:
            self.header = None if header.is_needless else header
            self.headings.clear()
            if self.header and header.unread:
                names = printable(listed(header.unread[:20]), 200)
                self.notes.add(f"Columns that were not checked: {names}", number)
            return None
        if is_comment:
            self._pass_comment(number, line)
            return None
        if self.header:
            cells = read_row(self.header, line, more, self.source.unended == number)
            if cells[0].lower().rstrip(":") in ("total", "totals", "sum"):
                self.notes.add("A row of totals was passed over", number)
                return None
            return self._read_cells(self.header, cells, number)
        return self._read_text(number, without_remarks(line, more))

    def _read_text(self, number: int, line: str) -> Written | None:
        try:
            written = self._read_line(line, number)
        except InputError as error:
            # An error that has its line already is about a game that could be read.
            if error.line or not self._may_be_title(line):
                self._ensure_no_header(line)
                raise
            self._pass_title(number, line)
            return None
        if written is not None and self.headings:
            self._ensure_no_header(line, bool(written.claim))
        return written

    def _pass_comment(self, number: int, text: str) -> None:
        """NumPy, for one, writes its header as a comment."""
        if self.has_begun or len(self.headings) > MOST_TITLES or not names_columns(text):
            return
        header = read_header(text)
        if header is None or (header.span > 1 and not header.is_needless):
            self.headings.append((number, text))

    def _pass_title(self, number: int, line: str) -> None:
        is_fact = self.fact and self.fact[0] == number and names_a_fact(line.partition(":")[0])
        prose = split_claim(line, self.layout, self.options.words)[0]
        if not is_fact and (moves := moves_in(prose)):
            self._ensure_no_header(line)
            cause = f"this may be a title, or a game with the moves {moves[:40]!r}"
            hint = "Start a title with #. Write a game as in 'Ann v Bob: 4453 1-0'"
            raise InputError(cause, f"{hint}, or under a header such as name,moves,result.")
        self.titles += 1
        self.headings.append((number, line))
        self.notes.add("A line above the games was taken for a title", number)

    def _ensure_no_header(self, row: str, has_claim: bool = False) -> None:
        """Under a header that names no moves, any cell may be something else, such as an id."""
        headings, self.headings = self.headings, []
        if has_claim and len(re.findall(r"[\t;,|]", row)) == 1:
            return
        for number, line in reversed(headings):
            if is_header_of(line, row):
                cause = f"{line[:60]!r} looks like a header, but no column is named as the moves"
                hint = "Write a game a row, under a header such as id,moves or id,m1,m2,m3"
                hint += ", with no # before it. If this is a title, remove it."
                raise InputError(cause, hint, line=number)

    def _is_common(self, line: str) -> bool:
        return not self.options.words and bool(_COMMON.fullmatch(line))

    def _is_numbered_row(self, line: str) -> bool:
        return bool(self.header and self.header.moves and _HASHED_CELL.match(line))

    def _may_be_title(self, line: str) -> bool:
        if self.has_begun or self.titles == MOST_TITLES:
            return False
        return not self._case_line(line) and "pos=" not in line.lower() and is_prose(line)

    def _case_line(self, line: str) -> re.Match[str] | None:
        match = _CASE.match(line)
        is_case = match and (match[2] or closest(match[1], self.options.editions))
        return match if is_case else None

    def _read_line(self, line: str, number: int) -> Written | None:
        if not line:
            return None
        if label := _LABEL.match(line):
            line = line[label.end() :].strip()
        if match := self._case_line(line) if ":" in line else None:
            case = self._named_case(match[1], *match[2].split())
            moves, claim = split_claim(match[3], layout_of(case), self.options.words)
            written = Written("notation", actions=parse_actions(moves), claim=claim, case=case)
            if len(written) > MOST_MOVES:
                raise too_long()
            return written
        if labelled := split_label(line) if ":" in line else None:
            return self._read_labelled(*labelled, number)
        return self._read_game(line)

    def _read_labelled(self, label: str, text: str, number: int) -> Written | None:
        written = self._read_game(text)
        if written is not None and not len(written) and label.lower() in RESULTS:
            return written
        if written is None or not len(written):
            raise InputError(f"no moves follow {label!r}", "Start a comment with #.")
        if may_be_fact(label, text, len(written)):
            self.fact = (number, f"{label}: {text}")
            raise _doubtful(self.fact[1])
        if self.fact and not self.has_begun:
            raise _doubtful(self.fact[1], self.fact[0])
        self._ensure_no_edition(label, number)
        self.notes.add("A label before a colon was passed over", number)
        return written

    def _ensure_no_edition(self, label: str, number: int) -> None:
        """To pass over `Pop Out:` would hold its game to the wrong rules."""
        words = re.findall(r"[^\W_]+", label.lower())
        spans = {"".join(words[n:end]) for end in range(len(words) + 1) for n in range(end)}
        for name in self.options.editions:
            if name.replace("-", "") in spans and name != self.case.edition.name:
                hint = f"Write '{name}:' before its games, or give --edition {name}."
                raise InputError(f"the label {label!r} may name an edition", hint, line=number)

    def _read_game(self, line: str) -> Written | None:
        moves, claim = split_claim(line, self.layout, self.options.words)
        if claim and not moves and not self.is_open:
            raise InputError("there is a result, but no game", "Write the moves before it.")
        written = read_moves(moves, self.layout, self.options.score, self.pairs)
        written.claim = claim
        if written.tail == "score" and not claim:
            written.claim = self.options.words.get(re.split(r"[\s,;|]", moves)[-1])
        return written if len(written) or claim or written.kind == "links" else None

    def _named_case(self, edition: str, *settings: str) -> Case:
        key = (edition, *settings)
        if key not in self.named:
            if len(self.named) > 1000:
                self.named.clear()
            found = find_edition(edition.lower(), self.options.editions)
            given = dict(parse_option(setting.lower(), [found]) for setting in settings)
            self.named[key] = Case(found, found.complete(given), ())
        return self.named[key]

    def _read_cells(self, header: Header, cells: list[str], number: int) -> Written:
        row = dict(zip(header.names, cells, strict=True))
        if row.keys() >= set(TABLE_COLUMNS):
            whole = re.fullmatch(r"([0-9]{1,9})([.,]0+)?", row["version"])
            ensure_version(int(whole[1]) if whole else row["version"])
        case = self._case_of(row)
        layout = layout_of(case) if case else self.layout
        moves = cells[header.moves].removeprefix("=")  # A spreadsheet keeps ="0123" as text.
        if _FLOAT.fullmatch(moves):
            moves = moves.removesuffix(".0")
        written = read_moves(moves.strip("\"'"), layout, score=False)
        written.case = case
        if header.result is not None and cells[header.result]:
            written.claim = self._claim(cells[header.result], number)
            if written.claim == "none" and header.names[header.result] == "winner":
                written.claim = "nobody"
        if not moves and written.claim not in (None, "none", "nobody", "unchecked"):
            raise InputError("there is a result, but no game", "Fill in the row's moves.")
        if header.board is not None and cells[header.board]:
            written.board = read_board(cells[header.board], layout)
        return written

    def _case_of(self, row: dict[str, str]) -> Case | None:
        """The rules, if the row has an edition, a list of options, or who started."""
        settings = row.get("options", "").replace(";", " ").replace(",", " ").split()
        starters = (row.get(name, "").lower() for name in STARTERS)
        settings += [f"first={starter}" for starter in starters if starter in PLAYERS]
        if row.get("edition"):
            return self._named_case(row["edition"], *settings)
        if not settings:
            return None
        editions = self.options.editions.values()
        return self.options.unnamed_case(dict(parse_option(one, editions) for one in settings))

    def _claim(self, cell: str, number: int) -> Claim | None:
        if claim := read_claim(cell, self.options.words):
            return claim
        if not _NUMBER.fullmatch(cell):
            hint = "Say what it means with --result WORD=RESULT, or rename the column to skip it."
            raise InputError(f"{cell[:40]!r} is not a result", hint)
        remark = "A number in the result column may be a score, so it was not checked"
        self.notes.add(f"{remark}; flags such as --result 1=first say what each means", number)
        return None


def layout_of(case: Case) -> Layout:
    return start(case.edition, **case.options).game.layout


def _doubtful(line: str, number: int | None = None) -> InputError:
    hint = "If it is a game, label it 'Game 1:'. If not, start the line with #."
    cause = f"{line[:60]!r} may be a game, or a count, a date or a name"
    return InputError(cause, hint, line=number)


def _goes_on(game: Written, more: Written) -> bool:
    """Whether a line carries on the game above it, as its move numbers or lone result show."""
    if not more.numbering:
        return not len(more) and more.kind != "links" and not more.case and not game.claim
    number, before = more.numbering[0]
    played = len(game) + before
    if game.claim or game.kind != more.kind or not game.numbering:
        return False
    is_next = number == game.numbering[-1][0] + 1
    is_short = len(more) - before <= 2 * len(more.numbering)
    return is_next and is_short and number - 1 in (played, played // 2)


def _join(game: Written, more: Written) -> None:
    earlier = game.move_lines or (game.line,) * len(game)
    game.move_lines = earlier + (more.line,) * len(more)
    game.numbers = [*game.numbers, *more.numbers]
    game.actions += more.actions
    game.capitals += more.capitals
    game.numbering, game.claim = more.numbering, more.claim
    if len(game) > MOST_MOVES:
        raise too_long()


def _ensure_in_order(game: Written) -> None:
    """A single number may be the game's own, in a numbered list."""
    if len(game.numbering) < 2:
        return
    numbers = [number for number, _ in game.numbering]
    if numbers[0] != 1 or numbers != sorted(numbers) or len(set(numbers)) != numbers[-1]:
        hint = "Write the whole game, from its first move to its last."
        raise InputError("the move numbers do not count up from 1", hint)

"""The games of a text file, among its titles, comments and headers."""

import re
from collections.abc import Iterator

from c4conformance.records.moves import SEPARATED, Written, read_moves, split_claim, too_long
from c4conformance.records.notes import Notes
from c4conformance.records.numbering import ensure_in_order, goes_on, join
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
from c4conformance.records.rows import Rows, layout_of
from c4conformance.records.source import Source
from c4conformance.records.table import (
    RESULTS,
    Header,
    is_header_of,
    names_columns,
    read_header,
    read_row,
)
from c4conformance.text import listed, printable
from c4reference.errors import InputError, closest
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


class Reader(Rows):
    """One reading of a file, from its start."""

    def __init__(self, source: Source, options: AuditOptions, notes: Notes, pairs: bool) -> None:
        super().__init__(options, notes)
        self.source = source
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
                if game is not None and not self.header and goes_on(game, written):
                    join(game, written)
                    continue
                ensure_in_order(written)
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
            return self.read_cells(self.header, cells, number)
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
            case = self.named_case(match[1], *match[2].split())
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


def _doubtful(line: str, number: int | None = None) -> InputError:
    hint = "If it is a game, label it 'Game 1:'. If not, start the line with #."
    cause = f"{line[:60]!r} may be a game, or a count, a date or a name"
    return InputError(cause, hint, line=number)

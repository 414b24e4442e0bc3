"""Find what a file's columns and boards mean, by trying each convention on a sample of records.

If the conventions that fit give the same verdicts, the first is used. If they do not, the user is
asked. A record that none of them fits is broken, and does not affect the choice.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations, product

from msgspec import UNSET, Struct
from msgspec.structs import replace

from c4conformance.records.options import AuditOptions
from c4conformance.records.record import (
    USUAL_MARKS,
    Conventions,
    DialectNeededError,
    Notes,
    Questions,
    Record,
)
from c4conformance.records.referee import COLOURS, MARK_QUESTIONS, PLAYER_PAIRS, play
from c4conformance.store.dialect import BoardDialect, Order, spelling
from c4conformance.store.moves import Notation
from c4reference.errors import InputError

_SAMPLE_MOVES = 6000
"""This is about 250 games or 140 boards: enough to outvote a few broken ones, and quick to try."""
_MAX_BOARDS = 150
_MAX_FIELDS = 100
_LIKELIEST_MARKS = (
    *("0", ".", "-", "_", "", "b", "e", "empty", "null", "none"),
    *("r", "red", *(first for first, _ in PLAYER_PAIRS)),
)
"""The usual marks of an empty space come first, and then those of the first player."""
_QUESTIONS: dict[str, Questions] = {
    "boards": {("board", "order"): f"{', '.join(Order)}?", **MARK_QUESTIONS},
    "columns": {("columns_from",): "0 or 1? Or give --base 0 or --base 1."},
}


class Overview:
    """An overview summarises one pass over a file, and keeps an evenly spread sample of records."""

    def __init__(self, records: Iterable[Record], options: AuditOptions, notes: Notes) -> None:
        self.count = self.longest = 0
        self.notations: dict[Notation, None] = {}
        self.tails: dict[str, int] = {}
        """This maps each kind of `MoveList.tail` to the first line that has it."""
        self.edge_games: dict[int, Record] = {}
        """This has the first game to play column 0, and column 7 of 7: they show the numbering."""
        self.first_board = self.first_game = 0
        """These are line numbers, or 0 if the file has no lone board or no game."""
        self.has_capitals = self.has_runs_with_scores = self.has_values = False
        self._with_field: dict[str, Record] = {}
        spread: list[Record] = []
        stride, cost = 1, 0
        for record in records:
            if record.may_be_title:
                continue
            self._add(record, options)
            if self.count % stride == 0:
                spread.append(record)
                cost += _cost_in_moves(record)
                if cost > _SAMPLE_MOVES and len(spread) > 8:
                    stride, spread = stride * 2, spread[::2]
                    cost = sum(map(_cost_in_moves, spread))
            self.count += 1
            notes.records = self.count
            if self.count % 64 == 0:
                notes.on_progress(self.count)
        kept = (*spread, *self.edge_games.values(), *self._with_field.values())
        self.sample = list({id(record): record for record in kept}.values())

    def _add(self, record: Record, options: AuditOptions) -> None:
        for value in record.values:
            self.has_values = True
            if value.field not in self._with_field and len(self._with_field) < _MAX_FIELDS:
                self._with_field[value.field] = record
        moves = record.moves
        if moves is None and not record.boards:
            self.first_board = self.first_board or record.line
        else:
            self.first_game = self.first_game or record.line
        if moves is None:
            return
        self.notations[moves.notation] = None
        self.longest = max(self.longest, len(moves))
        if moves.tail:
            self.tails.setdefault(moves.tail, record.line)
        if moves.score and isinstance(moves.numbers, bytes):
            self.has_runs_with_scores = True
        if moves.capitals:
            self.has_capitals |= len(set(moves.capitals)) > 1
        if moves.notation == "digits":
            for edge in (0, options.layout(record.case).columns):
                if edge not in self.edge_games and edge in moves.numbers:
                    self.edge_games[edge] = record


def _cost_in_moves(record: Record) -> int:
    """Estimate the cost of judging a record, in moves."""
    return 3 + len(record.moves or ()) + 2 * len(record.boards) + len(record.board or ())


def sniff_conventions(
    overview: Overview, options: AuditOptions, lines_are_moves: bool
) -> Conventions:
    """Find the boards' conventions first, and then the moves', with the boards as evidence."""
    given = options.dialect.columns_from
    if lines_are_moves:
        if given is None and (record := overview.edge_games.get(options.grid.columns)):
            cause = "this is off the grid if these actions count from 0, as OpenSpiel's do"
            raise InputError(cause, "Give --base 0 or --base 1.", line=record.line)
        return Conventions(columns_from=given or 0)

    of_boards = replace(_sniff_boards(overview.sample, options), has_capitals=overview.has_capitals)
    games = [record for record in overview.sample if record.moves is not None]
    bases = options.bases if "digits" in overview.notations else options.bases[:1]
    timings, numberings = [False], [(0, 1)]
    if any(game.boards for game in games):
        timings.append(True)
    if any(game.rows for game in games):
        numberings += [(1, 1), (options.grid.rows - 1, -1), (options.grid.rows, -1)]
    candidates = []
    for base, is_before, (bottom, upwards) in product(bases, timings, numberings):
        columns = replace(of_boards, columns_from=base, is_before=is_before)
        candidates.append(replace(columns, bottom_row=bottom, upwards=upwards))
    must_fit = given is None and any(game.lines and game.shows_discs for game in games)
    return _choose(candidates, games, options, must_fit, "columns")


def _sniff_boards(sample: Sequence[Record], options: AuditOptions) -> Conventions:
    """Find the order and the marks of the boards, judging each as if it stood alone."""
    given = options.dialect.board
    boards = []
    for record in sample:
        for cells, line in zip(record.boards, record.lines, strict=False):
            boards.append(Record(line, None, record.case, board=cells))
        if record.board:
            boards.append(Record(record.line, None, record.case, board=record.board))
    boards = boards[:: 1 + len(boards) // _MAX_BOARDS]
    seen = Counter(mark for record in boards for mark in record.board or ())
    are_last_boards = all(record.moves and not record.lines for record in sample)
    if not boards or (are_last_boards and seen.keys() <= USUAL_MARKS.keys() and not given.order):
        return Conventions()
    orders = [given.order] if given.order else list(Order)
    readings = product(_markings(seen, given), orders)
    candidates = [Conventions(order=order, marks=marks) for marks, order in readings]
    if not candidates:
        cause = "the boards' marks are not the dialect's"
        raise DialectNeededError(cause, boards[0].line, _QUESTIONS["boards"])
    must_fit = given.order is None or given.empty is UNSET
    return _choose(candidates, boards, options, must_fit, "boards")


def _markings(seen: Counter[str], board: BoardDialect) -> Iterator[Mapping[str, str]]:
    """Yield a marking for each mark that may be the empty one. Either player may be red."""
    given = [None if m is UNSET else spelling(m) for m in (board.empty, board.first, board.second)]
    known = [mark for mark in given if mark is not None]
    common = [mark for mark, _ in seen.most_common()]
    marks = list(dict.fromkeys([*known, *common, "?", "??"]))[:3]
    marks.sort(key=lambda mark: (*_LIKELIEST_MARKS, mark).index(mark))
    empties = set()
    for three in permutations(marks):
        empty, first, _ = three
        is_as_given = all(wanted in (None, mark) for wanted, mark in zip(given, three, strict=True))
        calls_yellow_red = given[1:] == [None, None] and COLOURS.get(first) == "yellow"
        if is_as_given and not calls_yellow_red and empty not in empties:
            empties.add(empty)
            yield dict(zip(three, ".RY", strict=True))


class _ReadingScore(Struct):
    """A score says how well a sample reads under one candidate. The sets hold records' indexes."""

    conventions: Conventions
    misread: set[int] = set()
    """These records make no sense, as where discs float."""
    broken: set[int] = set()
    misreads: int = 0


def _choose(
    candidates: list[Conventions],
    sample: list[Record],
    options: AuditOptions,
    must_fit: bool,
    subject: str,
) -> Conventions:
    """Return the earliest best candidate. With `must_fit`, it must fit half of the sample."""
    if not sample or (len(candidates) == 1 and not must_fit):
        return candidates[0]
    scores: list[_ReadingScore] = []
    questions = _QUESTIONS[subject]
    for conventions in candidates:
        fewest = min((len(score.misread) for score in scores), default=len(sample))
        scores.append(score := _ReadingScore(conventions))
        for index, record in enumerate(sample):
            judged = play(record, conventions, options)
            score.misreads += judged.misreads
            if judged.bug:
                score.broken.add(index)
            if judged.misreads:
                score.misread.add(index)
            if len(score.misread) > fewest:  # It has lost to an earlier candidate.
                break
    best = min(scores, key=lambda score: (len(score.misread), len(score.broken), score.misreads))
    if must_fit and len(best.misread) > max(1, len(sample) // 2):
        cause = f"no way to read the {subject} makes sense of most of them"
        raise DialectNeededError(cause, sample[min(best.misread)].line, questions)
    for rival in scores:
        is_close = len(rival.broken) <= len(best.broken) + 1
        if is_close and len(rival.misread) == len(best.misread) and rival.broken != best.broken:
            cause = f"the {subject} can be read in two ways, and only one makes this line legal"
            raise DialectNeededError(cause, sample[min(rival.broken ^ best.broken)].line, questions)
    return best.conventions

"""Raise an error, in place of a verdict, when a file has probably been misread.

The signs are that nearly all of its games are trivial, or that most of them break a rule.
"""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, product

from msgspec.structs import replace

from c4conformance.records.judging import RecordJudge
from c4conformance.records.options import AuditOptions
from c4conformance.records.record import Conventions, FileDialect, Notes, Record
from c4conformance.records.referee import play
from c4conformance.records.sniff.conventions import Overview
from c4conformance.records.sniff.scales import claims_by_field, fitting_flags
from c4reference.actions import Drop
from c4reference.edition import Value
from c4reference.errors import InputError

_MIN_BROKEN = 3
"""With fewer broken records than this, a misreading is suspected only for another grid size."""
_MIN_STRAYS = 2
"""A game with this many moves off the grid suggests another size. A full column counts once."""
_MANY_BROKEN = 5
"""This many must be broken to suspect a misreading that no flag, or only a line length, fixes."""
_MIN_TUPLES = 7
"""This many lines of two or three numbers may be (player, column) tuples, and not games."""


def ensure_games(overview: Overview, options: AuditOptions, is_table: bool) -> None:
    """Refuse what reads as games but may be something else, such as counts or a board's rows."""
    form = options.dialect.records.form
    games = [record for record in overview.sample if record.moves and not record.lines]
    if form in ("actions", "action-blocks") and games:
        raise InputError("this is not one move a line", f"Leave out --form {form}.")
    if form or not games:
        return
    if overview.first_board and overview.first_game and not is_table:
        cause = "among boards, this may be a game, a damaged board, or a word on who won"
        hint = "Write a board and its values on one line, and start any other line with #."
        raise InputError(cause, hint, line=overview.first_game)
    _ensure_not_trivial(overview, games, is_table)
    column_lists = [game.moves.numbers for game in games if game.moves and game.moves.numbers]
    if is_table and column_lists and overview.longest == 2 and options.dialect.columns_from is None:
        cause = "no game has more than two digits, so the column of moves may hold counts"
        raise InputError(cause, "If they are moves, give --base 0 or --base 1.")

    # Random games put under half of their moves in three columns, and boards are largely empty.
    counts = Counter(chain.from_iterable(column_lists))
    zeros = counts[0]
    cell_digits = sum(counts[digit] for digit in (-1, 0, 1, 2))
    total = counts.total()
    if total >= 24 and _is_nearly_all(cell_digits, total) and zeros > cell_digits / 2:
        hint = "Write a board on one line, and give any other size as in --option columns=8."
        cause = "these digits may be the cells of boards, and not moves"
        raise InputError(cause, f"{hint} If they are moves, give --form games.", line=games[0].line)

    last_numbers = [run[-1] for run in column_lists if isinstance(run, list)]
    may_be_results = len(last_numbers) >= 3 and set(last_numbers) <= {0, 1, 2}
    is_settled = is_table or overview.has_values or options.dialect.records.score is not None
    if may_be_results and not is_settled:
        conventions = Conventions(columns_from=0 if 0 in counts else 1)
        broken = [game for game in games if play(game, conventions, options).bug]
        if 2 * len(broken) > len(games):
            cause = "the last number may be a move, or say who won"
            hint = "Give --score with --result 1=first and the like, or --no-score for a move."
            raise InputError(cause, hint, line=games[0].line)


def _is_nearly_all(count: int, total: int) -> bool:
    """Tell whether `count` is at least nine tenths of `total`."""
    return 10 * count >= 9 * total


def _ensure_not_trivial(overview: Overview, games: Sequence[Record], is_table: bool) -> None:
    """Refuse a file that reads only as many games of one move, or of two or three numbers."""
    singles, tuples = [], []
    for game in games:
        assert game.moves is not None
        if game.moves.notation in ("notation", "links") or (game.values and overview.longest > 1):
            continue
        if len(game.moves) == 1:
            singles.append(game)
        elif len(game.moves) <= 3 and isinstance(game.moves.numbers, list) and not is_table:
            tuples.append(game)
    others = len(overview.sample) - len(singles)
    if len(singles) >= 2 and (others <= 1 or 3 * others <= len(singles)):
        every = "nearly every" if others else "every"
        cause = f"{every} line has a single move, so they may be one game"
        hint = "If each is a game, give --form games. If not, write each game on one line"
        hint += "." if others or is_table or overview.has_values else ", or give --form actions."
        raise InputError(cause, hint, line=singles[0].line)
    if len(tuples) >= _MIN_TUPLES and _is_nearly_all(len(tuples), len(overview.sample)):
        cause = "nearly every line has two or three numbers, which may describe one move"
        hint = "If each is a game, give --form games. If not, add a header such as player,column."
        raise InputError(cause, hint, line=tuples[0].line)


def ensure_moves_fit_grid(overview: Overview, options: AuditOptions) -> None:
    """Apply `ensure_mostly_legal` to the bare moves, before the conventions are known."""
    games = [game for game in overview.sample if game.moves and not game.shows_discs]
    conventions = Conventions(columns_from=0 if 0 in overview.edge_games else 1)
    dialect = FileDialect("text", conventions=conventions)
    ensure_mostly_legal([replace(game, values=()) for game in games], dialect, options)


def ensure_mostly_legal(
    sample: Sequence[Record], dialect: FileDialect, options: AuditOptions
) -> None:
    """Refuse a file if nearly all of it is broken, or if most is and another reading would fit."""
    records = [record for record in sample if record.case is None]  # The others state their rules.
    if options.expects_broken:
        return
    judge, broken = RecordJudge(dialect, options, Notes()), []
    for count, record in enumerate(records, 1):
        if judge.judge(record).bug:
            broken.append(record)
        if count - len(broken) > len(records) / 2:  # Most are legal.
            return
    is_mostly_broken = len(broken) >= _MIN_BROKEN and 2 * len(broken) > len(records)
    is_other_grid = any(_shows_other_grid(record, options) for record in broken)
    if not (is_mostly_broken or is_other_grid):
        return
    if broken[0].ambiguity:
        raise broken[0].ambiguity

    are_many = len(broken) >= _MANY_BROKEN
    flags = _fitting_options(records, dialect, options, tries_lines=are_many or is_other_grid)
    flags = flags or _fitting_results(records, len(broken), dialect, options)
    if not (flags or (are_many and _is_nearly_all(len(broken), len(records)))):
        return
    bug = judge.judge(broken[0]).bug
    assert bug is not None
    cause = f"{len(broken)} of the {len(records)} records that were tried break a rule"
    hint = f"They would fit {flags}." if flags else "Check its size, its edition and its results."
    hint += " If they really are broken, give --expect-broken."
    if len(broken) == 1:
        cause = "this game breaks a rule"
        hint = f"It would fit {flags}. If it really is broken, give --expect-broken."
    cause += f" (here, {bug.rule.id}), so the file may be of another size or in another dialect"
    raise InputError(cause, hint, line=broken[0].line)


def _shows_other_grid(record: Record, options: AuditOptions) -> bool:
    """Tell whether a game has several moves off the grid, or exactly fills a smaller grid.

    One move off the side is an ordinary bug, and so is stacking any columns too high.
    """
    grid, moves_off_grid = options.grid, []
    for base in options.bases:
        heights = _column_heights(record, base)
        is_rectangle = len(set(heights.values())) == 1 and min(len(heights), heights[0]) >= 4
        if is_rectangle and heights.total() < grid.size:
            return True
        on_grid = [heights[column] for column in range(grid.columns)]
        moves_off_grid.append(heights.total() - sum(on_grid) + (max(on_grid) > grid.rows))
    return min(moves_off_grid) >= _MIN_STRAYS


def _column_heights(record: Record, base: int) -> Counter[int]:
    """Count the discs that a game drops in each column."""
    actions = record.moves.to_actions(base) if record.moves else ()
    return Counter(action.column for action in actions if isinstance(action, Drop))


def _fitting_options(
    records: Sequence[Record], dialect: FileDialect, options: AuditOptions, tries_lines: bool
) -> str:
    """Return the flags for another size or starter that makes nine records in ten legal."""
    most_broken = len(records) // 10
    for base, pins in _other_options(records, dialect.conventions, options, tries_lines):
        other_options = dataclasses.replace(options, fixed={**options.fixed, **pins})
        other = replace(dialect, conventions=replace(dialect.conventions, columns_from=base))
        verdicts = map(RecordJudge(other, other_options, Notes()).judge, records)
        with suppress(InputError):  # The edition may lack these options.
            broken = (judged for judged in verdicts if judged.bug)
            if len(list(islice(broken, most_broken + 1))) <= most_broken:
                flags = [f"--option {name}={value}" for name, value in pins.items()]
                if any(record.moves and record.moves.numbers for record in records):
                    flags.append(f"--base {base}")
                return " ".join(flags)
    return ""


def _other_options(
    records: Sequence[Record], conventions: Conventions, options: AuditOptions, tries_lines: bool
) -> Iterator[tuple[int, dict[str, Value]]]:
    """Yield the number of the first column and the options for each reading worth trying."""
    grid = options.grid
    yield conventions.columns_from, {"first": "yellow"}
    lines: list[dict[str, Value]] = [{}]
    if tries_lines:  # A longer line would excuse any game that goes on after a win.
        lines += [{"line": length} for length in (3, 4, 5, 6) if length != options.line(None)]
    for line, base in product(lines, options.bases):
        sizes = [(grid.columns, grid.rows)]
        if not any(record.shows_discs for record in records):
            tallest = Counter({0: 1})
            for record in records:
                tallest |= _column_heights(record, base)
            columns, rows = max(tallest) + 1, max(tallest.values())
            sizes = [(max(columns, grid.columns), max(rows, grid.rows)), (columns, rows)]
        for columns, rows in sizes:
            size: dict[str, Value] = {"columns": columns, "rows": rows}
            if (columns, rows) == (grid.columns, grid.rows):
                size = {}
            if size or line:
                yield base, size | line


def _fitting_results(
    records: Sequence[Record], broken: int, dialect: FileDialect, options: AuditOptions
) -> str:
    """Return the --result flags that would make the records pass, if one field breaks them."""
    for field, claims in claims_by_field(records, dialect.conventions, options).items():
        false = {id(claim.record) for claim in claims if not claim.is_true(dialect.scales[field])}
        if _is_nearly_all(len(false), broken):
            return fitting_flags(claims, options)
    return ""

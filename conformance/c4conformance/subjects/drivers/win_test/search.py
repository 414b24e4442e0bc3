"""This module lists the call styles that are worth a probe, and searches them for the right one.

Where the dialect sets a choice, no other is tried. Otherwise the file's clues limit the choices.
The search needs no process: it is given a function that makes the calls, which a test can fake.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, permutations, product
from operator import itemgetter
from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import replace

from c4conformance.store.dialect import Dialect, Role
from c4conformance.subjects.drivers.code import marks, naming
from c4conformance.subjects.drivers.code.answers import MIN_SHARE_SEEN, Fit, Learner, word_at
from c4conformance.subjects.drivers.code.host import Result
from c4conformance.subjects.drivers.code.positions import (
    FROM_TOP,
    SHAPES,
    BoardShape,
    GridSize,
    Position,
    game_of,
    probe_games,
)
from c4conformance.subjects.drivers.win_test.clues import Clues
from c4conformance.subjects.drivers.win_test.function import Input
from c4conformance.subjects.drivers.win_test.style import Arguments, CallStyle
from c4reference.errors import InputError

_FALLBACKS = (Role.BOARD, Role.PIECE, Role.ROW, Role.COLUMN, Role.FLAG, Role.ROWS, Role.COLUMNS)
_PIECES: tuple[marks.Pair, ...] = ((1, 2), (0, 1), (True, False), (2, 1), (1, 0))
_MAX_INPUTS = 10
_MAX_WAYS = 26  # This has room for the 24 orders of four parameters.
_MAX_COST = 500
_MAX_OTHER_DISCS = 24
_MAX_OTHER_STYLES = 30
Ask = Callable[[Sequence[tuple[CallStyle, Position]]], list[Result]]
"""An `Ask` calls the win test for each style and position, about the player who just moved."""

_BATCH_SIZES = (1, 15, 60, 120, 200, 300)
"""The first styles are tried in batches of these sizes, as most functions take the very first."""
_MAX_STARTS = 3


class Candidates:
    """The candidates are the values still possible for each field of a call style."""

    def __init__(self, clues: Clues, dialect: Dialect) -> None:
        self.clues = clues
        self.dialect = dialect
        self.penalties = _role_assignments(clues.inputs)
        """This holds each way to give the inputs, and how far it goes against their names."""
        if dialect.win_test.arguments:
            self.penalties = {tuple(dialect.win_test.arguments.items()): 0}
        self.shapes = self._shapes()
        self.pieces = [dialect.win_test.pieces] if dialect.win_test.pieces else [None, *_PIECES]

        types = " ".join(i.parameter.type for i in clues.inputs if i.parameter.type.endswith("[]"))
        cell_type, board = re.sub(r"\W.*", "", types), dialect.board
        self.texts, numbers = marks.short_marks(clues.mentioned)
        usual = sorted(marks.USUAL_EMPTIES, key=lambda mark: mark not in clues.mentioned)
        blanks = filter(marks.is_blank, self.texts)
        empties = marks.distinct([*blanks, *usual, *self.texts, *numbers])
        self.empties = clues.empties or [mark for mark in empties if marks.suits(mark, cell_type)]
        if board.empty is not UNSET:
            self.empties = [board.empty]
        self.knows_empty = bool(clues.empties) or board.empty is not UNSET

        pairs = list(permutations(clues.discs, 2)) or marks.likely_pairs(clues.mentioned, cell_type)
        pairs = pairs or [(1, 2)]
        if board.first is not UNSET:
            pairs = [(board.first, second) for _, second in pairs]
        if board.second is not UNSET:
            pairs = [(first, board.second) for first, _ in pairs]
        self.discs = marks.distinct(pairs)
        self.knows_discs = bool(clues.discs) or UNSET not in (board.first, board.second)

    def starting_styles(self) -> Iterator[CallStyle]:
        """Yield the styles to start from. One unlikely choice comes before two."""
        calls = self._calls(CallStyle((), self.shapes[0]))
        combinations = _by_likelihood(calls, self.empties, self.discs, self.pieces)
        for call, empty, discs, pieces in combinations:
            style = replace(call, empty=empty, discs=discs, pieces=pieces)
            if self._is_allowed(style):
                yield style

    def neighbours(self, style: CallStyle) -> Iterator[CallStyle]:
        """Yield the styles that differ from this one in one choice, and the likeliest overall."""
        others = self._calls(style)
        others += [replace(style, empty=empty) for empty in self.empties]
        for discs in (style.discs[::-1], *self.discs[:_MAX_OTHER_DISCS]):
            if discs in self.discs:
                others.append(replace(style, discs=discs))
        others += [replace(style, pieces=pieces) for pieces in self.pieces]
        others += islice(self.starting_styles(), _MAX_OTHER_STYLES)
        # A mark in the wrong role cannot be put right by changing one at a time.
        for empty, first, second in permutations(self.texts[:4], 3):
            if empty in self.empties and (first, second) in self.discs:
                others.append(replace(style, empty=empty, discs=(first, second)))
        return (other for other in others if other != style and self._is_allowed(other))

    def _calls(self, style: CallStyle) -> list[CallStyle]:
        """Return a style with each way to give its arguments and lay out its board."""
        declared = self.dialect.win_test
        arrays = self.clues.arrays if declared.array is None else [declared.array]
        timings = [False] if self.clues.is_asked_after_drop else [False, True]
        if declared.before_drop is not None:
            timings = [declared.before_drop]
        ranked = []
        # Whatever the style has already is the likeliest.
        numbered = sorted(self._variants(style), key=lambda way: way.arguments != style.arguments)
        shapes = sorted(self.shapes, key=lambda shape: shape != style.shape)
        for rank, way in enumerate(numbered):
            for (number, shape), is_array, is_before in product(enumerate(shapes), arrays, timings):
                changed = replace(way, shape=shape, is_array=is_array, is_before_drop=is_before)
                cost = (rank + 1) * (number + 1) * (1 + is_before) * (1 + (is_array != arrays[0]))
                unmarked = replace(changed, empty=0, discs=(1, 2), pieces=None)
                if not is_before or unmarked.is_coherent:
                    ranked.append((cost, changed))
        return [changed for _, changed in sorted(ranked, key=itemgetter(0))[:150]]

    def _shapes(self) -> list[BoardShape]:
        """Return the shapes that the dialect allows, within those that the program shows."""
        declared, order = self.dialect.win_test, self.dialect.board.order
        allowed = [shape for shape in SHAPES if order in (None, shape.order)]
        allowed = [shape for shape in allowed if declared.flat in (None, shape.is_flat)]
        allowed = [shape for shape in allowed if declared.growing in (None, shape.is_growing)]
        if not allowed:
            raise InputError("no board has the dialect's shape", "Columns grow from the bottom.")
        shown = [shape for shape in allowed if shape in self.clues.shapes]
        return sorted(shown or allowed, key=lambda s: s.order not in FROM_TOP and not s.is_growing)

    def _variants(self, style: CallStyle) -> Iterator[CallStyle]:
        """Yield each way to give the arguments, and then the likeliest with other numberings."""
        declared = self.dialect.columns_from
        ways = [replace(style, arguments=way, columns_from=declared or 0) for way in self.penalties]
        yield from ways
        for way in ways[:2]:
            from_1 = replace(way, columns_from=1) if declared is None else way
            if Role.COLUMN in way.roles and declared is None:
                yield from_1
            if Role.ROW in way.roles and not self.dialect.win_test.arguments:
                yield from_1.with_role(Role.ROW, Role.ROW_FROM_1)
                yield way.with_role(Role.ROW, Role.ROW_REVERSED)

    def _is_allowed(self, style: CallStyle) -> bool:
        if not style.is_coherent:
            return False
        if style.pieces != style.discs[::-1] or self.dialect.win_test.pieces:
            return True
        # A global may hold the next player. To pass the other player's disc would hide a bug.
        places = {given.name for given in self.clues.inputs if given.place}
        return all(name in places for name, role in style.arguments if role is Role.PIECE)


def _by_likelihood(*choices: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Return the combinations of a call, an empty mark, discs and pieces that are likely enough."""
    # Rank n multiplies the cost by first + step * n. So the first few calls are about as likely
    # as each other, and other pieces are rare.
    weights = [(4, 1), (1, 1), (1, 1), (1, 3)]
    ranked: list[tuple[int, tuple[Any, ...]]] = [(1, ())]
    for options, (first, step) in zip(choices, weights, strict=True):
        longer = []
        for cost, chosen in ranked:
            for rank, option in enumerate(options):
                if cost * (first + step * rank) > _MAX_COST:
                    break
                longer.append((cost * (first + step * rank), (*chosen, option)))
        ranked = longer
    return [chosen for _, chosen in sorted(ranked, key=itemgetter(0))]


def _role_assignments(inputs: Sequence[Input]) -> dict[Arguments, int]:
    """Return each way to give the inputs their roles, with its penalty, the least first."""
    boards = [(given.name, Role.BOARD) for given in inputs if given.holds_board]
    boards = [(name, role) for name, role in boards if name in naming.BOARD] or boards[:1]
    others = [given for given in inputs if not given.holds_board][:_MAX_INPUTS]
    ways: dict[Arguments, int] = {}
    for penalty, way in naming.ways_to_call([i.parameter for i in others], list(Role), _FALLBACKS):
        is_whole = (boards or Role.BOARD in way) and (Role.COLUMN in way or Role.ROW not in way)
        if is_whole and len(ways) < _MAX_WAYS:
            roles = [Role.FLAG_ON if role is Role.FLAG else role for role in way]
            pairs = [(given.name, role) for given, role in zip(others, roles, strict=True) if role]
            ways[(*pairs, *boards)] = penalty
    return ways


class StyleFit(Struct, frozen=True):
    """A style fit is the result of a trial: a call style, and how often its answers were right."""

    style: CallStyle
    fit: Fit

    @property
    def is_likely(self) -> bool:
        """Tell whether the style seems right. If one player never wins, a mark may be wrong."""
        fit = self.fit
        # A test that raises unless it finds a line may be written for a larger grid.
        right = {at for at, _ in fit.samples} - {at for at, _ in fit.wrong}
        ever_says_no = not all(position.has_won for position in right)
        sees_enough = fit.sees_both_players and fit.share_seen >= MIN_SHARE_SEEN
        return fit.shows_wins and ever_says_no and sees_enough


class StyleSearch:
    """A search tries the candidates. It caches each answer, so no call is made twice."""

    def __init__(self, ask: Ask, size: GridSize, candidates: Candidates, means_over: bool) -> None:
        """`means_over` says that the function tests for the end of the game, and not for a win."""
        self.ask = ask
        self.candidates = candidates
        self.means_over = means_over
        self._answers: dict[str, dict[Position, Result]] = {}
        games = probe_games(size)
        # From the middle outward, since an edge is where a function raises.
        columns = sorted(range(size.columns), key=lambda column: abs(column - size.columns // 2))
        self.early: list[Position] = []
        for column in columns[:7]:
            self.early += [at for at in game_of(size, [column, column]) if at.is_early]
        wins = [game[-1] for game in (*games.long_wins, *games.wins)]
        self.quick_positions = [*self.early[:2], *wins[:10]]
        near_wins = [game[-2 - n % 2] for n, game in enumerate(games.wins) if len(game) > 2]
        drawn = [at for game in games.draws for at in game[-2:]]
        self.all_positions = list(dict.fromkeys((*self.early, *wins, *near_wins, *drawn)))

    def settle(self, ignores_inputs: bool = False) -> StyleFit | None:
        """Return the first likely style, or failing that the best. None means no style exists.

        A function that `ignores_inputs` does as well under one style as under another.
        """
        starting_styles = self.candidates.starting_styles()
        first = next(starting_styles, None)
        if first is None or ignores_inputs:
            return self.trial(first) if first else None
        found: list[StyleFit] = []
        plausible = None
        for size in _BATCH_SIZES:
            batch = [first] if size == 1 else list(islice(starting_styles, size))
            trials = self._trials(self._plausible(batch), self.quick_positions)
            plausible = plausible or next(iter(trials), None)
            promising = [trial for trial in trials if trial.fit.shows_wins]
            if promising:
                start = min(promising, key=_errors)
                found.append(self._improve(self.trial(start.style)))
                if found[-1].is_likely:
                    return found[-1]
            if len(found) == _MAX_STARTS:
                break
        if found:
            return min(found, key=_errors)
        return self.trial(plausible.style if plausible else first)

    def trial(self, style: CallStyle) -> StyleFit:
        return self._trials([style], self.all_positions)[0]

    def _plausible(self, styles: list[CallStyle]) -> list[CallStyle]:
        """Drop the many wrong styles that raise on one disc, or say that it wins."""
        trials = self._trials(styles, self.early[:1])
        return [trial.style for trial in trials if not trial.fit.wrong]

    def _improve(self, best: StyleFit) -> StyleFit:
        """Hill-climb: change one choice at a time, for as long as that fits clearly better."""
        while best.fit.wrong:
            # Take three of the wrong samples, evenly spread.
            wrong = best.fit.wrong[:: max(1, best.fit.errors // 3)][:3]
            others = list(self.candidates.neighbours(best.style))
            others = self._answering_otherwise(others, best, wrong)
            retests = [*self.quick_positions, *(position for position, _ in best.fit.wrong[:12])]
            errors = self._trials([best.style], retests)[0].fit.errors
            rivals = [trial for trial in self._trials(others, retests) if trial.fit.shows_wins]
            rivals = sorted((trial for trial in rivals if trial.fit.errors < errors), key=_errors)
            trials = (self.trial(rival.style) for rival in rivals[:8])
            better = next((trial for trial in trials if self._is_better(trial, best)), None)
            if better is None:
                break
            best = better
        return best

    def _answering_otherwise(
        self, styles: list[CallStyle], best: StyleFit, wrong: Sequence[tuple[Position, Result]]
    ) -> list[CallStyle]:
        """Return the styles that get another answer where the best one errs."""
        selector = best.fit.signal.selector
        promising = []
        for trial in self._trials(self._plausible(styles), [position for position, _ in wrong]):
            for (_, old), (_, new) in zip(wrong, trial.fit.samples, strict=True):
                is_other = word_at(new, selector) != word_at(old, selector)
                if not new.is_runtime_error and (old.raised or is_other):
                    promising.append(trial.style)
                    break
        return promising

    def _is_better(self, trial: StyleFit, best: StyleFit) -> bool:
        # A bug may err less with the grid upside down, or row and column swapped. So demand far
        # fewer errors, above all of a style that suits the parameters' names less.
        penalties = self.candidates.penalties
        old, new = (penalties.get(other.style.arguments, 1) for other in (best, trial))
        error_ratio = 0.25 if new > old else 0.7
        return trial.fit.shows_wins and trial.fit.errors <= error_ratio * best.fit.errors

    def _trials(self, styles: Sequence[CallStyle], positions: Sequence[Position]) -> list[StyleFit]:
        # The key is a repr, in which True is not 1.
        records = [self._answers.setdefault(repr(style), {}) for style in styles]
        uncalled = []
        for style, record in zip(styles, records, strict=True):
            uncalled += [(style, record, at) for at in positions if at not in record]
        results = self.ask([(style, position) for style, _, position in uncalled])
        for (_, record, position), result in zip(uncalled, results, strict=True):
            record[position] = result
        trials = []
        for style, record in zip(styles, records, strict=True):
            learner = Learner(style.discs, self.candidates.dialect.results)
            samples = [(position, record[position]) for position in positions]
            trials.append(StyleFit(style, learner.fit(samples, self.means_over)))
        return trials


def _errors(trial: StyleFit) -> int:
    return trial.fit.errors

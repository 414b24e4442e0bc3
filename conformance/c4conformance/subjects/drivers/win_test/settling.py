"""This module tries call styles on known positions, to choose among those that the evidence allows.

It needs no process: it is given a function that answers questions, which a test can fake.
"""

from collections.abc import Callable, Sequence
from itertools import islice

from msgspec import Struct

from c4conformance.subjects.drivers.code.answers import LEAST_SHARE_SEEN, Fit, Learner, word_at
from c4conformance.subjects.drivers.code.host import Result
from c4conformance.subjects.drivers.code.positions import GridSize, Position, game_of, probe_games
from c4conformance.subjects.drivers.win_test.candidates import Candidates
from c4conformance.subjects.drivers.win_test.style import CallStyle

Ask = Callable[[Sequence[tuple[CallStyle, Position]]], list[Result]]
"""This calls the win test about the mover, under each style in each position."""

_BATCHES = (1, 15, 60, 120, 200, 300)
"""The first styles are tried in batches of these sizes, as most functions take the very first."""
_MOST_STARTS = 3


class StyleFit(Struct, frozen=True):
    """This is a call style, and how it fared in a trial."""

    style: CallStyle
    fit: Fit

    @property
    def is_likely(self) -> bool:
        """Tell whether this is surely the right style. If it misses a player, suspect a mark."""
        fit = self.fit
        # One that raises unless it finds a line may be written for a larger grid.
        quiet = sum(not position.has_won for position, _ in fit.samples)
        is_ever_quiet = sum(not position.has_won for position, _ in fit.wrong) < quiet
        sees_enough = fit.sees_both_players and fit.share_seen >= LEAST_SHARE_SEEN
        return fit.shows_wins and is_ever_quiet and sees_enough


class StyleSearch:
    """A search tries the candidates. It remembers each answer, so nothing is asked twice."""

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
        self.few = [*self.early[:2], *wins[:10]]
        near_wins = [game[-2 - n % 2] for n, game in enumerate(games.wins) if len(game) > 2]
        drawn = [at for game in games.draws for at in game[-2:]]
        self.all = list(dict.fromkeys((*self.early, *wins, *near_wins, *drawn)))

    def settle(self, is_blind: bool = False) -> StyleFit | None:
        """Return the first likely style, or failing that the best. None means that there is none.

        A function that `is_blind` never looks at its board, so one style is as good as another.
        """
        openings = self.candidates.openings()
        first = next(openings, None)
        if first is None or is_blind:
            return self.trial(first) if first else None
        found: list[StyleFit] = []
        plausible = None
        for size in _BATCHES:
            batch = [first] if size == 1 else list(islice(openings, size))
            trials = self._trials(self._plausible(batch), self.few)
            plausible = plausible or next(iter(trials), None)
            promising = [trial for trial in trials if trial.fit.shows_wins]
            if promising:
                start = min(promising, key=_errors)
                found.append(self._improved(self.trial(start.style)))
                if found[-1].is_likely:
                    return found[-1]
            if len(found) == _MOST_STARTS:
                break
        if found:
            return min(found, key=_errors)
        return self.trial(plausible.style if plausible else first)

    def trial(self, style: CallStyle) -> StyleFit:
        return self._trials([style], self.all)[0]

    def _plausible(self, styles: list[CallStyle]) -> list[CallStyle]:
        """Most wrong styles raise on one disc, or say that it wins, and need no other probe."""
        trials = self._trials(styles, self.early[:1])
        return [trial.style for trial in trials if not trial.fit.wrong]

    def _improved(self, best: StyleFit) -> StyleFit:
        """Change one respect at a time, for as long as that fits clearly better."""
        while best.fit.wrong:
            wrong = best.fit.wrong[:: max(1, best.fit.errors // 3)][:3]
            others = list(self.candidates.neighbours(best.style))
            others = self._answering_otherwise(others, best, wrong)
            some = [*self.few, *(position for position, _ in best.fit.wrong[:12])]
            errors = self._trials([best.style], some)[0].fit.errors
            rivals = [trial for trial in self._trials(others, some) if trial.fit.shows_wins]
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
                if not new.is_accident and (old.raised or is_other):
                    promising.append(trial.style)
                    break
        return promising

    def _is_better(self, trial: StyleFit, best: StyleFit) -> bool:
        """A bug may break fewer probes with the grid upside down, or row and column exchanged."""
        penalties = self.candidates.penalties
        old, new = (penalties.get(other.style.arguments, 1) for other in (best, trial))
        share = 0.25 if new > old else 0.7
        return trial.fit.shows_wins and trial.fit.errors <= share * best.fit.errors

    def _trials(self, styles: Sequence[CallStyle], positions: Sequence[Position]) -> list[StyleFit]:
        # The key is a repr, in which True is not 1.
        records = [self._answers.setdefault(repr(style), {}) for style in styles]
        unasked = []
        for style, record in zip(styles, records, strict=True):
            unasked += [(style, record, at) for at in positions if at not in record]
        results = self.ask([(style, position) for style, _, position in unasked])
        for (_, record, position), result in zip(unasked, results, strict=True):
            record[position] = result
        trials = []
        for style, record in zip(styles, records, strict=True):
            learner = Learner(style.discs, self.candidates.dialect.results)
            samples = [(position, record[position]) for position in positions]
            trials.append(StyleFit(style, learner.fit(samples, self.means_over)))
        return trials


def _errors(trial: StyleFit) -> int:
    return trial.fit.errors

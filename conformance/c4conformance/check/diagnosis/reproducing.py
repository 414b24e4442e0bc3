"""This module turns a difference into the shortest games that show it on a fresh start."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.check.diagnosis.bug import Bug, likeliest_bug
from c4conformance.check.diagnosis.lab import HANG_COST, Lab
from c4conformance.check.diagnosis.suspects import NEW_GAME_RULE, deciders_of, suspects
from c4conformance.check.judging.difference import Difference, Symptom
from c4conformance.scope import Script, fit, script_of
from c4conformance.search.shrinker import Budget, Shrinker, case_key
from c4conformance.search.shrinking import shrink

_Test: TypeAlias = Callable[[Sequence[Script]], Difference | None]
"""A test plays candidates, and returns the smallest difference that is the bug in question."""

_REQUESTS = 150_000  # For shrinking one game. Only a game on a very large board uses them up.
_PRELUDE_REQUESTS = 50_000  # For shrinking one earlier game, which is some sixty restarts.
_RESTART_COST = 600  # A fresh process takes about as long as this many requests.
_BATCH = 6  # Candidates sent at once. More would mostly be sent in vain, after one has failed.
_REPLAYS = 3
_HISTORY_GROWTH = 6  # Each search for a prelude goes this many times further back than the last.
_FEW_EARLIER_GAMES = 4  # A prelude of more is not worth shortening game by game.


class Reproducer:
    """A Reproducer confirms one difference, shrinks its game, and finds any prelude it needs."""

    def __init__(
        self,
        lab: Lab,
        differences: Sequence[Difference],
        is_other_bug: Callable[[Difference], bool],
        deadline: float | None,
    ) -> None:
        """Take differences of one symptom, the shortest first. With no deadline, shrink nothing."""
        self.lab = lab
        self.differences = differences
        self.symptom = lab.symptom = differences[0].symptom_id
        self.is_other_bug = is_other_bug
        self.deadline = deadline
        self.request_cost = lab.driver.request_cost if lab.driver else 1
        self.replays = lab.driver.replays if lab.driver else _REPLAYS

    def alone(self) -> Bug | None:
        """Return the bug, not yet blamed, if its game fails with nothing played before it."""
        confirmed = self._afresh([self.differences[0].case])
        if confirmed is None:
            return None
        may_be_overrun = confirmed.is_breakdown and not self.lab.lockstep
        if may_be_overrun and not self._afresh([confirmed.case], lockstep=True):
            return replace(self._replayed(confirmed), needs_lockstep=True)
        if self.deadline is None:
            return self._replayed(confirmed)

        best = self._shrink(confirmed, self._best_of, 1 if confirmed.is_breakdown else _BATCH)
        is_costly = confirmed.is_breakdown or self.lab.step_limit
        if len(best.case.actions) > 2 and not is_costly:
            best = self._shrink_others(best)
        bug = self._replayed(best)
        if bug.reproduced or best.case == confirmed.case:
            return bug
        # The shrinking was misled by what earlier games left behind.
        return self._replayed(self._shrink(confirmed, partial(self._after, self._afresh, ())))

    def with_prelude(self, first: Difference) -> Bug:
        """Look among the cases played before it for those that the failure needs.

        `first` is the earliest difference of this kind, and so has the fewest cases before it.
        """
        for found in dict.fromkeys((first, self.differences[0])):
            prelude = self._fewest_earlier_cases(found)
            if not prelude:
                continue
            if self.deadline is not None:
                prelude, found = self._shrink_together(prelude, found)
            # One start that went astray, as on a busy machine, is no proof of a leak.
            if self._afresh([found.case]):
                return self._replayed(found)
            bug = self._replayed(found, prelude)
            if bug.reproduced == bug.replays:
                return replace(bug, rule=found.edition.rules[NEW_GAME_RULE])
            break
        return self._replayed(self.differences[0])

    # Playing

    def _if_alike(self, found: Difference | None) -> Difference | None:
        return found if found and found.symptom_id == self.symptom else None

    def _afresh(self, cases: Sequence[Case], lockstep: bool = False) -> Difference | None:
        """Play games in a new process, and return the difference if the last shows the symptom."""
        return self._if_alike(self.lab.play_afresh(cases, lockstep))

    def _running(self, cases: Sequence[Case]) -> Difference | None:
        """Do as `_afresh` does in the running process, which is far quicker but may mislead."""
        return self._if_alike(self.lab.play(list(map(script_of, cases)))[-1])

    def _after(
        self,
        play: Callable[[Sequence[Case]], Difference | None],
        prelude: Sequence[Case],
        scripts: Sequence[Script],
    ) -> Difference | None:
        return play([*prelude, scripts[0].case])

    def _best_of(self, scripts: Sequence[Script]) -> Difference | None:
        """Play games in the running process, and return the shortest that shows this bug."""
        alike = filter(None, map(self._if_alike, self.lab.play(scripts)))
        ours = [found for found in alike if not self.is_other_bug(found)]
        return min(ours, key=lambda found: found.step.size[1:], default=None)

    def _replayed(self, found: Difference, prelude: Sequence[Case] = ()) -> Bug:
        """Replay a game on fresh starts, and return its bug with a count of how often it failed."""
        count = 1 if found.symptom is Symptom.HANG else self.replays
        failed = list(filter(None, [self._afresh([*prelude, found.case]) for _ in range(count)]))
        same_step = (again for again in failed if again.case.actions == found.case.actions)
        bug = likeliest_bug(next(same_step, found))
        return replace(bug, prelude=tuple(prelude), replays=count, reproduced=len(failed))

    # Shrinking the failing game

    def _budget(self, requests: int = _REQUESTS) -> Budget:
        return Budget(requests // self.request_cost, self.deadline)

    def _shrink(
        self, start: Difference, test: _Test, batch: int = 1, is_leak: bool = False
    ) -> Difference:
        """Shrink a difference's game, giving the test `batch` candidates at a time."""
        budget, found = self._budget(), {case_key(start.case): start}

        def failing(scripts: Sequence[Script]) -> Script | None:
            pipeline, restarts = self.lab.pipeline, self.lab.pipeline.restarts
            difference = test(scripts)
            starts = 1 if self.lab.pipeline is not pipeline else pipeline.restarts - restarts
            budget.requests -= starts * _RESTART_COST // self.request_cost
            if difference is None:
                return None
            if difference.symptom is Symptom.HANG:
                budget.requests -= _REQUESTS // (2 * HANG_COST * self.request_cost)
            found[case_key(difference.case)] = difference
            return script_of(difference.case)

        # Any rule that decides the same will do: a shorter game may have its line another way.
        rules = frozenset((*suspects(start), *deciders_of(start, start.aspect)))
        script = script_of(start.case.with_actions(start.case.actions))
        shrunk = shrink(Shrinker(self.lab.scope, script, rules, failing, budget, batch, is_leak))
        return found[case_key(shrunk.case)]

    def _shrink_others(self, best: Difference) -> Difference:
        """Shrink other games too, until two end equally long. The shortest may not shrink best."""
        for other in self.differences[1:3]:
            shrunk = self._shrink(other, self._best_of, _BATCH)
            is_as_long = len(shrunk.case.actions) == len(best.case.actions)
            best = min(best, shrunk, key=lambda found: found.step.size)
            if is_as_long:
                break
        return best

    # Finding and shrinking the prelude

    def _still_fails(self, cases: Sequence[Case], budget: Budget) -> bool:
        budget.requests -= _RESTART_COST + sum(earlier.steps for earlier in cases[:-1])
        return not budget.is_spent and self._afresh(cases) is not None

    def _fewest_earlier_cases(self, found: Difference) -> list[Case]:
        """Return the fewest cases before a difference that make it show again, if any do."""
        # Go back far enough.
        history, count = list(found.history[: found.played_before]), 1
        while history and not self._afresh([*history[-count:], found.case]):
            if count >= len(history):
                return []
            count *= _HISTORY_GROWTH
        prelude = history[-count:]

        # Drop runs of cases, halving their length.
        budget, width = self._budget(), len(prelude) // 2
        while width and not budget.is_spent:
            first = 0
            while first < len(prelude) > width and not budget.is_spent:
                fewer = prelude[:first] + prelude[first + width :]
                if self._still_fails([*fewer, found.case], budget):
                    prelude = fewer
                else:
                    first += width
            width = min(width, len(prelude)) // 2
        return prelude

    def _shrink_together(
        self, prelude: list[Case], found: Difference
    ) -> tuple[list[Case], Difference]:
        """Shrink a failing game and the earlier games that it needs."""
        for other in self.differences[:2]:
            if other.step.size < found.step.size:
                found = self._afresh([*prelude, other.case]) or found
        if len(prelude) > _FEW_EARLIER_GAMES:
            return prelude, self._shrink(found, partial(self._after, self._afresh, prelude))

        # The running process is to be trusted if the result fails there again, and afresh too.
        shrunk = self._shrink(found, partial(self._after, self._running, prelude), is_leak=True)
        is_trusted = self._running([*prelude, shrunk.case])
        confirmed = self._afresh([*prelude, shrunk.case])
        found = confirmed or found
        if not (is_trusted and confirmed):
            found = self._shrink(found, partial(self._after, self._afresh, prelude), is_leak=True)

        for number, earlier in enumerate(prelude):
            if earlier.edition is self.lab.scope.edition:
                later = [*prelude[number + 1 :], found.case]
                prelude[number] = self._shrink_earlier(prelude[:number], earlier, later)
        return prelude, found

    def _shrink_earlier(self, before: list[Case], game: Case, after: list[Case]) -> Case:
        """Shrink one game of a prelude. Each try is a restart."""
        # Cut it down from its end, and from its start.
        budget, width = self._budget(), len(game.actions)
        while width and not budget.is_spent:
            for kept in (game.actions[:-width], game.actions[width:]):
                shorter = fit(self.lab.scope, game.with_actions(kept)).case
                fits = width <= len(game.actions)
                if fits and self._still_fails([*before, shorter, *after], budget):
                    game = shorter
                    break
            else:
                width //= 2
        if len(game.actions) <= 2:
            return game

        # Look for another that ends as it does.
        script, budget = script_of(game), self._budget(_PRELUDE_REQUESTS)

        def failing(scripts: Sequence[Script]) -> Script | None:
            ending, wanted = scripts[0].outcome, script.outcome
            if (ending.ok, bool(ending.state.result)) != (wanted.ok, bool(wanted.state.result)):
                return None
            fails = self._still_fails([*before, scripts[0].case, *after], budget)
            return scripts[0] if fails else None

        return shrink(Shrinker(self.lab.scope, script, frozenset(), failing, budget)).case

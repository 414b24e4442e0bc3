"""This module finds the shortest game that fails on a fresh start, and any games it needs first."""

from collections.abc import Callable, Sequence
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

_SHRINK_REQUESTS = 150_000  # For one game. Only a very large board uses them up.
_PRELUDE_REQUESTS = 50_000  # For shrinking one earlier game, which is some sixty restarts.
_RESTART_REQUESTS = 600  # A restart takes about as long as this many requests.
_BATCH_SIZE = 6  # Candidates sent at once. Any after the first failure are mostly wasted.
_REPLAYS = 3
_HISTORY_GROWTH = 6  # Each search for a prelude goes this many times further back than the last.
_FEW_EARLIER_GAMES = 4  # A prelude of more is not worth shortening game by game.


class Reproducer:
    """A Reproducer confirms and shrinks one difference, and finds its prelude of earlier games."""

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
        confirmed = self._play_afresh([self.differences[0].case])
        if confirmed is None:
            return None
        may_need_lockstep = confirmed.is_breakdown and not self.lab.lockstep
        if may_need_lockstep and not self._play_afresh([confirmed.case], lockstep=True):
            return replace(self._replay(confirmed), needs_lockstep=True)
        if self.deadline is None:
            return self._replay(confirmed)

        batch_size = 1 if confirmed.is_breakdown else _BATCH_SIZE
        best = self._shrink(confirmed, self._shortest_failure, batch_size)
        is_costly = confirmed.is_breakdown or self.lab.step_limit
        if len(best.case.actions) > 2 and not is_costly:
            best = self._shrink_others(best)
        bug = self._replay(best)
        if bug.reproduced or best.case == confirmed.case:
            return bug
        # The shrinking was misled by what earlier games left behind.
        return self._replay(self._shrink(confirmed, self._test_after(())))

    def with_prelude(self, first: Difference) -> Bug:
        """Return the bug with the earlier cases that it needs, if any make it fail again.

        `first` is the earliest difference of this kind, and so has the fewest cases before it.
        """
        for found in dict.fromkeys((first, self.differences[0])):
            prelude = self._fewest_earlier_cases(found)
            if not prelude:
                continue
            if self.deadline is not None:
                prelude, found = self._shrink_together(prelude, found)
            # Retry with no prelude: one passing replay, say on a busy machine, proves no leak.
            if self._play_afresh([found.case]):
                return self._replay(found)
            bug = self._replay(found, prelude)
            if bug.reproduced == bug.replays:
                return replace(bug, rule=found.edition.rules[NEW_GAME_RULE])
            break
        return self._replay(self.differences[0])

    # Playing

    def _if_same_symptom(self, found: Difference | None) -> Difference | None:
        return found if found and found.symptom_id == self.symptom else None

    def _play_afresh(self, cases: Sequence[Case], lockstep: bool = False) -> Difference | None:
        """Play games in a new process, and return the difference if the last shows the symptom."""
        return self._if_same_symptom(self.lab.play_afresh(cases, lockstep))

    def _play_in_running(self, cases: Sequence[Case]) -> Difference | None:
        """Play like `_play_afresh` but with no restart, which is far quicker but may mislead."""
        return self._if_same_symptom(self.lab.play(list(map(script_of, cases)))[-1])

    def _test_after(self, prelude: Sequence[Case], restart: bool = True) -> _Test:
        """Return a test that plays one candidate after the prelude."""
        play = self._play_afresh if restart else self._play_in_running
        return lambda scripts: play([*prelude, scripts[0].case])

    def _shortest_failure(self, scripts: Sequence[Script]) -> Difference | None:
        """Play games in the running process, and return the shortest that shows this bug."""
        alike = filter(None, map(self._if_same_symptom, self.lab.play(scripts)))
        ours = [found for found in alike if not self.is_other_bug(found)]
        return min(ours, key=lambda found: found.step.size[1:], default=None)

    def _replay(self, found: Difference, prelude: Sequence[Case] = ()) -> Bug:
        """Replay a game on fresh starts, and return its bug with a count of how often it failed."""
        count = 1 if found.symptom is Symptom.HANG else self.replays
        results = [self._play_afresh([*prelude, found.case]) for _ in range(count)]
        failed = list(filter(None, results))
        same_step = (again for again in failed if again.case.actions == found.case.actions)
        bug = likeliest_bug(next(same_step, found))
        return replace(bug, prelude=tuple(prelude), replays=count, reproduced=len(failed))

    # Shrinking the failing game

    def _budget(self, requests: int = _SHRINK_REQUESTS) -> Budget:
        return Budget(requests // self.request_cost, self.deadline)

    def _shrink(
        self, start: Difference, test: _Test, batch_size: int = 1, is_leak: bool = False
    ) -> Difference:
        """Shrink a difference's game, giving the test `batch_size` candidates at a time."""
        budget = self._budget()
        found = {case_key(start.case): start}

        def failing(scripts: Sequence[Script]) -> Script | None:
            pipeline, restarts = self.lab.pipeline, self.lab.pipeline.restarts
            difference = test(scripts)
            starts = 1 if self.lab.pipeline is not pipeline else pipeline.restarts - restarts
            budget.requests -= starts * _RESTART_REQUESTS // self.request_cost
            if difference is None:
                return None
            if difference.symptom is Symptom.HANG:
                budget.requests -= _SHRINK_REQUESTS // (2 * HANG_COST * self.request_cost)
            found[case_key(difference.case)] = difference
            return script_of(difference.case)

        # Accept any rule that decides this aspect: a shorter game's line may lie another way.
        rules = frozenset((*suspects(start), *deciders_of(start, start.aspect)))
        script = script_of(start.case.with_actions(start.case.actions))
        shrinker = Shrinker(self.lab.scope, script, rules, failing, budget, batch_size, is_leak)
        return found[case_key(shrink(shrinker).case)]

    def _shrink_others(self, best: Difference) -> Difference:
        """Shrink up to two other failing games, which may end up shorter. Stop at a tie."""
        for other in self.differences[1:3]:
            shrunk = self._shrink(other, self._shortest_failure, _BATCH_SIZE)
            is_as_long = len(shrunk.case.actions) == len(best.case.actions)
            best = min(best, shrunk, key=lambda found: found.step.size)
            if is_as_long:
                break
        return best

    # Finding and shrinking the prelude

    def _still_fails(self, cases: Sequence[Case], budget: Budget) -> bool:
        budget.requests -= _RESTART_REQUESTS + sum(earlier.steps for earlier in cases[:-1])
        return not budget.is_spent and self._play_afresh(cases) is not None

    def _fewest_earlier_cases(self, found: Difference) -> list[Case]:
        """Return the fewest cases before a difference that make it show again, if any do."""
        # Go back far enough.
        history = list(found.history[: found.played_before])
        count = 1
        while history and not self._play_afresh([*history[-count:], found.case]):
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
                found = self._play_afresh([*prelude, other.case]) or found
        if len(prelude) > _FEW_EARLIER_GAMES:
            return prelude, self._shrink(found, self._test_after(prelude))

        # Shrink without restarts. Trust the result only if it fails there again and afresh too.
        shrunk = self._shrink(found, self._test_after(prelude, restart=False), is_leak=True)
        is_trusted = self._play_in_running([*prelude, shrunk.case])
        confirmed = self._play_afresh([*prelude, shrunk.case])
        found = confirmed or found
        if not (is_trusted and confirmed):
            found = self._shrink(found, self._test_after(prelude), is_leak=True)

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

        # Look for a shorter game with the same kind of ending.
        script, budget = script_of(game), self._budget(_PRELUDE_REQUESTS)

        def failing(scripts: Sequence[Script]) -> Script | None:
            ending, wanted = scripts[0].outcome, script.outcome
            if (ending.ok, bool(ending.state.result)) != (wanted.ok, bool(wanted.state.result)):
                return None
            fails = self._still_fails([*before, scripts[0].case, *after], budget)
            return scripts[0] if fails else None

        return shrink(Shrinker(self.lab.scope, script, frozenset(), failing, budget)).case

"""This module has short plans, for a program that takes a process or a reload for each game."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from c4conformance.scope import Scope, Script, script_of
from c4conformance.search.plan import Plan, Profile
from c4reference.actions import Action, Drop

FARTHEST_COLUMN = 999
"""Columns are clamped to this, since a program may parse a column into a small integer type."""

_WEIGHTS = {"lines": 4}
"""This multiplies a sweep's share of the steps. An off-by-one loop misses only a line or two, so
every line must be played, however few the games."""


class ShortPlan(Plan):
    """A short plan is the start of the usual plan, whose first games find the most bugs."""

    def __init__(
        self, scope: Scope, profile: Profile, seed: int, steps: int, extras: Sequence[Script] = ()
    ) -> None:
        """The `extras` are games to play after the examples. They do not count against `steps`."""
        super().__init__(scope, profile, seed)
        self.extras = extras
        self.budget = steps + sum(len(script.trace) for script in extras)
        self.sweeps = tuple(
            replace(sweep, share=sweep.share * _WEIGHTS.get(sweep.name, 1)) for sweep in self.sweeps
        )

    def __iter__(self) -> Iterator[Script]:
        for script in super().__iter__():
            actions = tuple(map(_clamp_column, script.case.actions))
            if actions != script.case.actions:
                script = script_of(script.case.with_actions(actions))
            yield script

    def examples(self) -> Iterator[Script]:
        """Yield the distinct examples, then the extras. Without features, many are the same."""
        distinct = {}
        for script in super().examples():
            distinct[(*script.case.options.values(), script.case.actions)] = script
        yield from distinct.values()
        yield from self.extras

    def positions(self) -> Iterator[Script]:
        return iter(())

    @property
    def steps(self) -> int:
        return self.budget


def _clamp_column(action: Action) -> Action:
    if isinstance(action, Drop) and abs(action.column) > FARTHEST_COLUMN:
        return Drop(FARTHEST_COLUMN if action.column > 0 else -FARTHEST_COLUMN)
    return action


def short_plans(
    steps: Mapping[Profile, int], extras: Callable[[Scope], Sequence[Script]] = lambda scope: ()
) -> Callable[[Scope, Profile, int], Plan]:
    """Return a value for `DriverTraits.plan`."""
    return lambda scope, profile, seed: ShortPlan(
        scope, profile, seed, steps[profile], extras(scope)
    )


def short_controls(steps: int) -> Callable[[Scope], Plan]:
    """Return a value for `DriverTraits.controls`."""
    return lambda scope: ShortPlan(scope, "quick", 0, steps)

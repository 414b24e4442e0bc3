"""This module has short plans, for a program that takes a process or a reload for each game."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from c4conformance.scope import Scope, Script, script_of
from c4conformance.search.plan import Plan, Profile
from c4reference.actions import Action, Drop

FARTHEST_COLUMN = 999
"""No column beyond this is planned, since a person's game may read it into a small integer."""

_WEIGHTS = {"lines": 4}
"""These sweeps get a larger share. A loop that stops short misses only a line or two, so each line
must be played, however few the games."""


class ShortPlan(Plan):
    """This is the beginning of the usual plan, where the most telling games are."""

    def __init__(
        self, scope: Scope, profile: Profile, seed: int, steps: int, extras: Sequence[Script] = ()
    ) -> None:
        """The `extras` are played after the examples, on top of the `steps`."""
        super().__init__(scope, profile, seed)
        self.extras = extras
        self.budget = steps + sum(len(script.trace) for script in extras)
        self.sweeps = tuple(
            replace(sweep, share=sweep.share * _WEIGHTS.get(sweep.name, 1)) for sweep in self.sweeps
        )

    def __iter__(self) -> Iterator[Script]:
        for script in super().__iter__():
            actions = tuple(map(_nearer, script.case.actions))
            if actions != script.case.actions:
                script = script_of(script.case.with_actions(actions))
            yield script

    def examples(self) -> Iterator[Script]:
        """Yield each game once. Without the actions of features, many examples are the same."""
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


def _nearer(action: Action) -> Action:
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

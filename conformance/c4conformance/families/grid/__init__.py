"""This folder holds what the suite knows about upright grids."""

from collections.abc import Hashable, Iterator, Sequence

from c4conformance.families.family import Family
from c4conformance.families.grid import (
    builder,
    experiments,
    properties,
    scenes,
    shrinking,
    situations,
    sweeps,
)
from c4conformance.properties.observed import Property
from c4conformance.scope import SERVICES, Scope
from c4reference.actions import Action, Drop, DropPower, Target
from c4reference.mechanics.pieces import free_row
from c4reference.model import NOBODY, Game, Outcome, State
from c4reference.settings import Settings

_MANY_SIZES = 20  # An edition with more board sizes than this spends most steps on them.
_MANY_SIZES_BUDGET_FACTOR = 2.6
_MANY_SIZES_SHARE = 16  # The other sizes' share of the steps, against 6 for the usual board.
_BUDGET_GROWTH_PER_FEATURE = 0.3


class GridFamily(Family):
    """The board is one upright grid, and each space holds one disc."""

    has_positions = True
    positions = staticmethod(sweeps.every_position)
    sweeps = sweeps.SWEEPS
    stories = scenes.STORIES
    probes = builder.PROBES
    steer = staticmethod(builder.steer)
    rebuild = staticmethod(shrinking.rebuild)
    refine = staticmethod(shrinking.refine)
    properties: Sequence[Property] = properties.PROPERTIES
    with_other_lines = staticmethod(experiments.with_other_lines)
    with_one_run = staticmethod(experiments.with_one_run)
    situations = staticmethod(situations.situations)
    game_fits_a_table_row = True

    def matches(self, settings: Settings) -> bool:
        return True

    def budget_factor(self, scope: Scope, sizes: int) -> float:
        # Each feature adds sweeps of its own, and each size repeats them all.
        if sizes > _MANY_SIZES:
            return _MANY_SIZES_BUDGET_FACTOR
        return 1 + _BUDGET_GROWTH_PER_FEATURE * len(scope.features - SERVICES)

    def other_sizes_share(self, sizes: int) -> float:
        return _MANY_SIZES_SHARE if sizes > _MANY_SIZES else 2

    def landing(self, action: Action, before: State) -> Target:
        column = action.target.column
        falls = isinstance(action, Drop | DropPower) and action.target.row is None
        if falls and column is not None and 0 <= column < before.game.layout.columns:
            return Target(column, free_row(before, column))
        return super().landing(action, before)

    def why_no_board_drawing(self, game: Game) -> str | None:
        return None if game.settings.moves.drop else super().why_no_board_drawing(game)

    def line_coverage_keys(
        self, before: State, action: Action, outcome: Outcome
    ) -> Iterator[Hashable]:
        # A line also counts once for each of its spaces that can complete it.
        if before.lines:
            return
        for line in outcome.state.lines:
            yield line
            owners_before = "".join(before.control[index] for index in line.spaces)
            filled_offset = owners_before.find(NOBODY)  # -1 if none was empty, as before a pop.
            yield line.spaces, filled_offset

"""This module varies a failing game on a grid, so that diagnosis can see what the bug needs."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.families.family import runs_through
from c4conformance.families.grid.shrinking import with_only
from c4conformance.families.grid.sketch import Sketch, game_for, moved, sketches_of
from c4conformance.scope import Script
from c4reference.events import Event
from c4reference.layout import DIRECTIONS

_SHIFTS = (-1, 1, -2, 2, -3, 3)
_ATTEMPTS = 4  # To build a game. Fewer leave out many lines that are high in the grid.


def with_other_lines(script: Script) -> Iterator[Case | None]:
    """Yield the winning lines at other heights, and other lines through the last disc."""
    sketch, rng = _last_position(script), Random(0)
    if sketch is None or sketch.last is None or not sketch.lines:
        return
    all_lines = with_only(sketch, [space for line in sketch.lines for space in line])
    sketches = [all_lines, *(moved(all_lines, 0, up) for up in _SHIFTS)]
    sketches += [with_only(sketch, line) for line in sketch.lines]
    (column, row), length = sketch.last, len(sketch.lines[0])
    least = len(sketch.discs) if Event.FULL in script.outcome.events else 0
    for across, up in DIRECTIONS.values():
        for first in sorted({0, -1, 2 - length, 1 - length}):
            run = [(column + n * across, row + n * up) for n in range(first, first + length)]
            sketches.append(replace(with_only(sketch, run), least=least))
    for other in sketches:
        yield game_for(script.case.edition, other, rng, _ATTEMPTS)


def with_one_run(script: Script) -> Iterator[list[Case | None]]:
    """Yield, for each run through the last disc, games where that run is the only one required."""
    sketch, rng = _last_position(script), Random(0)
    if sketch is None or sketch.last is None:
        return
    state = script.outcome.state
    for run in runs_through(state, state.game.layout.index(sketch.last)):
        alone = replace(with_only(sketch, run), least=len(sketch.discs))
        yield [game_for(script.case.edition, alone, rng, 1) for _ in range(_ATTEMPTS + 2)]


def _last_position(script: Script) -> Sketch | None:
    """Sketch the position before the last step, if that step simply adds a disc."""
    events = set(script.outcome.events)
    if events.isdisjoint({Event.DROPPED, Event.PLACED}):
        return None
    if not events.isdisjoint({Event.FLIPPED, Event.REDONE, Event.SECOND_DISC}):
        return None
    return next(sketches_of(script.case))

"""A sketch is a game on a grid, seen as a position to reach with actions before and after it."""

from collections.abc import Iterator, Mapping
from itertools import pairwise, product
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import Case, by_opponent, play
from c4conformance.families.grid.filling import Goal, fill
from c4conformance.scope import Scope, move_to
from c4conformance.search.options import starters
from c4reference.actions import OPPONENT, Action, Player, Space
from c4reference.edition import Edition, Options
from c4reference.events import Event
from c4reference.model import OWNER, Outcome, State
from c4reference.settings import MAX_SPACES_A_SIDE

_OTHER_LETTER = {"R": "Y", "Y": "R"}
_NEAR = 2 * MAX_SPACES_A_SIDE  # Coordinates from here on are far off any grid.

_MOVE_EVENTS = frozenset({Event.DROPPED, Event.PLACED})
_SPECIAL_EVENTS = frozenset({Event.FLIPPED, Event.REDONE, Event.SECOND_DISC})


class Sketch(Struct, frozen=True):
    """A sketch gives the discs that matter, and leaves the order of play to be found."""

    options: Options
    head: tuple[Action, ...]  # Played first, such as earlier games on the same grid.
    discs: Mapping[Space, str]
    mover: Player
    last: Space | None  # Where the mover's disc goes, once the others are there.
    tail: tuple[Action, ...]  # Played after the last disc.
    lines: tuple[tuple[Space, ...], ...] = ()  # The lines that the last disc completes.
    least: int = 0  # The fewest moves before the last.
    any_mover: bool = False


def sketches_of(case: Case) -> Iterator[Sketch]:
    """Yield sketches of the game, each at the end of a stretch of plain moves."""
    trace = play(case)
    added = [None, *(_added_disc(before.state, step) for before, step in pairwise(trace))]

    def sketch(end: int, last: Space | None) -> Sketch:
        before = trace[end - 1].state
        fresh_starts = [n for n in range(end) if not trace[n].state.history and trace[n].ok]
        head, tail = case.actions[: fresh_starts[-1]], case.actions[end if last else end - 1 :]
        return Sketch(case.options, head, _discs(before), before.turn or "red", last, tail)

    ends = [n for n, space in enumerate(added) if space and not any(added[n + 1 : n + 2])]
    for end in dict.fromkeys((*ends[-1:], *ends[:2], *ends[-2:])):
        after = trace[end].state
        lines = tuple(tuple(map(after.game.layout.space, line.spaces)) for line in after.lines)
        found = replace(sketch(end, added[end]), lines=lines)
        yield found
        # An undo or a refusal on the way may matter, so also keep the actions up to the last one.
        stretch_start = max(n for n in range(end) if not added[n])
        if stretch_start > len(found.head):
            earlier = _discs(trace[stretch_start].state)
            later = {at: letter for at, letter in found.discs.items() if at not in earlier}
            yield replace(found, head=case.actions[:stretch_start], discs=later)
    if len(trace) > 2 and not added[-1] and trace[-2].state.turn:
        # A sketch cannot hold a pending power, so the tail starts where that turn began.
        yield sketch(max(n for n in range(1, len(trace)) if not trace[n - 1].state.pending), None)


def _added_disc(before: State, step: Outcome) -> Space | None:
    """Return the space of a plain move's disc. A move that changes more than that is not plain."""
    if _MOVE_EVENTS.isdisjoint(step.events) or not _SPECIAL_EVENTS.isdisjoint(step.events):
        return None
    changed = [n for n, owner in enumerate(step.state.control) if owner != before.control[n]]
    return before.game.layout.space(changed[0]) if len(changed) == 1 else None


def _discs(state: State) -> dict[Space, str]:
    layout = state.game.layout
    return {layout.space(n): owner for n, owner in enumerate(state.control) if owner in OWNER}


def game_for(edition: Edition, sketch: Sketch, rng: Random, attempts: int) -> Case | None:
    """Return the shortest of several games that reach the sketch, if any is found."""
    case = Case(edition, sketch.options, sketch.head, "shrunk")
    state = play(case)[-1].state
    layout = state.game.layout
    if state.turn is None or not all(map(layout.holds, (*sketch.discs, sketch.last or (0, 0)))):
        return None
    wanted = {layout.index(space): letter for space, letter in sketch.discs.items()}
    last = layout.index(sketch.last) if sketch.last else None
    goal = Goal(wanted, None if sketch.any_mover else sketch.mover, last, sketch.least)
    orders = [fill(state, goal, rng, 2) for _ in range(attempts)]
    order = min((found for found in orders if found is not None), key=len, default=None)
    if order is None:
        return None
    if last is not None:
        order.append(last)
    moves = (move_to(state.game, index) for index in order)
    return case.with_actions((*sketch.head, *moves, *sketch.tail))


def seats(scope: Scope, sketch: Sketch) -> Iterator[Sketch]:
    """Yield the sketch with either colour as the mover, and either as the starter."""
    discs = {space: _OTHER_LETTER[letter] for space, letter in sketch.discs.items()}
    tail = tuple(map(by_opponent, sketch.tail))
    swapped = replace(sketch, discs=discs, mover=OPPONENT[sketch.mover], tail=tail)
    for coloured, first in product((sketch, swapped), starters(scope)):
        yield replace(coloured, options={**sketch.options, **first})


def moved(sketch: Sketch, across: int, up: int) -> Sketch:
    """Return the sketch shifted across the grid, with the actions that follow it."""

    def shifted(space: Space) -> Space:
        return space[0] + across, space[1] + up

    def shifted_if_near(space: Space) -> Space:
        """Shift a space, unless it is far off the grid and so might overflow 32 bits."""
        if max(map(abs, space)) >= _NEAR:
            return space
        return space[0] + across, max(min(0, space[1]), space[1] + up)

    discs = {shifted(space): letter for space, letter in sketch.discs.items()}
    tail = tuple(action.mapped(shifted_if_near) for action in sketch.tail)
    return replace(sketch, discs=discs, last=sketch.last and shifted(sketch.last), tail=tail)

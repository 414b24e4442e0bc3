"""Shrinking on a grid: keep the discs that matter, and find the shortest game that has them.

Deleting a move shifts every disc above it and swaps the colours of all after it, so deletion alone
gets stuck. These passes work on the position instead.
"""

from collections.abc import Iterator, Mapping
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import Case, play
from c4conformance.check.shrinker import Shrinker
from c4conformance.generators.filling import Goal, fill, move_to
from c4reference.actions import OPPONENT, Action, Drop, Place, Player, Space
from c4reference.edition import Options
from c4reference.game import start
from c4reference.model import LETTER, NOBODY, OWNER, State

_OTHER = {"R": "Y", "Y": "R"}


class _Scene(Struct, frozen=True):
    """A game as a position to reach, and the actions that follow it."""

    options: Options
    discs: Mapping[Space, str]
    mover: Player
    last: Space | None
    tail: tuple[Action, ...]
    lines: tuple[tuple[Space, ...], ...]
    """Those that the last disc completes."""
    least: int = 0


def _scenes(case: Case) -> Iterator[_Scene]:
    """One for each run of plain moves that the game could be said to lead up to."""
    trace = play(case)
    is_move = [
        not {"dropped", "placed"}.isdisjoint(step.events) and "flipped" not in step.events
        for step in trace
    ]
    ends = [n for n in range(1, len(trace)) if is_move[n] and not any(is_move[n + 1 : n + 2])]
    for end in dict.fromkeys((*ends[-1:], *ends[:2], *ends[-2:])):
        before, after = trace[end - 1].state, trace[end].state
        layout, mover = before.game.layout, before.turn or before.starter
        last = next(n for n, owner in enumerate(after.control) if owner != before.control[n])
        lines = tuple(tuple(map(layout.space, line.spaces)) for line in after.lines)
        yield _Scene(
            case.options, _discs(before), mover, layout.space(last), case.actions[end:], lines
        )
    if len(trace) > 2 and not is_move[-1] and (before := trace[-2].state).turn:
        yield _Scene(case.options, _discs(before), before.turn, None, case.actions[-1:], ())


def _discs(state: State) -> dict[Space, str]:
    layout = state.game.layout
    return {layout.space(n): owner for n, owner in enumerate(state.control) if owner != NOBODY}


def _build(shrinker: Shrinker, scene: _Scene, attempts: int) -> Case | None:
    """The shortest of several games that reach the scene."""
    case = shrinker.best.case.with_options(scene.options)
    state = start(case.edition, **case.options)
    layout = state.game.layout
    if not all(map(layout.holds, (*scene.discs, scene.last or (0, 0)))):
        return None
    wanted = {layout.index(space): letter for space, letter in scene.discs.items()}
    last = layout.index(scene.last) if scene.last else None
    goal = Goal(wanted, scene.mover, last, scene.least)
    orders = [fill(state, goal, shrinker.chance, 2) for _ in range(attempts)]
    order = min((one for one in orders if one is not None), key=len, default=None)
    if order is None:
        return None
    spaces = order if last is None else [*order, last]
    return case.with_actions((*(move_to(state.game, index) for index in spaces), *scene.tail))


def _seats(shrinker: Shrinker, scene: _Scene) -> Iterator[_Scene]:
    """The scene with either colour as the mover, and either as the starter."""
    tail = tuple(
        replace(one, player=OPPONENT[one.player]) if isinstance(one, Drop) and one.player else one
        for one in scene.tail
    )
    discs = {space: _OTHER[letter] for space, letter in scene.discs.items()}
    swapped = replace(scene, discs=discs, mover=OPPONENT[scene.mover], tail=tail)
    names = shrinker.scope.edition.options_for("turns", "first")
    starts = [{name: value} for name in names for value in shrinker.scope.values[name]] or [{}]
    for one, first in product((scene, swapped), starts):
        yield replace(one, options={**one.options, **first})


def _moved(scene: _Scene, across: int, up: int) -> _Scene:
    tail = tuple(_move_action(action, across, up) for action in scene.tail)
    discs = {(column + across, row + up): letter for (column, row), letter in scene.discs.items()}
    last = scene.last and (scene.last[0] + across, scene.last[1] + up)
    return replace(scene, discs=discs, last=last, tail=tail)


def _move_action(action: Action, across: int, up: int) -> Action:
    if isinstance(action, Drop) and abs(action.column) < 64:
        return Drop(action.column + across, action.player)
    if isinstance(action, Place) and action.flip is None and max(map(abs, action.space)) < 64:
        return replace(action, space=(action.space[0] + across, action.space[1] + up))
    return action


def _lowered(shrinker: Shrinker, scene: _Scene) -> Iterator[Case | None]:
    """The scene from each seat, where it is and lower down."""
    lowest = min((row for _, row in (*scene.discs, scene.last or (0, 0))), default=0)
    for down, across in product(dict.fromkeys((lowest, lowest // 2, 1, 0)), (0, -1, 1)):
        if down <= lowest and (down or not across):
            for seated in _seats(shrinker, _moved(scene, across, -down)):
                yield _build(shrinker, seated, 4 if across else 8)


def rebuild(shrinker: Shrinker) -> None:
    """Try the winning line, or the last disc, with nothing else; then in a growing crowd."""
    length = shrinker.best.before.game.settings.lines.length
    for scene in _scenes(shrinker.best.case):
        windows = [
            line[n : n + length] for line in scene.lines for n in range(len(line) - length + 1)
        ]
        everything = tuple(space for line in scene.lines for space in line)
        shapes = [one for one in (*windows, *scene.lines, everything) if scene.last in one]
        bare = [
            replace(
                scene, discs={space: LETTER[scene.mover] for space in one if space != scene.last}
            )
            for one in dict.fromkeys(((), *shapes))
        ]
        for one in bare:
            while shrinker.improve(_lowered(shrinker, one)):
                pass
        # Some faults need only that enough discs have been played.
        crowds = range(2, len(shrinker.best.case.actions) - len(scene.tail) - 1)
        crowded = (replace(bare[-1], least=least) for least in crowds[:: 1 + len(crowds) // 50])
        shrinker.improve(_build(shrinker, one, 2) for one in crowded)


def refine(shrinker: Shrinker) -> None:
    """Find out which discs matter by doing without them, and build the game around the rest."""
    for scene in _scenes(shrinker.best.case):
        theirs = [space for space, letter in scene.discs.items() if OWNER[letter] != scene.mover]
        scene = _without(shrinker, scene, theirs) or scene
        width = max(1, len(scene.discs) // 2)
        while width and not shrinker.budget.is_spent:
            highest = sorted(scene.discs, key=lambda space: (-space[1], space[0]))
            for first in range(0, len(highest), width):
                scene = _without(shrinker, scene, highest[first : first + width]) or scene
            width //= 2
        while shrinker.improve(_lowered(shrinker, scene)):
            pass


def _without(shrinker: Shrinker, scene: _Scene, spaces: list[Space]) -> _Scene | None:
    """The scene less these discs, if it fails whatever takes their place."""
    fewer = replace(scene, discs={k: v for k, v in scene.discs.items() if k not in spaces})
    # One failure may be luck: a disc that only holds others up can come out the same colour.
    for _ in range(2 if len(spaces) > 2 else 3):
        if not shrinker.first_failing([_build(shrinker, fewer, 3)], smaller=False):
            return None
    return fewer

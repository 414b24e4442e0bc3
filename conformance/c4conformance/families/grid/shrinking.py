"""These passes keep the discs of a grid that matter, and find the shortest game that has them.

Deleting a move shifts every disc above it and swaps the colours of all after it, so deletion alone
gets stuck. These passes work on the position instead.
"""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product

from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.families.grid.sketch import Sketch, game_for, moved, seats, sketches_of
from c4conformance.search.options import setting_to
from c4conformance.search.patterns import straight
from c4conformance.search.shrinker import Shrinker
from c4reference.actions import Drop, LockRelease, NextRound, OpenRelease, Space
from c4reference.model import LETTER, OWNER
from c4reference.settings import MAX_SPACES_A_SIDE


def rebuild(shrinker: Shrinker) -> None:
    """Try the last disc alone or with just its lines, and then with more and more other discs."""
    while shrinker.improve(_forfeits(shrinker)) or shrinker.improve(_on_smaller_grids(shrinker)):
        pass
    for sketch in sketches_of(shrinker.best.case):
        minimal = _minimal_sketches(sketch, shrinker.best.before.game.settings.lines.length)
        for candidate in minimal:
            shrinker.exhaust(partial(_in_other_places, candidate))
        # Some faults need only that enough discs have been played. Some 50 counts are tried.
        counts = range(2, len(sketch.discs) - 1)
        stride = 1 + len(counts) // 50
        fuller = [replace(minimal[-1], least=least) for least in counts[::stride]]
        shrinker.improve(_build(shrinker, candidate, 2) for candidate in fuller)


def refine(shrinker: Shrinker) -> None:
    """Remove discs to find which ones the bug needs, and build the game around those."""
    for sketch in sketches_of(shrinker.best.case):
        theirs = [space for space, letter in sketch.discs.items() if OWNER[letter] != sketch.mover]
        sketch = _try_without(shrinker, sketch, theirs) or sketch
        width = max(1, len(sketch.discs) // 2)
        while width and not shrinker.budget.is_spent:
            top_first = sorted(sketch.discs, key=lambda space: (-space[1], space[0]))
            for first in range(0, len(top_first), width):
                sketch = _try_without(shrinker, sketch, top_first[first : first + width]) or sketch
            width //= 2
        shrinker.exhaust(partial(_in_other_places, sketch))


def _build(shrinker: Shrinker, sketch: Sketch, attempts: int) -> Case | None:
    return game_for(shrinker.scope.edition, sketch, shrinker.rng, attempts)


def with_only(sketch: Sketch, spaces: Iterable[Space]) -> Sketch:
    """Return the sketch with no discs but the mover's in these spaces."""
    discs = {space: LETTER[sketch.mover] for space in spaces if space != sketch.last}
    return replace(sketch, discs=discs)


def _minimal_sketches(sketch: Sketch, length: int) -> list[Sketch]:
    """Return sketches of the last disc alone, with part of a line, a line, and all its lines."""
    windows: list[tuple[Space, ...]] = []
    for line in sketch.lines:
        windows += [line[first : first + length] for first in range(len(line) - length + 1)]
    everything = tuple(space for line in sketch.lines for space in line)
    shapes = [shape for shape in (*windows, *sketch.lines, everything) if sketch.last in shape]
    sketches = [with_only(sketch, shape) for shape in dict.fromkeys(((), *shapes))]
    # Where two lines cross, the same two directions may cross lower down in another way.
    if len(sketch.lines) > 1 and sketch.last and 1 < length < 7:
        column, row = sketch.last
        steps = [(line[1][0] - line[0][0], line[1][1] - line[0][1]) for line in sketch.lines[:2]]
        for offsets in product(range(1 - length, 1), repeat=2):
            crossing: tuple[Space, ...] = ()
            for n, (across, up) in zip(offsets, steps, strict=True):
                crossing += straight((column + n * across, row + n * up), (across, up), length)
            sketches.insert(-1, with_only(sketch, crossing))
    return sketches


def _in_other_places(sketch: Sketch, shrinker: Shrinker) -> Iterator[Case | None]:
    """Build the sketch lower down, where it is, and to either side, for each mover and starter."""
    lowest = min((row for _, row in (*sketch.discs, sketch.last or (0, 0))), default=0)
    places = [(0, lowest), (0, lowest // 2), (0, min(1, lowest)), (0, 0)]
    places += [(across, lowest) for across in (-1, 1, -2, 2, -3, 3) if lowest]
    for across, down in dict.fromkeys(places):
        for seated in seats(shrinker.scope, moved(sketch, across, -down)):
            yield _build(shrinker, seated, 2 if across else 6)
    # Lower only the line's columns, if a disc in the bottom row stops the whole from moving.
    state = shrinker.best.outcome.state
    line = [state.game.layout.space(index) for line in state.lines for index in line.spaces]
    if line and not lowest and min(row for _, row in line):
        columns = {column for column, _ in line}
        for seated in seats(shrinker.scope, _lowered(sketch, columns)):
            yield _build(shrinker, seated, 6)


def _lowered(sketch: Sketch, columns: set[int]) -> Sketch:
    """Return the sketch with these columns one row lower, and so without their bottom discs."""

    def lower(space: Space) -> Space:
        column, row = space
        return (column, row - 1) if column in columns else space

    discs = {lower(space): disc for space, disc in sketch.discs.items() if lower(space)[1] >= 0}
    return replace(sketch, discs=discs, last=sketch.last and lower(sketch.last))


def _try_without(shrinker: Shrinker, sketch: Sketch, spaces: list[Space]) -> Sketch | None:
    """Return the sketch without these discs if it still fails, whatever replaces them."""
    discs = {at: disc for at, disc in sketch.discs.items() if at not in spaces}
    fewer = replace(sketch, discs=discs)
    # One failure may be luck: a disc that only holds others up can come out the same colour.
    for _ in range(2 if len(spaces) > 2 else 3):
        if not shrinker.first_failing([_build(shrinker, fewer, 3)], smaller=False):
            return None
    return fewer


def _forfeits(shrinker: Shrinker) -> Iterator[Case]:
    """Replace each earlier game, and then the last, with an immediate forfeit by either player."""
    case, scope = shrinker.best.case, shrinker.scope
    strict = case.with_options(setting_to(scope, "forfeit", "faults", "bad_column"))
    quick_losses = (Drop(-1),), (Drop(0), Drop(-1))
    first = 0
    for number, action in enumerate(case.actions):
        if isinstance(action, OpenRelease | NextRound):
            for game in quick_losses:
                yield strict.with_actions((*case.actions[:first], *game, *case.actions[number:]))
        if isinstance(action, OpenRelease | LockRelease | NextRound):
            first = number + 1
    if not shrinker.best.outcome.ok or shrinker.may_change_ending:
        for game in quick_losses:
            yield strict.with_actions((*case.actions[:first], *game))


def _on_smaller_grids(shrinker: Shrinker) -> Iterator[Case | None]:
    """Try a shorter line, or a smaller grid filled just as full, if the size is an option."""
    scope, game = shrinker.scope, shrinker.best.before.game
    if not scope.edition.options_for("board"):
        return
    for sketch in sketches_of(shrinker.best.case):
        for length in _smaller_values(game.settings.lines.length):
            options = {**sketch.options, **setting_to(scope, length, "lines", "length")}
            for minimal in _minimal_sketches(replace(sketch, options=options), length)[:6]:
                yield from (_build(shrinker, seated, 2) for seated in seats(scope, minimal))
        empty = game.layout.size - len(sketch.discs) - (sketch.last is not None)
        if empty < 3:
            for full in _equally_full(shrinker, sketch, empty):
                yield _build(shrinker, full, 2)


def _equally_full(shrinker: Shrinker, sketch: Sketch, empty: int) -> Iterator[Sketch]:
    """Yield sketches of smaller grids, smallest first, with this many empty spaces or with one."""
    scope, layout = shrinker.scope, shrinker.best.before.game.layout
    tail = tuple(Drop(0) if isinstance(action, Drop) else action for action in sketch.tail)
    widths, heights = ([*_smaller_values(side), side] for side in (layout.columns, layout.rows))
    for columns, rows in sorted(product(widths, heights), key=math.prod):
        size = setting_to(scope, columns, "board", "columns")
        size |= setting_to(scope, rows, "board", "rows")
        for line in ({}, setting_to(scope, MAX_SPACES_A_SIDE, "lines", "length")):
            options = {**sketch.options, **size, **line}
            full = replace(sketch, options=options, discs={}, tail=tail, any_mover=True)
            yield replace(full, least=columns * rows - empty, last=None)
            yield replace(full, least=columns * rows - 1, last=(0, rows - 1))


def _smaller_values(number: int) -> list[int]:
    numbers = {1, 2, 3, 4, 5, number // 4, number // 2, number - 1}
    return sorted(n for n in numbers if 0 < n < number)

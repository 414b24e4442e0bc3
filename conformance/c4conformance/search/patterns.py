"""A pattern is an arrangement of pieces that is a line, or could be mistaken for one.

A run is a sequence of spaces, usually straight. Each generator yields its most varied patterns
first, so that any prefix is a fair sample.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product, zip_longest
from operator import itemgetter
from random import Random
from typing import TypeAlias, TypeVar

from msgspec import Struct

from c4reference.actions import Space
from c4reference.layout import DIRECTIONS, Layout
from c4reference.model import Game

Run: TypeAlias = tuple[Space, ...]
Runs: TypeAlias = tuple[tuple[str, Run], ...]
"""Each run comes with its direction."""
T = TypeVar("T")


class Pattern(Struct, frozen=True):
    """A pattern gives the spaces that the mover holds, that the opponent holds, and that are free.

    The mover's piece in `last`, which is one of `own`, completes it.
    """

    own: Run
    last: Space
    opposing: Run = ()
    empty: Run = ()


Patterns: TypeAlias = Callable[[Game, Random], Iterator[Pattern]]


def shuffled(items: Sequence[T], rng: Random) -> list[T]:
    """Return the items in a random order."""
    return rng.sample(items, len(items))


def runs(game: Game, length: int) -> Runs:
    """Return every straight run of this length, even in directions that make no line here."""
    return _runs(game.layout, length)


def line_runs(game: Game) -> list[Run]:
    """Return every run that is as long as a line, without its direction."""
    return [run for _, run in runs(game, game.settings.lines.length)]


@lru_cache(maxsize=256)
def _runs(layout: Layout, length: int) -> Runs:
    # Every sweep of every size holds these at once, so the runs share their spaces.
    spaces = {space: space for space in layout.spaces()}
    found = []
    for direction, step in DIRECTIONS.items():
        for first in spaces:
            run = straight(first, step, length)
            if run[-1] in spaces:
                found.append((direction, tuple(spaces[space] for space in run)))
    return tuple(found)


def straight(first: Space, step: Space, length: int) -> Run:
    """Return `length` spaces in a straight line from `first`. They may run off the board."""
    return tuple((first[0] + n * step[0], first[1] + n * step[1]) for n in range(length))


def spread(items: Iterable[T], kind: Callable[[T], Hashable], rng: Random) -> list[T]:
    """Shuffle the items so that each kind comes once before any comes twice."""
    kinds: dict[Hashable, list[T]] = defaultdict(list)
    for item in items:
        kinds[kind(item)].append(item)
    groups = [shuffled(group, rng) for group in kinds.values()]
    rng.shuffle(groups)
    return [item for turn in zip_longest(*groups) for item in turn if item is not None]


def in_laps(found: Iterable[Pattern], ways: list[T], rng: Random) -> Iterator[tuple[Pattern, T]]:
    """Yield every pattern with each of `ways`: all patterns once, then all again, and so on."""
    seen = []
    for pattern in found:
        seen.append((pattern, shuffled(ways, rng)))
        yield pattern, seen[-1][1][0]
    for lap in range(1, len(ways)):
        yield from ((pattern, order[lap]) for pattern, order in seen)


def edges_touched(game: Game, run: Run) -> tuple[bool, ...]:
    """Say whether a run ends at the left, right, bottom and top edge of the board."""
    columns, rows = zip(run[0], run[-1], strict=True)
    right, top = game.layout.columns - 1, game.layout.rows - 1
    return 0 in columns, right in columns, 0 in rows, top in rows


def _by_class(game: Game, found: Iterable[tuple[str, Run]], rng: Random) -> list[Run]:
    """Order runs so that each direction, length and set of edges comes early."""

    def kind(named: tuple[str, Run]) -> Hashable:
        direction, run = named
        return direction, len(run), edges_touched(game, run)

    return [run for _, run in spread(found, kind, rng)]


def can_be_last(game: Game, pattern: Pattern) -> bool:
    """Say whether gravity allows the pattern: nothing may rest on a last or empty space."""
    if not game.settings.moves.drop:
        return True
    filled = (*pattern.own, *pattern.opposing)
    holes = (pattern.last, *pattern.empty)
    return not any(c == column and r > row for column, row in holes for c, r in filled)


def each_last(game: Game, groups: Iterable[list[Pattern]], rng: Random) -> Iterator[Pattern]:
    """Yield one pattern from each group, then a second, and so on, skipping impossible ones."""
    rest = []
    for group in groups:
        possible = [pattern for pattern in group if can_be_last(game, pattern)]
        if possible:
            rng.shuffle(possible)
            rest.append(possible[1:])
            yield possible[0]
    for lap in zip_longest(*rest):
        yield from filter(None, lap)


def completions(run: Run) -> list[Pattern]:
    """Return one pattern for each space of the run, with that space played last."""
    return [Pattern(run, last) for last in run]


def lines(game: Game, rng: Random) -> Iterator[Pattern]:
    """Yield every line, with each of its spaces as the last."""
    found = _by_class(game, runs(game, game.settings.lines.length), rng)
    return each_last(game, map(completions, found), rng)


def long_lines(game: Game, rng: Random) -> Iterator[Pattern]:
    """Yield runs longer than a line, whose last piece joins two parts that are each too short."""
    length = game.settings.lines.length
    longest = min(2 * length - 1, max(game.layout.columns, game.layout.rows))
    found: list[tuple[str, Run]] = []
    for size in range(length + 1, longest + 1):
        if size <= length + 3 or size == longest:
            found += runs(game, size)
    groups = (completions(run)[len(run) - length : length] for run in _by_class(game, found, rng))
    return each_last(game, groups, rng)


def crossings(game: Game, rng: Random) -> Iterator[Pattern]:
    """Yield lines that one piece completes together: each set of directions at each space."""
    through: dict[Space, dict[str, list[Run]]] = defaultdict(lambda: defaultdict(list))
    for direction, run in runs(game, game.settings.lines.length):
        for space in run:
            if direction != "vertical" or space == run[-1] or not game.settings.moves.drop:
                through[space][direction].append(run)
    sets: list[tuple[Space, tuple[str, ...]]] = []
    for last, by_direction in through.items():
        for count in (2, 3, 4):
            sets += [(last, directions) for directions in combinations(by_direction, count)]
    sets = spread(sets, itemgetter(1), rng)
    sets.sort(key=lambda crossing: len(crossing[1]) > 2)
    # Each pair of directions is a kind of its own, and all the larger sets are one kind.
    for last, directions in spread(sets, lambda pair: len(pair[1]) > 2 or pair[1], rng):
        spaces = (space for name in directions for space in rng.choice(through[last][name]))
        yield Pattern(tuple(dict.fromkeys(spaces)), last)


def near_misses(game: Game, rng: Random) -> Iterator[Pattern]:
    """Yield what just fails to be a line along each run: gaps, opposing pieces and bends."""
    length = game.settings.lines.length

    def misses(run: Run) -> list[Pattern]:
        if len(run) == length:
            return [*broken(run, rng), *_bent(game, run, rng)]
        return list(broken(run, rng))

    found = _by_class(game, runs(game, length) + runs(game, length + 1), rng)
    return each_last(game, map(misses, found), rng)


def broken(run: Run, rng: Random) -> Iterator[Pattern]:
    """Yield the run with one space left empty, or held by the other player."""
    for hole in rng.sample(run, min(len(run), 5)):
        rest = tuple(space for space in run if space != hole)
        if rest:
            yield Pattern(rest, rng.choice(rest), empty=(hole,))
            yield Pattern(rest, rng.choice(rest), opposing=(hole,))
            yield Pattern((hole,), hole, opposing=rest)


def _bent(game: Game, run: Run, rng: Random) -> Iterator[Pattern]:
    """Yield near misses that are not straight: a bend, a sideways jog, or a 2 by 2 square."""
    shapes = []
    for _ in range(4 if len(run) > 2 else 0):
        bend = rng.randrange(1, len(run) - 1)
        across, up = rng.choice([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y])
        column, row = run[bend]
        turned = [(column + n * across, row + n * up) for n in range(1, len(run) - bend)]
        shifted = [(c + across, r + up) for c, r in run[bend + 1 :]]
        shapes.append((*run[: bend + 1], *rng.choice((turned, turned, shifted))))
    shapes.append(tuple((run[0][0] + x, run[0][1] + y) for x in (0, 1) for y in (0, 1)))
    for shape in shapes:
        if len(set(shape)) == len(shape) and all(map(game.layout.holds, shape)):
            yield Pattern(shape, rng.choice(shape))


def wraps(game: Game, rng: Random) -> Iterator[Pattern]:
    """Yield false lines that wrap round an edge, such as f1 g1 a2 b2 in a flat array."""
    length, columns, rows = game.settings.lines.length, game.layout.columns, game.layout.rows
    starts = []
    for column, row in game.layout.spaces():
        if min(column, row, columns - 1 - column, rows - 1 - row) < length:
            starts.append((column, row))
    # A carry is what crossing an edge adds to the other coordinate: 0 for a negative or modular
    # index, and 1 or -1 for a flat index or a bitboard, depending on the corner it counts from.
    carries = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))
    targets = product(rng.sample(starts, min(len(starts), 80)), DIRECTIONS.values(), carries)

    def groups() -> Iterator[list[Pattern]]:
        seen: set[frozenset[Space]] = set()
        for first, step, (to_row, to_column) in spread(targets, itemgetter(1, 2), rng):
            unwrapped = straight(first, step, length)
            run = tuple(
                ((c + r // rows * to_column) % columns, (r + c // columns * to_row) % rows)
                for c, r in unwrapped
            )
            spaces = frozenset(run)
            if run != unwrapped and len(spaces) == length and spaces not in seen:
                seen.add(spaces)
                yield completions(run)

    return each_last(game, groups(), rng)

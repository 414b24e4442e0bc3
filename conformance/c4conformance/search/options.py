"""This module chooses option values to test: pairwise combinations, and edge-case board sizes."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, product
from random import Random

from c4conformance.scope import Scope
from c4reference.actions import PLAYERS
from c4reference.edition import Options, Value

_SIZE_SETTINGS = (("board", "columns"), ("board", "rows"), ("lines", "length"))

_FEW_VALUES = 5

_EDGE_CASE_SIZES = (
    # Each is (columns, rows, line length).
    # Small, so that every line and many full boards fit in a few steps.
    *((4, 4, 4), (5, 4, 4), (4, 5, 3), (3, 3, 3), (5, 5, 5), (6, 7, 4), (7, 6, 5), (7, 6, 3)),
    *((5, 3, 3), (3, 5, 3), (5, 7, 4), (5, 6, 5), (8, 6, 6), (6, 8, 6), (9, 6, 5), (12, 3, 7)),
    # One row or column, and lines of one or two.
    *((1, 1, 1), (1, 1, 4), (1, 8, 4), (9, 1, 4), (1, 6, 2), (6, 1, 2), (2, 2, 2), (7, 6, 1)),
    *((7, 6, 2), (2, 9, 3), (32, 1, 5), (1, 32, 2)),
    # A line that fits one side only, or neither.
    *((8, 3, 4), (3, 8, 4), (7, 6, 7), (5, 7, 6), (3, 3, 4), (7, 6, 8), (4, 4, 32), (32, 2, 16)),
    # Around 64 and 128 spaces, with and without a spare row; more than ten columns or rows.
    *((7, 8, 4), (8, 7, 4), (8, 8, 4), (9, 7, 4), (7, 9, 5), (10, 7, 5), (11, 6, 4), (12, 4, 4)),
    *((4, 12, 4), (13, 10, 6), (9, 9, 9), (17, 5, 4), (5, 17, 5), (16, 16, 4), (32, 4, 4)),
    *((4, 32, 4), (20, 18, 17), (32, 32, 4), (32, 32, 32)),
)


def levels(values: tuple[Value, ...]) -> tuple[Value, ...]:
    """Return the values worth testing: all of up to four, or the usual one and the extremes."""
    if len(values) <= 4:
        return values
    ordered = sorted(values)
    return tuple(dict.fromkeys((values[0], ordered[0], ordered[1], ordered[-1])))


@lru_cache(maxsize=64)
def pairwise(scope: Scope) -> tuple[Options, ...]:
    """Return option sets, the usual first, that cover every pair of two options' `levels`."""
    choices = {name: levels(values) for name, values in scope.values.items()}
    wanted = []
    for group in combinations(choices, min(2, len(choices))):
        for values in product(*(choices[name] for name in group)):
            wanted.append(dict(zip(group, values, strict=True)))
    rows, rng = [scope.usual], Random(0)
    while True:
        wanted = [pair for pair in wanted if not pair.items() <= rows[-1].items()]
        if not wanted:
            return tuple(rows)
        row: dict[str, Value] = {}
        for pair in rng.sample(wanted, len(wanted)):
            if all(row.get(name, value) == value for name, value in pair.items()):
                row |= pair
        rows.append(scope.usual | row)


def any_options(scope: Scope, rng: Random) -> dict[str, Value]:
    """Pick options with no value favoured, so that a rare step meets each of them."""
    options = {}
    for name, values in scope.values.items():
        options[name] = rng.choice(values if len(values) <= _FEW_VALUES else levels(values))
    return options


def setting_to(scope: Scope, value: Value, *path: str) -> dict[str, Value]:
    """Return the option values that bring the setting at `path` nearest to `value`, if any do."""
    names = scope.edition.options_for(*path)
    return {name: _nearest(scope.values[name], value) for name in names}


def _nearest(values: tuple[Value, ...], wanted: Value) -> Value:
    if type(wanted) is int and type(values[0]) is int:
        return min(values, key=lambda value: abs(int(value) - int(wanted)))
    return wanted if wanted in values else values[0]


def sizes(scope: Scope, rng: Random, sampled: int = 12) -> list[dict[str, Value]]:
    """Return values for the options that shape the board: usual, edge-case and sampled ones."""
    names = [name for path in _SIZE_SETTINGS for name in scope.edition.options_for(*path)]
    found = [{name: scope.usual[name] for name in names}]
    for size in _EDGE_CASE_SIZES:
        found.append({})
        for number, path in zip(size, _SIZE_SETTINGS, strict=True):
            found[-1] |= setting_to(scope, number, *path)
    for _ in range(sampled):
        # The lesser of two draws, since large boards are slow and the edge cases have some.
        found.append({name: min(rng.choices(scope.values[name], k=2)) for name in names})
    return distinct(found)


def distinct(choices: Iterable[dict[str, Value]]) -> list[dict[str, Value]]:
    """Return these option sets without repeats, in their order."""
    return list({tuple(options.items()): options for options in choices}.values())


def each_setting(scope: Scope, values: Iterable[Value], *path: str) -> list[dict[str, Value]]:
    """Return the different option sets that bring a setting near to each of these values."""
    return distinct(setting_to(scope, value, *path) for value in values)


def starters(scope: Scope) -> list[dict[str, Value]]:
    """Return the option sets under which each player starts, as far as the engine offers them."""
    return each_setting(scope, PLAYERS, "turns", "first")


def each_value(scope: Scope, rng: Random) -> Iterator[Options]:
    """Yield option sets in which each value of each option occurs."""
    shuffled = {name: rng.sample(values, len(values)) for name, values in scope.values.items()}
    for number in range(max(map(len, shuffled.values()), default=0)):
        yield {name: values[number % len(values)] for name, values in shuffled.items()}

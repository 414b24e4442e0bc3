"""This module chooses the games for a surface, where every move is slow and must tell much."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from c4conformance.scope import Scope, Script, Walk
from c4conformance.search.plan import Plan
from c4conformance.subjects.surfaces.surface import Pattern
from c4reference.actions import PLAYERS, Action, Drop

OPENING = (2, 3, 3, 5, 2, 3)
"""These moves keep away from the edges, where bugs are, whether columns count from 0 or 1. Their
position is like none of its mirror images, has all three marks in its bottom row, and no three."""

_Spaces: TypeAlias = frozenset[tuple[int, int]]

_DIRECTIONS = ("win.horizontal", "win.vertical", "win.rising", "win.falling")
_STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))
_MOST_WRAP_MOVES = 600
_TRIES_FOR_A_GAME = 6


def pattern_of(columns: Sequence[int]) -> Pattern:
    """Return the discs that these drops leave."""
    pattern = {}
    for number, column in enumerate(columns):
        pattern[column, columns[:number].count(column)] = 1 + number % 2
    return pattern


def as_actions(columns: Iterable[int]) -> tuple[Action, ...]:
    return tuple(map(Drop, columns))


def columns_of(actions: Iterable[Action]) -> tuple[int, ...]:
    return tuple(action.column for action in actions if isinstance(action, Drop))


def script_for(scope: Scope, columns: Sequence[int], source: str) -> Script:
    """Return the script of some drops, without any that are illegal."""
    walk = Walk(scope, scope.usual)
    for column in columns:
        walk.play(Drop(column))
    return walk.script(source)


class ProbeGame(NamedTuple):
    """A probe game is played to learn what a program says at its end."""

    columns: tuple[int, ...]
    is_drawn: bool
    extra: int
    """This is a column to try after the end. It has room, unless the grid is full."""


def probe_games(scope: Scope) -> list[ProbeGame]:
    """Return a win for each player, a win in each direction and a draw, as far as there are any."""
    chosen: dict[str, ProbeGame] = {}
    for script in Plan(replace(scope, level="play"), "quick", 0):
        state = script.outcome.state
        if not state.result:
            continue
        columns = columns_of(script.case.actions)
        emptiest = min(range(state.game.layout.columns), key=columns.count)
        rules = {rule.id for rule in scope.edition.rules_for(script.outcome.events)}
        for kind in (state.result, *rules.intersection(_DIRECTIONS)):
            chosen.setdefault(kind, ProbeGame(columns, state.result == "draw", emptiest))
        if chosen.keys() == {*_DIRECTIONS, *PLAYERS, "draw"}:
            break
    return sorted(set(chosen.values()))


def prelude_games(scope: Scope) -> list[tuple[int, ...]]:
    """Return short wins after which to take up an offer of another game.

    They are unlike the games of a plan, since whatever follows one is played as a second game.
    """
    length = Walk(scope, scope.usual).game.settings.lines.length
    vertical = (4, 1) * (length - 1) + (4,)
    horizontal = [column for column in (*range(length, 2, -1), 1) for _ in range(2)]
    games = []
    for columns in (vertical, (0, *vertical), (*horizontal, 2)):
        script = script_for(scope, columns, "")
        if len(script.case.actions) == len(columns) and script.outcome.state.result in PLAYERS:
            games.append(columns)
    return games


@cache
def wrap_games(columns: int, rows: int, length: int) -> list[list[int]]:
    """Return a few games with no line that between them hold each line that wraps round an edge."""
    real, wanted = lines_and_wraps(columns, rows, length)
    rng = Random(0)
    games: list[list[int]] = []
    while wanted and sum(map(len, games)) < _MOST_WRAP_MOVES:
        tries = [_aim_at(wanted, real, columns, rows, rng) for _ in range(_TRIES_FOR_A_GAME)]
        moves, made = max(tries, key=lambda attempt: len(attempt[1]))
        if not made:
            break
        games.append(moves)
        wanted -= made
    return games


def lines_and_wraps(columns: int, rows: int, length: int) -> tuple[set[_Spaces], set[_Spaces]]:
    """Return the true lines, and the false ones that a negative index or a flat list gives."""
    grid = set(product(range(columns), range(rows)))
    real: set[_Spaces] = set()
    wraps: set[_Spaces] = set()
    for (column, row), (across, up) in product(grid, _STEPS):
        spaces = frozenset((column + n * across, row + n * up) for n in range(length))
        if spaces <= grid:
            real.add(spaces)
            continue
        round_the_edge = {(x % columns, y % rows) for x, y in spaces}
        into_next_row = {(x % columns, y + x // columns) for x, y in spaces}
        into_last_row = {(x % columns, y - x // columns) for x, y in spaces}
        into_next_column = {(x + y // rows, y % rows) for x, y in spaces}
        for wrap in (round_the_edge, into_next_row, into_last_row, into_next_column):
            if len(wrap) == length and wrap <= grid:
                wraps.add(frozenset(wrap))
    return real, wraps - real


def _aim_at(
    wanted: set[_Spaces], real: set[_Spaces], columns: int, rows: int, rng: Random
) -> tuple[list[int], set[_Spaces]]:
    """Play a game in which both players help to make wanted lines. Return it, and those made."""
    wanted_at, real_at = _by_space(wanted), _by_space(real)
    own: set[tuple[int, int]] = set()
    other: set[tuple[int, int]] = set()
    moves: list[int] = []
    made: set[_Spaces] = set()
    useful_moves = 0
    while True:
        merits = {}
        for column in range(columns):
            space = column, moves.count(column)
            if space[1] == rows or any(len(line - own) == 1 for line in real_at[space]):
                continue
            merits[space] = 4 * rng.random()
            for line in wanted_at[space]:
                if line.isdisjoint(other):
                    merits[space] += 3 ** len(line & own)
                elif line.isdisjoint(own):
                    merits[space] -= 3 ** len(line & other)
        if not merits:
            return moves[:useful_moves], made
        space = max(merits, key=merits.__getitem__)
        own.add(space)
        moves.append(space[0])
        for line in filter(own.issuperset, wanted_at[space]):
            made.add(line)
            useful_moves = len(moves)
        own, other = other, own


def _by_space(lines: set[_Spaces]) -> dict[tuple[int, int], list[_Spaces]]:
    index = defaultdict(list)
    for line in sorted(lines, key=sorted):
        for space in line:
            index[space].append(line)
    return index

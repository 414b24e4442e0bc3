"""This module chooses the probe games and extra games for a surface, where each move is slow."""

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
"""These columns are played to find the board. They avoid the edges, where bugs are, whether columns
count from 0 or 1. The position has no symmetry, no three in a row, and all three marks in row 0."""

_Spaces: TypeAlias = frozenset[tuple[int, int]]

_DIRECTIONS = ("win.horizontal", "win.vertical", "win.rising", "win.falling")
_LINE_STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))
_MAX_WRAP_MOVES = 600
_TRIES_PER_GAME = 6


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
    extra_column: int
    """This is a column to try after the game's end. It is not full, unless the whole grid is."""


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
    """Return preludes: short wins after which the program's "play again" is tested.

    They must differ from every planned game, since whatever follows one is played as a second game.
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
    """Return a few unwon games that together hold each false line that wraps round an edge."""
    real, wanted = lines_and_wraps(columns, rows, length)
    rng = Random(0)
    games: list[list[int]] = []
    while wanted and sum(map(len, games)) < _MAX_WRAP_MOVES:
        tries = [_play_for_wraps(wanted, real, columns, rows, rng) for _ in range(_TRIES_PER_GAME)]
        moves, made = max(tries, key=lambda attempt: len(attempt[1]))
        if not made:
            break
        games.append(moves)
        wanted -= made
    return games


def lines_and_wraps(columns: int, rows: int, length: int) -> tuple[set[_Spaces], set[_Spaces]]:
    """Return the real lines, and the wraps: false lines that a negative or flat index can find."""
    grid = set(product(range(columns), range(rows)))
    real: set[_Spaces] = set()
    wraps: set[_Spaces] = set()
    for (column, row), (across, up) in product(grid, _LINE_STEPS):
        spaces = frozenset((column + n * across, row + n * up) for n in range(length))
        if spaces <= grid:
            real.add(spaces)
            continue
        round_the_edge = {(x % columns, y % rows) for x, y in spaces}
        into_next_row = {(x % columns, y + x // columns) for x, y in spaces}
        into_previous_row = {(x % columns, y - x // columns) for x, y in spaces}
        into_next_column = {(x + y // rows, y % rows) for x, y in spaces}
        for wrap in (round_the_edge, into_next_row, into_previous_row, into_next_column):
            if len(wrap) == length and wrap <= grid:
                wraps.add(frozenset(wrap))
    return real, wraps - real


def _play_for_wraps(
    wanted: set[_Spaces], real: set[_Spaces], columns: int, rows: int, rng: Random
) -> tuple[list[int], set[_Spaces]]:
    """Return a game in which both players help to make `wanted` lines, and the lines it makes."""
    wanted_at, real_at = _by_space(wanted), _by_space(real)
    own: set[tuple[int, int]] = set()
    other: set[tuple[int, int]] = set()
    moves: list[int] = []
    made: set[_Spaces] = set()
    useful_moves = 0
    while True:
        scores = {}
        for column in range(columns):
            space = column, moves.count(column)
            would_win = any(len(line - own) == 1 for line in real_at[space])
            if space[1] == rows or would_win:
                continue
            # Favour extending the mover's own lines, and avoid blocking the other player's.
            scores[space] = 4 * rng.random()
            for line in wanted_at[space]:
                if line.isdisjoint(other):
                    scores[space] += 3 ** len(line & own)
                elif line.isdisjoint(own):
                    scores[space] -= 3 ** len(line & other)
        if not scores:
            return moves[:useful_moves], made
        space = max(scores, key=scores.__getitem__)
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

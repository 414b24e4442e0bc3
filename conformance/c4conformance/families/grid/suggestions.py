"""This sweep asks for a suggested move in positions where a legal one is hard to find.

A bot is slow to answer, so each game asks only once or twice, and the hardest positions come first.
"""

from collections.abc import Callable, Iterator
from itertools import product, zip_longest
from random import Random

from c4conformance.families.grid import builder
from c4conformance.families.grid.filling import Goal
from c4conformance.scope import Walk
from c4conformance.search.sweep import Context, Walks
from c4reference.actions import OPPONENT, PLAYERS, Player, Suggest
from c4reference.model import LETTER, NOBODY, State

_Position = Callable[[State, int, Player, Random], Goal | None]
"""A function from the first state, a column and the player to ask, to the position to ask in."""

_LAPS = 3  # Each lap fills the columns with other discs, so a bot's search differs.
_MAX_COLUMNS = 12  # Columns sampled in one lap. A wider grid's others wait for later laps.
_ATTEMPTS = 16  # Most of these grids are nearly full, and those are hard to build.


def suggestions(context: Context) -> Walks:
    """Sweep the kinds of position in turn, and ask for a move in each."""
    rng = context.rng
    for _ in range(_LAPS):
        kinds = [_build_positions(context, position) for position in _POSITIONS]
        for walks in zip_longest(*kinds):
            for walk in filter(None, walks):
                if walk.play(Suggest()):
                    # State that the bot's search has corrupted shows only in the moves that follow.
                    for _ in range(2):
                        builder.any_disc(walk, rng)
                    yield walk


def _build_positions(context: Context, position: _Position) -> Iterator[Walk | None]:
    """Build one kind of position for each column, the middle and the edges first."""
    rng, columns = context.rng, context.game.layout.columns
    others = rng.sample(range(columns), min(columns, _MAX_COLUMNS))
    favourites = dict.fromkeys((columns // 2, 0, columns - 1, *others))
    seats = builder.seats_of(context)
    for lap, (number, column) in product(range(len(seats)), enumerate(favourites)):
        mover, start = seats[(lap + number) % len(seats)]
        walk = context.walk(start)
        goal = position(walk.state, column, mover, rng)
        yield walk if goal and builder.build(walk, goal, rng, attempts=_ATTEMPTS) else None


def _one_column_left(state: State, column: int, mover: Player, rng: Random) -> Goal | None:
    return _last_spaces(state, column, mover, rng, rng.choice((3, state.game.layout.rows)))


def _last_spaces(
    state: State, column: int, mover: Player, rng: Random, free: int = 1
) -> Goal | None:
    """Fill all but the top `free` spaces of a column, give or take one to suit the mover."""
    spaces, empty = state.game.layout.column(column), state.control.count(NOBODY)
    if ((empty - free) % 2 == 0) != (mover == state.turn):
        free += 1 if free < len(spaces) else -1
    if not 0 < free <= len(spaces):
        return None
    return builder.crowded_goal(state, Goal({spaces[-free]: NOBODY}, mover), 1)


def _column_full(state: State, column: int, mover: Player, rng: Random) -> Goal:
    return Goal({}, OPPONENT[mover], state.game.layout.column(column)[-1])


def _neighbours_full(state: State, column: int, mover: Player, rng: Random) -> Goal:
    """Fill three adjacent columns, to catch a bot that falls back on a neighbour unchecked."""
    layout = state.game.layout
    near = [n for n in range(column - 1, column + 2) if 0 <= n < layout.columns]
    return Goal({layout.column(n)[-1]: LETTER[rng.choice(PLAYERS)] for n in near}, mover)


def _line_at_the_top(state: State, column: int, mover: Player, rng: Random) -> Goal:
    """Build a full column in which one more disc would have made a line."""
    length, spaces = state.game.settings.lines.length, state.game.layout.column(column)
    return Goal(dict.fromkeys(spaces[::-1][: length - 1], LETTER[rng.choice(PLAYERS)]), mover)


def _win_in_one(state: State, column: int, mover: Player, rng: Random) -> Goal | None:
    """Build a position that one player could win at once, so that a search meets an ending."""
    line = builder.any_line(state, rng)
    if line is None:
        return None
    goal = builder.goal_for(state, line, rng.choice(PLAYERS))
    return Goal({**goal.wanted, state.game.layout.index(line.last): NOBODY}, mover)


def _every_move_loses(state: State, column: int, mover: Player, rng: Random) -> Goal | None:
    """Build a position in which every move loses, so that a search finds none worth having."""
    length, columns = state.game.settings.lines.length, state.game.layout.columns
    if columns <= length:
        return None
    left = column % (columns - length)
    row = dict.fromkeys(range(left + 1, left + length), LETTER[OPPONENT[mover]])
    return Goal({**row, left: NOBODY, left + length: NOBODY}, mover)


def _opening(state: State, column: int, mover: Player, rng: Random) -> Goal:
    return Goal({}, mover)


_POSITIONS: tuple[_Position, ...] = (
    _column_full,
    _one_column_left,
    _every_move_loses,
    _line_at_the_top,
    _last_spaces,
    _neighbours_full,
    _win_in_one,
    _opening,
)

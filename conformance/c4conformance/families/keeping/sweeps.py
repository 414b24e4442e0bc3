"""These are the sweeps and scenes of a game in which discs are kept.

Filling the grid costs as much as a whole game of Classic, so each walk plays on past its target.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, cycle, product
from operator import itemgetter
from random import Random

from c4conformance.families.grid.builder import PROBES, for_each_seat, play_moves, provoke, seats_of
from c4conformance.families.grid.scenes import CLAIM
from c4conformance.families.grid.shift_sweeps import SEQUELS, find_cycle, play_lookalikes, repeat
from c4conformance.families.keeping.builder import fill, in_column, play_on, streak, stripes
from c4conformance.scope import Walk
from c4conformance.search import patterns
from c4conformance.search.explorer import Scene, Stories, rare_moves
from c4conformance.search.options import each_setting, setting_to
from c4conformance.search.patterns import Pattern, Patterns
from c4conformance.search.sweep import Context, Sweep, Walks
from c4reference.actions import OPPONENT, PLAYERS, Drop, NextRound, Player, Pop, Space
from c4reference.edition import Options
from c4reference.mechanics.keeping import is_filling, keepable
from c4reference.mechanics.pop import poppable
from c4reference.model import LETTER, NOBODY, Game, State
from c4reference.protocol.fields import LEGAL

_MOVE_LIMIT = 200  # The most moves after the filling. Greedy games mostly need a quarter.


def _lines(game: Game, rng: Random, longer_by: Sequence[int] = (0,)) -> Iterator[Pattern]:
    """Yield each run that reaches the bottom row, with each of its discs there as the last."""
    found: list[tuple[str, Pattern]] = []
    for extra in longer_by:
        for direction, run in patterns.runs(game, game.settings.lines.length + extra):
            found += [(direction, Pattern(run, space)) for space in run if space[1] == 0]
    return (pattern for _, pattern in patterns.spread(found, itemgetter(0), rng))


def _crossings(game: Game, rng: Random) -> Iterator[Pattern]:
    lines = list(_lines(game, rng))
    for line in lines:
        others = [other for other in lines if other.last == line.last and other is not line]
        if others:
            yield Pattern((*line.own, *rng.choice(others).own), line.last)


def _near_misses(game: Game, rng: Random) -> Iterator[Pattern]:
    for line in _lines(game, rng):
        others = [space for space in line.own if space != line.last]
        if others:
            hole = rng.choice(others)
            yield Pattern(tuple(space for space in line.own if space != hole), line.last, (hole,))


def _wraps(game: Game, rng: Random) -> Iterator[Pattern]:
    for pattern in patterns.wraps(game, rng):
        bottom = [space for space in pattern.own if space[1] == 0]
        if bottom:
            yield Pattern(pattern.own, rng.choice(bottom))


def _pop_sweep(found: Patterns) -> Callable[[Context], Walks]:
    """Return a sweep's function that puts each pattern in a full grid, and pops its `last` disc."""

    def walks(context: Context) -> Walks:
        rng, anywhere = context.rng, _any_column(context)
        for pattern, (mover, start) in for_each_seat(context, found(context.game, rng)):
            wanted = dict.fromkeys(pattern.own, mover)
            wanted |= dict.fromkeys(pattern.opposing, OPPONENT[mover])
            walk = context.walk(start)
            if not fill(walk, wanted, rng):  # A row holds only so many of one colour.
                walk = context.walk({**start, **anywhere})
                if not fill(walk, wanted, rng):
                    continue
            if walk.state.turn != mover:
                _pass_the_turn(walk, {column for column, _ in wanted}, rng)
            walk.play(Pop(pattern.last[0]))
            play_on(walk, rng.choice((2, 12, 30)), rng)
            yield walk

    return walks


def _pass_the_turn(walk: Walk, spared: set[int], rng: Random) -> None:
    """Pass the turn by popping a disc and putting it back, outside the spared columns."""
    mover = walk.state.turn or walk.state.starter
    idle = set(poppable(walk.state, mover)) - set(keepable(walk.state, mover)) - spared
    if idle:
        column = rng.choice(sorted(idle))
        play_moves(walk, (Pop(column), Drop(column)), rng)


def _whole_games(context: Context) -> Walks:
    """Sweep games to their end, most of them on grids that are quick to win."""
    rng, columns = context.rng, context.game.layout.columns
    for is_striped in cycle((True, True, False)):
        walk = context.walk()
        for _ in range(8):  # The games of a match.
            if not fill(walk, stripes(walk.game, rng) if is_striped else {}, rng):
                fill(walk, {}, rng)
            play_on(walk, _MOVE_LIMIT, rng, rng.choice((1, 0.9, 0.7)))
            PROBES.try_all(walk, rng, most=2)
            for column in rng.sample(range(columns), min(3, columns)):
                walk.probe(Drop(column))
                walk.probe(Pop(column))
            if not walk.play(NextRound()):
                break
        yield walk


def _fill_for_a_cycle(walk: Walk, rng: Random) -> tuple[Pop | Drop, ...]:
    """Fill the grid so that two turns in one column leave it as it was. Return their moves."""
    column, first = rng.randrange(walk.game.layout.columns), walk.state.starter
    fill(walk, in_column(walk.game, column, (first, OPPONENT[first])), rng)
    return (Pop(column), Drop(column)) * 2


def _repetitions(context: Context) -> Walks:
    """Sweep what may follow a draw's offer, and cycles with the same board in either turn."""
    rng, game = context.rng, context.game
    claims = setting_to(context.scope, "claim", "draws", "repetition")
    for lap in count():
        walk = context.walk(claims if lap % 3 < 2 or lap < len(SEQUELS) else {})
        repeat(walk, _fill_for_a_cycle(walk, rng), SEQUELS[lap % len(SEQUELS)], rng)
        yield walk
        # A column whose colours repeat every third disc comes round in an odd number of turns.
        walk = context.walk()
        wanted: dict[Space, Player] = {}
        columns = rng.sample(range(game.layout.columns), min(3, game.layout.columns))
        for column, period in zip(columns, (2, 3, 2), strict=False):
            owners = patterns.shuffled((*PLAYERS, rng.choice(PLAYERS))[:period], rng)
            wanted |= in_column(game, column, owners)
        if fill(walk, wanted, rng):
            play_lookalikes(walk, columns, 30, rng)
            yield walk


def _late_repetitions(context: Context) -> Walks:
    """Sweep repetitions after discs have been kept, which random play all but never comes to.

    Three columns of alternating colours can pass discs round, once two of them have lost one each.
    """
    rng, game = context.rng, context.game
    length, anywhere = game.settings.lines.length, _any_column(context)
    if not 2 <= length < game.layout.columns:
        return
    for rule in cycle(each_setting(context.scope, ("draw", "claim"), "draws", "repetition")):
        for _ in range(20):
            walk = context.walk({**rule, **anywhere})
            mover, other = walk.state.starter, OPPONENT[walk.state.starter]
            left = rng.randrange(game.layout.columns - length + 1)
            row = range(left, left + length)
            first, second = rng.sample(row, 2)
            third = rng.choice([n for n in range(game.layout.columns) if n not in row])
            wanted = in_column(game, first, (other, mover))
            wanted |= in_column(game, second, (mover, other))
            wanted |= in_column(game, third, (mover, other))
            wanted |= {(column, 0): mover for column in row}
            if fill(walk, wanted, rng) and play_moves(walk, (Pop(first), Pop(second)), rng):
                route = find_cycle(walk.state, (first, second, third))
                if route:
                    approach, loop = route
                    walk.send_all(approach)
                    repeat(walk, loop, "at once", rng)
                    yield walk
                    break
        else:
            yield None


def _any_column(context: Context) -> Options:
    """Return the options under which a row need not be filled before the next is begun."""
    return setting_to(context.scope, "any_column", "keeping", "fill")


def _streaks(context: Context) -> Walks:
    """Sweep games that are won in one turn, with and without a disc left to pop afterwards."""
    rng, game = context.rng, context.game
    anywhere, target = _any_column(context), game.settings.keeping.target or 0
    for (_, start), ends_bare in cycle(product(seats_of(context), (True, False))):
        walk = context.walk({**start, **anywhere})
        for _ in range(4):
            plan = streak(game, walk.state.starter, target, ends_bare, rng)
            if plan and fill(walk, plan[0], rng):
                walk.send_all(plan[1])
                provoke(walk, rng)
                yield walk
                break
        else:
            yield None


def _nothing_to_pop(context: Context) -> Walks:
    """Sweep pops that bring none of one player's discs down, until none is left to pop."""
    rng = context.rng
    for starved in cycle(PLAYERS):
        walk = context.walk()
        layout, passes = walk.game.layout, 0
        fill(walk, {}, rng)
        for _ in range(_MOVE_LIMIT // 3):
            state = walk.state
            if state.turn is None or passes > 4:
                break
            passes += not poppable(state, starved)
            columns = LEGAL.read(state)
            if not columns:
                second_row = state.control[layout.columns :] or state.control
                own = poppable(state, state.turn)
                columns = [column for column in own if second_row[column] != LETTER[starved]]
            kind = Drop if state.held is not None else Pop
            if not (columns and walk.play(kind(rng.choice(columns)))):
                play_on(walk, 1, rng)
        yield walk


def _fill_in_stripes(walk: Walk, rng: Random) -> None:
    if not fill(walk, stripes(walk.game, rng), rng):
        fill(walk, {}, rng)


def _fill_and_repeat(walk: Walk, rng: Random) -> None:
    play_moves(walk, _fill_for_a_cycle(walk, rng) * 2, rng)


def _fill_partly(walk: Walk, rng: Random) -> None:
    """Stop in the middle of the filling, or just before its end."""
    room = walk.state.control.count(NOBODY)
    play_on(walk, rng.choice((rng.randrange(room), room - 1)) or 1, rng)


def _is_empty(state: State) -> bool:
    return state.control.count(NOBODY) == state.game.layout.size


def _is_filled(state: State) -> bool:
    return not is_filling(state)


SCENES = (
    Scene("fill in stripes", 1, _fill_in_stripes, _is_empty),
    Scene("fill and repeat", 1, _fill_and_repeat, _is_empty),
    Scene("fill a part", 0.7, _fill_partly, is_filling),
    Scene("keep discs", 6, lambda walk, rng: play_on(walk, 20, rng, greed=1), _is_filled),
    Scene("one move", 4, lambda walk, rng: play_on(walk, 1, rng), _is_filled),
    Scene("rare moves", 1, rare_moves, _is_filled),
    CLAIM,
)
STORIES = Stories(SCENES, PROBES)

SWEEPS = (
    Sweep("lines", 24, _pop_sweep(_lines), is_aimed=True),
    Sweep("whole games", 22, _whole_games),
    Sweep("refusals", 10, STORIES.refusals),
    Sweep("near misses", 10, _pop_sweep(_near_misses), is_aimed=True),
    Sweep("repetitions", 12, _repetitions, is_aimed=True),
    Sweep("late repetitions", 5, _late_repetitions, is_aimed=True),
    Sweep("streaks", 4, _streaks, is_aimed=True),
    Sweep("nothing to pop", 8, _nothing_to_pop),
    Sweep("long lines", 8, _pop_sweep(partial(_lines, longer_by=(1, 2, 3))), is_aimed=True),
    Sweep("wraps", 10, _pop_sweep(_wraps), is_aimed=True),
    Sweep("crossings", 5, _pop_sweep(_crossings)),
)

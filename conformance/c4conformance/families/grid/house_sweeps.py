"""These sweeps play the games in which a swap or a house rule matters, which the others seldom do.

A swap breaks two assumptions that programs make: that every move adds a disc, and that the first
disc is the starter's. The general sweeps never swap, so these replay each kind of game after a
swap. The general sweeps do work under any house rule, since `filling` knows its lines and order of
play.
"""

from collections.abc import Iterator
from functools import partial
from itertools import count, cycle, product
from operator import itemgetter
from random import Random

from c4conformance.families.grid import builder
from c4conformance.families.grid.builder import provoke, seats_of, sweep_of
from c4conformance.families.grid.filling import Goal
from c4conformance.scope import Walk, move_to
from c4conformance.search import patterns
from c4conformance.search.options import setting_to
from c4conformance.search.patterns import Pattern, Run, completions, each_last, line_runs, straight
from c4conformance.search.sweep import Context, Sweep, Walks, having
from c4reference.actions import OPPONENT, Drop, Swap, Undo
from c4reference.layout import DIRECTIONS, SQUARE
from c4reference.model import Game
from c4reference.notation import parse_column, parse_space


def _open_with_swap(walk: Walk, column: int, rng: Random) -> None:
    walk.play(Drop(column))
    if rng.random() < 0.25:  # A refusal is no move, and must not use up the chance to swap.
        provoke(walk, rng)
    if not (rng.random() < 0.25 and walk.play(Swap(walk.state.turn))):
        walk.play(Swap())


def _lines_after_swap(context: Context) -> Walks:
    """Sweep the lines that hold the taken disc: wins for the taker, false ones for the starter."""
    rng = context.rng
    grounded = list(filter(_in_bottom_row, patterns.lines(context.game, rng)))
    for pattern, (mover, start) in builder.for_each_seat(context, grounded):
        walk = context.walk(start)
        taken = rng.choice(_in_bottom_row(pattern))
        _open_with_swap(walk, taken, rng)
        goal = builder.goal_for(walk.state, pattern, mover)
        wanted = {index: disc for index, disc in goal.wanted.items() if index != taken}
        is_built = builder.build(walk, Goal(wanted, mover, goal.last), rng)
        builder.play_aftermath(walk, rng)
        yield walk if is_built else None


def _in_bottom_row(pattern: patterns.Pattern) -> list[int]:
    """Return the columns in which the pattern has a bottom disc, other than its last."""
    return [column for column, row in pattern.own if row == 0 and (column, row) != pattern.last]


def _endings_after_swap(context: Context) -> Walks:
    """Sweep each kind of ending after a swap, when there is one more move than discs."""
    rng, columns = context.rng, context.game.layout.columns
    for ending in cycle(("draw", "last disc", *builder.ENDINGS)):
        walk = context.walk()
        _open_with_swap(walk, rng.randrange(columns), rng)
        builder.end_with(walk, ending, rng, builder.any_noise(rng))
        walk.probe(Swap())
        builder.play_aftermath(walk, rng)
        yield walk


def _mistimed_swaps(context: Context) -> Walks:
    """Sweep a swap after each number of discs, as a first or second one, under each penalty."""
    rng, layout = context.rng, context.game.layout
    for lap in count():
        for discs, is_second, penalty in product(range(5), (False, True), ("forfeit", "refuse")):
            walk = context.walk(setting_to(context.scope, penalty, "faults", "bad_swap"))
            if is_second:
                _open_with_swap(walk, rng.randrange(layout.columns), rng)
            if discs == 4 and lap:
                builder.build(walk, builder.crowded_goal(walk.state, Goal({}), rng.random()), rng)
            for _ in range(discs):
                builder.any_disc(walk, rng)
            if walk.state.turn:
                walk.probe(Swap(OPPONENT[walk.state.turn]))
            walk.send(Swap())
            builder.play_aftermath(walk, rng)
            walk.send(Swap())
            yield walk


def _whole_and_broken(shapes: list[Run], rng: Random) -> Iterator[list[Pattern]]:
    for shape in shapes:
        yield completions(shape)
        if len(shape) > 1 and rng.random() < 0.4:
            yield list(patterns.broken(shape, rng))


def _round_the_edge(game: Game, rng: Random) -> Iterator[Pattern]:
    """Yield each run that wraps from the right edge to the left, up to a whole ring long."""
    layout, length = game.layout, game.settings.lines.length
    lengths = sorted({length, length + 1, min(2 * length - 1, layout.columns)})
    found = []
    for first, step, size in product(layout.spaces(), DIRECTIONS.values(), lengths):
        unwrapped = straight(first, step, size)
        run = tuple((column % layout.columns, row) for column, row in unwrapped)
        if run != unwrapped and len(set(run)) == size and layout.holds(run[-1]):
            kind = step, size > length, first[0]
            found.append((kind, run))
    shapes = [run for _, run in patterns.spread(found, itemgetter(0), rng)]
    return each_last(game, _whole_and_broken(shapes, rng), rng)


def _squares(game: Game, rng: Random) -> Iterator[Pattern]:
    layout = game.layout
    squares = [track for track in layout.tracks if track.direction == SQUARE]
    found = [tuple(map(layout.space, square.spaces)) for square in squares]
    shapes = patterns.spread(found, partial(patterns.edges_touched, game), rng)
    return each_last(game, _whole_and_broken(shapes, rng), rng)


def _overlong(game: Game, rng: Random) -> Iterator[Pattern]:
    """Yield patterns in which one disc makes a run too long, and a line across it."""
    lines = line_runs(game)
    for long in patterns.long_lines(game, rng):
        across = [run for run in lines if {*run} & {*long.own} == {long.last}]
        crossed = [Pattern(tuple({*long.own, *run}), long.last) for run in across]
        yield from list(each_last(game, [crossed], rng))[:1]


def _across_blocked(game: Game, rng: Random) -> Iterator[Pattern]:
    """Yield what would be a line if a blocked space were the mover's, or were skipped."""
    blocked, length = set(map(parse_space, game.settings.board.blocked)), game.settings.lines.length
    runs = patterns.runs(game, length) + patterns.runs(game, length + 1)
    cut = [(direction, run) for direction, run in runs if not blocked.isdisjoint(run)]
    remainders = []
    for _, run in patterns.spread(cut, lambda named: (named[0], len(named[1])), rng):
        remainders.append(tuple(space for space in run if space not in blocked))
    return each_last(game, map(completions, remainders), rng)


def _blocked_columns(context: Context) -> Walks:
    """Sweep each column with a blocked space, filled to the top and tried once more."""
    rng, game = context.rng, context.game
    columns = sorted({parse_space(name)[0] for name in game.settings.board.blocked})
    for (_, start), column in product(seats_of(context), columns):
        walk = context.walk(start)
        if rng.random() < 0.4:
            builder.play_earlier_game(walk, rng)
        for index in (*game.layout.column(column), column):
            walk.send(move_to(walk.game, index))
            if rng.random() < 0.2 and walk.play(Undo()):
                builder.any_disc(walk, rng)
        yield walk


def _openings(context: Context) -> Walks:
    """Sweep each column as the first move of a first game, of a later one, and after an undo."""
    rng, game = context.rng, context.game
    barred = [parse_column(name) for name in game.settings.turns.barred]
    for is_later, (_, start) in product((False, True), seats_of(context)):
        for column in dict.fromkeys((*barred, *range(game.layout.columns))):
            walk = context.walk(start)
            if is_later and column in barred:
                builder.play_earlier_game(walk, rng)
            for _ in range(2):  # A refusal is no move, and must not lift the bar.
                walk.probe(move_to(walk.game, column))
            for _ in range(2):
                walk.send(move_to(walk.game, rng.choice(barred)))
                builder.any_disc(walk, rng)
            while column in barred and walk.play(Undo()):
                pass
            for _ in range(2):
                walk.probe(move_to(walk.game, column))
            yield walk


def _counted_lines(context: Context) -> Walks:
    """Sweep grids that are filled with no care for lines, so that both players have some."""
    rng = context.rng
    while True:
        walk = context.walk()
        if rng.random() < 0.1:
            builder.play_earlier_game(walk, rng)
        builder.play_out(walk, rng, builder.any_noise(rng))
        builder.play_aftermath(walk, rng)
        yield walk


_SWAPS, _BLOCKED = having("moves.swap"), having("board.blocked")
SWEEPS = (
    Sweep("lines after a swap", 16, _lines_after_swap, _SWAPS, is_aimed=True),
    Sweep("endings after a swap", 14, _endings_after_swap, _SWAPS),
    Sweep("mistimed swaps", 4, _mistimed_swaps, _SWAPS),
    Sweep("round the edge", 30, sweep_of(_round_the_edge), having("lines.wrap"), is_aimed=True),
    Sweep("squares", 24, sweep_of(_squares), having("lines.squares"), is_aimed=True),
    Sweep("overlong crossings", 10, sweep_of(_overlong), having("lines.exact"), is_aimed=True),
    Sweep("across blocked spaces", 14, sweep_of(_across_blocked), _BLOCKED, is_aimed=True),
    Sweep("blocked columns", 6, _blocked_columns, _BLOCKED, is_aimed=True),
    Sweep("openings", 8, _openings, having("turns.barred"), is_aimed=True),
    Sweep("counted lines", 90, _counted_lines, lambda game: game.settings.lines.win == "most"),
)

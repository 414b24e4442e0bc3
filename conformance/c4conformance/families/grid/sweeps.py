"""This is the table of a grid's sweeps, with those for refusals, lines, draws and matches."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice, product
from operator import itemgetter
from random import Random

from c4conformance.case import Case
from c4conformance.families.grid import builder, house_sweeps, scenes, shift_sweeps
from c4conformance.families.grid.builder import ENDINGS, crowded_goal, seats_of, sweep_of
from c4conformance.families.grid.filling import Goal, fill
from c4conformance.families.grid.suggestions import suggestions
from c4conformance.scope import SERVICES, Scope, Script, Walk, move_to
from c4conformance.search import patterns
from c4conformance.search.options import each_setting, setting_to
from c4conformance.search.steering import off_board
from c4conformance.search.sweep import Context, Sweep, Walks, having
from c4reference.actions import OPPONENT, PLAYERS, Action, Drop, NextRound, Undo
from c4reference.game import apply
from c4reference.legal import legal_actions
from c4reference.model import Outcome

_PENALTIES = ("refuse", "forfeit")
_KINDS_OF_LINE = (patterns.lines, patterns.long_lines, patterns.lines, patterns.crossings)


def _full_columns(context: Context) -> Walks:
    """Sweep a drop into each full column by each player, early and late, and what follows."""
    rng, layout = context.rng, context.game.layout
    if context.scope.level == "play":
        return
    columns = patterns.spread(range(layout.columns), bool, rng)[::-1]
    for crowd, (mover, start), column in product((0, 0.9, 0, 0.5), seats_of(context), columns):
        for penalty in each_setting(context.scope, _PENALTIES, "faults", "column_full"):
            walk = context.walk({**start, **penalty})
            goal = Goal({}, OPPONENT[mover], layout.column(column)[-1])
            if builder.build(walk, crowded_goal(walk.state, goal, crowd), rng):
                for _ in range(rng.choice((1, 1, 2, 3))):
                    walk.send(Drop(column))
                _play_long_aftermath(walk, rng)
                yield walk


def _bad_columns(context: Context) -> Walks:
    """Sweep drops into columns off the grid, near and far, and what follows."""
    rng = context.rng
    if context.scope.level == "play":
        return
    for crowd, (mover, start) in product((0, 0.3), seats_of(context)):
        for column in off_board(context.game.layout.columns, rng):
            for penalty in each_setting(context.scope, _PENALTIES, "faults", "bad_column"):
                walk = context.walk({**start, **penalty})
                goal = crowded_goal(walk.state, Goal({}, mover), crowd * rng.uniform(0, 3))
                if builder.build(walk, goal, rng) and walk.send(Drop(column)):
                    _play_long_aftermath(walk, rng)
                    yield walk


def _play_long_aftermath(walk: Walk, rng: Random) -> None:
    for _ in range(2):
        builder.play_aftermath(walk, rng)


def _sequels(context: Context) -> Walks:
    """Sweep undo and release after each kind of ending, and then play another game to its end."""
    rng, features = context.rng, context.scope.features
    sequels = [name for name in ("undo", "release") if name in features]
    targets = list(product(ENDINGS, sequels, ENDINGS, seats_of(context)))
    for first, sequel, second, (_, start) in patterns.spread(targets, itemgetter(0, 1), rng):
        penalties = [setting_to(context.scope, "forfeit", "faults", end) for end in (first, second)]
        walk = context.walk({**start, **penalties[0], **penalties[1]})
        if not builder.end_with(walk, first, rng):
            continue
        if sequel == "undo":
            walk.take_back_and_replay(rng.choice((1, 3)))
            while walk.play(Undo()):
                pass
        else:
            builder.empty_the_grid(walk, rng)
        walk.probe(Undo())
        builder.end_with(walk, second, rng, builder.any_noise(rng))
        while rng.random() < 0.6 and builder.empty_the_grid(walk, rng):
            builder.end_with(walk, rng.choice(ENDINGS[:2]), rng)
        builder.play_aftermath(walk, rng)
        yield walk


def _filling_up(context: Context) -> Walks:
    """Sweep games in which columns fill in turn, and try the full ones and those off the grid."""
    rng, layout = context.rng, context.game.layout
    while context.scope.level == "guard":
        walk = context.walk()
        goal = crowded_goal(walk.state, Goal({}), rng.choice((1, 1, 0.7)))
        order = fill(walk.state, goal, rng, attempts=10)
        is_eager = rng.random() < 0.5
        for index in _fill_two_columns_early(order or [], layout.columns, rng):
            walk.play(move_to(walk.game, index))
            if index >= layout.size - layout.columns:
                full = builder.full_columns(walk.state)
                tried = rng.sample([*full, -1, layout.columns], min(3, len(full) + is_eager))
                for column in tried:
                    if rng.random() < 0.1:  # It may forfeit the game.
                        walk.send(Drop(column))
                    else:
                        walk.probe(Drop(column))
            if walk.state.round_result:
                break
        _play_long_aftermath(walk, rng)
        yield walk if order is not None else None


def _fill_two_columns_early(order: list[int], columns: int, rng: Random) -> list[int]:
    """Half of the time, bring two neighbouring columns forward, so that they are full early."""
    left = rng.randrange(columns)
    early = (left, (left + 1) % columns) if rng.random() < 0.5 else ()
    return sorted(order, key=lambda index: index % columns not in early)


def _named_spaces(context: Context) -> Walks:
    """Sweep each row named at each height of each column, with each player named or none."""
    rng, layout, features = context.rng, context.game.layout, context.scope.features
    if context.scope.level == "play" or "row" not in features:
        return
    players = (None, *PLAYERS) if "player" in features else (None,)
    targets = product(range(layout.columns), seats_of(context))
    for column, (bottom, start) in patterns.spread(targets, lambda target: target[1][0], rng):
        walk = context.walk(start)
        if walk.state.turn != bottom:
            walk.play(Drop((column + 1) % layout.columns))
        for _ in range(layout.rows + 1):
            drops = [Drop(column, player, row) for row in range(layout.rows) for player in players]
            for drop in rng.sample(drops, min(len(drops), 18)):
                walk.probe(drop)
            walk.play(Drop(column))
        yield walk


def _late_lines(context: Context) -> Walks:
    """Sweep the lines again: on a crowded grid, after detours, and in a second game."""
    rng = context.rng
    for found in cycle(_KINDS_OF_LINE):
        most = None if found is patterns.lines else 200
        walk = None
        for pattern, (mover, starter) in islice(
            builder.for_each_seat(context, found(context.game, rng)), most
        ):
            walk = context.walk(starter)
            if rng.random() < 0.12:
                builder.play_earlier_game(walk, rng)
            goal = builder.goal_for(walk.state, pattern, mover)
            goal = crowded_goal(walk.state, goal, rng.choice((0, 1, rng.uniform(0.4, 1), 0.9)))
            yield builder.finish(context, walk, goal, builder.any_noise(rng))
        if walk is None and found is patterns.lines:  # No line fits on this grid.
            return


def _last_disc(context: Context) -> Walks:
    """Sweep each line that the grid's last disc can complete, in several different grids."""
    rng, state = context.rng, context.walk().state
    for found in _KINDS_OF_LINE * 3:
        possible = filter(partial(builder.fills_grid, state), found(context.game, rng))
        for pattern, (mover, starter) in builder.for_each_seat(context, possible):
            walk = context.walk(starter)
            if mover == builder.last_mover(walk.state):
                goal = crowded_goal(walk.state, builder.goal_for(walk.state, pattern, mover), 1)
                yield builder.finish(context, walk, goal, builder.any_noise(rng), attempts=24)


def _draws(context: Context) -> Walks:
    """Sweep full grids with no line, which between them hold every kind of near miss."""
    rng = context.rng
    for _ in range(40 * context.game.layout.size):
        walk = context.walk()
        if rng.random() < 0.08:
            builder.play_earlier_game(walk, rng)
        yield builder.finish(
            context,
            walk,
            crowded_goal(walk.state, Goal({}), 1),
            builder.any_noise(rng),
            attempts=16,
        )


def _matches(context: Context) -> Walks:
    """Sweep rounds with every mixture of wins, draws and forfeits, to the end of the match."""
    rng = context.rng
    while True:
        walk = context.walk()
        endings = rng.sample(ENDINGS, rng.randint(1, 3)) + rng.sample(ENDINGS[:2], 1)
        for _ in range(14):
            builder.end_with(walk, rng.choice(endings), rng, builder.any_noise(rng))
            if rng.random() < 0.3:
                builder.provoke(walk, rng)
            walk.play(NextRound())
            if walk.state.result:
                break
        walk.probe(NextRound())
        walk.probe(move_to(walk.game, 0))
        builder.any_disc(walk, rng)
        yield walk


def every_position(scope: Scope) -> Iterator[Script]:
    """Try every move in every position: of 4 by 4 if the engine plays it, or of the opening."""
    small = setting_to(scope, 4, "board", "columns") | setting_to(scope, 4, "board", "rows")
    options = scope.usual | small | setting_to(scope, 4, "lines", "length")
    first = Walk(scope, options).trace[0]
    layout, moves = first.state.game.layout, first.state.game.settings.moves
    if layout.size <= 4 * 4 and moves.drop and not moves.pop:
        plies = layout.size
    else:  # No deeper, and no wider, than seven plies of Classic.
        branches = layout.columns if moves.drop else 2 * layout.size
        plies = max(depth for depth in range(1, 8) if branches**depth <= 7**7)
    seen: set[str] = set()

    def visit(actions: tuple[Action, ...], trace: list[Outcome]) -> Iterator[Script]:
        # Depth first, so that games which follow one another share most of their outcomes.
        state = trace[-1].state
        position = f"{state.control}{state.turn}"
        if len(actions) == plies or state.round_result or position in seen:
            yield Script(Case(scope.edition, state.game.options, actions, "positions"), trace)
            return
        seen.add(position)
        for action in legal_actions(state):
            yield from visit((*actions, action), [*trace, apply(state, action)])

    return visit((), [first])


_DROPS, _POPS = having("moves.drop"), having("moves.pop")
SWEEPS: tuple[Sweep, ...] = (
    Sweep("lines", 24, sweep_of(patterns.lines), is_aimed=True),
    Sweep("draws", 11, _draws),
    Sweep("last disc", 7, _last_disc),
    Sweep("full columns", 3, _full_columns, _DROPS, is_aimed=True),
    Sweep("bad columns", 2, _bad_columns, _DROPS, is_aimed=True),
    Sweep("long lines", 9, sweep_of(patterns.long_lines), is_aimed=True),
    Sweep("near misses", 7, sweep_of(patterns.near_misses), is_aimed=True),
    Sweep("wraps", 6, sweep_of(patterns.wraps), is_aimed=True),
    Sweep("crossings", 6, sweep_of(patterns.crossings), is_aimed=True),
    Sweep("late lines", 22, _late_lines),
    Sweep("refusals", 3, scenes.STORIES.refusals),
    Sweep("sequences", 24, scenes.sequences, _DROPS),
    Sweep("named spaces", 2, _named_spaces, is_aimed=True),
    Sweep("filling up", 4, _filling_up, _DROPS),
    Sweep("sequels", 6, _sequels),
    Sweep("matches", 30, _matches, having("has_rounds")),
    Sweep("shifted lines", 30, shift_sweeps.shifted_lines, shift_sweeps.can_shift),
    Sweep("repetitions", 6, shift_sweeps.repetitions, _POPS),
    Sweep("offers of a draw", 30, shift_sweeps.draw_offers, _POPS, is_aimed=True),
    Sweep("spent discs", 3, shift_sweeps.spent_discs, _POPS),
    Sweep("full grids with pops", 8, shift_sweeps.full_grids, _POPS),
    *house_sweeps.SWEEPS,
    Sweep("service sequences", 18, partial(scenes.sequences, with_services=True), _DROPS, SERVICES),
    Sweep("suggestions", 10, suggestions, features=frozenset({"suggest"}), is_aimed=True),
)

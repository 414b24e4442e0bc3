"""These are the moves, sweeps and scenes of a grid into which Power Checkers are dropped.

A sweep builds a position with plain discs, drops a Power Checker into it, and plays on a little.
"""

from collections.abc import Iterator
from functools import partial
from itertools import product
from operator import attrgetter, itemgetter
from random import Random

from msgspec.structs import replace

from c4conformance.families.grid import builder
from c4conformance.families.grid import scenes as grid_scenes
from c4conformance.families.grid import sweeps as grid_sweeps
from c4conformance.families.grid.builder import for_each_seat, goal_for
from c4conformance.families.grid.filling import Goal, fill
from c4conformance.families.grid.shift_sweeps import OWNERS, before_pop, lines_for
from c4conformance.scope import Scope, Walk, move_to
from c4conformance.search import patterns
from c4conformance.search.explorer import Scene, Stories, rare_moves
from c4conformance.search.options import each_setting, setting_to
from c4conformance.search.patterns import line_runs, spread
from c4conformance.search.steering import Aims, Probes, Steering, Style, off_board, off_spaces
from c4conformance.search.sweep import Context, Sweep, Walks
from c4reference.actions import OPPONENT, PLAYERS, Action, Choose, Drop, DropPower
from c4reference.edition import Options
from c4reference.mechanics import power_drops
from c4reference.mechanics.choose import waiting_power
from c4reference.model import LETTER, NOBODY, Game, State
from c4reference.protocol.fields import LEGAL
from c4reference.settings import Power


def _probes(scope: Scope, state: State, rng: Random) -> Iterator[list[Action]]:
    """Yield each kind of action that is likely to be illegal now."""
    yield from builder.PROBES.own(scope, state, rng)
    layout, kinds = state.game.layout, list(state.game.settings.powers)
    mover, columns = state.turn or rng.choice(PLAYERS), range(layout.columns)
    full = builder.full_columns(state)
    outside = off_board(layout.columns, rng)
    yield [DropPower(kind, column) for kind in kinds for column in full]
    yield [DropPower(kind, rng.choice((*outside[:2], rng.choice(outside)))) for kind in kinds]
    for kind in kinds:
        yield [DropPower(kind, column) for column in columns]
    if "player" in scope.features:
        yield [DropPower(kind, rng.choice(columns), OPPONENT[mover]) for kind in kinds]
    if state.pending:
        yield [Drop(column) for column in columns]
    if Choose.type not in state.game.action_types:
        return
    discs = [layout.space(n) for n, owner in enumerate(state.control) if owner != NOBODY]
    yield [Choose(mover, space=space) for space in discs]
    if state.pending:
        yield [Choose(mover, space=(column, 0)) for column in columns]
        yield [Choose(mover, space=space) for space in layout.spaces()]
        yield [Choose(mover, space=space) for space in off_spaces(state.game, rng)]
        yield [Choose(OPPONENT[mover], space=space) for space in discs if space[1] == 0]


PROBES = Probes(_probes)


def _propose(walk: Walk, style: Style, aims: Aims, rng: Random) -> Action:
    """Propose the next move of a steered game."""
    state, power = walk.state, waiting_power(walk.state)
    mover = state.turn or state.starter
    if power and power.pops:
        target = rng.choice(power_drops.targets(state, mover, power))
        return Choose(mover, space=walk.game.layout.space(target))
    columns, last = LEGAL.read(state), walk.actions[-1] if walk.actions else None
    stays = rng.random() < style.focus
    near = [last.column] if stays and isinstance(last, Drop | DropPower) else []
    player = mover if "player" in walk.scope.features and rng.random() < style.variety else None
    kinds = [kind for kind in walk.game.settings.powers if state.left(mover, kind)]
    if kinds and not power and rng.random() < style.variety:
        anywhere = range(walk.game.layout.columns)  # A power may enter a full column.
        return DropPower(rng.choice(kinds), rng.choice(near or anywhere), player)
    return Drop(rng.choice([column for column in near if column in columns] or columns), player)


steer = Steering(_propose, PROBES).steer


def play_on(walk: Walk, actions: int, rng: Random, variety: float = 0.3) -> Walk:
    """Play a few actions more, since a wrong height or stale flag shows only in what follows."""
    illegal = rng.choice((0, 0.1, 0.3))
    length = len(walk.actions) + actions
    style = Style(length, patience=0.7, focus=0.6, illegal=illegal, variety=variety)
    return steer(walk, style, rng)


def _kinds_that(game: Game, ability: str) -> list[str]:
    """Return the kinds of Power Checker that have an ability, such as `sinks`."""
    return [kind for kind, power in game.settings.powers.items() if getattr(power, ability)]


def _walk_with(context: Context, kind: str, fixed: Options) -> Walk:
    """Start a game in which the players have this kind of checker, if the scope allows that."""
    walk = context.walk(fixed)
    if walk.state.left("red", kind):
        return walk
    return context.walk({**walk.game.options, **setting_to(context.scope, 1, "supply", kind)})


def _build(walk: Walk, goal: Goal, rng: Random, crowd: float | None = None) -> bool:
    """Play up to the goal, and leave its last space free. By default, the grid may be crowded."""
    if crowd is None:
        crowd = rng.choice((0, 0, 0, 0.7))
    order = fill(walk.state, builder.crowded_goal(walk.state, goal, crowd), rng, attempts=12)
    return order is not None and all(walk.play(move_to(walk.game, index)) for index in order)


def _lines_with(context: Context, kinds: list[str]) -> Iterator[tuple[Walk, str, Goal]]:
    """Yield each line as a goal, with a new game and one of these kinds of Power Checker."""
    if not kinds:
        return
    lines = patterns.lines(context.game, context.rng)
    for pattern, (mover, start) in for_each_seat(context, lines):
        kind = context.rng.choice(kinds)
        walk = _walk_with(context, kind, start)
        yield walk, kind, goal_for(walk.state, pattern, mover)


def _column_of(walk: Walk, goal: Goal) -> int:
    return (goal.last or 0) % walk.game.layout.columns


def _power_lines(context: Context) -> Walks:
    """Sweep each line, with a Power Checker dropped where it would be complete."""
    rng = context.rng
    for walk, kind, goal in _lines_with(context, list(context.game.settings.powers)):
        is_built = _build(walk, goal, rng)
        walk.send(DropPower(kind, _column_of(walk, goal)))
        yield play_on(walk, 3, rng) if is_built else None


def _second_discs(context: Context) -> Walks:
    """Sweep each line, tried with a second disc. Often the Power Checker is in it too."""
    rng, layout = context.rng, context.game.layout
    for walk, kind, goal in _lines_with(context, _kinds_that(context.game, "again")):
        last = _column_of(walk, goal)
        first = rng.choice([other for other in range(layout.columns) if other != last] or [last])
        if goal.wanted and goal.last is not None and rng.random() < 0.6:
            marked = max(goal.wanted) if rng.random() < 0.5 else rng.choice(list(goal.wanted))
            wanted = {n: letter for n, letter in goal.wanted.items() if n != marked}
            goal = Goal({**wanted, goal.last: NOBODY}, goal.mover, marked)
            first = _column_of(walk, goal)
        is_built = _build(walk, goal, rng)
        walk.send(DropPower(kind, first))
        if walk.probe(Drop(last)):  # It is barred for this turn, and not for the next.
            play_on(walk, 2, rng, variety=0)
        walk.send(Drop(last))
        yield play_on(walk, 2, rng) if is_built else None


def _sinking(context: Context) -> Walks:
    """Sweep each column, emptied at each height and then filled to the top again."""
    rng, layout = context.rng, context.game.layout
    heights = product(range(layout.columns), range(layout.rows + 1), builder.seats_of(context))
    found = product(_kinds_that(context.game, "sinks"), heights)
    for kind, (column, height, (mover, start)) in spread(found, lambda target: target[1][1], rng):
        walk, spaces = _walk_with(context, kind, start), layout.column(column)
        wanted = {index: rng.choice("RY") for index in spaces[:height]}
        goal = Goal(wanted | dict.fromkeys(spaces[height : height + 1], NOBODY), mover)
        is_built = _build(walk, goal, rng)
        walk.send(DropPower(kind, column))
        for _ in range(rng.choice((1, layout.rows))):
            walk.send(Drop(column))
        yield play_on(walk, 2, rng) if is_built else None


def _sunken_lines(context: Context) -> Walks:
    """Sweep each line that is blocked in the bottom row, until the blocker is taken out."""
    rng, layout = context.rng, context.game.layout
    for walk, kind, goal in _lines_with(context, _kinds_that(context.game, "sinks")):
        if goal.mover and goal.last is not None and goal.last < layout.columns:
            blocked = Goal({**goal.wanted, goal.last: LETTER[OPPONENT[goal.mover]]}, goal.mover)
            is_built = _build(walk, blocked, rng)
            walk.send(DropPower(kind, goal.last))
            yield play_on(walk, 1, rng) if is_built else None


def _fallen_lines(context: Context) -> Walks:
    """Sweep each line, made by a pop under each of its spaces for one player or both."""
    rng, game = context.rng, context.game
    crossed = [(run, space) for run in line_runs(game) for space in run]
    kinds = _kinds_that(game, "pops")
    found = product(kinds, crossed, OWNERS, PLAYERS)
    for kind, (run, (column, row)), whose, mover in spread(found, itemgetter(2), rng):
        others = [other for other, at in crossed if at[0] == column]
        owned = lines_for(whose, mover, run, others, rng)
        walk = _walk_with(context, kind, {})
        reaches_up = walk.game.settings.powers[kind].reach == "anywhere"
        target = column, rng.randint(0, row) if reaches_up else 0
        goal = before_pop(game, owned, target, OPPONENT[mover], mover)
        if goal:
            is_built = _build(walk, goal, rng)
            landings = patterns.shuffled(range(game.layout.columns), rng)
            walk.play_first(DropPower(kind, landing) for landing in landings)
            walk.send(Choose(mover, space=target))
            yield play_on(walk, 2, rng) if is_built else None


def _last_spaces(context: Context) -> Walks:
    """Sweep each Power Checker into the grid's last spaces, where it may complete a line."""
    rng, state = context.rng, context.walk().state
    on_top = list(filter(partial(builder.fills_grid, state), patterns.lines(context.game, rng)))
    for pattern, (mover, start) in for_each_seat(context, on_top):
        for kind in patterns.shuffled(list(context.game.settings.powers), rng):
            walk = _walk_with(context, kind, start)
            goal = goal_for(walk.state, pattern, mover)
            if rng.random() >= 0.6:
                goal = Goal({}, mover)
            is_built = _build(walk, goal, rng, crowd=1)
            columns = sorted(range(state.game.layout.columns), key=lambda n: n == pattern.last[0])
            walk.play_first(DropPower(kind, column) for column in columns)
            yield play_on(walk, 6, rng, variety=0.6) if is_built else None


def _idle_powers(context: Context) -> Walks:
    """Sweep each power with nothing to act on, with a line or none, in each order of the phases.

    The powers that act on discs come first, since a position without any is quick to build.
    """
    scope, rng, powers = context.scope, context.rng, context.game.settings.powers
    orders = each_setting(scope, ("before_power", "after_power"), "lines", "judged")
    kinds = sorted(powers, key=lambda kind: powers[kind].again)
    for _, kind in product(range(8), kinds):
        needs = each_setting(scope, (False, True), "powers", kind, "needs_target")
        for makes_line, need, order in product((True, False), needs, orders):
            walk = _walk_with(context, kind, {**need, **order})
            column = _build_idle_position(walk, walk.game.settings.powers[kind], makes_line, rng)
            if column is not None:
                walk.send(DropPower(kind, column))
                yield play_on(walk, 2, rng)


def _build_idle_position(walk: Walk, power: Power, makes_line: bool, rng: Random) -> int | None:
    """Build a position in which the power has nothing to act on. Return the column to drop it in.

    A second disc finds no room in the grid's last space. A checker that sinks or pops finds no
    opposing disc in the bottom row.
    """
    state, layout = walk.state, walk.game.layout
    mover = builder.last_mover(state) if power.again else state.starter
    for _ in range(20):
        line = builder.any_line(state, rng, layout.rows - 1 if power.again else 0)
        if line is None:
            return None
        goal = goal_for(state, line, mover) if makes_line else Goal({}, mover)
        if power.again:
            goal = replace(goal, last=layout.index(line.last))
        else:
            bottom = dict.fromkeys(range(layout.columns), NOBODY)
            goal = replace(goal, wanted=bottom | dict(goal.wanted))
        if _build(walk, goal, rng, crowd=int(power.again)):
            return line.last[0]
    return None


def _whole_games(context: Context) -> Walks:
    """Sweep games with several powers in them, and on into a match's later games."""
    rng = context.rng
    while True:
        length = rng.choice((20, 70)) * (6 if context.game.settings.has_rounds else 1)
        yield play_on(context.walk(), length, rng, rng.choice((0.15, 0.3, 0.7)))


def _one_power(walk: Walk, rng: Random) -> None:
    """Drop one Power Checker, and stop before its choice or second disc."""
    column, kinds = rng.randrange(walk.game.layout.columns), list(walk.game.settings.powers)
    walk.play_first(DropPower(kind, column) for kind in patterns.shuffled(kinds, rng))


SCENES = (
    *grid_scenes.SCENES,
    Scene("powers", 5, lambda walk, rng: play_on(walk, 3, rng, variety=0.7)),
    Scene("one power", 4, _one_power),
    Scene("what a power owes", 100, rare_moves, attrgetter("pending")),
)
STORIES = Stories(SCENES, PROBES)

_GRID_SWEEP_NAMES = (
    *("lines", "draws", "last disc", "long lines", "near misses", "wraps", "crossings"),
    *("full columns", "bad columns"),
)
"""These sweeps of the plain grid hold here too, with every Power Checker left in hand."""
_GRID_SHARE_FACTOR = 0.55

SWEEPS = (
    *(
        replace(sweep, share=sweep.share * _GRID_SHARE_FACTOR)
        for sweep in grid_sweeps.SWEEPS
        if sweep.name in _GRID_SWEEP_NAMES
    ),
    Sweep("idle powers", 22, _idle_powers, is_aimed=True),
    Sweep("power lines", 14, _power_lines),
    Sweep("second discs", 12, _second_discs),
    Sweep("fallen lines", 18, _fallen_lines),
    Sweep("sinking", 6, _sinking),
    Sweep("sunken lines", 4, _sunken_lines),
    Sweep("last spaces", 12, _last_spaces),
    Sweep("refusals", 7, STORIES.refusals),
    Sweep("whole games", 14, _whole_games),
)

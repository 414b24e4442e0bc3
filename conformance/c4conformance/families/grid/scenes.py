"""These are the scenes that the explorer plays on a grid: those of stories, and single actions."""

from collections.abc import Hashable
from functools import partial
from itertools import cycle, starmap
from operator import attrgetter
from random import Random

from msgspec.structs import replace

from c4conformance.families.grid import builder
from c4conformance.families.grid.builder import any_disc, build, crowded_goal, goal_for
from c4conformance.families.grid.filling import Goal, fill
from c4conformance.families.grid.shift_sweeps import before_shift, can_shift, claim, shift
from c4conformance.scope import Walk, move_to
from c4conformance.search.explorer import Explorer, Scene, Stories, one_action, rare_moves
from c4conformance.search.patterns import Pattern, line_runs
from c4conformance.search.sweep import Context, Walks
from c4reference import actions
from c4reference.actions import OPPONENT, PLAYERS, Action, Drop, Player, Pop
from c4reference.events import ErrorCode
from c4reference.mechanics.claims import may_claim
from c4reference.mechanics.load import load_of
from c4reference.mechanics.pieces import free_row, is_full
from c4reference.model import LETTER, NOBODY, State


def _short_win(player: Player, walk: Walk, rng: Random) -> None:
    """Win by whichever of a few lines has the fewest discs under it."""
    lines = filter(None, [builder.any_line(walk.state, rng) for _ in range(4)])
    for line in sorted(lines, key=_discs_under):
        if build(walk, goal_for(walk.state, line, player), rng):
            return


def _discs_under(line: Pattern) -> int:
    highest_in_column = dict(sorted(line.own))
    return sum(highest_in_column.values())


def _fill_up(walk: Walk, rng: Random) -> None:
    """Fill all but a space or two, which are left to whatever moves the edition has."""
    goal, short_by = crowded_goal(walk.state, Goal({}), 1), rng.choice((0, 1, 1, 2))
    if build(walk, replace(goal, discs=goal.discs - short_by), rng, attempts=12):
        rare_moves(walk, rng, short_by - (rng.random() < 0.2))


def _off_the_grid(walk: Walk, rng: Random) -> None:
    if rng.random() < 0.5:
        any_disc(walk, rng)
    walk.send(Drop(rng.choice((-1, walk.game.layout.columns))))


def _full_column(walk: Walk, rng: Random) -> None:
    full = builder.full_columns(walk.state)
    if full:
        walk.send(Drop(rng.choice(full)))
    else:
        builder.end_with(walk, "column_full", rng)


def _swap(walk: Walk, rng: Random) -> None:
    if not walk.state.history:
        any_disc(walk, rng)
    walk.send(actions.Swap())


def _repeat(walk: Walk, rng: Random) -> None:
    """Play a cycle of two drops and two pops twice, and perhaps part of a third time."""
    if rng.random() < 0.3:
        any_disc(walk, rng)
    bottom = walk.state.control[: walk.game.layout.columns]
    empty = [column for column, owner in enumerate(bottom) if owner == NOBODY]
    if len(empty) > 1:
        first, second = rng.sample(empty, 2)
        moves = Drop(first), Drop(second), Pop(first), Pop(second)
        builder.play_moves(walk, (moves * 3)[: rng.choice((8, 8, 8, 9, 10))], rng)


def _repeat_in_a_full_grid(walk: Walk, rng: Random) -> None:
    """Repeat a full grid, by pops and drops in a column whose colours alternate."""
    goal, layout = crowded_goal(walk.state, Goal({}), 1), walk.game.layout
    column, mover = rng.randrange(layout.columns), OPPONENT[builder.last_mover(walk.state)]
    discs = cycle((LETTER[mover], LETTER[OPPONENT[mover]]))
    wanted = dict(zip(layout.column(column), discs, strict=False))
    if build(walk, replace(goal, wanted=wanted), rng, attempts=12):
        builder.play_moves(walk, (Pop(column), Pop(column), Drop(column), Drop(column)) * 2, rng)


def _shifted_line(line_count: int, walk: Walk, rng: Random) -> None:
    """Make a line for one player, or for both, by a pop or a flip."""
    found = line_runs(walk.game)
    if not found:
        return
    for _ in range(12):
        run, mover, owner = rng.choice(found), rng.choice(PLAYERS), rng.choice(PLAYERS)
        column, lines = rng.choice(run)[0], {owner: run}
        beside = [other for other in found if column in dict(other) and {*other}.isdisjoint(run)]
        if line_count > 1 and beside:
            lines[OPPONENT[owner]] = rng.choice(beside)
        goal = before_shift(walk.game, lines, column, mover)
        if goal and build(walk, goal, rng, attempts=3):
            walk.play(shift(walk, column, rng))
            return


def _forfeits(code: ErrorCode, state: State) -> bool:
    return state.game.settings.faults.penalty(code) == "forfeit"


def _has_room(state: State) -> bool:
    return state.control.count(NOBODY) > state.game.layout.columns


def _may_pop(state: State) -> bool:
    return state.game.settings.moves.pop and _has_room(state)


def _may_shift(state: State) -> bool:
    return can_shift(state.game) and _has_room(state)


CLAIM = Scene("claim", 12, claim, may_claim)
SCENES = (
    Scene("red wins", 2.5, partial(_short_win, "red"), _has_room),
    Scene("yellow wins", 2.5, partial(_short_win, "yellow"), _has_room),
    Scene("last disc", 0.7, lambda walk, rng: builder.end_with(walk, "last disc", rng), _has_room),
    Scene("fill up", 2.5, _fill_up, lambda state: not is_full(state)),
    Scene("rare moves", 1, rare_moves),
    Scene("detour", 0.5, builder.detour),
    Scene("off the grid", 3, _off_the_grid, partial(_forfeits, ErrorCode.BAD_COLUMN)),
    Scene("full column", 1.5, _full_column, partial(_forfeits, ErrorCode.COLUMN_FULL)),
    Scene("swap", 30, _swap, lambda state: state.game.settings.moves.swap and not state.history),
    Scene("late swap", 1, _swap, attrgetter("game.settings.moves.swap")),
    Scene("repeat", 6, _repeat, _may_pop),
    Scene("repeat in a full grid", 1, _repeat_in_a_full_grid, _may_pop),
    CLAIM,
    Scene("shifted line", 2, partial(_shifted_line, 1), _may_shift),
    Scene("shifted lines", 4, partial(_shifted_line, 2), _may_shift),
)
STORIES = Stories(SCENES, builder.PROBES)


# The sweep "sequences" plays single actions from a brink: a position one move before a win, a full
# column or a full grid. Stale flags show only after particular actions in a particular phase.

_BASIC_CHOICES = ("the move", "another move", "undo", "open", "lock", "full column")
_FRUITLESS_LIMIT = 6
"""The sweep ends after this many games in a row that try next to nothing new."""


def sequences(context: Context, with_services: bool = False) -> Walks:
    """Sweep short sequences of every kind of action, until few are new."""
    rng, explorer = context.rng, Explorer(greed=8)
    choices_for = _choices_with_services if with_services else _action_choices
    fruitless_games = 0
    while fruitless_games < _FRUITLESS_LIMIT:
        walk, known = context.walk(), len(explorer.tried)
        brink, column = _to_the_brink(walk, rng)
        explorer.begin(brink)
        # The more moves the brink took to reach, the more actions are worth trying there.
        for _ in range(rng.randint(6, 10) + len(walk.actions) // 3):
            kinds = choices_for(walk, column, rng)
            if rng.random() < 0.15:  # Left to itself, the explorer would seldom pass the brink.
                kinds = {"the move": kinds["the move"]}
            explorer.play(walk, starmap(one_action, kinds.items()), rng, _phase(walk))
            if walk.state.forfeited and rng.random() < 0.25:
                break
        fruitless_games = fruitless_games + 1 if len(explorer.tried) < known + 4 else 0
        yield walk


def _to_the_brink(walk: Walk, rng: Random) -> tuple[str, int]:
    """Play until one move would win, or fill a column or the grid. Return its kind and column."""
    state, layout, mover = walk.state, walk.game.layout, rng.choice(PLAYERS)
    column = rng.randrange(layout.columns)
    brink = rng.choices(("start", "column", "win", "last win", "full"), (3, 3, 9, 1, 1))[0]
    goal, line = Goal({}), None
    if brink == "column":
        goal = Goal({}, mover, layout.column(column)[-1])
    elif brink == "win":
        line = builder.any_line(state, rng)
    elif brink == "last win":
        line = builder.any_line(state, rng, layout.rows - 1)
    if line:
        column, goal = line.last[0], goal_for(state, line, mover)
        spare = [other for other in range(layout.columns) if other not in dict(line.own)]
        if spare and rng.random() < 0.3:  # With a full column beside it.
            top = layout.column(rng.choice(spare))[-1]
            goal = replace(goal, wanted={**goal.wanted, top: LETTER[rng.choice(PLAYERS)]})
    if brink in ("last win", "full"):
        goal, short_by = crowded_goal(state, goal, 1), rng.choice((0, 1, 2))
        if brink == "full":
            goal = replace(goal, discs=goal.discs - short_by)
    for index in fill(state, goal, rng) or ():
        walk.play(move_to(walk.game, index))
    if brink == "full":
        column = max(0, walk.state.control.find(NOBODY)) % layout.columns
    return brink, column


def _phase(walk: Walk) -> Hashable:
    """Return the explorer's key for this position: its state, and any ending in the last steps."""
    state = walk.state
    ending = None
    for outcome in walk.trace[-4:]:
        ended = outcome.state
        if ended.result:
            ending = ended.result, ended.lines[0].direction if ended.lines else ended.forfeited
    free_count = min(state.control.count(NOBODY), 3)
    return state.turn, state.release_open, free_count, not state.history, ending


def _action_choices(walk: Walk, column: int, rng: Random) -> dict[str, Action]:
    """Return the actions to choose from, by name, given the column of the move at the brink."""
    state, layout, features = walk.state, walk.game.layout, walk.scope.features
    other = rng.randrange(layout.columns)
    kinds: dict[str, Action] = {"the move": Drop(column), "another move": Drop(other)}
    if "undo" in features:
        kinds["undo"] = actions.Undo()
    if "release" in features:
        kinds |= {"open": actions.OpenRelease(), "lock": actions.LockRelease()}
    if "player" in features:
        kinds["named player"] = Drop(column, state.turn)
    if "row" in features:
        kinds["named row"] = Drop(column, None, min(free_row(state, column), layout.rows - 1))
    if walk.scope.level == "guard":
        kinds |= _illegal_choices(state, features, rng.choice((column, other)), rng)
    return kinds


def _choices_with_services(walk: Walk, column: int, rng: Random) -> dict[str, Action]:
    """Return the choices with the services added. The rarer drops then count as one choice."""
    state, features = walk.state, walk.scope.features
    plain = _action_choices(walk, column, rng)
    kinds = {name: plain.pop(name) for name in _BASIC_CHOICES if name in plain}
    if plain:
        kinds["something else"] = rng.choice(list(plain.values()))
    if "load" in features:
        earlier = [outcome.state for outcome in walk.trace if not outcome.state.result]
        loads = [action for action in walk.actions if isinstance(action, actions.Load)]
        kinds["load"] = load_of(rng.choice((*earlier[-3:], rng.choice(earlier))))
        kinds["load again"] = loads[-1] if loads else kinds["load"]
    services: list[Action] = [actions.Copy(), actions.Another(), actions.Redo(), actions.Suggest()]
    kinds |= {action.type: action for action in services if action.type in features}
    if state.aside:
        kinds["switch"] = actions.Switch()
    return kinds


def _illegal_choices(
    state: State, features: frozenset[str], column: int, rng: Random
) -> dict[str, Action]:
    layout, row = state.game.layout, free_row(state, column)
    kinds: dict[str, Action] = {"off the grid": Drop(rng.choice((-1, layout.columns)))}
    full = builder.full_columns(state)
    if full:
        kinds["full column"] = Drop(rng.choice(full))
    if "player" in features:
        kinds["wrong player"] = Drop(column, OPPONENT[state.turn or rng.choice(PLAYERS)])
    if "row" in features and row > 0:
        kinds["taken space"] = Drop(column, None, row - 1)
    if "row" in features and row + 1 < layout.rows:
        kinds["unsupported space"] = Drop(column, None, row + 1)
    return kinds

"""The builder brings a game on a grid to a pattern or an ending, and proposes single moves.

A bug often needs two things at once, such as a refusal and then a win on the last disc. So the
builder takes detours: refused or undone moves, which leave the position as it was. `noise` is the
chance of a detour before each move.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from random import Random
from typing import Literal, TypeAlias

from msgspec.structs import replace

from c4conformance.families.grid.filling import Goal, fill, most_moves_before
from c4conformance.scope import Scope, Walk, move_to
from c4conformance.search.options import starters
from c4conformance.search.patterns import Pattern, Patterns, can_be_last, in_laps, straight
from c4conformance.search.reach import move_order
from c4conformance.search.steering import Aims, Probes, Steering, Style, off_board, off_spaces
from c4conformance.search.sweep import Context, Walks
from c4reference import actions
from c4reference.actions import OPPONENT, PLAYERS, Action, Drop, Place, Player, Pop, Undo
from c4reference.edition import Options
from c4reference.events import ErrorCode
from c4reference.layout import DIRECTIONS
from c4reference.mechanics.pieces import free_row
from c4reference.model import LETTER, NOBODY, OWNER, State

Ending: TypeAlias = Literal["red", "yellow", "draw", "last disc", "column_full", "bad_column"]
Seat: TypeAlias = tuple[Player, Options]
"""A seat is the player who is to make a move, with the options that say who starts."""
ENDINGS: tuple[Ending, ...] = ("red", "yellow", "draw", "last disc", "column_full", "bad_column")


def seats_of(context: Context) -> list[Seat]:
    """Return each colour with each choice of starter that the engine offers."""
    return list(product(PLAYERS, starters(context.scope)))


def goal_for(state: State, pattern: Pattern, mover: Player) -> Goal:
    """Return the goal in which one disc of the mover's completes the pattern."""
    index = state.game.layout.index
    wanted = {index(space): LETTER[mover] for space in pattern.own if space != pattern.last}
    wanted |= {index(space): LETTER[OPPONENT[mover]] for space in pattern.opposing}
    wanted |= {index(space): NOBODY for space in pattern.empty}
    return Goal(wanted, mover, index(pattern.last))


def build(walk: Walk, goal: Goal, rng: Random, noise: float = 0, attempts: int = 6) -> bool:
    """Play up to the goal, and then its last disc if it has one. Say whether that worked."""
    order = fill(walk.state, goal, rng, attempts)
    if order is None:
        return False
    if goal.last is not None:
        order.append(goal.last)
    return play_moves(walk, [move_to(walk.game, index) for index in order], rng, noise)


def for_each_seat(context: Context, found: Iterable[Pattern]) -> Iterator[tuple[Pattern, Seat]]:
    """Yield each pattern for each mover and each starter."""
    return in_laps(found, seats_of(context), context.rng)


def sweep_of(found: Patterns) -> Callable[[Context], Walks]:
    """Return a sweep's function that builds each of these patterns in few moves."""

    def walks(context: Context) -> Walks:
        for pattern, (mover, start) in for_each_seat(context, found(context.game, context.rng)):
            walk = context.walk(start)
            goal = goal_for(walk.state, pattern, mover)
            yield finish(context, walk, goal, noise=context.rng.choice((0, 0.01)))

    return walks


def finish(
    context: Context, walk: Walk, goal: Goal, noise: float, attempts: int = 8
) -> Walk | None:
    """Build the goal and play a few steps more. Return None if it cannot be built."""
    if not build(walk, goal, context.rng, noise, attempts):
        return None
    play_aftermath(walk, context.rng)
    return walk


def crowded_goal(state: State, goal: Goal, crowd: float) -> Goal:
    """Return the goal with a fraction `crowd` (0 to 1) of the remaining spaces filled first."""
    letters = move_order(state)
    discs = min(round(most_moves_before(state, goal) * crowd), len(letters))
    if goal.mover:
        discs = letters.rfind(LETTER[goal.mover], 0, discs + 1)
    return replace(goal, discs=discs)


def last_mover(state: State) -> Player:
    """Return the player who would fill the grid's last space."""
    letters = move_order(state)[: state.control.count(NOBODY)]
    return OWNER[letters[-1]] if letters else OPPONENT[state.turn or state.starter]


def fills_grid(state: State, pattern: Pattern) -> bool:
    """Say whether the pattern's last space can be the last of the grid."""
    game = state.game
    return not game.settings.moves.drop or pattern.last[1] == game.layout.rows - 1


def any_line(state: State, rng: Random, row: int | None = None) -> Pattern | None:
    """Pick a line at random, with its last space in the given row or else low down."""
    layout, length = state.game.layout, state.game.settings.lines.length
    for _ in range(30):
        across, up = rng.choice(list(DIRECTIONS.values()))
        column = rng.randrange(layout.columns)
        last = (column, rng.randrange(min(layout.rows, length + 2)) if row is None else row)
        before = rng.randrange(length)
        run = straight((column - before * across, last[1] - before * up), (across, up), length)
        if all(map(layout.holds, run)) and can_be_last(state.game, Pattern(run, last)):
            return Pattern(run, last)
    return None


def end_with(walk: Walk, ending: Ending, rng: Random, noise: float = 0) -> bool:
    """Play the round to this ending, and say whether it ended. An illegal drop must forfeit."""
    state, layout = walk.state, walk.game.layout
    if ending == "draw":
        build(walk, crowded_goal(state, Goal({}), 1), rng, noise, attempts=12)
        walk.play(actions.ClaimDraw())
    elif ending == "column_full" or ending == "bad_column":
        if walk.game.settings.faults.penalty(ErrorCode(ending)) != "forfeit":
            return False
        column = rng.randrange(layout.columns)
        top = Goal({}, rng.choice(("red", "yellow")), layout.column(column)[-1])
        if ending == "column_full" or rng.random() < 0.5:
            build(walk, top, rng, noise)
        if ending == "bad_column":
            column = rng.choice((-1, layout.columns))
        walk.send(Drop(column))
    else:
        for _ in range(4):
            if _win(walk, ending, rng, noise):
                break
        if walk.game.settings.lines.win == "most":
            play_out(walk, rng, noise)
    return walk.state.round_result is not None


def play_out(walk: Walk, rng: Random, noise: float = 0) -> None:
    """Play discs anywhere until the round ends."""
    for _ in range(2 * walk.game.layout.size):  # A barred column costs a try.
        if walk.state.round_result:
            return
        if rng.random() < noise:
            detour(walk, rng)
        any_disc(walk, rng)


def _win(walk: Walk, ending: Ending, rng: Random, noise: float) -> bool:
    state = walk.state
    if ending == "red" or ending == "yellow":
        line = any_line(state, rng)
        return line is not None and build(walk, goal_for(state, line, ending), rng, noise)
    line = any_line(state, rng, state.game.layout.rows - 1)
    if line is None:
        return False
    return build(walk, crowded_goal(state, goal_for(state, line, last_mover(state)), 1), rng, noise)


def play_earlier_game(walk: Walk, rng: Random) -> None:
    """Play one game and clear the grid, if it can be reused, so that stale state shows later."""
    if "release" in walk.scope.features or actions.NextRound.type in walk.game.action_types:
        ending = rng.choice((*ENDINGS, "red", "yellow", "red", "yellow"))
        if end_with(walk, ending, rng) and not walk.play(actions.NextRound()):
            empty_the_grid(walk, rng)


def any_disc(walk: Walk, rng: Random) -> bool:
    """Play a disc anywhere."""
    free = free_spaces(walk.state)
    return bool(free) and walk.play(move_to(walk.game, rng.choice(free)))


def detour(walk: Walk, rng: Random) -> None:
    """Play actions that leave the position unchanged: refusals, or moves that are undone."""
    features, roll = walk.scope.features, rng.random()
    if "undo" in features and roll < 0.2:
        played = sum(any_disc(walk, rng) for _ in range(rng.choice((1, 1, 2, 4))))
        for _ in range(played):
            walk.play(Undo())
    elif "undo" in features and roll < 0.35:
        walk.take_back_and_replay(rng.choice((1, 1, 2, 3, 9)))
    elif "release" in features and roll < 0.42:
        walk.play(actions.LockRelease())
    else:
        for _ in range(rng.choice((1, 1, 1, 2, 3))):
            provoke(walk, rng)


def any_noise(rng: Random) -> float:
    """Pick a rate of detours for one game."""
    return rng.choice((0, 0, 0.03, 0.15))


def play_moves(walk: Walk, moves: Sequence[Action], rng: Random, noise: float = 0) -> bool:
    """Play the moves, with a detour before each at the rate `noise`, and often before the last."""
    for number, move in enumerate(moves, 1):
        if noise:
            if rng.random() < (0.4 if number == len(moves) else noise):
                detour(walk, rng)
            if rng.random() < 0.25:
                full = full_columns(walk.state)
                if full and walk.game.settings.moves.drop:
                    walk.probe(Drop(rng.choice(full)))
            move = with_optional_fields(walk, move, rng)
        if not walk.play(move):
            return False
    return True


def empty_the_grid(walk: Walk, rng: Random) -> bool:
    """Open the release and lock it, with a refusal or a second opening between."""
    if not walk.play(actions.OpenRelease()):
        return False
    if rng.random() < 0.4:
        provoke(walk, rng)
    if rng.random() < 0.2:
        walk.play(actions.OpenRelease())
    return walk.play(actions.LockRelease())


def play_aftermath(walk: Walk, rng: Random) -> None:
    """Play a few steps more, since a wrong turn or a stale flag shows only in what follows."""
    features, roll = walk.scope.features, rng.random()
    if not walk.state.round_result:
        any_disc(walk, rng)
        return
    layout = walk.game.layout
    # An ending that took long to reach is worth a try at every column.
    tries = int(roll < 0.75)
    if roll < 0.08 or (walk.state.control.count(NOBODY) < 4 and roll < 0.6):
        tries = min(layout.columns, 8)
    for column in rng.sample(range(layout.columns), tries):
        walk.probe(move_to(walk.game, layout.index((column, rng.randrange(layout.rows)))))
    if not tries:
        provoke(walk, rng)
    roll = rng.random()
    if "undo" in features and roll < 0.2:
        walk.take_back_and_replay(rng.choice((1, 2)))
    elif "undo" in features and roll < 0.4:
        walk.play(Undo())
    elif "release" in features and roll < 0.6:
        empty_the_grid(walk, rng)
    if not walk.state.round_result:
        for _ in range(2):
            any_disc(walk, rng)


def full_columns(state: State) -> list[int]:
    """Return the columns whose top space is taken."""
    top = state.control[-state.game.layout.columns :]
    return [column for column, owner in enumerate(top) if owner != NOBODY]


def free_spaces(state: State) -> list[int]:
    return [index for index, owner in enumerate(state.control) if owner == NOBODY]


def with_optional_fields(walk: Walk, action: Action, rng: Random) -> Action:
    """Return the same move, at random with its optional `player` or `row` filled in."""
    features = walk.scope.features
    if "player" in features and isinstance(action, Drop | Pop | Place) and rng.random() < 0.5:
        action = replace(action, player=walk.state.turn)
    if "row" in features and isinstance(action, Drop) and rng.random() < 0.5:
        row = free_row(walk.state, action.column)
        action = replace(action, row=min(row, walk.game.layout.rows - 1))
    return action


def _probes(scope: Scope, state: State, rng: Random) -> Iterator[list[Action]]:
    """Yield each kind of action that is likely to be illegal now."""
    layout, types = state.game.layout, state.game.action_types
    columns = rng.sample(range(layout.columns), min(layout.columns, 8))
    waiting = OPPONENT[state.turn] if state.turn else rng.choice(PLAYERS)
    wrong_player = anyone = None
    if "player" in scope.features:
        wrong_player, anyone = waiting, rng.choice((None, None, state.turn, waiting))
    outside = off_board(layout.columns, rng)
    if Drop.type in types:
        full = full_columns(state)
        yield [Drop(column, anyone) for column in full]
        yield [Drop(column) for column in outside[:2]]
        yield [Drop(column, anyone) for column in outside[2:]]
        if state.round_result or state.release_open:
            yield [Drop(column) for column in columns]
            yield [Drop(column, anyone) for column in columns]
        if wrong_player:
            yield [Drop(column, wrong_player) for column in columns]
        if "row" in scope.features:
            rows = rng.sample(range(layout.rows), min(layout.rows, 8))
            yield [Drop(column, anyone, row) for column in columns[:2] + full[:1] for row in rows]
            yield [Drop(column, None, rows[0]) for column in columns[2:] + outside[:2]]
    if Pop.type in types:
        yield [Pop(column, anyone) for column in columns]
        yield [Pop(column) for column in outside[:2] + rng.sample(outside, 3)]
    if Place.type in types:
        spaces = rng.sample(layout.spaces(), min(layout.size, 8))
        yield [Place(space, rng.choice((None, space[0])), anyone) for space in spaces]
        yield [Place(space, None, wrong_player) for space in spaces[:3]]
        yield [Place(space, None) for space in off_spaces(state.game, rng)]
        yield [Place(spaces[0], flip) for flip in (*columns, *outside[:4], outside[-1])]
    for action in (
        actions.Swap(anyone),
        actions.ClaimDraw(anyone),
        actions.NextRound(),
        Undo(),
        actions.OpenRelease(),
    ):
        if action.type in types:
            yield [action]


PROBES = Probes(_probes)
provoke = PROBES.provoke


def _propose(walk: Walk, style: Style, aims: Aims, rng: Random) -> Action:
    """Propose the next move of a steered game."""
    state, layout, moves = walk.state, walk.game.layout, walk.game.settings.moves
    if state.release_open:
        return actions.LockRelease()
    if moves.swap and state.moves_made == 1 and rng.random() < 0.5:
        return actions.Swap()
    free = free_spaces(state)
    unusual = rng.random() < style.variety
    can_drop = free and any(state.side(state.turn or "red").supply)
    if moves.pop and (unusual or not can_drop):
        return actions.ClaimDraw() if rng.random() < 0.05 else Pop(rng.randrange(layout.columns))
    if unusual and "undo" in walk.scope.features and rng.random() < 0.6:
        return Undo()
    last = walk.actions[-1] if walk.actions else None
    if rng.random() < style.focus and isinstance(last, Drop | Pop):
        free = [index for index in free if index % layout.columns == last.column] or free
    index = rng.choice(free or [0])
    if moves.place and unusual:
        space = layout.space(index)
        return Place(space, rng.choice((space[0], rng.randrange(layout.columns))))
    move = move_to(walk.game, index)
    return with_optional_fields(walk, move, rng) if style.variety else move


steer = Steering(_propose, PROBES).steer

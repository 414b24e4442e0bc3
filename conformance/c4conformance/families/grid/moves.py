"""This module proposes single moves on a grid: illegal ones, and those of a steered game."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from c4conformance.scope import Scope, Walk, move_to
from c4conformance.search.probes import Probes, off_board, off_spaces
from c4conformance.search.steering import Aims, Steering, Style
from c4reference.actions import (
    OPPONENT,
    PLAYERS,
    Action,
    ClaimDraw,
    Drop,
    LockRelease,
    NextRound,
    OpenRelease,
    Place,
    Pop,
    Swap,
    Undo,
)
from c4reference.mechanics.pieces import free_row
from c4reference.model import NOBODY, State


def full_columns(state: State) -> list[int]:
    """Return the columns whose top space is taken."""
    top = state.control[-state.game.layout.columns :]
    return [column for column, owner in enumerate(top) if owner != NOBODY]


def free_spaces(state: State) -> list[int]:
    return [index for index, owner in enumerate(state.control) if owner == NOBODY]


def spelt_out(walk: Walk, action: Action, rng: Random) -> Action:
    """Return the same move, perhaps naming its player or its row."""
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
    wrong = anyone = None
    if "player" in scope.features:
        wrong, anyone = waiting, rng.choice((None, None, state.turn, waiting))
    outside = off_board(layout.columns, rng)
    if Drop.type in types:
        full = full_columns(state)
        yield [Drop(column, anyone) for column in full]
        yield [Drop(column) for column in outside[:2]]
        yield [Drop(column, anyone) for column in outside[2:]]
        if state.round_result or state.release_open:
            yield [Drop(column) for column in columns]
            yield [Drop(column, anyone) for column in columns]
        if wrong:
            yield [Drop(column, wrong) for column in columns]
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
        yield [Place(space, None, wrong) for space in spaces[:3]]
        yield [Place(space, None) for space in off_spaces(state.game, rng)]
        yield [Place(spaces[0], flip) for flip in (*columns, *outside[:4], outside[-1])]
    for action in (Swap(anyone), ClaimDraw(anyone), NextRound(), Undo(), OpenRelease()):
        if action.type in types:
            yield [action]


PROBES = Probes(_probes)
provoke = PROBES.provoke


def _propose(walk: Walk, style: Style, aims: Aims, rng: Random) -> Action:
    """Propose the next move of a steered game."""
    state, layout, moves = walk.state, walk.game.layout, walk.game.settings.moves
    if state.release_open:
        return LockRelease()
    if moves.swap and state.moves_made == 1 and rng.random() < 0.5:
        return Swap()
    free = free_spaces(state)
    unusual = rng.random() < style.variety
    can_drop = free and any(state.side(state.turn or "red").supply)
    if moves.pop and (unusual or not can_drop):
        return ClaimDraw() if rng.random() < 0.05 else Pop(rng.randrange(layout.columns))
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
    return spelt_out(walk, move, rng) if style.variety else move


steer = Steering(_propose, PROBES).steer

"""This module moves pieces between the supply and the board. It knows no rule of play."""

import math
from collections.abc import Mapping

from msgspec.structs import replace

from c4reference.model import LETTER, NOBODY, OWNER, Game, Side, State
from c4reference.names import Player


def first_side(game: Game, player: Player, control: str) -> Side:
    """Return a player's side at the start of a round on this board."""
    named = {"half": (control.count(NOBODY) + 1) // 2, "unlimited": math.inf}
    counts = game.settings.pieces_of(player).values()
    return Side(tuple(named[count] if isinstance(count, str) else count for count in counts))


def stacks_of(control: str) -> tuple[str, ...]:
    """Return the stacks of a grid, where a space holds one disc at most."""
    return tuple([letter if letter in OWNER else "" for letter in control])


def first_change(earlier: str, later: str) -> int:
    """Return the first space whose owner differs between two boards."""
    return next(index for index, owner in enumerate(earlier) if owner != later[index])


def has_pieces(state: State, player: Player) -> bool:
    return any(state.red.supply if player == "red" else state.yellow.supply)


def resupply(state: State, player: Player, change: int, kind: str | None = None) -> State:
    """Add `change`, which may be negative, to a player's supply of a kind (plain by default)."""
    side = state.red if player == "red" else state.yellow
    supply = list(side.supply)
    supply[state.game.kinds.index(kind) if kind else 0] += change
    side = replace(side, supply=tuple(supply))
    return replace(state, red=side) if player == "red" else replace(state, yellow=side)


def is_full(state: State) -> bool:
    """Tell whether a grid has no free space."""
    return NOBODY not in state.control


def free_row(state: State, column: int) -> int:
    """Return the row where a dropped disc would rest. In a full column it is one past the top."""
    layout = state.game.layout
    row = state.control[column :: layout.columns].find(NOBODY)
    return layout.rows if row < 0 else row


def landing_index(state: State, column: int) -> int:
    """Return the space where a disc would rest, in a column that has room."""
    columns = state.game.layout.columns
    return state.control[column::columns].find(NOBODY) * columns + column


def play_disc(state: State, player: Player, index: int) -> State:
    """Move a plain disc from the player's supply to a space of a grid, and record the move."""
    # This is `resupply`, `restack` and `record_move` in one, since most steps come through here.
    disc, red, yellow = LETTER[player], state.red, state.yellow
    stacks = list(state.stacks)
    stacks[index] = disc
    if player == "red":
        red = Side((red.supply[0] - 1,) + red.supply[1:], red.score)
    else:
        yellow = Side((yellow.supply[0] - 1,) + yellow.supply[1:], yellow.score)
    return replace(
        state,
        stacks=tuple(stacks),
        control=state.control[:index] + disc + state.control[index + 1 :],
        history=state.history + ((state.control, player),),
        moves_made=state.moves_made + 1,
        last_mover=player,
        undone=(),
        red=red,
        yellow=yellow,
    )


def record_move(state: State, mover: Player) -> State:
    """Count a move, and add the position to the history, just before the mover changes it."""
    history = state.history + ((state.control, mover),)
    return replace(state, history=history, moves_made=state.moves_made + 1, last_mover=mover)


def remove_disc(state: State, index: int) -> State:
    """Take a disc out of a grid, and let the discs above it fall by one space."""
    layout = state.game.layout
    spaces = range(index, layout.size, layout.columns)
    above = [state.stacks[space] for space in spaces[1:]]
    return restack(state, dict(zip(spaces, [*above, ""], strict=True)))


def restack(state: State, changes: Mapping[int, str]) -> State:
    """Give some spaces new stacks, and work out who then controls them."""
    by_majority = state.game.settings.board.control == "majority"
    stacks, control = list(state.stacks), state.control
    for index, stack in changes.items():
        stacks[index] = stack
        owner = _majority(stack) if by_majority else stack[-1:]
        control = control[:index] + (owner or NOBODY) + control[index + 1 :]
    return replace(state, stacks=tuple(stacks), control=control)


def _majority(stack: str) -> str:
    red, yellow = stack.count("R"), stack.count("Y")
    if red == yellow:
        return NOBODY
    return "R" if red > yellow else "Y"

"""Pieces in spaces and in the supply, and who controls a space."""

from collections.abc import Mapping

from msgspec.structs import replace

from c4reference.actions import Player
from c4reference.model import NOBODY, State


def owner(stack: str, control: str) -> str:
    """The letter of whoever controls a space that holds this stack."""
    if control == "top":
        return stack[-1] if stack else NOBODY
    red, yellow = stack.count("R"), stack.count("Y")
    return "R" if red > yellow else "Y" if yellow > red else NOBODY


def restack(state: State, changes: Mapping[int, str]) -> State:
    """Give some spaces new stacks."""
    rule = state.game.settings.board.control
    stacks, control = list(state.stacks), state.control
    for index, stack in changes.items():
        stacks[index] = stack
        control = control[:index] + owner(stack, rule) + control[index + 1 :]
    return replace(state, stacks=tuple(stacks), control=control)


def resupply(state: State, player: Player, kind: str, change: int) -> State:
    """Take pieces from a player's supply, or give them back."""
    supply = list(state.side(player).supply)
    supply[state.game.kinds.index(kind)] += change
    return state.with_side(player, supply=tuple(supply))


def has_pieces(state: State, player: Player) -> bool:
    return any(state.red.supply if player == "red" else state.yellow.supply)

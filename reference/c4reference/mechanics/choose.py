"""A power may wait for its player's choice. Powers in a grid and on trays share this action."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from c4reference.mechanics.action import BaseAction
from c4reference.model import State
from c4reference.names import Player, Space, space_name
from c4reference.settings import Power, Settings

Axis: TypeAlias = Literal["side_to_side", "front_to_back"]
AXES: tuple[Axis, Axis] = ("side_to_side", "front_to_back")


class Choose(BaseAction, frozen=True):
    """Make the choice that a power waits for: an axis or a space."""

    player: Player
    axis: Axis | None = None
    space: Space | None = None

    @classmethod
    def exists(cls, settings: Settings) -> bool:
        return any(power.needs_choice for power in settings.powers.values())

    @classmethod
    def candidates(cls, state: State) -> Iterator["Choose"]:
        if state.pending is None:
            return
        if state.game.settings.on_trays:
            for axis in AXES:
                yield Choose(state.pending.player, axis)
        for space in state.game.layout.spaces():
            yield Choose(state.pending.player, space=space)

    def describe(self, before: State) -> tuple[str, str]:
        who = self.player.capitalize()
        if self.space and before.game.settings.drops_powers:
            return who, f"pop {space_name(self.space)}"
        if self.space and not self.axis:
            return who, f"pick {space_name(self.space)}"
        return who, f"pick the row from {str(self.axis).replace('_', ' ')}"


def waiting_power(state: State) -> Power | None:
    """Return the power that waits for its player's next action, if one does."""
    pending = state.pending
    return state.game.settings.powers[pending.checker] if pending else None

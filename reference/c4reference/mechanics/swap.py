"""The second player may take over the game's first disc, instead of making a first move."""

from msgspec.structs import replace

from c4reference.events import ErrorCode, Event
from c4reference.mechanics.action import BaseAction, mover_name
from c4reference.mechanics.base import Mechanic, Refuse
from c4reference.mechanics.pieces import first_change, play_disc, resupply
from c4reference.model import State, Step
from c4reference.names import OPPONENT, Player


class Swap(BaseAction, frozen=True):
    """Take over the opponent's first disc, in place of one's own first move."""

    player: Player | None = None

    def describe(self, before: State) -> tuple[str, str]:
        return mover_name(self.player, before), "swap, to take over the first disc"


class Swapping(Mechanic):
    """The opponent's disc goes back to its owner, and one of the mover's takes its space."""

    enabled_by = ["moves.swap"]
    actions = [Swap]

    def check_swap(self, state: State, action: Swap, refuse: Refuse) -> None:
        self.check_mover(state, action.player, refuse)
        if state.moves_made != 1:
            refuse(ErrorCode.BAD_SWAP)

    def play_swap(self, step: Step, action: Swap) -> None:
        step.events.append(Event.SWAPPED)
        state = step.state
        taken = first_change(self.first_board(state.game), state.control)
        state = resupply(state, OPPONENT[step.mover], +1)
        step.state = replace(play_disc(state, step.mover, taken), swapped=True)

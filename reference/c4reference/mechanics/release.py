"""A bar under the grid holds the discs. Opening it empties the grid for the next game."""

from msgspec.structs import replace

from c4reference.events import ErrorCode, Event
from c4reference.mechanics.action import Operation
from c4reference.mechanics.base import Mechanic, Refuse, set_up
from c4reference.model import State, Step


class OpenRelease(Operation, frozen=True):
    """Let every disc fall out of the grid."""

    features = ("release",)
    description = "A player", "open the release"


class LockRelease(Operation, frozen=True):
    """Close the bar under the grid."""

    features = ("release",)
    description = "A player", "lock the release"


class Release(Mechanic, moves_discs=False):
    """The release opens only between games. While it is open, `check_mover` refuses every move."""

    enabled_by = ["features.release"]
    actions = [OpenRelease, LockRelease]
    shows = ["release"]

    def check_open_release(self, state: State, action: OpenRelease, refuse: Refuse) -> None:
        if not state.result and state.control != self.first_board(state.game):
            refuse(ErrorCode.GAME_IN_PROGRESS)

    def play_open_release(self, step: Step, action: OpenRelease) -> None:
        step.events.append(Event.RELEASE_OPENED)
        state = step.state
        starter = self.next_starter(step) if state.result else state.starter
        step.state = replace(set_up(state.game, starter), release_open=True, aside=state.aside)

    def check_lock_release(self, state: State, action: LockRelease, refuse: Refuse) -> None:
        """The release can always be locked, even if it is locked already."""

    def play_lock_release(self, step: Step, action: LockRelease) -> None:
        step.events.append(Event.RELEASE_LOCKED)
        step.state = replace(step.state, release_open=False)

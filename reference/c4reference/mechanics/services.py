"""These mechanics are services: optional actions of a program, which the boxed game lacks.

A program can take a disc back and play it again, suggest a move, and hold a second game.
"""

from msgspec.structs import replace

from c4reference.events import ErrorCode, Event
from c4reference.mechanics.action import Operation
from c4reference.mechanics.base import Mechanic, Refuse, set_up
from c4reference.mechanics.drop import Drop
from c4reference.mechanics.pieces import first_change, resupply, stacks_of
from c4reference.model import State, Step


class Undo(Operation, frozen=True):
    """Take back the last disc."""

    features = ("undo",)
    description = "A player", "take back the last disc"


class Redo(Operation, frozen=True):
    """Play again the disc that was last taken back."""

    is_move = True
    features = ("redo",)
    description = "A player", "replay the disc that was last taken back"


class Undoing(Mechanic, moves_discs=False):
    """Discs are taken back and played again, one at a time. A new move leaves nothing to redo."""

    enabled_by = ["features.undo", "features.redo"]
    actions = [Undo, Redo]

    def check_undo(self, state: State, action: Undo, refuse: Refuse) -> None:
        if state.forfeited:
            refuse(ErrorCode.GAME_OVER)
        if not state.history:
            refuse(ErrorCode.NOTHING_TO_UNDO)

    def play_undo(self, step: Step, action: Undo) -> None:
        step.events.append(Event.UNDONE)
        state = step.state
        *history, (control, mover) = state.history
        column = first_change(control, state.control) % state.game.layout.columns
        step.state = replace(
            resupply(state, mover, +1),
            stacks=stacks_of(control),
            control=control,
            history=tuple(history),
            moves_made=state.moves_made - 1,
            last_mover=history[-1][1] if history else None,
            undone=(*state.undone, column),
            turn=mover,
            result=None,
            round_result=None,
            lines=(),
        )

    def check_redo(self, state: State, action: Redo, refuse: Refuse) -> None:
        if state.forfeited or not state.undone:
            refuse(ErrorCode.NOTHING_TO_REDO)
            self.check_mover(state, None, refuse)

    def play_redo(self, step: Step, action: Redo) -> None:
        step.events.append(Event.REDONE)
        *still_undone, column = step.state.undone
        step.action = Drop(column)  # The later phases treat the step as that drop.
        self.move(step)
        step.state = replace(step.state, undone=tuple(still_undone))


class Suggest(Operation, frozen=True):
    """Name a legal move, in the reply's `move`, and do not play it."""

    features = ("suggest",)
    description = "The engine", "suggest a move, which is not played"


class Suggesting(Mechanic, moves_discs=False):
    """A suggestion changes nothing. It is refused if no drop is legal."""

    enabled_by = ["features.suggest"]
    actions = [Suggest]

    def check_suggest(self, state: State, action: Suggest, refuse: Refuse) -> None:
        errors_by_drop = [self.check(state, drop) for drop in Drop.candidates(state)]
        for error in min(errors_by_drop, key=len):
            refuse(error)

    def play_suggest(self, step: Step, action: Suggest) -> None:
        step.events.append(Event.SUGGESTED)


class Copy(Operation, frozen=True):
    """Set the game aside, and play on in a copy of it."""

    features = ("copy",)
    description = "The engine", "set the game aside, to play on in a copy"


class Another(Operation, frozen=True):
    """Set the game aside, and start a second one with the same options."""

    features = ("another",)
    description = "The engine", "set the game aside, to start a second one"


class Switch(Operation, frozen=True):
    """Exchange the game in play for the one that is set aside."""

    features = ("copy", "another")
    description = "The engine", "switch to the other game"


class TwoGames(Mechanic, moves_discs=False):
    """One game is in play, and at most one other is set aside, in `State.aside`."""

    enabled_by = ["features.copy", "features.another"]
    actions = [Copy, Another, Switch]

    def check_copy(self, state: State, action: Copy, refuse: Refuse) -> None:
        """A game can always be copied."""

    def play_copy(self, step: Step, action: Copy) -> None:
        step.events.append(Event.COPIED)
        _bring_into_play(step, step.state)

    def check_another(self, state: State, action: Another, refuse: Refuse) -> None:
        """Another game can always be started."""

    def play_another(self, step: Step, action: Another) -> None:
        step.events.append(Event.ANOTHER_STARTED)
        game = step.state.game
        _bring_into_play(step, set_up(game, game.settings.turns.first))

    def check_switch(self, state: State, action: Switch, refuse: Refuse) -> None:
        if state.aside is None:
            refuse(ErrorCode.NOTHING_ASIDE)

    def play_switch(self, step: Step, action: Switch) -> None:
        assert step.state.aside is not None
        step.events.append(Event.SWITCHED)
        _bring_into_play(step, step.state.aside)


def _bring_into_play(step: Step, other: State) -> None:
    """Set the step's game aside, and put the other in its place."""
    step.state = replace(other, aside=replace(step.state, aside=None))

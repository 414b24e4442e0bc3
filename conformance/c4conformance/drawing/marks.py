"""The spaces of a reference state that a picture marks."""

from c4conformance.drawing.board import GRID, Spot
from c4reference.actions import Action, Choose, Launch
from c4reference.mechanics.powers import area
from c4reference.model import Outcome, State


def cleared_by(before: State, action: Action, outcome: Outcome) -> dict[Spot, str]:
    """The area that a power has just emptied, with what each space held."""
    game = before.game
    if "cleared" not in outcome.events:
        return {}
    if isinstance(action, Launch) and action.space:
        kind, landing, choice = action.checker, game.layout.index(action.space, action.tray), None
    else:
        assert before.pending is not None
        assert isinstance(action, Choose)
        kind, landing, choice = before.pending.checker, before.pending.index, action
    clears = game.settings.powers[kind].clears
    assert clears is not None
    return {spot_of(before, n): before.stacks[n] for n in area(game, clears, landing, choice)}


def spot_of(state: State, index: int) -> Spot:
    layout = state.game.layout
    return (
        layout.surface(index) if state.game.settings.moves.launch else GRID,
        *layout.space(index),
    )

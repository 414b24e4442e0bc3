"""This module starts a game, and takes each action through the phases of a step.

Every game has the same phases: check, move, resolve, lines, turn, draw. What a phase does is up
to the mechanics that the game's settings put in force.

To learn the plain game, read this file and then, in `mechanics/`: base.py, drop.py and lines.py.
"""

from functools import lru_cache

from c4reference.actions import Action
from c4reference.edition import Edition, Options, Value
from c4reference.events import ErrorCode, Event
from c4reference.layout import layout_of
from c4reference.mechanics import action_types, combine, field_names, mechanics_of
from c4reference.mechanics.base import set_up
from c4reference.model import Game, Outcome, State, Step
from c4reference.remarks import remarks_for
from c4reference.settings import Settings


def start(edition: Edition, /, **options: Value) -> State:
    """Return the state before the first move. Options that are left out take their defaults."""
    return _start(edition, **options)


@lru_cache(maxsize=512, typed=True)
def _start(edition: Edition, /, **given: Value) -> State:
    options = edition.complete(given)
    return start_with(edition, options, edition.settings(options))


def start_with(edition: Edition, options: Options, settings: Settings) -> State:
    """Return the state before the first move, under settings that need not be the edition's."""
    mechanics, types = mechanics_of(settings), action_types(settings)
    game = Game(
        edition,
        options,
        settings,
        layout=layout_of(settings),
        kinds=tuple(settings.supply),
        action_types=types,
        fields=field_names(settings),
        mechanics=mechanics,
        phases=combine(mechanics, types),
        remarks=remarks_for(mechanics),
    )
    return set_up(game, settings.turns.first)


def apply(state: State, action: Action) -> Outcome:
    """Try an action. An illegal one is refused, which is an outcome and not an exception."""
    errors = state.game.phases.check(state, action)
    if errors:
        return refuse(state, action, errors)
    return perform(state, action)


def perform(state: State, action: Action) -> Outcome:
    """Carry out an action that has passed the check."""
    phases = state.game.phases
    step = Step.begin(state, action, [Event.ACCEPTED])
    phases.move(step)
    if action.is_move:
        phases.resolve(step)
        phases.judge_lines(step)
        phases.pass_turn(step)
        phases.judge_draw(step)
    return _outcome(step)


def refuse(state: State, action: Action, errors: tuple[ErrorCode, ...]) -> Outcome:
    """Refuse an action that has failed the check."""
    if state.round_result:
        # The events blame only the end of play, but an engine may give any error that is true.
        ending = Event.AFTER_DRAW if state.round_result == "draw" else Event.AFTER_WIN
        all_errors = dict.fromkeys((*errors, ErrorCode.ROUND_OVER, ErrorCode.NOT_YOUR_TURN))
        return Outcome(False, state, tuple(all_errors), (Event.REFUSED, errors[0], ending))
    step = Step.begin(state, action, [Event.REFUSED, *errors])
    step.errors = errors
    state.game.phases.penalise(step)
    return _outcome(step)


def _outcome(step: Step) -> Outcome:
    for remark in step.before.game.remarks:
        remark(step, step.events.append)
    return Outcome(not step.errors, step.state, step.errors, tuple(step.events))

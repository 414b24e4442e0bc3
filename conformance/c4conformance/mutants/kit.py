"""This module has the types and helper functions that the mutants' faults share."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from c4reference import game
from c4reference.actions import Action, ClaimDraw, Player
from c4reference.model import Game, Line, Outcome, Result, State, Step
from c4reference.settings import Settings


class Play(Struct, frozen=True):
    """A play is an action with the reference's outcome, for a fault to change."""

    before: State
    action: Any
    """This is an `Action`. It is untyped because the `when` of a mutant's row fixes its class."""
    outcome: Outcome

    @property
    def after(self) -> State:
        return self.outcome.state

    @property
    def game(self) -> Game:
        return self.before.game

    @property
    def mover(self) -> Player:
        return self.action.player or self.before.turn or self.before.starter

    @property
    def has_one_error(self) -> bool:
        return len(self.game.phases.check(self.before, self.action)) == 1


Wrong: TypeAlias = Outcome | State | None
"""A fault returns the wrong outcome, or only the wrong state, or None to change nothing."""


def patched(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """Return the settings with changes, which are given by their dotted paths."""
    tree = msgspec.to_builtins(settings)
    for path, value in changes.items():
        *groups, name = path.split(".")
        branch = tree
        for group in groups:
            branch = branch[group]
        branch[name] = value
    return msgspec.convert(tree, Settings)


def restart(state: State, changes: Mapping[str, Any]) -> State:
    """Return the first state of the same game with changes to its settings."""
    return _first_state(state.game, msgspec.json.encode(changes))


@lru_cache(maxsize=256)
def _first_state(original: Game, changes: bytes) -> State:
    settings = patched(original.settings, msgspec.json.decode(changes))
    return game.start_with(original.edition, original.options, settings)


def play_under(
    changes: Mapping[str, Any],
    state: State,
    action: Action,
    apply: Callable[..., Outcome] = game.apply,
) -> Outcome:
    """Play one action with changes to the settings."""
    outcome = apply(replace(state, game=restart(state, changes).game), action)
    return replace(outcome, state=replace(outcome.state, game=state.game))


def accepted(state: State) -> Outcome:
    return Outcome(True, state, (), ())


def ended(state: State, result: Result, lines: Iterable[Line] = ()) -> State:
    """Return the state with its round ended, and scored if the game keeps a score."""
    step = Step.begin(replace(state, owed=None), ClaimDraw(), [])
    state.game.phases.end_round(step, result, lines)
    return step.state


def won(state: State, player: Player, spaces: Iterable[int]) -> State:
    """Return the state in which the player has won, with these spaces as the winning line."""
    return ended(state, player, [Line(player, "horizontal", tuple(spaces))])


def reopened(state: State, turn: Player | None) -> State:
    """Return the same board, as if its round had not ended."""
    return replace(state, result=None, round_result=None, lines=(), turn=turn)

"""This module compares a reply with what the rules expect, which may be any of several answers."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from c4conformance.case import Expected
from c4conformance.check.judging.difference import Difference, Symptom, step_of
from c4conformance.present.drawing.facts import difference_in_words
from c4conformance.scope import Script
from c4conformance.subjects.engines.hello import Omission, whole_numbers
from c4conformance.text import listed, shown
from c4reference.actions import PLAYERS, Action, Drop, Swap
from c4reference.errors import closest
from c4reference.events import Event
from c4reference.legal import faults, legal_actions
from c4reference.mechanics.line_shapes import unrolled
from c4reference.model import Outcome, State
from c4reference.notation import column_name
from c4reference.protocol.field import Field
from c4reference.protocol.fields import (
    BOARD,
    CONTROL,
    FIELDS,
    FIELDS_BY_RANK,
    RESULT,
    ROUND_RESULT,
    TRAYS,
    WINNING_SPACES,
    View,
    all_fields,
    view,
)
from c4reference.settings import Settings

_WITHOUT_NUMBERS = (BOARD, TRAYS, CONTROL, RESULT)
"""Equal values of these need no closer look: they hold no 1, for which Python would take true."""
_MOVE_FORM = 'such as {"type":"drop","column":3}'

BOARD_FIELDS = (BOARD.name, TRAYS.name)
"""An engine that omits the board leaves these out."""


def how_to_omit(omission: Omission) -> str:
    return f'If the engine cannot show it, declare "omits":["{omission}"] in its hello.'


def expectation(outcome: Outcome, fields: tuple[str, ...] | None = None) -> Expected:
    """Return what the reply must say of an outcome, in these fields or in all."""
    state, game = outcome.state, outcome.state.game
    runs = tuple(tuple(map(game.layout.space, unrolled(game, line))) for line in state.lines)
    moves = tuple(legal_actions(state)) if Event.SUGGESTED in outcome.events else ()
    return Expected(outcome.ok, view(state, fields), outcome.errors, runs, moves)


def compare(
    script: Script, number: int, fields: tuple[str, ...], reply: dict[str, Any]
) -> Difference | None:
    """Find the most telling way in which the reply to a step is wrong: in `ok`, or these fields.

    A reply with no `ok` is judged on its state alone.
    """
    stored = script.case.expected
    expected = stored[number] if stored else expectation(script.trace[number], fields)
    return _Comparison(script, number, fields, reply, expected).difference()


def is_over(state: View) -> bool:
    return bool(state.get(ROUND_RESULT.name) or state.get(RESULT.name))


def well_formed(name: str, value: Any, expected: Any) -> Any:
    """Return a field's value as plain data, less unknown keys. Raises msgspec.ValidationError."""
    known = whole_numbers(_known_keys(value, expected))
    return msgspec.to_builtins(msgspec.convert(known, FIELDS[name].type))


def _known_keys(value: Any, expected: Any) -> Any:
    if isinstance(value, dict) and isinstance(expected, dict):
        return {key: _known_keys(value[key], expected[key]) for key in expected if key in value}
    return value


class _Comparison(Struct, frozen=True):
    """This class compares one reply, part by part, with what is expected of it."""

    script: Script
    number: int
    fields: tuple[str, ...]
    reply: dict[str, Any]
    expected: Expected

    @property
    def settings(self) -> Settings:
        return self.script.trace[0].state.game.settings

    def difference(self) -> Difference | None:
        ok, state = self.reply.get("ok", self.expected.ok), self.reply.get("state")
        if type(ok) is not bool:
            hint = 'Send true or false: 1 and "true" are other things.'
            if ok is None:
                hint += f" {how_to_omit(Omission.OK)}"
            return self._out_of_form("ok", f"ok is {shown(ok, 40)}, not a boolean.", hint)
        if ok != self.expected.ok:
            return self._wrong_verdict()
        if not isinstance(state, dict):
            hint = "Every reply to new and act has the state, a refusal too."
            return self._out_of_form("state", "The reply has no state.", hint)
        try:
            return (
                self._wrong_fields(state)
                or self._wrong_state(state)
                or self._wrong_move()
                or self._wrong_error()
            )
        except RecursionError:
            return self._out_of_form(
                "state", "The state is nested too deeply.", "See the protocol."
            )

    def _differs(
        self,
        symptom: Symptom,
        message: str,
        field: str,
        expected: Any = None,
        actual: Any = None,
        hint: str | None = None,
    ) -> Difference:
        step = step_of(self.script, self.number)
        return Difference(
            step, symptom, message, field, expected, actual, hint, self.fields, self.reply
        )

    def _out_of_form(self, field: str, message: str, hint: str) -> Difference:
        return self._differs(Symptom.MALFORMED_FIELD, message, field, hint=hint)

    def _wrong_verdict(self) -> Difference:
        errors, given = self.expected.errors, self.reply.get("error")
        if self.expected.ok:
            code = f" with {shown(given, 60)}" if given else ""
            message = f"The engine refused a legal action{code}."
            return self._differs(Symptom.REFUSED_LEGAL, message, "ok", True, False)
        code = f" ({errors[0]})" if errors else ""
        message = f"The engine accepted an action that it must refuse{code}."
        return self._differs(Symptom.ACCEPTED_ILLEGAL, message, "ok", False, True)

    def _wrong_fields(self, state: View) -> Difference | None:
        if state.keys() == set(self.fields):
            return None
        for name in all_fields(self.settings):
            if name in self.fields and name not in state:
                match = closest(name, list(state)[:50])
                hint = "Report it in every state, as null or empty where there is nothing to say."
                if match:
                    hint = f"Did you mean {name!r} by {shown(match, 60)}?"
                elif name in BOARD_FIELDS:
                    hint = how_to_omit(Omission.BOARD)
                return self._out_of_form(name, f"The state has no {name}.", hint)
            if name in state and name not in self.fields:
                message = f"This state has {name}, which the first state did not have."
                return self._out_of_form(name, message, "Report it in every state, or in none.")
        return None

    def _wrong_state(self, state: View) -> Difference | None:
        has_ended = is_over(self.expected.state)
        for field in FIELDS_BY_RANK:
            name = field.name
            if name not in self.fields or name not in self.expected.state:
                continue
            wanted = self.expected.state[name]
            is_free = field.is_free_at_end and has_ended
            if is_free or (field in _WITHOUT_NUMBERS and state[name] == wanted):
                continue
            try:
                actual = well_formed(name, state[name], wanted)
            except msgspec.ValidationError:
                hint = f"It must be {field.form}."
                if name in BOARD_FIELDS and not state[name]:
                    hint += f" {how_to_omit(Omission.BOARD)}"
                return self._out_of_form(name, f"{name} is {shown(state[name])}.", hint)
            if not self._agrees(field, wanted, actual):
                return self._wrong_value(field, wanted, actual)
        return None

    def _agrees(self, field: Field, wanted: Any, actual: Any) -> bool:
        if field is WINNING_SPACES:
            return _marks_a_run(actual, self.expected, self.settings.lines.length)
        return bool(field.compared(actual, self.settings) == field.compared(wanted, self.settings))

    def _wrong_value(self, field: Field, wanted: Any, actual: Any) -> Difference:
        if field is (ROUND_RESULT if self.settings.has_rounds else RESULT):
            symptom = _wrong_ending(wanted, actual)
            message = ending_in_words("The engine", wanted, actual)
        else:
            symptom = Symptom.WRONG_BOARD if field in (BOARD, TRAYS) else Symptom.WRONG_FIELD
            message = difference_in_words(field.name, wanted, actual)
        return self._differs(symptom, message, field.name, wanted, actual)

    def _wrong_move(self) -> Difference | None:
        legal, state = self.expected.moves, self.script.trace[self.number].state
        message = fault_of_suggestion(state, legal, self.reply) if legal else None
        if not message:
            return None
        right, given = msgspec.to_builtins(list(legal)), self.reply.get("move")
        return self._differs(Symptom.ILLEGAL_SUGGESTION, message, "move", right, given)

    def _wrong_error(self) -> Difference | None:
        code, errors = self.reply.get("error"), list(self.expected.errors)
        if code is None or code in errors:
            return None
        applying = f"use {listed(errors, 'or')}" if errors else "it is accepted"
        message = f"The error code {shown(code, 60)} does not apply to this action: {applying}."
        hint = "error is optional: give a code that applies, or leave it out."
        return self._differs(Symptom.WRONG_ERROR, message, "error", errors, code, hint)


def _marks_a_run(spaces: list[Any], expected: Expected, length: int) -> bool:
    """Say whether the spaces all lie in winning runs, and cover a whole line of one."""
    marked, runs = set(map(tuple, spaces)), expected.winning_runs
    if len(marked) < len(spaces) or not marked <= set().union(*runs):
        return False
    for run in runs:
        for first in range(max(1, len(run) - length + 1)):
            if marked.issuperset(run[first : first + length]):
                return True
    return not runs


def ending_in_words(speaker: str, wanted: str | None, actual: str | None) -> str:
    """Say in a sentence what result was given, and what it should be."""
    return f"{speaker} says that {_ending(actual)}, but {_ending(wanted)}."


def _ending(result: str | None) -> str:
    return {None: "play goes on", "draw": "it is a draw"}.get(result, f"{result} has won")


def _wrong_ending(wanted: str | None, actual: str | None) -> Symptom:
    if wanted in PLAYERS:
        return Symptom.WRONG_WINNER if actual in PLAYERS else Symptom.MISSED_WIN
    if actual in PLAYERS:
        return Symptom.FALSE_WIN
    return Symptom.MISSED_DRAW if wanted else Symptom.FALSE_DRAW


def fault_of_suggestion(state: State, legal: Sequence[Action], reply: dict[str, Any]) -> str | None:
    """Say what is wrong with the reply to `suggest`, if anything. Any legal move is right."""
    if "move" not in reply:
        return f"The reply to suggest has no move, {_MOVE_FORM}."
    try:
        move: Action = msgspec.convert(whole_numbers(reply["move"]), Action)
    except msgspec.ValidationError:
        return f"The engine suggests {shown(reply['move'], 80)}, which is not a move {_MOVE_FORM}."
    codes = faults(state, move)
    # A move may name its player and its row, if it names them rightly.
    if move in legal or (_bare(move) in legal and not codes):
        return None
    what = f"column {column_name(move.column)}" if isinstance(move, Drop) else move.type
    reason = codes[0].meaning if codes else "that is not one of the legal moves"
    return f"The engine suggests {what}, but {reason}."


def _bare(move: Action) -> Action:
    """Return the move without its player and its row."""
    if isinstance(move, Drop):
        return Drop(move.column)
    return Swap() if isinstance(move, Swap) else move

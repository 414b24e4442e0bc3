"""This module compares a reply with what the rules expect, which may be any of several answers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from c4conformance.case import Expected, Trace
from c4conformance.check.judging.difference import Difference, Symptom, step_of
from c4conformance.present.drawing.facts import difference_in_words
from c4conformance.scope import Script
from c4conformance.subjects.engines.hello import Omission, whole_numbers
from c4conformance.text import listed, shown
from c4reference.actions import PLAYERS, Action, Drop, Swap
from c4reference.errors import closest
from c4reference.events import Event
from c4reference.legal import error_codes, legal_actions
from c4reference.mechanics.line_shapes import unrolled
from c4reference.model import Outcome, State
from c4reference.notation import column_name
from c4reference.protocol import fields as protocol
from c4reference.protocol.fields import BOARD, RESULT, ROUND_RESULT, TRAYS, View, all_fields, view
from c4reference.settings import Settings

_WITHOUT_NUMBERS = (BOARD, TRAYS, protocol.CONTROL, RESULT)
"""`==` is enough for these fields. In one with numbers it would accept true, since True == 1."""
_EXAMPLE = 'such as {"type":"drop","column":3}'

BOARD_FIELDS = (BOARD.name, TRAYS.name)  # An engine that omits the board leaves these out.


def omission_hint(omission: Omission) -> str:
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
    """Return the most important difference in a step's reply, judging `ok` and these fields.

    A reply with no `ok` is judged on its state alone.
    """
    stored, outcome = script.case.expected, script.trace[number]
    expected = stored[number] if stored else expectation(outcome, fields)
    settings = outcome.state.game.settings
    try:
        wrong = (
            _wrong_ok(reply, expected)
            or _wrong_keys(reply["state"], fields, settings)
            or _wrong_state(reply["state"], fields, settings, expected)
            or _wrong_move(reply, outcome.state, expected)
            or _wrong_error(reply, expected)
        )
    except RecursionError:
        wrong = _malformed("state", "The state is nested too deeply.", "See the protocol.")
    return wrong and Difference(step_of(script, number), *wrong, fields, reply)


def fits_trace(difference: Difference, trace: Trace) -> bool:
    """Say whether a wrong reply would be right if the rules had produced this trace instead."""
    case = difference.case.with_actions(difference.case.actions)  # Drops `case.expected`.
    reply = difference.reply or {}
    return compare(Script(case, trace), len(case.actions), difference.fields, reply) is None


def is_over(state: View) -> bool:
    return bool(state.get(ROUND_RESULT.name) or state.get(RESULT.name))


def parse_field(name: str, value: Any, expected: Any) -> Any:
    """Validate a field and return it without unknown keys. Raises msgspec.ValidationError."""
    known = whole_numbers(_known_keys(value, expected))
    return msgspec.to_builtins(msgspec.convert(known, protocol.FIELDS[name].type))


def _known_keys(value: Any, expected: Any) -> Any:
    if isinstance(value, dict) and isinstance(expected, dict):
        return {key: _known_keys(value[key], expected[key]) for key in expected if key in value}
    return value


class _Mismatch(NamedTuple):
    """A mismatch holds the fields of a `Difference` that say what is wrong, in the same order."""

    symptom: Symptom
    message: str
    field: str
    expected: Any = None
    actual: Any = None
    hint: str | None = None


def _malformed(field: str, message: str, hint: str) -> _Mismatch:
    return _Mismatch(Symptom.MALFORMED_FIELD, message, field, hint=hint)


def _wrong_ok(reply: dict[str, Any], expected: Expected) -> _Mismatch | None:
    """Check that `ok` is the right boolean, and that the reply has a state."""
    ok = reply.get("ok", expected.ok)
    if type(ok) is not bool:
        hint = 'Send true or false: 1 and "true" are other things.'
        if ok is None:
            hint += f" {omission_hint(Omission.OK)}"
        return _malformed("ok", f"ok is {shown(ok, 40)}, not a boolean.", hint)
    if expected.ok and not ok:
        code = f" with {shown(reply['error'], 60)}" if reply.get("error") else ""
        message = f"The engine refused a legal action{code}."
        return _Mismatch(Symptom.REFUSED_LEGAL, message, "ok", True, False)
    if ok and not expected.ok:
        code = f" ({expected.errors[0]})" if expected.errors else ""
        message = f"The engine accepted an action that it must refuse{code}."
        return _Mismatch(Symptom.ACCEPTED_ILLEGAL, message, "ok", False, True)
    if not isinstance(reply.get("state"), dict):
        hint = "Every reply to new and act has the state, a refusal too."
        return _malformed("state", "The reply has no state.", hint)
    return None


def _wrong_keys(state: View, fields: tuple[str, ...], settings: Settings) -> _Mismatch | None:
    if state.keys() == set(fields):
        return None
    for name in all_fields(settings):
        if name in fields and name not in state:
            hint = "Report it in every state, as null or empty where there is nothing to say."
            if match := closest(name, list(state)[:50]):
                hint = f"Did you mean {name!r} by {shown(match, 60)}?"
            elif name in BOARD_FIELDS:
                hint = omission_hint(Omission.BOARD)
            return _malformed(name, f"The state has no {name}.", hint)
        if name in state and name not in fields:
            message = f"This state has {name}, which the first state did not have."
            return _malformed(name, message, "Report it in every state, or in none.")
    return None


def _wrong_state(
    state: View, fields: tuple[str, ...], settings: Settings, expected: Expected
) -> _Mismatch | None:
    has_ended = is_over(expected.state)
    for field in protocol.FIELDS_BY_RANK:
        name = field.name
        if name not in fields or name not in expected.state or (field.is_free_at_end and has_ended):
            continue
        wanted = expected.state[name]
        if field in _WITHOUT_NUMBERS and state[name] == wanted:
            continue
        try:
            actual = parse_field(name, state[name], wanted)
        except msgspec.ValidationError:
            hint = f"It must be {field.form}."
            if name in BOARD_FIELDS and not state[name]:
                hint += f" {omission_hint(Omission.BOARD)}"
            return _malformed(name, f"{name} is {shown(state[name])}.", hint)
        if field is protocol.WINNING_SPACES:
            if _are_winning_spaces(actual, expected, settings.lines.length):
                continue
        elif field.compared(actual, settings) == field.compared(wanted, settings):
            continue
        if field is (ROUND_RESULT if settings.has_rounds else RESULT):
            message = ending_in_words("The engine", wanted, actual)
            return _Mismatch(_wrong_ending(wanted, actual), message, name, wanted, actual)
        symptom = Symptom.WRONG_BOARD if name in BOARD_FIELDS else Symptom.WRONG_FIELD
        return _Mismatch(symptom, difference_in_words(name, wanted, actual), name, wanted, actual)
    return None


def _wrong_move(reply: dict[str, Any], state: State, expected: Expected) -> _Mismatch | None:
    if expected.moves and (message := fault_of_suggestion(state, expected.moves, reply)):
        legal = msgspec.to_builtins(list(expected.moves))
        return _Mismatch(Symptom.ILLEGAL_SUGGESTION, message, "move", legal, reply.get("move"))
    return None


def _wrong_error(reply: dict[str, Any], expected: Expected) -> _Mismatch | None:
    code, errors = reply.get("error"), list(expected.errors)
    if code is None or code in errors:
        return None
    applying = f"use {listed(errors, 'or')}" if errors else "it is accepted"
    message = f"The error code {shown(code, 60)} does not apply to this action: {applying}."
    hint = "error is optional: give a code that applies, or leave it out."
    return _Mismatch(Symptom.WRONG_ERROR, message, "error", errors, code, hint)


def _are_winning_spaces(spaces: list[Any], expected: Expected, length: int) -> bool:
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
    return f"{speaker} says that {_result_in_words(actual)}, but {_result_in_words(wanted)}."


def _result_in_words(result: str | None) -> str:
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
        return f"The reply to suggest has no move, {_EXAMPLE}."
    try:
        move: Action = msgspec.convert(whole_numbers(reply["move"]), Action)
    except msgspec.ValidationError:
        return f"The engine suggests {shown(reply['move'], 80)}, which is not a move {_EXAMPLE}."
    codes = error_codes(state, move)
    # A move may also give its player and its row, as long as they are right.
    plain_move = Drop(move.column) if isinstance(move, Drop) else move
    if isinstance(move, Swap):
        plain_move = Swap()
    if move in legal or (plain_move in legal and not codes):
        return None
    what = f"column {column_name(move.column)}" if isinstance(move, Drop) else move.type
    reason = codes[0].meaning if codes else "that is not one of the legal moves"
    return f"The engine suggests {what}, but {reason}."

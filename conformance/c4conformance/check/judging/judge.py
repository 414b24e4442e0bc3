"""The `Judge` decodes and judges an engine's replies, live or in a transcript.

Most replies are just what the reference would send, and are matched quickly against a forecast of
the right ones. Only a reply that differs from it is compared with the rules in full.
"""

import re
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from typing import Any

import msgspec
from msgspec.structs import replace

from c4conformance.case import Trace
from c4conformance.check.judging.comparing import BOARD_FIELDS, compare, is_over, omission_hint
from c4conformance.check.judging.difference import Difference, Symptom, step_of
from c4conformance.scope import Script
from c4conformance.subjects.engines.hello import Omission
from c4conformance.text import printable, shown
from c4reference.actions import PLAYERS
from c4reference.errors import closest
from c4reference.events import Event
from c4reference.protocol import fields as protocol
from c4reference.protocol.fields import FIELDS, LEGAL, TURN, Aspect, View, all_fields
from c4reference.settings import Settings

_decode = msgspec.json.Decoder().decode
_pack = msgspec.msgpack.Encoder().encode
_unpack = msgspec.msgpack.Decoder().decode

_CONTRADICTIONS_KEY = msgspec.json.encode(Aspect.CONTRADICTIONS)
_MAX_CONTRADICTIONS = 10  # Per game. Each is diagnosed, and real packages have under half this.


def forecast_of(trace: Trace) -> bytes:
    """Pack a game's right replies for another process, with every field that an engine may have."""
    return _pack((_errors_of(trace), _views_of(trace, None, [])))


def _errors_of(trace: Trace) -> list[Sequence[str] | None]:
    """List each step's right error codes, or None if its reply holds more than a state."""
    return [None if Event.SUGGESTED in step.events else step.errors for step in trace]


def _views_of(trace: Trace, fields: Sequence[str] | None, known: list[View]) -> list[View]:
    """Return each state of a trace as the protocol writes it. `known` has any first ones."""
    views = known or [protocol.view(trace[0].state, fields)]
    for before, outcome in pairwise(trace[len(views) - 1 :]):
        views.append(protocol.view_after(before.state, views[-1], outcome.state))
    return views


class Judge:
    """A judge serves one engine process. An edition's first state fixes the fields it requires."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self.warn = warn
        self.omits: frozenset[Omission] = frozenset()  # These are ignored even if they are sent.
        self.fields: dict[str, tuple[str, ...]] = {}  # By edition.
        self.gives_codes: set[str] = set()  # The editions in which it has given an error code.
        self.saw_legal_after_end = False
        # The forecast: each step's state and errors, and the trace or the bytes they came from.
        self.views: list[View] = []
        self.errors: list[Sequence[str] | None] = []
        self.source: Trace | bytes = []

    def knowledge(self, edition: str) -> tuple[object, ...]:
        """Return the judge's state that a verdict depends on or can change, for a cache key."""
        gives_codes = edition in self.gives_codes
        return (self.fields.get(edition), sorted(self.omits), gives_codes, self.saw_legal_after_end)

    def look_ahead(self, script: Script) -> None:
        """Make the forecast for a script, or unpack the one that a worker sent with it."""
        fields = self.fields.get(script.case.edition.name)
        if fields is None or script.case.expected:
            self.source, self.views = [], []
        elif script.forecast:
            self.source = script.forecast
            self.errors, self.views = _unpack(script.forecast)
            for name in self.views[0].keys() - set(fields):
                for state in self.views:
                    del state[name]
        else:
            shared = 0  # Steps in common with the previous script, whose views are reused.
            for old, new in zip(self.source, script.trace, strict=False):
                if old is not new:
                    break
                shared += 1
            self.source, self.errors = script.trace, _errors_of(script.trace)
            self.views = _views_of(script.trace, fields, self.views[:shared])

    def reply(self, script: Script, number: int, line: bytes, request_id: int) -> Difference | None:
        """Judge the reply to a script's step, and return None if it is right."""
        try:
            reply = _decode(line)
        except RecursionError:
            cause, hint = "is nested too deeply", "Send the protocol's fields alone."
        except (msgspec.DecodeError, ValueError) as error:
            cause = f"is not JSON ({printable(str(error))})"
            hint = "Write each reply as UTF-8 JSON on a single line."
        else:
            if not isinstance(reply, dict):
                cause, hint = "is not a JSON object", "Reply with id, ok and state."
            elif (echoed := reply.get("id")) != request_id or echoed is True:
                cause = f"has the id {shown(echoed, 40)}, not the request's"
                hint = "Echo the request's id as a number, and write exactly one reply to each."
            else:
                if self.omits:
                    self._remove_omitted(reply)
                if self._matches_forecast(script, number, reply, line):
                    return None
                found = self._compare_in_full(script, number, reply)
                return found and replace(found, line=line)
        step = step_of(script, number)
        return Difference(step, Symptom.MALFORMED, f"The reply {cause}.", hint=hint, line=line)

    def _remove_omitted(self, reply: dict[str, Any]) -> None:
        if Omission.BOARD in self.omits and isinstance(state := reply.get("state"), dict):
            for name in BOARD_FIELDS:
                state.pop(name, None)
        if Omission.OK in self.omits:
            reply.pop("ok", None)

    def _matches_forecast(
        self, script: Script, number: int, reply: dict[str, Any], line: bytes
    ) -> bool:
        # A transcript's game grows as it is read, and so may outrun its forecast.
        if self.source is not (script.forecast or script.trace) or number >= len(self.views):
            return False
        state, expected, errors = reply.get("state"), self.views[number], self.errors[number]
        if errors is None or not (reply.get("ok") is (not errors) or Omission.OK in self.omits):
            return False
        if state != expected and not _differs_only_in_turn_after_end(state, expected):
            return False
        if "error" in reply:
            is_noted = script.case.edition.name in self.gives_codes
            if not is_noted or reply["error"] not in errors:
                return False
        # Since True == 1, the comparison above holds only if ok is the only boolean.
        return line.count(b"true") + line.count(b"false") == int("ok" in reply)

    def _compare_in_full(
        self, script: Script, number: int, reply: dict[str, Any]
    ) -> Difference | None:
        if "ok" not in reply and Omission.OK not in self.omits:
            step, hint = step_of(script, number), omission_hint(Omission.OK)
            message = "The reply has no ok."
            return Difference(step, Symptom.MALFORMED_FIELD, message, "ok", hint=hint, reply=reply)
        name = script.case.edition.name
        if name not in self.fields:
            state = reply.get("state")
            settings = script.trace[0].state.game.settings
            self.fields[name] = self._fields_for(settings, state if isinstance(state, dict) else {})
            self.look_ahead(script)
        if found := compare(script, number, self.fields[name], reply):
            return found
        if reply.get("error"):
            self.gives_codes.add(name)
        state = reply["state"]
        if LEGAL.name in self.fields[name] and is_over(state) and state[LEGAL.name]:
            self.saw_legal_after_end = True
            self.warn("The engine lists legal columns after the end.")
        return None

    def _fields_for(self, settings: Settings, state: View) -> tuple[str, ...]:
        """List the fields that every state must have, given the first. Warn of misspelt ones."""
        absent = [name for name in all_fields(settings) if name not in state]
        for key in list(state)[:50]:
            if key not in FIELDS and (match := closest(key, absent)):
                self.warn(
                    f"The state's field {shown(key, 60)} is unknown, so it is not checked. "
                    f"Did you mean {match!r}?"
                )
        omitted = BOARD_FIELDS if Omission.BOARD in self.omits else ()
        wanted = (name for name in all_fields(settings) if name not in omitted)
        return tuple(name for name in wanted if name in state or FIELDS[name].required)


def _differs_only_in_turn_after_end(state: object, expected: View) -> bool:
    """Say whether a state is as expected, but names a player to move after the end."""
    if not (isinstance(state, dict) and TURN.name in expected and is_over(expected)):
        return False
    return state.get(TURN.name) in PLAYERS and state | {TURN.name: None} == expected


def contradictions_of(script: Script, replies: list[bytes], first: int = 0) -> list[Difference]:
    """List the contradictions that an adapter reports, such as a reward at odds with the state.

    The replies are otherwise right, and answer the steps from `first` on. A contradiction may recur
    on every step, so only the first of each name is listed, and judging carries on.
    """
    found: dict[str, Difference] = {}
    for number, line in enumerate(replies, first):
        if _CONTRADICTIONS_KEY not in line:
            continue
        reply = _decode(line)
        contradictions = reply.get(Aspect.CONTRADICTIONS)
        if not isinstance(contradictions, dict):
            continue
        for name, words in islice(contradictions.items(), _MAX_CONTRADICTIONS):
            slug = "-".join(re.findall("[a-z0-9]+", name[:80].lower()))  # As "action-mask".
            if slug not in found and len(found) < _MAX_CONTRADICTIONS:
                step, message = step_of(script, number), printable(str(words), 600)
                found[slug] = Difference(
                    step, Symptom.CONTRADICTORY, message, slug, reply=reply, line=line
                )
    return list(found.values())

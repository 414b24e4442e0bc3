"""This module replays a check's cases on a mechanical mutant, and judges the replies.

Each case is recorded once, with its right replies and the lines of the mechanics that it runs.
A mutant is then given only the cases that run its line.
"""

import signal
import sys
from contextlib import contextmanager
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.check.judging.comparing import compare
from c4conformance.scope import script_of
from c4reference.actions import Action, Suggest
from c4reference.game import apply, start_with
from c4reference.legal import legal_actions
from c4reference.protocol.fields import FIELDS, all_fields, view, view_after
from support.mechanical_mutants import FOLDER, forget, in_force

CPU_SECONDS_A_CASE = 10
"""A mutant that takes longer has hung. A check allows as long for one reply."""

_encode = msgspec.msgpack.Encoder().encode


class Recording(msgspec.Struct, array_like=True):
    """A recording is a case, with what the reference does in it."""

    edition: str
    options: dict[str, Any]
    actions: tuple[Action, ...]
    replies: bytes = b""
    lines: dict[str, set[int]] = {}
    """These are the lines that it runs, by file."""

    def reaches(self, mutant):
        if not mutant.lines:
            return True
        return any(number in self.lines.get(file, ()) for file, number in mutant.lines)


class Replayer:
    """A replayer records and replays the cases of some editions."""

    def __init__(self, editions):
        self.editions = editions
        self._starts = {}

    def record(self, case, paths=None):
        """Play a case on the reference, and note the lines that it runs in these files, or all."""
        recording = Recording(case.edition.name, dict(case.options), case.actions)
        lines = {str(path): set() for path in paths or _all_paths()}
        tracers = {file: _line_tracer(numbers) for file, numbers in lines.items()}
        forget()
        self._starts.clear()
        earlier_tracer = sys.gettrace()
        sys.settrace(lambda frame, event, _: tracers.get(frame.f_code.co_filename))
        try:
            recording.replies = _encode(self._replies(recording))
        finally:
            sys.settrace(earlier_tracer)
        recording.lines = {file: numbers for file, numbers in lines.items() if numbers}
        return recording

    def catch(self, mutant, recordings):
        """Return how the first of these cases that fails the mutant does so, or None."""
        remaining = (recording for recording in recordings if recording.reaches(mutant))
        while True:
            self._starts.clear()
            with in_force(mutant):
                recording, replies = self._first_to_differ(remaining)
            if recording is None:
                return None
            if isinstance(replies, Exception):
                return f"{recording.edition}: crash, {type(replies).__name__}"
            symptom = self._judge(recording, replies)
            if symptom:
                return f"{recording.edition}: {symptom}"

    def _first_to_differ(self, recordings):
        for recording in recordings:
            try:
                with _cpu_limit():
                    replies = self._replies(recording)
            except Exception as error:
                return recording, error
            if _encode(replies) != recording.replies:
                return recording, replies
        return None, None

    def _judge(self, recording, replies):
        """Ask the check's own judge, since the protocol allows more than one right reply."""
        edition = self.editions[recording.edition]
        script = script_of(Case(edition, recording.options, recording.actions))
        names = all_fields(script.trace[0].state.game.settings)
        fields = tuple(
            name for name in names if name in replies[0]["state"] or FIELDS[name].required
        )
        right_replies = msgspec.msgpack.decode(recording.replies)
        for number, reply in enumerate(msgspec.json.decode(msgspec.json.encode(replies))):
            if reply != right_replies[number]:
                difference = compare(script, number, fields, reply)
                if difference:
                    return difference.symptom.replace("FIELD", difference.field or "")
        return None

    def _replies(self, recording):
        """Return the replies that `ReferenceEngine` would give, without their ids."""
        state = self._start(self.editions[recording.edition], tuple(recording.options.items()))
        seen = view(state)
        replies = [{"ok": True, "state": seen}]
        for action in recording.actions:
            outcome = apply(state, action)
            if outcome.state is not state:
                seen = view_after(state, seen, outcome.state)
            reply = {"ok": outcome.ok, "state": seen}
            if not outcome.ok:
                reply["error"] = outcome.errors[0]
            elif type(action) is Suggest:
                reply["move"] = legal_actions(state)[0]
            replies.append(reply)
            state = outcome.state
        return replies

    def _start(self, edition, options):
        """Start a game without remarks. They take time, and add only events."""
        key = edition.name, options
        if key not in self._starts:
            state = start_with(edition, dict(options), _settings(edition, options))
            self._starts[key] = replace(state, game=replace(state.game, remarks=()))
        return self._starts[key]


@cache
def _settings(edition, options):
    return edition.settings(dict(options))


@cache
def _all_paths():
    return sorted(FOLDER.glob("*.py"))


def _line_tracer(numbers):
    def trace(frame, event, _):
        numbers.add(frame.f_lineno)
        return trace

    return trace


def _time_out(number, frame):
    raise TimeoutError


@contextmanager
def _cpu_limit():
    signal.signal(signal.SIGVTALRM, _time_out)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS_A_CASE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

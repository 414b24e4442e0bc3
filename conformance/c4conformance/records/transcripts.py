"""Judge a transcript of the protocol, reply by reply, as a check would."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec import Struct

from c4conformance.case import Case, find_edition, is_defined
from c4conformance.check.judging.difference import Difference, Symptom
from c4conformance.check.judging.judge import Judge, contradictions_of
from c4conformance.records.options import AuditOptions
from c4conformance.records.record import Notes
from c4conformance.records.referee import Judged, Replay
from c4conformance.store.documents import locate_errors
from c4conformance.store.moves import MAX_MOVES, length_error
from c4conformance.store.source import TextFile
from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.engines.hello import omissions, read_greeting
from c4conformance.text import printable
from c4reference.actions import Action
from c4reference.errors import InputError
from c4reference.protocol.messages import REQUESTS, Act, Hello, New, Request

REQUEST = re.compile(r"^[ \t]*> *\{", re.MULTILINE)
MAX_UNANSWERED = 10_000

_NO_REPLY = "The request has no reply: the engine crashed or hung."
_UNASKED = "The engine replies again, to no request."


def transcript_games(source: TextFile, options: AuditOptions, notes: Notes) -> Iterator[Judged]:
    """Judge each game of the transcript. Requests start with `>`, and replies with `<`."""
    notes.form = "a transcript"
    conversation = _Conversation(options, notes)
    for number, line in source.lines():
        line = line.lstrip()
        body = line[1:].lstrip("\ufeff \t").encode()
        with locate_errors(number):
            # A last line with no line end is whole if it is valid JSON, or a line of a log.
            may_be_cut = source.cut_line == number and line[0] in "<>" and body[:1] in (b"", b"{")
            if may_be_cut and _decode_or_none(body) is None:
                raise InputError("the last line is cut off", "Copy the file again, or remove it.")
            if line[0] == ">":
                yield from conversation.ask(number, _read_request(body))
            elif line[0] == "<" and body.startswith(b"{"):
                yield from conversation.answer(number, body)
            elif line[0] != "#":
                notes.skip("A line that is no request or reply was taken for a log", number)
    yield from conversation.finish()


def _decode_or_none(body: bytes) -> Any:
    try:
        return msgspec.json.decode(body)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None


class _RequestHead(Struct):
    """This is the one field that is decoded first, to find a request's type."""

    op: Literal["hello", "new", "act"]


def _read_request(body: bytes) -> Request:
    try:
        kind = REQUESTS[msgspec.json.decode(body, type=_RequestHead).op]
        request: Request = msgspec.json.decode(body, type=kind, strict=False)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        cause = "is nested too deeply" if isinstance(error, RecursionError) else f"is bad: {error}"
        hint = "After '> ' comes one request of the protocol, as --transcript writes it."
        raise InputError(f"the request {printable(cause, 200)}", hint) from None
    return request


class _Conversation:
    """A conversation pairs replies with requests, of which several may be waiting."""

    def __init__(self, options: AuditOptions, notes: Notes) -> None:
        self.options, self.notes = options, notes
        self.waiting: deque[tuple[int, Request]] = deque()
        self.judge = Judge(self._warn)
        self.replay: Replay | None = None
        """This is None after a game's first mismatch, since nothing more of it is judged."""
        self.has_game = False
        self.last_answered = 0

    def ask(self, line: int, request: Request) -> Iterator[Judged]:
        """Queue a request. A hello or a restarted id abandons the requests that still wait."""
        if isinstance(request, Hello):
            yield from self._abandon_requests(len(self.waiting))
            self.judge = Judge(self._warn)
        if isinstance(request, New) and self.waiting and request.id <= self.waiting[-1][1].id:
            yield from self._abandon_requests(len(self.waiting))  # They came from another worker.
        if isinstance(request, Act) and not self.has_game:
            raise InputError("there is an act before any new", "Is the start of the file missing?")
        if len(self.waiting) == MAX_UNANSWERED:
            cause = f"more than the limit of {MAX_UNANSWERED:,} requests wait for a reply"
            raise InputError(cause, "Check that each reply starts with '< '.")
        self.has_game |= isinstance(request, New)
        self.waiting.append((line, request))

    def answer(self, line: int, body: bytes) -> Iterator[Judged]:
        """Judge a reply against the request that it answers."""
        reply = _decode_or_none(body) if len(self.waiting) > 1 else None
        if isinstance(reply, dict):
            ids = (request.id for _, request in self.waiting)
            matches = (index for index, number in enumerate(ids) if number == reply.get("id"))
            yield from self._abandon_requests(next(matches, 0))
        if not self.waiting:
            if self.replay:
                yield self._fail_game(line, Symptom.MALFORMED, _UNASKED)
            return
        asked, request = self.waiting.popleft()
        self.last_answered = request.id
        if not isinstance(request, Act):
            yield from self._end_game()
        if isinstance(request, Hello):
            with suppress(EngineError):  # A record is judged on its games, whatever its hello.
                self.judge.omits = omissions(read_greeting(body))
        if isinstance(request, New):
            self.replay = Replay(self._case(request, asked), line)
        elif isinstance(request, Act) and not self._play(request.action, asked):
            yield from self._end_game()
        if replay := self.replay:
            replay.line, step = line, len(replay.actions)
            difference = self.judge.reply(replay.script, step, body, request.id)
            if not difference:
                difference = next(iter(contradictions_of(replay.script, [body], step)), None)
            if difference:
                self.replay = None
                yield replay.blame_step(difference)

    def finish(self) -> Iterator[Judged]:
        """Give the verdict on the game that is open when the file ends."""
        if self.replay and self.waiting and isinstance(self.waiting[0][1], Act):
            cause = "the last game has no more replies: the file is cut off, or the engine stopped"
            raise InputError(cause, "Copy it again, or run c4spec check.", line=self.waiting[0][0])
        yield from self._abandon_requests(len(self.waiting))
        yield from self._end_game()

    def _abandon_requests(self, count: int) -> Iterator[Judged]:
        """Drop the oldest waiting requests. One left unanswered in mid-game counts as a crash."""
        for _ in range(count):
            line, request = self.waiting.popleft()
            is_mid_game = self.replay and request.id == self.last_answered + 1
            if is_mid_game and isinstance(request, Act) and self._play(request.action, line):
                yield self._fail_game(line, Symptom.CRASH, _NO_REPLY)
            else:
                self.notes.skip("A request has no reply, and was not judged", line)
                yield from self._end_game()

    def _fail_game(self, line: int, symptom: Symptom, message: str) -> Judged:
        assert self.replay is not None
        replay, self.replay = self.replay, None
        replay.line = line
        return replay.blame_step(Difference(replay.step, symptom, message))

    def _end_game(self) -> Iterator[Judged]:
        if self.replay:
            yield self.replay.passed()
        self.replay = None

    def _case(self, request: New, line: int) -> Case:
        try:
            edition = find_edition(request.edition, self.options.editions)
            given = {k: value for k, value in request.options.items() if k in edition.options}
            return Case(edition, edition.complete(given), ())
        except InputError as error:
            hint = f"{error.hint} An edition of your own needs --spec."
            raise InputError(error.cause, hint, line=line) from None

    def _play(self, action: Action, line: int) -> bool:
        """Play an action, and say whether its reply can be judged."""
        replay = self.replay
        if replay is None:
            return False
        if len(replay.actions) == MAX_MOVES:
            raise length_error()
        if is_defined(replay.state, action, replay.play(action)):
            return True
        del replay.actions[-1], replay.trace[-1]
        self.notes.add("The protocol leaves an action open, so its game was judged up to it", line)
        return False

    def _warn(self, warning: str) -> None:
        self.notes.add(warning, self.replay.line if self.replay else 0)

"""A pipeline plays scripts on an engine, many requests ahead, and restarts it when it breaks."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.check.judging.difference import CaseStep, Difference, Symptom, step_of
from c4conformance.check.judging.judge import Judge, contradictions_of
from c4conformance.check.running.cache import Digest, Digests, digest_of, key_of
from c4conformance.scope import Script, script_of
from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.engines.hello import omissions
from c4conformance.subjects.engines.session import Launcher, Session
from c4conformance.text import sentence

_WINDOW = 1200  # This many requests are in flight at once, which keeps a fast engine busy.
_MAX_HISTORY = 30_000  # Cases kept for finding preludes. When full, the last tenth stay.


class Played(Struct):
    """A Played is a script that was sent to an engine, with the verdict on its replies."""

    script: Script
    first_id: int
    requests: list[bytes]
    replies: list[bytes] = []  # Those that were right.
    fields: tuple[str, ...] = ()
    difference: Difference | None = None
    contradictions: tuple[Difference, ...] = ()  # Those that the right replies listed.
    digest: Digest | None = None  # Of the right replies, in a run that has a cache.

    @property
    def broke_down(self) -> bool:
        return self.difference is not None and self.difference.is_breakdown


def no_reply(step: CaseStep, error: EngineError) -> Difference:
    """Return the difference for a step at which the engine crashed or hung."""
    symptom, message = Symptom(error.kind), sentence(error.cause)
    return Difference(step, symptom, message, hint=error.hint, line=error.reply, log=error.log)


class Pipeline:
    """A Pipeline sends scripts to one engine session, and has each reply judged."""

    def __init__(
        self, launcher: Launcher, lockstep: bool, session: Session | None = None, retry: bool = True
    ) -> None:
        """With `retry`, a breakdown is replayed in lockstep to find which script caused it."""
        self.retry = retry
        self.launcher = launcher
        self.lockstep = lockstep
        self.session = session
        self.judge = Judge(self._warn)
        self.digests: Digests | None = None  # Those of the edition that is being played.
        self.history: list[Case] = []
        self.unplayed: deque[Script] = deque()  # Scripts to play before any new ones.
        self.restarts = 0
        self.seconds_lost = 0.0

    def close(self, wait_for_exit: bool = False) -> None:
        """End the engine's process. The next script starts another."""
        if self.session:
            self.session.close(wait_for_exit)
        gives_codes, self.judge = self.judge.gives_codes, Judge(self._warn)
        self.session, self.history, self.judge.gives_codes = None, [], gives_codes

    def play(
        self, scripts: Iterable[Script], trim: Callable[[Script], Script] = lambda script: script
    ) -> Generator[Played, None, None]:
        """Play and judge each script. `trim` may shorten a script just before it is sent.

        Raises EngineError only if the engine cannot be started.
        """
        source = iter(scripts)

        def take() -> Script | None:
            script = self.unplayed.popleft() if self.unplayed else next(source, None)
            return script and trim(script)

        sent: deque[Played] = deque()
        try:
            while self._top_up(sent, take):
                played = self._judge(sent.popleft(), self.lockstep)
                if self.session is None:
                    self._requeue(sent)
                if played.broke_down and self.retry and not self.lockstep:
                    yield from self._find_culprit(played)
                else:
                    yield played
        finally:
            if sent:
                self._requeue(sent)
                self.close()

    def exchange(self, case: Case) -> list[bytes]:
        """Return the engine's replies to a whole case, unjudged."""
        session, replies = self._ensure_session(), []
        try:
            for request in session.requests(case):
                session.send([request])
                replies.append(session.receive())
        except EngineError:
            self.close()
            raise
        session.flush_transcript()
        return replies

    def _warn(self, warning: str) -> None:
        self.launcher.warnings[warning] = warning

    def _requeue(self, sent: deque[Played]) -> None:
        """Put back what was in flight, to be sent again."""
        self.unplayed.extendleft(waiting.script for waiting in reversed(sent))
        sent.clear()

    def _find_culprit(self, suspect: Played) -> Iterator[Played]:
        """Replay in lockstep what was in flight, as a crash can swallow replies."""
        self.unplayed.appendleft(suspect.script)
        while self.unplayed:
            played = self._judge(self._prepare(self.unplayed.popleft()), lockstep=True)
            if played.broke_down:
                yield played
                return
            if played.script is not suspect.script:
                yield played
        yield suspect

    def _top_up(self, sent: deque[Played], take: Callable[[], Script | None]) -> bool:
        """Send more scripts if the window has room, and say whether any await judging."""
        in_flight = len(self.session.unanswered) if self.session else 0
        # The window grows with the requests sent, so that an early failure is reported quickly.
        next_id = self.session.next_id if self.session else 1
        window = 1 if self.lockstep else min(_WINDOW, next_id)
        if sent and in_flight > window * 3 // 4:  # A few large writes cost less than many small.
            return True
        batch: list[bytes] = []
        while in_flight + len(batch) < window or not sent:
            script = take()
            if script is None:
                break
            sent.append(self._prepare(script))
            batch += sent[-1].requests
        if batch and not self.lockstep:
            self._ensure_session().send(batch)
        return bool(sent)

    def _prepare(self, script: Script) -> Played:
        session = self._ensure_session()
        return Played(script, session.next_id, session.requests(script.case))

    def _ensure_session(self) -> Session:
        if self.session is None:
            began = time.monotonic()
            self.session = self.launcher.start()
            self.seconds_lost += time.monotonic() - began
        return self.session

    def _judge(self, played: Played, lockstep: bool) -> Played:
        """Read and judge the replies to one script. An engine that breaks is closed."""
        session, case, began = self._ensure_session(), played.script.case, time.monotonic()
        self.judge.omits = omissions(session.greeting)
        try:
            if self.digests is None or lockstep:
                difference = self._judge_rest(played, lockstep)
            else:
                difference = self._judge_with_digest(played, self.digests)
        except EngineError as error:
            difference = no_reply(step_of(played.script, len(played.replies)), error)
            played.digest = None
        played.fields = self.judge.fields.get(case.edition.name, ())

        def in_context(found: Difference) -> Difference:
            request = played.requests[len(found.case.actions)]
            found = replace(found, fields=played.fields, request=request, log=session.log())
            return replace(found, history=self.history, played_before=len(self.history))

        contradictions = contradictions_of(played.script, played.replies)
        played.contradictions = tuple(map(in_context, contradictions))
        played.difference = difference and in_context(difference)

        # Discard the replies to the rest of a game that has gone wrong.
        is_broken, right_count = played.broke_down, len(played.replies)
        if difference and not is_broken and not lockstep:
            try:
                for _ in played.requests[right_count + 1 :]:
                    session.receive()
            except EngineError:
                is_broken = True
        session.flush_transcript()

        self._add_to_history(case, right_count if lockstep else len(case.actions))
        if is_broken:
            self.close()
            self.restarts += 1
            self.seconds_lost += time.monotonic() - began
        return played

    def _add_to_history(self, case: Case, sent: int) -> None:
        """Add to the history as many of a case's actions as the engine was sent."""
        if len(self.history) >= _MAX_HISTORY:
            self.history = self.history[-_MAX_HISTORY // 10 :]
        if sent < len(case.actions):
            case = case.with_actions(case.actions[:sent])
        self.history.append(case)

    def _judge_with_digest(self, played: Played, digests: Digests) -> Difference | None:
        """Judge a game, skipping its first replies if a digest shows that they are right."""
        session, case = self._ensure_session(), played.script.case
        knowledge = self.judge.knowledge(case.edition.name)
        key = key_of(case, knowledge)
        played.digest = digests.fitting(key, session.peek, played.first_id)
        if played.digest:
            played.replies += session.peeked
            session.peeked.clear()
            number = played.digest.steps
            if number == case.steps:
                return None
            # The next reply was wrong last time. If it still is, skip forecasting the rest.
            so_far = script_of(case.with_actions(case.actions[:number]))
            line = session.receive()
            if difference := self.judge.reply(so_far, number, line, played.first_id + number):
                return difference
            played.replies.append(line)
        difference = self._judge_rest(played, False)
        played.digest = digest_of(played.replies, played.first_id)
        if played.digest and knowledge == self.judge.knowledge(case.edition.name):
            digests.add(key, played.digest)
        return difference

    def _judge_rest(self, played: Played, lockstep: bool) -> Difference | None:
        """Judge replies until one is wrong, and keep those that are right."""
        session, script = self._ensure_session(), played.script
        self.judge.look_ahead(script)
        for number in range(len(played.replies), len(played.requests)):
            if lockstep:
                session.send([played.requests[number]])
            line = session.receive()
            if difference := self.judge.reply(script, number, line, played.first_id + number):
                return difference
            played.replies.append(line)
        return None

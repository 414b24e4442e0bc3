"""This module has a Hypothesis state machine that plays any engine beside the reference."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, ClassVar

import msgspec
from hypothesis import currently_in_test_context, event, note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule
from msgspec import Struct

from c4conformance.api import Command, Engine, as_tuple, load_with_specs, target_of, validate
from c4conformance.case import Case, Level, find_edition, write_case
from c4conformance.check.diagnosis.suspects import broken_properties
from c4conformance.check.judging.judge import Judge, contradictions_of
from c4conformance.check.running.agenda import scope_for
from c4conformance.check.running.options import CheckOptions
from c4conformance.properties.catalogue import TEXTS
from c4conformance.scope import Scope, Script, Walk
from c4conformance.strategies import Game, draw_candidates, game_of
from c4conformance.subjects.engines.connection import CheckTarget, EngineError
from c4conformance.subjects.engines.hello import HELLO, omissions, read_greeting
from c4conformance.subjects.engines.session import Launcher, Timeouts
from c4conformance.text import command_line, sentence
from c4reference.actions import Action
from c4reference.edition import Options
from c4reference.errors import InputError
from c4reference.events import AnyEvent, Event
from c4reference.game import apply
from c4reference.model import State
from c4reference.protocol.messages import Act, Greeting, New
from c4reference.spec.loader import edition_names

__all__ = ["EngineMachine", "NewGame"]

_ENDINGS = (Event.LINE, Event.DRAWN, Event.FORFEIT, Event.MATCH_WON, Event.ENOUGH_KEPT)
"""Hypothesis's statistics give the share of examples that reached each of these endings."""


class NewGame(Struct, frozen=True):
    """This step starts a game. Options that are left out have the engine's usual values."""

    edition: str
    options: Options = {}


def _new_games(scope: Scope) -> st.SearchStrategy[NewGame]:
    """Draw a new game. Half of the time it has the usual options, which most engines run under."""
    unusual = {name: values[1:] for name, values in scope.values.items() if len(values) > 1}
    others = {name: st.sampled_from(values) for name, values in unusual.items()}
    options: st.SearchStrategy[Options] = st.just({}) | st.fixed_dictionaries({}, optional=others)
    return st.builds(NewGame, st.just(scope.edition.name), options)


@st.composite
def _first_games(draw: st.DrawFn) -> NewGame:
    machine: EngineMachine = draw(st.runner())
    return draw(machine._new_games)


@st.composite
def _steps(draw: st.DrawFn) -> Action | NewGame:
    """Draw an action or a new game. They share a rule, as Hypothesis disables rules at random."""
    machine: EngineMachine = draw(st.runner())
    candidates = draw_candidates(draw, machine._walks[-1].scope, machine.state)
    return draw(st.sampled_from(candidates)) if candidates else draw(machine._new_games)


class _RemoteEngine:
    """This class makes a command or a URL look like an engine object."""

    def __init__(self, target: CheckTarget, timeouts: Timeouts) -> None:
        self.launcher = Launcher(target, timeouts, None)

    def start(self) -> Greeting:
        self.session = self.launcher.start()
        return self.session.greeting

    def exchange(self, request: bytes) -> bytes:
        try:
            self.session.send([request])
            return self.session.receive()
        except EngineError as error:
            error.log = error.log or self.session.log()
            raise _as_assertion(error) from None

    def handle(self, request: dict[str, Any], /) -> dict[str, Any]:
        reply: dict[str, Any] = msgspec.json.decode(self.exchange(msgspec.json.encode(request)))
        return reply


def _as_assertion(error: EngineError) -> AssertionError:
    return AssertionError(f"{sentence(error.cause)} {error.hint}\n{error.log}".strip())


class EngineMachine(RuleBasedStateMachine):
    """Subclass this, set `make_engine`, `command` or `url`, and add rules and invariants.

    Each reply is judged as in a check. Every example starts with a fresh engine or process.
    """

    make_engine: ClassVar[Callable[[], Engine] | None] = None
    command: ClassVar[Command | None] = None
    url: ClassVar[str | None] = None
    timeout: ClassVar[float] = 10
    """A command or a URL has this many seconds for each reply."""
    editions: ClassVar[str | Iterable[str]] = ()
    """By default, all that the engine declares are played."""
    level: ClassVar[Level] = "guard"
    specs: ClassVar[str | PathLike[str] | Iterable[str | PathLike[str]]] = ()

    engine: Engine
    reply: dict[str, Any]
    """This is the engine's last reply."""

    def __init__(self) -> None:
        super().__init__()
        options = CheckOptions(level=self.level, timeout=self.timeout)
        validate(options)
        self._remote: _RemoteEngine | None = None
        try:
            greeting = self._start_engine(options.timeouts)
            self._scopes = self._scopes_for(greeting, options)
        except BaseException:  # Hypothesis calls no teardown for a machine that was never made.
            self._stop_engine()
            raise
        self._new_games = st.one_of([_new_games(scope) for scope in self._scopes.values()])
        self._judge = Judge(lambda warning: None)
        self._judge.omits = omissions(greeting)
        self._walks: list[Walk] = []
        self._last_id = 1

    @property
    def state(self) -> State:
        """Return the reference's state of the game in play."""
        return self._walks[-1].state

    @property
    def game(self) -> Game:
        """Return the game in play, so far."""
        return game_of(_snapshot(self._walks[-1]))

    @initialize(game=_first_games())
    def start(self, game: NewGame) -> None:
        """Start a game, on the same engine as any before it."""
        scope = self._scopes[game.edition]
        walk = Walk(scope, {**scope.usual, **game.options})
        self._walks.append(walk)
        self._send(New(id=self._last_id + 1, edition=game.edition, options=dict(walk.game.options)))

    @rule(step=_steps())
    def play(self, step: Action | NewGame) -> None:
        """Send an action, legal or not, and judge the reply. A rule of your own may call this."""
        if isinstance(step, NewGame):
            self.start(step)
            return
        walk = self._walks[-1]
        outcome = apply(walk.state, step)
        if missing := walk.scope.obstacle_to(walk.state, step, outcome):
            raise InputError(f"to send {step!r} needs {missing}", "Give your rule a precondition.")
        walk.take(step, outcome)
        self._send(Act(id=self._last_id + 1, action=step))

    def teardown(self) -> None:
        """Stop the engine, and note the Replay command, which shows with a falsifying example."""
        self._stop_engine()
        if not self._walks or not currently_in_test_context():  # As in a pasted example.
            return
        reached: set[AnyEvent] = set()
        argv = ["c4spec", "replay"]
        for walk in self._walks:
            reached.update(*(outcome.events for outcome in walk.trace))
            argv += ["--case", write_case(_snapshot(walk).case)]
        for ending in _ENDINGS:
            if ending in reached:
                event(ending.meaning)
        for edition in dict.fromkeys(walk.scope.edition for walk in self._walks):
            if edition.name not in edition_names():
                argv += ["--spec", edition.origin.file]
        argv += self._remote.launcher.target.arguments if self._remote else ("--", "COMMAND")
        note(f"# {command_line(argv)}")

    def _start_engine(self, timeouts: Timeouts) -> Greeting:
        make_engine, address = type(self).make_engine, self.command or self.url
        sources = [source for source in (make_engine, self.command, self.url) if source]
        try:
            if len(sources) == 1 and address:
                self.engine = self._remote = _RemoteEngine(target_of(address), timeouts)
                return self._remote.start()
            if len(sources) == 1 and callable(make_engine):
                self.engine = make_engine()
                return read_greeting(self._exchange(HELLO))
        except EngineError as error:
            raise _as_assertion(error) from None
        cause = f"{type(self).__name__} must name exactly one engine"
        raise InputError(cause, "Set make_engine to a class or factory, or set command or url.")

    def _stop_engine(self) -> None:
        if self._remote:
            self._remote.launcher.close()

    def _scopes_for(self, greeting: Greeting, options: CheckOptions) -> dict[str, Scope]:
        known = load_with_specs(self.specs)
        names = as_tuple(self.editions) or [name for name in known if name in greeting.editions]
        if not names:
            raise InputError("the engine declares no edition that c4spec knows", "See its hello.")
        return {
            name: scope_for(greeting, find_edition(name, known), known, options) for name in names
        }

    def _send(self, request: New | Act) -> None:
        """Send a request for the last step of the game in play, and judge the reply."""
        self._last_id = request.id
        line = self._exchange(msgspec.json.encode(request))
        script = _snapshot(self._walks[-1])
        number = len(script.case.actions)
        difference = self._judge.reply(script, number, line, request.id)
        wrong = difference or next(iter(contradictions_of(script, [line], number)), None)
        if wrong:
            broken = [f"It breaks {name}: {TEXTS[name]}" for name in broken_properties(wrong)]
            raise AssertionError(" ".join(filter(None, (wrong.message, wrong.hint, *broken))))
        self.reply = msgspec.json.decode(line)

    def _exchange(self, request: bytes) -> bytes:
        if self._remote:
            return self._remote.exchange(request)
        return msgspec.json.encode(self.engine.handle(msgspec.json.decode(request)))


def _snapshot(walk: Walk) -> Script:
    return Script(Case(walk.scope.edition, walk.game.options, tuple(walk.actions)), [*walk.trace])

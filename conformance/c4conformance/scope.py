"""A scope says what may be sent to an engine, and a walk builds a case within a scope.

The sweeps and the shrinker use the same test, so neither can send what the other could not.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import (
    Case,
    Level,
    Trace,
    features_of,
    flaw_of,
    is_defined,
    opening,
    play,
    size_of,
    with_teammate,
)
from c4reference.actions import FEATURE_ACTIONS, Action, Choose, Drop, Place, Undo
from c4reference.edition import Edition, Options, Value, spell
from c4reference.events import AnyEvent, ErrorCode
from c4reference.game import apply, start
from c4reference.model import Game, Outcome, State
from c4reference.protocol.fields import Aspect, view

SERVICES = frozenset({"load", "copy", "another", "redo", "suggest"})
"""A service is a feature that programs offer but the physical game lacks, such as `load`.

They have examples and sweeps of their own, so an engine that declares none of them spends no step
on them.
"""


class Scope(Struct, frozen=True, eq=False):
    """A scope is the part of an edition that an engine declares and the user asks for."""

    edition: Edition
    values: Mapping[str, tuple[Value, ...]]
    """The values that may be sent for each option. The default comes first, if it is included."""
    features: frozenset[str]
    level: Level = "guard"
    others: tuple[Edition, ...] = ()
    """These are the engine's other editions, whose moves it must refuse in this one."""
    waived: frozenset[str] = frozenset()

    @property
    def usual(self) -> dict[str, Value]:
        """Return the options that the engine most likely runs under."""
        return {name: values[0] for name, values in self.values.items()}

    def covers(self, options: Options) -> bool:
        """Say whether all of these option values may be sent."""
        return not self.substitutes(options)

    def substitutes(self, options: Options) -> dict[str, Value]:
        """Return the usual value for each of these options whose own value may not be sent."""
        usual = self.usual
        return {name: usual[name] for name in options if options[name] not in self.values[name]}

    def obstacle_to(self, state: State, action: Action, outcome: Outcome) -> str | None:
        """Return what sending this action needs, such as "the feature undo", or None if nothing."""
        if outcome.ok and type(action) is Drop and not action.player and action.row is None:
            return None  # Most steps are of this kind.
        for feature in features_of(action):
            if feature not in self.features:
                return f"the feature {feature}"
        # `flaw_of` is slow, and the only flawed action that the rules may accept is a `Choose`.
        may_be_flawed = not outcome.ok or isinstance(action, Choose)
        is_flawed = may_be_flawed and flaw_of(state.game, action)
        if is_flawed or with_teammate(state, action) is not action:
            return "an action that the protocol does not allow here"
        if outcome.ok:
            return None
        if outcome.errors[0] is ErrorCode.ILLEGAL_ACTION and not self._is_foreign(action.type):
            return "a second edition, with other moves"
        if self.level == "play":
            return "illegal actions"
        if not is_defined(state, action, outcome):
            return "an action that the protocol leaves undefined"
        return "a waived rule" if self.waived and self._is_waived(outcome) else None

    def _is_foreign(self, action_type: str) -> bool:
        """Say whether another of the engine's editions has this type of move."""
        return action_type not in FEATURE_ACTIONS and any(
            action_type in start(other).game.action_types for other in self.others
        )

    def _is_waived(self, refusal: Outcome) -> bool:
        """Say whether only waived rules require this refusal. If so, the action is not sent."""
        rules = self.edition.rules_for(refusal.events)
        deciding = {rule.id for rule in rules if Aspect.OK in rule.decides}
        return bool(deciding) and deciding <= self.waived


def usable_features(features: Iterable[str]) -> frozenset[str]:
    """Return the declared features that can be used. Without undo there is nothing to redo."""
    declared = frozenset(features)
    return declared if "undo" in declared else declared - {"redo"}


def full_scope(edition: Edition, level: Level = "guard", others: Iterable[Edition] = ()) -> Scope:
    """Return the scope of an engine that declares every option and feature."""
    values = {name: option.values for name, option in edition.options.items()}
    features = frozenset(start(edition).game.settings.feature_names)
    others = tuple(other for other in others if other is not edition)
    return Scope(edition, values, features, level, others)


class Script:
    """A script is a case that may be sent, together with its outcomes on the reference.

    The trace and the events are computed lazily, unless they are given.
    """

    def __init__(
        self,
        case: Case,
        trace: Trace | None = None,
        events: list[tuple[AnyEvent, ...]] | None = None,
        forecast: bytes = b"",
    ) -> None:
        self.case = case
        self.forecast = forecast
        """The expected replies, if another process has encoded them. They save replaying it."""
        if trace is not None:
            self.trace = trace
        if events is not None:
            self.events = events

    @cached_property
    def trace(self) -> Trace:
        return play(self.case)

    @cached_property
    def events(self) -> list[tuple[AnyEvent, ...]]:
        return [outcome.events for outcome in self.trace]

    @property
    def before(self) -> State:
        """Return the state before the last step."""
        return self.trace[max(0, len(self.trace) - 2)].state

    @property
    def outcome(self) -> Outcome:
        """Return the outcome of the last step."""
        return self.trace[-1]

    @property
    def is_guard(self) -> bool:
        """Say whether any action is refused."""
        return not all(outcome.ok for outcome in self.trace)

    @property
    def size(self) -> tuple[int, int]:
        return size_of(self.case)

    def moves(self) -> Iterator[tuple[State, Action, Outcome]]:
        """Yield each action, with the state before it and its outcome."""
        for number, action in enumerate(self.case.actions):
            yield self.trace[number].state, action, self.trace[number + 1]

    def until(self, step: int) -> "Script":
        """Return the script as far as this step, where 0 is the start."""
        case = self.case
        expected = case.expected and case.expected[: step + 1]
        shorter = Case(case.edition, case.options, case.actions[:step], case.source, expected)
        return Script(shorter, self.trace[: step + 1])


def script_of(case: Case) -> Script:
    return Script(case, play(case))


_drop = lru_cache(Drop)  # Shared, since a run holds a million drops of only a few values.


def move_to(game: Game, index: int) -> Action:
    """Return the plain move that is meant to put a disc in this space of a grid."""
    if game.settings.moves.drop:
        return _drop(index % game.layout.columns)
    return Place(game.layout.space(index), None)


class Walk:
    """A walk builds a case one action at a time, and plays each on the reference."""

    def __init__(self, scope: Scope, options: Options) -> None:
        self.scope = scope
        self.state = start(scope.edition, **options)
        self.game = self.state.game
        self.actions: list[Action] = []
        self.trace = [opening(self.state)]

    def peek(self, action: Action) -> Outcome | None:
        """Return what would come of an action, or None if it may not be sent."""
        outcome = apply(self.state, action)
        return None if self.scope.obstacle_to(self.state, action, outcome) else outcome

    def legal(self, action: Action) -> Outcome | None:
        """Return what would come of an action, if it is legal and may be sent."""
        outcome = apply(self.state, action)
        if not outcome.ok or self.scope.obstacle_to(self.state, action, outcome):
            return None
        return outcome

    def take(self, action: Action, outcome: Outcome | None) -> bool:
        """Add an action with the outcome that `peek` or `legal` gave, if there was one."""
        if outcome is None:
            return False
        self.actions.append(action)
        self.trace.append(outcome)
        self.state = outcome.state
        return True

    def send(self, action: Action) -> bool:
        """Add the action, legal or not, if it may be sent."""
        return self.take(action, self.peek(action))

    def play(self, action: Action) -> bool:
        """Add the action if it is legal and may be sent."""
        return self.take(action, self.legal(action))

    def probe(self, action: Action) -> bool:
        """Add an illegal action, provided that it may be sent and does not forfeit the game."""
        outcome = self.peek(action)
        if outcome is None or outcome.state is not self.state or outcome.ok:
            return False
        return self.take(action, outcome)

    def send_all(self, actions: Iterable[Action]) -> None:
        """Add each of these actions that may be sent, legal or not."""
        for action in actions:
            self.send(action)

    def play_first(self, actions: Iterable[Action]) -> bool:
        """Add the first of these actions that is legal and may be sent."""
        return any(map(self.play, actions))

    def take_back_and_replay(self, most: int) -> None:
        """Undo up to `most` moves, and then make them again."""
        moves: list[Action] = []
        while len(moves) < most:
            before = self.state.control
            if not self.play(Undo()):
                break
            changed = [n for n, owner in enumerate(self.state.control) if owner != before[n]]
            moves.append(move_to(self.game, changed[0]))
        for move in reversed(moves):
            self.play(move)

    def script(self, source: str) -> Script:
        """End the walk and hand over its trace, which a suspended sweep would keep in memory."""
        case = Case(self.scope.edition, self.game.options, tuple(self.actions), source)
        trace, self.trace = self.trace, []
        return Script(case, trace)


def fit(scope: Scope, case: Case) -> Script:
    """Return the case without the actions that may not be sent."""
    walk = Walk(scope, case.options)
    for action in case.actions:
        walk.send(with_teammate(walk.state, action))
    return walk.script(case.source)


def as_declared(scope: Scope, case: Case) -> Case:
    """Return the case under the engine's own option values, if that changes no outcome."""
    substitutes = scope.substitutes(case.options)
    if not substitutes:
        return case
    changed = replace(case, options={**case.options, **substitutes})
    for old, new in zip(play(case), play(changed), strict=True):
        if (old.ok, old.errors, view(old.state)) != (new.ok, new.errors, view(new.state)):
            return case
    return changed


def obstacle(scope: Scope, script: Script) -> str | None:
    """Return what sending this case needs, such as "the option first=yellow", or None."""
    for name in scope.substitutes(script.case.options):
        return f"the option {name}={spell(script.case.options[name])}"
    for before, action, outcome in script.moves():
        if missing := scope.obstacle_to(before, action, outcome):
            return missing
    return None

"""A case is a game to play: an edition, its options and a list of actions.

This module also reads and writes a case as one line, and says which actions the protocol allows.
"""

from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from c4conformance.text import shown
from c4reference.actions import (
    OPPONENT,
    Action,
    Call,
    Choose,
    ClaimDraw,
    Drop,
    DropPower,
    InAir,
    Launch,
    Load,
    Place,
    Pop,
    Redo,
    Settle,
    Suggest,
    Swap,
    Switch,
    Undo,
)
from c4reference.edition import Edition, Options, Value, spell
from c4reference.errors import InputError, closest, suggest
from c4reference.events import Event
from c4reference.game import apply, start
from c4reference.mechanics.forfeit import forfeits
from c4reference.mechanics.launch import teammate
from c4reference.model import NOBODY, Game, Outcome, State
from c4reference.names import PLAIN_CHECKER
from c4reference.notation import parse_actions, write_actions
from c4reference.spec.loader import is_path

Level: TypeAlias = Literal["play", "guard"]

_INT32 = range(-(2**31), 2**31)

_PLAYER_IS_OPTIONAL = (Drop, DropPower, Pop, Place, Swap, ClaimDraw)


class Expected(Struct, frozen=True):
    """The reply that a fixture expects at one step, in the protocol's format."""

    ok: bool
    state: dict[str, Any]
    errors: tuple[str, ...] = ()
    winning_runs: tuple[tuple[tuple[int, int], ...], ...] = ()
    moves: tuple[Action, ...] = ()
    """After `suggest`, these are the right answers."""


class Case(Struct, frozen=True):
    """A case is a game to play. Any chance outcomes are written into its actions beforehand."""

    edition: Edition
    options: Options  # Every option has a value here.
    actions: tuple[Action, ...]
    source: str = ""  # The name of the sweep, example or fixture that made it.
    expected: tuple[Expected, ...] | None = None
    """A fixture's expected replies, one for each step, which override the reference's."""

    def with_actions(self, actions: Iterable[Action]) -> "Case":
        return Case(self.edition, self.options, tuple(actions), self.source)

    def with_action(self, number: int, action: Action) -> "Case":
        """Return the case with another action in place of the one at this index."""
        return self.with_actions((*self.actions[:number], action, *self.actions[number + 1 :]))

    def with_options(self, changes: Options) -> "Case":
        return Case(self.edition, {**self.options, **changes}, self.actions, self.source)

    @property
    def steps(self) -> int:
        """Count the replies: one for `new`, and one for each action."""
        return len(self.actions) + 1


Trace: TypeAlias = list[Outcome]
"""A trace holds the start of a case, and then the outcome of each action."""


def opening(state: State) -> Outcome:
    """Return the first entry of a trace that starts in this state."""
    return Outcome(True, state, (), (Event.NEW,))


def play(case: Case) -> Trace:
    """Play a case on the reference."""
    trace = [opening(start(case.edition, **case.options))]
    for action in case.actions:
        trace.append(apply(trace[-1].state, action))
    return trace


def level_of(trace: Trace) -> Level:
    """Return the level that a game needs: `guard` if any action is refused."""
    return "play" if all(outcome.ok for outcome in trace) else "guard"


def features_of(action: Action) -> list[str]:
    """Return the features that an engine must declare before it is sent this action."""
    if isinstance(action, Switch):  # The earlier `copy` or `another` has needed the feature.
        return []
    if action.features:
        return list(action.features)
    features = []
    if action.player and isinstance(action, _PLAYER_IS_OPTIONAL):
        features.append("player")
    if isinstance(action, Drop) and action.row is not None:
        features.append("row")
    return features


def flaw_of(game: Game, action: Action) -> str | None:
    """Say how an action breaks the protocol's guarantees to engines, or return None."""
    for number in _numbers(action):
        if number is not None and number not in _INT32:
            return "has a number that does not fit 32 bits"
    if action.type not in game.action_types:
        return None
    match action:
        case Drop(row=int(row)) if not 0 <= row < game.layout.rows:
            return "names a row that the grid lacks"
        case Launch(checker=checker) | Settle(checker=checker) if checker not in game.kinds:
            return f"names the unknown checker {shown(checker, 40)}"
        case DropPower(checker=checker) if checker not in game.settings.powers:
            return f"names the unknown Power Checker {shown(checker, 40)}"
        case Choose(axis=str()) if any(power.pops for power in game.settings.powers.values()):
            return "must choose a space"
        case Choose(axis=axis, space=space) if (axis is None) == (space is None):
            return "must choose an axis or a space"
        case (
            Launch(tray=tray, space=space)
            | Settle(tray=tray, space=space)
            | Call(in_air=InAir(tray, space))
        ) if tray not in game.layout.surfaces and (tray, space) != (None, None):
            return f"lands on the unknown tray {shown(tray, 40)}"
    return None


def _numbers(action: Action) -> tuple[int | None, ...]:
    """Return every number that an action carries."""
    target = action.target
    match action:
        case Launch():
            return target.column, target.row, action.teammate
        case Place():
            return target.column, target.row, action.flip
        case Call(in_air=InAir(space=space)):
            return space or ()
    return target.column, target.row


def with_teammate(state: State, action: Action) -> Action:
    """Make a launch name a teammate if, and only if, its player has a team."""
    if not isinstance(action, Launch):
        return action
    holder = teammate(state, action.player)
    is_right = (holder is None) == (action.teammate is None)
    return action if is_right else replace(action, teammate=holder)


def by_opponent(action: Action) -> Action:
    """Return the same action with the other player named, if it names one."""
    if action.player is None:
        return action
    return replace(action, player=OPPONENT[action.player])


def reflected(number: int, size: int) -> int:
    """Mirror a column or row number. One off the board is unchanged, so it still fits 32 bits."""
    return size - 1 - number if 0 <= number < size else number


def mirrored(action: Action, columns: int) -> Action:
    """Return the same action on a board whose left and right have changed places."""
    return action.mapped(lambda space: (reflected(space[0], columns), space[1]))


def is_defined(state: State, action: Action, outcome: Outcome) -> bool:
    """Say whether the protocol defines this action's outcome. Undefined actions are not sent."""
    if isinstance(action, Undo | Redo) and state.forfeited:
        return False
    if isinstance(action, Load | Suggest | Switch):
        return outcome.ok
    if isinstance(action, Undo) and state.loaded:
        return outcome.ok
    if len(outcome.errors) > 1 and isinstance(action, Drop | Swap):
        return not any(forfeits(state, action, code) for code in outcome.errors)
    return True


def case_to_json(case: Case) -> dict[str, Any]:
    actions = msgspec.json.decode(msgspec.json.encode(case.actions))
    return {"edition": case.edition.name, "options": dict(case.options), "actions": actions}


def write_case(case: Case) -> str:
    """Write a case on one line, such as `classic first=yellow: d d e`. Defaults are left out."""
    words = [case.edition.name]
    for name, value in case.options.items():
        if value != case.edition.options[name].default:
            words.append(f"{name}={spell(value)}")
    return f"{' '.join(words)}: {write_actions(case.actions)}".rstrip()


def parse_case(text: str, editions: Mapping[str, Edition]) -> Case:
    """Read a case in the form that `write_case` gives."""
    head, colon, moves = text.partition(":")
    if not colon or not head.split():
        raise InputError("a case starts with its edition", "Write 'classic first=yellow: d d e'.")
    name, *settings = head.split()
    edition = find_edition(name, editions)
    options = dict(parse_option(setting, [edition]) for setting in settings)
    state, actions = start(edition, **options), []
    for written in parse_actions(moves):
        actions.append(with_teammate(state, written))
        state = apply(state, actions[-1]).state
    return Case(edition, state.game.options, tuple(actions), "command line")


def find_edition(name: str, editions: Mapping[str, Edition]) -> Edition:
    """Return the edition of this name, or raise an error that suggests another."""
    if name not in editions:
        raise InputError(f"there is no edition {name[:80]!r}", _hint_for_name(name, editions))
    return editions[name]


def _hint_for_name(name: str, editions: Mapping[str, Edition]) -> str:
    for edition in editions.values():
        if PurePath(edition.origin.file).name == PurePath(name).name:
            return f"Give the name that the file has under 'edition', which is {edition.name}."
    if is_path(name):
        return (
            f"That is a file: add it with --spec {name[:200]}, and give here the name that it has "
            "under 'edition'."
        )
    hint = suggest(name, editions)
    return hint if closest(name, editions) else f"{hint} Add one of your own with --spec FILE."


def parse_option(text: str, editions: Iterable[Edition]) -> tuple[str, Value]:
    """Read NAME=VALUE, for an option that at least one of the editions has."""
    name, equals, word = (part.strip() for part in text.partition("="))
    if not equals:
        raise InputError(f"{text[:80]!r} is not NAME=VALUE", "Write it as in first=yellow.")
    everything = [option for edition in editions for option in edition.options.values()]
    options = [option for option in everything if option.name == name]
    if not options:
        known = dict.fromkeys(option.name for option in everything)
        raise InputError(f"there is no option {name[:80]!r}", suggest(name, known))
    for option in options:
        for value in option.values:
            if spell(value).lower() == word.lower():
                return name, value
    hint = f"Its values are {options[0].describe_values()}."
    raise InputError(f"{name} cannot be {word[:80]!r}", hint)


def size_of(case: Case) -> tuple[int, int]:
    """Return the measure that shrinking minimises: the number of actions, then of oddities."""
    unusual = sum(value != case.edition.options[k].default for k, value in case.options.items())
    unusual += sum(map(_count_oddities, case.actions))
    # The last action weighs most, since an oddity there gets a special rule blamed.
    return len(case.actions), unusual + 3 * sum(map(_count_oddities, case.actions[-1:]))


def _count_oddities(action: Action) -> int:
    if isinstance(action, Drop):
        return (action.player is not None) + (action.row is not None) + (abs(action.column) > 32)
    if isinstance(action, Swap | DropPower):
        return 1 + (action.player is not None)
    if isinstance(action, Load):
        return sum(len(row) - row.count(NOBODY) for row in action.board)
    return isinstance(action, Launch) and action.checker != PLAIN_CHECKER

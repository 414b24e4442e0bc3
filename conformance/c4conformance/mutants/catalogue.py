"""This module reads the tables of mutants, and runs a mutant as an engine."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from c4conformance.mutants import faults
from c4conformance.mutants.kit import Play, accepted, restart
from c4conformance.scope import SERVICES
from c4reference import game
from c4reference.actions import Action, NextRound
from c4reference.edition import Edition, Options, Value
from c4reference.engine import Message, ReferenceEngine
from c4reference.errors import InputError, closest
from c4reference.events import ErrorCode
from c4reference.house_rules import in_force
from c4reference.model import Outcome, State
from c4reference.spec.strict_yaml import parse_yaml

Faults: TypeAlias = str | dict[str, Any]
"""This is the name of a fault, or several names in order, each with its argument or null."""

_FAMILIES = Path(__file__).parents[1] / "families"
_AFTER_CONDITIONS: dict[str, Callable[[State], object]] = {
    "draw": lambda state: state.round_result == "draw",
    "first_round": lambda state: state.round > 1,
    "forfeit": attrgetter("forfeited"),
    "line": attrgetter("lines"),
    "power": attrgetter("pending"),
    "swap": attrgetter("swapped"),
}


class Mutant(Struct, frozen=True, forbid_unknown_fields=True):
    """A mutant is a wrong engine, as one row of a table describes it.

    It departs from the reference in its settings, its start, its replies or some of its steps.
    """

    id: str = ""
    edition: str = ""
    family: str = ""
    """`id`, `edition` and `family` are filled in from the row's key, heading and folder."""
    like: str | None = None
    """This is the id of another edition's mutant to copy. The row then needs no other key."""
    rule: str = ""
    """This is the id of the rule that it breaks."""
    text: str = ""
    has_services: bool = False
    """The engine declares the features in `SERVICES`, such as `load`, only if this is true."""
    seen_in: str | None = None
    """This is the path, under github.com, of a real program that has the bug."""
    settings: dict[str, Any] = {}
    """These override the edition's settings, by their dotted paths."""
    start: Faults = {}
    """These faults change a new game. Their `play.before` is the previous game's last state."""
    reply: str | None = None
    """This names a function that changes, in place, the correct reply to `new` or `act`."""
    does: Faults = {}
    """These faults change each step that meets the conditions below."""
    when: str = ""
    """The step has all these events, when the reference plays it."""
    action: str | None = None
    """The step's action has this type."""
    after: str | None = None
    """The state before the step meets this condition, a key of `_AFTER_CONDITIONS`."""
    moves_made: int | None = None
    """The step comes after this many moves."""
    options: dict[str, Value] = {}
    """The game has these options."""


class MutantEngine(ReferenceEngine):
    """A MutantEngine plays one edition as a mutant does, and any others by their rules."""

    def __init__(self, mutant: Mutant, edition: Edition, others: Iterable[Edition] = ()) -> None:
        super().__init__({each.name: each for each in (edition, *others)})
        self.mutant = mutant
        self.edition = edition
        self.name = f"mutant {mutant.id}"
        self._events = frozenset(mutant.when.split())
        own_faults = import_module(f"c4conformance.families.{mutant.family}.mutants")
        self._faults = vars(faults) | vars(own_faults)

    def start(self, edition: Edition, options: Options) -> State:
        state = game.start(edition, **options)
        if edition is not self.edition:
            return state
        if self.mutant.settings:
            state = restart(state, self.mutant.settings)
        # A fault needs an action, and NextRound is the closest to starting a game.
        play = Play(self.state or state, NextRound(), accepted(state))
        return self._apply_faults(self.mutant.start, play).state

    def apply(self, state: State, action: Action) -> Outcome:
        correct, mutant = game.apply(state, action), self.mutant
        if (
            mutant.does
            and state.game.edition is self.edition
            and self._events.issubset(correct.events)
            and mutant.action in (None, action.type)
            and (mutant.after is None or _AFTER_CONDITIONS[mutant.after](state))
            and mutant.moves_made in (None, state.moves_made)
            and mutant.options.items() <= state.game.options.items()
        ):
            return self._apply_faults(mutant.does, Play(state, action, correct))
        return correct

    def handle(self, request: object) -> Message:
        reply = super().handle(request)
        if "features" in reply and not self.mutant.has_services:
            reply["features"] = [name for name in reply["features"] if name not in SERVICES]
        state = self.state
        if self.mutant.reply and "state" in reply and state and state.game.edition is self.edition:
            self._faults[self.mutant.reply](reply, state)
        return reply

    def _apply_faults(self, names: Faults, play: Play) -> Outcome:
        """Apply the named faults in order, each to the outcome of the one before."""
        arguments = {names: None} if isinstance(names, str) else names
        for name, argument in arguments.items():
            fault = self._faults[name]
            wrong = fault(play) if argument is None else fault(play, argument)
            if isinstance(wrong, State):
                wrong = replace(play.outcome, state=wrong)
            play = replace(play, outcome=wrong or play.outcome)
        return play.outcome


def _read_table(path: Path) -> dict[str, dict[str, Mutant]]:
    table = parse_yaml(path.read_text(encoding="utf-8"), str(path)).data
    return msgspec.convert(table, dict[str, dict[str, Mutant]])


def _read_catalogue() -> dict[str, Mutant]:
    mutants: dict[str, Mutant] = {}
    for path in sorted(_FAMILIES.glob("*/mutants.yaml")):
        for edition, rows in _read_table(path).items():
            for name, row in rows.items():
                assert name not in mutants, f"two mutants have the id {name}"
                mutant = replace(row, family=path.parent.name)
                if row.like:
                    mutant = replace(mutants[row.like], seen_in=None)
                mutants[name] = replace(mutant, id=name, edition=edition)
    return mutants


MUTANTS = _read_catalogue()
ALL = tuple(MUTANTS.values())
_BY_HOUSE_RULE = _read_table(_FAMILIES / "grid" / "house_mutants.yaml")


def house_mutants(edition: Edition) -> Iterator[Mutant]:
    """Yield, for each house rule, a mutant that ignores it and those of `house_mutants.yaml`."""
    for house_rule in in_force(edition.settings(edition.defaults)):
        setting, owner = house_rule.setting, edition.owner(*house_rule.path)
        assert owner is not None
        text, slug = f"Plays as if {setting} were not set.", re.sub("[._]", "-", setting)
        rows = {f"ignores-{slug}": Mutant(text=text, settings={setting: house_rule.plain[0]})}
        for name, row in (rows | _BY_HOUSE_RULE.get(setting, {})).items():
            full_name = f"{edition.name}-{name}"
            yield replace(row, id=full_name, edition=edition.name, family="grid", rule=owner.id)


def mutants_of(editions: Iterable[Edition]) -> dict[str, Mutant]:
    """Return the catalogue, and with it the mutants of these editions' house rules."""
    mutants = dict(MUTANTS)
    for edition in editions:
        mutants |= {mutant.id: mutant for mutant in house_mutants(edition)}
    return mutants


def find_mutant(name: str, editions: Iterable[Edition] = ()) -> Mutant:
    mutants = MUTANTS if name in MUTANTS else mutants_of(editions)
    if name not in mutants:
        match = closest(name, mutants)
        hint = f"Did you mean {match!r}?" if match else "List them with c4spec mutants --list."
        raise InputError(f"there is no mutant {name[:80]!r}", hint)
    return mutants[name]


def mutant_engine(mutant: Mutant, editions: Mapping[str, Edition]) -> MutantEngine:
    """Return a mutant's engine. It plays other editions only if its bug is to take their moves."""
    edition = editions[mutant.edition]
    when = edition.rules[mutant.rule].when
    needs_others = any(ErrorCode.ILLEGAL_ACTION in events for events in when)
    return MutantEngine(mutant, edition, editions.values() if needs_others else ())

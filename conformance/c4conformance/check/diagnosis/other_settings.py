"""This module finds a bug that amounts to a setting with another value, such as three in a line.

Each other value of each setting is a hypothesis. It stands if the engine does all that it predicts.
"""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.inspect import BoolType, IntType, LiteralType, StructType, Type, UnionType, type_info
from msgspec.structs import replace

from c4conformance.case import Case, Trace, opening
from c4conformance.check.diagnosis.lab import Lab
from c4conformance.check.judging.comparing import fits_trace
from c4conformance.check.judging.difference import Difference
from c4conformance.scope import Scope
from c4reference.edition import Edition, Rule, SettingPath, Value, spell
from c4reference.game import apply, start_with
from c4reference.house_rules import HOUSE_RULES
from c4reference.legal import legal_actions
from c4reference.model import Outcome
from c4reference.protocol.fields import WINNING_SPACES, Aspect, View, all_fields, view
from c4reference.settings import MAX_SPACES_A_SIDE, Settings

_FIXED_GROUPS = ("features", "powers", "moves")
"""These groups of settings say which actions there are. Only an option may vary them."""
_POWER_LIMITS = ("second_wins", "wins", "enters_full", "reach", "needs_target")
"""These settings of a power may vary even so, as they say only when its actions are legal."""


class OtherSetting(Struct, frozen=True):
    """An OtherSetting is a change of settings under which the engine's replies would be right."""

    changes: Mapping[SettingPath, Value | None]  # None unsets a setting.
    rule: Rule
    option: tuple[str, Value] | None = None  # An option's value that has just the same effect.
    is_one_of_many: bool = False  # Other values fit too: seeing no line fits lengths 8 and 9.

    def play(self, case: Case) -> Trace | None:
        """Play a case under the changed settings. Return None if they make no game."""
        try:
            settings = case.edition.settings(case.options, self.changes)
            if "unlimited" in self.changes.values() and "supply" in all_fields(settings):
                return None  # It would predict no supply at all, and so fit any.
            trace = [opening(start_with(case.edition, case.options, settings))]
            for action in case.actions:
                trace.append(apply(trace[-1].state, action))
        except (msgspec.ValidationError, LookupError):  # Such as a set-up that is off the grid.
            return None
        return trace

    def explains(self, difference: Difference) -> bool:
        trace = self.play(difference.case) if _is_about_rules(difference) else None
        return trace is not None and fits_trace(difference, trace)

    def allows_a_move(self, case: Case) -> bool:
        """Say whether a first move is legal. If not, the setting would fit any refusal."""
        trace = self.play(case.with_actions(()))
        return bool(trace and legal_actions(trace[0].state))

    def hint(self, scope: Scope) -> str:
        """Tell the author what the engine seems to play by, and how to declare that."""
        if None in self.changes.values():
            return f"Its replies fit the game without the house rule {self.rule.id}."
        if self.option is None:
            changes = [f"{'.'.join(path)}: {spell(value)}" for path, value in self.changes.items()]
            change = " and ".join(changes)
            return f"Its replies fit the rules with one setting changed, to {change}."
        name, value = self.option
        declaration = json.dumps({name: [value]})[1:-1]
        if len(scope.values[name]) > 1:
            return (
                f"The engine plays as if {name} were {spell(value)}, though another value is sent. "
                f"Honour the option, or declare only {name}: {spell(value)} ({declaration})."
            )
        return (
            "The engine's replies are right under another value of an option. If that is meant, "
            f"declare {name}: {spell(value)} in its hello ({declaration})."
        )


def other_setting_of(lab: Lab, difference: Difference) -> OtherSetting | None:
    """Find the change of setting that explains the difference, and the most other failures too."""
    if not _is_about_rules(difference):
        return None
    best, best_support = None, 0
    for candidate in _candidates(difference.edition):
        if not (candidate.explains(difference) and candidate.allows_a_move(difference.case)):
            continue
        support = _support(lab, candidate)
        if support > best_support:
            best, best_support = candidate, support
        is_tied = best and support == best_support and candidate.changes != best.changes
        if best and is_tied and candidate.changes.keys() == best.changes.keys():
            best = replace(best, is_one_of_many=True)
    return best


def _is_about_rules(difference: Difference) -> bool:
    return difference.reply is not None and difference.aspect != Aspect.FORM


def _support(lab: Lab, candidate: OtherSetting) -> int:
    """Count the control failures that a candidate predicts, or 0 if one prediction is false."""
    support = 0
    for played in lab.controls:
        script, right_count = played.script, len(played.replies)
        trace = candidate.play(script.until(right_count).case)
        if trace is None:
            continue
        for real, supposed in zip(script.trace[:right_count], trace, strict=False):
            if _visible_state(real, played.fields) != _visible_state(supposed, played.fields):
                return 0
        if played.difference and _is_about_rules(played.difference):
            support += fits_trace(played.difference, trace)
    return support


def _visible_state(outcome: Outcome, fields: tuple[str, ...]) -> tuple[bool, View]:
    """Return what a reply shows, less the winning spaces, for which several answers are right."""
    return outcome.ok, view(outcome.state, fields) | {WINNING_SPACES.name: None}


def _candidates(edition: Edition) -> Iterator[OtherSetting]:
    """Yield each change of one setting. Options come first, as they are legitimate variants."""
    teams = edition.options_for("turns", "teams")  # Under other teams the actions are malformed.
    for name, option in edition.options.items():
        paths = edition.following(name)
        if paths and name not in teams and (rule := edition.owner(*paths[0])):
            for value in option.values:
                yield OtherSetting(dict.fromkeys(paths, value), rule, (name, value))
    for rule in edition.rules.values():
        house_settings = []
        for path, setting in rule.sets.items():
            if any(house_rule.is_set_by({path: setting}) for house_rule in HOUSE_RULES):
                house_settings.append(path)
        if house_settings:
            yield OtherSetting(dict.fromkeys(house_settings), rule)
        for path, setting in rule.sets.items():
            may_vary = path[0] not in _FIXED_GROUPS or path[-1] in _POWER_LIMITS
            if may_vary and setting not in (None, {}):
                for other in _values(_type_at(path)):
                    yield OtherSetting({path: other}, rule)


def _type_at(path: SettingPath) -> Any:
    kind: Any = type_info(Settings)
    for name in path:
        if isinstance(kind, StructType):
            kind = next(field.type for field in kind.fields if field.name == name)
        else:
            kind = kind.value_type
        kind = getattr(kind, "type", kind)  # Unwrap msgspec's Metadata around a described type.
    return kind


def _values(kind: Type) -> list[Value]:
    """List the values that a setting of this type can have."""
    match kind:
        case BoolType():
            return [False, True]
        case LiteralType():
            return [value for value in kind.values if value is not None]
        case IntType():
            return list(range(kind.ge or 0, MAX_SPACES_A_SIDE + 1))
        case UnionType():
            return [value for member in kind.types for value in _values(member)]
    return []

"""This module finds rules whose text may say one thing while the edition does another.

The text cannot be checked. But a rule is in doubt if its setting has no effect, if no setting or
example backs it, or if a setting that it presumes has changed since it was written.
"""

from functools import lru_cache

from msgspec import Struct

from c4reference.edition import Edition, Origin, Rule, is_under
from c4reference.spec.loader import ROOT_BASE
from c4reference.spec.setting_paths import dotted, usual_values, within


class Doubt(Struct, frozen=True):
    """A doubt is a reason to think that a rule's text is not what the edition plays."""

    cause: str
    """This completes a sentence that starts with the rule's id."""
    hint: str
    origin: Origin


_PREREQUISITES = {
    "board.control": "trays",
    "board.touching": "Power Checkers on trays",
    "moves.flips": "moves.place",
    "moves.popped": "moves.pop",
    "moves.settle_in_choice": "Power Checkers on trays",
    "lines.judged": "powers",
    "lines.again": "Power Checkers on trays",
    "lines.spoilt_by": "moves.call",
    "lines.both": "a move that shifts discs",
    "draws.repetition": "moves.pop",
    "draws.full_board": "a grid",
    "rounds.ends": "rounds.best_of",
    "rounds.drawn": "rounds.best_of",
    "faults.column_full": "moves.drop",
    "faults.bad_column": "moves.drop",
    "faults.bad_swap": "moves.swap",
}
"""Each of these settings does nothing without its prerequisite: a setting, or a phrase below."""
_PHRASES = {
    "trays": ["moves.launch"],
    "a grid": ["moves.drop", "moves.place"],
    "Power Checkers on trays": ["launches_powers"],
    "a move that shifts discs": ["moves.pop", "moves.flips", "moves.launch", "powers"],
}
"""A game meets each of these prerequisites if it has any of the settings listed."""


@lru_cache(maxsize=64)
def doubts(edition: Edition) -> dict[str, Doubt]:
    """Return the doubts by rule. No check can show that an engine keeps one of these rules."""
    found = {}
    for rule in edition.rules.values():
        if rule.unchecked or rule.home == ROOT_BASE.stem:
            continue
        if doubt := _without_effect(edition, rule) or _unbacked(rule) or outdated(edition, rule):
            found[rule.id] = doubt
    return found


def _without_effect(edition: Edition, rule: Rule) -> Doubt | None:
    """Return a doubt if the rule changes a setting that has no effect in this edition."""
    if rule.home != edition.name:
        return None
    for name in map(dotted, rule.changes):
        needed = _PREREQUISITES.get(name)
        if needed and not edition.settings(edition.defaults).has(*_PHRASES.get(needed, [needed])):
            cause = f"sets {name}, which does nothing without {needed}"
            return Doubt(cause, "Leave it out, or extend an edition that has that.", rule.origin)
    return None


def _unbacked(rule: Rule) -> Doubt | None:
    if rule.is_held:
        return None
    hint = (
        "Words alone change nothing in play. Give it 'sets' or an example, or say under "
        "'unchecked' why no program can check it."
    )
    return Doubt("has no setting or example to hold its words", hint, rule.origin)


def outdated(edition: Edition, rule: Rule) -> Doubt | None:
    """Return a doubt if a setting that the rule presumes has changed since it was written."""
    if not rule.presumes:
        return None
    now = within(usual_values(edition.rules.values(), edition.options), rule.presumes)
    paths = sorted(now.keys() | rule.presumed.keys())
    changed = next((path for path in paths if now.get(path) != rule.presumed.get(path)), None)
    if changed is None:
        return None
    group = next(group for group in rule.presumes if is_under(changed, group))
    hint = f"It says: “{rule.text}” Replace it, with words and an example that hold here."
    cause = f"was written for {rule.home}, and {dotted(group)} has changed since"
    return Doubt(cause, hint, edition.origin_of(*changed))

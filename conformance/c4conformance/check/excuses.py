"""An excuse is why a bug does not fail a run: it is a known failure, or its rule is left out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum

from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.check.diagnosis.bug import Bug, are_one_fault
from c4conformance.check.diagnosis.evidence import SOMETHING_MORE
from c4conformance.check.diagnosis.suspects import deciders_of, rules_of_broken_properties, suspects
from c4conformance.check.diagnosis.traits import traits_of
from c4conformance.check.judging.difference import CaseStep, Difference
from c4conformance.check.report import Report
from c4conformance.scope import Scope, obstacle, script_of
from c4conformance.store.known import Known
from c4reference.edition import Edition
from c4reference.errors import InputError, closest
from c4reference.protocol.fields import Aspect
from c4reference.protocol.messages import Greeting

# A listed game was shrunk to within a few actions of the shortest. If its bug now shows in a game
# this much shorter, and by more than those few, the bug is a wider one.
_FAR_SHORTER = 0.6
_A_FEW_ACTIONS = 2


class LeftOut(Enum):
    """These are the ways in which the user's flags leave a rule out."""

    WAIVED = "waived"
    NOT_SELECTED = "not selected"


class Excuses:
    """This class holds one edition's excuses. An entry is one item of the known-failure list."""

    def __init__(self, scope: Scope, selected: frozenset[str], entries: Iterable[Known]) -> None:
        self.scope = scope
        self.selected = selected
        self.entries = [entry for entry in entries if entry.edition == scope.edition.name]
        self.listed: dict[Bug, Known] = {}  # The bugs that the entries' own games show.

    def games(self, editions: Mapping[str, Edition]) -> Iterator[tuple[Known, Sequence[Case]]]:
        """Yield each entry whose games can be sent, with those games."""
        for entry in self.entries:
            if entry.case and not why_stale(entry, editions):
                cases = entry.cases(editions)
                is_ours = all(case.edition is self.scope.edition for case in cases)
                if is_ours and not any(obstacle(self.scope, script_of(case)) for case in cases):
                    yield entry, cases

    def admit(self, entry: Known, bug: Bug) -> bool:
        """Excuse the bug that an entry's game shows, if it is the listed bug. Say whether it is."""
        found = bug.difference
        if entry.symptom not in (None, found.symptom_id) or not _covers(entry, bug, found):
            return False
        if entry.needs is None and _is_wider(bug, found.step):
            return False
        self.listed[bug] = entry
        return True

    def excuse(self, bug: Bug, difference: Difference | None = None) -> Known | LeftOut | None:
        """Return the excuse for a bug, or for one of its differences. None means the run fails."""
        difference = difference or bug.difference
        if bug.rule.id in self.scope.waived:
            return LeftOut.WAIVED
        broken = {rule.id for rule in (bug.rule, *bug.also)}
        # A crash or a malformed reply fails the run, whichever rules were selected.
        if self.selected and not broken & self.selected and difference.aspect != Aspect.FORM:
            return LeftOut.NOT_SELECTED
        if bug in self.listed and _covers(self.listed[bug], bug, difference):
            return self.listed[bug]
        # An entry with no `needs` excuses every bug that a report would group with its own,
        # since experiments around one game may find only a special case of the fault.
        for listed, entry in self.listed.items():
            is_covered = entry.needs is None and _covers_by_rule(entry, bug, bug.difference)
            is_same = is_covered and are_one_fault(listed, bug)
            if is_same and not _is_wider(bug, listed.difference.step):
                return entry
        for entry in self.entries:
            if not entry.case and _covers_by_rule(entry, bug, difference):
                return entry
        return None


def _covers(entry: Known, bug: Bug, difference: Difference) -> bool:
    """Say whether an entry excuses a difference that the bug of its own game explains."""
    is_same_rule = entry.rule == bug.rule.id
    if entry.needs is None:
        return is_same_rule or _covers_by_rule(entry, bug, difference)
    needs = set(entry.needs)
    if bug.conditions and bug.conditions.traits:  # These may be the need that was once unknown.
        needs.discard(SOMETHING_MORE)
    if is_same_rule and needs <= set(bug.needs):
        return True
    # The bug is wider than when it was listed, so excuse only steps that meet the entry's needs.
    traits = {trait.id for trait in traits_of(difference.step)}
    is_same_symptom = entry.symptom == difference.symptom_id
    return bool(entry.needs) and traits.issuperset(entry.needs) and is_same_symptom


def _covers_by_rule(entry: Known, bug: Bug, difference: Difference) -> bool:
    """Say whether an entry has the symptom, and any rule that could be blamed for it."""
    if entry.symptom not in (None, difference.symptom_id):
        return False
    rules = [bug.rule, *suspects(difference), *deciders_of(difference)]
    if not difference.is_legal and difference.aspect != Aspect.FORM:
        rules += deciders_of(difference, Aspect.OK)
    listed = difference.edition.rules.get(entry.rule)
    return listed in rules or listed in rules_of_broken_properties(difference)


def _is_wider(bug: Bug, listed: CaseStep) -> bool:
    """Say whether a bug shows far sooner than in the listed game, or with no illegal action."""
    if bug.conditions is None:
        return False
    smallest = bug.conditions.smallest
    length, shortest = len(listed.case.actions), len(smallest.case.actions)
    is_far_shorter = shortest < min(_FAR_SHORTER * length, length - _A_FEW_ACTIONS)
    return is_far_shorter or (listed.has_illegal_action and not smallest.has_illegal_action)


def why_stale(
    entry: Known, editions: Mapping[str, Edition], greeting: Greeting | None = None
) -> str | None:
    """Say why an entry cannot be tried, if it cannot."""
    if entry.edition not in editions:
        return _unknown_name_message("edition", entry.edition, editions)
    if entry.rule not in editions[entry.edition].rules:
        return _unknown_name_message("rule", entry.rule, editions[entry.edition].rules)
    if greeting and entry.edition not in greeting.editions:
        return "the engine does not declare the edition"
    try:
        entry.cases(editions)
    except InputError as error:
        return error.cause
    return None


def _unknown_name_message(kind: str, name: str, known: Iterable[str]) -> str:
    match = closest(name, known)
    return f"there is no such {kind}" + (f". Did you mean {match!r}?" if match else "")


def updated_entries(report: Report, old: Sequence[Known]) -> list[Known]:
    """Update a known-failure list. An entry is removed only if its game was played and passed."""
    fixed = {entry.key for entry in report.mended}
    entries = {entry.key: entry for entry in old if entry.key not in fixed}
    for failure in (*report.known_failures, *report.failures):
        for entry in failure.entries:
            kept = entries.get(entry.key)
            if kept is None:
                entries[entry.key] = entry
            elif kept.needs is None or failure in report.failures:
                entries[entry.key] = replace(entry, note=kept.note)
    return list(entries.values())

"""A `Bug` is one cause of differences. Bugs that prove to be one fault are reported as one."""

from collections.abc import Iterable

from msgspec import Struct

from c4conformance.case import Case
from c4conformance.check.diagnosis.evidence import Conditions
from c4conformance.check.diagnosis.other_settings import OtherSetting
from c4conformance.check.diagnosis.suspects import FIELDS_RULE, REPLY_RULE, likeliest_rule
from c4conformance.check.diagnosis.traits import trait_of
from c4conformance.check.judging.difference import Difference, Symptom
from c4conformance.text import listed
from c4reference.edition import Rule, spell


class Bug(Struct, frozen=True, eq=False, kw_only=True):
    """A bug starts as a difference with its likeliest rule, and gains what experiments show."""

    difference: Difference  # The shortest that was found to show it.
    rule: Rule
    mistake: str | None = None
    also: tuple[Rule, ...] = ()  # The other rules whose examples it fails.
    conditions: Conditions | None = None  # What it needs, if experiments were made.
    other_setting: OtherSetting | None = None
    hints: tuple[str, ...] = ()
    breaks_every_board: bool = False  # Such a bug hides any other.
    prelude: tuple[Case, ...] = ()  # The games that must be played first, in the same process.
    replays: int = 0
    reproduced: int = 0
    needs_lockstep: bool = False
    has_few_trials: bool = False  # Too few to tell the bug from one that looks the same.

    @property
    def stands_alone(self) -> bool:
        """Say whether the bug's game always fails, with nothing played before it."""
        return not self.prelude and not self.needs_lockstep and self.reproduced == self.replays

    @property
    def is_predictable(self) -> bool:
        """Say whether experiments have found exactly which steps show the bug."""
        return bool(self.other_setting or (self.conditions and self.conditions.are_sufficient))

    @property
    def needs(self) -> tuple[str, ...]:
        """List what tells the bug from others of its rule, for a known-failure entry."""
        if self.other_setting:
            changes = self.other_setting.changes.items()
            return tuple(f"{'.'.join(path)}={spell(value)}" for path, value in changes)
        return self.conditions.ids if self.conditions else ()

    def explains(self, other: Difference) -> bool:
        """Say whether another difference is this bug again."""
        is_alike = other.symptom_id == self.difference.symptom_id
        if self.difference.is_contradiction or other.is_contradiction:
            return is_alike
        if self.breaks_every_board:
            return not other.is_breakdown
        if self.other_setting:
            return self.other_setting.explains(other)
        if self.conditions and self.conditions.cover(other):
            return True
        if self.conditions and not self.has_few_trials:
            return False
        return is_alike and likeliest_rule(other) is likeliest_rule(self.difference)

    def clue(self, seen: Iterable[Difference]) -> str | None:
        """Say what the bug needs beyond its rule, if all the `seen` differences bear that out."""
        conditions = self.conditions
        if conditions and conditions.clue and all(conditions.hold(found.step) for found in seen):
            return f"only {listed([trait.words for trait in conditions.clue])}"
        return None


def likeliest_bug(difference: Difference) -> Bug:
    return Bug(difference=difference, rule=likeliest_rule(difference))


def groups_of(bugs: Iterable[Bug]) -> list[list[Bug]]:
    """Group the bugs that are one fault. Each group starts with the one whose game is smallest."""
    groups: list[list[Bug]] = []
    for bug in sorted(bugs, key=lambda bug: (not bug.replays, bug.difference.rank())):
        linked = []
        for group in groups:
            if any(are_one_fault(member, bug, len(group)) for member in group):
                linked.append(group)
        if not linked:
            groups.append([bug])
            continue
        for other in linked[1:]:
            linked[0] += other
            groups.remove(other)
        linked[0].append(bug)
    return groups


def are_one_fault(first: Bug, second: Bug, group_size: int = 1) -> bool:
    """Say whether two bugs are one fault. `group_size` counts the bugs in the first one's group."""
    ours, theirs = first.difference, second.difference
    if first.stands_alone != second.stands_alone:
        return False
    is_alike = ours.symptom_id == theirs.symptom_id
    if ours.is_contradiction or theirs.is_contradiction:
        return is_alike
    if first.explains(theirs) or second.explains(ours):
        return True
    # If both actions are illegal for the same reason, the engine's test for it may be at fault.
    share_an_error = not set(ours.step.outcome.errors).isdisjoint(theirs.step.outcome.errors)
    are_legal = ours.is_legal and theirs.is_legal
    have_same_output = ours.message == theirs.message and ours.log == theirs.log
    if is_alike and ours.is_breakdown and (share_an_error or (are_legal and have_same_output)):
        return True
    if first.rule is second.rule and first.rule.id in (REPLY_RULE, FIELDS_RULE):
        return is_alike and not (first.is_predictable and second.is_predictable)
    if first.rule is second.rule:
        return group_size > 1 or not (is_alike and _have_separate_places(first, second))
    if first.mistake and first.mistake == second.mistake:
        return True
    if theirs.symptom is Symptom.WRONG_ERROR:
        # A test that wrongly refuses legal actions also gives its error code to illegal ones.
        code = ours.reply.get("error") if ours.reply and ours.is_legal else None
        return share_an_error or code == theirs.actual
    if is_alike and _needs_events_of(second, first):
        return True
    return is_alike and not (first.is_predictable or second.is_predictable)


def _needs_events_of(bug: Bug, other: Bug) -> bool:
    """Say whether a bug needs, beyond the events of its own rule, those of another bug's."""
    if not (bug.conditions and other.conditions and other.conditions.events):
        return False
    return set(map(trait_of, other.conditions.events)) <= set(bug.conditions.traits)


def _have_separate_places(first: Bug, second: Bug) -> bool:
    """Say whether each bug is sure to show in a row or a column of its own."""
    ours, theirs = first.conditions, second.conditions
    if not (ours and theirs and first.is_predictable and second.is_predictable):
        return False
    if ours.events != theirs.events or len(ours.traits) != 1 or len(theirs.traits) != 1:
        return False
    (our_trait,), (their_trait,) = ours.traits, theirs.traits
    return our_trait.is_place and their_trait.is_place and our_trait.topic == their_trait.topic

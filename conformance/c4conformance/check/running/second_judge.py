"""The second judge checks replies against the properties, which do not use the reference.

A reply that agrees with the reference can break a property only if the reference breaks it too, so
a sample of such replies is enough. If one breaks a property, the run has no verdict.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import msgspec

from c4conformance.case import Case, play, write_case
from c4conformance.check.judging.comparing import BOARD_FIELDS, parse_field
from c4conformance.check.running.cache import Digests, key_of
from c4conformance.check.running.pipeline import Pipeline, Played
from c4conformance.check.running.tally import Tally
from c4conformance.properties.catalogue import TEXTS, properties_of, rules_of, violated
from c4conformance.properties.observed import LastStep, Seen
from c4conformance.properties.relations import RELATIONS, Change, first_mismatch, twin_of
from c4conformance.scope import obstacle, script_of
from c4conformance.search.plan import Profile
from c4conformance.text import printable
from c4reference.actions import Action
from c4reference.events import AnyEvent
from c4reference.game import start
from c4reference.model import Outcome
from c4reference.protocol.fields import FIELDS, view

_PROPERTY_STEPS = {"quick": 60, "standard": 1000, "thorough": 3000}  # On a board of Classic's size.
_RELATION_STEPS = {"quick": 400, "standard": 1333, "thorough": 4000}
_CLASSIC_SPACES = 42
_LONGEST_SAMPLE = 400  # A game of more steps is not sampled, as it would use up the whole sample.
_KEPT_CASES = 600  # This many passing cases are kept, for the relations to choose from.


class BrokenReferenceError(Exception):
    """The reference breaks a property on a case's last step, so neither judge can be trusted."""

    def __init__(self, name: str, case: Case, number: int) -> None:
        self.property, self.case = name, case.with_actions(case.actions[:number])
        game = printable(write_case(self.case), 1000)
        super().__init__(f"the property {name} after '{game}': {TEXTS[name]}")


class SecondJudge:
    """A SecondJudge samples the games of one edition's run that agreed with the reference."""

    def __init__(self, tally: Tally, profile: Profile, digests: Digests | None) -> None:
        self.tally = tally
        self.profile = profile
        self.digests = digests
        self.counts: Counter[str] = Counter()  # The steps on which each property was checked.
        self._steps_left: float = _PROPERTY_STEPS[profile]
        self._events_seen: set[AnyEvent] = set()
        self._kept: list[Case] = []
        self._rng = Random(0)

    def take(self, played: Played) -> None:
        """Check sampled steps of a passing game against the properties. Call before tallying it."""
        case = played.script.case
        steps = self._sample_of(played)
        if len(self._kept) < _KEPT_CASES:  # Reservoir sampling.
            self._kept.append(case)
        elif (place := int(self._rng.random() * (self.tally.cases + 1))) < _KEPT_CASES:
            self._kept[place] = case
        if not steps or set(BOARD_FIELDS).isdisjoint(played.fields):
            return  # Each property reads the board.
        self.counts.update({prop.id: len(steps) for prop in properties_of(case.edition)})
        key = key_of(case, (played.digest, played.fields, list(steps)))
        if self.digests and key in self.digests:
            return  # These same replies passed the properties in an earlier run.
        for error in _breaches(case, _seen_steps(played), steps):
            raise error
        if self.digests and played.digest:
            self.digests.add(key, played.digest)

    def _sample_of(self, played: Played) -> Sequence[int]:
        """Pick all steps of every fifth game, within budget; else an example's unseen events."""
        if self._steps_left > 0 and self.tally.cases % 5 == 4:
            spaces = played.script.trace[0].state.game.layout.size
            cost = len(played.replies) * max(1, spaces / _CLASSIC_SPACES)
            if cost < _LONGEST_SAMPLE:
                self._steps_left -= cost
                return range(len(played.replies))
        steps = []
        if self.tally.cases < len(self.tally.examples):
            for number, events in enumerate(played.script.events):
                if not self._events_seen.issuperset(events):
                    self._events_seen.update(events)
                    steps.append(number)
        return steps

    def play_twins(self, pipeline: Pipeline, shards: int) -> Iterator[Played]:
        """Replay a sample of the games, each with its twins: its mirror image and the like."""
        scope = self.tally.scope
        steps_left = _RELATION_STEPS[self.profile] // shards
        relations = [relation for relation in RELATIONS if rules_of(scope.edition, relation.id)]
        for case in [case for case in self._kept[::-7] if 8 <= case.steps <= 60]:
            steps_left -= case.steps * (len(relations) + 1)
            if steps_left < 0:
                return
            (original,) = pipeline.play([script_of(case)])
            yield original
            if original.difference:
                continue
            seen = _seen_steps(original)
            for name, change in _relation_changes(case):
                if not scope.covers(change.options):
                    continue
                script = script_of(twin_of(case, seen, change))
                if obstacle(scope, script):
                    continue
                (twin,) = pipeline.play([script])
                if twin.difference is None:
                    self.counts[name] += len(twin.replies)
                    if (number := first_mismatch(seen, _seen_steps(twin), change)) is not None:
                        raise BrokenReferenceError(name, script.case, number)
                yield twin


def as_seen(
    action: Action | None, reply: dict[str, Any], expected: Outcome, fields: tuple[str, ...]
) -> Seen:
    """Return a reply as properties see it, without unknown keys or values that are not judged."""
    state = view(expected.state, fields)
    for name in fields:
        is_free = FIELDS[name].is_free_at_end and expected.state.round_result
        if not is_free and reply["state"][name] != state[name]:
            state[name] = parse_field(name, reply["state"][name], state[name])
    return Seen(action, reply.get("ok", expected.ok), state)


def seen_on_reference(case: Case) -> list[Seen]:
    steps = zip((None, *case.actions), play(case), strict=True)
    return [Seen(action, outcome.ok, view(outcome.state)) for action, outcome in steps]


def breaches(case: Case) -> Iterator[BrokenReferenceError]:
    """Yield each breach of the edition's properties by the reference alone."""
    seen = seen_on_reference(case)
    yield from _breaches(case, seen, range(len(seen)))
    for name, change in _relation_changes(case):
        twin = twin_of(case, seen, change)
        if (number := first_mismatch(seen, seen_on_reference(twin), change)) is not None:
            yield BrokenReferenceError(name, twin, number)


def check_reference(case: Case) -> None:
    """Raise an error if the reference's own last reply breaks a property."""
    for error in _breaches(case, seen_on_reference(case), [len(case.actions)]):
        raise error


def _seen_steps(played: Played) -> list[Seen]:
    actions = (None, *played.script.case.actions)
    seen = []
    for action, line, outcome in zip(actions, played.replies, played.script.trace, strict=False):
        # These replies were right, so an ok that differs is one that the engine omits.
        reply = msgspec.json.decode(line) | {"ok": outcome.ok}
        seen.append(as_seen(action, reply, outcome, played.fields))
    return seen


def _breaches(case: Case, seen: list[Seen], steps: Sequence[int]) -> Iterator[BrokenReferenceError]:
    properties = properties_of(case.edition)
    settings = start(case.edition, **case.options).game.settings
    for number in steps:
        for broken in violated(properties, LastStep(settings, seen[: number + 1])):
            yield BrokenReferenceError(broken.id, case, number)


def _relation_changes(case: Case) -> Iterator[tuple[str, Change]]:
    settings = start(case.edition, **case.options).game.settings
    for relation in RELATIONS:
        change = relation.change(case, settings)
        if change and rules_of(case.edition, relation.id):
            yield relation.id, change

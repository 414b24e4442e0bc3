"""This module lists the rules that could be to blame, as far as the failing step alone shows."""

from typing import Any

import msgspec

from c4conformance.case import play
from c4conformance.check.judging.difference import Difference, Symptom
from c4conformance.check.running.second_judge import as_seen
from c4conformance.properties.catalogue import PROPERTIES, properties_of, rules_of, violated
from c4conformance.properties.observed import LastStep, Seen
from c4reference.edition import Edition, Rule
from c4reference.events import AnyEvent, Event
from c4reference.protocol.fields import FIELDS, Aspect, required_fields, view

# Every edition inherits these rules from the base that it extends.
REPLY_RULE = "protocol.reply"
FIELDS_RULE = "protocol.fields"
NEW_GAME_RULE = "protocol.new-game"
REFUSAL_RULE = "protocol.refusal"
ERROR_RULE = "protocol.error-code"
ORIENTATION_RULE = "protocol.orientation"
AGREEMENT_RULE = "program.agreement"


def broken_properties(difference: Difference) -> tuple[str, ...]:
    """List the ids of the properties that the wrong reply breaks."""
    if difference.reply is None or difference.aspect in (Aspect.FORM, Aspect.ERROR):
        return ()
    case, trace = difference.case, play(difference.case)
    settings = trace[0].state.game.settings
    # The earlier replies were right, so the reference's states stand in for them. The reference
    # also fills in any field that a recorded game omits.
    fields = tuple(dict.fromkeys((*required_fields(settings), *difference.fields)))
    actions = zip((None, *case.actions), trace, strict=True)
    *steps, last = [Seen(action, out.ok, view(out.state, fields)) for action, out in actions]
    try:
        reply: Any = difference.reply | {"state": last.state | difference.reply["state"]}
        steps.append(as_seen(last.action, reply, trace[-1], fields))
        broken = violated(properties_of(case.edition), LastStep(settings, steps))
        return tuple(prop.id for prop in broken)
    except (msgspec.ValidationError, LookupError, TypeError, RecursionError):
        return ()  # The rest of the reply is malformed, which will show once this is fixed.


def rules_of_broken_properties(difference: Difference) -> list[Rule]:
    rules: list[Rule] = []
    for name in broken_properties(difference):
        rules += rules_of(difference.edition, name)
    return rules


def evident_rule(difference: Difference) -> Rule | None:
    """Return the rule that the reply plainly breaks, as a crash or a disc in mid-air does."""
    rules = difference.edition.rules
    if difference.aspect == Aspect.FORM:
        return rules[FIELDS_RULE if difference.field in FIELDS else REPLY_RULE]
    if difference.is_contradiction:
        return rules[AGREEMENT_RULE]
    if difference.aspect == Aspect.ERROR:
        return rules[ERROR_RULE]
    is_plain_refusal = not difference.is_legal and Event.FORFEIT not in difference.events
    if is_plain_refusal and difference.aspect != Aspect.OK:
        # With no ok, a state that changes is the only sign that the action was not refused.
        return None if difference.omits_ok else rules[REFUSAL_RULE]
    if difference.symptom is Symptom.WRONG_BOARD:
        for name in broken_properties(difference):
            if PROPERTIES[name].decisive:
                return rules_of(difference.edition, name)[0]
    return None


def suspects(difference: Difference) -> tuple[Rule, ...]:
    """List the step's rules that decide the wrong aspect, or else the one closest fallback."""
    if rule := evident_rule(difference):
        return (rule,)
    if deciding := deciders_of(difference):
        return deciding
    for rule in rules_of_broken_properties(difference):
        if difference.aspect in rule.decides:
            return (rule,)
    rules = difference.rules
    return tuple(rule for rule in rules if rule.section != "programs")[:1] or rules[:1]


def deciders(edition: Edition, events: tuple[AnyEvent, ...], *aspects: str) -> tuple[Rule, ...]:
    """List the rules that apply to a step with these events, and decide any of these aspects."""
    wanted = set(aspects)
    return tuple(rule for rule in edition.rules_for(events) if not wanted.isdisjoint(rule.decides))


def deciders_of(difference: Difference, aspect: str | None = None) -> tuple[Rule, ...]:
    """List the rules of a failing step that decide an aspect: by default, the one that is wrong."""
    events = difference.events
    aspects = [aspect or difference.aspect]
    if aspect is None:
        if difference.omits_ok and not difference.is_legal and Event.FORFEIT not in events:
            aspects = [Aspect.OK]
        elif difference.symptom is Symptom.FALSE_WIN and Event.DRAWN in events:
            aspects.append(Aspect.DRAW)  # A win in place of a draw is wrong about both.
    return deciders(difference.edition, events, *aspects)


def likeliest_rule(difference: Difference) -> Rule:
    """Pick a suspect without experiments: the one whose `when` is most specific to the step."""
    first_error = difference.step.outcome.errors[:1]

    def specificity(rule: Rule) -> tuple[bool, int]:
        met = [when for when in rule.when if when.issubset(difference.events)]
        names_the_error = any(when.intersection(first_error) for when in met)
        return names_the_error, max(map(len, met), default=0)

    return max(suspects(difference), key=specificity)

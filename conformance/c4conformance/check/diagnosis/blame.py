"""This module finds the rule that a failing game breaks, and its common mistake, by experiment.

If no hypothesis names a rule, the blame goes to the narrowest rule of the failing step that the
failure needs. Nothing depends on what else the run played, so a failure and its replay agree.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from c4conformance.case import Case, play
from c4conformance.check.diagnosis.bug import Bug
from c4conformance.check.diagnosis.evidence import Events, Evidence, Trials
from c4conformance.check.diagnosis.hypotheses import Cause, cause_of, fail_alike
from c4conformance.check.diagnosis.lab import Lab
from c4conformance.check.diagnosis.suspects import (
    REFUSAL_RULE,
    REPLY_RULE,
    deciders,
    deciders_of,
    evident_rule,
    likeliest_rule,
    suspects,
)
from c4conformance.check.diagnosis.traits import OF_ANY_MOVE, trait_of
from c4conformance.check.judging.difference import ENDING_SYMPTOMS, CaseStep, Difference, Symptom
from c4conformance.check.running.second_judge import seen_on_reference
from c4conformance.properties.relations import RELATIONS, Change, twin_of
from c4conformance.scope import script_of
from c4conformance.search.options import levels
from c4conformance.subjects.engines.driver import DriverTraits
from c4reference.actions import Space
from c4reference.edition import Mistake, Rule, spell
from c4reference.events import AnyEvent, Event
from c4reference.layout import Layout
from c4reference.model import LETTER
from c4reference.protocol.fields import RELEASE, RESULT, TURN, Aspect

_NARROWER = 0.6  # A rule is narrower if it applies under 60% as often as another.
_SHIFTS = (-1, 1, -2, 2, -3, 3)  # From any space of a Classic grid, to both walls or half way.


class Clause(NamedTuple):
    """A clause is a rule, with the one of its `when`s that the failing step meets."""

    rule: Rule
    events: Events


def blamed(lab: Lab, bug: Bug) -> Bug:
    """Return the bug with the rule, the mistake and the conditions that experiments give it."""
    difference = bug.difference

    # Test the hypotheses.
    cause = cause_of(lab, difference)
    bug = replace(bug, hints=cause.hints, other_setting=cause.other_setting)
    if cause.rule and cause.breaks_every_board:
        return replace(bug, rule=cause.rule, breaks_every_board=True)

    # Find the events that the failure needs, and with them the rule if none is known yet.
    evidence = _gather_evidence(lab, difference, cause)
    rule, events = _narrowest_clause(lab, evidence, _candidates(difference, cause))
    size_rule = None if cause.rule else _rule_of_size(lab, evidence, events)
    conditions = evidence.infer_conditions(events, cause.needs)
    if cause.other_setting:  # The changed setting predicts the failures better than any trait.
        failures = lab.control_trials.failures
        steps = [found.step for found in failures if cause.other_setting.explains(found)]
        smallest = min((difference.step, *steps), key=lambda step: step.size)
        conditions = replace(conditions, smallest=smallest)
    else:
        conditions = replace(conditions, clue=evidence.clue(conditions))
    bug = replace(bug, rule=cause.rule or size_rule or rule, conditions=conditions)
    if cause.is_service:  # The step is right without the service, so no rule of play is broken.
        return bug

    # Name the other rules that it breaks, and the common mistake that it is.
    bug = replace(bug, also=tuple(_also_broken(lab, bug)))
    is_proven = cause.is_in_previous_step or size_rule is not None
    return replace(bug, mistake=_mistake_of(lab, bug, evidence, is_proven))


def for_driver(bug: Bug, driver: DriverTraits | None) -> Bug:
    """Move the blame to a rule that the driven program implements, and not its driver."""
    setting, difference = bug.other_setting, bug.difference
    if driver is None:
        return bug
    if setting and setting.is_one_of_many:  # Suggesting --option would only hide the bug.
        if ("lines", "length") in setting.changes:
            bug = replace(bug, hints=("The program sees no line at all.",))
    elif setting and setting.option:  # The program has no hello to declare it in.
        name, value = setting.option
        hint = f"The program plays as if {name} were {spell(value)}. If that is meant, give "
        bug = replace(bug, hints=(f"{hint}--option {name}={spell(value)}.",))
    if bug.rule.id == REFUSAL_RULE:  # Name the game's rule, since the author knows no protocol.
        refusing: list[Rule] = []
        for outcome in play(difference.case):
            if not outcome.ok:
                refusing += deciders(difference.edition, outcome.events, Aspect.OK)[:1]
        own_rules = [rule for rule in refusing if rule.id in driver.rules]
        if own_rules:
            bug = replace(bug, rule=own_rules[-1], also=(bug.rule, *bug.also))
    broke_on_illegal_move = difference.is_breakdown and not difference.is_legal
    if bug.rule.id not in driver.rules or broke_on_illegal_move:
        nearest = [likeliest_rule(difference), *suspects(difference), *difference.rules]
        if broke_on_illegal_move:
            nearest[:0] = deciders_of(difference, Aspect.OK)
        own_rules = [rule for rule in nearest if rule.id in driver.rules]
        own_rules.append(difference.edition.rules[REPLY_RULE])
        bug = replace(bug, rule=own_rules[0], mistake=None)
    also = [rule for rule in bug.also if rule.id in driver.rules and rule is not bug.rule]
    return replace(bug, also=tuple(also))


def _gather_evidence(lab: Lab, difference: Difference, cause: Cause) -> Evidence:
    controls = lab.control_trials
    lab.restart()
    nearby = lab.try_last_steps(_variations(lab, difference.step))
    evidence = Evidence(difference, nearby, controls, cause.is_in_previous_step)
    if cause.is_service or cause.is_in_previous_step:
        return evidence
    for event, case in lab.family.without_shortcuts(script_of(difference.case)):
        if fail_alike(lab, difference, [case]) == [True]:
            evidence.events -= {event}
    # A crash can come of any rule that accepts or refuses an action.
    aspect = Aspect.OK if difference.aspect == Aspect.FORM else difference.aspect
    rules = [rule for rule in difference.edition.rules.values() if aspect in rule.decides]
    evidence.exclude_other_causes({events for rule in rules for events in rule.when})
    return evidence


def _variations(lab: Lab, step: CaseStep) -> Iterator[Case | None]:
    """Yield the failing game, and others with another place, colour, option or line."""
    case, game = step.case, step.before.game
    yield case
    changes = [relation.change(case, game.settings) for relation in RELATIONS]
    changes += [_shift(game.layout, across, 0) for across in _SHIFTS]
    if not game.settings.moves.drop:  # Under gravity, `with_other_lines` does this instead.
        changes += [_shift(game.layout, 0, up) for up in _SHIFTS]
        changes.append(Change(space=lambda space: (space[1], space[0])))
    seen = seen_on_reference(case)
    for change in changes:
        if change and not change.without_refusals:
            yield twin_of(case, seen, replace(change, one_round=False))
    for name, values in lab.scope.values.items():
        for value in levels(values):
            yield case.with_options({name: value})
    yield from lab.family.with_other_lines(script_of(case))


def _shift(layout: Layout, across: int, up: int) -> Change:
    """Return a change that shifts every space, wrapping at the edges. Off-board spaces stay."""

    def shifted(space: Space) -> Space:
        if not layout.holds(space):
            return space
        return (space[0] + across) % layout.columns, (space[1] + up) % layout.rows

    return Change(space=shifted)


def _candidates(difference: Difference, cause: Cause) -> tuple[Rule, ...]:
    """List the rules whose `when` might describe the steps on which the bug shows."""
    if cause.is_in_previous_step:
        previous = difference.step.previous
        return deciders(difference.edition, previous, TURN.name) or suspects(difference)
    if cause.is_service and cause.rule and not cause.needs:
        return (cause.rule,)
    if not cause.is_service and not evident_rule(difference):
        return suspects(difference)
    rules = difference.rules
    of_the_game = [rule for rule in rules if rule.decides and Aspect.FORM not in rule.decides]
    return tuple(of_the_game) or rules


def _narrowest_clause(lab: Lab, evidence: Evidence, candidates: Sequence[Rule]) -> Clause:
    """Pick, of the rules whose events the failure needs, the one that applies least often."""
    clauses, common = _clauses(evidence.events, candidates), evidence.common
    needed = [clause for clause in clauses if evidence.needs(clause.events)]
    if not needed and evidence.difference.symptom in ENDING_SYMPTOMS:
        # A second bug with this symptom can mask the needed events, so use the traits instead.
        traits = set(evidence.infer_conditions(common).traits)
        needed = [clause for clause in clauses if traits.issuperset(map(trait_of, clause.events))]
        # Lines may also be missed in every direction alike.
        needed = needed or _clauses(common, deciders_of(evidence.difference, RESULT.name))
    best, *others = needed or clauses or [Clause(candidates[0], common)]
    for other in others:
        if _is_narrower(lab, evidence.trials, other, best):
            best = other
    return best


def _clauses(events: Events, rules: Iterable[Rule]) -> list[Clause]:
    return [Clause(rule, when) for rule in rules for when in rule.when if when <= events]


def _is_narrower(lab: Lab, trials: Trials, clause: Clause, other: Clause) -> bool:
    """Say whether `clause` is narrower than `other`. In a tie the plainer `other` wins."""
    trials = trials.with_events(other.events)
    if clause.events | other.events <= OF_ANY_MOVE and not trials.passes:
        return False  # No ordinary move came out right, so nothing sets this rule apart.
    if other.events < clause.events and trials.without_events(clause.events).all_pass:
        return True
    steps, other_steps = lab.frequency(clause.events), lab.frequency(other.events)
    if steps < _NARROWER * other_steps:
        return True
    return steps <= other_steps and _breadth(lab, clause.rule) < _breadth(lab, other.rule)


def _breadth(lab: Lab, rule: Rule) -> tuple[bool, bool, int, int]:
    """Return a sort key: rules whose own examples fail come first, and then the narrowest."""
    fails_last_step = bool(_failed_examples(lab, rule))
    fails_any_step = not lab.failed_examples.keys().isdisjoint(rule.examples)
    return not fails_last_step, not fails_any_step, lab.frequency(*rule.when), len(rule.decides)


def _failed_examples(lab: Lab, rule: Rule) -> list[Difference]:
    """List the differences on the last steps of the rule's examples, which test the rule."""
    failed = []
    for example in rule.examples:
        found = lab.failed_examples.get(example)
        if found and len(found.case.actions) == len(example.actions):
            failed.append(found)
    return failed


def _rule_of_size(lab: Lab, evidence: Evidence, events: Events) -> Rule | None:
    """Return the rule of the board's size, if ordinary moves go wrong only on other boards."""
    edition, difference = lab.scope.edition, evidence.difference
    if difference.symptom in ENDING_SYMPTOMS or evident_rule(difference) or events - OF_ANY_MOVE:
        return None
    names = (*edition.options_for("board", "columns"), *edition.options_for("board", "rows"))
    usual = {name: lab.scope.usual[name] for name in names}.items()
    trials = evidence.trials.with_events(events)
    on_usual_board = Trials(trial for trial in trials if usual <= trial.step.case.options.items())
    return edition.owner("board", "columns") if on_usual_board.all_pass else None


def _also_broken(lab: Lab, bug: Bug) -> Iterator[Rule]:
    """Yield the other rules that the bug breaks in their own examples.

    Missing horizontals fails an example of a win on the last disc, if that win is a horizontal.
    That failure is incidental, so the rule does not count as broken if it is kept on other steps.
    """
    if evident_rule(bug.difference):
        return
    passing_events = lab.control_trials.passing_events
    for rule in lab.scope.edition.rules.values():
        for found in _failed_examples(lab, rule):
            is_broken = rule in deciders_of(found) and not is_kept(rule, found, passing_events)
            if rule is not bug.rule and is_broken and bug.explains(found):
                yield rule
                break


def is_kept(rule: Rule, failed: Difference, passing_events: Iterable[Sequence[AnyEvent]]) -> bool:
    """Say whether some right step meets one of the rule's `when`s that the failed step meets."""
    conditions = [when for when in rule.when if when.issubset(failed.events)]
    return any(when.issubset(events) for events in passing_events for when in conditions)


# Naming the common mistake. Breaking a mistake's rule is not enough to show the mistake.


def _mistake_of(lab: Lab, bug: Bug, evidence: Evidence, is_proven: bool) -> str | None:
    """Name the mistake. If `is_proven`, the experiment that found the rule showed its mistake."""
    difference = bug.difference
    if bug.other_setting and bug.other_setting.option:
        return None  # Another reading of the rules is no mistake.
    rules: Iterable[Rule] = [bug.rule]
    if not (is_proven or bug.other_setting):
        rules = _possible_rules(bug, evidence)
    for rule in rules:
        for mistake in _mistakes_against(difference, rule):
            if is_proven or _shows_mistake(difference, rule) or _fails_example(lab, bug, mistake):
                return mistake.id
    return None


def _possible_rules(bug: Bug, evidence: Evidence) -> Iterator[Rule]:
    """Yield the rules whose mistakes the bug may be, beside the one that is blamed.

    A diagonal that is missed only on the last disc, or after an undo, is still a missed diagonal.
    """
    difference, edition = bug.difference, bug.difference.edition
    if difference.symptom not in (Symptom.MISSED_WIN, Symptom.ACCEPTED_ILLEGAL):
        yield from filter(None, (bug.rule, evident_rule(difference)))
        return
    if bug.rule in difference.rules:  # If not, the blamed rule belongs to an earlier step.
        yield bug.rule
    for rule in deciders_of(difference, difference.aspect):
        related: list[Events] = []
        for mistake in _mistakes_against(difference, rule):
            for name in mistake.rules:
                related += edition.rules[name].when
        is_needed = any(when <= evidence.events and evidence.needs(when) for when in rule.when)
        if is_needed or evidence.needs_one_of(related):
            yield rule


def _mistakes_against(difference: Difference, rule: Rule) -> list[Mistake]:
    mistakes = difference.edition.mistakes.values()
    return [mistake for mistake in mistakes if rule.id in mistake.rules]


def _shows_mistake(difference: Difference, rule: Rule) -> bool:
    """Say whether the reply alone shows the mistake, as when it accepts an illegal move."""
    match difference.symptom:
        case Symptom.ACCEPTED_ILLEGAL | Symptom.MISSED_WIN | Symptom.FALSE_WIN:
            return True
        case Symptom.REFUSED_LEGAL:  # A refused call is a missed line.
            return Event.CALLED in difference.events
        case Symptom.WRONG_BOARD:  # Such as a disc in mid-air.
            return evident_rule(difference) is rule or RELEASE.name in rule.decides
    return difference.field in (TURN.name, RELEASE.name) and difference.aspect in rule.decides


def _fails_example(lab: Lab, bug: Bug, mistake: Mistake) -> bool:
    if bug.difference.symptom is Symptom.REFUSED_LEGAL:
        return False
    failed = lab.failed_examples.items()
    return any(bug.explains(found) for example, found in failed if example.id in mistake.examples)


def evident_mistake(bug: Bug) -> str | None:
    """Name the mistake that one wrong step plainly shows. A recorded game can show no more."""
    difference = bug.difference
    state = difference.step.outcome.state
    if difference.symptom is Symptom.FALSE_WIN:
        pieces = state.control.count(LETTER[difference.actual])
        if pieces < state.game.settings.lines.length:  # Too few to take a gap or a bend for a line.
            return None
    mistakes = _mistakes_against(difference, bug.rule)
    return mistakes[0].id if mistakes and _shows_mistake(difference, bug.rule) else None

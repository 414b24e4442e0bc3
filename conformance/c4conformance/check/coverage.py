"""This module gives each rule its result, and says why a rule was not tested."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from c4conformance.case import play, write_case
from c4conformance.check.diagnosis.bug import Bug, groups_of
from c4conformance.check.diagnosis.suspects import ORIENTATION_RULE, REFUSAL_RULE
from c4conformance.check.edition_check import EditionCheck
from c4conformance.check.excuses import LeftOut
from c4conformance.check.report import STOPPED_EARLY, EditionResult, Failure, RuleResult, Status
from c4conformance.properties.catalogue import PROPERTIES
from c4conformance.scope import SERVICES, Scope, Script, obstacle, script_of
from c4conformance.search.examples import example_case, examples_of
from c4conformance.store.known import Known
from c4conformance.subjects.engines.hello import Omission, declared_values, omissions
from c4conformance.text import listed, printable
from c4reference.edition import Rule, spell
from c4reference.events import AnyEvent, Event
from c4reference.game import start
from c4reference.protocol.fields import Aspect, optional_fields
from c4reference.protocol.messages import Greeting
from c4reference.spec.doubts import doubts

_MAX_VALUES_NAMED = 3


class Coverage:
    """Coverage works out how far one edition's check tested each of its rules."""

    def __init__(self, check: EditionCheck, greeting: Greeting, gives_codes: bool) -> None:
        self.check = check
        self.tally = tally = check.tally
        self.scope = scope = tally.scope
        self.driver = check.lab.driver
        self.omits = omissions(greeting)
        self.suspect_bugs = check.investigation.uncleared_rules(tally.passes)
        self.bug_of = {found: bug for bug in check.found for found in check.found[bug]}
        self.passes: Counter[str] = Counter()  # Right replies, by rule.
        for events, count in tally.passes.items():
            self.passes.update({rule.id: count for rule in scope.edition.rules_for(events)})
        self.reported_as: dict[Bug, str] = {}  # The rule under which the report shows each bug.
        for bugs in (check.new_bugs, check.excused_bugs(Known), check.excused_bugs(LeftOut)):
            for group in groups_of(bugs):
                self.reported_as |= dict.fromkeys(group, group[0].rule.id)

        # What the engine could be sent if the user's flags had left nothing out.
        values = declared_values(greeting, scope.edition)
        level = self.driver.level if self.driver else "guard"
        self.full_scope = replace(scope, values=values, level=level, waived=frozenset())

        # The optional parts of a reply that the engine never gave.
        optional = optional_fields(start(scope.edition).game.settings) if tally.fields else ()
        self.unreported = [name for name in optional if name not in tally.fields]
        if tally.cases and not gives_codes:
            self.unreported.append(Aspect.ERROR)
        self.unobservable = set(self.unreported)
        if not greeting.contradictions:
            self.unobservable.add(Aspect.CONTRADICTIONS)

    def result(self, failures: Sequence[Failure], known: Sequence[Failure]) -> EditionResult:
        broken: dict[str, Status] = {}
        for failure in known:
            broken |= dict.fromkeys((failure.rule, *failure.also), "known failure")
        for failure in failures:
            broken |= dict.fromkeys((failure.rule, *failure.also), "failed")
        scope, tally, plan = self.scope, self.tally, self.check.work.plan
        sweeps = [plan.counts[name] for name in sorted(plan.counts)] if plan else []
        return EditionResult(
            edition=scope.edition.name,
            cases=tally.cases,
            steps=tally.steps,
            options=dict(scope.values),
            features=tuple(sorted(scope.features)),
            fields=tally.fields,
            untested=() if self.driver else tuple(self._not_offered()),
            rules=tuple(self._rule_result(rule, broken) for rule in scope.edition.rules.values()),
            sweeps=tuple(count for count in sweeps if count.cases or count.unbuilt),
            properties=dict(self.check.second_judge.counts),
        )

    def _rule_result(self, rule: Rule, broken: Mapping[str, Status]) -> RuleResult:
        is_drivers_work = self.driver is not None and rule.id not in self.driver.rules
        steps = 0 if is_drivers_work else self.passes[rule.id]
        result = RuleResult(rule.id, rule.title, rule.standing, "not tested", steps, None)
        if rule.id in broken:
            return replace(result, status=broken[rule.id])
        if reason := self._why_inapplicable(rule):
            return replace(result, reason=reason, applies=False)
        if reason := self._why_left_out(rule) or self._why_unfinished(rule):
            return replace(result, reason=reason)
        return replace(result, status="passed", reason=self._why_partly_tested(rule))

    def _why_inapplicable(self, rule: Rule) -> str | None:
        """Say why no check of this engine could test the rule, if that is so."""
        if self.driver and rule.id not in self.driver.rules:
            return self.driver.untested_reason
        if rule.id in doubts(self.scope.edition):
            return None
        if rule.unchecked:
            return "no program can check it"
        # A switch falls under both copy and another, and an engine may offer only one.
        for feature in sorted(SERVICES - self.scope.features):
            if ("features", feature) in rule.sets:
                return f"needs the feature {feature}"
        if self.passes[rule.id] == 0 and rule.when:
            needs = [_missing_for(self.full_scope, rule, events) for events in rule.when]
            if all(needs):
                return f"needs {_list_needs(needs, 'or')}"
        if rule.decides and not rule.properties and self.unobservable.issuperset(rule.decides):
            return f"the engine does not report {listed(rule.decides, 'or')}"
        return None

    def _why_left_out(self, rule: Rule) -> str | None:
        """Say what kept a rule that applies from being tested, however well the engine played."""
        scope, selected = self.scope, self.check.excuses.selected
        if doubt := doubts(scope.edition).get(rule.id):
            return f"it {doubt.cause}"
        if not rule.when:
            return "its edition gives it no 'when'"
        if rule.id in scope.waived:
            return "waived"
        if selected and rule.id not in selected:
            return "not selected"
        if self.passes[rule.id] == 0:
            possible = [when for when in rule.when if not _missing_for(self.full_scope, rule, when)]
            needs = [_missing_for(scope, rule, events) for events in possible]
            if any(needs):
                return f"needs {_list_needs(needs, 'or')}"
        if Omission.BOARD in self.omits and not self._shows_without_board(rule):
            return f"the engine omits {listed(sorted(self.omits))}"
        return None

    def _shows_without_board(self, rule: Rule) -> bool:
        """Say whether the replies of an engine that omits its board could still break the rule."""
        edition, has_ok = self.scope.edition, Omission.OK not in self.omits
        reached = [events for events in self.tally.passes if rule in edition.rules_for(events)]
        if not reached:
            return True  # The rule was never reached, which is reported instead.
        if all(Event.REFUSED in events and Event.FORFEIT not in events for events in reached):
            return has_ok and (rule.id == REFUSAL_RULE or bool(rule.decides))
        # Step properties say where discs go, and an accepted move does not show that.
        has_step_property = any(name in PROPERTIES for name in rule.properties)
        is_about_discs = rule.id == ORIENTATION_RULE or has_step_property
        if not rule.decides:
            return not is_about_discs
        visible = {*self.tally.fields, Aspect.WIN, Aspect.DRAW, Aspect.FORM}
        if has_ok and (not is_about_discs or any(Event.REFUSED in events for events in reached)):
            visible.add(Aspect.OK)
        return not visible.isdisjoint(rule.decides)

    def _why_unfinished(self, rule: Rule) -> str | None:
        """Say why the evidence of this run falls short of a pass.

        A rule passes only if every example of it that can be sent was played and came out right,
        and no bug is suspected of breaking it.
        """
        check, tally = self.check, self.tally
        examples = [example for example in rule.examples if example in tally.examples]
        for example in examples:
            if difference := tally.verdicts.get(example):
                return self._why_blocked(self.bug_of.get(difference))
        # A rule's examples of a refusal are not sent to an engine that forfeits instead.
        if rule.examples and not examples:
            for difference, bug in self.bug_of.items():
                if Event.FORFEIT in difference.events and rule in difference.rules:
                    return self._why_blocked(bug)
        is_reached = self.passes[rule.id] > 0
        are_examples_played = all(example in tally.verdicts for example in examples)
        if check.stopped and not (is_reached and are_examples_played):
            return STOPPED_EARLY
        if not is_reached and check.found and check.work.plan:
            return self._why_blocked(max(check.found, key=check.cases_lost))
        if not is_reached:
            return "not reached in this run"
        if not are_examples_played:
            return "not all of its test games were in this run"
        if suspect := self.suspect_bugs.get(rule.id):
            return f"the bug in {self.reported_as[suspect]} may break it too"
        return None

    def _why_blocked(self, bug: Bug | None) -> str:
        if bug is None:
            return "its test games run into another bug"
        excuse = self.check.excuses.excuse(bug)
        if isinstance(excuse, LeftOut):  # No failure shows this bug, so its game is given here.
            game = printable(write_case(bug.difference.case), 200)
            cause = f"a bug in {bug.rule.id}, which is {excuse.value}"
            return f"its test games run into {cause}: '{game}'"
        return f"its test games run into the bug in {self.reported_as[bug]}"

    def _why_partly_tested(self, rule: Rule) -> str | None:
        """Say what the untested part of a passed rule needs, if it has one."""
        if self.driver or rule.home == "protocol":
            return None
        needs = []
        for events in rule.when:
            if not any(events.issubset(passed) for passed in self.tally.passes):
                needs.append(_missing_for(self.scope, rule, events))
        return f"part of it needs {_list_needs(needs, 'and')}" if any(needs) else None

    def _not_offered(self) -> Iterator[str]:
        """Yield the option values, features and fields that went unchecked."""
        scope = self.scope
        for name, option in scope.edition.options.items():
            unsent = [value for value in option.values if value not in scope.values[name]]
            if len(unsent) > _MAX_VALUES_NAMED:
                yield f"other values of {name}"
            elif unsent:
                yield f"{name}={'|'.join(map(spell, unsent))}"
        for name in start(scope.edition).game.settings.feature_names:
            if name not in scope.features:
                yield f"feature {name}"
        for name in (*sorted(self.omits), *self.unreported):
            yield f"field {name}"


def _list_needs(needs: list[str | None], conjunction: str) -> str:
    return listed(sorted({need for need in needs if need}), conjunction)


def _missing_for(scope: Scope, rule: Rule, events: frozenset[AnyEvent]) -> str | None:
    """Say what the scope lacks to reach these events, judging by the examples that have them."""
    obstacles = []
    for example in examples_of(scope.edition, rule):
        script = script_of(example_case(scope.edition, example))
        if any(events.issubset(outcome.events) for outcome in script.trace):
            obstacles.append(_obstacle_to(events, scope, script))
    if scope.level == "play" and not obstacles and Event.REFUSED in events:
        return "illegal actions"
    return obstacles[0] if obstacles and all(obstacles) else None


def _obstacle_to(events: frozenset[AnyEvent], scope: Scope, script: Script) -> str | None:
    """Say what the scope lacks for one example. An option counts only if the events need it."""
    case = script.case
    for name, value in script.case.options.items():
        if value in scope.values[name]:
            continue
        changed = case.with_options({name: scope.values[name][0]})
        if any(events.issubset(outcome.events) for outcome in play(changed)):
            case = changed
        elif name not in scope.edition.options_for("turns", "first"):
            return f"the option {name}={spell(value)}"
    # Who starts changes how an example is written, but not what it needs.
    as_written = {name: (value,) for name, value in case.options.items()}
    return obstacle(replace(scope, values={**scope.values, **as_written}), script_of(case))

"""The agenda says what a run is to play, given what the engine declares and the user asks for."""

from collections import Counter
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import suppress

from msgspec import Struct

from c4conformance.case import Case, find_edition
from c4conformance.check.running.cache import Digests, file_name_for
from c4conformance.check.running.options import CheckOptions
from c4conformance.check.running.supply import cache_name, cached_scripts
from c4conformance.scope import Scope, Script, as_declared, obstacle, script_of, usable_features
from c4conformance.search.plan import CheckPlan, Plan
from c4conformance.subjects.engines.driver import DriverTraits
from c4conformance.subjects.engines.hello import declared_values
from c4conformance.text import counted, listed, printable
from c4reference.edition import Edition, spell
from c4reference.errors import InputError, closest, suggest
from c4reference.game import start
from c4reference.protocol.messages import Greeting
from c4reference.spec.loader import edition_names


class Work(Struct, frozen=True):
    """Work is what a run will play in one edition."""

    scope: Scope
    scripts: Generator[Script, None, None]
    steps: int  # An estimate, for the progress bar.
    sequences: Sequence[Sequence[Script]] = ()  # Played first, each in a process of its own.
    plan: Plan | None = None
    digests: Digests | None = None
    has_properties: bool = False  # Whether to check properties. Not if a driver makes replies.

    def close(self) -> None:
        """End any workers that are still making cases."""
        with suppress(ValueError):  # After Ctrl-C, another job's thread may be inside it.
            self.scripts.close()


Agenda = tuple[list[Work], list[str]]
"""An agenda has the work of each edition, and sentences that say what is left out."""


def rule_ids(names: Sequence[str], editions: Iterable[Edition]) -> frozenset[str]:
    """Resolve ids of rules or mistakes to rule ids. Raise InputError for an unknown one."""
    if not names:  # There is then no need to read every edition.
        return frozenset()
    rules_by_name: dict[str, set[str]] = {}
    for edition in editions:
        for rule in edition.rules:
            rules_by_name.setdefault(rule, set()).add(rule)
        for mistake in edition.mistakes.values():
            rules_by_name.setdefault(mistake.id, set()).update(mistake.rules)
    for name in names:
        if name not in rules_by_name:
            match = closest(name, rules_by_name)
            hint = f"Did you mean {match!r}?" if match else "List them with c4spec rules."
            raise InputError(f"there is no rule or mistake {printable(name, 80)!r}", hint)
    return frozenset(rule for name in names for rule in rules_by_name[name])


def scope_for(
    greeting: Greeting, edition: Edition, editions: Mapping[str, Edition], options: CheckOptions
) -> Scope:
    """Return what may be sent in an edition. Raise InputError if that is nothing."""
    if edition.name not in greeting.editions:
        names = [printable(name, 40) for name in list(greeting.editions)[:12]]
        hint = f"It declares {listed(names)}." if names else "It declares none."
        if edition.name not in edition_names():
            hint += f' Add "{edition.name}": {{}} to its hello; c4spec engine takes --spec too.'
        raise InputError(f"the engine does not declare the edition {edition.name}", hint)
    values = declared_values(greeting, edition)
    for name, option in edition.options.items():
        if not values[name]:
            cause = f"the engine declares no value of {name} that {edition.name} has"
            raise InputError(cause, f"Its values are {option.describe_values()}.")
        fixed = options.pins.get(name)
        if fixed is not None:
            if not option.allows(fixed) or fixed not in values[name]:
                cause = f"the engine does not declare {name}={spell(fixed)} for {edition.name}"
                raise InputError(cause, f"It declares {listed(list(map(spell, values[name])))}.")
            values[name] = (fixed,)
    features = set(start(edition).game.settings.feature_names) & set(greeting.features or ())
    others = [
        editions[name] for name in editions if name in greeting.editions and name != edition.name
    ]
    waived = rule_ids(options.waived, editions.values())
    return Scope(edition, values, usable_features(features), options.level, tuple(others), waived)


def check_agenda(
    greeting: Greeting,
    editions: Mapping[str, Edition],
    options: CheckOptions,
    driver: DriverTraits | None,
) -> Agenda:
    declared = [name for name in editions if name in greeting.editions]
    chosen = [find_edition(name, editions) for name in dict.fromkeys(options.editions or declared)]
    if not chosen:
        hint = suggest(next(iter(greeting.editions), ""), editions)
        raise InputError("the engine declares no edition that c4spec knows", hint)
    selected = rule_ids(options.rules, chosen)
    for name in options.pins:
        if not any(name in edition.options for edition in chosen):
            raise InputError(f"no edition being checked has the option {name}", "Leave it out.")
    work, limits = [], []
    for edition in chosen:
        if selected and selected.isdisjoint(edition.rules):
            continue
        try:
            scope = scope_for(greeting, edition, editions, options)
        except InputError as error:
            if options.editions or len(chosen) == 1:
                raise
            limits.append(f"{edition.name} was left out: {error.cause}.")
            continue
        work.append(_plan_work(scope, options, driver, selected))
    skipped = [name for name in declared if editions[name] not in chosen]
    if skipped:
        limits.append(f"The engine also declares {listed(skipped)}.")
    unknown = [printable(name, 40) for name in greeting.editions if name not in editions]
    if unknown:
        limits.append(f"There are no rules here for {listed(unknown[:12])}, which it declares.")
    ignored = [name for name in editions if name not in (*declared, *edition_names())]
    if ignored:
        limits.append(f"The engine does not declare {listed(ignored)}.")
    return work, limits


def _plan_work(
    scope: Scope, options: CheckOptions, driver: DriverTraits | None, selected: frozenset[str]
) -> Work:
    if driver:  # Its plan is short, and may depend on what the program does, so it is not cached.
        plan = driver.plan(scope, options.profile, options.seed)
        scripts, digests = plan.shard(*options.shard), None
    else:
        plan = CheckPlan(scope, options.profile, options.seed)
        scripts = cached_scripts(plan, options.shard)
        digests = Digests(file_name_for(cache_name(plan, options.shard), "digests"))
    steps = plan.steps // options.shard[1]
    chosen = _selected_scripts(scope, scripts, selected)
    return Work(scope, chosen, steps, (), plan, digests, has_properties=not driver)


def _selected_scripts(
    scope: Scope, scripts: Iterable[Script], rules: frozenset[str]
) -> Generator[Script, None, None]:
    """Yield the games that reach these rules, and the rules' examples, even counterexamples."""
    edition = scope.edition
    examples = set()
    for name in rules & edition.rules.keys():
        examples |= {example.actions for example in edition.rules[name].examples}
    try:
        for script in scripts:
            reached = (rule.id for events in script.events for rule in edition.rules_for(events))
            if not rules or script.case.actions in examples or not rules.isdisjoint(reached):
                yield script
    finally:
        if isinstance(scripts, Generator):
            scripts.close()


def replay_agenda(
    sequences: Sequence[Sequence[Case]],
    greeting: Greeting,
    editions: Mapping[str, Edition],
    options: CheckOptions,
) -> Agenda:
    """Return the agenda of a replay. Each sequence is a case, after its prelude if it has one."""
    scopes: dict[str, Scope] = {}
    for name in editions.keys() & greeting.editions.keys():
        with suppress(InputError):
            scopes[name] = scope_for(greeting, editions[name], editions, options)
    left_out: Counter[str] = Counter()
    by_edition: dict[str, list[list[Case]]] = {}
    for sequence in sequences:
        name = sequence[-1].edition.name
        if options.editions and name not in options.editions:
            continue
        cases = _sendable(sequence, scopes)
        if isinstance(cases, str):
            left_out[cases] += 1
        else:
            by_edition.setdefault(name, []).append(cases)
    selected = rule_ids(options.rules, editions.values())
    work = []
    for name, wanted in by_edition.items():
        alone = (script_of(cases[0]) for cases in wanted if len(cases) == 1)
        with_preludes = [list(map(script_of, cases)) for cases in wanted if len(cases) > 1]
        steps = sum(case.steps for cases in wanted for case in cases)
        scripts = _selected_scripts(scopes[name], alone, selected)
        work.append(Work(scopes[name], scripts, steps, with_preludes))
    lacks = left_out.most_common()
    return work, [f"Left out {counted(n, 'case')} for lack of {lack}." for lack, n in lacks]


def _sendable(sequence: Sequence[Case], scopes: Mapping[str, Scope]) -> list[Case] | str:
    """Return the cases under the engine's own option values, or else say what the engine lacks."""
    cases = []
    for case in sequence:
        scope = scopes.get(case.edition.name)
        if scope is None:
            return f"the edition {case.edition.name}"
        cases.append(as_declared(scope, case))
        lack = obstacle(scope, script_of(cases[-1]))
        if lack:
            return lack
    return cases

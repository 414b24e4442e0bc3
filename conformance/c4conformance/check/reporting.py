"""This module turns a run, however far it got, into its report."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from c4conformance.check.coverage import Coverage
from c4conformance.check.diagnosis.bug import Bug, groups_of
from c4conformance.check.edition_check import EditionCheck
from c4conformance.check.excuses import LeftOut, why_stale
from c4conformance.check.failures import failure_for_program, failure_of, reword_for_program
from c4conformance.check.report import (
    DriverInfo,
    EditionResult,
    EngineInfo,
    Failure,
    Report,
    Trouble,
    Verdict,
)
from c4conformance.check.running.options import CheckOptions
from c4conformance.check.running.pipeline import Pipeline
from c4conformance.store.dialect import Dialect
from c4conformance.store.dialect_files import dialect_text
from c4conformance.store.known import Known
from c4conformance.subjects.engines.driver import DriverTraits
from c4conformance.subjects.engines.session import Launcher
from c4conformance.text import counted, listed, printable, sentence, shown
from c4reference.edition import SECTIONS, Edition, spell
from c4reference.protocol.messages import Greeting
from c4reference.spec.loader import edition_names
from c4reference.version import VERSION


class CheckRun(Struct):
    """A CheckRun holds the state of a check in progress."""

    editions: Mapping[str, Edition]
    options: CheckOptions
    launcher: Launcher | None = None
    is_replay: bool = False
    began: float = msgspec.field(default_factory=time.monotonic)
    selected: frozenset[str] = frozenset()
    greeting: Greeting | None = None
    limits: list[str] = []  # Sentences on what the agenda had to leave out.
    checks: list[EditionCheck] = []
    pipelines: list[Pipeline] = []
    trouble: Trouble | None = None
    interrupted: bool = False

    @property
    def driver(self) -> DriverTraits | None:
        return self.launcher.target.driver if self.launcher else None

    @property
    def is_level_lowered(self) -> bool:
        """Say whether illegal actions were left out that the engine could have been sent."""
        return self.options.level == "play" and not (self.driver and self.driver.level == "play")


def report_of(run: CheckRun) -> Report:
    """Build a run's report. Any undiagnosed difference is blamed on its likeliest rule."""
    failures: list[Failure] = []
    known: list[Failure] = []
    results, fixed = [], []
    for check in run.checks:
        assert run.greeting is not None
        check.conclude()
        new = _failures(run, check, check.new_bugs)
        excused = _failures(run, check, check.excused_bugs(Known))
        gives_codes = any(check.name in pipeline.judge.gives_codes for pipeline in run.pipelines)
        results.append(Coverage(check, run.greeting, gives_codes).result(new, excused))
        failures += new
        known += excused
        fixed += check.fixed

    trouble = run.trouble
    verdict: Verdict = "fail"
    if not failures:
        trouble = trouble or _why_no_verdict(run, results)
        verdict = "error" if trouble else "pass"
    limits = (*_limits(run), *run.limits)
    report = Report(
        c4spec=VERSION,
        verdict=verdict,
        partial=bool(limits),
        limits=limits,
        interrupted=run.interrupted,
        engine=_engine_info(run.greeting) if run.greeting else None,
        level=run.options.level,
        profile="replay" if run.is_replay else run.options.profile,
        seed=run.options.seed,
        cases=sum(result.cases for result in results),
        steps=sum(result.steps for result in results),
        seconds=round(time.monotonic() - run.began, 2),
        failures=tuple(failures),
        known_failures=tuple(known),
        unexpected_passes=tuple(printable(str(entry)) for entry in fixed),
        mended=tuple(fixed),
        stale_entries=tuple(_stale_entries(run)),
        warnings=tuple(_warnings(run)),
        hints=tuple(_hints(run, failures)),
        error=trouble,
        editions=tuple(results),
    )
    return _report_for_program(report, run.driver) if run.driver else report


def _report_for_program(report: Report, driver: DriverTraits) -> Report:
    """Add what a driver knows, and take out the protocol, which its program never spoke."""
    conventions = tuple(printable(convention, 1000) for convention in driver.conventions)
    dialect = dialect_text(driver.dialect) if driver.dialect != Dialect() else ""
    warnings = [reword_for_program(warning) for warning in report.warnings]
    warnings += [printable(warning, 2000) for warning in driver.warnings()]
    trouble = report.error
    if trouble:
        message, hint = reword_for_program(trouble.message), reword_for_program(trouble.hint)
        trouble = replace(trouble, message=message, hint=hint, request=None, reply=None)
    results = []
    for result in report.editions:
        rules = []
        for rule in result.rules:
            rules.append(replace(rule, reason=rule.reason and reword_for_program(rule.reason)))
        results.append(replace(result, rules=tuple(rules)))
    return replace(
        report,
        driver=DriverInfo(driver.kind, conventions, dialect),
        limits=tuple(map(reword_for_program, report.limits)),
        stale_entries=tuple(map(reword_for_program, report.stale_entries)),
        warnings=tuple(warnings),
        hints=tuple(map(reword_for_program, report.hints)),
        error=trouble,
        editions=tuple(results),
    )


def _failures(run: CheckRun, check: EditionCheck, bugs: Iterable[Bug]) -> list[Failure]:
    """Turn some of an edition's bugs into failures, in the order of its rulebook."""
    edition = check.tally.scope.edition
    rulebook = sorted(edition.rules.values(), key=lambda rule: list(SECTIONS).index(rule.section))
    arguments = _replay_arguments(run, edition)
    failures = []
    for group in sorted(groups_of(bugs), key=lambda group: rulebook.index(group[0].rule)):
        failure = failure_of({bug: check.found[bug] for bug in group}, run.options, arguments)
        case = group[0].difference.case
        if run.driver:
            failure = failure_for_program(failure, case, run.driver)
        if run.driver and not run.interrupted:
            failure = replace(failure, screenshot=run.driver.screenshot(case))
        failures.append(failure)
    return failures


def _replay_arguments(run: CheckRun, edition: Edition) -> list[str] | None:
    """List the flags that give a replay this run's scope, so that both blame the same rule."""
    options = run.options
    flags = []
    if not run.launcher or not run.launcher.target.arguments:
        return None
    for name in run.editions:
        if name not in edition_names():
            flags += ["--spec", run.editions[name].origin.file]
    if run.is_level_lowered:
        flags += ["--level", "play"]
    for name, value in options.pins.items():
        if name in edition.options:
            flags += ["--option", f"{name}={spell(value)}"]
    for name in options.waived:
        flags += ["--waive", name]
    if options.lockstep:
        flags.append("--lockstep")
    if options.timeout != CheckOptions().timeout:
        flags += ["--timeout", f"{options.timeout:g}"]
    if options.start_timeout:
        flags += ["--start-timeout", f"{options.start_timeout:g}"]
    return [*flags, *run.launcher.target.arguments]


def _rules_of(bugs: Iterable[Bug]) -> str:
    return listed(list(dict.fromkeys(bug.rule.id for bug in bugs)))


def _why_no_verdict(run: CheckRun, results: Sequence[EditionResult]) -> Trouble | None:
    """Say why a run with no failure is still no pass."""
    if run.interrupted:
        return Trouble("The run was interrupted before it reached a verdict.")
    hint = "Check without --rule and --waive, to see what goes wrong first."
    for check in run.checks:
        waived = [bug for bug in check.found if check.excuses.excuse(bug) is LeftOut.WAIVED]
        lost = sum(check.cases_lost(bug, in_legal_play=True) for bug in waived)
        if lost > check.tally.cases / 2:
            games = f"{lost:,} of {counted(check.tally.cases, 'game')} of {check.name}"
            message = f"What was waived ({_rules_of(waived)}) broke {games} in legal play."
            return Trouble(message, hint)

    rules = [rule for result in results for rule in result.rules]
    if any(rule.status != "not tested" for rule in rules):
        return None
    reasons = sorted({f"{rule.id}: {rule.reason}." for rule in rules if rule.id in run.selected})
    if any(check.excused_bugs(LeftOut) for check in run.checks):
        hint = " ".join((*reasons, hint))
        return Trouble("No rule could be judged, because of other bugs.", hint)
    has_played = any(result.cases for result in results)
    # Testing no whole rule is fine for one shard of several, and for a replay.
    if run.options.shard[1] > 1 or (run.is_replay and has_played):
        return None
    message = "No rule was tested to the end." if has_played else "No case was selected."
    return Trouble(message, " ".join(reasons or map(sentence, run.limits)))


def _limits(run: CheckRun) -> Iterator[str]:
    """Yield each way in which the run fell short of a complete check."""
    options = run.options
    if run.interrupted:
        yield "The run was interrupted."
    for check in run.checks:
        if check.stopped and not run.interrupted:
            yield f"{check.name} is unfinished: {check.stopped}."
        if check.tally.cut_short:
            games = counted(check.tally.cut_short.total(), "game")
            yield f"{check.name}: {games} cut short, before steps that had broken the engine."
        for group in groups_of(check.excused_bugs(LeftOut)):
            games = counted(sum(len(check.found[bug]) for bug in group), "game")
            yield f"{check.name}: {games} went wrong by {_rules_of(group)}, which was left out."
    if run.is_level_lowered:
        yield "No illegal action was sent (--level play)."
    if run.driver:
        yield from run.driver.limits
    if options.rules:
        yield f"Only {listed(options.rules)} selected."
    if options.waived:
        yield f"Waived: {listed(options.waived)}."
    if options.pins:
        pins = [f"{name}={spell(value)}" for name, value in options.pins.items()]
        yield f"Played only with {listed(pins)}."
    if options.shard[1] > 1:
        yield f"Shard {options.shard[0]} of {options.shard[1]}."


def _stale_entries(run: CheckRun) -> Iterator[str]:
    for entry in run.options.known:
        if reason := why_stale(entry, run.editions, run.greeting):
            yield printable(f"{entry}: {reason}")


def _warnings(run: CheckRun) -> Iterator[str]:
    if run.launcher:
        yield from run.launcher.warnings.values()
        if run.launcher.transcript and run.launcher.transcript.failure:
            yield run.launcher.transcript.failure
    for check in run.checks:
        for entry in check.excuses.entries:
            if not entry.case and not why_stale(entry, run.editions):
                yield (
                    f"The known failure {printable(str(entry))} has no case, so it excuses every "
                    "bug of that kind, new ones too. Remove it and write the list again."
                )
        for entry in check.changed_failures:
            yield (
                f"The game of the known failure {printable(str(entry))} now fails by another bug, "
                "or a wider one, which the entry does not excuse."
            )
        if check.ran_out_of_time:
            yield (
                f"{check.name}: time ran out while looking into the failures. There may be shorter "
                "games, and a failure that was never replayed may be put under a neighbouring rule."
            )


def _hints(run: CheckRun, failures: Sequence[Failure]) -> Iterator[str]:
    if run.is_replay or run.interrupted or run.selected or not failures:
        return
    if run.options.shard[1] > 1 or any(failure.prelude for failure in failures):
        return
    for check in run.checks:
        differences = check.tally.differences
        if check.stopped or not all(found.step.has_illegal_action for found in differences):
            return
    if all(failure.level == "guard" for failure in failures):
        yield (
            "The engine was right in all legal play: every failure needs an illegal action. "
            "If it is meant to trust its caller, check it with --level play."
        )


def _engine_info(greeting: Greeting) -> EngineInfo:
    name, version = printable(greeting.name, 100), greeting.version
    if isinstance(version, str):
        return EngineInfo(name, printable(version, 60))
    return EngineInfo(name, None if version is None else shown(version, 60))

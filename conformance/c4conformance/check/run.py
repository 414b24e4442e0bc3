"""This module leads a whole run: it greets the engine, checks each edition, and reports."""

import time
import traceback
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.check.diagnosis.bug import groups_of
from c4conformance.check.edition_check import EditionCheck
from c4conformance.check.report import Report, Trouble
from c4conformance.check.reporting import CheckRun, report_of
from c4conformance.check.running.agenda import check_agenda, replay_agenda, rule_ids
from c4conformance.check.running.edition_run import Progress, Stop
from c4conformance.check.running.options import CheckOptions
from c4conformance.check.running.pipeline import Pipeline
from c4conformance.check.running.second_judge import BrokenReferenceError
from c4conformance.subjects.engines.connection import CheckTarget, EngineError
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.subjects.engines.hello import HELLO, unknown_names
from c4conformance.subjects.engines.session import Launcher
from c4conformance.subjects.engines.transcript import Transcript
from c4conformance.text import printable, sentence
from c4reference.edition import Edition
from c4reference.errors import InputError

OWN_FAULT = "A fault in c4spec itself cut the run short. Your code is not to blame."
_NO_VERDICT = "That is not the engine's doing, and there is no verdict."
_BROKEN_REFERENCE_HINT = (
    "If the edition is your own, its rules contradict one another: run c4spec lint on it. "
    "Otherwise please report this, with the command."
)


def check(
    target: CheckTarget,
    editions: Mapping[str, Edition],
    options: CheckOptions,
    progress: Progress | None = None,
    transcript: Transcript | None = None,
    sequences: Sequence[Sequence[Case]] | None = None,
) -> Report:
    """Check an engine with generated cases, or replay `sequences`. Errors go into the report."""
    if target.driver and target.driver.level == "play":
        options = replace(options, level="play")
    launcher = Launcher(target, options.timeouts, transcript)
    run = CheckRun(editions, options, launcher=launcher, is_replay=sequences is not None)
    try:
        _execute(run, launcher, sequences, progress or (lambda doing, done, total: None))
    except (Exception, KeyboardInterrupt) as error:
        _record_early_end(run, error)
    finally:
        launcher.close()
        for edition_check in run.checks:
            edition_check.work.close()
    try:
        return report_of(run)
    except KeyboardInterrupt:  # A driver may take seconds over its screenshots.
        run.interrupted = True
        return report_of(run)


def unjudged_report(options: CheckOptions, error: Exception | KeyboardInterrupt) -> Report:
    """Make the report of a run that could not even begin."""
    run = CheckRun({}, options)
    _record_early_end(run, error)
    if isinstance(error, InputError) and not isinstance(error, UnsettledError):
        run.trouble = Trouble(printable(str(error), 2000))  # This names the file and the line.
    return report_of(run)


def _record_early_end(run: CheckRun, error: Exception | KeyboardInterrupt) -> None:
    if isinstance(error, KeyboardInterrupt):
        run.interrupted = True
    elif isinstance(error, UnsettledError):
        run.trouble = Trouble(
            printable(sentence(error.cause), 2000),
            printable(error.hint, 2000),
            seen=printable(error.seen, 6000, lines=True),
            dialect=error.dialect,
            screenshot=error.screenshot,
        )
    elif isinstance(error, InputError):
        run.trouble = Trouble(sentence(error.cause), error.hint)
    elif isinstance(error, BrokenReferenceError):
        run.checks = []  # Replies that differ from a broken reference may be right.
        run.trouble = Trouble(f"The reference breaks {error} {_NO_VERDICT}", _BROKEN_REFERENCE_HINT)
    else:
        hint = "Please report it, with this traceback and the command."
        trace = "".join(traceback.format_exception(error))
        run.trouble = Trouble(OWN_FAULT, hint, stderr=printable(trace, 20_000, lines=True))


def _execute(
    run: CheckRun,
    launcher: Launcher,
    sequences: Sequence[Sequence[Case]] | None,
    progress: Progress,
) -> None:
    options, editions = run.options, run.editions
    run.selected = rule_ids(options.rules, editions.values())
    rule_ids(options.waived, editions.values())  # This refuses a misspelt id.

    # Greet the engine.
    try:
        session = launcher.start()
    except EngineError as error:
        reply = None if error.reply is None else printable(error.reply, 2000)
        run.trouble = Trouble(sentence(error.cause), error.hint, HELLO.decode(), reply, error.log)
        return
    run.greeting = greeting = session.greeting
    launcher.warnings |= {text: text for text in unknown_names(greeting, editions)}

    # Decide what to play.
    if sequences is None:
        agenda, run.limits = check_agenda(greeting, editions, options, run.driver)
    else:
        agenda, run.limits = replay_agenda(sequences, greeting, editions, options)
    run.checks = [EditionCheck(work, launcher, options, run.selected, progress) for work in agenda]

    # Play it.
    jobs = 1 if launcher.target.one_at_a_time else options.jobs
    run.pipelines = [Pipeline(launcher, options.lockstep, session)]
    run.pipelines += [Pipeline(launcher, options.lockstep) for _ in range(jobs - 1)]
    _play(run)
    for pipeline in run.pipelines:
        pipeline.close(wait_for_exit=True)

    # Find the bugs behind what differed.
    for edition_check in run.checks:
        if edition_check.tally.differences:
            progress(f"{edition_check.name}: looking for the shortest game", 0, 0)
        edition_check.diagnose()
    _confirm(run, progress)


def _confirm(run: CheckRun, progress: Progress) -> None:
    """Let the driver confirm each failure. One that it cannot confirm gives no verdict."""
    if not run.driver or not run.driver.confirm:
        return
    for edition_check in run.checks:
        edition_check.conclude()
        for group in groups_of(edition_check.new_bugs):
            progress(f"{edition_check.name}: confirming", 0, 0)
            try:
                run.driver.confirm((*group[0].prelude, group[0].difference.case))
            except UnsettledError as error:
                _record_early_end(run, error)
                for bug in group:
                    del edition_check.found[bug]


def _play(run: CheckRun) -> None:
    """Play each edition in turn, with an equal share of any time left."""
    began = time.monotonic()
    time_limit = run.options.time_limit
    for number, edition_check in enumerate(run.checks):
        try:
            edition_check.try_known_failures(run.editions)
            if time_limit:
                now = time.monotonic()
                seconds = (began + time_limit - now) / (len(run.checks) - number)
                edition_check.deadline = now + seconds
            edition_check.play(run.pipelines)
        except EngineError as error:
            edition_check.cannot_restart(error)
        if edition_check.stopped not in (None, Stop.TIME_LIMIT):
            return
        for pipeline in run.pipelines:
            pipeline.unplayed.clear()

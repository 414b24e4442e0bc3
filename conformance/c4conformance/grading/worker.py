"""This program grades one entry. It runs in the entry's folder, and in a sandbox if possible.

It reads a Job from standard input, and writes a Grade to standard output, both as JSON.
"""

import ctypes
import gc
import sys
from collections.abc import Mapping
from contextlib import ExitStack, chdir, closing
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.check.report import Report
from c4conformance.check.run import check, unjudged_report
from c4conformance.check.running.agenda import scope_for
from c4conformance.check.running.options import CheckOptions
from c4conformance.grading.exam import Credit, Exam, Examiner
from c4conformance.store.dialect import Dialect
from c4conformance.subjects.drivers.kinds import KINDS
from c4conformance.subjects.drivers.slow import short_controls
from c4conformance.subjects.engines.connection import CheckTarget, EngineError
from c4conformance.subjects.engines.session import Launcher
from c4conformance.subjects.scratch import Scratch
from c4conformance.subjects.targets import ProgramFlags, make_target
from c4reference.edition import Edition
from c4reference.errors import InputError
from c4reference.spec.loader import load_editions

_MAX_GAMES_REPLAYED = 10
_CONTROL_STEPS = 400
_EXPERIMENT_STEPS = 200
_REQUEST_COST = 100  # Each request counts as this many against shrinking's budget of requests.
_PR_SET_DUMPABLE = 4


class Job(Struct, frozen=True):
    """A job says how to run an entry, and which games to play on it."""

    program: ProgramFlags
    specs: tuple[str, ...]
    options: CheckOptions  # These name one edition.
    exam: Exam | None
    """A bot has no exam, since it chooses its own moves."""


class Grade(Struct, frozen=True):
    """A grade is the report of a quick check, and the credit that the exam earned."""

    report: Report
    credits: tuple[Credit, ...] = ()
    has_own_dialect: bool = False


def grade(job: Job) -> Grade:
    """Score the entry in the current folder, and check it."""
    try:
        editions = load_editions([Path(spec) for spec in job.specs])
        with ExitStack() as stack:
            is_protocol_engine = job.program.kind is None
            if is_protocol_engine:  # Run it in a copy, as drivers do for other programs.
                scratch = stack.enter_context(closing(Scratch()))
                scratch.include(job.program.engine_command)
                stack.enter_context(chdir(scratch.folder().cwd))
            return _score_and_check(job, editions)
    except InputError as error:
        return Grade(unjudged_report(job.options, error))


def _score_and_check(job: Job, editions: Mapping[str, Edition]) -> Grade:
    options = job.options

    def new_target(dialect: Dialect | None = None) -> CheckTarget:
        flags = replace(job.program, dialect=None) if dialect else job.program
        named, timeouts = options.editions, options.timeouts
        return with_cheap_diagnosis(
            make_target(flags, editions, named, options.pins, timeouts, dialect)
        )

    exam_dialect = KINDS[job.program.kind].exam_dialect if job.program.kind else None
    target = new_target(exam_dialect)
    credits, wrong_games = _score(job, target, editions)
    if exam_dialect:
        target.clean_up()
        target = new_target()

    report = check(target, editions, options)
    if report.verdict == "pass" and wrong_games:
        sequences = [[case] for case in wrong_games[:_MAX_GAMES_REPLAYED]]
        report = check(new_target(), editions, options, sequences=sequences)
        if report.verdict == "pass":
            cause = "some games went wrong once, but not when they were played again"
            raise InputError(cause, "Grade it again. If that recurs, look for chance or timing.")
    if report.verdict == "error":
        return Grade(report)
    return Grade(report, tuple(credits))


def with_cheap_diagnosis(target: CheckTarget) -> CheckTarget:
    """Cut a driver's budget for diagnosis. The verdict and the score do not depend on it."""
    driver = target.driver
    if driver is None or driver.experiment_steps:
        return target  # It is a protocol engine, or its driver has set a limit already.
    cheaper = replace(
        driver,
        controls=short_controls(_CONTROL_STEPS),
        experiment_steps=_EXPERIMENT_STEPS,
        request_cost=max(driver.request_cost, _REQUEST_COST),
    )
    return replace(target, driver=cheaper)


def _score(
    job: Job, target: CheckTarget, editions: Mapping[str, Edition]
) -> tuple[list[Credit], list[Case]]:
    """Return the credits, and the games that went wrong. An entry that cannot start has neither."""
    options, edition = job.options, editions[job.options.editions[0]]
    try:
        with closing(Examiner(Launcher(target, options.timeouts, None))) as examiner:
            scope = scope_for(examiner.session.greeting, edition, editions, options)
            if job.exam:
                credits = examiner.play_exam(job.exam, scope, edition.complete(options.pins))
            else:
                credits = examiner.play_own_games(scope)
    except EngineError:
        return [], []  # The check that follows says why it does not start.
    return credits, examiner.wrong_games


def main() -> None:
    gc.set_threshold(50_000)
    if sys.platform == "linux":
        # The entry runs as the same user, and could otherwise open our output through /proc.
        ctypes.CDLL(None).prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0)
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    sys.stdout.buffer.write(msgspec.json.encode(grade(job)))


if __name__ == "__main__":
    main()

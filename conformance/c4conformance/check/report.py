"""A `Report` holds what a check found. It is the JSON report, and the source of every other."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from c4conformance.case import Level
from c4conformance.search.plan import SweepCount
from c4conformance.store.known import Known
from c4reference.actions import Action
from c4reference.edition import Standing, Value

Verdict: TypeAlias = Literal["pass", "fail", "error"]
Status: TypeAlias = Literal["passed", "failed", "known failure", "not tested"]

Subject: TypeAlias = Literal["engine", "program"]

STOPPED_EARLY = "the run stopped early"
"""This reason is given for each rule that a stopped run did not reach."""

EXIT_STATUS: dict[Verdict, int] = {"pass": 0, "fail": 1, "error": 2}


def _doc(description: str) -> Meta:
    """Describe a field in the published schema."""
    return Meta(description=description)


class SavedCase(Struct, frozen=True):
    """A saved case is a game as a report stores it."""

    edition: str
    options: dict[str, Value]
    actions: Annotated[tuple[Action, ...], _doc("As they were sent.")]


class Breach(Struct, frozen=True, kw_only=True):
    """A breach is a game that breaks a rule, whether an engine played it or a file records it."""

    edition: str
    level: Level
    rule: str
    rule_title: str
    rule_text: str
    standing: Standing
    mistake: str | None
    symptom: Annotated[str, _doc("The kind of difference, such as missed-win or crash.")]
    message: str
    case: SavedCase
    moves: Annotated[str, _doc("The case's actions, in notation.")]
    prelude: Annotated[tuple[SavedCase, ...], _doc("Cases to play first, in one process.")] = ()
    lines: Annotated[
        tuple[tuple[tuple[str, int, int], ...], ...],
        _doc("The lines that have won by the rules, as surface, column and row."),
    ]


class Failure(Breach, frozen=True, kw_only=True):
    """A failure is one bug, with the shortest game that was found to show it."""

    rule_link: Annotated[str, _doc("The rule's place in the manual.")]
    finding: Annotated[str, _doc("The message, less the hints that end it.")] = ""
    step: Annotated[int, _doc("The action that went wrong, from 1; 0 is the reply to new.")]
    field: str | None
    expected: Annotated[Any, _doc("What the field should be.")]
    actual: Annotated[Any, _doc("What the engine gave for it.")]
    expected_reply: Annotated[dict[str, Any], _doc("ok, the errors that apply, and the state.")]
    actual_reply: Annotated[Any, _doc("The engine's reply, cut to size; null if it is no JSON.")]
    request: str
    reply: str | None
    stderr: Annotated[str, _doc("The tail of the engine's log.")]
    hints: tuple[str, ...]
    shared: Annotated[str | None, _doc("What experiments showed the bug to need.")]
    also: Annotated[tuple[str, ...], _doc("Other rules that the same fault was seen to break.")]
    symptoms: Annotated[
        tuple[tuple[str, str], ...], _doc("Each rule and symptom that this entry stands for.")
    ]
    properties: Annotated[tuple[str, ...], _doc("The properties that the reply breaks.")]
    count: Annotated[int, _doc("The failing cases that this entry stands for.")]
    sources: Annotated[tuple[str, ...], _doc("The generators, examples or fixtures among them.")]
    replays: Annotated[int, _doc("How often the case was replayed on a fresh start.")]
    reproduced: Annotated[int, _doc("How many of those replays failed.")]
    seed: int
    command: Annotated[str | None, _doc("Replays the failure.")]
    subject: Annotated[Subject, _doc("A program has a driver, and so no request or reply.")] = (
        "engine"
    )
    unusual_options: Annotated[str | None, _doc("The options that are not the defaults.")] = None
    call: Annotated[str | None, _doc("What a driver last gave the program.")] = None
    code: Annotated[str | None, _doc("Lines in the program's language that show the bug.")] = None
    screenshot: Annotated[bytes | None, _doc("A PNG of the program after the last move.")] = None
    entries: Annotated[tuple[Known, ...], _doc("What a known-failure list needs for it.")] = ()

    def __post_init__(self) -> None:
        if not self.finding:  # Reports stored by 0.1.0 lack this field.
            force_setattr(self, "finding", self.message.removesuffix(" ".join(self.hints)).strip())


class RuleResult(Struct, frozen=True):
    """This says how one rule fared."""

    id: str
    title: str
    standing: Standing
    status: Status
    steps: Annotated[int, _doc("The right replies to which the rule applied.")]
    reason: Annotated[str | None, _doc("Why it was not tested, or was tested only in part.")]
    applies: Annotated[bool, _doc("False if the engine does not offer what it is about.")] = True


class EditionResult(Struct, frozen=True, kw_only=True):
    """This says what was played in one edition, and how each of its rules fared."""

    edition: str
    cases: int
    steps: int
    options: Annotated[dict[str, tuple[Value, ...]], _doc("The values that could be sent.")]
    features: tuple[str, ...]
    fields: Annotated[tuple[str, ...], _doc("The state fields that were checked.")]
    untested: Annotated[tuple[str, ...], _doc("Values, features and fields that were not.")]
    rules: tuple[RuleResult, ...]
    sweeps: tuple[SweepCount, ...]
    properties: Annotated[dict[str, int], _doc("The steps on which each was checked.")]


class EngineInfo(Struct, frozen=True):
    """This is how the engine named itself."""

    name: str
    version: str | None


class DriverInfo(Struct, frozen=True):
    """This says how a program that does not speak the protocol was read."""

    kind: Annotated[str, _doc("As --as names it.")]
    conventions: Annotated[tuple[str, ...], _doc("What probes settled, and what they could not.")]
    dialect: Annotated[str, _doc("What they settled, as a file for --dialect.")]


class Trouble(Struct, frozen=True):
    """A trouble says why nothing could be judged, or why the run was cut short."""

    message: str
    hint: str = ""
    request: str | None = None
    reply: str | None = None
    stderr: str = ""
    seen: Annotated[str, _doc("What probes saw of a program that they could not read.")] = ""
    dialect: Annotated[str, _doc("A dialect for that program, to be completed.")] = ""
    screenshot: Annotated[bytes | None, _doc("A PNG of that program.")] = None


class Report(Struct, frozen=True, kw_only=True):
    """A report is the result of checking an engine."""

    format: Literal["c4spec-report"] = "c4spec-report"
    version: Literal[1] = 1
    c4spec: str
    verdict: Verdict
    partial: Annotated[bool, _doc("Whether the run fell short of a whole check.")]
    limits: Annotated[tuple[str, ...], _doc("Each way in which it did.")]
    interrupted: bool
    engine: EngineInfo | None
    driver: DriverInfo | None = None
    level: Level
    profile: Annotated[str, _doc("A profile, or replay.")]
    seed: int
    cases: int
    steps: Annotated[int, _doc("Replies compared, not counting those of shrinking.")]
    seconds: float
    failures: tuple[Failure, ...]
    known_failures: tuple[Failure, ...]
    unexpected_passes: Annotated[tuple[str, ...], _doc("Known failures that did not fail.")]
    mended: Annotated[tuple[Known, ...], _doc("Those same entries, whole.")] = ()
    stale_entries: Annotated[tuple[str, ...], _doc("Known failures that cannot be run.")]
    warnings: tuple[str, ...]
    hints: Annotated[tuple[str, ...], _doc("Advice about the run as a whole.")] = ()
    error: Trouble | None
    editions: tuple[EditionResult, ...]

    @property
    def exit_status(self) -> int:
        if self.interrupted and self.verdict != "fail":
            return 130
        return EXIT_STATUS[self.verdict]

    @property
    def subject(self) -> Subject:
        """The word for what was checked: a program, if a driver spoke for it."""
        return "program" if self.driver else "engine"

    def failures_of(self, edition: str, rule: str) -> list[Failure]:
        """List the failures that break a rule: new before known, and blamed on it before `also`."""
        found = []
        for failures in (self.failures, self.known_failures):
            ours = [failure for failure in failures if failure.edition == edition]
            found += [failure for failure in ours if failure.rule == rule]
            found += [failure for failure in ours if rule in failure.also]
        return found

"""These types are an audit's JSON report, from which the terminal's report is drawn."""

from typing import Annotated, Any, Literal

from msgspec import Struct

from c4conformance.check.failures import common_part
from c4conformance.check.judging.comparing import ending_in_words
from c4conformance.check.judging.difference import ENDING_SYMPTOMS, Symptom
from c4conformance.check.report import EXIT_STATUS, Breach, Verdict
from c4conformance.records.referee import Judged
from c4conformance.text import bounded
from c4reference.protocol.fields import RESULT, view
from c4reference.settings import about


class BrokenGame(Breach, frozen=True, kw_only=True):
    """A broken game is a recorded game, up to the first rule that it breaks."""

    file: str
    line: int
    move: Annotated[int, about("From 1, counting both players; 0 is the start.")]
    hint: str | None
    is_board: Annotated[bool, about("Then the game is one that reaches it, if any.")] = False
    expected_state: Annotated[dict[str, Any], about("The state, by the rules.")]
    recorded_state: Annotated[Any, about("What the record says of it, if anything.")]


class RuleCount(Struct, frozen=True):
    """A count says how many games break one rule."""

    edition: str
    rule: str
    games: int


class FileResult(Struct, frozen=True, kw_only=True):
    """A result says how one file was read, and what it held."""

    file: str
    form: Annotated[str, about("What it was read as.")]
    editions: tuple[str, ...]
    games: int
    boards: int = 0
    unjudged: int = 0
    broken: int
    notes: Annotated[tuple[str, ...], about("What was assumed, or not checked.")]


class DialectToComplete(Struct, frozen=True):
    """A dialect is printed for the user to complete or confirm."""

    error: Annotated[str, about("The error that it would settle.")]
    yaml: str


class AuditReport(Struct, frozen=True, kw_only=True):
    """An audit's report is the result of refereeing recorded games."""

    format: Literal["c4spec-audit"] = "c4spec-audit"
    version: Literal[1, 2] = 2
    c4spec: str
    verdict: Verdict
    games: int
    boards: Annotated[int, about("Those that stand alone. From version 2.")] = 0
    unjudged: Annotated[int, about("Lines passed over. From version 2.")] = 0
    steps: Annotated[int, about("The moves that were judged, and each game's start.")]
    broken: Annotated[int, about("All the games and boards that break a rule.")]
    failures: Annotated[
        tuple[BrokenGame, ...], about("The first of those, and one for every rule.")
    ]
    rules: Annotated[tuple[RuleCount, ...], about("How many games break each rule.")]
    files: tuple[FileResult, ...]
    errors: Annotated[tuple[str, ...], about("Why a file could not be judged.")]
    dialects: Annotated[tuple[DialectToComplete, ...], about("From version 2.")] = ()

    @property
    def exit_status(self) -> int:
        return EXIT_STATUS[self.verdict]


def broken_game(judged: Judged, file: str) -> BrokenGame:
    """Describe a broken game or board for the report."""
    assert judged.bug is not None
    difference, message = judged.bug.difference, judged.bug.difference.message
    if difference.symptom in ENDING_SYMPTOMS and difference.field:
        message = ending_in_words("The record", difference.expected, difference.actual)
    # A wrong result may come from the way in which the moves were read.
    hint = None
    if difference.fields == (RESULT.name,) and difference.symptom is Symptom.WRONG_WINNER:
        starter = difference.step.before.starter
        hint = f"The first move was taken for {starter}'s; --option first=COLOUR changes that."
    if difference.fields == (RESULT.name,) and difference.symptom is Symptom.FALSE_WIN:
        hint = "If the loser gave up, write the result as in '1-0 resigned'."
    return BrokenGame(
        **common_part(judged.bug),
        file=file,
        line=judged.line,
        move=len(difference.case.actions),
        message=message,
        hint=None if judged.is_board else difference.hint or hint,
        is_board=judged.is_board,
        expected_state=view(difference.step.outcome.state),
        recorded_state=bounded((difference.reply or {}).get("state")),
    )

"""Define an audit's JSON report, and print the terminal's report from it."""

from typing import Annotated, Any, Literal

from msgspec import Struct
from rich.console import Console
from rich.text import Text

from c4conformance.check.failures import breach_fields
from c4conformance.check.judging.comparing import ending_in_words
from c4conformance.check.judging.difference import ENDING_SYMPTOMS, Symptom
from c4conformance.check.report import EXIT_STATUS, Breach, Verdict
from c4conformance.present.drawing.board import GRID, Spot, differences, surfaces_of
from c4conformance.present.drawing.picture import Highlight, Picture
from c4conformance.present.drawing.text import as_text, side_by_side
from c4conformance.present.reports.console import say, show
from c4conformance.present.reports.terminal import VERDICT_STYLES
from c4conformance.present.reports.wording import STANDINGS, options_of
from c4conformance.records.referee import Judged
from c4conformance.text import bounded, counted, listed
from c4reference.actions import Drop
from c4reference.protocol.fields import RESULT, view
from c4reference.settings import about

_MAX_FILES = 20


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
        **breach_fields(judged.bug),
        file=file,
        line=judged.line,
        move=len(difference.case.actions),
        message=message,
        hint=None if judged.is_board else difference.hint or hint,
        is_board=judged.is_board,
        expected_state=view(difference.step.outcome.state),
        recorded_state=bounded((difference.reply or {}).get("state")),
    )


def print_audit(out: Console, report: AuditReport, most: int) -> None:
    """Print the report, and draw `most` broken games and the first to break each other rule."""
    noun = "game"
    if report.boards:
        noun = "record" if report.games else "board"
    drawn, rules_seen = 0, set()
    for number, game in enumerate(report.failures):
        if number < most or (most and (game.edition, game.rule) not in rules_seen):
            _print_game(out, game)
            drawn += 1
        rules_seen.add((game.edition, game.rule))

    for result in report.files[:_MAX_FILES]:
        games = f"{_tally(result)} of {listed(list(result.editions))}"
        say(out, f"{result.file}: {games}, read as {result.form}")
        for note in result.notes:
            say(out, note, "yellow", "Note", 2)
    if rest := report.files[_MAX_FILES:]:
        noted = sum(bool(result.notes) for result in rest)
        say(out, f"And {len(rest):,} more files, {noted:,} with notes; --json lists them all.")

    for count in report.rules:
        say(out, f"{count.edition} {count.rule}: {counted(count.games, noun)}", "red", "Broken")
    if hidden := report.broken - drawn:
        say(out, f"{hidden:,} of the broken {noun}s are not shown; --show N shows more.")
    if report.files:
        out.print(Text(_headline(report), VERDICT_STYLES[report.verdict]))


def _headline(report: AuditReport) -> str:
    tally = _tally(report)
    if report.games:
        tally += f" ({counted(report.steps - report.games, 'move')})"
    tally += f"; {counted(report.unjudged, 'line')} left unjudged"
    verdict = "PASS"
    if report.errors:
        verdict, tally = "NO VERDICT", f"{tally}; {counted(len(report.errors), 'error')}"
    if report.broken:
        return f"FAIL: a rule is broken in {report.broken:,} of {tally}"
    return f"{verdict}: no rule is broken in {tally}"


def _tally(result: AuditReport | FileResult) -> str:
    counts = {"board": result.boards, "game": result.games}
    return listed([counted(count, noun) for noun, count in counts.items() if count])


def _print_game(out: Console, game: BrokenGame) -> None:
    what = "board" if game.is_board else f"move {game.move}"
    place = f" {game.file}:{game.line}: {what}: {game.rule}"
    standing = f" ({STANDINGS[game.standing]})"
    out.print(Text.assemble(("FAILED", "bold red"), (place, "bold"), standing))
    title = game.rule_title + ("" if game.rule_title.endswith("?") else ".")
    say(out, f"{title} {game.rule_text}", label="Rule", indent=2)
    if game.mistake:
        say(out, game.mistake, label="Mistake", indent=2)
    say(out, game.message, "bold", "Found", 2)
    say(out, f"{game.edition} {options_of(game.case)}", label="Game", indent=2)
    if game.moves or not game.is_board:
        say(out, game.moves or "none", label="Such as" if game.is_board else "Moves", indent=2)
    out.print()
    show(out, _boards(game, out.width - 2), indent=2)
    out.print()
    if game.hint:
        say(out, game.hint, label="Hint", indent=2)
    out.print(Text.assemble((f"  {'Read':<9}", "dim"), f"c4spec rules {game.edition} {game.rule}"))
    out.print()


def _boards(game: BrokenGame, width: int) -> list[Text]:
    """Draw the board, or the expected and the recorded boards side by side if they differ."""
    expected, recorded = surfaces_of(game.expected_state), surfaces_of(game.recorded_state)
    if recorded and game.is_board:
        return as_text(Picture(recorded))
    marked = differences(expected, recorded) if recorded else None
    if not marked:
        return as_text(Picture(expected, Highlight(_aim(game, expected.get(GRID, []))), game.lines))
    blocks = [
        [Text("   expected", "bold"), *as_text(Picture(expected, Highlight(marked), game.lines))],
        [Text("   recorded", "bold"), *as_text(Picture(recorded, Highlight(marked)))],
    ]
    return side_by_side(blocks, width)


def _aim(game: BrokenGame, rows: list[list[str]]) -> set[Spot]:
    """Return the space that an illegal drop was meant for, or the top disc of a full column."""
    drop = game.case.actions[-1] if game.symptom == "accepted-illegal" and game.move else None
    if not (isinstance(drop, Drop) and rows and 0 <= drop.column < len(rows[0])):
        return set()
    free = sum(bool(row[drop.column]) for row in rows)
    return {(GRID, drop.column, min(free if drop.row is None else drop.row, len(rows) - 1))}

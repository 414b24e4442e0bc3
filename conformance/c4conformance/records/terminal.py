"""Print an audit: the broken games, what each file was read as, and the verdict."""

from rich.console import Console
from rich.text import Text

from c4conformance.present.drawing.board import GRID, Spot, differences, surfaces_of
from c4conformance.present.drawing.picture import Highlight, Picture
from c4conformance.present.drawing.text import as_text, side_by_side
from c4conformance.present.reports.console import say, show
from c4conformance.present.reports.terminal import VERDICT_STYLES
from c4conformance.present.reports.wording import STANDINGS, options_of
from c4conformance.records.report import AuditReport, BrokenGame, FileResult
from c4conformance.text import counted, listed
from c4reference.actions import Drop

_MOST_FILES = 20


def print_audit(out: Console, report: AuditReport, most: int) -> None:
    """Print the report, and draw `most` broken games and the first to break each other rule."""
    noun = "game"
    if report.boards:
        noun = "record" if report.games else "board"
    drawn, rules_seen = 0, set()
    for number, game in enumerate(report.failures if most else ()):
        if number < most or (game.edition, game.rule) not in rules_seen:
            _print_game(out, game)
            drawn += 1
        rules_seen.add((game.edition, game.rule))

    for result in report.files[:_MOST_FILES]:
        games = f"{_tally(result)} of {listed(list(result.editions))}"
        say(out, f"{result.file}: {games}, read as {result.form}")
        for note in result.notes:
            say(out, note, "yellow", "Note", 2)
    if rest := report.files[_MOST_FILES:]:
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
    if report.errors:
        tally += f"; {counted(len(report.errors), 'error')}"
    if report.broken:
        return f"FAIL: a rule is broken in {report.broken:,} of {tally}"
    return f"{'NO VERDICT' if report.errors else 'PASS'}: no rule is broken in {tally}"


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

"""This module writes a report as text: for a terminal, and as a string for others to quote."""

from collections.abc import Callable, Iterable
from io import StringIO

from rich.console import Console
from rich.text import Text

from c4conformance.check.report import EditionResult, Failure, Report, Status, Trouble
from c4conformance.present.reports import blocks, wording
from c4conformance.present.reports.blocks import Block, Paragraph
from c4conformance.present.reports.comparison import comparison_text
from c4conformance.present.reports.console import plain_console, say, show
from c4conformance.text import counted, escape_controls

VERDICT_STYLES = {"pass": "bold green", "fail": "bold red", "error": "bold yellow"}
_STATUS_STYLES: dict[Status, str] = {
    "failed": "red",
    "known failure": "yellow",
    "not tested": "yellow",
    "passed": "green",
}
_MAX_LINES_OF_A_PASS = 9
"""A pass must fit in ten lines, and one is left for stderr, such as which driver was picked."""


def print_report(out: Console, report: Report, verbose: bool = False) -> None:
    """Print the verdict, then the failures, then the notes. `verbose` lists every rule too."""
    notes = blocks.untested(report)
    for failure in report.known_failures:
        notes.append(Paragraph("Known", f"{failure.edition} {failure.rule}: {failure.finding}"))
    if report.limits and (report.editions or report.engine):
        notes.append(Paragraph("Partial", " ".join(report.limits)))
    notes += blocks.notices(report)
    with out.capture() as captured:  # Measure these lines, without printing them.
        _print_summary(out, report, verbose)
        print_blocks(out, notes, indent=0)
    lines_left = _MAX_LINES_OF_A_PASS - captured.get().count("\n")

    _print_summary(out, report, verbose)
    if verbose:
        print_blocks(out, blocks.driver_notes(report), indent=0)
    elif report.driver:
        max_lines = lines_left if report.verdict == "pass" else None
        _print_conventions(out, report.driver.conventions, max_lines)
    for number, failure in enumerate(report.failures, 1):
        numbering = f", bug {number} of {len(report.failures)}" if len(report.failures) > 1 else ""
        out.print()
        _print_failure(out, failure, numbering)
    if verbose:
        for result in report.editions:
            _print_rules(out, result)
    if report.failures or (verbose and notes):
        out.print()
    print_blocks(out, notes, indent=0)
    if report.failures:  # Repeat the verdict, which has scrolled out of sight.
        _print_verdict(out, report)


def print_trouble(out: Console, trouble: Trouble) -> None:
    out.print(Text.assemble(("Error: ", "bold red"), trouble.message))
    print_blocks(out, blocks.trouble_blocks(trouble))


def print_blocks(out: Console, content: Iterable[Block], indent: int = 2) -> None:
    for block in content:
        match block:
            case Paragraph(label, text, "verbatim" | "link"):
                # Every line has the same indent, so that code and YAML can be copied.
                for number, line in enumerate(text.splitlines()):
                    margin = " " * indent + ("" if number else label).ljust(9)
                    out.print(Text.assemble((margin, "dim"), line))
            case Paragraph(label, png=bytes()):
                say(out, "The page that --html writes has a screenshot.", "", label, indent)
            case Paragraph(label, text, style):
                say(out, text, "bold" if style == "strong" else "", label, indent)
            case _:
                out.print()
                show(out, comparison_text(block, out.width - indent), indent)
                out.print()


def report_text(report: Report, verbose: bool = False) -> str:
    text = _captured(lambda out: print_report(out, report, verbose))
    if report.error:
        return f"{text}\n{trouble_text(report.error)}".lstrip("\n")
    return text


def failure_text(failure: Failure) -> str:
    return _captured(lambda out: _print_failure(out, failure))


def trouble_text(trouble: Trouble) -> str:
    return _captured(lambda out: print_trouble(out, trouble))


def _captured(write: Callable[[Console], None]) -> str:
    buffer = StringIO()
    write(plain_console(buffer))
    return escape_controls(buffer.getvalue()).strip("\n")


def _print_verdict(out: Console, report: Report) -> None:
    verdict = f"{wording.verdict_label(report)}: {wording.outcome(report)}."
    say(out, verdict, VERDICT_STYLES[report.verdict])


def _print_summary(out: Console, report: Report, verbose: bool) -> None:
    if not report.editions:
        return
    _print_verdict(out, report)
    total = sum(len(result.rules) for result in report.editions)
    others = total - wording.status_counts(report.editions).total()
    if others and report.profile != "replay" and not verbose:
        rules = "1 other rule does" if others == 1 else f"{others} other rules do"
        say(out, f"{rules} not apply to this {report.subject}; --verbose lists every rule.")
    say(out, wording.extent(report))


def _print_conventions(out: Console, conventions: tuple[str, ...], max_lines: int | None) -> None:
    """Say how the program was read, in as many whole sentences as fit in `max_lines` lines."""
    for count in range(len(conventions), 0, -1):
        text = " ".join(conventions[:count])
        if count < len(conventions):
            text += " (--verbose has the rest.)"
        with out.capture() as captured:
            say(out, text, label="Read as")
        if max_lines is None or captured.get().count("\n") <= max_lines:
            say(out, text, label="Read as")
            return


def _print_failure(out: Console, failure: Failure, numbering: str = "") -> None:
    heading = f" {failure.edition}: {failure.rule}"
    standing = f" ({wording.STANDINGS[failure.standing]}){numbering}"
    out.print(Text.assemble(("FAILED", "bold red"), (heading, "bold"), standing))
    print_blocks(out, blocks.failure_blocks(failure))


def _print_rules(out: Console, result: EditionResult) -> None:
    """List an edition's rules by status, with the reason for any that was not fully tested."""
    played = f"{counted(result.steps, 'step')} in {counted(result.cases, 'game')}"
    out.print()
    out.print(Text.assemble((result.edition, "bold"), f": {played}; {wording.rule_counts(result)}"))
    for status, style in _STATUS_STYLES.items():
        rules = [rule for rule in result.rules if rule.applies and rule.status == status]
        for text in wording.by_reason(rules):
            say(out, text, style, status, indent=2, label_width=16)
    for text in wording.by_reason(rule for rule in result.rules if not rule.applies):
        say(out, text, label="does not apply", indent=2, label_width=16)
    if result.untested:
        say(out, ", ".join(result.untested), label="not offered", indent=2, label_width=16)

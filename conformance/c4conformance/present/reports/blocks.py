"""Build the content of a failure, an error or a run's notes, as blocks that any format can show.

Each format has a writer of blocks: `terminal.print_blocks` for text, and the macro `blocks` in
`blocks.html.jinja` for web pages. Markdown and JUnit quote the text.
"""

import re
from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec import Struct

from c4conformance.check.report import Failure, Report, Trouble
from c4conformance.present.reports import wording
from c4conformance.present.reports.comparison import Comparison, comparison_of
from c4conformance.text import counted, listed
from c4reference.notation import write_actions

_MAX_EARLIER_GAMES = 5
"""At most this many earlier games are shown, since more would bury the failure itself."""
_MAX_LOG_LINES = 12


class Paragraph(Struct, frozen=True):
    """A Paragraph is some text with a label in the margin. One with no text is left out."""

    label: str
    text: str
    style: Literal["prose", "strong", "notation", "verbatim", "link"] = "prose"
    """Verbatim text and links are for copying, so they are never wrapped."""
    png: bytes | None = None
    """This is a screenshot, which the text describes. Only a web page can hold one."""

    def __str__(self) -> str:
        return f"{self.label}: {self.text}"


Block: TypeAlias = Paragraph | Comparison


def failure_blocks(failure: Failure) -> list[Block]:
    """Describe one failure: its rule, its game, the two boards, and how to see it again."""
    title, rule = failure.rule_title, failure.rule_text
    if title not in ("", failure.rule):
        rule = f"{title}{'' if title.endswith('?') else '.'} {rule}".strip()
    opening = _non_empty(
        Paragraph("Rule", rule),
        Paragraph("Mistake", failure.mistake or ""),
        Paragraph("Found", failure.finding, "strong"),
        *_game_paragraphs(failure),
    )
    blocks: list[Block] = [*opening, comparison_of(failure)]
    if failure.screenshot:
        blocks.append(Paragraph("Screen", "The page after the last move", png=failure.screenshot))
    has_values = failure.expected is not None or failure.actual is not None
    if not has_values or failure.field == "error":  # The boards cannot show what is wrong.
        blocks += exchange(failure)
    return [*blocks, *_advice(failure)]


def trouble_blocks(trouble: Trouble) -> list[Paragraph]:
    """Say why there is no verdict. The caller shows the trouble's own message first."""
    paragraphs = _non_empty(
        Paragraph("Request", _tail(trouble.request), "verbatim"),
        Paragraph("Reply", _tail(trouble.reply), "verbatim"),
        Paragraph("Log", _tail(trouble.stderr), "verbatim"),
        Paragraph("Seen", trouble.seen, "verbatim"),
        Paragraph("Hint", trouble.hint),
        Paragraph("Dialect", trouble.dialect, "verbatim"),
    )
    if trouble.screenshot:
        text = "The page as the check left it"
        paragraphs.append(Paragraph("Screen", text, png=trouble.screenshot))
    return paragraphs


def exchange(failure: Failure) -> list[Paragraph]:
    """Give the last request, the reply and the log. A driven program has only its output."""
    if failure.subject == "program":
        return _non_empty(Paragraph("Output", _tail(failure.stderr), "verbatim"))
    return _non_empty(
        Paragraph("Request", failure.request, "verbatim"),
        Paragraph("Reply", failure.reply or "none", "verbatim"),
        Paragraph("Log", _tail(failure.stderr), "verbatim"),
    )


def notes(report: Report) -> list[Paragraph]:
    """List what a written report says of the whole run, beyond its verdict and its failures."""
    scope = [Paragraph("Scope", text) for text in wording.caveats(report)]
    return scope + untested(report) + notices(report) + driver_notes(report)


def untested(report: Report) -> list[Paragraph]:
    """Name the rules that apply and were not tested. A replay does not set out to test any."""
    if report.profile == "replay":
        return []
    return [Paragraph("Untested", text) for text in wording.untested(report)]


def notices(report: Report) -> list[Paragraph]:
    """List the warnings, hints and outdated known failures. None of them affects the verdict."""
    paragraphs = [Paragraph("Warning", warning) for warning in report.warnings]
    for name in report.unexpected_passes:
        text = f"{name} is listed as a known failure: an unexpected pass."
        paragraphs.append(Paragraph("Fixed", text))
    paragraphs += [Paragraph("Stale", f"known failure {name}") for name in report.stale_entries]
    return paragraphs + [Paragraph("Hint", hint) for hint in report.hints]


def driver_notes(report: Report) -> list[Paragraph]:
    """Say how a driver read the program, both in words and as the equivalent dialect."""
    if report.driver is None:
        return []
    read_as = Paragraph("Read as", " ".join(report.driver.conventions))
    return _non_empty(read_as, Paragraph("Dialect", report.driver.dialect, "verbatim"))


def _non_empty(*paragraphs: Paragraph) -> list[Paragraph]:
    return [paragraph for paragraph in paragraphs if paragraph.text]


def _tail(text: str | None) -> str:
    return "\n".join((text or "").splitlines()[-_MAX_LOG_LINES:])


def _game_paragraphs(failure: Failure) -> Iterator[Paragraph]:
    for case in failure.prelude[:_MAX_EARLIER_GAMES]:
        game = f"{case.edition} {wording.options_of(case)}: {write_actions(case.actions)}"
        yield Paragraph("First", game.strip(), "notation")
    if len(failure.prelude) > _MAX_EARLIER_GAMES:
        more = counted(len(failure.prelude) - _MAX_EARLIER_GAMES, "more game")
        yield Paragraph("First", f"and {more}, which the JSON report lists")
    options = failure.unusual_options
    if options is None:  # An earlier release wrote the report.
        options = wording.options_of(failure.case)
    yield Paragraph("Options", options, "notation")
    if failure.case.actions:
        length = counted(len(failure.case.actions), "action")
        yield Paragraph("Moves", f"{failure.moves}  ({length})", "notation")
    else:
        yield Paragraph("Moves", "none: the game is wrong from the start")


def _advice(failure: Failure) -> list[Paragraph]:
    seen = f"in {counted(failure.count, 'game')}"
    if failure.also:
        seen += f"; the same bug breaks {listed(failure.also)}"
    if not failure.replays:
        seen += "; this game was not shortened or replayed"
    # Link to the rule only if the run knew the manual's URL, and it is not like `javascript:...`.
    read = Paragraph("Read", f"c4spec rules {failure.edition} {failure.rule}", "verbatim")
    is_safe = re.match(r"(https?|file)://|[^:]*$", failure.rule_link, re.IGNORECASE)
    if is_safe and not failure.rule_link.startswith("editions/"):
        read = Paragraph("Read", failure.rule_link, "link")
    replay = failure.command or "run again with --save DIR, and give that folder to c4spec replay"
    return _non_empty(
        *(Paragraph("Hint", hint) for hint in failure.hints),
        Paragraph("Seen", seen),
        Paragraph("Call", failure.call or "", "verbatim"),
        Paragraph("Code", failure.code or "", "verbatim"),
        read,
        Paragraph("Replay", replay, "verbatim"),
    )

"""This module sets a failure's expected and actual replies side by side."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from rich.text import Text

from c4conformance.check.report import Failure
from c4conformance.present.drawing.board import differences
from c4conformance.present.drawing.facts import fact, mismatches
from c4conformance.present.drawing.picture import Highlight, Picture
from c4conformance.present.drawing.text import as_text, side_by_side
from c4conformance.text import printable, shown
from c4reference.actions import Target
from c4reference.protocol.fields import FIELDS
from c4reference.protocol.mismatches import Mismatch, Where

_DRAWN_FIELDS = ("board", "trays")
_MAX_CAPTIONS = 4
"""One field gets at most this many captions, enough for a line of four. The picture marks all."""
_CONTROL_KEY = "RYY=Y is a stack, from the bottom up, and who controls it; - is nobody."


class Caption(Struct, frozen=True):
    """A Caption is one fact, with its value under each of the two pictures."""

    subject: str
    expected: str
    actual: str
    differs: bool


class Comparison(Struct, frozen=True):
    """A Comparison is two pictures with the same highlight, and their captions."""

    expected: Picture
    actual: Picture
    captions: list[Caption]
    is_about_control: bool
    subject: str
    """This is the title of the actual picture: "engine" or "program"."""


def comparison_of(failure: Failure) -> Comparison:
    expected_state = failure.expected_reply["state"]
    reply = failure.actual_reply if isinstance(failure.actual_reply, dict) else {}
    actual_state = reply["state"] if isinstance(reply.get("state"), dict) else {}
    expected = Picture.of_reply(expected_state, failure.lines)
    actual = Picture.of_reply(actual_state)

    found = []
    if failure.field in FIELDS:
        found = mismatches(failure.field, failure.expected, failure.actual)
    places: list[Where | Target] = [mismatch.where for mismatch in found if mismatch.where]
    captions = []
    is_legal = failure.expected_reply["ok"]
    is_about_ok = failure.field == "ok"
    if "ok" in reply and failure.step and (is_about_ok or not is_legal):
        captions.append(Caption("action", _ok_word(is_legal), _ok_word(reply["ok"]), is_about_ok))
        if is_about_ok:
            places.append(failure.case.actions[failure.step - 1].target)
    if actual_state:
        captions += _captions(failure.field, found, expected_state, actual_state)

    marks = Highlight.of(places, "what was tried, or differs" if is_about_ok else "what differs")
    if actual.surfaces and failure.field in (*_DRAWN_FIELDS, "ok"):
        spots = {*marks.spots, *differences(expected.surfaces, actual.surfaces)}
        marks = replace(marks, spots=spots)
    expected, actual = replace(expected, highlight=marks), replace(actual, highlight=marks)
    return Comparison(expected, actual, captions, failure.field == "control", failure.subject)


def _ok_word(ok: Any) -> str:
    if not isinstance(ok, bool):
        return shown(ok, 20)
    return "accepted" if ok else "refused"


def _captions(
    field: str | None, found: list[Mismatch], expected: dict[str, Any], actual: dict[str, Any]
) -> Iterator[Caption]:
    """Yield how the game stands, and then what differs in `field`, which is the one that failed."""
    shown_whole = ["round_result", "result"]
    if field in (*shown_whole, *_DRAWN_FIELDS):
        found = []
    elif field and not found:
        shown_whole.append(field)
    for name in shown_whole:
        if name in expected:
            given = fact(name, actual[name]) if name in actual else "(missing)"
            differs = name == field or expected[name] != actual.get(name)
            yield Caption(FIELDS[name].title.lower(), fact(name, expected[name]), given, differs)
    for mismatch in found[:_MAX_CAPTIONS]:
        right, wrong = printable(mismatch.expected, 60), printable(mismatch.actual, 60)
        yield Caption(printable(mismatch.subject, 60), right, wrong, True)


def comparison_text(comparison: Comparison, width: int = 100) -> list[Text]:
    """Draw the two sides next to each other, if they fit the width."""
    # Showing owners widens every space, so do it only for a failure about control.
    owners = comparison.is_about_control
    left = [Text("   expected", "bold"), *as_text(comparison.expected, owners=owners)]
    right = [Text(f"   {comparison.subject}", "bold"), *as_text(comparison.actual, owners=owners)]
    for caption in comparison.captions:
        for side, value in ((left, caption.expected), (right, caption.actual)):
            if caption.differs:
                side.append(Text(f"   {caption.subject}: [{value}]", "bold"))
            else:
                side.append(Text(f"   {caption.subject}: {value}"))
    lines = side_by_side([left, right] if len(right) > 1 else [left], width)
    if owners:
        lines.append(Text(f"   {_CONTROL_KEY}", "dim"))
    return lines

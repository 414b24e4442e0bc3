"""Put the fields of a state into words, for captions and for the findings of a report."""

from typing import Any

import msgspec

from c4conformance.text import printable, shown
from c4reference.protocol.fields import FIELDS
from c4reference.protocol.mismatches import Mismatch

_MAX_SENTENCES = 2
"""Two sentences are enough to describe one moved piece. The picture marks any more."""


def fact(name: str, value: Any) -> str:
    """Write a field's value in words or, if it is malformed, as JSON."""
    try:
        return printable(FIELDS[name].in_words(value), 160)
    except (ValueError, TypeError, LookupError, AttributeError):
        return shown(value, 160)


def mismatches(name: str, expected: Any, actual: Any) -> list[Mismatch]:
    """List what differs between two values of a field. If either is malformed, list nothing."""
    field = FIELDS[name]
    try:
        for value in (expected, actual):
            msgspec.convert(value, field.type)
    except msgspec.ValidationError:
        return []
    return field.mismatches(expected, actual)


def difference_in_words(name: str, expected: Any, actual: Any) -> str:
    """Say in a sentence or two how two values of a field differ."""
    found = mismatches(name, expected, actual)
    if not found:
        title = FIELDS[name].title
        return f"{title}: expected {fact(name, expected)}, but found {fact(name, actual)}."
    sentences = [printable(mismatch.sentence, 300) for mismatch in found[:_MAX_SENTENCES]]
    if len(found) > _MAX_SENTENCES:
        sentences.append(f"There are {len(found):,} such differences in all.")
    return " ".join(sentences)

"""Read large JSON one part at a time, with the line on which each part starts.

msgspec finds where a value ends without decoding it, so a file needs little more memory than its
own size, and a wrong value is reported before the rest is decoded.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from c4conformance.text import shown
from c4reference.errors import InputError

MAX_MARKS = 2_500_000
"""One decoded value may have this many commas, colons and opening brackets: about 200 MB."""

_FIX = "Fix it, or write the file again."
_RAW = msgspec.json.Decoder(msgspec.Raw)
_SPACE = re.compile(rb"\s*+")
_SEPARATOR = re.compile(rb"[\s,:]*+")
_ERROR_AT_BYTE = re.compile(r"JSON is malformed: (.*) \(byte (\d+)\)")
"""This matches msgspec's message for an error whose position is known."""
_STRING_OR_NAN = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"|(NaN|-?Infinity)')


class JsonText(Struct, frozen=True):
    """A JSON text is the undecoded text of one well-formed value, with its line."""

    data: memoryview
    line: int

    @property
    def is_list(self) -> bool:
        return self.data[0] == ord("[")

    def items(self) -> Iterator["JsonText"]:
        """Yield the items of a list. Any other value is its own only item."""
        if not self.is_list:
            return iter([self])
        return _split(self.data[1:-1], self.line, _SEPARATOR)

    def members(self) -> Iterator[tuple[str, "JsonText"]]:
        """Yield the keys of an object, each with its value. Any other value has none."""
        if self.data[0] != ord("{"):
            return
        parts = _split(self.data[1:-1], self.line, _SEPARATOR)
        seen: set[str] = set()
        for key_text in parts:
            key = key_text.value()
            if key in seen:
                raise _repeated_key_error(key, key_text.line)
            if len(seen) == MAX_MARKS // 2:
                raise _too_large_error(self.line)
            seen.add(key)
            yield key, next(parts)

    def value(self) -> Any:
        """Decode the value. A whole number is an int, since many languages write 3 as 3.0."""
        text = self.data.tobytes()
        if len(text) > MAX_MARKS and sum(map(text.count, b",:[{")) > MAX_MARKS:
            raise _too_large_error(self.line)
        try:
            value = _DECODER.decode(text)
            # msgspec lets the last of two equal keys win, and then a colon goes missing.
            if msgspec.json.encode(value).count(b":") != text.count(b":"):
                json.loads(text, object_pairs_hook=self._refuse_repeats)
        except InputError:
            raise
        except (msgspec.MsgspecError, ValueError) as error:
            raise InputError(f"this is not valid JSON: {error}", _FIX, line=self.line) from None
        return value

    def _refuse_repeats(self, pairs: list[tuple[str, Any]]) -> None:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                raise _repeated_key_error(key, self.line)


def json_documents(data: bytes, line: int = 1) -> Iterator[JsonText]:
    """Yield the values that follow one another in UTF-8 text. Python's NaN becomes a string."""
    if b"NaN" in data or b"Infinity" in data:
        data = _STRING_OR_NAN.sub(lambda found: b'"%b"' % found[1] if found[1] else found[0], data)
    return _split(memoryview(data), line, _SPACE)


def _split(data: memoryview, line: int, gap: re.Pattern[bytes]) -> Iterator[JsonText]:
    """Yield the values in the text, which have whatever `gap` matches between them."""
    lines_counted_to = end = 0
    while True:
        found = gap.match(data, end)
        start = found.end() if found else end
        if start == len(data):
            return
        line += data[lines_counted_to:start].tobytes().count(b"\n")
        lines_counted_to = start
        value = _first_value(data[start:], line)
        end = start + len(value)
        yield JsonText(value, line)


def _first_value(data: memoryview, line: int) -> memoryview:
    """Return the value that starts the text, or raise an error that says what is wrong with it."""
    try:
        return data[: len(_RAW.decode(data))]
    except RecursionError:
        raise too_deep_error(line) from None
    except msgspec.DecodeError as error:
        placed = _ERROR_AT_BYTE.fullmatch(str(error))
    if placed and placed[1] == "trailing characters":
        return data[: len(_RAW.decode(data[: int(placed[2]) - 1]))]
    cause = f"this is not valid JSON: {placed[1]}" if placed else "the JSON is cut off"
    before = data[: int(placed[2])] if placed else data
    raise InputError(cause, _FIX, line=line + before.tobytes().count(b"\n"))


def _parse_number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


_DECODER = msgspec.json.Decoder(float_hook=_parse_number)


def too_deep_error(line: int | None = None) -> InputError:
    return InputError("the JSON is nested too deeply", _FIX, line=line)


def _too_large_error(line: int) -> InputError:
    cause = f"this has more than the limit of {MAX_MARKS:,} commas, colons and brackets"
    return InputError(cause, "Check that it is the right file.", line=line)


def _repeated_key_error(key: str, line: int) -> InputError:
    return InputError(f"an object has the key {shown(key, 60)} twice", "Keep one.", line=line)

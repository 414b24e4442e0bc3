"""This module reads YAML without its surprises, and remembers the line of every value.

PyYAML's own loaders drop duplicate keys and read `no` as false and `0123` as 83. Here the only
scalars that are not text are true, false, null and plain integers.
"""

import re
from collections.abc import Collection, Container, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import yaml
from msgspec import Struct

from c4reference.errors import InputError, suggest

MAX_DEPTH = 32
MAX_VALUES = 100_000
"""This counts values with aliases expanded, so that aliases of aliases cannot fill the memory."""

KeyPath: TypeAlias = tuple[str | int, ...]

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH}"
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")  # "42" or "-7", but not "007" or "1_000".
_KEYWORDS = {"true": True, "false": False, "null": None, "~": None, "": None}


class Located(Struct, frozen=True):
    """This is a parsed YAML file: its data, and the line of each value, for error messages."""

    file: str
    data: Any
    lines: dict[KeyPath, int]

    def line(self, path: KeyPath) -> int:
        """Return the line of the value at a path or, if it is missing, of its nearest parent."""
        while path and path not in self.lines:
            path = path[:-1]
        return self.lines.get(path, 1)

    def error(self, path: KeyPath, cause: str, hint: str = "") -> InputError:
        return InputError(cause, hint, self.file, self.line(path))

    def require(self, path: KeyPath, what: str, name: str, known: Collection[str]) -> None:
        """Raise an error at this place in the file, unless the name is a known one."""
        if name not in known:
            raise self.error(path, f"there is no {what} {name!r}", suggest(name, known))

    def require_all(
        self, path: KeyPath, what: str, names: Iterable[str], known: Collection[str]
    ) -> None:
        """Require each name of the list at this place to be a known one."""
        for number, name in enumerate(names):
            self.require((*path, number), what, name, known)


def parse_yaml(text: str, file: str) -> Located:
    with _open_builder(text, file, MAX_VALUES) as builder:
        data = builder.value(builder.begin(), ())
        builder.end()
    return Located(file, data, builder.lines)


def parse_yaml_parts(
    text: str, file: str, most_values: int, lists: Container[str]
) -> Iterator[tuple[KeyPath, int, Any]]:
    """Stream a large mapping as (path, line, value). A key in `lists` is yielded item by item."""
    with _open_builder(text, file, most_values) as builder:
        if not isinstance(builder.begin(), yaml.MappingStartEvent):
            return
        for key in builder.keys(()):
            event = next(builder.events)
            if key not in lists or not isinstance(event, yaml.SequenceStartEvent):
                yield (key,), _line(event), builder.value(event, (key,))
                continue
            for index, item in enumerate(builder.items()):
                yield (key, index), _line(item), builder.value(item, (key, index))
                builder.lines.clear()  # The line numbers take more memory than the data.
        builder.end()


@contextmanager
def _open_builder(text: str, file: str, most_values: int) -> Iterator["_Builder"]:
    """Give a builder for the text, and turn PyYAML's errors into ours."""
    try:
        yield _Builder(file, yaml.parse(text, Loader=_LOADER), most_values)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = mark.line + 1 if mark else 1
        if "nesting" in str(error.problem):  # The scanner reads ahead, and has a limit of its own.
            raise InputError(_TOO_DEEP, "Flatten it.", file, line) from None
        hint = _syntax_hint(text.split("\n")[:line])
        raise InputError(f"this is not valid YAML: {error.problem}", hint, file, line) from None
    except (yaml.YAMLError, UnicodeError):
        bad = re.search(r"[^\t\n\x20-\x7e\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", text)
        line = text.count("\n", 0, bad.start() if bad else 0) + 1
        raise InputError("there is a control character here", "Remove it.", file, line) from None


def _syntax_hint(lines: list[str]) -> str:
    """Guess what is wrong with a file that stops being YAML on the last of these lines."""
    if lines[-1].startswith("```"):
        return "Remove the ``` lines around the text."
    if "\t" in lines[-1]:
        return "Indent with spaces, not tabs."
    for number, line in enumerate(lines, 1):
        if re.search(r"^[ -]*\xa0|:\xa0", line):
            return f"Line {number} has a no-break space: type a plain one."
    return "Check the indentation and quotes."


class _Builder:
    """A builder makes plain data of the parser's events, within limits of size and depth."""

    def __init__(self, file: str, events: Iterator[Any], most_values: int) -> None:
        self.file = file
        self.events = events
        self.most_values = most_values
        self.lines: dict[KeyPath, int] = {}
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # Each is (value, size, depth).
        self.count = 0
        self.deepest = 0

    def begin(self) -> Any:
        """Return the first event of the document's value."""
        next(self.events)
        if isinstance(next(self.events), yaml.StreamEndEvent):
            raise InputError("the file is empty", "Check that it was saved.", self.file, 1)
        return next(self.events)

    def end(self) -> None:
        next(self.events)
        if not isinstance(after := next(self.events), yaml.StreamEndEvent):
            raise self.error(after, "a second YAML document starts here", "Keep one a file.")

    def error(self, event: Any, cause: str, hint: str) -> InputError:
        return InputError(cause, hint, self.file, _line(event))

    def grow(self, event: Any, count: int, depth: int) -> None:
        """Count values that are added at some depth, and enforce both limits."""
        self.count += count
        self.deepest = max(self.deepest, depth)
        if depth > MAX_DEPTH:
            raise self.error(event, _TOO_DEEP, "Flatten it.")
        if self.count > self.most_values:
            cause = f"the file expands to more than the limit of {self.most_values:,} values"
            raise self.error(event, cause, "Use fewer aliases, or split it.")

    def value(self, event: Any, path: KeyPath) -> Any:
        """Read the value that begins with this event."""
        self.lines.setdefault(path, _line(event))
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, path)
        if event.tag is not None:
            raise self.error(event, "YAML tags are not read", "Remove the tag, or quote the text.")
        before = self.count
        self.grow(event, 1, len(path))
        if isinstance(event, yaml.ScalarEvent):
            value = _scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, (*path, index)) for index, item in enumerate(self.items())]
        else:
            value = {key: self.value(next(self.events), (*path, key)) for key in self.keys(path)}
        if event.anchor:
            self.anchors[event.anchor] = value, self.count - before, self.deepest - len(path)
        return value

    def alias(self, event: Any, path: KeyPath) -> Any:
        if event.anchor not in self.anchors:
            raise self.error(event, f"no anchor {event.anchor!r} is complete here", "Define it.")
        value, count, depth = self.anchors[event.anchor]
        self.grow(event, count, len(path) + depth)
        return value

    def items(self) -> Iterator[Any]:
        """Yield the first event of each item of a list. The caller must read the item."""
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            yield event

    def keys(self, path: KeyPath) -> Iterator[str]:
        """Yield each key of a mapping. The caller must read its value."""
        key_lines: dict[str, int] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self.error(event, "a key must be plain text", "Write a name here.")
            key = event.value
            if key in key_lines:
                first = key_lines[key]
                raise self.error(event, f"duplicate key {key!r}", f"It is on line {first} too.")
            key_lines[key] = self.lines[(*path, key)] = _line(event)
            yield key


def _scalar(event: Any) -> Any:
    text: str = event.value
    if event.style:  # It is quoted, or a block.
        return text
    if text.lower() in _KEYWORDS:
        return _KEYWORDS[text.lower()]
    return int(text) if _INTEGER.fullmatch(text) else text


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1

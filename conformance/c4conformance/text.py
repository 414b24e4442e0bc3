"""This module has functions to phrase messages, and to escape and truncate untrusted text."""

import json
import re
import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence
from typing import Any

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
"""This matches control characters, bidirectional overrides, surrogates and non-characters."""
_NEEDS_NO_WINDOWS_QUOTES = re.compile(r"[\w.:/\\=+-]+")
_MAX_ITEMS = 100


def printable(text: str | bytes, most: int = 400, lines: bool = False) -> str:
    """Escape control characters and cut to about `most` characters. `lines` keeps newlines."""
    if isinstance(text, bytes):
        text = text[: 4 * most + 4].decode(errors="backslashreplace")  # 4 bytes a character.
    if len(text) > most:
        text = f"{text[:most]}..."
    if not lines:
        text = text.replace("\n", "\\n").replace("\t", "\\t")
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def escape_controls(text: str) -> str:
    """Escape control characters other than newlines and tabs, and truncate nothing."""
    return printable(text, len(text), lines=True)


def bounded(value: Any, depth: int = 5, most: int = 4000) -> Any:
    """Truncate an engine's JSON value for a report. `most` is a rough budget of items in all."""
    if isinstance(value, str):
        return printable(value, 200)
    if isinstance(value, int) and abs(value) > 2**63:
        return "(a huge number)"
    if not isinstance(value, list | dict):
        return value
    if depth == 0 or most < 1:
        return "..."
    most_for_each = 4 * (most // max(1, min(len(value), _MAX_ITEMS)))
    if isinstance(value, list):
        return [bounded(item, depth - 1, most_for_each) for item in value[:_MAX_ITEMS]]
    shorter = {}
    for key in list(value)[:_MAX_ITEMS]:
        shorter[printable(key, 60)] = bounded(value[key], depth - 1, most_for_each)
    return shorter


def shown(value: Any, most: int = 200) -> str:
    """Write a value as JSON for a message, escaped and truncated to about `most` characters."""
    return printable(json.dumps(bounded(value), ensure_ascii=False), most)


def counted(number: int, noun: str) -> str:
    """Write a number with its noun, as in "1 game" or "1,200 games"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


def listed(words: Sequence[str], joint: str = "and") -> str:
    """Write a list as in "a, b and c"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joint} {words[-1]}"


def sentence(words: str) -> str:
    """Give some words a capital letter and a full stop."""
    return f"{words[0].upper()}{words[1:].rstrip('.')}."


def command_line(words: Iterable[str]) -> str:
    """Write a command so that it can be pasted into this system's shell."""
    if sys.platform != "win32":
        return shlex.join(words)
    quoted = []
    for word in words:
        if _NEEDS_NO_WINDOWS_QUOTES.fullmatch(word):
            quoted.append(word)
        else:
            # list2cmdline quotes a word only if it has a space, but cmd also acts on a bare &.
            with_space = subprocess.list2cmdline([f" {word}"])
            quoted.append(f'"{with_space[2:]}')
    return " ".join(quoted)

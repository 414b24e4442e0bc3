"""Helpers for every stored format: locating errors, checking versions, and writing YAML."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec

from c4conformance.text import listed, printable, shown
from c4reference.errors import InputError
from c4reference.spec.strict_yaml import Located

MAX_FILE_BYTES = 64 * 2**20
FIX_OR_REWRITE = "Fix it, or write the file again with c4spec."

_Record = TypeVar("_Record")
_BARE_WORD = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z][\w.-]*", re.ASCII)
"""This matches a word that is safe unquoted, such as `red`. YAML 1.1 reads a bare Y as true."""


@contextmanager
def locate_errors(
    line: int | None = None, file: str | None = None, subject: str = ""
) -> Iterator[None]:
    """Add a file, a `subject` prefix and any missing line to an InputError from the block."""
    try:
        yield
    except InputError as error:
        error.line, error.file = error.line or line, file or error.file
        if subject:
            error.cause = f"{subject}: {error.cause}"
        raise


def ensure_version(
    version: object, newest: int, file: str | None = None, line: int | None = None
) -> None:
    """Refuse a document whose version is not a whole number from 1 to `newest`."""
    if type(version) is int and version > newest:
        cause = f"version {shown(version, 20)} is newer than this c4spec reads"
        raise InputError(cause, "Upgrade c4spec.", file, line)
    if type(version) is not int or version < 1:
        known = listed([str(number + 1) for number in range(newest)], "or")
        cause = f"the format's version is {shown(version, 20)}, not {known}"
        raise InputError(cause, FIX_OR_REWRITE, file, line)


def typed(data: Any, record_type: type[_Record]) -> _Record:
    """Convert decoded data to a record, or raise an error that names the wrong value."""
    try:
        return msgspec.convert(data, record_type)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause = printable(str(error).replace("`$.", "`").replace(" - at ", ", at "), 200)
        raise InputError(cause[0].lower() + cause[1:], FIX_OR_REWRITE) from None


def typed_yaml(located: Located, schema: str, record_type: type[_Record], newest: int) -> _Record:
    """Check a user's YAML document for its version and against a schema, and convert it."""
    from c4reference.spec.validation import validate  # jsonschema is slow to import.

    version_line = located.line(("version",))
    ensure_version(located.data.get("version", newest), newest, located.file, version_line)
    validate(located, schema)
    with locate_errors(file=located.file):
        return typed(located.data, record_type)


def yaml_text(
    data: Mapping[str, Any], comments: Mapping[tuple[str, ...], str] = {}, *path: str
) -> str:
    """Write a mapping as YAML, with a line for each key. `comments` is keyed by key path."""
    text = ""
    for key, value in data.items():
        name = key if re.fullmatch("0|-?[1-9][0-9]*", key) else yaml_value(key)
        start = f"{'  ' * len(path)}{name}:"
        if isinstance(value, dict):
            if section := yaml_text(value, comments, *path, key):
                text += f"{start}\n{section}"
        elif comment := comments.get((*path, key)):
            text += f"{start} {yaml_value(value)}  # {' '.join(comment.split())}\n"
        else:
            text += f"{start} {yaml_value(value)}\n"
    return text


def yaml_item(item: Mapping[str, Any], indent: str, quote_all: bool = False) -> str:
    """Write an item of a list, with a line for each key, and for each step or earlier game."""
    lines = []
    for key, value in item.items():
        if key in ("steps", "prelude") and value:
            lines += [f"{key}:", *(f"  - {yaml_value(step, quote_all)}" for step in value)]
        else:
            lines.append(f"{yaml_value(key)}: {yaml_value(value, quote_all)}")
    return f"{indent}- " + f"\n{indent}  ".join(lines) + "\n"


def yaml_value(value: Any, quote_all: bool = False) -> str:
    """Write a value as YAML on one line. `quote_all` puts even a plain word in quotes."""
    if isinstance(value, dict):
        pairs = [f"{yaml_value(key)}: {yaml_value(item, quote_all)}" for key, item in value.items()]
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(yaml_value(item, quote_all) for item in value) + "]"
    if isinstance(value, str) and not quote_all:
        if _BARE_WORD.fullmatch(value):
            return value
        if re.search(r"\\|: ", value) and value.isprintable():  # It is a pattern, or a game.
            return "'" + value.replace("'", "''") + "'"
    text = json.dumps(value, ensure_ascii=False)
    if text.isprintable():
        return text
    # JSON is YAML, except that YAML needs every unprintable character to be escaped.
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in text)

"""Read the dialect that `--dialect` names, and print one for the user to save or complete."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Final

import msgspec

from c4conformance.store.dialect import VERSION, Dialect, spelling
from c4conformance.store.documents import typed_yaml, yaml_text, yaml_value
from c4reference.errors import InputError, suggest
from c4reference.files import read_text
from c4reference.spec.location import SPEC
from c4reference.spec.strict_yaml import KeyPath, parse_yaml

MAX_BYTES = 2**20
BLANK: Final = "FILL-IN"
"""This word stands for a value that the user has still to fill in."""

_SHIPPED_FOLDER = SPEC / "dialects"


def dialect_names() -> list[str]:
    """List the dialects that ship with c4spec."""
    return sorted(path.stem for path in _SHIPPED_FOLDER.glob("*.yaml"))


def read_dialect(file_or_name: str | Path) -> Dialect:
    """Read the shipped dialect of this name, or else the file at this path."""
    is_shipped = file_or_name in dialect_names()
    path = _SHIPPED_FOLDER / f"{file_or_name}.yaml" if is_shipped else Path(file_or_name)
    if not path.suffix and path.name == str(file_or_name) and not path.exists():
        cause = f"there is no dialect, and no file, named {path.name[:60]!r}"
        raise InputError(cause, suggest(path.name, dialect_names()))
    return parse_dialect(read_text(path, MAX_BYTES), str(path))


def parse_dialect(text: str, file: str) -> Dialect:
    """Parse and validate a dialect's YAML. `file` names it in errors."""
    located = parse_yaml(text, file)
    if not isinstance(located.data, dict):
        raise located.error((), "this is not a dialect", "Write keys, such as columns_from: 1.")
    for path in _blanks(located.data, ()):
        cause = f"{'.'.join(map(str, path))[:60]} is still to be filled in"
        raise located.error(path, cause, f"Put its value in place of {BLANK}.")
    dialect = typed_yaml(located, "dialect", Dialect, VERSION)

    owners: dict[str, str] = {}
    for key, mark in located.data.get("board", {}).items():
        if key != "order" and owners.setdefault(spelling(mark), key) != key:
            cause = f"{key} has the same mark as {owners[spelling(mark)]}"
            raise located.error(("board", key), cause, "Give each a mark of its own.")

    for key, group in (("move_pattern", "column"), ("board_pattern", "board")):
        pattern = getattr(dialect.records, key)
        hint = f"Write a Python regular expression in single quotes, with a group (?P<{group}>...)."
        try:
            if pattern is not None and group not in re.compile(pattern).groupindex:
                raise located.error(("records", key), f"{key} has no group named {group}", hint)
        except (re.error, RecursionError, OverflowError) as error:
            raise located.error(("records", key), f"{key} is not valid: {error}", hint) from None
    return dialect


def _blanks(value: Any, path: KeyPath) -> Iterator[KeyPath]:
    """Yield the path of each value that is still to be filled in."""
    if value == BLANK:
        yield path
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _blanks(item, (*path, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _blanks(item, (*path, index))


def short_dialect_text(dialect: Dialect) -> str:
    """Write a dialect as YAML with one line for each section."""
    data = {"version": VERSION} | msgspec.to_builtins(dialect)
    return "".join(f"{key}: {yaml_value(value)}\n" for key, value in data.items() if value != {})


def dialect_text(dialect: Dialect, questions: Mapping[tuple[str, ...], str] = {}) -> str:
    """Write a dialect as YAML. Each key path in `questions` gets a blank and a comment."""
    data = {"version": VERSION} | msgspec.to_builtins(dialect)
    for *sections, key in questions:
        inner = data
        for section in sections:
            inner = inner.setdefault(section, {})
        inner[key] = BLANK
    return yaml_text(data, questions)

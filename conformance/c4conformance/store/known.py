"""Read and write a list of known failures, which still run but fail no check."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Final, Literal

import msgspec
import yaml
from msgspec import Struct

from c4conformance.case import Case, parse_case
from c4conformance.store.documents import typed_yaml, yaml_item
from c4reference.edition import Edition
from c4reference.errors import InputError
from c4reference.files import read_text
from c4reference.settings import about
from c4reference.spec.strict_yaml import parse_yaml

MAX_BYTES = 4 * 2**20
FORMAT: Final = "c4spec-known-failures"
VERSION: Final = 2

_HEADER = """\
# Failures that c4spec reports without failing the check. Delete an entry once it is fixed.
"""


class Known(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An entry names one bug that its author knows of."""

    edition: str
    rule: str
    symptom: Annotated[str | None, about("Left out, it stands for any.")] = None
    case: Annotated[str | None, about("A game that shows the bug. Left out, any bug will do.")] = (
        None
    )
    prelude: Annotated[tuple[str, ...], about("Games to play before it.")] = ()
    note: Annotated[str | None, about("Yours; rewriting the list keeps it.")] = None
    needs: Annotated[
        tuple[str, ...] | None,
        about("What the bug was seen to need. Nothing wider is excused. From version 2."),
    ] = None

    @property
    def key(self) -> tuple[object, ...]:
        """Identify the entry by its games if it has any, whichever rule it is listed under."""
        return (self.case, self.prelude) if self.case else (self.edition, self.rule, self.symptom)

    def cases(self, editions: Mapping[str, Edition]) -> list[Case]:
        """Parse the entry's games, in the order in which they are played."""
        texts = (*self.prelude, self.case) if self.case else ()
        return [parse_case(text, editions) for text in texts]

    def __str__(self) -> str:
        return f"{self.edition} {self.rule}" + (f" ({self.symptom})" if self.symptom else "")


class KnownFile(Struct, frozen=True, forbid_unknown_fields=True):
    """These failures are reported, but do not fail a check."""

    format: Literal["c4spec-known-failures"]
    version: Literal[1, 2]
    failures: tuple[Known, ...] | None = None


def read_known(path: Path) -> tuple[Known, ...]:
    return parse_known(read_text(path, MAX_BYTES), str(path))


def parse_known(text: str, file: str) -> tuple[Known, ...]:
    """Read the entries of a list of any version. Raises InputError."""
    located = parse_yaml(text, file)
    if not isinstance(located.data, dict) or located.data.get("format") != FORMAT:
        hint = "Write one with --write-known-failures."
        raise located.error((), "this is not a list of known failures", hint)
    return typed_yaml(located, "known-failures", KnownFile, VERSION).failures or ()


def known_text(entries: Sequence[Known], old_text: str = "") -> str:
    """Write a list. If it replaces `old_text`, comments and unchanged entries stay as they were."""
    if old_text and (edited := _edit_in_place(old_text, entries)):
        return edited
    header = "".join(_comments(old_text).values()) if old_text else _HEADER
    items = "".join(yaml_item(msgspec.to_builtins(entry), "") for entry in entries)
    failures = f"failures:\n{items}" if items else "failures: []\n"
    return f"{header}format: {FORMAT}\nversion: {VERSION}\n{failures}"


def _edit_in_place(text: str, entries: Sequence[Known]) -> str | None:
    """Edit a list in place, line by line. Return None if its layout makes that unsafe."""
    text = text.removesuffix("\n") + "\n"
    root = yaml.compose(text, yaml.SafeLoader)
    nodes = {key.value: value for key, value in root.value} if root else {}
    sequence = nodes.get("failures")
    if not isinstance(sequence, yaml.SequenceNode) or sequence.flow_style:
        return None
    lines, comments = text.splitlines(keepends=True), _comments(text)
    version = nodes["version"].start_mark
    before, after = lines[version.line][: version.column], lines[version.line][version.column :]
    lines[version.line] = before + re.sub("[0-9]+", str(VERSION), after, count=1)
    indent = " " * sequence.start_mark.column
    new = {entry.key: entry for entry in entries}

    # An entry's lines run from the end of the one before it, and so hold the comments above it.
    start = sequence.start_mark.line
    parts = lines[:start]
    for node, old in zip(sequence.value, parse_known(text, ""), strict=True):
        end = _last_line(node) + 1
        entry = new.pop(old.key, None)
        if entry == old:
            parts += lines[start:end]
        else:
            parts += [indent + comments[n] for n in range(start, end) if n in comments]
            if entry:
                parts.append(yaml_item(msgspec.to_builtins(entry), indent))
        start = end
    parts += [yaml_item(msgspec.to_builtins(entry), indent) for entry in new.values()]
    edited = "".join((*parts, *lines[start:]))
    try:
        is_faithful = set(parse_known(edited, "")) == set(entries)
    except InputError:
        return None
    return edited if is_faithful else None


def _last_line(node: yaml.Node) -> int:
    """Return the number of the last line that holds a part of the node, from 0."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _last_line(last[1] if isinstance(node, yaml.MappingNode) else last)
    end = node.end_mark
    return int(end.line if end.column else end.line - 1)


def _comments(text: str) -> dict[int, str]:
    """Return each comment as a whole line, by the number of the line that it is on, from 0."""
    characters = list(text)
    for token in yaml.scan(text, yaml.SafeLoader):
        if isinstance(token, yaml.ScalarToken):  # A # in a value starts no comment.
            start = token.start_mark.index
            if token.style in ("|", ">"):  # Its first line holds no value, and may have a comment.
                start = text.find("\n", start)
            for index in range(start, token.end_mark.index):
                if text[index] == "#":
                    characters[index] = " "
    comments = {}
    for number, line in enumerate("".join(characters).splitlines()):
        if "#" in line:
            comments[number] = line[line.index("#") :] + "\n"
    return comments

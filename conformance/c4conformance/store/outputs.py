"""Check, before a run, that its outputs can be written and would replace nothing of value.

An output replaces only an empty file, or one of its own kind that is not an input of the run.
A stream (a pipe or device) is appended to. To add an output, define its `Kind`, pass it to
`check_output_paths` before the run, and write it with `write_file`.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from c4conformance.store.documents import MAX_FILE_BYTES
from c4conformance.store.publishing import is_stream, real, unwritable, write_errors
from c4reference.errors import InputError
from c4reference.files import read_head, read_utf8

_HEAD_BYTES = 4 * 2**20
"""A transcript's first request may follow a thousand lines of the engine's log."""


class Kind(Struct, frozen=True):
    """A kind of output recognises its own files, including those that earlier releases wrote."""

    name: str
    recognises: Callable[[Path], bool]


def text_kind(name: str, start: str) -> Kind:
    """Define a kind of output file, which is recognised by matching the regex `start`."""
    return Kind(name, lambda path: bool(re.match(start, read_head(path, _HEAD_BYTES).lstrip())))


def json_kind(name: str, shape: object) -> Kind:
    """Define the kind of file that decodes as `shape`, a type with just the identifying fields."""

    def recognises(path: Path) -> bool:
        try:
            return bool(msgspec.json.decode(read_utf8(path, MAX_FILE_BYTES), type=shape))
        except (msgspec.DecodeError, InputError, RecursionError):
            return False

    return Kind(name, recognises)


def check_output_paths(
    outputs: Mapping[Kind, Path | None], inputs: Iterable[Path] = (), folder: Path | None = None
) -> None:
    """Raise if an output is unwritable or would destroy a file. The run also adds to `folder`."""
    given = {kind: path for kind, path in outputs.items() if path}
    for path in given.values():
        ensure_writable(path)
    if folder:
        ensure_folder(folder)
    files = {kind: path for kind, path in given.items() if not is_stream(path)}
    folders: set[Path] = set()
    for path in files.values():
        folders.update(real(path).parents)
    if folder:
        folders |= {real(folder), *real(folder).parents}
    taken = set(map(_identity, inputs))
    for kind, path in files.items():
        if _identity(path) in taken:
            raise InputError("this file is named twice", "Give each its own path.", str(path))
        taken.add(_identity(path))
        if real(path) in folders:
            raise unwritable(path, "another output needs it as a folder")
        with write_errors(path):
            is_foreign = has_content(path) and not kind.recognises(path)
        if is_foreign:
            hint = "Nothing was written. Choose another path, or delete the file."
            raise InputError(f"this would replace a file that is not {kind.name}", hint, str(path))


def has_content(path: Path) -> bool:
    """Tell whether writing to the path would destroy something."""
    return path.is_file() and path.stat().st_size > 0 and not is_stream(path)


def ensure_writable(path: Path) -> None:
    if str(path) == "-":
        raise unwritable(path, "standard output is for the readable report")
    with write_errors(path):
        if path.is_dir():
            raise unwritable(path, "it is a folder")
        if _exists(path) and not os.access(path, os.W_OK):
            raise unwritable(path, "Permission denied")
        if not is_stream(path):
            _ensure_can_create_in(real(path).parent, path)


def ensure_folder(folder: Path) -> None:
    """Refuse a folder that cannot be made, or cannot take new files."""
    with write_errors(folder):
        _ensure_can_create_in(real(folder), folder)


def _ensure_can_create_in(folder: Path, given: Path) -> None:
    nearest = next(path for path in (folder, *folder.parents) if _exists(path))
    if not nearest.is_dir():
        raise unwritable(given, f"{nearest.name} is not a folder")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise unwritable(given, "Permission denied")


def _exists(path: Path) -> bool:
    """Tell whether the path exists. Unlike `Path.exists`, raise OSError for a loop of links."""
    with suppress(FileNotFoundError, NotADirectoryError):
        return bool(path.stat())
    return False


def _identity(path: Path) -> object:
    """Return a key that all names of one file share, such as a link and its target."""
    try:
        status = path.stat()
    except OSError:
        return real(path)
    return status.st_dev, status.st_ino

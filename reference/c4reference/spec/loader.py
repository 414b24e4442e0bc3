"""This module finds edition files, and follows `extends` from one to the next."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from os import PathLike
from pathlib import Path

import msgspec

from c4reference.edition import Edition
from c4reference.errors import InputError, suggest
from c4reference.files import read_text
from c4reference.spec.coherence import check_edition
from c4reference.spec.document import FORMAT_VERSION, EditionFile
from c4reference.spec.inheritance import NOTHING, Draft, extend, finish
from c4reference.spec.location import BASES, EDITIONS
from c4reference.spec.strict_yaml import Located, parse_yaml

MAX_BYTES = 2**20
MAX_BASES = 16
ROOT_BASE = BASES / "protocol.yaml"
"""This base has the rules that hold of every engine, so every edition extends it."""


def edition_names() -> list[str]:
    """Return the names of the shipped editions."""
    return sorted(path.stem for path in EDITIONS.glob("*.yaml"))


def load_edition(source: str | PathLike[str]) -> Edition:
    """Load a shipped edition by its name, or any edition by the path of its file."""
    if isinstance(source, str) and not is_path(source):
        if source not in edition_names():
            raise InputError(f"there is no edition {source!r}", suggest(source, edition_names()))
        return _load_shipped(source)
    if str(source) in edition_names() and not _exists(Path(source)):
        cause = f"{source} is a shipped edition, and not a file"
        raise InputError(cause, "This takes a YAML file of your own. --edition takes a name.")
    edition = finish(_read_draft(Path(source), ()))
    check_edition(edition)
    return edition


class _LazyEditions(Mapping[str, Edition]):
    """This mapping loads a shipped edition, stored as None, only when it is looked up."""

    def __init__(self, editions: dict[str, Edition | None]) -> None:
        self._editions = editions

    def __getitem__(self, name: str) -> Edition:
        return self._editions[name] or _load_shipped(name)

    def __contains__(self, name: object) -> bool:
        return name in self._editions

    def __iter__(self) -> Iterator[str]:
        return iter(self._editions)

    def __len__(self) -> int:
        return len(self._editions)


def load_editions(files: Iterable[str | PathLike[str]] = ()) -> Mapping[str, Edition]:
    """Return the shipped editions and those of the given files, by name."""
    editions: dict[str, Edition | None] = dict.fromkeys(edition_names())
    for file in files:
        edition = load_edition(Path(file))
        if edition.name in editions:
            cause = f"there is an edition {edition.name!r} already"
            origin = edition.origin
            raise InputError(cause, "Give yours a name of its own.", origin.file, origin.line)
        editions[edition.name] = edition
    return _LazyEditions(editions)


def is_path(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml", ".json")) or "/" in name or "\\" in name


@cache
def _load_shipped(name: str) -> Edition:
    return finish(_shipped_draft(EDITIONS / f"{name}.yaml"))


@cache
def _shipped_draft(path: Path) -> Draft:
    # Skip validation, to start faster. The tests validate the shipped files against the schema.
    return _build(parse_yaml(read_text(path, MAX_BYTES), str(path)), path, ())


def _read_draft(path: Path, children: tuple[Path, ...]) -> Draft:
    """Read a user's file. The `children` are the files that extend it, for finding a loop."""
    from c4reference.spec.validation import validate  # jsonschema is slow to import.

    located = parse_yaml(read_text(path, MAX_BYTES), str(path))
    version = located.data.get("format") if isinstance(located.data, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        cause = f"format {version} is newer than this c4spec reads"
        raise located.error(("format",), cause, "Upgrade c4spec.")
    validate(located, "edition")
    return _build(located, path, children)


def _build(located: Located, path: Path, children: tuple[Path, ...]) -> Draft:
    try:
        file = msgspec.convert(located.data, EditionFile)
    except msgspec.ValidationError as error:
        raise located.error((), str(error), "Correct that value.") from None
    if path.resolve() == ROOT_BASE:
        return extend(NOTHING, file, located)
    return extend(_read_base(file, located, (*children, path.resolve())), file, located)


def _read_base(file: EditionFile, located: Located, chain: tuple[Path, ...]) -> Draft:
    """Return what a file extends: a shipped edition or base, or another file of the user's."""
    if file.extends is None:
        return _shipped_draft(ROOT_BASE)
    shipped = {path.stem: path for folder in (EDITIONS, BASES) for path in folder.glob("*.yaml")}
    if file.extends in shipped:
        return _shipped_draft(shipped[file.extends])
    name = file.extends if is_path(file.extends) else f"{file.extends}.yaml"
    path = Path(located.file).parent / name.replace("\\", "/")
    if not _exists(path):
        cause = f"there is no edition or file {file.extends[:80]!r} to extend"
        raise located.error(("extends",), cause, suggest(file.extends, sorted(shipped)))
    if path.resolve() in chain:
        loop = " -> ".join(link.name for link in (*chain, path))
        raise located.error(("extends",), f"extends forms a loop: {loop}", "Extend another file.")
    if len(chain) > MAX_BASES:
        cause = f"more than the limit of {MAX_BASES} files extend one another"
        raise located.error(("extends",), cause, "Merge some of them.")
    return _read_draft(path, chain)


def _exists(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # A name too long for the file system.
        return False

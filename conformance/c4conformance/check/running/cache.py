"""The cache holds files that only save time. A stale or damaged file is ignored."""

import os
import re
import sys
from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct
from platformdirs import user_cache_path

from c4conformance.case import Case
from c4conformance.store.publishing import write_file
from c4reference.errors import InputError

MAX_BYTES = 100 * 2**20  # Past this, the files that were used longest ago are deleted.
_SUFFIX = ".c4cache"
_HASH_BYTES = 16
_MAX_DIGESTS = 50_000  # These are enough for any standard check, in a few megabytes.
_ID = re.compile(rb'"id": ?([1-9][0-9]{0,17})')  # Matches "id": 42, which varies by run.

_encode = msgspec.msgpack.Encoder().encode


def file_name_for(*inputs: object) -> str:
    """Return the cache file name for content that depends only on these inputs and our source."""
    return sha256(_source_digest() + repr(_canonical(inputs)).encode()).hexdigest() + _SUFFIX


def read(name: str) -> bytes | None:
    """Return a file's content, or None if it is missing or damaged."""
    path = _folder() / name
    try:
        with path.open("rb") as file:
            checksum, content = file.read(sha256().digest_size), file.read(MAX_BYTES)
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)
    return content if checksum == _checksum(name, content) else None


def write(name: str, content: bytes) -> None:
    """Store a file if the folder can be written, and evict the least recently used files."""
    with suppress(InputError, OSError):
        write_file(_folder() / name, _checksum(name, content) + content)
        files = {path: path.stat() for path in _folder().glob(f"*{_SUFFIX}")}
        bytes_left = MAX_BYTES
        for path in sorted(files, key=lambda path: files[path].st_mtime, reverse=True):
            bytes_left -= files[path].st_size
            if bytes_left < 0:
                path.unlink()


def _folder() -> Path:
    return user_cache_path("c4spec", appauthor=False)


def _checksum(name: str, content: bytes) -> bytes:
    return sha256(name.encode() + content).digest()


@cache
def _source_digest() -> bytes:
    """Return a digest of our own source, so that a new version uses none of an old one's files."""
    digest = sha256(f"{sys.version} {msgspec.__version__}".encode())
    for package in ("c4reference", "c4conformance"):
        for source in sorted(Path(*sys.modules[package].__path__).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.digest()


def _canonical(value: object) -> object:
    """Turn a value into nested lists, whose repr is complete and the same in every process."""
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, Struct):
        return [type(value).__name__, *map(_canonical, msgspec.structs.astuple(value))]
    if isinstance(value, Mapping):
        return [*map(_canonical, value.items())]
    if isinstance(value, Set):
        return sorted(repr(_canonical(member)) for member in value)
    return [*map(_canonical, value)] if isinstance(value, list | tuple) else value


class Digest(Struct, frozen=True, array_like=True, gc=False):
    """A digest is a hash of a game's first `steps` replies, which were judged right.

    Its key covers the case and the judge's state, and its hash every byte of the replies but their
    ids. Other replies are judged afresh, so a digest saves work and never changes a verdict.
    """

    steps: int
    hash: bytes


class Digests:
    """This class holds the digests of one edition's games, in a file of the cache."""

    def __init__(self, name: str) -> None:
        """Load the cache file of this name. The name must depend on the edition's rules."""
        self.name = name
        content = read(name)
        self._digests = msgspec.msgpack.decode(content, type=dict[bytes, Digest]) if content else {}
        self._is_changed = False

    def __contains__(self, key: bytes) -> bool:
        return key in self._digests

    def fitting(
        self, key: bytes, peek: Callable[[int], list[bytes]], first_id: int
    ) -> Digest | None:
        """Return the key's digest, if it matches the engine's next replies, which `peek` gives."""
        digest = self._digests.get(key)
        return digest if digest and digest == digest_of(peek(digest.steps), first_id) else None

    def add(self, key: bytes, digest: Digest) -> None:
        if len(self._digests) < _MAX_DIGESTS or key in self._digests:
            self._digests[key] = digest
            self._is_changed = True

    def save(self) -> None:
        if self._is_changed:
            write(self.name, _encode(self._digests))
            self._is_changed = False


def key_of(case: Case, context: object) -> bytes:
    """Return the key of a case. `context` is all else that the judgement depends on."""
    return sha256(_encode((case.options, case.actions, context))).digest()[:_HASH_BYTES]


def digest_of(replies: list[bytes], first_id: int) -> Digest | None:
    """Hash replies without their ids. Return None unless the ids count up from `first_id`."""
    text = b"\0".join(replies)
    if b"\\" in text or text.count(0) >= len(replies):  # An escape could hide the true id.
        return None
    parts = _ID.split(text)
    ids, between_ids = parts[1::2], parts[::2]
    if list(map(int, ids)) != list(range(first_id, first_id + len(replies))):
        return None
    return Digest(len(replies), sha256(_encode(between_ids)).digest()[:_HASH_BYTES])

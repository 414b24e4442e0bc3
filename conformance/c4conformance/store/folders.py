"""Rewrite a folder of generated files without harm to anything that the user put or changed there.

A manifest in the folder lists our files with their checksums. A file is replaced or deleted only
if it is listed and unchanged. A fixtures folder has a richer manifest, and the same guard.
"""

import shutil
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from c4conformance.store.outputs import ensure_writable, has_content
from c4conformance.store.publishing import publish, real, staging, unwritable, write_errors
from c4reference.errors import InputError

_MAX_BYTES = 240 * 2**20
"""c4spec writes no file as large as this, so one that is larger is refused unread."""
_ELSEWHERE = "Nothing was written. Choose a new or empty folder."


class _FileList(Struct, frozen=True):
    """A manifest lists the files that c4spec has written in an output folder."""

    format: Literal[1]
    files: list[str]
    checksums: dict[str, str] = {}
    """Releases before 0.3.0 kept none, so their files count as unchanged."""


class OutputFolder(Struct, frozen=True):
    """An output folder holds what one command generates, such as the manual."""

    path: Path
    kind: str
    """This word names the manifest, and appears in messages."""

    @property
    def manifest(self) -> Path:
        return self.path / f".c4spec-{self.kind}.json"

    def check_ours(self) -> set[str]:
        """Check that the folder is empty, or ours and unedited. Return the names of our files."""
        ensure_writable(self.manifest)
        try:
            if not self.manifest.is_file():
                if self.path.is_dir() and any(self.path.iterdir()):
                    cause = f"it holds files, and is not a c4spec {self.kind} folder"
                    raise InputError(cause, _ELSEWHERE, str(self.path))
                return set()
            listed = msgspec.json.decode(self.manifest.read_bytes(), type=_FileList)
            names = set()
            for name in listed.files:  # An edited manifest may name any path.
                path = self.path / name
                if path.is_file() and real(path.parent).is_relative_to(real(self.path)):
                    names.add(name)
            for name in sorted(names & listed.checksums.keys()):
                ensure_ours(self.path / name, listed.checksums[name])
        except (msgspec.DecodeError, UnicodeError):
            cause = "this list of the folder's files is damaged, or from a newer c4spec"
            raise InputError(cause, _ELSEWHERE, str(self.manifest)) from None
        except OSError as error:
            raise unwritable(self.path, error.strerror) from None
        return names

    def publish(self, built: Path) -> None:
        """Copy in all the files of `built`, and delete those of ours that it lacks."""
        old = self.check_ours()
        files = [path for path in sorted(built.rglob("*")) if path.is_file()]
        new = {path.relative_to(built).as_posix(): checksum(path.read_bytes()) for path in files}
        with write_errors(self.path):
            for name in new:
                ensure_writable(self.path / name)
                if name not in old:
                    ensure_ours(self.path / name, None)
            with staging(self.path) as stage:
                shutil.copytree(built, stage, copy_function=shutil.copyfile, dirs_exist_ok=True)
                manifest = msgspec.json.encode(_FileList(1, list(new), new))
                (stage / self.manifest.name).write_bytes(manifest)
                publish(stage, [self.manifest.name, *new], old.difference(new))


def ensure_ours(
    path: Path, listed: str | None, wanted: str = "", unformat: Callable[[bytes], bytes] = bytes
) -> bool:
    """Refuse to replace a file unless it is missing, empty, or has one of these checksums.

    Return whether it has the `wanted` one. `unformat` undoes changes that do not count as edits.
    """
    if not (path.is_symlink() or has_content(path)):
        return False
    if not path.is_symlink() and path.stat().st_size < _MAX_BYTES:
        data = path.read_bytes()
        found = checksum(data)
        if found not in (listed, wanted):
            found = checksum(unformat(data))
        if found in (listed, wanted):
            return found == wanted
    cause = "it is in the way, and c4spec did not write it"
    if listed:
        cause = "it has been edited since c4spec wrote it"
    hint = "Nothing was written. Move the file away, or choose another folder."
    raise InputError(cause, hint, str(path))


def checksum(data: bytes) -> str:
    """Return the SHA-256 of a file with LF line ends, since a checkout may turn them into CRLF."""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()

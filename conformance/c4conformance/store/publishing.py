"""Write a file or a folder whole, or not at all. `outputs.py` says what may be replaced."""

import errno
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

import msgspec

from c4reference.errors import InputError


def json_text(data: object) -> str:
    """Encode data as the indented JSON that reports and manifests use."""
    return msgspec.json.format(msgspec.json.encode(data), indent=1).decode() + "\n"


def write_file(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, or append to it if it is a stream."""
    data = content.encode() if isinstance(content, str) else content
    with write_errors(path):
        if is_stream(path):
            try:
                with open_stream(path) as stream:
                    stream.write(data)
            except OSError as error:
                if not is_closed_pipe(error):
                    raise
            return
        target = real(path)
        with staging(target.parent) as stage:
            (stage / target.name).write_bytes(data)
            publish(stage, [target.name])


def is_closed_pipe(error: Exception) -> bool:
    """Say whether a write failed only because its reader has gone. Windows reports EINVAL."""
    if isinstance(error, ConnectionError):
        return True
    return sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """Make a scratch folder inside `folder`, from which files can move into place in one step."""
    folder = real(folder)
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    stage = folder / f".c4spec-{uuid4().hex}.tmp"
    try:
        # With mode 0o700, Windows would give the files an owner-only ACL that outlives the move.
        stage.mkdir(parents=True)
        yield stage
    finally:
        shutil.rmtree(stage, ignore_errors=True)
        with suppress(OSError):  # The folders that we made are empty only if nothing was published.
            for made in missing:
                made.rmdir()


def publish(stage: Path, names: Iterable[str], stale: Iterable[str] = ()) -> None:
    """Move these files into the stage's folder, in order, and delete the stale ones from it."""
    folder = stage.parent
    names, stale = list(names), list(stale)
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if (folder / name).exists():
            shutil.copymode(folder / name, stage / name)

    def move() -> None:
        for name in names:
            if (stage / name).exists():
                (stage / name).replace(folder / name)
        for name in stale:
            (folder / name).unlink(missing_ok=True)

    try:
        move()
    except KeyboardInterrupt:  # Half of a folder is worse than a moment's delay.
        move()
        raise


def is_stream(path: Path) -> bool:
    """Tell whether the path is a device, a pipe, or a file that the shell has opened for us."""
    is_special = path.exists() and not (path.is_file() or path.is_dir())
    return is_special or _descriptor_of(path) is not None


def open_stream(path: Path) -> BinaryIO:
    """Open a stream for appending."""
    descriptor = _descriptor_of(path)
    # Duplicate the descriptor. A reopened file has its own offset, so printing would overwrite it.
    return path.open("ab") if descriptor is None else os.fdopen(os.dup(descriptor), "wb")


def _descriptor_of(path: Path) -> int | None:
    """Return the open file descriptor that the path names, if there is one."""
    if path.name.isdecimal() and real(path.parent) == real(Path("/dev/fd")):
        return int(path.name)
    for stream in (sys.__stdout__, sys.__stderr__):
        with suppress(OSError, ValueError):
            if stream and os.path.samestat(path.stat(), os.fstat(stream.fileno())):
                return stream.fileno()
    return None


def real(path: Path) -> Path:
    """Resolve links as `Path.resolve` does, but with no RuntimeError for a loop of links."""
    return Path(os.path.realpath(path))


@contextmanager
def write_errors(path: Path) -> Iterator[None]:
    """Turn an OSError from the block into an InputError that says that `path` cannot be written."""
    try:
        yield
    except OSError as error:
        raise unwritable(path, error.strerror) from None


def unwritable(path: Path, reason: str | None) -> InputError:
    """Make the error for a path that cannot be written."""
    return InputError(f"cannot write it ({reason})", "Choose another path.", str(path))

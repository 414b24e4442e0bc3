"""This module runs a driven program in a private copy of its files, so the user's stay as they are.

A copy mirrors the file system: `/home/ann/game` becomes `<copy>/home/ann/game`. So relative paths
and `__file__` lead to copies, and taking the prefix off a path gives the user's own path back.
"""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import Self
from uuid import uuid4

from c4conformance.subjects import program_files
from c4conformance.subjects.engines import children
from c4conformance.subjects.engines.connection import stopped_error
from c4conformance.subjects.engines.process import ProcessConnection, start_process
from c4conformance.subjects.program_files import PATH_IN_WORD, FileSet, absolute, list_files
from c4reference.errors import InputError

_MAX_BYTES_IN_ALL = 2**30
_SEARCH_PATHS = ("PYTHONPATH", "CLASSPATH", "NODE_PATH")


class Scratch:
    """A scratch is a pool of private copies of one program's files, which it removes at the end.

    It touches the disk only when it is first asked for a folder.
    """

    def __init__(self) -> None:
        self.run_id = uuid4().hex
        """Each process started here inherits this id, so that leftover children can be found."""
        self._arguments: list[str] = []
        self._listing: FileSet | None = None
        self._temporary: tempfile.TemporaryDirectory[str] | None = None
        self._pool: list[Folder] = []
        self._changed: set[Path] = set()
        self._is_closed = False
        self._lock = RLock()

    def include(self, arguments: Iterable[str]) -> None:
        """Add arguments whose paths are to be copied. The very first path is the program."""
        assert self._listing is None, "the files have been listed already"
        self._arguments += arguments

    @property
    def listing(self) -> FileSet:
        with self._lock:
            if self._listing is None:
                self._listing = list_files(self._arguments)
            return self._listing

    @property
    def most_copies(self) -> int:
        """Return how many copies may be in use at once, so that they do not fill the disk."""
        return max(2, _MAX_BYTES_IN_ALL // max(1, sum(self.listing.files.values())))

    @property
    def shared(self) -> Path:
        """Return a folder that lasts from game to game, for what a driver builds."""
        folder = self._ensure_temp_dir() / "shared"
        folder.mkdir(exist_ok=True)
        return folder

    def folder(self) -> "Folder":
        """Return a clean copy of the user's files. Close it to return it to the pool."""
        with self._lock:
            folder = next((folder for folder in self._pool if not folder.is_in_use), None)
            if folder is None:
                number = len(self._pool) + 1
                folder = Folder(self, self.listing, self._ensure_temp_dir() / str(number))
                self._pool.append(folder)
            folder.is_in_use = True
        folder.reset()
        return folder

    def collect_changed_files(self) -> set[Path]:
        """Return the user's files whose copies a finished game has rewritten or removed.

        This resets each idle copy, since a reset is what detects the changes.
        """
        with self._lock:
            for folder in self._pool:
                if not folder.is_in_use:
                    folder.reset()
            return set(self._changed)

    def with_user_paths(self, text: str) -> str:
        """Replace the paths of copies in some text with the user's own paths."""
        if self._temporary is None:
            return text
        base = re.escape(os.path.realpath(self._temporary.name))
        if sys.platform == "win32":
            return re.sub(rf"{base}\\\d+\\(\w)\b", r"\1:", text)  # <base>\1\C becomes C:
        return re.sub(rf"{base}/\d+", "", text)  # <base>/1/home becomes /home

    def close(self) -> None:
        """Kill whatever still runs here, and remove every copy."""
        with self._lock:
            self._is_closed = True
            for folder in self._pool:
                if folder.process and folder.process.returncode is None:
                    children.kill(folder.process)
            if self._temporary:
                children.kill_marked(self.run_id)
                self._temporary.cleanup()

    def _ensure_temp_dir(self) -> Path:
        with self._lock:
            if self._is_closed:
                raise stopped_error()
            if self._temporary is None:
                self._temporary = tempfile.TemporaryDirectory(
                    prefix=program_files.SCRATCH_PREFIX, ignore_cleanup_errors=True
                )
            return Path(self._temporary.name).resolve()


class Folder:
    """A folder is one private copy of the user's files, in which one process runs at a time."""

    def __init__(self, scratch: Scratch, listing: FileSet, root: Path) -> None:
        self.scratch = scratch
        self.is_in_use = False
        self.process: children.Process | None = None
        self._listing = listing
        self._root = root
        self.cwd = self._mirror(Path.cwd())
        self._home = self._mirror(Path.home())
        self._temp = self._mirror(Path(tempfile.gettempdir()).resolve())
        self._sources = {str(self._mirror(path)): path for path in listing.files}
        self._links = {str(self._mirror(path)): path for path in listing.libraries}
        for path, target in listing.links.items():
            self._links[str(self._mirror(path))] = self._mirror(target)
        folders = {self.cwd, self._home, self._temp, *map(self._mirror, listing.folders)}
        folders |= {Path(path).parent for path in (*self._sources, *self._links)}
        for folder in list(folders):
            folders.update(parent for parent in folder.parents if parent.is_relative_to(root))
        self._directories = set(map(str, folders))
        self._signatures: dict[str, tuple[int, int, int]] = {}
        """This holds each file's and link's original mtime, size and mode, to detect changes."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Return the folder to the pool. Call this once its process has ended."""
        self.is_in_use = False

    def path(self, path: str | Path) -> Path:
        """Return where a user's path is in this copy, or the original if it was not copied."""
        original = absolute(path)
        return self._mirror(original) if self._listing.covers(original) else original

    def command(self, argv: Sequence[str]) -> list[str]:
        """Return the argv with its paths rewritten to point into this copy."""
        rewritten = [self._rewrite(argument) for argument in argv]
        if Path(argv[0]).stem == "java":  # Java does not read HOME.
            rewritten.insert(1, f"-Duser.home={self._home}")
        return rewritten

    def environment(self) -> dict[str, str]:
        """Return our own environment, with the home and temporary folders made private."""
        variables = dict(os.environ)
        for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
            variables.pop(name, None)
        for name in variables.keys() & _SEARCH_PATHS:
            variables[name] = self._rewrite(variables[name])
        variables |= dict.fromkeys(("HOME", "USERPROFILE"), str(self._home))
        variables |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self._temp))
        variables["PWD"] = str(self.cwd)
        return variables

    def spawn(
        self, argv: Sequence[str], wrapper: Sequence[str] = (), variables: Mapping[str, str] = {}
    ) -> children.Process:
        """Start a command in this copy, after any `wrapper` argv. Raises EngineError."""
        command = [*wrapper, *self.command(argv)]
        environment = {**self.environment(), **variables}
        with self.scratch._lock:
            self.scratch._ensure_temp_dir()  # This raises if the run was stopped.
            self.process = start_process(command, self.scratch.run_id, self.cwd, environment)
            return self.process

    def connect(self, argv: Sequence[str]) -> ProcessConnection:
        """Start a command that speaks JSON lines, and connect to it. Raises EngineError."""
        return ProcessConnection(self.spawn(argv))

    def reset(self) -> None:
        """Restore this copy to match the user's files."""
        with self.scratch._lock:
            self.scratch._ensure_temp_dir()  # This raises if the run was stopped.
            intact: set[str] = set()
            try:
                self._root.mkdir(exist_ok=True)
                self._remove_changes(str(self._root), intact)
                changed = (self._signatures.keys() & self._sources.keys()) - intact
                self._restore_missing(intact)
            except OSError as error:
                cause = f"cannot copy the program's files to a scratch folder: {error}"
                raise InputError(cause, "Set TMPDIR to a folder that has room.") from None
            self.scratch._changed.update(self._sources[path] for path in changed)

    def _mirror(self, path: Path) -> Path:
        drive = re.sub(r"\W", "", path.drive)  # C: becomes C
        return self._root.joinpath(drive, *path.parts[1:])

    def _rewrite(self, argument: str) -> str:
        def rewrite_path(text: str) -> str:
            is_copied = self._listing.covers(absolute(text))
            if Path(text).is_absolute():
                return str(self.path(text)) if is_copied else text
            if not is_copied and os.sep in text and os.path.lexists(text):
                return str(absolute(text))
            return text

        if os.path.lexists(argument):
            return rewrite_path(argument)
        return PATH_IN_WORD.sub(lambda match: rewrite_path(match[0]), argument)

    def _remove_changes(self, folder: str, intact: set[str]) -> None:
        """Remove what a game created or changed, and add the unchanged paths to `intact`."""
        intact.add(folder)
        for entry in list(os.scandir(folder)):
            if self._signatures.get(entry.path) == _signature(entry.path):
                intact.add(entry.path)
            elif not entry.is_dir(follow_symlinks=False):
                Path(entry.path).unlink()
            elif entry.path in self._directories:
                self._remove_changes(entry.path, intact)
            elif entry.name != "__pycache__":  # Kept for speed: Python validates this cache.
                shutil.rmtree(entry.path, ignore_errors=True)

    def _restore_missing(self, intact: set[str]) -> None:
        for path in sorted(self._directories - intact):
            Path(path).mkdir(exist_ok=True)
        for path in self._sources.keys() - intact:
            with suppress(FileNotFoundError, PermissionError):
                _copy(self._sources[path], path)
                self._signatures[path] = _signature(path)
        for path in self._links.keys() - intact - self._directories:
            _link(path, self._links[path])
            self._signatures[path] = _signature(path)


def _copy(source: Path, path: str) -> None:
    """Copy a file with its mode and times. `shutil.copy2` does too, but crashes under Wine 8."""
    shutil.copyfile(source, path)
    shutil.copystat(source, path)


def _signature(path: str) -> tuple[int, int, int]:
    status = os.lstat(path)
    return status.st_mtime_ns, status.st_size, status.st_mode


def _link(path: str, target: Path) -> None:
    if sys.platform != "win32":
        Path(path).symlink_to(target)
    elif target.is_dir():  # A symbolic link needs special rights on Windows, and a junction none.
        import _winapi

        _winapi.CreateJunction(str(target), path)
    else:
        _copy(target, path)

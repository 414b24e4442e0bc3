"""This module chooses which of the user's files a scratch copy of a program needs."""

import os
import re
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from c4reference.errors import InputError


class Limit(NamedTuple):
    """A limit is the most files and folders, and the most data, that may be copied."""

    entries: int
    megabytes: int


LIMIT = Limit(entries=10_000, megabytes=250)
_OPTIONAL_LIMIT = Limit(entries=400, megabytes=20)
"""This limit is for folders that the program may not need. LIMIT is for those that it does."""
_MAX_LEVELS_UP = 3
SCRATCH_PREFIX = "c4spec-scratch-"

_IGNORED_NAMES = (".git", ".hg", ".svn", "__pycache__")
_LIBRARY_NAMES = ("node_modules", "site-packages")
_LIBRARY_MARKERS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")
"""A library is a folder with such a name, or such a file in it. It is linked and not copied."""
_TOOLS_IN_HOME = (
    ".asdf .bun .cabal .cache .cargo .conda .config/go .config/mise .deno .dotnet .gem .ghcup "
    ".gradle .ivy2 .jdks .julia .local/bin .local/lib .local/share/gem .local/share/mise "
    ".local/share/uv .m2 .node_modules .npm .nuget .nvm .opam .pyenv .rbenv .rustup .rvm .sbt "
    ".sdkman .stack .swiftly .tool-versions .volta Library/Caches Library/Python go perl5"
)
"""The program gets an empty home folder, with links to the toolchains that it may need."""
_SYSTEM_FOLDERS = ("/bin", "/dev", "/etc", "/lib", "/nix", "/proc", "/sbin", "/sys", "/usr")
_INTERPRETER = re.compile(r"(python|pypy|node|java|ruby|perl|php|lua|deno|bun)[\d.]*(\.exe)?")
"""This matches an interpreter's file name, such as `python3.12` or `node.exe`."""
PATH_IN_WORD = re.compile(r"""(?:\b[A-Za-z]:(?=\\))?[^\s:;=,'"*]+""")
"""This matches each path in an argument such as `out:lib/*`, `--save=x` or `game.py:winner`."""
_PARENT_REFERENCE = re.compile(rb"""(?<!\.)\.\.[/\\"']|from \.\.|[pP]arent|dirname|pardir""")
"""This matches `../`, `dirname` and the like. Code with none is assumed to stay in its folder."""
_QUOTED_NAME = re.compile(rb"""["'](?:\./)?(\w[\w.-]{0,80})(?=["'/\\])""")
"""This captures the start of a possible relative path: `assets` in `"./assets/red.png"`."""
_MAX_BYTES_OF_CODE = 2**20


def absolute(path: str | Path) -> Path:
    """Resolve a path, but keep a final link to a file: a venv's python links out of the venv."""
    full = Path.cwd() / path
    if os.path.isdir(full):  # noqa: PTH112 (Path.is_dir raises for a word that is too long)
        return full.resolve()
    return Path(os.path.realpath(full.parent), full.name)


def _is_library(folder: Path) -> bool:
    if folder.name in _LIBRARY_NAMES:
        return True
    return any(os.path.lexists(folder / marker) for marker in _LIBRARY_MARKERS)


def _is_installed(path: Path) -> bool:
    """Say whether a path belongs to the system or to a toolchain, and not to the program."""
    if _INTERPRETER.fullmatch(path.name) and path.is_file():
        return True
    if path.is_relative_to(Path.cwd()) and Path.cwd().parent != Path.cwd():
        return False
    if path.parent == path or str(path.parent) in os.get_exec_path():
        return True
    return any(path.is_relative_to(folder) for folder in _SYSTEM_FOLDERS)


def _paths_in(words: Iterable[str]) -> list[Path]:
    """Return the user's files and folders that a command's arguments name."""
    paths = []
    for word in words:
        pieces = PATH_IN_WORD.findall(word)
        for candidate in (word, word.rpartition(":")[0]):  # These may have spaces in them.
            if os.path.lexists(candidate):
                pieces = [candidate]
                break
        for piece in filter(os.path.exists, pieces):
            path = absolute(piece)
            if not _is_installed(path):
                paths += [path, path.resolve()]
    return paths


class FileSet:
    """A file set lists what a scratch copy holds, by the original paths."""

    def __init__(self) -> None:
        self.roots: list[Path] = []
        self.folders: set[Path] = set()
        self.files: dict[Path, int] = {}
        """This maps each file to its size in bytes."""
        self.libraries: set[Path] = set()
        """These paths are not copied. The copy has a link to each original."""
        self.links: dict[Path, Path] = {}
        """This maps the user's symlinks to their targets. In the copy they link to the copies."""

    def covers(self, path: Path) -> bool:
        return any(path.is_relative_to(root) for root in self.roots)

    def add(self, root: Path, limit: Limit) -> bool:
        """Add a file or folder. If its new content exceeds the limit, return False instead."""
        if self.covers(root):
            return True
        found = FileSet()
        found.roots = [root]
        if not found._walk(root, self, limit):
            return False
        self.roots.append(root)
        self.folders |= found.folders
        self.files |= found.files
        self.libraries |= found.libraries
        self.links |= found.links
        return True

    def _walk(self, root: Path, known: "FileSet", limit: Limit) -> bool:
        """List what is under `root` and not in `known`. Return False once over the limit."""
        size_bytes = 0
        pending = [root]
        while pending:
            path = pending.pop()
            is_ignored = path.name in _IGNORED_NAMES or path.name.startswith(SCRATCH_PREFIX)
            if is_ignored or path in known.roots:
                continue
            with suppress(OSError):  # What we cannot read, the program cannot read either.
                target = Path(os.path.realpath(path)) if path.is_symlink() else path
                if path != root and path.is_dir() and _is_library(path):
                    self.libraries.add(path)
                elif target != path and (self.covers(target) or known.covers(target)):
                    self.links[path] = target
                elif path.is_dir() and (target == path or not path.is_relative_to(target)):
                    self.folders.add(path)
                    pending += path.iterdir()
                elif path.is_file():
                    self.files[path] = path.stat().st_size
                    size_bytes += self.files[path]
            entries = len(self.files) + len(self.folders) + len(pending)
            if entries > limit.entries or size_bytes > limit.megabytes * 2**20:
                return False
        return True

    def require(self, root: Path) -> None:
        if not self.add(root, LIMIT):
            raise InputError(
                f"{root} is too large to copy: it holds over {LIMIT.entries:,} files or "
                f"{LIMIT.megabytes} MB, apart from .git, node_modules and virtual environments",
                "A program is run in a copy of its folder, so that it cannot change your files. "
                "Put it in a folder of its own, and run c4spec there.",
            )

    def search_code(self, pattern: re.Pattern[bytes]) -> set[str]:
        """Return every match of a pattern in the files that are small enough to be code."""
        found: set[bytes] = set()
        for path, size_bytes in self.files.items():
            if size_bytes <= _MAX_BYTES_OF_CODE:
                with suppress(OSError):
                    found.update(pattern.findall(path.read_bytes()))
        return {text.decode(errors="replace") for text in found}

    def add_parents(self, folder: Path) -> None:
        """Add a folder's parents while they are small, for a program that reads `../assets`."""
        shared = (Path.home(), Path(tempfile.gettempdir()).resolve())
        for parent in folder.parents[:_MAX_LEVELS_UP]:
            is_shared = any(place.is_relative_to(parent) for place in shared)
            if is_shared or not self.add(parent, _OPTIONAL_LIMIT):
                break

    def add_node_files(self, folder: Path) -> None:
        """Add each node_modules and package.json above a folder, since Node looks for them."""
        for parent in folder.parents:
            if (parent / "node_modules").is_dir():
                self.libraries.add(parent / "node_modules")
            if (parent / "package.json").is_file():
                self.add(parent / "package.json", _OPTIONAL_LIMIT)


def list_files(words: Sequence[str]) -> FileSet:
    """Choose what to copy for a command. Raises InputError if that is too much."""
    listing = FileSet()
    named_paths = _paths_in(words)
    program_folder = Path.cwd()
    if named_paths:
        program_folder = named_paths[0] if named_paths[0].is_dir() else named_paths[0].parent
    while (program_folder / "__init__.py").exists() and program_folder.parent != program_folder:
        program_folder = program_folder.parent
    # A compiled program in a build folder, such as Cargo's, is copied without the rest of it.
    if not any(map(_is_library, program_folder.parents[:2])):
        listing.require(program_folder)
    for path in named_paths:
        listing.require(path)
    for path in named_paths:
        listing.add(path.parent if path.is_file() else path, _OPTIONAL_LIMIT)
    # A program that is named by its absolute path is less likely to read the current folder.
    has_absolute_path = any(str(program_folder) in word for word in words)
    refers_to_parent = bool(listing.search_code(_PARENT_REFERENCE))
    if not listing.add(Path.cwd(), _OPTIONAL_LIMIT if has_absolute_path else LIMIT):
        for name in listing.search_code(_QUOTED_NAME):
            if os.path.lexists(name):
                listing.require(Path.cwd() / name)
    for folder in (program_folder, Path.cwd()):
        if refers_to_parent:
            listing.add_parents(folder)
        listing.add_node_files(folder)
    for name in _TOOLS_IN_HOME.split():
        tool = Path.home() / name
        if os.path.lexists(tool) and not listing.covers(tool):
            listing.libraries.add(tool)
    return listing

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
    """A limit says how much may be copied."""

    entries: int
    megabytes: int


LIMIT = Limit(entries=10_000, megabytes=250)
_SMALL = Limit(entries=400, megabytes=20)
"""The first is for what the program needs, and this for folders that it may or may not read."""
_MOST_LEVELS_UP = 3
SCRATCH_PREFIX = "c4spec-scratch-"

_LEFT_OUT = (".git", ".hg", ".svn", "__pycache__")
_LIBRARY_NAMES = ("node_modules", "site-packages")
_LIBRARY_SIGNS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")
"""A folder with one of these names, or holding one of these, is linked and not copied."""
_TOOLS_IN_HOME = (
    ".asdf .bun .cabal .cache .cargo .conda .config/go .config/mise .deno .dotnet .gem .ghcup "
    ".gradle .ivy2 .jdks .julia .local/bin .local/lib .local/share/gem .local/share/mise "
    ".local/share/uv .m2 .node_modules .npm .nuget .nvm .opam .pyenv .rbenv .rustup .rvm .sbt "
    ".sdkman .stack .swiftly .tool-versions .volta Library/Caches Library/Python go perl5"
)
"""The program gets an empty home folder, with links to the toolchains that it may need."""
_SYSTEM_FOLDERS = ("/bin", "/dev", "/etc", "/lib", "/nix", "/proc", "/sbin", "/sys", "/usr")
_INTERPRETER = re.compile(r"(python|pypy|node|java|ruby|perl|php|lua|deno|bun)[\d.]*(\.exe)?")
PATH_IN_WORD = re.compile(r"""(?:\b[A-Za-z]:(?=\\))?[^\s:;=,'"*]+""")
"""A word may hold several paths, as in `out:lib/*`, `--save=x` or `game.py:winner`."""
_GOING_UP = re.compile(rb"""(?<!\.)\.\.[/\\"']|from \.\.|[pP]arent|dirname|pardir""")
"""Code that has none of these is taken to stay within its folder."""
_QUOTED_NAME = re.compile(rb"""["'](?:\./)?(\w[\w.-]{0,80})(?=["'/\\])""")
"""This finds the first part of what may be a relative path."""
_MOST_BYTES_OF_CODE = 2**20


def absolute(path: str | Path) -> Path:
    """Resolve a path but for its last part, which in a virtual environment is a link out of it."""
    whole = Path.cwd() / path
    if os.path.isdir(whole):  # noqa: PTH112 (Path.is_dir raises for a word that is too long)
        return whole.resolve()
    return Path(os.path.realpath(whole.parent), whole.name)


def _is_library(folder: Path) -> bool:
    if folder.name in _LIBRARY_NAMES:
        return True
    return any(os.path.lexists(folder / sign) for sign in _LIBRARY_SIGNS)


def _is_installed(path: Path) -> bool:
    """Say whether a path belongs to the system or to a toolchain, and not to the program."""
    if _INTERPRETER.fullmatch(path.name) and path.is_file():
        return True
    if path.is_relative_to(Path.cwd()) and Path.cwd().parent != Path.cwd():
        return False
    if path.parent == path or str(path.parent) in os.get_exec_path():
        return True
    return any(path.is_relative_to(folder) for folder in _SYSTEM_FOLDERS)


def _paths_named(words: Iterable[str]) -> list[Path]:
    """Return the user's files and folders that a command names."""
    paths = []
    for word in words:
        pieces = PATH_IN_WORD.findall(word)
        for whole in (word, word.rpartition(":")[0]):  # These may have spaces in them.
            if os.path.lexists(whole):
                pieces = [whole]
                break
        for piece in filter(os.path.exists, pieces):
            path = absolute(piece)
            if not _is_installed(path):
                paths += [path, path.resolve()]
    return paths


class FileSet:
    """A file set lists what a copy holds. All its paths are the user's."""

    def __init__(self) -> None:
        self.roots: list[Path] = []
        self.folders: set[Path] = set()
        self.files: dict[Path, int] = {}
        """This holds the size of each file."""
        self.libraries: set[Path] = set()
        """These are links to the real thing."""
        self.links: dict[Path, Path] = {}
        """These are the user's own links, which lead to the copy of their target."""

    def covers(self, path: Path) -> bool:
        return any(path.is_relative_to(root) for root in self.roots)

    def add(self, root: Path, limit: Limit) -> bool:
        """Add a file or a folder. If what is new in it is past the limit, add nothing."""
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
        """List all that is under a root, and say whether it is within the limit."""
        size = 0
        pending = [root]
        while pending:
            path = pending.pop()
            is_left_out = path.name in _LEFT_OUT or path.name.startswith(SCRATCH_PREFIX)
            if is_left_out or path in known.roots:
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
                    size += self.files[path]
            entries = len(self.files) + len(self.folders) + len(pending)
            if entries > limit.entries or size > limit.megabytes * 2**20:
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

    def mentions(self, pattern: re.Pattern[bytes]) -> set[str]:
        """Return all that matches a pattern in the files that may be code."""
        found: set[bytes] = set()
        for path, size in self.files.items():
            if size <= _MOST_BYTES_OF_CODE:
                with suppress(OSError):
                    found.update(pattern.findall(path.read_bytes()))
        return {text.decode(errors="replace") for text in found}

    def add_parents(self, folder: Path) -> None:
        """Add the folders above one while they are small, for a program that reads `../assets`."""
        shared = (Path.home(), Path(tempfile.gettempdir()).resolve())
        for parent in folder.parents[:_MOST_LEVELS_UP]:
            is_shared = any(place.is_relative_to(parent) for place in shared)
            if is_shared or not self.add(parent, _SMALL):
                break

    def add_node_files(self, folder: Path) -> None:
        """Add what Node looks for in every folder above a script."""
        for parent in folder.parents:
            if (parent / "node_modules").is_dir():
                self.libraries.add(parent / "node_modules")
            if (parent / "package.json").is_file():
                self.add(parent / "package.json", _SMALL)


def list_files(words: Sequence[str]) -> FileSet:
    """Choose what to copy for a command. Raises InputError if that is too much."""
    listing = FileSet()
    named = _paths_named(words)
    own_folder = Path.cwd()
    if named:
        own_folder = named[0] if named[0].is_dir() else named[0].parent
    while (own_folder / "__init__.py").exists() and own_folder.parent != own_folder:
        own_folder = own_folder.parent
    # A compiled program in a build folder, such as Cargo's, is copied without the rest of it.
    if not any(map(_is_library, own_folder.parents[:2])):
        listing.require(own_folder)
    for path in named:
        listing.require(path)
    for path in named:
        listing.add(path.parent if path.is_file() else path, _SMALL)
    # A program that is named by its whole path is less likely to read the current folder.
    is_named_in_full = any(str(own_folder) in word for word in words)
    goes_up = bool(listing.mentions(_GOING_UP))
    if not listing.add(Path.cwd(), _SMALL if is_named_in_full else LIMIT):
        for name in listing.mentions(_QUOTED_NAME):
            if os.path.lexists(name):
                listing.require(Path.cwd() / name)
    for folder in (own_folder, Path.cwd()):
        if goes_up:
            listing.add_parents(folder)
        listing.add_node_files(folder)
    for name in _TOOLS_IN_HOME.split():
        tool = Path.home() / name
        if os.path.lexists(tool) and not listing.covers(tool):
            listing.libraries.add(tool)
    return listing

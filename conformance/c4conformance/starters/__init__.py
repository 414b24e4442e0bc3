"""This package holds a small working Classic engine in each language, to start from."""

import os
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from c4conformance.store.publishing import publish, staging, write_errors
from c4reference.errors import InputError

_SOURCES = Path(__file__).resolve().parent


class Starter(Struct, frozen=True):
    """A starter says how to build and run an engine, from inside its folder."""

    build: tuple[tuple[str, ...], ...]
    """These commands run in order. A language that needs no build has none."""
    run: tuple[str, ...]


LANGUAGES: dict[str, Starter] = {
    "python": Starter(build=(), run=("python" if os.name == "nt" else "python3", "main.py")),
    "javascript": Starter(build=(), run=("node", "main.mjs")),
    "java": Starter(build=(("mvn", "-q", "package"),), run=("java", "-jar", "target/engine.jar")),
    "cpp": Starter(
        build=(("cmake", "-S", ".", "-B", "build"), ("cmake", "--build", "build")),
        run=("build/engine",),
    ),
    "rust": Starter(build=(("cargo", "build"),), run=("target/debug/engine",)),
}


def starter_files(language: str) -> dict[str, bytes]:
    """Return the content of each file of a language's Classic engine, by relative path."""
    root = _SOURCES / language
    files = {}
    for path in sorted(root.rglob("*")):
        name = path.relative_to(root)
        if path.is_file() and "__pycache__" not in name.parts:
            files[name.as_posix()] = path.read_bytes()
    return files


def write_new_files(directory: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Write files into a folder, and return their paths. If any path is taken, write nothing."""
    paths = sorted(directory / name for name in files)
    taken = _taken_paths(paths)
    if taken:
        cause = f"already there: {', '.join(map(str, taken))}"
        hint = "Nothing was written. Choose another folder, or move what is in the way."
        raise InputError(cause, hint)
    with write_errors(directory), staging(directory) as stage:
        for name, content in files.items():
            (stage / name).parent.mkdir(parents=True, exist_ok=True)
            (stage / name).write_bytes(content)
        publish(stage, files)
    return paths


def _taken_paths(files: list[Path]) -> list[Path]:
    """List the paths that block these files or their folders. A dangling link blocks too."""
    needed = set(files)
    for file in files:
        needed.update(folder for folder in file.parents if not folder.is_dir())
    return sorted(path for path in needed if os.path.lexists(path))

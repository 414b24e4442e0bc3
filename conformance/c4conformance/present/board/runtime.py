"""Pack what the board page needs to run Python: Pyodide, msgspec, and c4spec's own code."""

import io
import pickle
import tarfile
import zipfile
from collections.abc import Mapping
from hashlib import sha256
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path, PurePath
from typing import Any

from c4reference.edition import Edition, Origin
from c4reference.errors import InputError

FOLDER = "assets/runtime"
"""The runtime goes in this folder of the site."""
FETCH_COMMANDS = (
    "npm pack pyodide@314.0.8",
    "python -m pip download msgspec==0.23.0 --no-deps --only-binary :all: "
    "--python-version 3.14 --platform pyemscripten_2026_0_wasm32",
)
"""These commands put the two archives below in the current folder. The Makefile runs them too."""

_PYODIDE = "pyodide-314.0.8.tgz"
_MSGSPEC = "msgspec-0.23.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
_SHA256 = {
    _PYODIDE: "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    _MSGSPEC: "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
}
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_PACKAGES = ("c4reference", "c4conformance", "yaml")
"""These are the installed packages whose Python files the browser gets."""


def runtime_files(archives: Path, editions: Mapping[str, Edition]) -> dict[str, bytes]:
    """Return the runtime's files by their paths in the site, given the folder of the archives."""
    files = {"msgspec.zip": _read_pinned(archives / _MSGSPEC), "c4spec.zip": zip_code(editions)}
    with tarfile.open(fileobj=io.BytesIO(_read_pinned(archives / _PYODIDE))) as package:
        for name in _PYODIDE_FILES:
            member = package.extractfile(f"package/{name}")
            assert member is not None
            files[name] = member.read()
    return {f"{FOLDER}/{name}": content for name, content in files.items()}


def _read_pinned(path: Path) -> bytes:
    """Read an archive, and reject it unless it has the checksum of the version that we tested."""
    hint = f"To fetch the runtime, run these in that folder: {'; '.join(FETCH_COMMANDS)}"
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})", hint, str(path)) from None
    if sha256(content).hexdigest() != _SHA256[path.name]:
        raise InputError("it does not have the checksum that c4spec expects", hint, str(path))
    return content


def zip_code(editions: Mapping[str, Edition]) -> bytes:
    """Zip the Python code, with the editions already loaded: reading YAML is slow in a browser."""
    pickled = io.BytesIO()
    _EditionPickler(pickled).dump(dict(editions))
    members = {"editions.pickle": pickled.getvalue()}
    for package in _PACKAGES:
        spec = find_spec(package)
        assert spec is not None
        folder = Path(spec.origin or "").parent
        for source in sorted(folder.rglob("*.py")):
            members[source.relative_to(folder.parent).as_posix()] = source.read_bytes()
    for file in distribution("pyyaml").files or ():
        if file.name == "LICENSE":
            members["yaml/LICENSE"] = file.read_binary()

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, content in members.items():
            zipped.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


class _EditionPickler(pickle.Pickler):
    """This pickler drops the folders from file names, so that a site never shows a user's paths."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Origin):
            return Origin, (PurePath(value.file).name, value.line)
        return NotImplemented

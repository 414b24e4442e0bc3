"""This package lists the published engines that can be checked by name, with their adapters.

The adapters are the stand-alone programs in `programs/`. They are run and never imported,
since the packages' requirements conflict and each may need an environment of its own.
"""

import re
import sys
from pathlib import Path

import msgspec

from c4reference.errors import InputError, suggest

_PROGRAMS = Path(__file__).resolve().parent / "programs"


class Adapter(msgspec.Struct, frozen=True):
    """An adapter is a program that speaks the protocol for one package on PyPI."""

    name: str
    version: str
    """This is the version that the adapter is tested with."""
    minimal_dependencies: str = ""
    """After an install with `--no-deps`, these packages and `undeclared` are enough to play."""
    undeclared: str = ""
    """These are dependencies that the package needs but does not declare."""

    @property
    def requirements(self) -> list[str]:
        """Return the names that a user gives to `pip install`."""
        return [self.name, *self.undeclared.split()]


def _normalise(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


ADAPTERS: dict[str, Adapter] = {
    adapter.name: adapter
    for adapter in (
        Adapter("pettingzoo", "1.28.0", "gymnasium", undeclared="pygame-ce"),
        Adapter("open_spiel", "2.0.2"),
        Adapter("kaggle-environments", "1.33.2", "jsonschema requests"),
        Adapter("easyAI", "2.0.12", "numpy"),
        Adapter("bitbully", "0.0.79", "bitbully-databases"),
        Adapter("spooky-connect4", "0.7.0"),
        Adapter("pingv4", "0.1.3", "pydantic pygame"),
        Adapter("gymnasium-connect-four", "1.3.5", "gymnasium pygame"),
        Adapter("gymconnectx", "2.0.0", "gymnasium pygame"),
        Adapter("textarena", "0.7.4", "nltk requests rich websockets"),
        Adapter("connect-four-lib", "1.3.1", undeclared="duo-game-lib"),
        Adapter("connect4-py", "1.0.3"),
        Adapter("pgx", "2.6.0", "jax svgwrite typing_extensions"),
    )
}


def find_adapter(name: str) -> Adapter | None:
    """Look a package up as PyPI does: case is ignored, and `-`, `_` and `.` are alike."""
    for adapter in ADAPTERS.values():
        if _normalise(adapter.name) == _normalise(name):
            return adapter
    return None


def require_adapter(name: str) -> Adapter:
    """Return a package's adapter. Raises InputError if there is none."""
    adapter = find_adapter(name)
    if adapter is None:
        raise InputError(f"there is no adapter for {name[:80]!r}", suggest(name, ADAPTERS))
    return adapter


def adapter_command(adapter: Adapter, python: str | None = None) -> list[str]:
    """Return the command that runs `adapter` under `python`, or else under this interpreter."""
    file = f"{_normalise(adapter.name).replace('-', '_')}_adapter.py"
    return [python or sys.executable, str(_PROGRAMS / file)]

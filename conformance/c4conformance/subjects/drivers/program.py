"""This module has the `Program` that every driver is given, and functions to make its target."""

import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from c4conformance.case import Level
from c4conformance.scope import Scope
from c4conformance.store.dialect import Dialect
from c4conformance.subjects.engines.connection import CheckTarget, Connection
from c4conformance.subjects.engines.driver import DriverTraits
from c4conformance.subjects.engines.hello import Omission
from c4conformance.subjects.engines.session import Timeouts
from c4conformance.subjects.scratch import Scratch
from c4conformance.subjects.subject import Memory, Subject, SubjectConnection
from c4conformance.text import listed, printable
from c4reference.edition import Edition, Options
from c4reference.errors import InputError
from c4reference.protocol.messages import PROTOCOL_VERSION

PLAIN_EDITIONS = ("classic", "connect-x")


class Program(Struct, frozen=True, kw_only=True):
    """A program is what the user named after `--as`, with the flags that apply to it."""

    kind: str
    command: tuple[str, ...]
    """This is the argv after `--`."""
    dialect: Dialect
    """These are the conventions that the user gave. Probes settle the rest."""
    python: str | None
    arguments: tuple[str, ...]
    """These are the arguments that name this program in a report's Replay command."""
    editions: Mapping[str, Edition]
    edition_names: tuple[str, ...]
    """These are the editions that `--edition` or the cases of a replay name."""
    playable: tuple[str, ...] = PLAIN_EDITIONS
    """These are the editions that its kind can play."""
    fixed_options: Options
    timeouts: Timeouts
    dialect_folder: Path = Path()
    """Relative paths in the dialect are resolved against this folder."""
    allow_static: bool = False
    show: bool = False
    scratch: Scratch = field(default_factory=Scratch)
    """These are the private copies of the user's files, in which the program is run."""

    def target(
        self,
        new_subject: Callable[[], Subject],
        hello: dict[str, Any],
        driver: DriverTraits,
        *,
        at_once: int = 1,
        memory: Memory | None = None,
        clean_up: Callable[[], None] = lambda: None,
    ) -> CheckTarget:
        """Return the target that a check plays on, given the reply to hello from `greeting`.

        With `at_once` above 1, one connection plays that many games side by side.
        """

        def connect(on_log: object) -> Connection:
            return SubjectConnection(
                new_subject, hello, at_once, memory, self.scratch.with_user_paths
            )

        return CheckTarget(connect, self.arguments, at_once > 1, clean_up, driver)

    def argv(self) -> tuple[str, ...]:
        """Return the command, prefixed by any --python. Raises InputError if it cannot start."""
        words = (self.python, *self.command) if self.python else self.command
        if shutil.which(words[0]):
            return words
        hint = "Check its name, and give its path if it is not on the PATH."
        if Path(words[0]).is_file():
            hint = "Put its interpreter before it, or make it executable and give its path."
        raise InputError(f"cannot start {printable(words[0])}", hint)

    def game(self) -> tuple[Edition, Options]:
        """Return the edition in which the program is checked, and its options."""
        edition = choose_edition(
            self.kind, self.playable, self.editions, self.edition_names, self.fixed_options
        )
        return edition, edition.complete(self.fixed_options)


def choose_edition(
    kind: str | None,
    playable: Sequence[str],
    editions: Mapping[str, Edition],
    edition_names: Sequence[str],
    fixed_options: Options,
) -> Edition:
    """Return the named edition, or else the first playable one that has the fixed options."""
    hint = f"--as {kind} plays one of {listed(playable, 'or')} at a time."
    if len(edition_names) > 1 or not set(edition_names) <= set(playable):
        raise InputError(f"this program cannot be checked in {listed(edition_names)}", hint)
    for name in edition_names or playable:
        if fixed_options.keys() <= editions[name].options.keys():
            return editions[name]
    cause = f"this program cannot be given {listed(list(fixed_options))}"
    raise InputError(cause, hint if kind else "Name an edition that has it, with --edition.")


def scope_of(edition: Edition, options: Options, level: Level = "guard") -> Scope:
    """Return the scope of a program that plays just these options, and has no feature."""
    values = {name: (value,) for name, value in options.items()}
    return Scope(edition, values, frozenset(), level)


def greeting(
    name: str,
    edition: Edition,
    options: Options,
    features: Iterable[str] = (),
    omits: Iterable[Omission] = (),
) -> dict[str, Any]:
    """Return a reply to hello, without an id, that declares one edition with only these options."""
    return {
        "protocol": PROTOCOL_VERSION,
        "name": name,
        "editions": {edition.name: {option: [value] for option, value in options.items()}},
        "features": list(features),
        "omits": list(omits),
    }

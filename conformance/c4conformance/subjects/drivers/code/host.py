"""This module is the client of a host: a small program that loads and runs the user's code.

Each language has one, in `hosts/`. All speak the same lines of JSON, one reply to each request:

- `{"op": "load"}` loads the user's code afresh. With `"describe": true`, the reply is a `Loaded`.
- `{"op": "members", "of": CODE}` lists the `Member`s of a value, or of the file if CODE is empty.
- `{"op": "run", "blocks": [...], "is_guess": false}` gives a `Result` for each `Block`. A guess is
  code that may well be wrong, so the host may abort it early if it seems to loop.

Any request may instead get a `failure`, which is a `Result` too. Code is text in the user's own
language, so a host knows nothing of Connect 4.

A value is dumped as JSON. An object has a `$type`, and a key for each field. A key that starts with
`[` or `.` is the code that reaches an entry. A text such as `<Disc.RED>` names a constant.
"""

import re
from collections.abc import Sequence
from threading import Event
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Struct

from c4conformance.subjects.engines.connection import Connection, EngineError
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.subjects.engines.session import Timeouts
from c4conformance.subjects.scratch import Folder
from c4conformance.text import printable

Expression: TypeAlias = str | list[Any]
"""An expression is code, or a list of expressions, which gives a list of their values."""
Assignment: TypeAlias = tuple[str, Expression]
"""An assignment is a target and an expression. With an empty target, it is only evaluated."""

_SECONDS_TO_FINISH = 0.5
_RUNTIME_ERROR = re.compile(
    r"^(TypeError|KeyError|AttributeError|NameError|UnboundLocalError|ReferenceError|NullPointer"
    r"|ClassCast|\w+IndexOutOfBounds|StackOverflow|Recursion|ZeroDivision|Runaway)"
    r"|^Index\w+: .*(index out of range|out of bounds for)|is an empty sequence|argument is empty"
    r"|is not in list|Maximum call stack|without end"
)
_EXIT_OR_INPUT = re.compile(
    r"^(SystemExit|EOFError|NoSuchElement|HeadlessException)|waits for input|called \w+\.exit"
)
_HINTS = {
    "^(Syntax|Indentation|Tab)Error": "Fix that, and check it again.",
    "Cannot find package": "Install it beside the program, with npm install NAME.",
    "^ModuleNotFound|^ImportError": (
        "Install what it imports, or name a Python that has it, with --python."
    ),
    "^NoClassDefFound|^ClassNotFound": (
        "Check the class's name, or add its jar to a dialect, as in object: {with: [a.jar]}."
    ),
    "^ReferenceError": (
        "If another script defines it, name that in a dialect: object: {with: [other.js]}."
    ),
}


class Block(Struct, frozen=True):
    """A block is steps that run in order until one raises. The last value is dumped to `depth`."""

    steps: Sequence[Assignment]
    depth: int = 3


Batches: TypeAlias = Sequence[Sequence[Block]]


class Result(Struct, frozen=True):
    """A result holds what a block returned, printed and raised."""

    value: Any = None
    printed: str = ""
    raised: str = ""
    log: str = ""
    is_missing: bool = False
    """This is true if the error is a missing dependency, such as a package, and so is no bug."""
    breakdown: Literal["", "hang", "crash"] = ""
    """This says whether the host process itself hung or crashed."""

    @property
    def is_runtime_error(self) -> bool:
        """Tell whether the error, such as a TypeError, is not one that the author raised."""
        return bool(self.breakdown or self.is_missing or _RUNTIME_ERROR.search(self.raised))

    @property
    def has_exited(self) -> bool:
        """Tell whether the code exited or asked for input, as it may when a game ends."""
        return _EXIT_OR_INPUT.search(self.raised) is not None

    def unsettled_error(self, cause: str) -> UnsettledError:
        """Return a no-verdict error: `cause`, then the exception, with a hint on how to fix it."""
        hint = "Name code that runs without a window or a player, in a dialect."
        hint = next((_HINTS[key] for key in _HINTS if re.search(key, self.raised)), hint)
        quoted = re.search(r"'([^']+)'", self.raised)
        hint = hint.replace("NAME", printable(quoted[1], 80) if quoted else "")
        return UnsettledError(f"{cause} {printable(self.raised)}", hint, self.log)

    def error(self, subject: str, hint: str = "The position is a legal one.") -> Exception:
        """Return the error to report for this failure. The hint is for an exception."""
        if self.is_missing:
            return self.unsettled_error(f"{subject} needs something that is not here:")
        if self.breakdown == "hang":
            hint = "Look for an endless loop. If it is only slow, raise --timeout."
            return EngineError("hang", f"{subject} {self.raised}", hint)
        if self.breakdown:
            return EngineError("crash", f"{subject} {self.raised}", "", log=self.log)
        verb = "exited, or waited for input:" if self.has_exited else "raised"
        return EngineError(
            "crash", f"{subject} {verb} {printable(self.raised)}", hint, log=self.log
        )


class Parameter(Struct, frozen=True):
    """A parameter belongs to a user's function. Its `type` is empty if none is declared."""

    name: str
    type: str = ""
    is_optional: bool = False
    keys: "list[Parameter] | None" = None
    """These are the fields of a destructured parameter, as in JavaScript's `move({column})`."""


class Member(Struct):
    """A member is a name in a file, a class or an object."""

    name: str
    kind: Literal["function", "class", "constructor", "value"]
    parameters: list[Parameter] = []
    type: str = ""
    source: str = ""
    globals: list[str] | None = None
    """These are the globals that a function reads, or None if the host cannot tell."""
    is_static: bool = False
    is_private: bool = False
    is_async: bool = False
    is_imported: bool = False
    owner: str = ""
    """This is the code for the member's object or class. `Survey` fills it in, not the host."""

    @property
    def code(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @property
    def parameter_names(self) -> list[str]:
        return [parameter.name for parameter in self.parameters]

    @property
    def slots(self) -> list[Parameter]:
        """The parameters, with each destructured one replaced by its fields."""
        flat = []
        for parameter in self.parameters:
            for key in parameter.keys or [parameter]:
                flat.append(Parameter(key.name, key.type, key.is_optional or parameter.is_optional))
        return flat

    def __str__(self) -> str:
        if self.kind in ("class", "value"):
            return self.code
        name = self.owner if self.kind == "constructor" else self.code
        return f"{name}({', '.join(self.parameter_names)})"


def of_kind(kind: str, members: Sequence[Member]) -> list[Member]:
    return [member for member in members if member.kind == kind]


class Loaded(Struct, frozen=True):
    """This says how a file is loaded without c4spec, for the lines that reproduce a failure."""

    unsafe_lines: list[int] = []
    """In Python, the top-level statements on these lines would play or draw."""
    format: str = ""
    """In JavaScript, this is `script`, `commonjs` or `module`."""
    exports: dict[str, str] = {}
    cut_short: Result | None = None
    """This is the error that ended the file's top level early."""


class _HostReply(Struct, frozen=True):
    """A reply answers any request, with the fields that belong to it."""

    results: list[Result] = []
    members: list[Member] = []
    failure: Result | None = None


class Host:
    """A host runs in a scratch folder of its own. If its process is lost, it starts another."""

    def __init__(
        self, folder: Folder, command: list[str], timeouts: Timeouts, warm_up: str
    ) -> None:
        """`warm_up` is code that is evaluated under the start timeout, since it may import much."""
        self.folder = folder
        self.command = command
        self.timeouts = timeouts
        self.warm_up = warm_up
        self.loaded = Loaded()
        self._connection: Connection | None = None
        self._idle = Event()
        self._idle.set()

    def members(self, code: str) -> list[Member]:
        return self._exchange([{"op": "members", "of": code}], self.timeouts.start)[0].members

    def run(self, batches: Batches, afresh: bool, is_guess: bool = False) -> list[list[Result]]:
        """Return each batch's results. Each has its own timeout. `afresh` reloads the code."""
        requests = [{"op": "run", "blocks": blocks, "is_guess": is_guess} for blocks in batches]
        if afresh:
            self.folder.reset()
            replies = self._exchange([{"op": "load"}, *requests], self.timeouts.reply)[1:]
        else:
            replies = self._exchange(requests, self.timeouts.reply)
        results = []
        for blocks, reply in zip(batches, replies, strict=True):
            results.append([reply.failure] * len(blocks) if reply.failure else reply.results)
        return results

    def abort(self) -> None:
        """End a call that is under way in another thread, unless it is about to return."""
        connection = self._connection
        if connection and not self._idle.wait(_SECONDS_TO_FINISH):
            connection.close(wait_for_exit=False)

    def stop(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close(wait_for_exit=False)

    def start(self) -> Connection:
        """Start the process and load the code. Raises UnsettledError if that fails."""
        if self._connection:
            return self._connection
        try:
            self._connection = connection = self.folder.connect(self.command)
        except EngineError as error:
            raise UnsettledError(error.cause, error.hint) from None
        load = {"op": "load", "describe": True}
        warm_up = {"op": "run", "blocks": [Block([("", self.warm_up)], 0)], "is_guess": False}
        try:
            connection.send([msgspec.json.encode(load), msgspec.json.encode(warm_up)])
            line = connection.receive(self.timeouts.start)
            connection.receive(self.timeouts.start)
        except EngineError as error:
            log = connection.log().decode(errors="replace")
            self.stop()
            if error.kind == "hang":
                cause = f"the program did not load within {self.timeouts.start:g} s"
                hint = "Look for a loop at its top level, or raise --start-timeout."
                raise UnsettledError(cause, hint, log) from None
            hint = "It needs Python 3.8, Node 18 or a JDK 11, or a later one."
            raise UnsettledError("the program ended as it was loaded", hint, log) from None
        failure = msgspec.json.decode(line, type=_HostReply).failure
        if failure:
            self.stop()
            raise failure.unsettled_error("loading the program raised")
        self.loaded = msgspec.json.decode(line, type=Loaded)
        return connection

    def _exchange(self, requests: Sequence[object], timeout: float) -> list[_HostReply]:
        """Return a reply to each request. If the host is lost, the rest are failures."""
        replies = []
        self._idle.clear()
        try:
            connection = self.start()
            if requests:
                connection.send(list(map(msgspec.json.encode, requests)))
            for _ in requests:
                replies.append(msgspec.json.decode(connection.receive(timeout), type=_HostReply))
        except (EngineError, msgspec.DecodeError) as error:
            lost_host = Result(raised="ended its process", breakdown="crash")
            if isinstance(error, EngineError) and error.kind == "hang":
                lost_host = Result(raised=f"did not return within {timeout:g} s", breakdown="hang")
            self.stop()
            replies += [_HostReply(failure=lost_host)] * (len(requests) - len(replies))
        finally:
            self._idle.set()
        return replies

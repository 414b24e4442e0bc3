"""This is `--as kaggle`, which calls an agent for ConnectX as kaggle-environments 1.33 does."""

import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec

from c4conformance.store.dialect import OUR_MARKS
from c4conformance.subjects.drivers.bots.arena import HOSTS, Arena, Bot, Choice, Moves
from c4conformance.subjects.drivers.bots.driver import target_for
from c4conformance.subjects.drivers.program import Program
from c4conformance.subjects.engines.connection import CheckTarget, EngineError
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.text import printable
from c4reference.actions import Drop
from c4reference.errors import InputError, suggest
from c4reference.game import start
from c4reference.model import State
from c4reference.protocol.fields import BOARD

_MOVE_SECONDS = 2
_OVERAGE_IN_TIMEOUTS = 6
"""Overage is Kaggle's reserve of time for slow moves. The default --timeout gives its 60 s."""
_WOULD_LOSE = "In the arena it would lose the game."


def drive(program: Program) -> CheckTarget:
    """Load an agent, and return its target. Raises InputError if there is none."""
    file, function = _parse_command(program)
    edition, options = program.game()
    overage = _OVERAGE_IN_TIMEOUTS * program.timeouts.reply
    try:
        with closing(_Agent(program, file, function)) as agent:
            name = agent.read_name(program.timeouts.start)
    except EngineError as error:
        raise InputError(error.cause, error.hint) from None
    arena = Arena(
        name=f"{file}:{name}",
        opening=start(edition, **options),
        start_bot=lambda: _Agent(program, file, function),
        format_input=lambda state, moves: f"observation = {_observation(state, moves, overage)}",
        move_format_hint="An agent returns just its column, as a Python int: 0 is column a.",
        conventions=(
            f"Called as {name}(observation, configuration), in a new process for each game, with "
            f"{_MOVE_SECONDS} s a move and {overage:g} s of overage.",
            "As in the arena, a move must be a Python int, not NumPy's, and None is column 0.",
            "Python's and NumPy's random numbers are seeded by the position.",
        ),
        has_short_timeout=False,
    )
    return target_for(program, arena)


def _parse_command(program: Program) -> tuple[str, str]:
    """Parse FILE.py[:FUNCTION]. A Windows drive's colon is part of the file name."""
    hint = "Write --as kaggle -- FILE.py[:FUNCTION], and give any interpreter with --python."
    if len(program.command) != 1:
        raise InputError("--as kaggle takes one word after --", hint)
    (word,) = program.command
    file, colon, function = word.rpartition(":")
    if not colon or Path(word).is_file():
        file, function = word, ""
    if not Path(file).is_file():
        raise InputError(f"there is no file {printable(file, 200)}", hint)
    return file, function


def _observation(state: State, moves: Moves, overage: float) -> dict[str, Any]:
    board = [OUR_MARKS.index(disc) for disc in "".join(BOARD.read(state))]
    step = len(moves)
    return {"remainingOverageTime": overage, "step": step, "board": board, "mark": 1 + step % 2}


def _configuration(state: State, file: str) -> dict[str, Any]:
    layout = state.game.layout
    line = state.game.settings.lines.length
    times = {"actTimeout": _MOVE_SECONDS, "timeout": _MOVE_SECONDS, "agentTimeout": 60}
    episode = {"episodeSteps": 1000, "runTimeout": 1200, "__raw_path__": file}
    return {"columns": layout.columns, "rows": layout.rows, "inarow": line, **times, **episode}


class _Agent(Bot):
    """An agent runs in `hosts/c4spec_kaggle.py`, whose first reply says whether it loaded."""

    def __init__(self, program: Program, file: str, function: str) -> None:
        self.file = file
        self.function = function
        self.overage = _OVERAGE_IN_TIMEOUTS * program.timeouts.reply
        self.is_loaded = False
        self.folder = program.scratch.folder()
        self.copied_file = str(self.folder.path(file))
        # -B writes no __pycache__ in a linked library. UTF-8 lets the agent print any disc.
        python = (program.python or sys.executable, "-B", "-X", "utf8")
        host = str(HOSTS / "c4spec_kaggle.py")
        self.connection = self.folder.connect([*python, host, self.copied_file, function])

    def read_name(self, timeout: float) -> str:
        """Return the name of the agent's function. Raises InputError if it cannot be loaded."""
        try:
            loading = msgspec.json.decode(self.connection.receive(timeout))
        except EngineError as error:
            hint = "If it is only slow to load, raise --start-timeout."
            if error.kind == "crash":
                hint = "It needs Python 3.8 or later."
            cause = f"loading {self.file} failed: {error.cause}"
            raise UnsettledError(cause, hint, self.log()) from None
        if "unreadable" in loading:  # The arena finds this out at the first move, and so do we.
            return "agent"
        if "raised" in loading:
            raise _unsettled_error(f"loading {self.file} raised {loading['raised']}", loading)
        if "name" in loading:
            return str(loading["name"])
        if not self.function:
            raise InputError(f"{self.file} defines no function", "Its last function is the agent.")
        hint = suggest(self.function, loading["functions"])
        raise InputError(f"{self.file} has no function {self.function[:80]!r}", hint)

    def choose(self, state: State, moves: Moves) -> Choice:
        request = {
            "observation": _observation(state, moves, self.overage),
            "configuration": _configuration(state, self.copied_file),
        }
        self.connection.send([msgspec.json.encode(request)])
        began = time.monotonic()
        if not self.is_loaded:  # The arena too counts the loading against the first move.
            self._receive(began)
            self.is_loaded = True
        action = self._receive(began)["action"]
        self.overage -= max(0, time.monotonic() - began - _MOVE_SECONDS)
        return Drop(action) if isinstance(action, int) else str(action)

    def _receive(self, began: float) -> dict[str, Any]:
        seconds_left = began + _MOVE_SECONDS + self.overage - time.monotonic()
        try:
            reply: dict[str, Any] = msgspec.json.decode(self.connection.receive(seconds_left))
        except EngineError as error:
            if error.kind != "hang":
                raise EngineError("crash", "the agent ended its process", _WOULD_LOSE) from None
            cause = f"the agent took over {_MOVE_SECONDS} s and {self.overage:.1f} s of overage"
            raise EngineError("hang", cause, "In the arena it would lose on time.") from None
        if "unreadable" in reply:
            cause = f"the arena cannot load {self.file}, since it {reply['unreadable']}"
            raise EngineError("crash", cause, "Save it as UTF-8, with no byte-order mark.")
        if "raised" not in reply:
            return reply
        cause = f"the agent raised {printable(reply['raised'])}"
        hint = _WOULD_LOSE
        if reply.get("is_neighbour"):
            hint = "The arena finds a neighbouring module only from an import at the file's top."
        elif reply["is_import"]:  # The arena may well have a package that is missing here.
            raise _unsettled_error(cause, reply)
        raise EngineError("crash", cause, hint, log=reply["log"])


def _unsettled_error(cause: str, reply: dict[str, Any]) -> UnsettledError:
    hint = "Name a Python that has what it imports, with --python." if reply["is_import"] else ""
    return UnsettledError(cause, hint, reply["log"])

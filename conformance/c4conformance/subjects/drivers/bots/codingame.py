"""This is `--as codingame`, which speaks to a bot for CodinGame's Connect 4 as its referee does.

The referee is github.com/AshKcg/cg-multi-connect4.
"""

import json
import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence

from c4conformance.subjects.drivers.bots.arena import HOSTS, Arena, Bot, Choice, Moves
from c4conformance.subjects.drivers.bots.driver import target_for
from c4conformance.subjects.drivers.program import Program
from c4conformance.subjects.engines.children import describe_exit
from c4conformance.subjects.engines.connection import CheckTarget, EngineError
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.subjects.engines.process import ProcessConnection
from c4reference.actions import Action, Drop, Swap
from c4reference.game import start
from c4reference.legal import legal_actions
from c4reference.model import State
from c4reference.protocol.fields import BOARD

_STEAL, _NO_MOVE = -2, -1
_DISCS = str.maketrans("RY", "01")
_FIRST_MOVE_SHARE, _LATER_MOVE_SHARE = 0.8, 0.03
"""These shares of the default --timeout triple the arena's 1 s and 0.1 s, since the user's machine
may be slower. The first move has five seconds more, for a compiler or a virtual machine."""


def drive(program: Program) -> CheckTarget:
    """Return a bot's target. Raises InputError if it cannot be started, or never moves."""
    edition, options = program.game()
    argv = program.argv()
    timeout = program.timeouts.reply
    arena = Arena(
        name=shlex.join(program.command),
        opening=start(edition, **options),
        start_bot=lambda: _CodinGameBot(program, argv),
        format_input=lambda state, moves: "input: " + " ".join(_turn_lines(state, moves)),
        move_format_hint="A bot prints just its column, where 0 is column a, or STEAL for a swap.",
        conventions=(
            f"Run as a new process for each game, with {_FIRST_MOVE_SHARE * timeout:g} s to start "
            f"and move, and then {_LATER_MOVE_SHARE * timeout:g} s a move. "
            "The arena allows only 1 s and 0.1 s.",
        ),
        has_short_timeout=True,
    )

    # A program that fails to move both as first and as second player is probably not a bot.
    for moves in ((), (Drop(0),)):
        failure = arena.ask_afresh(moves, midway=False)
        if not isinstance(failure, EngineError):
            return target_for(program, arena)
    assert isinstance(failure, EngineError)
    hint = "It should read the referee's lines and print a column. If it is slow, raise --timeout."
    if failure.kind == "crash":
        hint = "Fix the crash, or install what it lacks here. In the arena it would lose."
    raise UnsettledError(f"on its first move, {failure.cause}", hint, failure.log)


def _action_number(move: Action) -> int:
    return move.column if isinstance(move, Drop) else _STEAL


def _turn_lines(state: State, moves: Moves) -> list[str]:
    """Return the lines that the referee sends at each turn."""
    valid = [_action_number(move) for move in legal_actions(state)]
    rows = [row.translate(_DISCS) for row in BOARD.read(state)]
    last = _action_number(moves[-1]) if moves else _NO_MOVE
    return list(map(str, (len(moves), *rows, len(valid), *valid, last)))


class _RefereeConnection(ProcessConnection):
    """This connection treats every line as an answer, even a blank one, as the referee does."""

    def extract_reply(self, line: bytes) -> bytes:
        if self.is_at_eof and not line:
            return b""
        return line.rstrip(b"\r") or b" "


class _CodinGameBot(Bot):
    """This bot gets unbuffered output and a JavaScript `readline`, as the arena's samples need."""

    def __init__(self, program: Program, argv: Sequence[str]) -> None:
        self.timeout = program.timeouts.reply
        self.has_moved = False
        self.folder = program.scratch.folder()
        wrapper = ["stdbuf", "-oL"] if sys.platform != "win32" and shutil.which("stdbuf") else []
        preload = json.dumps(str(HOSTS / "c4spec_codingame.cjs"), ensure_ascii=False)
        node_options = f"{os.environ.get('NODE_OPTIONS', '')} --require {preload}"
        variables = {"PYTHONUNBUFFERED": "1", "NODE_OPTIONS": node_options}
        self.connection = _RefereeConnection(self.folder.spawn(argv, wrapper, variables))

    def choose(self, state: State, moves: Moves) -> Choice:
        lines = _turn_lines(state, moves)
        seconds = _LATER_MOVE_SHARE * self.timeout
        if not self.has_moved:
            seat = len(moves) % 2
            lines.insert(0, f"{seat} {1 - seat}")
            seconds = _FIRST_MOVE_SHARE * self.timeout
        self.has_moved = True
        self.connection.send([line.encode() for line in lines])
        try:
            line = self.connection.receive(seconds).decode(errors="replace")
        except EngineError as error:
            cause = f"the bot wrote no whole line within {seconds:g} s"
            if error.kind == "crash":
                cause = f"the bot {describe_exit(self.connection.process)} without moving"
            raise EngineError(error.kind, cause, "In the arena it would lose the game.") from None
        word = line.partition(" ")[0]  # The rest is a message for the viewers.
        is_number = re.fullmatch("[-+]?[0-9]{1,9}", word)  # Such as 3, +3 or -2.
        if word.upper() == "STEAL" or (is_number and int(word) == _STEAL):
            return Swap()
        return Drop(int(word)) if is_number else line[:60]

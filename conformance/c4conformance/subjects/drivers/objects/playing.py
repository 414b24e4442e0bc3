"""This module plays games on an object as its caller would, and notes where it first goes wrong."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from c4conformance.subjects.drivers.code.answers import Signal, is_fault
from c4conformance.subjects.drivers.code.driving import HostedSubject
from c4conformance.subjects.drivers.code.host import Result
from c4conformance.subjects.drivers.code.positions import DRAW, Position, Verdict
from c4conformance.subjects.drivers.objects.caller import Caller, Turn
from c4conformance.subjects.drivers.objects.guards import rules_forbidding
from c4conformance.subjects.drivers.objects.questions import Question
from c4conformance.subjects.subject import Observation

_FARTHEST_COLUMN = 10**6
"""A column beyond this might not fit in the parameter's type, so it is not offered."""


class SettledObject(Struct, frozen=True):
    """A settled object holds all that the probes learned about how to play and read it."""

    caller: Caller
    wins: Sequence[Question]
    draws: dict[str, Signal]
    rules: frozenset[str]
    """The object is checked on these rules. It leaves the others to its caller."""

    def verdict(self, position: Position, turn: Turn) -> tuple[Verdict, str, Signal]:
        """Return what the object says of a position, with the question and signal that say so."""
        wins = [(win.template, win.fit.signal) for win in self.wins]
        for template, signal in wins:
            verdict = signal.verdict(position, turn.results[template])
            if verdict in (0, 1):
                return verdict, template, signal
        for template, signal in self.draws.items():
            if signal.verdict(position, turn.results[template]) == DRAW:
                return DRAW, template, signal
        if position.is_full and "draw.full-grid" not in self.rules:
            return DRAW, *wins[0]
        if position.is_drawn and self.draws:
            return None, *list(self.draws.items())[-1]
        return None, *wins[0]

    def rows(self, position: Position, turn: Turn) -> list[str] | None:
        """Return the board after a legal move, if there is one to read."""
        rows = self.caller.rows(turn)
        if rows and position.is_over and self.verdict(position, turn)[0] is not None:
            return position.rows()  # The object may highlight the line, or clear the grid.
        return rows

    def is_crash(self, position: Position, turn: Turn, result: Result) -> bool:
        """Say whether an exception on a legal move is a fault, and not how a game ends."""
        if not result.raised or is_fault(result):
            return bool(result.raised)
        return not position.is_over and self.verdict(position, turn)[0] is None


class ObjectSubject(HostedSubject):
    """This subject plays an object. It does itself whatever the object leaves to its caller."""

    def __init__(self, settled: SettledObject, faults: dict[tuple[int, ...], Turn]) -> None:
        """Each game's first wrong turn is stored in `faults`, keyed by the columns up to it."""
        super().__init__(settled.caller.survey)
        self.settled = settled
        self.caller = settled.caller
        self.faults = faults

    def reset(self) -> None:
        self.position = Position.empty(self.caller.size)
        self.columns: tuple[int, ...] = ()
        self.has_gone_wrong = False
        turn = self.caller.start(self.host.run)
        for result in turn.results.values():
            if result.raised:
                self._raise_crash(turn, result)
        self._record_turn(turn, self.caller.rows(turn), None, True)

    def play_on(self, columns: Sequence[int]) -> Iterator[Observation]:
        """Send each run of legal moves at once. An illegal move waits for what came before it."""
        positions = [self.position]
        for column in columns:
            if rules_forbidding(positions[-1], column):
                yield from self._advance(positions[1:])
                positions = [self.position]
                yield self._offer(column)
            else:
                positions.append(positions[-1].after(column))
        yield from self._advance(positions[1:])

    def _advance(self, positions: list[Position]) -> Iterator[Observation]:
        turns = self.caller.advance(self.host.run, positions)
        for position, turn in zip(positions, turns, strict=True):
            self.position = position
            self.columns += (position.column,)
            for result in turn.results.values():
                if self.settled.is_crash(position, turn, result):
                    self._raise_crash(turn, result)
            rows = self.settled.rows(position, turn)
            is_unchanged = rows and rows == self.observation.state["board"]
            is_accepted = self.caller.is_allowed(turn) and not is_unchanged
            self._record_turn(turn, rows, self.settled.verdict(position, turn)[0], is_accepted)
            yield self.observation

    def _offer(self, column: int) -> Observation:
        self.columns += (column,)
        state = self.observation.state
        is_accepted = False
        is_guarded = rules_forbidding(self.position, column) <= self.settled.rules
        if is_guarded and abs(column) <= _FARTHEST_COLUMN:
            turn = self.caller.offer(self.host.run, self.position, column)
            for result in turn.results.values():
                if result.is_runtime_error:
                    self._raise_crash(turn, result)
            is_accepted = self.caller.has_changed(turn)
            if is_accepted:
                self._note_fault(turn)
                if "board" in state:
                    state = {**state, "board": self.caller.rows(turn)}
        self.observation = Observation(state, is_accepted)
        return self.observation

    def _record_turn(self, turn: Turn, rows: list[str] | None, verdict: Verdict, ok: bool) -> None:
        self.show(verdict, rows, ok)
        if not ok or verdict != self.position.verdict or (rows and rows != self.position.rows()):
            self._note_fault(turn)

    def _note_fault(self, turn: Turn) -> None:
        if not self.has_gone_wrong:
            self.faults[self.columns] = turn
        self.has_gone_wrong = True

    def _raise_crash(self, turn: Turn, result: Result) -> None:
        """Report an exception, unless it may follow from a mistake that was seen already."""
        if self.has_gone_wrong and not result.breakdown:
            return
        self._note_fault(turn)
        if rules_forbidding(turn.before, turn.column):
            raise result.error("the program", "It must refuse this move, and not break on it.")
        raise result.error("the program")

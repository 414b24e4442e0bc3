"""Follow one recorded game on the reference, up to the first rule that it breaks."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import Case, opening
from c4conformance.check.diagnosis.blame import evident_mistake
from c4conformance.check.diagnosis.bug import Bug, likeliest_bug
from c4conformance.check.judging.comparing import compare
from c4conformance.check.judging.difference import CaseStep, Difference, Symptom, step_of
from c4conformance.records.shortcut import shortcut_for
from c4conformance.scope import Script
from c4conformance.search.reach import Flaw, reach
from c4conformance.store.dialect import Meaning
from c4reference.actions import OPPONENT, Action
from c4reference.errors import InputError
from c4reference.events import AnyEvent, ErrorCode, Event
from c4reference.game import apply, start
from c4reference.model import NOBODY, Outcome, State
from c4reference.notation import write_action
from c4reference.protocol.fields import BOARD, RESULT, View

_EVENTS: dict[Flaw, tuple[AnyEvent, ...]] = {
    Flaw.MISPLACED: (ErrorCode.UNSUPPORTED_SPACE,),
    Flaw.COUNTS: (ErrorCode.NOT_YOUR_TURN,),
    Flaw.PLAYED_ON: (Event.REFUSED, Event.AFTER_WIN),
    Flaw.ORDER: (ErrorCode.NOT_YOUR_TURN,),
}
"""A board that no game reaches breaks the rule that speaks of these events."""
_MISREADINGS = {ErrorCode.BAD_COLUMN, ErrorCode.UNSUPPORTED_SPACE, ErrorCode.SPACE_TAKEN}


class Judged(Struct, frozen=True):
    """This is the verdict on one record."""

    case: Case
    """The game ends with the first move that breaks a rule."""
    line: int
    bug: Bug | None = None
    ending: str | None = None
    """This is the result of a game that breaks no rule."""
    is_board: bool = False
    """The record is a board, and the game is one that reaches it, if any does."""
    nonsense: int = 0
    """This measures how much of the record is wrong in a way that a misreading would explain."""


class Replay:
    """A replay is a recorded game in progress. Each check gives a verdict if it fails, or None."""

    def __init__(self, case: Case, line: int) -> None:
        self.case = case
        self.line = line
        self.actions: list[Action] = []
        self.trace = [opening(start(case.edition, **case.options))]

    @property
    def outcome(self) -> Outcome:
        return self.trace[-1]

    @property
    def state(self) -> State:
        return self.trace[-1].state

    @property
    def script(self) -> Script:
        return Script(self.case.with_actions(self.actions), self.trace)

    @property
    def step(self) -> CaseStep:
        return step_of(self.script, len(self.actions))

    def play(self, action: Action) -> Outcome:
        """Apply the next action, whether or not it is legal."""
        self.actions.append(action)
        self.trace.append(apply(self.state, action))
        return self.outcome

    def check_move(self) -> Judged | None:
        """Check that the last move, which the record says was played, is legal or a forfeit."""
        outcome = self.outcome
        if outcome.ok or Event.FORFEIT in outcome.events:
            return None
        ending = self.state.round_result
        why = outcome.errors[0].meaning
        if ending and outcome.errors[0] in (ErrorCode.GAME_OVER, ErrorCode.ROUND_OVER):
            why = "it is a draw already" if ending == "draw" else f"{ending} has won already"
        message = f"{write_action(self.actions[-1])!r} is played, but {why}."
        return self.broken(
            Difference(self.step, Symptom.ACCEPTED_ILLEGAL, message, "ok", False, True)
        )

    def check_state(self, fields: View, ok: bool | None = None) -> Judged | None:
        """Check these fields of the state, and whether the last move was accepted."""
        reply = {"ok": self.outcome.ok if ok is None else ok, "state": fields}
        difference = compare(self.script, len(self.actions), tuple(fields), reply)
        return self.broken(difference) if difference else None

    def against(self, events: tuple[AnyEvent, ...], difference: Difference) -> Judged:
        """Blame the rule that speaks of these events, which the step itself need not have."""
        bug, rules = likeliest_bug(difference), self.case.edition.rules_for(events)
        return Judged(self.script.case, self.line, replace(bug, rule=rules[0]) if rules else bug)

    def broken(self, difference: Difference) -> Judged:
        """Blame the rule that decides the step."""
        bug = likeliest_bug(difference)
        return Judged(difference.case, self.line, replace(bug, mistake=evident_mistake(bug)))

    def cleared(self) -> Judged:
        """Give the verdict that the game so far breaks no rule."""
        return Judged(self.case.with_actions(self.actions), self.line)


def referee(
    case: Case, line: int, boards: Mapping[int, list[str]] = {}, lines: Sequence[int] = ()
) -> Judged:
    """Judge a game, and its `boards` after so many moves. `lines` has the line of each move."""
    if not boards:
        shortcut = shortcut_for(start(case.edition, **case.options).game)
        if shortcut and (ending := shortcut.result(case.actions)):
            return Judged(case, line, None, None if ending == "none" else ending)
    replay = Replay(case, line)
    for number in range(len(case.actions) + 1):
        if number:
            replay.line = lines[number - 1] if lines else line
            replay.play(case.actions[number - 1])
        judged = replay.check_move()
        is_misread = not (_MISREADINGS.isdisjoint(replay.outcome.errors) or replay.state.result)
        if not judged and number in boards and BOARD.read(replay.state) != boards[number]:
            judged, is_misread = replay.check_state({BOARD.name: boards[number]}), True
        if judged:
            return replace(judged, nonsense=len(case.actions) + 1 - number if is_misread else 0)
    return Judged(case, line, None, replay.state.result)


def judge_board(starts: Sequence[Case], board: list[str], line: int) -> Judged:
    """Judge a board by whether a legal game reaches it from one of these empty games."""
    edition, choices = starts[0].edition, [case.options for case in starts]
    is_plain = shortcut_for(start(edition, **choices[0]).game) is not None
    found = reach(edition, board, choices=choices, replays=not is_plain)
    if isinstance(found, Case):
        return referee(found, line)
    if not found.is_proved:
        cause = f"a game may reach this board, but {found.reason}"
        raise InputError(cause, "Record its moves, or remove the board.", line=line)
    replay, message = Replay(starts[0], line), f"No game reaches this board: {found.reason}."
    difference = Difference(replay.step, Symptom.WRONG_BOARD, message)
    judged = replay.against(_EVENTS[found.flaw], difference)
    assert judged.bug is not None
    bug = replace(judged.bug, difference=replace(difference, reply={"state": {BOARD.name: board}}))
    gaps = sum("".join(column).lstrip(NOBODY).count(NOBODY) for column in zip(*board, strict=True))
    return replace(judged, bug=bug, nonsense=gaps or int(found.flaw is Flaw.COUNTS))


def agrees(judged: Judged, meaning: Meaning) -> bool:
    """Tell whether a legal game has the result that is claimed for it."""
    if meaning is Meaning.UNCHECKED or (meaning is Meaning.NOBODY and judged.ending == "draw"):
        return True
    return _claimed_result(judged.case, meaning) == judged.ending


def false_claim(judged: Judged, meaning: Meaning, line: int) -> Judged:
    """Give the verdict on a legal game for which the wrong result is claimed."""
    replay = Replay(judged.case, line)
    for action in judged.case.actions:
        replay.play(action)
    broken = replay.check_state({RESULT.name: _claimed_result(judged.case, meaning)})
    return replace(broken, is_board=judged.is_board) if broken else judged


def _claimed_result(case: Case, meaning: Meaning) -> str | None:
    if meaning in (Meaning.FIRST, Meaning.SECOND):
        starter = start(case.edition, **case.options).starter
        return starter if meaning is Meaning.FIRST else OPPONENT[starter]
    return None if meaning in (Meaning.UNFINISHED, Meaning.NOBODY) else meaning.value

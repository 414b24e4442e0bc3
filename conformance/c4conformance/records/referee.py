"""Play a record's moves and boards on the reference, up to the first rule that they break."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import Case, opening
from c4conformance.check.diagnosis.blame import evident_mistake
from c4conformance.check.diagnosis.bug import Bug, likeliest_bug
from c4conformance.check.judging.comparing import compare
from c4conformance.check.judging.difference import CaseStep, Difference, Symptom, step_of
from c4conformance.records.options import AuditOptions, has_drops
from c4conformance.records.record import (
    USUAL_MARKS,
    Conventions,
    DialectNeededError,
    Questions,
    Record,
)
from c4conformance.records.shortcut import shortcut_for
from c4conformance.scope import Script
from c4conformance.search.reach import Flaw, reach
from c4conformance.store.boards import to_rows
from c4conformance.store.dialect import Meaning
from c4reference.actions import OPPONENT, Action, Drop, Player
from c4reference.errors import InputError
from c4reference.events import AnyEvent, ErrorCode, Event
from c4reference.game import apply, start
from c4reference.model import NOBODY, OWNER, Outcome, State
from c4reference.notation import write_action
from c4reference.protocol.fields import BOARD, RESULT, View

_EVENTS: dict[Flaw, tuple[AnyEvent, ...]] = {
    Flaw.MISPLACED: (ErrorCode.UNSUPPORTED_SPACE,),
    Flaw.COUNTS: (ErrorCode.NOT_YOUR_TURN,),
    Flaw.PLAYED_ON: (Event.REFUSED, Event.AFTER_WIN),
    Flaw.ORDER: (ErrorCode.NOT_YOUR_TURN,),
}
"""A board that no game reaches breaks the rule for the events listed under its flaw."""
_MISREADINGS = {ErrorCode.BAD_COLUMN, ErrorCode.UNSUPPORTED_SPACE, ErrorCode.SPACE_TAKEN}
COLOURS: dict[str, Player] = {"r": "red", "red": "red", "y": "yellow", "yellow": "yellow"}
PLAYER_PAIRS = (("1", "2"), ("1", "-1"), ("x", "o"), ("0", "1"))
"""Files usually mark the two players with one of these pairs."""
MARK_QUESTIONS: Questions = {
    ("board", "empty"): "the mark of an empty space",
    ("board", "first"): "the mark of the first player's disc",
    ("board", "second"): "the mark of the second player's disc",
}


class Judged(Struct, frozen=True):
    """A judged record is its game, with the first rule that it breaks, if any."""

    case: Case
    """The game ends with the first move that breaks a rule."""
    line: int
    bug: Bug | None = None
    ending: str | None = None
    """This is the result of a game that breaks no rule."""
    is_board: bool = False
    """The record is a board, and the game is one that reaches it, if any does."""
    misreads: int = 0
    """This counts the faults that suggest a misread file, such as floating discs."""
    names: Mapping[str, Meaning] = {}
    """This maps the record's name for each player to that player."""
    earlier: int = 0
    """This many moves were made before the record's first row."""

    def agrees(self, meaning: Meaning) -> bool:
        """Tell whether a legal game has the result that is claimed for it."""
        if meaning is Meaning.UNCHECKED or (meaning is Meaning.NOBODY and self.ending == "draw"):
            return True
        return self._result_for(meaning) == self.ending

    def blame_wrong_result(self, meaning: Meaning, line: int) -> "Judged":
        """Give the verdict on this legal game, for which the wrong result is claimed."""
        replay = Replay(self.case, line)
        for action in self.case.actions:
            replay.play(action)
        broken = replay.check_state({RESULT.name: self._result_for(meaning)})
        return replace(broken, is_board=self.is_board) if broken else self

    def _result_for(self, meaning: Meaning) -> str | None:
        if meaning in (Meaning.FIRST, Meaning.SECOND):
            starter = start(self.case.edition, **self.case.options).starter
            return starter if meaning is Meaning.FIRST else OPPONENT[starter]
        return None if meaning in (Meaning.UNFINISHED, Meaning.NOBODY) else meaning.value


class Replay:
    """A replay is a recorded game in progress. Each check gives a verdict if it fails, or None."""

    def __init__(self, case: Case, line: int) -> None:
        self.case, self.line = case, line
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
        difference = Difference(self.step, Symptom.ACCEPTED_ILLEGAL, message, "ok", False, True)
        return self.blame_step(difference)

    def check_state(self, fields: View, ok: bool | None = None) -> Judged | None:
        """Check these fields of the state, and whether the last move was accepted."""
        reply = {"ok": self.outcome.ok if ok is None else ok, "state": fields}
        difference = compare(self.script, len(self.actions), tuple(fields), reply)
        return self.blame_step(difference) if difference else None

    def blame(self, symptom: Symptom, message: str, *events: AnyEvent, **reply: Any) -> Judged:
        """Blame the rule for these events, even if the step did not produce them."""
        bug = likeliest_bug(Difference(self.step, symptom, message, reply=reply or None))
        rules = self.case.edition.rules_for(events)
        return Judged(self.script.case, self.line, replace(bug, rule=rules[0]) if rules else bug)

    def blame_step(self, difference: Difference) -> Judged:
        """Blame the rule that decides the step."""
        bug = likeliest_bug(difference)
        return Judged(difference.case, self.line, replace(bug, mistake=evident_mistake(bug)))

    def passed(self) -> Judged:
        """Give the verdict that the game so far breaks no rule."""
        return Judged(self.case.with_actions(self.actions), self.line)


def referee(
    case: Case, line: int, boards: Mapping[int, list[str]] = {}, lines: Sequence[int] = ()
) -> Judged:
    """Judge a game, and its `boards` after so many moves. `lines` has the line of each move."""
    shortcut = shortcut_for(start(case.edition, **case.options).game)
    if shortcut and not boards and (ending := shortcut.result(case.actions)):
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
            return replace(judged, misreads=len(case.actions) + 1 - number if is_misread else 0)
    return Judged(case, line, None, replay.state.result)


def judge_board(starts: Sequence[Case], board: list[str], line: int) -> Judged:
    """Judge a board by whether a legal game reaches it from one of these empty games."""
    edition, choices = starts[0].edition, [case.options for case in starts]
    shortcut = shortcut_for(start(edition, **choices[0]).game)
    if shortcut and (drops := shortcut.drops_to(board)):
        judged = referee(Case(edition, choices[0], tuple(drops), "drawn board"), line)
        if not judged.bug:
            return judged
    found = reach(edition, board, choices=choices, replays=not shortcut)
    if isinstance(found, Case):
        return referee(found, line)
    if not found.is_proved:
        cause = f"a game may reach this board, but {found.reason}"
        raise InputError(cause, "Record its moves, or remove the board.", line=line)
    replay, message = Replay(starts[0], line), f"No game reaches this board: {found.reason}."
    state = {BOARD.name: board}
    judged = replay.blame(Symptom.WRONG_BOARD, message, *_EVENTS[found.flaw], state=state)
    gaps = sum("".join(column).lstrip(NOBODY).count(NOBODY) for column in zip(*board, strict=True))
    return replace(judged, misreads=gaps or int(found.flaw is Flaw.COUNTS))


def play(record: Record, conventions: Conventions, options: AuditOptions) -> Judged:
    """Judge the record's moves and boards, but not yet what it says of who won."""
    if record.moves is not None and not (record.shows_discs or record.players or record.starter):
        return referee(_game(record, conventions, options), record.line, lines=record.lines)

    # Convert the boards to the protocol's rows.
    lines, columns = record.lines or [record.line], options.layout(record.case).columns
    drawn, boards = list(zip(record.boards, lines, strict=False)), []
    if record.board:
        drawn.append((record.board, lines[-1]))
    for cells, line in drawn:
        try:
            boards.append(to_rows(cells, conventions.marks, conventions.order, columns))
        except KeyError as error:
            cause = f"{error.args[0][:20]!r} is none of the marks that the boards have"
            raise DialectNeededError(cause, line, MARK_QUESTIONS) from None

    if record.moves is None:
        judged = _play_boards(record, boards, options)
    else:
        judged = _play_moves(record, boards, conventions, options)
    return replace(judged, is_board=record.is_board, names=_player_names(record, conventions))


def _game(record: Record, conventions: Conventions, options: AuditOptions) -> Case:
    """Turn the record's moves into our actions."""
    case, moves = record.case or options.default_case, record.moves
    assert moves is not None
    if moves.notation != "notation" and not has_drops(case.edition):
        cause = f"these are drops, which {case.edition.name} lacks"
        hint = "Write its moves as c4spec rules shows them, or give another --edition."
        raise InputError(cause, hint, line=record.line)
    if not (conventions.has_capitals and any(moves.capitals)):
        return case.with_actions(moves.to_actions(conventions.columns_from))
    in_capitals = start(case.edition, **case.options).starter
    if not moves.capitals[0] and moves.capitals[1]:
        case = options.started_by(case, OPPONENT[in_capitals])
    actions = []
    for action, is_capital in zip(moves.actions, moves.capitals, strict=True):
        actions.append(replace(action, player=in_capitals if is_capital else OPPONENT[in_capitals]))
    return case.with_actions(actions)


def _play_moves(
    record: Record, boards: list[list[str]], conventions: Conventions, options: AuditOptions
) -> Judged:
    """Judge moves that come with boards, rows or players."""
    case = _game(record, conventions, options)
    actions = list(case.actions)
    boards_after = dict(enumerate(boards, 0 if conventions.is_before else 1))
    if record.board:
        boards_after = {len(actions): boards[-1]}

    # Either colour may start: the first disc shows which did, or else the player's name.
    is_in_our_notation = not (record.lines or record.players) and conventions.marks is USUAL_MARKS
    if actions and not (record.case or is_in_our_notation):
        column = actions[0].column if isinstance(actions[0], Drop) else -1
        clues = [board[-1][column : column + 1].lower() for board in boards]
        for clue in (*clues, *record.players[:1], record.starter):
            if clue in COLOURS:
                case = options.started_by(case, COLOURS[clue])
                break

    # Each drop gets the row and the player that the record gives, for the rules to judge.
    starter = start(case.edition, **case.options).starter
    for index, action in enumerate(case.actions):
        if isinstance(action, Drop) and record.rows:
            row = (record.rows[index] - conventions.bottom_row) * conventions.upwards
            action = replace(action, row=row)
        if isinstance(action, Drop) and record.players:
            is_starter = record.players[index] == record.players[0]
            action = replace(action, player=starter if is_starter else OPPONENT[starter])
        actions[index] = action
    return referee(case.with_actions(actions), record.line, boards_after, record.lines)


def _player_names(record: Record, conventions: Conventions) -> dict[str, Meaning]:
    """Say what the record calls each player: by a name if it has one, or else by a mark."""
    first = record.players[0] if record.players else record.starter
    if first is None or record.moves is None:
        colours = {"R": Meaning.RED, "Y": Meaning.YELLOW}
        return {mark: colours[ours] for mark, ours in conventions.marks.items() if ours in colours}
    pair = next((pair for pair in PLAYER_PAIRS if first in pair), ())  # The other may be unnamed.
    return dict.fromkeys(record.players[1:] or pair, Meaning.SECOND) | {first: Meaning.FIRST}


def _play_boards(record: Record, boards: list[list[str]], options: AuditOptions) -> Judged:
    """Find a game that reaches the first board, and play on with the discs that the others add."""
    starts = [record.case] if record.case else options.either_start
    judged = judge_board(starts, boards[0], record.line)
    if judged.bug or record.is_board:
        return judged
    case, actions = judged.case, list(judged.case.actions)
    earlier = len(actions)
    lines, boards_after = [record.line] * earlier, {}
    for (before, after), line in zip(pairwise(boards), record.lines[1:], strict=True):
        if before != after:
            actions.append(_new_disc(before, after, line))
            lines.append(line)
            boards_after[len(actions)] = after
    if not earlier and actions and isinstance(actions[0], Drop) and actions[0].player:
        case = options.started_by(case, actions[0].player)
    judged = referee(case.with_actions(actions), record.line, boards_after, lines)
    return replace(judged, earlier=earlier)


def _new_disc(before: Sequence[str], after: Sequence[str], line: int) -> Drop:
    """Find the lowest new disc. One that changes colour counts as dropped on top of itself."""
    for row, (old, new) in enumerate(zip(before[::-1], after[::-1], strict=True)):
        for column, disc in enumerate(new):
            if disc not in (NOBODY, old[column]):
                return Drop(column, OWNER[disc], row)
    hint = "If a game starts here, give the rows a field such as game or move_number."
    raise InputError("this board has lost discs since the one above it", hint, line=line)

"""This module plays games on a surface, and reads each view as a board, a result or a refusal."""

from msgspec import Struct

from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.subjects.subject import Observation, Subject
from c4conformance.subjects.surfaces.learning import SurfaceConventions
from c4conformance.subjects.surfaces.names import Announcement
from c4conformance.subjects.surfaces.surface import Board, Surface, View, discs_on
from c4conformance.subjects.surfaces.words import shape
from c4reference.actions import PLAYERS, Action, Drop
from c4reference.game import apply
from c4reference.model import State
from c4reference.protocol.fields import BOARD, RESULT, TURN


class _MoveResult(Struct, frozen=True):
    """This is the outcome of a move, either as the surface shows it or as the rules require."""

    ok: bool
    board: tuple[str, ...]
    result: str | None


def _expected_result(state: State, ok: bool = True) -> _MoveResult:
    return _MoveResult(ok, tuple(BOARD.read(state)), RESULT.read(state))


class GameReader:
    """A game reader follows one game. A rematch is a game that began with "play again"."""

    def __init__(
        self, conventions: SurfaceConventions, opening: State, view: View, is_rematch: bool = False
    ) -> None:
        if view.exit:
            raise _early_end_error(view, "before the first move")
        self.conventions = conventions
        self.words = conventions.words
        self.is_rematch = is_rematch
        self.state = opening
        """This is the reference's state. It stands in for whatever the game does not show."""
        self.seats = sorted(PLAYERS, key=lambda player: player != TURN.read(opening))
        """These are the players' colours, the starter's first."""
        self.starter = conventions.marks.first
        self.texts = [view.text]
        """This holds the text before the first move, and after each disc."""
        self.step = _expected_result(opening)
        self.log = view.log
        self.takes_columns = True
        self.has_gone_wrong = False
        self.refusal_broke_board = False

    def drop(self, column: int, surface: Surface) -> None:
        """Play a move. Raises EngineError if the program crashes or hangs."""
        if self.has_gone_wrong:  # Only a game's first fault is judged, and moves are slow.
            return
        outcome = apply(self.state, Drop(column=column))
        expected = _expected_result(outcome.state, outcome.ok)
        was_over = self.step.result is not None
        view = surface.choose(column) if self.takes_columns else None
        if view is None:
            step = _MoveResult(False, self.step.board, self.step.result)
        else:
            step = self._read(view, expected)
            later_view = surface.look_again() if step != expected else None
            if later_view:
                view, step = later_view, self._read(later_view, expected)
            self.log = view.log
            if step.ok:
                self.texts.append(view.text)
            if step.result:
                self.takes_columns = not was_over and self.words.is_asking(view)
        self.state, self.step = outcome.state, step
        self.has_gone_wrong = step != expected

    def _read(self, view: View, expected: _MoveResult) -> _MoveResult:
        if self.step.result:
            return self._read_after_the_end(view)
        if self.is_rematch and len(self.texts) == 1 and self.words.is_asking(view):
            # The previous game's winner may stay on show all through a second game.
            self.words = self.words.with_usual(view.text)
        empty = self.conventions.marks.empty
        boards = list(view.boards)
        boards_with_discs = [board for board in boards if discs_on(board, empty)]
        has_restarted = len(self.texts) > 1 and boards[-1:] != boards_with_discs[-1:]
        is_over = has_restarted or self._has_ended(view, expected)
        if is_over:
            boards = boards_with_discs
        elif view.has_partial_board and expected.ok:
            raise self._unreadable_error(view)
        else:  # An error message may run into the board's first line. The next move shows if so.
            self.refusal_broke_board = view.has_partial_board
        board = self._protocol_board(boards[-1]) if boards else self.step.board
        # The final board may be missing, or so highlighted that only earlier frames can be read.
        if is_over and expected.ok and (board == self.step.board or len(boards) > 1):
            board = expected.board
        ok = board != self.step.board
        return _MoveResult(ok, board, self._result(view, expected, ok) if is_over else None)

    def _has_ended(self, view: View, expected: _MoveResult) -> bool:
        """Say whether the game is over. Talk of winning, or unknown wording, is not a bug."""
        announcements = {shape(line) for line in view.text if self.words.sense_of(line)}
        if not self.words.is_asking(view):
            return bool(view.exit or announcements or expected.result)
        if expected.result:
            return bool(announcements)
        return bool(announcements & self.words.ending_lines)

    def _read_after_the_end(self, view: View) -> _MoveResult:
        """Read a move made after the end. It counts as accepted only if the board gained a disc."""
        before = self.step
        if view.boards:
            board = self._protocol_board(view.boards[-1])
            if "".join(board).count(".") < "".join(before.board).count("."):
                return _MoveResult(True, board, before.result)
        return _MoveResult(False, before.board, before.result)

    def _protocol_board(self, board: Board) -> tuple[str, ...]:
        """Convert a board to the protocol's form: strings of R, Y and dots, the top row first."""
        empty = self.conventions.marks.empty
        if len(self.texts) == 1:
            self.starter = next(iter(discs_on(board, empty)), self.starter)
        own, other = ("R", "Y") if self.seats[0] == "red" else ("Y", "R")
        letters = {empty: ".", self.starter: own}
        rows = []
        for row in reversed(board):
            rows.append("".join(letters.get(cell, other) for cell in row))
        return tuple(rows)

    def _result(self, view: View, expected: _MoveResult, ok: bool) -> str:
        """Return the result of a game that has ended. Raises EngineError if it has none."""
        mover = (len(self.texts) - 1) % 2
        is_full = ok and "." not in "".join(expected.board)
        announcement = Announcement(view.text, self.words)
        sources = self.conventions.names(self.texts, self.starter, self.is_rematch)
        winners = announcement.winners(sources)
        is_worded_as_a_win = not self.words.win_sentences.isdisjoint(map(shape, announcement.wins))
        if announcement.has_draw and (is_full or not announcement.has_winner):
            if expected.result == "draw" and len(winners) == 1 and is_worded_as_a_win:
                return self.seats[winners.pop()]  # It announced a false win as well as the draw.
            return "draw"
        if announcement.has_winner:
            if len(winners) == 1:
                return self.seats[winners.pop()]
            # The game's usual sentence for a win means a win, even if the name in it is unknown.
            is_usual_win = is_worded_as_a_win and expected.result != "draw"
            if is_full and self.conventions.names_winner and not winners and not is_usual_win:
                return "draw"  # As in "Winner: None".
            return self.seats[mover if ok else 1 - mover]  # To end on a refusal is a forfeit.
        if view.has_crashed or not ok:
            raise _early_end_error(view, "instead of going on" if ok else "instead of asking again")
        if not self.conventions.announces_wins:
            return expected.result or self.seats[mover]
        if is_full:
            return "draw"
        unusual_lines = filter(self.words.is_unusual, view.text)
        if expected.result and not all(map(self.words.sense_of, unusual_lines)):
            return expected.result  # It may announce this in words that no probe saw.
        raise _early_end_error(view, "and gave no result")

    def _unreadable_error(self, view: View) -> Exception:
        if self.refusal_broke_board:
            cause = "the program damaged its board when it was to refuse the column before"
            hint = "Check the column before using it."
            return EngineError("malformed", cause, hint, log=view.log)
        hint = "Every board must be drawn in the same way, with the same three marks."
        return UnsettledError(f"the board cannot be read at move {len(self.texts)}", hint, view.log)


def _early_end_error(view: View, when: str) -> EngineError:
    cause = f"the program {view.exit or 'ended the game'} {when}"
    hint = "A game ends only with a line or a full grid. After a bad column, it asks again."
    return EngineError("crash", cause, hint, log=view.log)


class SurfaceSubject(Subject):
    """This subject plays on any surface whose conventions have been learnt."""

    def __init__(self, surface: Surface, conventions: SurfaceConventions, opening: State) -> None:
        self.surface = surface
        self.conventions = conventions
        self.opening = opening

    def reset(self) -> None:
        self.reader = GameReader(self.conventions, self.opening, self.surface.start())
        if not self.prelude:
            return
        for action in self.prelude:
            self.act(action)
        rematch = None if self.reader.has_gone_wrong else self.surface.play_again()
        view = rematch or self.surface.start()
        self.reader = GameReader(self.conventions, self.opening, view, is_rematch=bool(rematch))

    def act(self, action: Action) -> None:
        assert isinstance(action, Drop), "a surface declares no feature"
        self.reader.drop(action.column, self.surface)

    def observe(self) -> Observation:
        step = self.reader.step
        return Observation({"board": step.board, "result": step.result}, step.ok, self.reader.log)

    def abort(self) -> None:
        self.surface.abort()

    def close(self) -> None:
        self.surface.close()

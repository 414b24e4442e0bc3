"""This module implements `Surface` for a page: it clicks columns, and turns snapshots into views.

A page never asks for a column, so a view's prompt is `PLAYING` while the game seems to go on.
"The pause" is the time between a game's ending and the page's clearing its own board.
"""

import re
import time
from collections.abc import Iterator, Sequence
from copy import copy
from functools import partial
from itertools import filterfalse

from msgspec.structs import replace

from c4conformance.subjects.drivers.page import menus
from c4conformance.subjects.drivers.page.settling import LONG_WAIT, Method, load_and_start
from c4conformance.subjects.drivers.page.tab import Control, PageState, Tab
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.subjects.surfaces.surface import Pattern, Surface, Text, View
from c4conformance.subjects.surfaces.words import Words, shape
from c4conformance.text import shown
from c4reference.layout import Layout

PLAYING = "choose a column"
_STOPPED_NOTE = "(The page takes no more moves.)"
_PAUSE_NOTE = "(The last click came at once after the ending, before the page cleared its board.)"
_POLL_SECONDS, _MIN_POLLS = 0.1, 5
"""A disc added in the pause must last this many polls, so that the real clock can confirm it."""
_WINS_ALONE = re.compile(r"\W*(?:has )?(?:wins|won)\W*", re.IGNORECASE)
_WINNER_ALONE = re.compile(r"(?:the )?winner(?: is|:)\W*", re.IGNORECASE)


class PageSurface(Surface):
    """This surface plays a page by the `Method` that probes found."""

    def __init__(
        self, tab: Tab, method: Method, size: Layout, words: Words, again: str | None
    ) -> None:
        self.tab = tab
        self.method = method
        self.size = size
        self.words = words
        self.again = again
        """This is the label of the page's own "play again", if the dialect gives it."""
        self.pressed_again = ""
        self.marks = method.legend.marks()
        self.announces_wins = True
        self.may_take_disc_in_pause = True
        """This is true until the page is seen to ignore a click in the pause."""
        self.unread_discs = 0
        self.pace: list[float] = []
        """These are the seconds to wait after each of the next moves, in place of the method's."""
        self.times: list[float] = []
        """These are the seconds that each move since the last load takes on a real clock."""
        self.errors: list[str] = []
        """These are the page's uncaught exceptions since it loaded, with when each last came."""

    def start(self) -> View:
        self.times, self.errors = [], []
        snapshot = load_and_start(self.tab, self.method)
        if snapshot.looks is None:
            snapshot = snapshot.followed_by(self.tab.wait(LONG_WAIT))
        if snapshot.looks is None:
            hint = "The page must start in the same way each time that it is loaded."
            raise UnsettledError("the board did not appear for a later game", hint)
        return self._begin_game(snapshot, "as the page loaded")

    def _begin_game(self, snapshot: PageState, when: str) -> View:
        self._note_errors(snapshot, when)
        self.snapshots = [snapshot]
        """This holds the snapshot before the game's first move, and the one after each click."""
        self.columns: list[int] = []
        self.last_move: int | None = None
        """This is the number of the move at which the game seemed to end."""
        self.boards: list[Pattern] = [{}]
        """This holds the discs that each snapshot shows."""
        self.boards = [self._read_discs(snapshot, None, 0)]
        self.took_disc_in_pause = False
        self.has_old_ending = any(map(self.words.sense_of, snapshot.lines))
        return self._view(self.boards[0], snapshot.all_lines, is_playing=True)

    @property
    def has_ended(self) -> bool:
        return self.last_move is not None

    def choose(self, column: int) -> View | None:
        if not 0 <= column < self.size.columns:
            return None
        self._move(column, self.pace.pop(0) if self.pace else self.method.wait)
        if self._has_just_filled():
            self._extend_last_move(self.tab.wait(LONG_WAIT))  # "Draw" may give way to a win.
        # A page that has cleared its board after an ending took this click for a new game.
        has_cleared = self.last_move == len(self.columns) - 1 and not self.boards[-2]
        top = (column, self.size.rows - 1)
        if has_cleared and self.may_take_disc_in_pause and top not in self._inferred_board():
            self.took_disc_in_pause = self.may_take_disc_in_pause = self._click_in_the_pause()
        return self._read_move()

    def _move(self, column: int, seconds: float, hurry: bool = False) -> None:
        self.columns.append(column)
        snapshot = self._click(column, seconds, hurry)
        self.times.append(snapshot.seconds)
        self.boards.append(self._read_discs(snapshot, self.snapshots[-1], column))
        self.snapshots.append(snapshot)

    def _click_in_the_pause(self) -> bool:
        """Replay the game, and make the extra click as soon as the ending is announced.

        Say whether that added a disc which stayed until the page cleared its board. If so, the
        replay's last two boards replace this game's.
        """
        *moves, last_move, extra = self.columns
        final = self._inferred_board()
        replay = copy(self)
        replay.pace = self.times[: len(moves)]
        replay.start()
        for column in moves:
            replay.choose(column)
        replay._move(last_move, self.method.wait, hurry=True)
        if not any(board == final and replay._ending_lines() for board in replay._poll_boards()):
            return False
        replay.last_move = self.last_move
        replay._move(extra, self.method.wait, hurry=True)
        boards = list(replay._poll_boards())
        fewest = 1 if self.tab.settings.real_clock else _MIN_POLLS
        if len(boards) < fewest or boards.count(boards[0]) < len(boards):
            return False
        if _new_disc(final, boards[0]) != (extra, _height(final, extra)):
            return False
        self.boards[-2:] = [final, boards[0]]
        return True

    def _poll_boards(self) -> Iterator[Pattern]:
        """Yield the board now and after each short wait, until the page clears it."""
        for _ in range(round(LONG_WAIT / _POLL_SECONDS)):
            snapshot = self.snapshots[-1]
            if snapshot.has_reloaded or snapshot.looks is None or not self.boards[-1]:
                return
            yield self.boards[-1]
            self._extend_last_move(self.tab.wait(_POLL_SECONDS))

    def look_again(self) -> View | None:
        """Give the page more time. If it ignored the click, as while a disc falls, click again."""
        if self.took_disc_in_pause:  # That disc was watched for as long as it could be.
            return None
        self._extend_last_move(self.tab.wait(LONG_WAIT))
        has_room = (self.columns[-1], self.size.rows - 1) not in self.boards[-1]
        was_ignored = self.boards[-1] == self.boards[-2] and has_room
        if was_ignored and not self.has_ended and not self._ending_lines():
            self._extend_last_move(self._click(self.columns[-1], LONG_WAIT))
            return self._read_move()
        may_be_silent = self.has_old_ending or not self.announces_wins or self._has_new_text()
        if may_be_silent and not self._ending_lines() and not self.has_ended:
            return self._read_move(has_stopped=not self._accepts_another_move())
        return self._read_move()

    def _accepts_another_move(self) -> bool:
        """Click the emptiest column, and say whether a disc is added to those that were there."""
        board = self.boards[-1]
        column = min(range(self.size.columns), key=partial(_height, board))
        after = self._read_discs(self._click(column, self.method.wait), self.snapshots[-1], column)
        return bool(_new_disc(board, after)) and len(board) >= len(self.boards[-2])

    def play_again(self) -> View | None:
        """Press the page's own "play again". Return None unless such a control was surely found."""
        ending = self.tab.wait(LONG_WAIT / 2)
        if self._is_empty(ending):  # It has started another game by itself.
            return self._begin_game(ending, "between the games")
        controls = self.tab.controls()
        control = Control(self.again, True) if self.again else menus.play_again_control(controls)
        if control is None or menus.ANYWHERE in self.method.start:
            return None
        snapshot = self.tab.press(control.label, self.method.start_wait, accepts_rematch=True)
        if snapshot is None:
            return None

        # Agree to "Are you sure?", and go through the menu if it is back.
        known = {*self.snapshots[0].lines, *(old.label for old in controls)}
        new_controls = [new for new in self.tab.controls() if new.label not in known]
        for label in filter(None, (menus.confirmation_label(new_controls), *self.method.start)):
            pressed = self.tab.press(label, self.method.start_wait, accepts_rematch=True)
            snapshot = snapshot.followed_by(pressed) if pressed else snapshot
        if not self._is_empty(snapshot):
            snapshot = snapshot.followed_by(self.tab.wait(LONG_WAIT))

        old_shapes = self.words.usual_lines.union(map(shape, known))
        has_new_words = not old_shapes.issuperset(filter(None, map(shape, snapshot.lines)))
        if snapshot.looks is None or snapshot.navigation or (new_controls and has_new_words):
            return None  # It has gone to a screen that we do not know.
        is_sure = self.again or snapshot.errors or menus.promises_a_game(control)
        if not is_sure and not self._is_empty(snapshot):
            return None  # A bare "Reset" may be for the scores.
        self.pressed_again = control.label
        return self._begin_game(snapshot, f"when {shown(control.label, 40)} was pressed")

    def _click(self, column: int, seconds: float, hurry: bool = False) -> PageState:
        spot = self.method.spot_at(min(_height(self.boards[-1], column), self.size.rows - 1))
        return self.tab.drop(column, spot, seconds, hurry)

    def _extend_last_move(self, later: PageState) -> None:
        """Merge a later snapshot into the last move's, and read its board again."""
        self.snapshots[-1] = self.snapshots[-1].followed_by(later)
        self.boards.pop()
        before, snapshot = self.snapshots[-2:]
        self.boards.append(self._read_discs(snapshot, before, self.columns[-1]))

    def _read_discs(self, snapshot: PageState, before: PageState | None, column: int) -> Pattern:
        """Read the board after a click. A cell that looks as it did keeps its owner.

        So does a disc that turns unreadable, as a winning one may. If the cell where the disc was
        to land turns unreadable, the disc is taken to be in it.
        """
        old = self.boards[-1]
        discs = dict(old)
        bottom = self.method.bottom
        for row, looks in enumerate((snapshot.looks or [])[bottom : bottom + self.size.rows]):
            for place, look in enumerate(looks):
                if before and before.looks and before.looks[bottom + row][place] == look:
                    continue
                owner = self.method.legend.owner_of(look)
                is_landing = before and (place, row) == (column, _height(old, column))
                if owner is None and is_landing and not self.has_ended:
                    owner = self._mover(old)
                    self.unread_discs += 1
                if owner:
                    discs[place, row] = owner
                elif owner == 0:
                    discs.pop((place, row), None)
        return discs

    def _mover(self, board: Pattern) -> int:
        """Return the owner of the next disc, by the rules."""
        first_board = next(filter(None, self.boards), {})
        starter = max((owner for (_, row), owner in first_board.items() if row == 0), default=1)
        other = 3 - starter
        return other if len(board) % 2 else starter

    def _read_move(self, has_stopped: bool = False) -> View:
        snapshot, move = self.snapshots[-1], len(self.snapshots) - 1
        self._note_errors(snapshot, f"at move {move}")
        ending = self._ending_lines()
        if snapshot.navigation and not ending and not self.has_ended:
            cause = f"the page leaves for {shown(snapshot.navigation, 200)} in the middle of a game"
            raise UnsettledError(cause, "A check follows no link to another site.")
        if self._has_just_filled() and (self._has_new_text() or not self.announces_wins):
            has_stopped = True
        if (ending or has_stopped or snapshot.looks is None) and not self.has_ended:
            self.last_move = move

        lines = list(filterfalse(self.words.sense_of, snapshot.all_lines))
        if has_stopped and self.has_old_ending:
            lines.append(_STOPPED_NOTE)
        board = self._inferred_board()
        is_lost = snapshot.has_reloaded and not board
        view = self._view(board, [*lines, *ending], not has_stopped and snapshot.looks is not None)
        if self.took_disc_in_pause:
            return replace(view, log=_PAUSE_NOTE)
        return replace(view, exit="reloaded itself") if is_lost else view

    def _inferred_board(self) -> Pattern:
        """Return the board. A final board is inferred, as a page may dim, repaint or clear it."""
        if self.last_move is None:
            return self.boards[-1]
        final = dict(self.boards[self.last_move - 1])
        column = self.columns[self.last_move - 1]
        if _height(final, column) < self.size.rows:
            final[column, _height(final, column)] = self._mover(final)
        # The game goes on if the last board stays as it is, and takes one more disc.
        since = self.boards[self.last_move :]
        goes_on = since[0] == final and _new_disc(final, since[:2][-1])
        return since[-1] if goes_on else final

    def _ending_lines(self) -> list[str]:
        """Return the new lines about the game's end, from the last screen that added one."""
        old = join_names_to_wins(self.snapshots[-2].lines)
        seen: set[str] = set()
        ending: list[str] = []
        for screen in self.snapshots[-1].screens:
            meaningful = filter(self.words.sense_of, join_names_to_wins(screen))
            lines = [line for line in meaningful if line not in old]
            if not seen.issuperset(lines):
                ending = lines
                seen.update(lines)
        return ending

    def _has_new_text(self) -> bool:
        """Say whether the text changed at the last move in a way that it had not done before."""
        *earlier, last = self.snapshots
        seen: dict[str, set[str]] = {}
        for snapshot in earlier:
            for line in snapshot.all_lines:
                seen.setdefault(shape(line), set()).add(line)
        for line in last.all_lines:
            variants = seen.get(shape(line), set())
            # A line that keeps changing is a clock or a counter of moves.
            if line not in variants and len(variants) <= 2:
                return True
        return len(last.lines) < min(len(snapshot.lines) for snapshot in earlier[-4:])

    def _view(self, board: Pattern, lines: Sequence[str], is_playing: bool) -> View:
        return View(
            boards=(self.marks.board(board, self.size.columns, self.size.rows),),
            text=tuple(map(Text, lines)),
            prompt=PLAYING if is_playing else "",
            log="\n".join(self.snapshots[-1].all_lines[:12]),
        )

    def _note_errors(self, snapshot: PageState, when: str) -> None:
        for error in snapshot.errors:
            self.errors = [noted for noted in self.errors if not noted.startswith(error)]
            self.errors.append(f"{error}, {when}")

    def _is_empty(self, snapshot: PageState) -> bool:
        rows = (snapshot.looks or [])[self.method.bottom :][: self.size.rows]
        return bool(rows) and all(self.method.legend.owner_of(look) == 0 for look in rows[0])

    def _has_just_filled(self) -> bool:
        return len(self.boards[-2]) < len(self.boards[-1]) == self.size.size


class ShownSurface(PageSurface):
    """This surface plays in a visible window, slowly enough for a person to follow."""

    _SECONDS_PER_MOVE = 1.0
    _SECONDS_AT_THE_END = 3.0

    def start(self) -> View:
        self.close()
        return super().start()

    def choose(self, column: int) -> View | None:
        self.pace = [max(self.method.wait, self._SECONDS_PER_MOVE)]
        return super().choose(column)

    def close(self) -> None:
        """Leave the last game on the screen for a while."""
        if self.times:
            time.sleep(self._SECONDS_AT_THE_END)


def join_names_to_wins(screen: Sequence[str]) -> list[str]:
    """Join a bare "wins" to a name on the line before it, and "Winner:" to one on the next."""
    lines = list(screen)
    padded = ["", *screen, ""]
    for number, line in enumerate(screen):
        before, after = padded[number], padded[number + 2]
        if _WINS_ALONE.fullmatch(line) and 0 < len(before.split()) <= 2:
            lines[number] = f"{before} {line}"
        elif _WINNER_ALONE.fullmatch(line) and 0 < len(after.split()) <= 2:
            lines[number] = f"{line} {after}"
    return lines


def _new_disc(before: Pattern, after: Pattern) -> tuple[int, int] | None:
    """Return the column and row of a disc that was added, if nothing else has changed."""
    if len(after) == len(before) + 1 and before.items() <= after.items():
        return (after.keys() - before).pop()
    return None


def _height(board: Pattern, column: int) -> int:
    return sum(place == column for place, _ in board)

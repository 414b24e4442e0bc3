"""This module names the events of a step. A rule's `when` lists those that it applies to."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NewType, Self, TypeAlias


class Term(StrEnum):
    """A term is a word of the protocol or of an edition file, with its meaning for the manual."""

    meaning: str

    def __new__(cls, word: str, meaning: str = "") -> Self:
        term = str.__new__(cls, word)
        term._value_, term.meaning = word, meaning
        return term

    def __repr__(self) -> str:
        """Print as a plain string, which is how users of the library see a term."""
        return repr(self.value)


class ErrorCode(Term):
    """A code says why an action is refused. It is also an event of the refused step."""

    ILLEGAL_ACTION = "illegal_action", "the edition has no action of this type"
    GAME_OVER = "game_over", "the game has a result"
    ROUND_OVER = "round_over", "the round has a result"
    ROUND_NOT_OVER = "round_not_over", "the round is still under way"
    NOT_YOUR_TURN = "not_your_turn", "it is the other player's turn"
    WRONG_TEAMMATE = "wrong_teammate", "another teammate holds the launcher"
    BAD_COLUMN = "bad_column", "the column is off the grid"
    COLUMN_FULL = "column_full", "the column has no free space"
    BARRED_COLUMN = "barred_column", "the game's first disc may not go in that column"
    UNSUPPORTED_SPACE = "unsupported_space", "the named row is above the column's lowest free space"
    SPACE_TAKEN = "space_taken", "the space holds a disc"
    RELEASE_OPEN = "release_open", "the release is open"
    GAME_IN_PROGRESS = "game_in_progress", "a game with discs in it is under way"
    NOTHING_TO_UNDO = "nothing_to_undo", "no disc has been played"
    NOTHING_TO_REDO = "nothing_to_redo", "no disc waits to be played again"
    NOTHING_ASIDE = "nothing_aside", "no game is set aside"
    BAD_POSITION = "bad_position", "no unfinished game with this starter has that position"
    NOT_YOUR_DISC = "not_your_disc", "the column's bottom space does not hold the mover's disc"
    NO_DRAW_TO_CLAIM = "no_draw_to_claim", "the rules offer no draw now"
    STILL_FILLING = "still_filling", "the grid has not been filled yet"
    ROW_UNFINISHED = "row_unfinished", "a lower row has a free space"
    DROP_OWED = "drop_owed", "the mover must drop a plain disc first"
    SAME_COLUMN = "same_column", "the disc came out of that column, and another has room"
    LINE_WAITING = "line_waiting", "another of the mover's bottom discs is in a line"
    BAD_SWAP = "bad_swap", "only the second move of a game may be a swap"
    BAD_FLIP = "bad_flip", "that column may not turn over"
    BAD_SPACE = "bad_space", "the space is off the board"
    NO_SUCH_CHECKER = "no_such_checker", "the player has no piece of that kind left"
    NO_LOOSE_CHECKER = "no_loose_checker", "no such checker lies loose on that tray"
    POWER_PENDING = "power_pending", "a power waits for its choice"
    NO_POWER_PENDING = "no_power_pending", "no power waits for a choice"
    BAD_CHOICE = "bad_choice", "the waiting power cannot make that choice"
    OUT_OF_REACH = "out_of_reach", "the waiting power reaches only the bottom row"
    NO_TARGET = "no_target", "the power would have no opposing disc to pop"
    WOULD_WIN = "would_win", "the disc would make a line, and this one may not"
    NO_LINE = "no_line", "the caller has no line"


class Event(Term):
    """An event is something that happened in a step.

    A mechanic reports it, or else a remark does: a function in remarks.py that compares the states
    before and after, to add events that only a tester needs.
    """

    NEW = "new", "a game starts"
    REFUSED = "refused", "the action is refused"
    FORFEIT = "forfeit", "the refused action loses the game"
    AFTER_WIN = "after_win", "the action comes after a line or a forfeit has won"
    AFTER_DRAW = "after_draw", "the action comes after a draw"
    ACCEPTED = "accepted", "the action is accepted"
    # Moves
    DROPPED = "dropped", "a disc is dropped"
    POPPED = "popped", "a disc is popped"
    COLUMN_FELL = "column_fell", "discs above the popped one move down"
    PLACED = "placed", "a disc is placed"
    FLIPPED = "flipped", "a column turns over"
    SWAPPED = "swapped", "the first disc is taken over"
    AFTER_SWAP = "after_swap", "the move is in a game whose first disc was taken over"
    BESIDE_BLOCKED = "beside_blocked", "the move is in a column that has a blocked space"
    LINE_BLOCKED = "line_blocked", "only a blocked space keeps the mover from a line"
    BAR_LIFTED = "bar_lifted", "the disc is a game's first, or a later one in a barred column"
    ROW_CLEARED = "row_cleared", "the bottom row is full, and is taken out"
    ROW_SPARED = "row_spared", "the disc that fills the bottom row makes a line, so the row stays"
    ROW_RESTORED = "row_restored", "an undo puts a cleared row back"
    UNDONE = "undone", "a disc is taken back"
    REDONE = "redone", "a disc that was taken back is played again"
    LOADED = "loaded", "a position is loaded"
    SUGGESTED = "suggested", "a move is suggested"
    COPIED = "copied", "the game is copied"
    ANOTHER_STARTED = "another_started", "a second game starts beside the first"
    SWITCHED = "switched", "the game that was set aside comes back into play"
    RELEASE_OPENED = "release_opened", "the release is opened"
    RELEASE_LOCKED = "release_locked", "the release is locked"
    START_PASSED = "start_passed", "the other player is to start the next game or round"
    START_DECIDED = "start_decided", "the next starter is the loser, the winner or the same again"
    LAUNCHED = "launched", "a checker is launched"
    OPPONENT_OUT = "opponent_out", "the opponent has no checker left"
    UNEQUAL_TEAMS = "unequal_teams", "the teams differ in size"
    MISSED = "missed", "it misses the trays"
    LOOSE = "loose", "it lies on a tray, in no space"
    LANDED = "landed", "it lands in a space"
    SETTLED = "settled", "a loose checker falls into a space"
    IN_CHOICE = "in_choice", "a checker settles, or tries to, while a choice is owed"
    OUT_OF_TURN = "out_of_turn", "it settles during the other player's turn"
    CALLED = "called", "a line is called"
    IN_AIR = "in_air", "an opposing checker comes down after the call"
    LINE_COVERED = "line_covered", "a checker takes a space out of a standing line"
    # Keeping discs
    FILLING = "filling", "the disc helps to fill the grid, before any is popped"
    FILLED = "filled", "the filling ends"
    IDLE_LINE = "idle_line", "the dropped disc makes a line, which wins nothing"
    KEPT = "kept", "the popped disc was in a line, and is kept"
    HELD = "held", "the popped disc was in no line, and must go back"
    LINE_DECLINED = "line_declined", "another disc could have been kept"
    FALL_BREAKS_LINE = "fall_breaks_line", "no line of the mover's holds that space after the fall"
    PUT_BACK = "put_back", "a popped disc goes back in"
    PUT_BACK_IN_PLACE = "put_back_in_place", "it goes into the column that it came from"
    NOTHING_TO_POP = "nothing_to_pop", "the player who is due has no disc in the bottom row"
    POPS_AGAIN = "pops_again", "the mover is the next to pop"
    ENOUGH_KEPT = "enough_kept", "the mover has kept enough discs to win"
    # Control
    STACKED = "stacked", "the checker joins others in its space"
    LEVEL = "level", "the space now belongs to nobody"
    TAKEN = "taken", "the checker wins control of a space that held others"
    OUTNUMBERED = "outnumbered", "the space still belongs to the opponent"
    # Powers
    POWER_CHECKER = "power_checker", "the checker is a Power Checker"
    CHOICE_OWED = "choice_owed", "its power waits for a choice"
    CHOSE = "chose", "the choice is made"
    SIDE_TO_SIDE = "side_to_side", "the chosen axis is the row"
    FRONT_TO_BACK = "front_to_back", "the chosen axis is the column"
    CLEARED = "cleared", "a power empties its area"
    IN_CORNER = "in_corner", "it does so from a corner"
    ON_EDGE = "on_edge", "it does so from an edge"
    IN_MIDDLE = "in_middle", "it does so from a space at no edge"
    OBLONG_TRAY = "oblong_tray", "its tray is not square"
    NOTHING_REMOVED = "nothing_removed", "its area was empty already"
    REMOVED_OWN = "removed_own", "it removes checkers of its own colour"
    REMOVED_OPPOSING = "removed_opposing", "it removes opposing checkers"
    LOOSE_SPARED = "loose_spared", "loose checkers lie on its tray"
    OTHER_TRAY_SPARED = "other_tray_spared", "another tray holds checkers"
    LINE_BROKEN = "line_broken", "it breaks the line that its own landing made"
    POWER_FORESTALLED = "power_forestalled", "a line ends the round before the power acts"
    WENT_AGAIN = "went_again", "the power earns another launch"
    AGAIN_UNUSED = "again_unused", "it cannot: the round is over, or nothing is left to launch"
    EXTRA_LAUNCH = "extra_launch", "this launch is one that a power earned"
    # Powers in a grid
    SANK = "sank", "the checker sinks to the bottom row, and all under it is taken out"
    ENTERED_FULL = "entered_full", "it enters a full column"
    SANK_PAST_LINE = "sank_past_line", "it sinks past a space where it would have made a line"
    POPPED_OPPOSING = "popped_opposing", "a power pops an opposing disc"
    ABOVE_BOTTOM = "above_bottom", "that disc is above the bottom row"
    FIZZLED = "fizzled", "the power has no opposing disc to pop"
    PAST_HALF = "past_half", "the mover has made enough moves to fill half of the grid"
    SECOND_OWED = "second_owed", "the power earns a second disc"
    SECOND_DISC = "second_disc", "the disc is one that a power earned"
    NO_ROOM_FOR_SECOND = "no_room_for_second", "the grid has no room for the second disc"
    EVERY_DROP_WINS = "every_drop_wins", "the second disc may not win, and would in any column"
    # Lines and endings
    LINE = "line", "a line ends the game or round"
    HORIZONTAL = "horizontal", "a winning line runs along a row"
    VERTICAL = "vertical", "a winning line runs along a column"
    RISING = "rising", "a winning line climbs to the right"
    FALLING = "falling", "a winning line descends to the right"
    SQUARE = "square", "a winning line is a block of two by two"
    WRAPPED = "wrapped", "a winning line runs off one side and on at the other"
    OVERLONG = "overlong", "a run is too long to be a line"
    LINES_COUNTED = "lines_counted", "play has run out, and each player's lines are counted"
    AWARDED = "awarded", "a full grid is a win for the starter or for the second player"
    LONG_LINE = "long_line", "a winning line is longer than it needs to be"
    SEVERAL_LINES = "several_lines", "the winner has more than one line"
    SEVERAL_TRAYS = "several_trays", "the winner has lines on more than one tray"
    BOTH_LINES = "both_lines", "both players have a line"
    OPPONENT_LINE = "opponent_line", "only the mover's opponent has a line"
    LINE_STANDS = "line_stands", "a line waits for its call, for the count or for a power"
    NO_WIN = "no_win", "lines are judged, and none wins"
    FULL = "full", "the grid is full"
    LAST_PIECE = "last_piece", "neither player has a piece left"
    REPEATED = "repeated", "the position stands for the third time or more"
    SECOND_TIME = "second_time", "a draw is claimed of a position that stands for the second time"
    DRAW_CLAIMED = "draw_claimed", "a draw is claimed"
    DRAWN = "drawn", "the game or round is drawn"
    PLAY_GOES_ON = "play_goes_on", "the game or round goes on"
    # Rounds and turns
    SCORED = "scored", "a round's winner scores"
    ADDED_UP = "added_up", "the winner had points already"
    MATCH_WON = "match_won", "the score wins the game"
    PAST_TARGET = "past_target", "the score passes the target"
    LEAD_TOO_SMALL = "lead_too_small", "the score would end the match, but for the lead it needs"
    MATCH_DRAWN = "match_drawn", "the match ends level"
    MATCH_GOES_ON = "match_goes_on", "a round ends, and another is to come"
    ROUND_STARTED = "round_started", "the next round starts"
    CHECKERS_RETURNED = "checkers_returned", "removed checkers come back for it"
    TURN_PASSED = "turn_passed", "the turn passes to the opponent"
    TURN_GOES_ON = "turn_goes_on", "the turn has another move in it"
    TURN_KEPT = "turn_kept", "the turn stays, as the opponent cannot move"
    LAUNCHER_PASSED = "launcher_passed", "the launcher goes to the next teammate"
    LAUNCHER_KEPT = "launcher_kept", "a teammate keeps the launcher for an earned launch"


NamedEvent = NewType("NamedEvent", str)


class EventPrefix(Term):
    """A prefix and a name from the edition make an event, such as `on:top`."""

    POWER = "power:", "the power of this kind of checker acts, or its choice is refused"
    ON = "on:", "the line that scores lies on this tray"

    def named(self, name: str) -> NamedEvent:
        return NamedEvent(self + name)

    def names_in(self, events: Iterable["AnyEvent"]) -> list[str]:
        """Return the names that follow this prefix in any of the events."""
        return [event.removeprefix(self) for event in events if event.startswith(self)]


AnyEvent: TypeAlias = Event | ErrorCode | NamedEvent

EVENTS_BY_WORD: dict[str, Event | ErrorCode] = {term.value: term for term in (*Event, *ErrorCode)}

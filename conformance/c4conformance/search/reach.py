"""`reach` finds a legal game that ends in a given grid, or says why there is none."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import Case, level_of, play
from c4conformance.present.drawing.board import line_name
from c4conformance.text import counted, listed
from c4reference.actions import OPPONENT, Drop, Player, Pop
from c4reference.edition import Edition, Options
from c4reference.game import start
from c4reference.mechanics.lines import find_lines
from c4reference.mechanics.openings import ends_turn
from c4reference.mechanics.pop import Popping
from c4reference.model import BLOCKED, LETTER, NOBODY, OWNER, Line, State
from c4reference.notation import column_name, parse_space, space_name
from c4reference.settings import Supplies
from c4reference.take_back import Columns, Move, OutOfTriesError, last_moves, moves_between

MAX_POSITIONS = 1_000_000
"""The search's budget on seven columns. Classic never needs so many. A wider grid gets fewer."""
_LINE_SCAN_COST = 10  # Scanning each position for lines makes it this many times slower.
_EQUAL_SUPPLIES = Supplies()  # Neither player's supply is overridden.
_UNKNOWN = "no game was found, and the search is not complete under these rules"


class Flaw(Enum):
    """A flaw is the kind of reason why no game reaches a grid."""

    MISPLACED = auto()
    COUNTS = auto()
    PLAYED_ON = auto()
    ORDER = auto()


class NoGame(Struct, frozen=True):
    """A `NoGame` says why no game was found. Unless `is_proved` is true, one may still exist."""

    reason: str
    is_proved: bool = True
    flaw: Flaw = Flaw.ORDER


def reach(
    edition: Edition,
    board: Sequence[str],
    turn: Player | None = None,
    choices: Sequence[Options] = ({},),
    most: int = MAX_POSITIONS,
    replays: bool = True,
) -> Case | NoGame:
    """Find a legal game that ends in `board` (rows from the top), with `turn` to move.

    Without a turn, either player may be next. `choices` are sets of options, such as one for each
    starter, and are tried in order. Where a mechanic moves discs, little can be proved. Turning
    `replays` off halves the time, but the caller must then check the game's legality and turn.
    """
    failures = []
    for options in choices:
        search = _Search(start(edition, **options), "".join(reversed(board)), replays)
        found = search.run(turn, most * 7 // max(7, len(board[0])))
        if isinstance(found, Case):
            return found
        failures.append(found)
    return min(failures, key=lambda failure: (failure.is_proved, failure.flaw is Flaw.COUNTS))


class _Search:
    """A search looks for a game from one first state to one grid, given as a state's `control`."""

    def __init__(self, first: State, control: str, replays: bool = True) -> None:
        self.first, self.game = first, first.game
        self.control = control
        self.replays = replays
        self.slots, self.start, self.letters = _starting_grid(first)
        stacks = ("".join(map(control.__getitem__, slots)) for slots in self.slots)
        self.goal = tuple(stack.rstrip(NOBODY) for stack in stacks)
        self.played = self._count_played(control)
        self.shifters = [kind for kind in self.game.mechanics if kind.moves_discs]
        """These mechanics move discs that were played, which the search mostly cannot follow."""

    def run(self, turn: Player | None, most: int) -> Case | NoGame:
        if not self.game.settings.moves.drop:
            return NoGame(_UNKNOWN, False)
        misplaced = self._describe_misplaced()
        if misplaced:
            return NoGame(misplaced, flaw=Flaw.MISPLACED)
        found = self._check_supply() or self._check_counts() or self._search_drops(turn, most)
        if isinstance(found, Case) or not self.shifters:
            return found
        if self.shifters == [Popping]:
            return self._check_supply() or self._search_with_pops(turn, most // _LINE_SCAN_COST)
        return NoGame(_UNKNOWN, False)

    def _count_played(self, discs: str) -> dict[Player, int]:
        given = self.first.control
        return {OWNER[letter]: discs.count(letter) - given.count(letter) for letter in "RY"}

    def _describe_misplaced(self) -> str | None:
        """Say which disc is where no disc can be, if any is."""
        layout = self.game.layout
        for name in self.game.settings.board.blocked:
            if self.control[layout.index(parse_space(name))] != NOBODY:
                return f"there is a disc at {name}, which is blocked"
        for column, stack in enumerate(self.goal):
            if NOBODY in stack:
                above = len(stack) - len(stack[stack.index(NOBODY) :].lstrip(NOBODY))
                gap, disc = map(layout.space, self.slots[column][above - 1 : above + 1])
                names = space_name(disc), space_name(gap)
                return f"the disc at {names[0]} floats: {names[1]}, below it, is empty"
            given = self.start[column]
            if not stack.startswith(given) and not self.shifters:
                return f"column {column_name(column)} starts with {given}, from the bottom up"
        return None

    def _check_supply(self) -> NoGame | None:
        for player, played in self.played.items():
            supply = self.first.side(player).supply[0]
            if played > supply:
                reason = f"{player} has {played} discs in play, but owns {supply}"
                return NoGame(reason, flaw=Flaw.COUNTS)
        return None

    def _check_counts(self) -> NoGame | None:
        red, yellow, starter = self.played["red"], self.played["yellow"], self.first.starter
        due = self.letters[: max(0, red + yellow)]
        if (due.count("R"), due.count("Y")) == (red, yellow):
            return None
        reason = "the counts are wrong: "
        reason += f"red has played {counted(red, 'disc')} and yellow {yellow}, "
        if "RR" in self.letters or "YY" in self.letters:
            reason += f"which no game that {starter} starts comes to"
        else:
            reason += f"but {starter}, who starts, must be level or one ahead"
        return NoGame(reason, flaw=Flaw.COUNTS)

    def _search_drops(self, turn: Player | None, most: int) -> Case | NoGame:
        if self.game.settings.lines.exact:
            most //= _LINE_SCAN_COST
        try:
            moves = moves_between(self.start, self.goal, self.letters, most, self._allows_drop)
        except OutOfTriesError:
            return NoGame(f"the search ended after {most:,} positions", False)
        if moves is not None:
            return self._verify(moves, turn)
        lines = self._lines(self.goal)
        mover = OWNER[self.letters[sum(self.played.values()) - 1]]
        if lines and not self._has_last_move(LETTER[mover], with_pops=False):
            return NoGame(self._describe_play_after_win(lines, mover), flaw=Flaw.PLAYED_ON)
        if self.game.settings.turns.barred or self.game.settings.lines.exact:
            why = "each one breaks a rule, or ends the game too soon"
        else:
            why = "however the discs are taken back, turn by turn, "
            why += "a player is left with no disc on top of a column"
        return NoGame(f"there is no possible order: {why}")

    def _search_with_pops(self, turn: Player | None, most: int) -> Case | NoGame:
        lines = self._lines(self.goal)
        if lines and not any(self._has_last_move(letter, with_pops=True) for letter in "RY"):
            reason = f"play went on after a win: no one move makes {self._line_names(lines)}"
            return NoGame(reason, flaw=Flaw.PLAYED_ON)
        letters = LETTER[self.first.starter] + LETTER[OPPONENT[self.first.starter]]
        try:
            moves = moves_between(self.start, self.goal, letters, most, self._allows_move, True)
        except OutOfTriesError:
            return NoGame(f"the search ended after {most:,} positions", False)
        if moves is None:
            return NoGame("no order was found in which the players take turns throughout", False)
        return self._verify(moves, turn)

    def _allows_drop(self, before: Columns, move: Move, after: Columns) -> bool:
        """Say whether a drop is legal, and the game was not over before it."""
        if before == self.start and column_name(move[0]) in self.game.settings.turns.barred:
            return False
        # Taking a disc away makes no line, unless it shortens a run that was too long to be one.
        may_have_line = after is self.goal or self.game.settings.lines.exact
        return not (may_have_line and self._lines(before))

    def _allows_move(self, before: Columns, move: Move, after: Columns) -> bool:
        if len(before[move[0]]) > self.game.layout.rows:
            return False
        for player, played in self._count_played("".join(before)).items():
            if played > self.first.side(player).supply[0]:
                return False
        return not self._lines(before)

    def _has_last_move(self, letter: str, with_pops: bool) -> bool:
        """Say whether any move of this player's leads to the goal from a grid with no line."""
        for move, before in last_moves(self.start, self.goal, letter, with_pops):
            if len(before[move[0]]) <= self.game.layout.rows and not self._lines(before):
                return True
        return False

    def _verify(self, moves: list[Move], turn: Player | None) -> Case | NoGame:
        """Verify the moves by playing them on the reference, which knows every rule."""
        actions = tuple(Pop(column) if is_pop else Drop(column) for column, is_pop in moves)
        case = Case(self.game.edition, self.game.options, actions, "drawn board")
        if not self.replays:
            return case
        trace = play(case)
        last = trace[-1].state
        if level_of(trace) == "guard" or last.control.replace(BLOCKED, NOBODY) != self.control:
            return NoGame("the one order that was tried breaks another rule of this edition", False)
        if turn and last.turn not in (None, turn):
            reason = f"the counts are wrong: with these discs it is {last.turn}'s turn"
            return NoGame(reason, not self.shifters, Flaw.COUNTS)
        return case

    def _lines(self, grid: Columns) -> tuple[Line, ...]:
        """Return the lines of a grid that would have ended the game."""
        if self.game.settings.lines.win != "landing":
            return ()
        control = [NOBODY] * len(self.control)
        for slots, stack in zip(self.slots, grid, strict=True):
            for index, disc in zip(slots, stack, strict=False):
                control[index] = disc
        return find_lines(replace(self.first, control="".join(control)))

    def _describe_play_after_win(self, lines: Sequence[Line], mover: Player) -> str:
        names = self._line_names(lines)
        if len({line.player for line in lines}) > 1:
            why = f"both players have a line ({names})"
        elif lines[0].player != mover:
            why = f"{lines[0].player} has {names}, but {mover} moved last"
        else:
            why = f"whichever disc {mover} dropped last, a line stood already ({names})"
        return f"play went on after a win: {why}"

    def _line_names(self, lines: Sequence[Line]) -> str:
        return listed([line_name(self.game, line) for line in lines[:6]])


@lru_cache(maxsize=64)
def _starting_grid(first: State) -> tuple[list[list[int]], Columns, str]:
    """Return each column's unblocked spaces, the discs set up, and the letter of each mover."""
    layout = first.game.layout
    slots, start = [], []
    for column in range(layout.columns):
        slots.append([n for n in layout.column(column) if first.control[n] != BLOCKED])
        start.append("".join(first.control[n] for n in slots[-1]).rstrip(NOBODY))
    return slots, tuple(start), move_order(first)


def move_order(state: State) -> str:
    """Return the letter of each disc to come, if every move adds one. It may overrun the grid."""
    settings, mover = state.game.settings, state.turn or state.starter
    moves = state.control.count(NOBODY) + 2
    alternates = settings.turns.moves == 1 and not settings.turns.opening
    if alternates and settings.supply_of == _EQUAL_SUPPLIES:
        return (LETTER[mover] + LETTER[OPPONENT[mover]]) * (moves // 2 + 1)
    left, letters = {player: state.side(player).supply[0] for player in OPPONENT}, ""
    while left[mover] and len(letters) < moves:
        letters += LETTER[mover]
        left[mover] -= 1
        is_done = ends_turn(settings.turns, state.moves_made + len(letters)) or not left[mover]
        if is_done and left[OPPONENT[mover]]:
            mover = OPPONENT[mover]
    return letters

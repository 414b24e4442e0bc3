"""A program may load a position, if some legal game reaches it and is not over there."""

from functools import lru_cache
from typing import Annotated, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from c4reference.events import ErrorCode, Event
from c4reference.mechanics.action import Operation
from c4reference.mechanics.base import Mechanic, Refuse, set_up
from c4reference.mechanics.lines import find_lines
from c4reference.mechanics.pieces import has_pieces, is_full, resupply, stacks_of
from c4reference.model import LETTER, NOBODY, Game, State, Step
from c4reference.names import OPPONENT, PLAYERS, Player
from c4reference.take_back import OutOfTriesError, moves_between

Row: TypeAlias = Annotated[str, Meta(pattern="^[RY.]+$")]

_MAX_TRIED = 100_000
"""A search may visit this many positions, which takes under a second. To prove that
no game reaches a position on a large grid could take years."""


class Load(Operation, frozen=True):
    """Take up an unfinished position. `board` is written as a state's is, the top row first."""

    board: tuple[Row, ...]
    turn: Player

    features = ("load",)
    description = "The engine", "load a position"


class Loading(Mechanic, moves_discs=False):
    """A load keeps the starter, and forgets the moves that were made."""

    enabled_by = ["features.load"]
    actions = [Load]

    def check_load(self, state: State, action: Load, refuse: Refuse) -> None:
        if state.release_open:
            refuse(ErrorCode.RELEASE_OPEN)
        if way_to(state.game, state.starter, action) is None:
            refuse(ErrorCode.BAD_POSITION)

    def play_load(self, step: Step, action: Load) -> None:
        step.events.append(Event.LOADED)
        state = step.state
        step.state = replace(_position(state.game, state.starter, action), aside=state.aside)


def load_of(state: State) -> Load:
    """Return the action that would load the position of an unfinished game."""
    rows = tuple(state.control[row] for row in state.game.layout.rows_as_seen[0])
    return Load(rows, state.turn or state.starter)


@lru_cache(maxsize=1024)
def way_to(game: Game, starter: Player, action: Load) -> tuple[int, ...] | None:
    """Return the columns of a legal game that reaches the position, and is not over there."""
    layout = game.layout

    # The board must have the right shape and letters.
    widths = [len(row) for row in action.board]
    if widths != [layout.columns] * layout.rows or "".join(action.board).strip("RY."):
        return None

    # The game must not be over, and must not have needed more discs than there are.
    state = _position(game, starter, action)
    if is_full(state) or find_lines(state) or not has_pieces(state, action.turn):
        return None
    if min(*state.red.supply, *state.yellow.supply) < 0:
        return None

    # Each column must begin with the discs of the set-up, and have no gap.
    first_board = set_up(game, starter).control
    played = []
    for column in range(layout.columns):
        discs = state.control[column :: layout.columns].rstrip(NOBODY)
        given = first_board[column :: layout.columns].rstrip(NOBODY)
        if NOBODY in discs or not discs.startswith(given):
            return None
        played.append(discs.removeprefix(given))

    # The starter is one disc ahead if, and only if, it is the other player's turn.
    letters = LETTER[starter] + LETTER[OPPONENT[starter]]
    all_played = "".join(played)
    lead = all_played.count(letters[0]) - all_played.count(letters[1])
    if lead != (0 if action.turn == starter else 1):
        return None
    try:
        moves = moves_between(("",) * layout.columns, tuple(played), letters, _MAX_TRIED)
    except OutOfTriesError:
        return None
    return None if moves is None else tuple(column for column, _ in moves)


def _position(game: Game, starter: Player, action: Load) -> State:
    first = set_up(game, starter)
    control = "".join(reversed(action.board))
    state = replace(
        first, stacks=stacks_of(control), control=control, turn=action.turn, loaded=control
    )
    for player in PLAYERS:
        used = control.count(LETTER[player]) - first.control.count(LETTER[player])
        state = resupply(state, player, -used)
    return state

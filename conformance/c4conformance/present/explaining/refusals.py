"""Say why an action was refused, in terms of the position in which it was tried."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from c4conformance.present.drawing.board import spot_name
from c4conformance.present.drawing.marks import line_name, spot_of
from c4conformance.text import counted, listed
from c4reference.actions import (
    OPPONENT,
    PLAIN_CHECKER,
    Action,
    Call,
    Choose,
    Load,
    Place,
    Player,
    teammate_name,
)
from c4reference.events import ErrorCode, Event
from c4reference.mechanics.choose import waiting_power
from c4reference.mechanics.claims import occurrences
from c4reference.mechanics.keeping import keepable
from c4reference.mechanics.lines import lines_through
from c4reference.mechanics.pieces import free_row, landing_index, restack
from c4reference.model import LETTER, NOBODY, OWNER, Outcome, State
from c4reference.notation import column_name, space_name, write_action


class Attempt(NamedTuple):
    """An Attempt is an action, with the last accepted outcome before it."""

    action: Action
    last: Outcome

    @property
    def state(self) -> State:
        return self.last.state

    @property
    def mover(self) -> Player:
        return self.action.player or self.state.turn or self.state.starter

    @property
    def column(self) -> int:
        """Return the column that the action names, for the errors that need it to name one."""
        assert self.action.target.column is not None
        return self.action.target.column

    @property
    def space(self) -> str:
        """Name the space that the action names, for the errors that need it to name one."""
        assert self.action.target.space is not None
        return space_name(self.action.target.space)

    @property
    def waiting(self) -> str:
        """Name the Power Checker that is owed an action, as in "red's Bomb"."""
        owed = self.state.owed
        assert owed is not None
        return f"{owed.player}'s {self.state.game.edition.kind_name(owed.checker)}"


def main_error(outcome: Outcome) -> ErrorCode:
    """Pick the error to explain. When a player may pop matters more than whose disc it is."""
    if outcome.errors[0] is ErrorCode.NOT_YOUR_DISC:
        for error in (ErrorCode.STILL_FILLING, ErrorCode.DROP_OWED):
            if error in outcome.errors:
                return error
    return outcome.errors[0]


def why_refused(attempt: Attempt, error: ErrorCode) -> str:
    """Give the reason as a clause. An error with no entry below gets the protocol's words."""
    reason = _REASONS.get(error)
    return reason(attempt) if reason else error.meaning


def part_of_game(state: State) -> str:
    """Say what this edition calls a round: a match has games."""
    return "game" if state.game.settings.rounds.best_of else "round"


def whole_of_game(state: State) -> str:
    """Say what this edition calls the whole contest: a match or a game."""
    return "match" if state.game.settings.rounds.best_of else "game"


def _names(state: State, indexes: Iterable[int], joint: str = "and") -> str:
    return listed([spot_name(spot_of(state, index)) for index in indexes], joint)


# Errors of any move


def _illegal_action(attempt: Attempt) -> str:
    state, game = attempt.state, attempt.state.game
    power = waiting_power(state)
    if state.pending and power and power.pops:
        example = Choose(state.pending.player, space=(attempt.action.target.column or 0, 0))
        return f'{attempt.waiting} names its target by its space, as in "{write_action(example)}"'
    moves = [kind.type for kind in game.phases.action_classes if kind.is_move and not kind.features]
    words = listed([f'"{move}"' for move in moves])
    return f'{game.edition.title} has no move "{attempt.action.type}", only {words}'.replace(
        "_", " "
    )


def _ended(state: State, result: str | None, what: str) -> str:
    if result == "draw":
        return f"the {what} has already ended in a draw"
    lines = listed([line_name(state.game, line) for line in state.lines])
    return f"{result} has already won the {what}" + (f", by the line {lines}" if lines else "")


def _game_over(attempt: Attempt) -> str:
    return _ended(attempt.state, attempt.state.result, whole_of_game(attempt.state))


def _round_over(attempt: Attempt) -> str:
    state = attempt.state
    return _ended(state, state.round_result, part_of_game(state)) + ", and the next has not begun"


def _round_not_over(attempt: Attempt) -> str:
    return f"nobody has won this {part_of_game(attempt.state)} yet, and it is not drawn"


def _not_your_turn(attempt: Attempt) -> str:
    other = OPPONENT[attempt.mover]
    if attempt.state.pending or attempt.state.extra_launch:
        return f"it is still {other}'s turn, because of {attempt.waiting}"
    return f"it is {other}'s turn"


def _no_such_checker(attempt: Attempt) -> str:
    state, game, player = attempt.state, attempt.state.game, attempt.mover
    if Event.KEPT in attempt.last.events:
        keeper = state.last_mover
        then = "pops again" if state.turn == keeper else f"{state.turn} pops next"
        return f"that disc was in a line, so {keeper} keeps it and {then}"
    if "kept" in game.fields:
        return f"{player} holds no disc to drop, and must pop one first"
    if isinstance(attempt.action, Call):
        return f"{OPPONENT[player]} has no checker left that could be in the air"
    kind = attempt.action.kind or game.kinds[0]
    if kind not in game.kinds:
        return f"{game.edition.title} has no checker called {kind}"
    if kind == PLAIN_CHECKER:
        return f"{player} has no {'normal checker' if attempt.action.kind else 'disc'} left to play"
    return f"{player} has no {game.edition.kind_name(kind)} left"


def _bad_space(attempt: Attempt) -> str:
    game, target = attempt.state.game, attempt.action.target
    if target.tray is not None and target.tray not in game.layout.surfaces:
        return f"there is no {target.tray} tray, only {listed(game.layout.surfaces)}"
    corner = space_name((game.layout.columns - 1, game.layout.rows - 1))
    return f"there is no space {attempt.space}: the spaces run from a1 to {corner}"


# Errors on a grid


def _bad_column(attempt: Attempt) -> str:
    last = column_name(attempt.state.game.layout.columns - 1)
    return f"there is no column {column_name(attempt.column)}: the columns are a to {last}"


def _column_full(attempt: Attempt) -> str:
    return f"column {column_name(attempt.column)} is full"


def _barred_column(attempt: Attempt) -> str:
    return (
        f"this is the game's first disc, which may not go in column {column_name(attempt.column)}"
    )


def _unsupported_space(attempt: Attempt) -> str:
    lowest = space_name((attempt.column, free_row(attempt.state, attempt.column)))
    return f"a disc cannot rest in {attempt.space}, as {lowest} below it is empty"


def _space_taken(attempt: Attempt) -> str:
    state, space = attempt.state, attempt.action.target.space
    assert space is not None
    owner = OWNER.get(state.control[state.game.layout.index(space)])
    return f"{attempt.space} holds a {owner} disc" if owner else f"{attempt.space} is blocked"


def _not_your_disc(attempt: Attempt) -> str:
    owner = OWNER.get(attempt.state.control[attempt.column])
    if owner is None:
        return f"column {column_name(attempt.column)} is empty, so it has no disc to pop"
    return f"{space_name((attempt.column, 0))} is {owner}'s disc, and only its owner may pop it"


def _no_draw_to_claim(attempt: Attempt) -> str:
    state, draws = attempt.state, attempt.state.game.settings.draws
    reasons = []
    if draws.full_board == "claim":
        reasons.append("the grid is not full")
    if draws.repetition == "claim":
        times = "once" if occurrences(state) == 1 else "twice"
        reasons.append(f"this position has stood only {times}, and not three times")
    return ", and ".join(reasons) or "these rules never let a player claim a draw"


def _still_filling(attempt: Attempt) -> str:
    empty = counted(attempt.state.control.count(NOBODY), "empty space")
    return f"the grid still has {empty}, and popping starts only when it is full"


def _row_unfinished(attempt: Attempt) -> str:
    state, columns = attempt.state, attempt.state.game.layout.columns
    row = state.control.index(NOBODY) // columns
    spaces = range(row * columns, (row + 1) * columns)
    gaps = [index for index in spaces if state.control[index] == NOBODY]
    return f"row {row + 1} must be filled first, and has room in {_names(state, gaps)}"


def _drop_owed(attempt: Attempt) -> str:
    if attempt.state.held is None:
        return f"the disc that follows {attempt.waiting} must be a plain one"
    column = column_name(attempt.state.held)
    return f"the disc from column {column} was in no line, so it must go back in first"


def _same_column(attempt: Attempt) -> str:
    state, layout = attempt.state, attempt.state.game.layout
    others = []
    for column in range(layout.columns):
        if column != attempt.column and free_row(state, column) < layout.rows:
            others.append(column_name(column))
    came_from = column_name(attempt.column)
    return f"the disc came out of column {came_from}, and there is room in {listed(others)}"


def _line_waiting(attempt: Attempt) -> str:
    state = attempt.state
    choices = _names(state, keepable(state, attempt.mover), "or")
    return f"{_names(state, [attempt.column])} is in no line, and {choices} could be kept"


def _bad_swap(attempt: Attempt) -> str:
    number = attempt.state.moves_made + 1
    return f"only the game's second move may be a swap, and this would be move {number}"


def _bad_flip(attempt: Attempt) -> str:
    action, flips = attempt.action, attempt.state.game.settings.moves.flips
    assert isinstance(action, Place)
    if flips == "played":
        return f"only the column that takes the disc, {column_name(attempt.column)}, may flip"
    if flips == "any":
        return f"there is no column {column_name(action.flip or 0)} to flip"
    return "no column flips in this game"


def _game_in_progress(attempt: Attempt) -> str:
    discs = counted(len("".join(attempt.state.stacks)), "disc")
    return f"the game is not over, and the grid holds {discs}"


def _bad_position(attempt: Attempt) -> str:
    assert isinstance(attempt.action, Load)
    game = f"no unfinished game that {attempt.state.starter} starts"
    return f"{game} has those discs with {attempt.action.turn} to move"


# Errors of powers


def _power_pending(attempt: Attempt) -> str:
    return f"{attempt.waiting} has landed, and its choice comes first"


def _no_power_pending(attempt: Attempt) -> str:
    if attempt.state.pending:
        return f"{attempt.waiting} earns a second disc, and no choice"
    return "no Power Checker has just landed, so there is nothing to choose"


def _bad_choice(attempt: Attempt) -> str:
    state, layout, space = attempt.state, attempt.state.game.layout, attempt.action.target.space
    power = waiting_power(state)
    assert power is not None
    assert state.pending is not None
    if power.clears == "axis":
        return f"{attempt.waiting} takes a row, from side to side or front to back, and not a space"
    if space is None:
        return f"{attempt.waiting} takes one space, and not a row"
    if power.pops:
        owner = OWNER.get(state.control[layout.index(space)])
        holds = f"{owner}'s own disc" if owner else "empty"
        return f"{attempt.space} is {holds}, and {attempt.waiting} pops only an opposing disc"
    landing = layout.space(state.pending.index)
    if space == landing:
        return f"{attempt.waiting} lies in {attempt.space}, and a space does not touch itself"
    return f"{attempt.space} does not touch {space_name(landing)}, where {attempt.waiting} lies"


def _out_of_reach(attempt: Attempt) -> str:
    return f"{attempt.space} is too high: {attempt.waiting} reaches only the bottom row"


def _no_target(attempt: Attempt) -> str:
    game, kind = attempt.state.game, attempt.action.kind or ""
    where = "bottom row" if game.settings.powers[kind].reach == "bottom_row" else "grid"
    name = game.edition.kind_name(kind)
    return f"{OPPONENT[attempt.mover]} has no disc in the {where} for the {name} to pop"


def _would_win(attempt: Attempt) -> str:
    state, kind = attempt.state, attempt.action.kind
    index = landing_index(state, attempt.column)
    lines = lines_through(restack(state, {index: LETTER[attempt.mover]}), index)
    names = listed([line_name(state.game, line) for line in lines])
    what = state.game.edition.kind_name(kind) if kind else f"disc after {attempt.waiting}"
    return f"it would make the line {names}, and the {what} may not win"


# Errors on trays


def _wrong_teammate(attempt: Attempt) -> str:
    holder = teammate_name(attempt.state.side(attempt.mover).launcher)
    return f"{attempt.mover}'s {holder} holds the launcher"


def _no_loose_checker(attempt: Attempt) -> str:
    kind = attempt.state.game.edition.kind_name(attempt.action.kind or PLAIN_CHECKER)
    return f"{attempt.mover} has no {kind} checker loose on the {attempt.action.target.tray} tray"


def _no_line(attempt: Attempt) -> str:
    length = attempt.state.game.settings.lines.length
    return f"{attempt.mover} does not control {length} spaces in a line on any tray"


_REASONS: dict[ErrorCode, Callable[[Attempt], str]] = {
    ErrorCode.ILLEGAL_ACTION: _illegal_action,
    ErrorCode.GAME_OVER: _game_over,
    ErrorCode.ROUND_OVER: _round_over,
    ErrorCode.ROUND_NOT_OVER: _round_not_over,
    ErrorCode.NOT_YOUR_TURN: _not_your_turn,
    ErrorCode.NO_SUCH_CHECKER: _no_such_checker,
    ErrorCode.BAD_SPACE: _bad_space,
    ErrorCode.BAD_COLUMN: _bad_column,
    ErrorCode.COLUMN_FULL: _column_full,
    ErrorCode.BARRED_COLUMN: _barred_column,
    ErrorCode.UNSUPPORTED_SPACE: _unsupported_space,
    ErrorCode.SPACE_TAKEN: _space_taken,
    ErrorCode.NOT_YOUR_DISC: _not_your_disc,
    ErrorCode.NO_DRAW_TO_CLAIM: _no_draw_to_claim,
    ErrorCode.STILL_FILLING: _still_filling,
    ErrorCode.ROW_UNFINISHED: _row_unfinished,
    ErrorCode.DROP_OWED: _drop_owed,
    ErrorCode.SAME_COLUMN: _same_column,
    ErrorCode.LINE_WAITING: _line_waiting,
    ErrorCode.BAD_SWAP: _bad_swap,
    ErrorCode.BAD_FLIP: _bad_flip,
    ErrorCode.GAME_IN_PROGRESS: _game_in_progress,
    ErrorCode.BAD_POSITION: _bad_position,
    ErrorCode.POWER_PENDING: _power_pending,
    ErrorCode.NO_POWER_PENDING: _no_power_pending,
    ErrorCode.BAD_CHOICE: _bad_choice,
    ErrorCode.OUT_OF_REACH: _out_of_reach,
    ErrorCode.NO_TARGET: _no_target,
    ErrorCode.WOULD_WIN: _would_win,
    ErrorCode.WRONG_TEAMMATE: _wrong_teammate,
    ErrorCode.NO_LOOSE_CHECKER: _no_loose_checker,
    ErrorCode.NO_LINE: _no_line,
}

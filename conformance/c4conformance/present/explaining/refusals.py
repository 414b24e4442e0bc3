"""Say why an action was refused, in terms of the position in which it was tried."""

from c4conformance.present.drawing.board import line_names, space_names
from c4conformance.present.explaining.move import Move, contest_name, main_error
from c4conformance.text import counted, listed
from c4reference.actions import OPPONENT, PLAIN_CHECKER, Call, Choose, Load, Place, teammate_name
from c4reference.events import ErrorCode, Event
from c4reference.mechanics.choose import waiting_power
from c4reference.mechanics.claims import occurrences
from c4reference.mechanics.keeping import keepable
from c4reference.mechanics.lines import lines_through
from c4reference.mechanics.pieces import free_row, landing_index, restack
from c4reference.model import LETTER, NOBODY, OWNER, State
from c4reference.notation import column_name, space_name, write_action


def why_refused(move: Move) -> str:
    """Say in a clause why a move was refused. The fallback is the error code's own meaning."""
    error = main_error(move.outcome)
    for reason in (_general_reason, _drop_reason, _pop_reason, _other_reason, _power_reason):
        if words := reason(move, error):
            return words
    return error.meaning


def _general_reason(move: Move, error: ErrorCode) -> str | None:
    state, layout, target = move.before, move.before.game.layout, move.action.target
    match error:
        case ErrorCode.ILLEGAL_ACTION:
            return _illegal_action(move)
        case ErrorCode.NO_SUCH_CHECKER:
            return _no_such_checker(move)
        case ErrorCode.GAME_OVER:
            return _already_ended(state, whole=True)
        case ErrorCode.ROUND_OVER:
            return f"{_already_ended(state, whole=False)}, and the next has not begun"
        case ErrorCode.ROUND_NOT_OVER:
            contest = contest_name(state, whole=False)
            return f"nobody has won this {contest} yet, and it is not drawn"
        case ErrorCode.NOT_YOUR_TURN if state.pending or state.extra_launch:
            return f"it is still {OPPONENT[move.mover]}'s turn, because of {_owed_name(state)}"
        case ErrorCode.NOT_YOUR_TURN:
            return f"it is {OPPONENT[move.mover]}'s turn"
        case ErrorCode.BAD_SPACE if target.tray not in (None, *layout.surfaces):
            return f"there is no {target.tray} tray, only {listed(layout.surfaces)}"
        case ErrorCode.BAD_SPACE if target.space:
            span = f"from a1 to {space_name((layout.columns - 1, layout.rows - 1))}"
            return f"there is no space {space_name(target.space)}: the spaces run {span}"
    return None


def _drop_reason(move: Move, error: ErrorCode) -> str | None:
    state, layout = move.before, move.before.game.layout
    column, space = move.action.target.column or 0, move.action.target.space
    letter = column_name(column)
    match error:
        case ErrorCode.BAD_COLUMN:
            last = column_name(layout.columns - 1)
            return f"there is no column {letter}: the columns are a to {last}"
        case ErrorCode.COLUMN_FULL:
            return f"column {letter} is full"
        case ErrorCode.BARRED_COLUMN:
            return f"this is the game's first disc, which may not go in column {letter}"
        case ErrorCode.UNSUPPORTED_SPACE if space:
            lowest = space_name((column, free_row(state, column)))
            return f"a disc cannot rest in {space_name(space)}, as {lowest} below it is empty"
        case ErrorCode.SPACE_TAKEN if space:
            if owner := OWNER.get(state.control[layout.index(space)]):
                return f"{space_name(space)} holds a {owner} disc"
            return f"{space_name(space)} is blocked"
        case ErrorCode.ROW_UNFINISHED:
            row = state.control.index(NOBODY) // layout.columns
            spaces = range(row * layout.columns, (row + 1) * layout.columns)
            gaps = [index for index in spaces if state.control[index] == NOBODY]
            return f"row {row + 1} must be filled first, and has room in {space_names(state, gaps)}"
        case ErrorCode.SAME_COLUMN:
            others = [other for other in range(layout.columns) if other != column]
            free = [column_name(other) for other in others if free_row(state, other) < layout.rows]
            return f"the disc came out of column {letter}, and there is room in {listed(free)}"
    return None


def _pop_reason(move: Move, error: ErrorCode) -> str | None:
    state, column = move.before, move.action.target.column or 0
    bottom = space_name((column, 0))
    match error:
        case ErrorCode.NOT_YOUR_DISC if owner := OWNER.get(state.control[column]):
            return f"{bottom} is {owner}'s disc, and only its owner may pop it"
        case ErrorCode.NOT_YOUR_DISC:
            return f"column {column_name(column)} is empty, so it has no disc to pop"
        case ErrorCode.STILL_FILLING:
            empty = counted(state.control.count(NOBODY), "empty space")
            return f"the grid still has {empty}, and popping starts only when it is full"
        case ErrorCode.DROP_OWED if state.held is not None:
            letter = column_name(state.held)
            return f"the disc from column {letter} was in no line, so it must go back in first"
        case ErrorCode.LINE_WAITING:
            choices = space_names(state, keepable(state, move.mover), "or")
            return f"{bottom} is in no line, and {choices} could be kept"
    return None


def _other_reason(move: Move, error: ErrorCode) -> str | None:
    state, game, action = move.before, move.before.game, move.action
    match error, action:
        case ErrorCode.NO_DRAW_TO_CLAIM, _:
            return _no_draw_to_claim(state)
        case ErrorCode.BAD_SWAP, _:
            number = state.moves_made + 1
            return f"only the game's second move may be a swap, and this would be move {number}"
        case ErrorCode.BAD_FLIP, Place(space=(column, _)) if game.settings.moves.flips == "played":
            return f"only the column that takes the disc, {column_name(column)}, may flip"
        case ErrorCode.BAD_FLIP, Place(flip=int(column)) if game.settings.moves.flips == "any":
            return f"there is no column {column_name(column)} to flip"
        case ErrorCode.BAD_FLIP, _:
            return "no column flips in this game"
        case ErrorCode.GAME_IN_PROGRESS, _:
            discs = counted(len("".join(state.stacks)), "disc")
            return f"the game is not over, and the grid holds {discs}"
        case ErrorCode.BAD_POSITION, Load(turn=turn):
            no_game = f"no unfinished game that {state.starter} starts"
            return f"{no_game} has those discs with {turn} to move"
        case ErrorCode.WRONG_TEAMMATE, _:
            holder = teammate_name(state.side(move.mover).launcher)
            return f"{move.mover}'s {holder} holds the launcher"
        case ErrorCode.NO_LOOSE_CHECKER, _:
            kind = game.edition.kind_name(action.kind or PLAIN_CHECKER)
            return f"{move.mover} has no {kind} checker loose on the {action.target.tray} tray"
        case ErrorCode.NO_LINE, _:
            length = game.settings.lines.length
            return f"{move.mover} does not control {length} spaces in a line on any tray"
    return None


def _power_reason(move: Move, error: ErrorCode) -> str | None:
    state, game, kind, target = move.before, move.before.game, move.action.kind, move.action.target
    match error:
        case ErrorCode.POWER_PENDING:
            return f"{_owed_name(state)} has landed, and its choice comes first"
        case ErrorCode.NO_POWER_PENDING if state.pending:
            return f"{_owed_name(state)} earns a second disc, and no choice"
        case ErrorCode.NO_POWER_PENDING:
            return "no Power Checker has just landed, so there is nothing to choose"
        case ErrorCode.DROP_OWED:
            return f"the disc that follows {_owed_name(state)} must be a plain one"
        case ErrorCode.BAD_CHOICE:
            return _bad_choice(state, target.space)
        case ErrorCode.OUT_OF_REACH if target.space:
            space = space_name(target.space)
            return f"{space} is too high: {_owed_name(state)} reaches only the bottom row"
        case ErrorCode.NO_TARGET if kind:
            where = "bottom row" if game.settings.powers[kind].reach == "bottom_row" else "grid"
            name = game.edition.kind_name(kind)
            return f"{OPPONENT[move.mover]} has no disc in the {where} for the {name} to pop"
        case ErrorCode.WOULD_WIN if target.column is not None:
            index = landing_index(state, target.column)
            lines = lines_through(restack(state, {index: LETTER[move.mover]}), index)
            names = line_names(game, lines)
            what = game.edition.kind_name(kind) if kind else f"disc after {_owed_name(state)}"
            return f"it would make the line {names}, and the {what} may not win"
    return None


def _owed_name(state: State) -> str:
    """Name the Power Checker that is owed an action, as in "red's Bomb"."""
    assert state.owed is not None
    return f"{state.owed.player}'s {state.game.edition.kind_name(state.owed.checker)}"


def _illegal_action(move: Move) -> str:
    state, game, power = move.before, move.before.game, waiting_power(move.before)
    if state.pending and power and power.pops:
        example = Choose(state.pending.player, space=(move.action.target.column or 0, 0))
        return f'{_owed_name(state)} names its target by its space, as in "{write_action(example)}"'
    moves = [kind.type for kind in game.phases.action_classes if kind.is_move and not kind.features]
    known = listed([f'"{name}"' for name in moves])
    return f'{game.edition.title} has no move "{move.action.type}", only {known}'.replace("_", " ")


def _no_such_checker(move: Move) -> str:
    state, game, player = move.before, move.before.game, move.mover
    if Event.KEPT in move.last.events:
        keeper = state.last_mover
        then = "pops again" if state.turn == keeper else f"{state.turn} pops next"
        return f"that disc was in a line, so {keeper} keeps it and {then}"
    if "kept" in game.fields:
        return f"{player} holds no disc to drop, and must pop one first"
    if isinstance(move.action, Call):
        return f"{OPPONENT[player]} has no checker left that could be in the air"
    kind = move.action.kind or game.kinds[0]
    if kind not in game.kinds:
        return f"{game.edition.title} has no checker called {kind}"
    if kind == PLAIN_CHECKER:
        piece = "normal checker" if move.action.kind else "disc"
        return f"{player} has no {piece} left to play"
    return f"{player} has no {game.edition.kind_name(kind)} left"


def _already_ended(state: State, whole: bool) -> str:
    result = state.result if whole else state.round_result
    if result == "draw":
        return f"the {contest_name(state, whole)} has already ended in a draw"
    words = f"{result} has already won the {contest_name(state, whole)}"
    if state.lines:
        words += f", by the line {line_names(state.game, state.lines)}"
    return words


def _no_draw_to_claim(state: State) -> str:
    draws, reasons = state.game.settings.draws, []
    if draws.full_board == "claim":
        reasons.append("the grid is not full")
    if draws.repetition == "claim":
        times = "once" if occurrences(state) == 1 else "twice"
        reasons.append(f"this position has stood only {times}, and not three times")
    return ", and ".join(reasons) or "these rules never let a player claim a draw"


def _bad_choice(state: State, space: tuple[int, int] | None) -> str:
    layout, power, checker = state.game.layout, waiting_power(state), _owed_name(state)
    assert power is not None
    assert state.pending is not None
    if power.clears == "axis":
        return f"{checker} takes a row, from side to side or front to back, and not a space"
    if space is None:
        return f"{checker} takes one space, and not a row"
    if power.pops:
        owner = OWNER.get(state.control[layout.index(space)])
        holds = f"{owner}'s own disc" if owner else "empty"
        return f"{space_name(space)} is {holds}, and {checker} pops only an opposing disc"
    landing = layout.space(state.pending.index)
    if space == landing:
        return f"{checker} lies in {space_name(space)}, and a space does not touch itself"
    return f"{space_name(space)} does not touch {space_name(landing)}, where {checker} lies"

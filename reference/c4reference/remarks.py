"""This module adds the events that only a tester needs. No rule of play depends on it.

A remark says what was special about a step, such as that the winning line was a long one. Each
`_about_*` function finds some by comparing the states before and after, so the mechanics need not.
"""

from msgspec.structs import replace

from c4reference.actions import Call, Choose, ClaimDraw, Drop, DropPower, Launch, Place, Pop, Settle
from c4reference.events import Event, EventPrefix
from c4reference.mechanics.base import Mechanic
from c4reference.mechanics.call import launch_in_air
from c4reference.mechanics.claims import DrawClaims, occurrences
from c4reference.mechanics.drop import Dropping
from c4reference.mechanics.keeping import Keeping, keepable
from c4reference.mechanics.launch import Launching
from c4reference.mechanics.line_shapes import ExactLines, is_long, is_wrapped
from c4reference.mechanics.lines import find_lines, lines_of, lines_through
from c4reference.mechanics.openings import BarredColumns, BlockedSpaces
from c4reference.mechanics.pieces import has_pieces, is_full, restack
from c4reference.mechanics.place import Placing
from c4reference.mechanics.pop import Popping
from c4reference.mechanics.power_drops import PowerDrops, makes_line
from c4reference.mechanics.rounds import Rounds, has_enough_points, lead
from c4reference.mechanics.swap import Swapping
from c4reference.mechanics.tray_powers import TrayPowers
from c4reference.model import BLOCKED, LETTER, NOBODY, Game, Line, Note, Remark, Step
from c4reference.names import OPPONENT, Player, column_name


def _about_grid(step: Step, note: Note) -> None:
    if step.errors or not step.action.is_move:
        return
    after = step.state
    if after.lines:
        _about_lines(after.game, after.lines, note)
    if NOBODY not in after.control:
        note(Event.FULL)
    if not any(after.red.supply) and not any(after.yellow.supply):
        note(Event.LAST_PIECE)


def _about_exact_lines(step: Step, note: Note) -> None:
    game = step.state.game
    assert isinstance(game.phases, ExactLines)
    if step.errors or not step.action.is_move:
        return
    tracks = game.layout.tracks if step.near is None else game.layout.tracks_through[step.near]
    if any(is_long(game, run) for run in game.phases.runs_on(step.state, tracks)):
        note(Event.OVERLONG)


def _about_lines(game: Game, lines: tuple[Line, ...], note: Note) -> None:
    for direction in dict.fromkeys(line.direction for line in lines):
        note(Event(direction))
    if any(is_long(game, line) for line in lines):
        note(Event.LONG_LINE)
    if len(lines) > 1:
        note(Event.SEVERAL_LINES)
    if len({game.layout.surface(line.spaces[0]) for line in lines}) > 1:
        note(Event.SEVERAL_TRAYS)
    if game.settings.lines.wrap and any(is_wrapped(game, line) for line in lines):
        note(Event.WRAPPED)


def _column_of_new_disc(step: Step) -> int | None:
    """Return the column that a drop or a placement was meant for."""
    return step.action.target.column if isinstance(step.action, Drop | Place) else None


def _about_blocked_spaces(step: Step, note: Note) -> None:
    after, column = step.state, _column_of_new_disc(step)
    columns = after.game.layout.columns
    if column in range(columns) and BLOCKED in after.control[column::columns]:
        note(Event.BESIDE_BLOCKED)
    if Event.NO_WIN in step.events:
        unblocked = replace(after, control=after.control.replace(BLOCKED, LETTER[step.mover]))
        if any(line.player == step.mover for line in find_lines(unblocked, step.near)):
            note(Event.LINE_BLOCKED)


def _about_barred_columns(step: Step, note: Note) -> None:
    settings, column = step.state.game.settings, _column_of_new_disc(step)
    if column is None or (step.errors and not settings.board.blocked):
        return
    is_first_disc = not step.before.moves_made
    if is_first_disc != (column_name(column) in settings.turns.barred):
        note(Event.BAR_LIFTED)


def _about_swap(step: Step, note: Note) -> None:
    if step.before.swapped and step.action.is_move and not step.errors:
        note(Event.AFTER_SWAP)


def _about_pop(step: Step, note: Note) -> None:
    if isinstance(step.action, Pop) and not step.errors and step.state.stacks[step.action.column]:
        note(Event.COLUMN_FELL)


def _about_claim(step: Step, note: Note) -> None:
    if not isinstance(step.action, ClaimDraw):
        return
    before = step.before
    if step.errors:
        if occurrences(before) == 2:
            note(Event.SECOND_TIME)
    elif is_full(before) and not before.game.settings.keeping.target:
        note(Event.FULL)
    else:
        note(Event.REPEATED)


def _about_keeping(step: Step, note: Note) -> None:
    before, after, action = step.before, step.state, step.action
    if step.errors:
        return
    if isinstance(action, Drop):
        if action.column == before.held:
            note(Event.PUT_BACK_IN_PLACE)
        if step.near is not None and lines_through(after, step.near):
            note(Event.IDLE_LINE)
    elif isinstance(action, Pop) and Event.KEPT in step.events:
        _about_lines(before.game, lines_through(before, action.column), note)
        if all(line.player != step.mover for line in lines_through(after, action.column)):
            note(Event.FALL_BREAKS_LINE)
    elif isinstance(action, Pop) and keepable(before, step.mover):
        note(Event.LINE_DECLINED)


def _about_refused_power(step: Step, note: Note) -> None:
    action, pending = step.action, step.before.pending
    if isinstance(action, Choose) and pending:
        note(EventPrefix.POWER.named(pending.checker))
    if isinstance(action, Settle) and pending:
        note(Event.IN_CHOICE)
    if isinstance(action, DropPower) and action.checker in step.state.game.settings.powers:
        note(Event.POWER_CHECKER)
        note(EventPrefix.POWER.named(action.checker))


def _about_power_drops(step: Step, note: Note) -> None:
    before, action = step.before, step.action
    if step.errors:
        _about_refused_power(step, note)
    elif isinstance(action, DropPower):
        note(Event.POWER_CHECKER)
        if Event.SANK in step.events:
            _about_sinking(step, action.column, note)
    elif isinstance(action, Choose) and action.space:
        if step.state.stacks[before.game.layout.index(action.space)]:
            note(Event.COLUMN_FELL)
        if action.space[1] > 0:
            note(Event.ABOVE_BOTTOM)
        if lines_of(before, step.mover) and not lines_of(step.state, step.mover):
            note(Event.LINE_BROKEN)
    elif isinstance(action, Drop) and 2 * before.moves_made >= before.game.layout.size:
        # Powers remove discs, so one player's moves can outnumber the discs in the box.
        movers = [player for _, player in before.history]
        if 2 * movers.count(step.mover) >= before.game.layout.size:
            note(Event.PAST_HALF)


def _about_sinking(step: Step, column: int, note: Note) -> None:
    before = step.before
    removed = "".join(before.stacks[index] for index in before.game.layout.column(column))
    _about_removal(removed, step.mover, note)
    if len(removed) == before.game.layout.rows:
        note(Event.ENTERED_FULL)
    if removed and makes_line(before, step.mover, column):
        note(Event.SANK_PAST_LINE)


def _about_removal(removed: str, mover: Player, note: Note) -> None:
    if not removed:
        note(Event.NOTHING_REMOVED)
    if LETTER[mover] in removed:
        note(Event.REMOVED_OWN)
    if LETTER[OPPONENT[mover]] in removed:
        note(Event.REMOVED_OPPOSING)


def _about_trays(step: Step, note: Note) -> None:
    before, after, action = step.before, step.state, step.action
    if step.errors or not action.is_move:
        return
    if isinstance(action, Launch):
        _about_launch(step, action, note)
    elif isinstance(action, Settle):
        if before.turn == OPPONENT[action.player]:
            note(Event.OUT_OF_TURN)
        _about_landing(step, action, note)
    elif isinstance(action, Call):
        if launch := launch_in_air(before, action):
            _about_launch(step, launch, note)
        if after.lines and lines_of(after, OPPONENT[action.player]):
            note(Event.BOTH_LINES)
    if after.lines:
        _about_lines(after.game, after.lines, note)
    if not any(after.red.supply) and not any(after.yellow.supply):
        is_winning_call = isinstance(action, Call) and after.lines
        is_settling_in_choice = isinstance(action, Settle) and before.pending
        if not is_winning_call and not is_settling_in_choice:
            note(Event.LAST_PIECE)


def _about_launch(step: Step, launch: Launch, note: Note) -> None:
    teams = step.before.game.settings.turns.teams
    if teams.red != teams.yellow:
        note(Event.UNEQUAL_TEAMS)
    if not has_pieces(step.before, OPPONENT[launch.player]):
        note(Event.OPPONENT_OUT)
    _about_landing(step, launch, note)


def _about_landing(step: Step, action: Launch | Settle, note: Note) -> None:
    before = step.before
    if action.checker in before.game.settings.powers:
        note(Event.POWER_CHECKER)
    if action.space is None:
        return
    index = before.game.layout.index(action.space, action.tray)
    if not before.stacks[index]:
        return
    note(Event.STACKED)
    old_owner, new_owner = before.control[index], step.state.control[index]
    if new_owner == NOBODY:
        note(Event.LEVEL)
    elif new_owner != LETTER[action.player]:
        note(Event.OUTNUMBERED)
    elif new_owner != old_owner:
        note(Event.TAKEN)
    if new_owner != old_owner and lines_through(before, index):
        note(Event.LINE_COVERED)


def _about_tray_powers(step: Step, note: Note) -> None:
    before, action = step.before, step.action
    if step.errors:
        _about_refused_power(step, note)
    elif before.pending:
        if isinstance(action, Settle):
            note(Event.IN_CHOICE)
        elif isinstance(action, Choose):
            _about_clearing(step, before.pending.index, note)
    elif isinstance(action, Launch) and action.space and Event.CLEARED in step.events:
        _about_clearing(step, before.game.layout.index(action.space, action.tray), note)


def _about_clearing(step: Step, landing: int, note: Note) -> None:
    before, after, layout = step.before, step.state, step.state.game.layout
    tray, (column, row) = layout.surface(landing), layout.space(landing)
    edges_touched = (column in (0, layout.columns - 1)) + (row in (0, layout.rows - 1))
    note((Event.IN_MIDDLE, Event.ON_EDGE, Event.IN_CORNER)[edges_touched])
    if layout.columns != layout.rows:
        note(Event.OBLONG_TRAY)

    removed = "R" * (after.red.removed - before.red.removed)
    removed += "Y" * (after.yellow.removed - before.yellow.removed)
    _about_removal(removed, step.mover, note)
    if any(loose.tray == tray for loose in before.loose):
        note(Event.LOOSE_SPARED)
    tray_start = layout.index((0, 0), tray)
    tray_end = tray_start + layout.columns * layout.rows
    if any(before.stacks[:tray_start]) or any(before.stacks[tray_end:]):
        note(Event.OTHER_TRAY_SPARED)

    just_landed = restack(before, {landing: after.stacks[landing]})
    if find_lines(just_landed, landing) and not find_lines(after, landing):
        note(Event.LINE_BROKEN)


def _about_rounds(step: Step, note: Note) -> None:
    before, after = step.before, step.state
    if (before.red.removed or before.yellow.removed) and Event.ROUND_STARTED in step.events:
        note(Event.CHECKERS_RETURNED)
    winner = after.round_result
    if winner is None:
        return
    rules = after.game.settings.rounds
    if winner != "draw" and Event.SCORED in step.events and before.side(winner).score:
        note(Event.ADDED_UP)
    top_score = max(after.red.score, after.yellow.score)
    if Event.MATCH_WON in step.events and rules.target and top_score > rules.target:
        note(Event.PAST_TARGET)
    is_lead_short = rules.lead > 1 and lead(after) < rules.lead
    if Event.MATCH_GOES_ON in step.events and is_lead_short and has_enough_points(after):
        note(Event.LEAD_TOO_SMALL)


_REMARKS: dict[type[Mechanic], Remark] = {
    Dropping: _about_grid,
    Placing: _about_grid,
    ExactLines: _about_exact_lines,
    PowerDrops: _about_power_drops,
    Popping: _about_pop,
    Keeping: _about_keeping,
    Swapping: _about_swap,
    Launching: _about_trays,
    TrayPowers: _about_tray_powers,
    BlockedSpaces: _about_blocked_spaces,
    BarredColumns: _about_barred_columns,
    DrawClaims: _about_claim,
    Rounds: _about_rounds,
}


def remarks_for(mechanics: tuple[type[Mechanic], ...]) -> tuple[Remark, ...]:
    """Return the functions that remark on each step of a game with these mechanics."""
    return tuple(remark for mechanic, remark in _REMARKS.items() if mechanic in mechanics)

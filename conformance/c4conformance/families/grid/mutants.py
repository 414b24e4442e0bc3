"""These are the faults that the rows of `mutants.yaml` and `house_mutants.yaml` name.

A row's `text` says what its fault does. The faults that any family can have are in mutants/.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from c4conformance.mutants import kit
from c4conformance.mutants.faults import as_if, ignores, overlooks, refuses, wins_along
from c4conformance.mutants.kit import Play, Wrong, accepted, ended, reopened
from c4reference import game
from c4reference.actions import OPPONENT, Drop, Place, Pop, Space, Swap
from c4reference.engine import Message
from c4reference.events import ErrorCode
from c4reference.layout import SQUARE
from c4reference.mechanics.drop import checked_columns
from c4reference.mechanics.line_shapes import is_wrapped
from c4reference.mechanics.lines import find_lines
from c4reference.mechanics.pieces import first_change, free_row, restack
from c4reference.model import BLOCKED, LETTER, NOBODY, Outcome, State

# Drops


def _put_disc(state: State, space: Space) -> Outcome:
    """Play the mover's disc straight into a space, whatever is in it or under it."""
    return kit.play_under({"moves.place": True}, state, Place(space, None), game.perform)


def stops_where_it_wins(play: Play) -> Wrong:
    column = play.action.column
    for row in range(free_row(play.before, column) + 1, play.game.layout.rows):
        outcome = _put_disc(play.before, (column, row))
        if outcome.state.lines:
            return outcome
    return None


def fills_named_space(play: Play) -> Wrong:
    space = play.action.target.space
    if not play.has_one_error or play.after.round_result or not play.game.layout.holds(space):
        return None
    return _put_disc(play.before, space)


def replaces_top_disc(play: Play) -> Wrong:
    top = play.action.column, play.game.layout.rows - 1
    return _put_disc(play.before, top) if play.has_one_error else None


def hides_a_disc(play: Play) -> Wrong:
    return accepted(replace(play.before, turn=OPPONENT[play.mover])) if play.has_one_error else None


def again_after_topping(play: Play) -> Wrong:
    is_column_full = free_row(play.after, play.action.column) == play.game.layout.rows
    return replace(play.after, turn=play.mover) if is_column_full else None


def drops_two(play: Play) -> Wrong:
    column = play.action.column
    if free_row(play.after, column) != play.game.layout.rows - 1:
        return None
    return game.apply(replace(play.after, turn=play.mover), Drop(column)).state


def shuts_last_column(play: Play) -> Wrong:
    last_with_room = play.before.control.rindex(NOBODY) % play.game.layout.columns
    if play.action.column != last_with_room:
        return None
    return refuses(play, "column_full")


def clamps_column(play: Play, margin: int) -> Wrong:
    """Play in the nearest column that is at least `margin` columns from each side."""
    last = play.game.layout.columns - 1 - margin
    return as_if(play, {"column": min(max(play.action.column, margin), last)})


def takes_column_for(play: Play, columns: list[int]) -> Wrong:
    asked, played = columns
    return as_if(play, {"column": played}) if play.action.column == asked else None


def plays_as_named(play: Play) -> Wrong:
    return game.apply(replace(play.before, turn=play.action.player), play.action)


def cuts_grid_to_square(play: Play) -> Wrong:
    layout = play.after.game.layout
    return kit.restart(play.after, {"board.rows": min(layout.rows, layout.columns)})


def keeps_last_space(play: Play) -> Wrong:
    if play.before.game.layout is not play.after.game.layout:
        return None
    return restack(play.after, {len(play.after.stacks) - 1: play.before.stacks[-1]})


# Lines that are missed


def _misses(play: Play, is_missed: Callable[[str, list[Space]], bool]) -> Wrong:
    """Overlook the win if `is_missed(direction, spaces)` is true of every four in a row in it."""
    layout, length = play.game.layout, play.game.settings.lines.length
    for line in play.after.lines:
        spaces = [layout.space(index) for index in line.spaces]
        for first in range(len(spaces) - length + 1):
            if not is_missed(line.direction, spaces[first : first + length]):
                return None
    return overlooks(play)


def misses_lines_at(play: Play, where: dict[str, Any]) -> Wrong:
    """Miss the lines that touch any of the `columns` or `rows`, in one `direction` or in all."""

    def is_missed(direction: str, spaces: list[Space]) -> bool:
        columns, rows = where.get("columns", ()), where.get("rows", ())
        touches = any(column in columns or row in rows for column, row in spaces)
        return touches and direction == where.get("direction", direction)

    return _misses(play, is_missed)


def needs_room_for_a_fifth(play: Play) -> Wrong:
    def is_missed(direction: str, spaces: list[Space]) -> bool:
        # Rows are walked to the right, and everything else downwards.
        third, fourth = spaces[-2:] if direction == "horizontal" else (spaces[1], spaces[0])
        fifth = 2 * fourth[0] - third[0], 2 * fourth[1] - third[1]
        return not play.game.layout.holds(fifth)

    return _misses(play, is_missed)


def scans_falling_from_first_column(play: Play) -> Wrong:
    rows = play.game.layout.rows  # column + row is the same all along a falling diagonal.
    return _misses(play, lambda way, spaces: way == "falling" and sum(spaces[0]) >= rows)


def scans_from_reds_disc(play: Play) -> Wrong:
    if play.mover == "red":
        return None
    layout = play.game.layout
    earlier, _ = play.before.history[-1]
    disc = first_change(earlier, play.before.control)

    def is_missed(direction: str, spaces: list[Space]) -> bool:
        tracks = [track for track in layout.tracks_through[disc] if track.direction == direction]
        return all(layout.index(spaces[0]) not in track.spaces for track in tracks)

    return _misses(play, is_missed)


def overflows_bitboard(play: Play, bits: int) -> Wrong:
    height = play.game.layout.rows + 1  # A bitboard gives each column one spare bit.
    return _misses(play, lambda way, spaces: any(x * height + y >= bits for x, y in spaces))


def misses_wrapped_diagonals(play: Play) -> Wrong:
    for line in play.after.lines:
        if line.direction == "horizontal" or not is_wrapped(play.game, line):
            return None
    return overlooks(play)


def misses_last_squares(play: Play) -> Wrong:
    last_column = play.game.layout.column(play.game.layout.columns - 1)
    for line in play.after.lines:
        if line.direction != SQUARE or line.spaces[1] not in last_column:
            return None
    return overlooks(play)


# Lines that are not there


def counts_shapes(play: Play, shapes: list[list[Space]]) -> Wrong:
    """Count each of these shapes as a line, wherever on the grid it lies."""
    layout, paths = play.game.layout, []
    for column, row in layout.spaces():
        if play.after.control[layout.index((column, row))] != LETTER[play.mover]:
            continue
        for shape in shapes:
            spaces = [(column + across, row + up) for across, up in shape]
            if all(map(layout.holds, spaces)):
                paths.append([layout.index(space) for space in spaces])
    return wins_along(play, paths)


def counts_blocked_spaces(play: Play) -> Wrong:
    if play.after.round_result:
        return None
    control = play.after.control.replace(BLOCKED, LETTER[play.mover])
    lines = find_lines(replace(play.after, control=control))
    return ended(play.after, play.game.phases.beneficiary(play.mover), lines)


# Endings


def names_other_winner(play: Play) -> Wrong:
    return kit.won(play.after, OPPONENT[play.mover], play.after.lines[0].spaces)


def offender_wins(play: Play) -> Wrong:
    turned = replace(play.before, turn=OPPONENT[play.mover])
    return game.refuse(turned, play.action, play.outcome.errors)


def round_ends_match(play: Play) -> Wrong:
    return replace(play.after, result=play.after.round_result)


def _drawn_if(play: Play, is_drawn: bool) -> Wrong:
    return ended(play.after, "draw") if is_drawn else None


def draws_with_one_space_left(play: Play) -> Wrong:
    return _drawn_if(play, play.after.control.count(NOBODY) == 1)


def draws_without_last_column(play: Play) -> Wrong:
    return _drawn_if(play, NOBODY not in play.after.control[-play.game.layout.columns : -1])


def draws_if_no_line_fits(play: Play) -> Wrong:
    layout = play.game.layout
    return _drawn_if(play, play.game.settings.lines.length > max(layout.columns, layout.rows))


def draws_by_move_count(play: Play) -> Wrong:
    return _drawn_if(play, play.after.moves_made == play.game.layout.size)


def counts_runs(play: Play) -> Wrong:
    owners = [line.player for line in find_lines(play.after)]
    if owners.count("red") != owners.count("yellow"):
        return None
    return ended(replace(play.after, red=play.before.red, yellow=play.before.yellow), "draw")


def plays_after_line(play: Play, later_line_wins: bool = False) -> Wrong:
    """Make a move on the grid as if the line had not ended the game, and keep the result."""
    before = play.before
    if not (before.lines and before.last_mover and isinstance(play.action, Drop | Pop | Place)):
        return None
    outcome = game.apply(reopened(before, OPPONENT[before.last_mover]), play.action)
    if not outcome.ok:
        return None
    if later_line_wins and outcome.state.lines:
        return outcome
    moved = {name: getattr(outcome.state, name) for name in ("stacks", "control", "history")}
    return accepted(replace(before, last_mover=outcome.state.last_mover, **moved))


# Pops and flips


def top_disc_stays(play: Play) -> Wrong:
    top = play.game.layout.column(play.action.column)[-1]
    return restack(play.after, {top: play.before.stacks[top]})


def pops_either_colour(play: Play) -> Wrong:
    return ignores(play) if play.before.stacks[play.action.column] else None


def discs_slide_down(play: Play) -> Wrong:
    spaces = play.game.layout.column(play.action.flip)
    discs = [play.after.stacks[index] for index in spaces]
    discs.sort(key=lambda disc: disc == "")
    return restack(play.after, dict(zip(spaces, discs, strict=True)))


def takes_zero_for_no_flip(play: Play) -> Wrong:
    return as_if(play, {"flip": play.action.flip or None})


def wins_before_the_flip(play: Play) -> Wrong:
    unflipped = game.apply(play.before, replace(play.action, flip=None)).state
    if not unflipped.lines:
        return None
    return replace(unflipped, stacks=play.after.stacks, control=play.after.control)


# Swaps


def _swapped_space(state: State) -> int:
    (empty, _), (after_first_disc, _), *_ = state.history
    return first_change(empty, after_first_disc)


def adds_a_disc(play: Play) -> Wrong:
    return game.apply(play.before, Drop(_swapped_space(play.after)))


def takes_the_centre(play: Play) -> Wrong:
    centre = play.game.layout.columns // 2
    return restack(play.after, {_swapped_space(play.after): "", centre: LETTER[play.mover]})


def overlooks_taken_disc(play: Play) -> Wrong:
    taken = _swapped_space(play.before)
    return overlooks(play) if any(taken in line.spaces for line in play.after.lines) else None


def judges_the_old_colour(play: Play) -> Wrong:
    before, taken = play.before, _swapped_space(play.before)
    judged = game.apply(restack(before, {taken: LETTER[before.starter]}), play.action).state
    return restack(judged, {taken: before.stacks[taken]})


# Features: suggest, load, copy, another and redo


def keeps_the_win_it_found(play: Play) -> Wrong:
    return replace(play.after, result=play.mover) if _can_win(play.before) else None


def _can_win(state: State) -> bool:
    return any(game.apply(state, Drop(column)).state.lines for column in checked_columns(state))


def reuses_callers_board(play: Play) -> Wrong:
    is_same_board = play.before.loaded == play.after.loaded
    return replace(play.before, turn=play.action.turn) if is_same_board else None


def starter_moves(play: Play) -> Wrong:
    return replace(play.after, turn=play.after.starter)


def forgets_loaded_heights(play: Play) -> Wrong:
    loaded = play.before.loaded
    return hides_a_disc(play) if loaded and loaded[play.action.column] != NOBODY else None


def forgets_loaded_count(play: Play) -> Wrong:
    has_loaded_discs = (play.before.loaded or "").strip(NOBODY)
    return reopened(play.after, OPPONENT[play.mover]) if has_loaded_discs else None


def overlooks_loaded_discs(play: Play) -> Wrong:
    loaded = play.before.loaded
    for line in play.after.lines:
        if loaded and any(loaded[index] != NOBODY for index in line.spaces):
            return overlooks(play)
    return None


def forgets_result(play: Play) -> Wrong:
    return reopened(play.after, play.mover)


def forgets_starter(play: Play) -> Wrong:
    return replace(play.after, starter=play.game.settings.turns.first)


def empties_history_aside(play: Play) -> Wrong:
    return replace(play.after, aside=replace(play.before, history=(), aside=None))


def starts_with_defaults(play: Play) -> Wrong:
    return replace(game.start(play.game.edition), aside=play.after.aside)


def redoes_for_opponent(play: Play) -> Wrong:
    return game.apply(replace(play.before, turn=OPPONENT[play.mover]), play.action)


# Suggestions. From here on, each fault edits a reply in place, given the state that it shows.


def _suggest(reply: Message, columns: list[int], fallback: int | None = 0) -> None:
    """Make the reply's move, if it has one, a drop into the first of these columns."""
    if "move" in reply:
        reply["move"] = {"type": Drop.type, "column": columns[0] if columns else fallback}


def suggests_middle(reply: Message, state: State) -> None:
    _suggest(reply, [state.game.layout.columns // 2])


def suggests_all_but_last(reply: Message, state: State) -> None:
    last = state.game.layout.columns - 1
    _suggest(reply, [column for column in reply["state"]["legal"] if column < last])


def suggests_from_seven(reply: Message, state: State) -> None:
    _suggest(reply, [column for column in reply["state"]["legal"] if column < 7])


def suggests_safe_move_or_none(reply: Message, state: State) -> None:
    if "move" in reply:
        columns = reply["state"]["legal"]
        safe = [column for column in columns if not _can_win(game.apply(state, Drop(column)).state)]
        _suggest(reply, safe, fallback=None)


def suggests_swap_for_one_disc(reply: Message, state: State) -> None:
    if "move" in reply and len(state.control.replace(NOBODY, "")) == 1:
        reply["move"] = {"type": Swap.type}


# Replies


def leaves_id_out_of_refusal(reply: Message, state: State) -> None:
    if not reply["ok"]:
        reply["id"] = None


def writes_ok_as_number(reply: Message, state: State) -> None:
    reply["ok"] = int(reply["ok"])


def gives_one_code(reply: Message, state: State) -> None:
    if not reply["ok"]:
        reply["error"] = ErrorCode.BAD_COLUMN


def rewards_a_draw(reply: Message, state: State) -> None:
    if state.result == "draw":
        reply["contradictions"] = {"reward": "The reward is 1, but it is a draw."}


def turns_board_over(reply: Message, state: State) -> None:
    reply["state"]["board"].reverse()


def mirrors_board(reply: Message, state: State) -> None:
    reply["state"]["board"] = [row[::-1] for row in reply["state"]["board"]]


def writes_columns_as_text(reply: Message, state: State) -> None:
    reply["state"]["legal"] = [str(column) for column in reply["state"]["legal"]]


def hides_losing_columns(reply: Message, state: State) -> None:
    columns = reply["state"]["legal"]
    columns[:] = [column for column in columns if not game.apply(state, Drop(column)).state.lines]


def counts_rounds_from_zero(reply: Message, state: State) -> None:
    reply["state"]["round"] -= 1


def leaves_empty_line_out(reply: Message, state: State) -> None:
    if not state.lines:
        del reply["state"]["winning_spaces"]


def marks_too_few(reply: Message, state: State) -> None:
    del reply["state"]["winning_spaces"][state.game.settings.lines.length - 1 :]


def marks_row_first(reply: Message, state: State) -> None:
    for space in reply["state"]["winning_spaces"]:
        space.reverse()

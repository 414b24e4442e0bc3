"""These properties hold of any game on a grid."""

import math
from collections import Counter

from c4conformance.properties.observed import AWARDS, LETTERS, LastStep, PropertyList, View, ending
from c4reference.actions import Drop, Place, Pop, Swap
from c4reference.notation import column_name

PROPERTIES = PropertyList()


def _columns(state: View) -> list[str]:
    """Return each column's letters, from the top."""
    return ["".join(column) for column in zip(*state["board"], strict=False)]


@PROPERTIES.add("pop-shifts-column", Pop, decisive=True)
def _pop_shifts_column(step: LastStep) -> bool:
    """A pop moves its own column down by one."""
    expected = _columns(step.before)
    if isinstance(step.action, Pop) and 0 <= step.action.column < len(expected):
        expected[step.action.column] = "." + expected[step.action.column][:-1]
    return _columns(step.after) == expected


@PROPERTIES.add("flip-reverses-column", Place, decisive=True)
def _flip_reverses_column(step: LastStep) -> bool:
    """A flip reverses its own column."""
    action, top = step.action, step.settings.board.rows - 1
    if not isinstance(action, Place) or action.flip is None:
        return True
    turned_back = {}
    for (surface, column, row), disc in step.after.stacks.items():
        turned_back[surface, column, top - row if column == action.flip else row] = disc
    placed = turned_back.pop(("", *action.space), None)
    return placed is not None and turned_back == step.before.stacks


def _fills_bottom_row(step: LastStep) -> bool:
    """Say whether the step drops a disc into the last free space of a row that is then cleared."""
    if not (step.settings.board.clears_bottom_row and step.ok and isinstance(step.action, Drop)):
        return False
    free = [column for column, disc in enumerate(step.before["board"][-1]) if disc == "."]
    return free == [step.action.column]


@PROPERTIES.add("full-row-clears", decisive=True)
def _full_row_clears(step: LastStep) -> bool:
    """A drop that fills the bottom row, and does not win, moves all other discs down by one."""
    if not _fills_bottom_row(step) or ending(step.after) in LETTERS:
        return True
    empty_row = "." * step.settings.board.columns
    return list(step.after["board"]) == [empty_row, *step.before["board"][:-1]]


@PROPERTIES.add("swap-recolours", Swap, decisive=True)
def _swap_recolours(step: LastStep) -> bool:
    """A swap changes one disc's colour."""
    before, after = step.before.stacks, step.after.stacks
    return before.keys() == after.keys() and len(before.items() - after.items()) == 1


@PROPERTIES.add("one-disc", Drop, Place, decisive=True)
def _one_disc(step: LastStep) -> bool:
    """A move adds no more than one disc."""
    return len(step.after.stacks) <= len(step.before.stacks) + 1


@PROPERTIES.add("grid-holds-discs", Drop)
def _grid_holds_discs(step: LastStep) -> bool:
    """A drop never leaves the grid empty."""
    return bool(step.after.stacks) or _fills_bottom_row(step)


@PROPERTIES.add("discs-stay", Drop, Place, decisive=True)
def _discs_stay(step: LastStep) -> bool:
    """A move leaves the other discs where they are."""
    flips = isinstance(step.action, Place) and step.action.flip is not None
    if flips or _fills_bottom_row(step):
        return True
    return step.before.stacks.items() <= step.after.stacks.items()


@PROPERTIES.add("colours-alternate", Drop, Place, Pop)
def _colours_alternate(step: LastStep) -> bool:
    """The colours change with each turn."""
    settings, mover = step.settings, step.mover
    if mover is None or settings.board.clears_bottom_row:  # The discs do not tell who has moved.
        return True
    waiting = next(player for player, letter in LETTERS.items() if letter != mover)
    owned, letter = step.starting_supply(waiting), LETTERS[waiting]
    played = step.before.count(letter) - step.setup_count(letter)
    if played >= owned or (settings.moves.pop and owned < math.inf):  # The opponent may be out.
        return True
    previous = next(step.earlier(), None)
    if previous is None or not previous.accepted(Drop, Place, Pop):
        return True
    turns = settings.turns
    moves = len(step.before.stacks) - step.setup_count()
    opening = turns.opening or turns.moves
    is_mid_turn = moves < opening or (moves - opening) % turns.moves
    if (opening > 1 or turns.moves > 1) and is_mid_turn:
        return previous.mover == mover
    return previous.mover != mover


@PROPERTIES.add("opening-not-barred", Drop, Place)
def _opening_not_barred(step: LastStep) -> bool:
    """The first disc is in no barred column."""
    before, after = step.before.stacks, step.after.stacks
    if len(before) != step.setup_count():
        return True
    if any(other.accepted(Pop) or _fills_bottom_row(other) for other in step.earlier()):
        return True  # The grid may have been emptied again.
    grown = Counter(space[1] for space in after) - Counter(space[1] for space in before)
    return all(column_name(column) not in step.settings.turns.barred for column in grown)


@PROPERTIES.add("blocked-stay-empty", decisive=True)
def _blocked_stay_empty(step: LastStep) -> bool:
    """No disc is in a blocked space."""
    return step.blocked.isdisjoint(step.after.stacks)


@PROPERTIES.add("no-floating", decisive=True)
def _no_floating(step: LastStep) -> bool:
    """No disc has an empty space under it."""
    if not step.settings.moves.drop:
        return True
    discs, gaps = step.after.stacks, step.blocked
    for surface, column, row in discs:
        below = row - 1
        while (surface, column, below) in gaps:
            below -= 1
        if below >= 0 and (surface, column, below) not in discs:
            return False
    return True


@PROPERTIES.add("starts-locked", decisive=True)
def _starts_locked(step: LastStep) -> bool:
    """A new game has its release locked."""
    return step.action is not None or step.after.get("release", "locked") == "locked"


@PROPERTIES.add("open-release-holds-nothing")
def _open_release_holds_nothing(step: LastStep) -> bool:
    """A grid with its release open holds no played disc."""
    return step.after.get("release") != "open" or len(step.after.stacks) == step.setup_count()


@PROPERTIES.add("draw-is-exhausted")
def _draw_is_exhausted(step: LastStep) -> bool:
    """A draw comes when play has run out, and no sooner."""
    state, settings = step.after, step.settings
    if len(state.stacks) == step.capacity and not step.awaits_power:
        if settings.draws.full_board in AWARDS and not state.lines:
            return ending(state) in LETTERS
        return ending(state) is not None or settings.draws.full_board != "draw"
    can_repeat = settings.moves.pop or settings.board.clears_bottom_row
    return ending(state) != "draw" or can_repeat or len(state.lines) == 2 or step.is_played_out

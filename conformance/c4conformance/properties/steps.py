"""Properties of a step from one state to the next, in the order in which they take the blame."""

from c4conformance.properties.moment import (
    LETTERS,
    Moment,
    Property,
    View,
    count,
    ending,
    essence,
    letters_with_lines,
    stacks,
)
from c4reference.actions import Drop, Launch, Place, Pop, Settle


def _is_unchanged(moment: Moment, other: View) -> bool:
    return essence(moment.settings, other) == essence(moment.settings, moment.after)


def _result_is_final(moment: Moment) -> bool:
    if moment.action is None or ending(moment.before) not in LETTERS:
        return True
    if moment.action.type in ("undo", "open_release", "next_round"):
        return True
    same_board = len(stacks(moment.before)) == len(stacks(moment.after))
    return same_board and ending(moment.before) == ending(moment.after)


def _refusal_changes_nothing(moment: Moment) -> bool:
    if moment.steps[-1].ok:
        return True
    if _could_forfeit(moment):
        return stacks(moment.before) == stacks(moment.after)
    return _is_unchanged(moment, moment.before)


def _could_forfeit(moment: Moment) -> bool:
    action, settings = moment.action, moment.settings
    if not isinstance(action, Drop) or ending(moment.before) or not settings.moves.drop:
        return False
    if not 0 <= action.column < settings.board.columns:
        return settings.faults.bad_column == "forfeit"
    is_full = ("", action.column, settings.board.rows - 1) in stacks(moment.before)
    return is_full and settings.faults.column_full == "forfeit"


def _undo_goes_back(moment: Moment) -> bool:
    if not moment.accepted("undo"):
        return True
    depth = 1
    for earlier in moment.earlier():
        depth += earlier.accepted("undo") - earlier.accepted("drop", "place")
        if depth == 0:
            return _is_unchanged(moment, earlier.before)
    return False


def _column(state: View, column: int) -> str:
    """From the top."""
    return "".join(row[column] for row in state["board"])


def _pop_shifts_column(moment: Moment) -> bool:
    if not isinstance(moment.action, Pop) or not moment.accepted("pop"):
        return True
    columns = range(moment.settings.board.columns)
    before = [_column(moment.before, column) for column in columns]
    fallen = ["." + c[:-1] if n == moment.action.column else c for n, c in enumerate(before)]
    return fallen == [_column(moment.after, column) for column in columns]


def _flip_reverses_column(moment: Moment) -> bool:
    action = moment.action
    if not isinstance(action, Place) or action.flip is None or not moment.accepted("place"):
        return True
    top = moment.settings.board.rows - 1
    turned_back = {
        (surface, column, top - row if column == action.flip else row): disc
        for (surface, column, row), disc in stacks(moment.after).items()
    }
    placed = turned_back.pop(("", *action.space), None)
    return placed is not None and turned_back == stacks(moment.before)


def _one_disc(moment: Moment) -> bool:
    added = len(stacks(moment.after)) - len(stacks(moment.before))
    return not moment.accepted("drop", "place") or added <= 1


def _grid_holds_discs(moment: Moment) -> bool:
    return not moment.accepted("drop") or bool(stacks(moment.after))


def _discs_stay(moment: Moment) -> bool:
    if not moment.accepted("drop", "place") or getattr(moment.action, "flip", None) is not None:
        return True
    return stacks(moment.before).items() <= stacks(moment.after).items()


def _mover(moment: Moment) -> str | None:
    """The letter of the one disc that a step added or took away."""
    changes = {one: count(moment.after, one) - count(moment.before, one) for one in "RY"}
    moved = [letter for letter, change in changes.items() if change]
    return moved[0] if len(moved) == 1 else None


def _first_mover(moment: Moment) -> bool:
    first = moment.settings.turns.first
    if moment.action is None:
        return bool(moment.after.get("turn", first) == first)
    if not moment.accepted("drop", "place") or any(step.ok for step in moment.steps[1:-1]):
        return True
    return _mover(moment) in (None, LETTERS[first])


def _colours_alternate(moment: Moment) -> bool:
    settings = moment.settings
    may_pass = settings.moves.pop and "unlimited" not in settings.supply.values()
    if may_pass or not moment.accepted("drop", "place", "pop") or _mover(moment) is None:
        return True
    previous = next(moment.earlier(), None)
    if previous is None or not previous.accepted("drop", "place", "pop"):
        return True
    return _mover(previous) != _mover(moment)


def _one_checker(moment: Moment) -> bool:
    action = moment.action
    if not isinstance(action, Launch | Settle) or not moment.steps[-1].ok:
        return True
    before, own = stacks(moment.before), (action.tray, *(action.space or ()))
    return all(
        sorted(stack) == sorted(before.get(space, "") + LETTERS[action.player] * (space == own))
        for space, stack in stacks(moment.after).items()
    )


def _clearing_makes_no_line(moment: Moment) -> bool:
    if not moment.accepted("choose"):
        return True
    before, after = (letters_with_lines(moment.settings, s) for s in (moment.before, moment.after))
    return after <= before


def _scores_never_fall(moment: Moment) -> bool:
    before, after = moment.before.get("score", {}), moment.after.get("score", {})
    return all(after[player] >= before[player] for player in LETTERS if before)


PROPERTIES = (
    Property("result-is-final", "After a win, no move changes the game.", _result_is_final, True),
    Property(
        "refusal-changes-nothing",
        "A refusal leaves the state as it was.",
        _refusal_changes_nothing,
        True,
    ),
    Property("undo-goes-back", "Undo restores the state before the move.", _undo_goes_back, True),
    Property(
        "pop-shifts-column", "A pop moves its own column down by one.", _pop_shifts_column, True
    ),
    Property(
        "flip-reverses-column", "A flip reverses its own column.", _flip_reverses_column, True
    ),
    Property("one-disc", "A move adds no more than one disc.", _one_disc, True),
    Property("grid-holds-discs", "A drop never leaves the grid empty.", _grid_holds_discs, True),
    Property("discs-stay", "A move leaves the other discs where they are.", _discs_stay, True),
    Property("first-mover", "The starter makes the first move.", _first_mover, True),
    Property("colours-alternate", "No colour moves twice running.", _colours_alternate, True),
    Property("one-checker", "A landing adds its own checker, in its own space.", _one_checker),
    Property("clearing-makes-no-line", "Emptying spaces makes no line.", _clearing_makes_no_line),
    Property("scores-never-fall", "No score ever falls.", _scores_never_fall),
)

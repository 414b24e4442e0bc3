"""These properties hold of a step on any kind of board.

If a `decisive` property fails on a wrong board, that settles which rule is blamed.
"""

from c4conformance.properties.observed import AWARDS, LETTERS, LastStep, PropertyList, ending
from c4reference import actions
from c4reference.actions import Drop, Load, NextRound, OpenRelease, Place, Redo, Swap, Undo

PROPERTIES = PropertyList()
SERVICE_PROPERTIES = PropertyList()
"""These test features that only programs have, such as copy and load. If one fails together with
a property of the board's family, the family's property is blamed."""


@PROPERTIES.add("result-is-final", decisive=True)
def _result_is_final(step: LastStep) -> bool:
    """After a win, no move changes the game."""
    if step.action is None or ending(step.before) not in LETTERS:
        return True
    if isinstance(step.action, Undo | OpenRelease | NextRound | Load):
        return True
    has_as_many_stacks = len(step.before.stacks) == len(step.after.stacks)
    return has_as_many_stacks and ending(step.before) == ending(step.after)


@PROPERTIES.add("refusal-changes-nothing", decisive=True)
def _refusal_changes_nothing(step: LastStep) -> bool:
    """A refusal leaves the state as it was."""
    if step.ok:
        return True
    if _could_forfeit(step):
        return step.before.stacks == step.after.stacks
    return step.before.normalised == step.after.normalised


def _could_forfeit(step: LastStep) -> bool:
    """Say whether the refused action is of a kind that loses the game here."""
    action, settings = step.action, step.settings
    if isinstance(action, Swap) and settings.moves.swap and not ending(step.before):
        return settings.faults.bad_swap == "forfeit"
    if not isinstance(action, Drop) or ending(step.before) or not settings.moves.drop:
        return False
    if not 0 <= action.column < settings.board.columns:
        return settings.faults.bad_column == "forfeit"
    taken = step.before.stacks.keys() | step.blocked
    is_full = all(("", action.column, row) in taken for row in range(settings.board.rows))
    return is_full and settings.faults.column_full == "forfeit"


@PROPERTIES.add("undo-goes-back", Undo, decisive=True)
def _undo_goes_back(step: LastStep) -> bool:
    """Undo restores the state before the move."""
    return _reverses(step, Undo, (Drop, Place, Redo))


def _reverses(
    step: LastStep, kind: type[actions.Action], opposites: tuple[type[actions.Action], ...]
) -> bool:
    """Say whether the state is as before the latest opposite action that was still in force."""
    depth = 1
    for earlier in step.earlier():
        depth += earlier.accepted(kind) - earlier.accepted(*opposites)
        if depth == 0:
            return earlier.before.normalised == step.after.normalised
    return False


@PROPERTIES.add("first-mover")
def _first_mover(step: LastStep) -> bool:
    """The starter makes the first move."""
    first = step.settings.turns.first
    if step.action is None:
        return bool(step.after.get("turn", first) == first)
    if not step.accepted(Drop, Place) or any(seen.ok for seen in step.seen[1:-1]):
        return True
    return step.mover in (None, LETTERS[first])


@PROPERTIES.add("scores-never-fall")
def _scores_never_fall(step: LastStep) -> bool:
    """No score ever falls."""
    before, after = step.before.get("score", {}), step.after.get("score", {})
    return all(after[player] >= before[player] for player in LETTERS if before)


@PROPERTIES.add("pieces-conserved")
def _pieces_conserved(step: LastStep) -> bool:
    """A player's pieces in the supply, in spaces, loose and removed add up to the set."""
    state = step.after
    removes = any(power.clears for power in step.settings.powers.values())
    is_complete = "supply" in state and "loose" in state and ("removed" in state or not removes)
    for player, letter in LETTERS.items():
        seen = state.count(letter) - step.setup_count(letter)
        seen += sum(state.get("supply", {}).get(player, {}).values())
        seen += sum(loose["player"] == player for loose in state.get("loose", ()))
        seen += state.get("removed", {}).get(player, 0)
        owned = step.starting_supply(player)
        if seen > owned or (is_complete and seen < owned):
            return False
    return True


def _line_winner(step: LastStep, letter: str) -> str:
    """Return the letter of the player who wins when the player `letter` has a line."""
    return letter if step.settings.lines.maker == "wins" else "RY".replace(letter, "")


@PROPERTIES.add("win-has-line")
def _win_has_line(step: LastStep) -> bool:
    """A brute-force scan finds the winner's line."""
    winner = LETTERS.get(ending(step.after))
    if winner is None or not step.ok or ending(step.before):
        return True
    if step.settings.draws.full_board in AWARDS and len(step.after.stacks) == step.capacity:
        return True
    return _line_winner(step, winner) in step.after.lines


@PROPERTIES.add("line-wins")
def _line_wins(step: LastStep) -> bool:
    """A line that a brute-force scan finds has won."""
    if step.settings.lines.win == "call" or step.awaits_power:
        return True
    counts, winner = step.after.lines, LETTERS.get(ending(step.after))
    if step.settings.lines.win == "most":
        if not step.is_played_out:
            return not (winner and step.accepted(Drop, Place))
        if counts["R"] == counts["Y"]:
            return not winner or step.settings.draws.full_board in AWARDS
    elif len(counts) != 1:
        return not counts or ending(step.after) is not None
    return winner == _line_winner(step, max(counts, key=counts.__getitem__))


@SERVICE_PROPERTIES.add("copy-is-the-same", actions.Copy)
def _copy_is_the_same(step: LastStep) -> bool:
    """A copy has the original's state."""
    return step.before.normalised == step.after.normalised


@SERVICE_PROPERTIES.add("another-is-new", actions.Another)
def _another_is_new(step: LastStep) -> bool:
    """A second game starts as the first did."""
    # Here `before` is the first game's opening state: see `LastStep.in_own_game`.
    return step.before.normalised == step.after.normalised


@SERVICE_PROPERTIES.add("games-keep-apart", actions.Switch)
def _games_keep_apart(step: LastStep) -> bool:
    """A game comes back as it was left."""
    # Here `before` is the last state of the game that comes back: see `LastStep.in_own_game`.
    return step.before.normalised == step.after.normalised


@SERVICE_PROPERTIES.add("suggestion-is-idle", actions.Suggest)
def _suggestion_is_idle(step: LastStep) -> bool:
    """A suggestion changes nothing."""
    return step.before.normalised == step.after.normalised


@SERVICE_PROPERTIES.add("load-takes-it-up")
def _load_takes_the_position(step: LastStep) -> bool:
    """A load gives its position, unfinished."""
    action, state = step.action, step.after
    if not isinstance(action, Load) or not step.ok:
        return True
    is_taken = tuple(state["board"]) == action.board and state.get("turn") in (None, action.turn)
    return is_taken and not ending(state)


@SERVICE_PROPERTIES.add("redo-goes-forward", Redo)
def _redo_goes_forward(step: LastStep) -> bool:
    """Redo restores the state before the undo."""
    return _reverses(step, Redo, (Undo,))

"""These are the faults that the rows of `mutants.yaml` name. A row's `text` says what one does."""

from msgspec.structs import replace

from c4conformance.mutants.kit import Play, Wrong, reopened
from c4reference import game
from c4reference.actions import Pop
from c4reference.mechanics.lines import lines_of
from c4reference.model import Owed, State


def _with_disc_kept(play: Play) -> State:
    kept = play.after.side(play.mover).kept + 1
    return replace(play.after.with_side(play.mover, kept=kept), owed=None)


def keeps_for_any_line(play: Play) -> Wrong:
    return _with_disc_kept(play) if lines_of(play.before, play.mover) else None


def keeps_for_wrapped_diagonal(play: Play) -> Wrong:
    layout, control, popped = play.game.layout, play.before.control, play.action.column
    rows = range(play.game.settings.lines.length)
    for across in (1, -1):
        spaces = [((popped + row * across) % layout.columns, row) for row in rows]
        if all(control[layout.index(space)] == control[popped] for space in spaces):
            return _with_disc_kept(play)
    return None


def pops_on(play: Play) -> Wrong:
    winner = play.before.result
    if not isinstance(play.action, Pop) or winner is None or winner == "draw":
        return None
    outcome = game.apply(reopened(play.before, winner), play.action)
    return outcome if outcome.ok else None


def drops_a_kept_disc(play: Play) -> Wrong:
    owed = Owed("put_back", play.mover, play.game.kinds[0], play.action.column)
    holding = replace(play.before, owed=owed)
    return game.perform(holding, play.action) if play.has_one_error else None

"""These are the faults that the rows of `mutants.yaml` name. A row's `text` says what one does."""

from msgspec.structs import replace

from c4conformance.mutants.faults import ignores, refuses
from c4conformance.mutants.kit import Play, Wrong, reopened
from c4reference import game
from c4reference.actions import OPPONENT
from c4reference.mechanics.pieces import free_row, restack, resupply
from c4reference.model import LETTER, Owed

_DISCS_IN_THE_BOX = 21


def counts_plain_discs(play: Play) -> Wrong:
    moves = [player for _, player in play.before.history].count(play.mover)
    return refuses(play, "no_such_checker") if moves >= _DISCS_IN_THE_BOX else None


def gives_power_back(play: Play) -> Wrong:
    """Give the opponent's spent checker of this kind back, as if the power had removed it."""
    opponent, kind = OPPONENT[play.mover], play.action.checker
    return None if play.after.left(opponent, kind) else resupply(play.after, opponent, +1, kind)


def forgets_power(play: Play) -> Wrong:
    outcome = game.apply(replace(play.before, owed=None), play.action)
    return outcome if outcome.ok else None


def waits_for_power(play: Play) -> Wrong:
    owed = Owed("power", play.mover, play.action.checker, 0)
    return replace(reopened(play.after, play.mover), owed=owed)


def spares_own_discs(play: Play) -> Wrong:
    spaces, letter = play.game.layout.column(play.action.column), LETTER[play.mover]
    own = sum(play.before.stacks[index] == letter for index in spaces)
    return restack(play.after, dict.fromkeys(spaces[: own + 1], letter))


def stays_where_it_landed(play: Play) -> Wrong:
    spaces = play.game.layout.column(play.action.column)
    row = min(free_row(play.before, play.action.column), len(spaces) - 1)
    return restack(play.after, {spaces[0]: ""} | {spaces[row]: LETTER[play.mover]})


def pops_any_disc(play: Play) -> Wrong:
    layout, space = play.game.layout, play.action.space
    is_disc = space and layout.holds(space) and play.before.stacks[layout.index(space)]
    return ignores(play) if is_disc else None

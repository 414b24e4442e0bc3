"""These are the faults that the rows of `mutants.yaml` name. A row's `text` says what one does."""

from collections.abc import Iterable

from msgspec.structs import replace

from c4conformance.mutants.faults import as_if, ignores, keeps_turn
from c4conformance.mutants.kit import Play, Wrong, accepted, won
from c4reference import game
from c4reference.actions import AXES, OPPONENT, PLAYERS, Launch
from c4reference.mechanics.launch import Launching
from c4reference.mechanics.pieces import restack, resupply
from c4reference.mechanics.tray_powers import area, clear
from c4reference.model import LETTER, Loose, Owed, Step

# Setting up


def starts_with_loose_checker(play: Play) -> Wrong:
    return replace(play.after, loose=(Loose("top", "red", "normal"),))


def takes_zero_for_default(play: Play) -> Wrong:
    return play.after.with_side("red", supply=tuple(left or 1 for left in play.after.red.supply))


def last_teammate_starts(play: Play) -> Wrong:
    return play.after.with_side("red", launcher=play.after.game.settings.turns.teams.red - 1)


# Launching


def _landing(play: Play) -> int:
    """Return the space of the checker that has just landed, or whose power was waiting."""
    if play.before.pending and not play.action.target.tray:
        return play.before.pending.index
    return play.game.layout.index(play.action.target.space, play.action.target.tray)


def loses_checker(play: Play) -> Wrong:
    if not isinstance(play.action, Launch):  # A checker in the air during a call can miss too.
        return None
    return resupply(play.after, play.mover, -1, play.action.checker)


def conjures_checker(play: Play) -> Wrong:
    if not play.has_one_error or play.action.kind not in play.game.kinds:
        return None
    return game.apply(resupply(play.before, play.mover, +1, play.action.kind), play.action)


def keeps_top_three(play: Play) -> Wrong:
    index = _landing(play)
    return restack(play.after, {index: play.after.stacks[index][-3:]})


def level_goes_to_newcomer(play: Play) -> Wrong:
    index, control = _landing(play), play.after.control
    return replace(play.after, control=control[:index] + LETTER[play.mover] + control[index + 1 :])


def passes_launcher(play: Play) -> Wrong:
    step = Step.begin(replace(play.after, owed=None), play.action, [])
    Launching.pass_launcher(step, play.mover)
    return replace(step.state, owed=play.after.owed)


def wraps_at_reds_size(play: Play) -> Wrong:
    holder = (play.before.yellow.launcher + 1) % play.game.settings.turns.teams.red
    return play.after.with_side("yellow", launcher=holder) if play.mover == "yellow" else None


# Lines and scores


def merges_trays(play: Play) -> Wrong:
    layout, length = play.game.layout, play.game.settings.lines.length
    tray_size, letter = layout.columns * layout.rows, LETTER[play.mover]
    owned = {index % tray_size for index, owner in enumerate(play.after.control) if owner == letter}
    for track in layout.tracks:
        for first in range(len(track.spaces) - length + 1):
            if owned.issuperset(track.spaces[first : first + length]):
                return won(play.after, play.mover, track.spaces)
    return None


def believes_call(play: Play) -> Wrong:
    letter = LETTER[play.mover]
    owned = [index for index, owner in enumerate(play.before.control) if owner == letter]
    if len(owned) < play.game.settings.lines.length:
        return None
    return accepted(won(play.before, play.mover, owned))


def bottom_tray_loses(play: Play) -> Wrong:
    if play.game.layout.surface(play.after.lines[0].spaces[0]) != "bottom":
        return None
    return replace(play.after, result=OPPONENT[play.mover], round_result=OPPONENT[play.mover])


def scores_every_line(play: Play) -> Wrong:
    settings, winner = play.game.settings, play.after.lines[0].player
    score = play.before.side(winner).score
    for line in play.after.lines:
        score += settings.board.surfaces[play.game.layout.surface(line.spaces[0])].points
    result = winner if score >= (settings.rounds.target or 0) else None
    return replace(play.after.with_side(winner, score=score), result=result)


# Powers


def goes_again(play: Play) -> Wrong:
    return keeps_turn(play) if play.game.settings.powers[play.action.checker].again else None


def acts_on_settling(play: Play) -> Wrong:
    power, index = play.game.settings.powers[play.action.checker], _landing(play)
    if play.after.round_result or not power.clears:
        return None
    if power.needs_choice:
        owed = Owed("power", play.mover, play.action.checker, index)
        return replace(play.after, owed=owed, turn=play.mover)
    return clear(play.after, area(play.game, power.clears, index, None))


def hands_removed_back(play: Play) -> Wrong:
    state = play.after
    for player in PLAYERS:
        taken = state.side(player).removed - play.before.side(player).removed
        state = resupply(state, player, taken)
    return state


def keeps_removed_out(play: Play) -> Wrong:
    state, plain = play.after, play.game.kinds[0]
    for player in PLAYERS:
        lost = min(play.before.side(player).removed, int(state.left(player, plain)))
        state = resupply(state, player, -lost)
    return state


def swaps_axes(play: Play) -> Wrong:
    return as_if(play, {"axis": AXES[1 - AXES.index(play.action.axis)]})


def erases_anywhere(play: Play) -> Wrong:
    return ignores(play) if play.action.space else None


# Powers that empty the wrong spaces


def _true_area(play: Play) -> list[int]:
    pending = play.before.pending
    shape = play.game.settings.powers[pending.checker if pending else play.action.checker].clears
    assert shape is not None
    return area(play.game, shape, _landing(play), play.action if pending else None)


def _clears(play: Play, spaces: Iterable[int]) -> Wrong:
    """Empty these spaces instead of the correct ones."""
    index, state = _landing(play), play.after
    wrong = clear(restack(play.before, {index: state.stacks[index]}), spaces)
    for player in PLAYERS:
        state = state.with_side(player, removed=wrong.side(player).removed)
    return replace(state, stacks=wrong.stacks, control=wrong.control)


def spares_own_spaces(play: Play) -> Wrong:
    control, letter = play.before.control, LETTER[play.mover]
    return _clears(play, [index for index in _true_area(play) if control[index] != letter])


def spares_last_space(play: Play) -> Wrong:
    return _clears(play, _true_area(play)[:-1])


def clears_own_space(play: Play) -> Wrong:
    return _clears(play, [*_true_area(play), _landing(play)])


def clears_all_touching(play: Play) -> Wrong:
    return _clears(play, area(play.game, "touching", _landing(play), None))


def clears_both_trays(play: Play) -> Wrong:
    layout = play.game.layout
    spaces = [layout.space(index) for index in _true_area(play)]
    return _clears(play, [layout.index(at, tray) for at in spaces for tray in layout.surfaces])


def clears_within_square(play: Play) -> Wrong:
    layout = play.game.layout
    side = min(layout.columns, layout.rows)
    return _clears(play, [index for index in _true_area(play) if max(layout.space(index)) < side])


def clears_past_side(play: Play) -> Wrong:
    layout, landing, spaces = play.game.layout, _landing(play), _true_area(play)
    for index in (landing - 1, landing + 1):
        if 0 <= index < layout.size and layout.surface(index) == layout.surface(landing):
            spaces.append(index)
    return _clears(play, spaces)


def clears_negative_indices(play: Play) -> Wrong:
    layout, (column, row) = play.game.layout, play.action.space
    wrapped = ((column - 1) % layout.columns, row), (column, (row - 1) % layout.rows)
    extra = [layout.index(space, play.action.tray) for space in wrapped]
    return _clears(play, _true_area(play) + extra)

"""These are the faults that a mutant of any family can have.

Each takes a `Play` and, if the mutant's row gives one, an argument. The row's `text` says what
the fault looks like to a player.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from c4conformance.mutants.kit import Play, Wrong, accepted, ended, play_under, reopened, won
from c4reference import game
from c4reference.actions import OPPONENT, PLAYERS
from c4reference.events import ErrorCode
from c4reference.layout import Track
from c4reference.mechanics.pieces import restack
from c4reference.model import LETTER, NOBODY, Outcome, Result, Side, State

# Accepting and refusing


def ignores(play: Play) -> Wrong:
    """Ignore the error of an illegal action, and carry the action out, if it has only one."""
    return game.perform(play.before, play.action) if play.has_one_error else None


def accepts(play: Play) -> Wrong:
    """Say that a refused action is accepted, and change nothing."""
    return accepted(play.before)


def refuses(play: Play, code: str) -> Wrong:
    return Outcome(False, play.before, (ErrorCode(code),), ())


def as_if(play: Play, fields: dict[str, Any]) -> Wrong:
    """Play the action as if it had these fields."""
    return game.apply(play.before, replace(play.action, **fields))


def under(play: Play, settings: dict[str, Any]) -> Wrong:
    """Play this one action under other settings."""
    return play_under(settings, play.before, play.action)


def wraps_space(play: Play) -> Wrong:
    """Take a space that is off the board for the one at the other side, if that is legal."""
    columns, rows = play.game.layout.columns, play.game.layout.rows
    wrapped = play.action.mapped(lambda space: (space[0] % columns, space[1] % rows))
    outcome = game.apply(play.before, wrapped)
    return outcome if outcome.ok else None


def second_time_is_enough(play: Play) -> Wrong:
    """Grant a claimed draw if the position has occurred once before."""
    state = play.before
    is_repeat = (state.control, state.turn) in state.history
    return ignores(play) if is_repeat and play.game.settings.draws.repetition == "claim" else None


# Fields of the state. A name such as `score` means both players', and `red.score` only red's.


def keeps(play: Play, names: list[str]) -> Wrong:
    """Leave these fields as they were before the action."""
    state = play.after
    for name in names:
        for side, field in _fields_named(name):
            old_holder = getattr(play.before, side) if side else play.before
            state = _with_field(state, side, field, getattr(old_holder, field))
    return state


def sets(play: Play, values: dict[str, Any]) -> Wrong:
    """Give these fields these values."""
    state = play.after
    for name, value in values.items():
        for side, field in _fields_named(name):
            state = _with_field(state, side, field, () if value == [] else value)
    return state


def _fields_named(name: str) -> list[tuple[str, str]]:
    """Return (player, field) for each field that a name means. The player is "" for a State's."""
    side, _, field = name.rpartition(".")
    if not side and field in Side.__struct_fields__:
        return [(player, field) for player in PLAYERS]
    return [(side, field)]


def _with_field(state: State, side: str, field: str, value: object) -> State:
    if side:
        field, value = side, replace(getattr(state, side), **{field: value})
    return replace(state, **{field: value})


def adds_one_to(play: Play, field: str) -> Wrong:
    """Add one to a field of the mover's `Side`, such as `score`."""
    count = getattr(play.after.side(play.mover), field)
    return play.after.with_side(play.mover, **{field: count + 1})


def both_score(play: Play) -> Wrong:
    state = play.after
    for player in PLAYERS:
        state = state.with_side(player, score=state.side(player).score + 1)
    return state


def leaves_a_hole(play: Play) -> Wrong:
    """Take a popped disc out, and leave those above it where they were."""
    layout, target = play.game.layout, play.action.target
    column = {index: play.before.stacks[index] for index in layout.column(target.column)}
    popped = layout.index((target.column, target.row or 0))
    return None if play.after.result else restack(play.after, column | {popped: ""})


# Turns


def keeps_turn(play: Play) -> Wrong:
    return replace(play.after, turn=play.mover) if play.before.turn and play.after.turn else None


def passes_turn(play: Play) -> Wrong:
    return replace(play.after, turn=OPPONENT[play.mover]) if play.after.turn else None


def flips_turn(play: Play) -> Wrong:
    """Give the turn to whichever player should not have it."""
    return replace(play.after, turn=OPPONENT[play.after.turn]) if play.after.turn else None


def loser_starts(play: Play) -> Wrong:
    winner = play.before.round_result
    if winner is None or winner == "draw":
        return None
    return replace(play.after, starter=OPPONENT[winner], turn=OPPONENT[winner])


def keeps_starter(play: Play) -> Wrong:
    return replace(play.after, starter=play.before.starter, turn=play.before.starter)


# Endings


def wins(play: Play) -> Wrong:
    return ended(play.after, play.mover)


def ends_as(play: Play, result: Result) -> Wrong:
    return ended(play.after, result, play.after.lines)


def plays_on(play: Play) -> Wrong:
    """Go on with a round that has just ended."""
    return reopened(play.after, play.before.turn and OPPONENT[play.before.turn])


def overlooks(play: Play) -> Wrong:
    """Play the action as if there were no such thing as a line."""
    return under(play, {"lines.directions": {}, "lines.squares": False})


# False lines


def counts_past(play: Play, what: str) -> Wrong:
    """Count along each track, and do not reset the count at an "empty" or "opposing" space."""
    skipped = NOBODY if what == "empty" else LETTER[OPPONENT[play.mover]]
    return wins_along(play, [track.spaces for track in play.game.layout.tracks], skipped)


def joins_tracks(play: Play, directions: list[str]) -> Wrong:
    """Carry the count on from the end of each track to the start of the next."""
    paths = []
    for direction in directions:
        paths.append([index for track in _tracks(play, direction) for index in track.spaces])
    return wins_along(play, paths)


def bends_into_ring(play: Play, direction: str) -> Wrong:
    """Carry the count on from the end of each track to its own start."""
    return wins_along(play, [[*track.spaces, *track.spaces] for track in _tracks(play, direction)])


def wins_along(play: Play, paths: Iterable[Sequence[int]], skipped: str = "") -> Wrong:
    """Let the mover win by a run along any of these paths. `skipped` does not break a run."""
    control, letter = play.after.control, LETTER[play.mover]
    for path in paths:
        run: list[int] = []
        for index in path:
            if control[index] == letter:
                run.append(index)
            elif control[index] != skipped:
                run = []
            if len(run) == play.game.settings.lines.length:
                return won(play.after, play.mover, run)
    return None


def _tracks(play: Play, direction: str) -> list[Track]:
    return [track for track in play.game.layout.tracks if track.direction == direction]

"""Checkers coming down on trays, whose spaces hold stacks."""

from msgspec.structs import replace

from c4reference.actions import OPPONENT, Launch, Player, Settle
from c4reference.mechanics.lines import find_lines
from c4reference.mechanics.pieces import has_pieces, restack, resupply
from c4reference.model import LETTER, NOBODY, Events, Loose, State


def launch(state: State, action: Launch, events: Events) -> tuple[State, int | None]:
    """Bring a checker down where the action says. Also gives its space, if it is in one."""
    events.append("launched")
    _note_sides(state, action.player, events)
    if state.extra_launch:
        events.append("extra_launch")
        state = replace(state, extra_launch=False)
    _note_kind(state, action.checker, events)
    if action.tray is None:
        events.append("missed")
        return state, None
    state = resupply(state, action.player, action.checker, -1)
    if action.space is None:
        events.append("loose")
        loose = Loose(action.tray, action.player, action.checker)
        return replace(state, loose=tuple(sorted((*state.loose, loose)))), None
    events.append("landed")
    index = state.game.layout.index(action.space, action.tray)
    return _stack(state, action.player, index, events), index


def settle(state: State, action: Settle, events: Events) -> tuple[State, int]:
    events.append("settled")
    if state.turn == OPPONENT[action.player]:
        events.append("out_of_turn")
    _note_kind(state, action.checker, events)
    loose = list(state.loose)
    loose.remove(Loose(action.tray, action.player, action.checker))
    index = state.game.layout.index(action.space, action.tray)
    return _stack(replace(state, loose=tuple(loose)), action.player, index, events), index


def _note_sides(state: State, player: Player, events: Events) -> None:
    teams = state.game.settings.turns.teams
    if teams.red != teams.yellow:
        events.append("unequal_teams")
    if not has_pieces(state, OPPONENT[player]):
        events.append("opponent_out")


def _note_kind(state: State, checker: str, events: Events) -> None:
    if checker in state.game.settings.powers:
        events.append("power_checker")


def _stack(state: State, player: Player, index: int, events: Events) -> State:
    after = restack(state, {index: state.stacks[index] + LETTER[player]})
    if not state.stacks[index]:
        return after
    events.append("stacked")
    was, now = state.control[index], after.control[index]
    if now == NOBODY:
        events.append("level")
    elif now != LETTER[player]:
        events.append("outnumbered")
    elif now != was:
        events.append("taken")
    if now != was and any(index in line.spaces for line in find_lines(state, index)):
        events.append("line_covered")
    return after

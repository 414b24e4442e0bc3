"""Make the pictures of a game on the reference, with what each move did marked on them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.present.drawing.board import GRID, Spot, spot_of
from c4conformance.present.drawing.picture import Checker, Highlight, Picture
from c4reference.actions import Action, Choose, DropPower, Launch, Pop, Settle
from c4reference.events import Event
from c4reference.mechanics.lines import find_lines, lines_through
from c4reference.mechanics.tray_powers import area
from c4reference.model import LETTER, Line, Outcome, State
from c4reference.protocol.fields import view


def state_picture(state: State, powers: Sequence[Checker] = ()) -> Picture:
    """Make the picture of a reference state. `powers` are the Power Checkers in its spaces."""
    loose = []
    for checker in state.loose:
        power = ""
        if checker.checker in state.game.settings.powers:
            power = state.game.edition.kind_name(checker.checker)
        loose.append(Checker(checker.tray, None, LETTER[checker.player], power))
    picture = Picture.of_reply(view(state), _line_spots(state, state.lines))
    return replace(picture, checkers=(*powers, *loose))


def game_pictures(actions: Sequence[Action], trace: Sequence[Outcome]) -> list[Picture]:
    """Make the pictures of a game's start and of each of its moves."""
    pictures = [_outcome_picture(trace[0], ())]
    for action, previous, outcome in zip(actions, trace, trace[1:], strict=False):
        pictures.append(move_picture(previous.state, action, outcome, pictures[-1]))
    return pictures


def move_picture(before: State, action: Action, outcome: Outcome, last: Picture) -> Picture:
    """Make the picture of one move.

    A state forgets which checkers had a power, so those are carried over from the `last` picture.
    """
    powers = [checker for checker in last.checkers if checker.space is not None]
    if not outcome.ok:
        # A choice names no tray: it applies to the tray where the Power Checker landed.
        surface = spot_of(before.game, before.pending.index)[0] if before.pending else GRID
        tried = Highlight.of([action.target], "what was tried", surface)
        return replace(state_picture(outcome.state, powers), highlight=tried)

    after = _outcome_picture(outcome, _powers_after(powers, action, outcome))
    if leaving := _leaving_discs(before, action, outcome):
        highlight = Highlight(leaving, meaning="what leaves the grid")
        earlier = replace(state_picture(before, powers), highlight=highlight)
        if isinstance(action, Pop):
            lines = _line_spots(before, lines_through(before, action.column))
            earlier = replace(earlier, lines=lines)
        return replace(after, before=earlier)
    played = _played_spots(before, outcome.state)
    highlight = Highlight(played, meaning="what the move changed", yields_to_line=True)
    return replace(after, highlight=highlight, cleared=_cleared_area(before, action, outcome))


def trays_in_use(case: Case, start: State) -> set[str]:
    """Name the trays that a game touches. A picture leaves out the rest, and so can be larger."""
    named = {action.target.tray for action in case.actions}
    return {tray for tray in start.game.layout.surfaces if tray in named}


def _outcome_picture(outcome: Outcome, powers: Sequence[Checker]) -> Picture:
    """Make the picture of an outcome. It also marks lines that matter but have not won."""
    picture = state_picture(outcome.state, powers)
    if Event.BOTH_LINES in outcome.events or Event.LINE_STANDS in outcome.events:
        return replace(picture, lines=_line_spots(outcome.state, find_lines(outcome.state)))
    return picture


def _line_spots(state: State, lines: Iterable[Line]) -> list[list[Spot]]:
    return [_spots(state, line.spaces) for line in lines]


def _spots(state: State, indexes: Iterable[int]) -> list[Spot]:
    return [spot_of(state.game, index) for index in indexes]


def _played_spots(before: State, after: State) -> list[Spot]:
    """List the spaces that a move has put a piece in, or from which a chosen power acts."""
    if before.pending and not after.pending and before.game.settings.on_trays:
        return _spots(before, [before.pending.index])
    changed = [index for index, stack in enumerate(after.stacks) if stack != before.stacks[index]]
    return _spots(after, [index for index in changed if after.stacks[index]])


def _cleared_area(before: State, action: Action, outcome: Outcome) -> dict[Spot, str]:
    """Return the spaces that a launched power has just emptied, with what each one held."""
    if Event.CLEARED not in outcome.events:
        return {}
    game = before.game
    if isinstance(action, Launch) and action.space:
        kind, landing, choice = action.checker, game.layout.index(action.space, action.tray), None
    else:
        assert before.pending is not None
        assert isinstance(action, Choose)
        kind, landing, choice = before.pending.checker, before.pending.index, action
    clears = game.settings.powers[kind].clears
    assert clears is not None
    indexes = area(game, clears, landing, choice)
    return {spot_of(game, index): before.stacks[index] for index in indexes}


def _leaving_discs(before: State, action: Action, outcome: Outcome) -> list[Spot]:
    """List the discs that leave a grid for a reason that the next position does not show."""
    events = outcome.events
    if isinstance(action, Pop) and (Event.KEPT in events or Event.HELD in events):
        return [(GRID, action.column, 0)]
    if isinstance(action, DropPower) and Event.SANK in events:
        column = before.game.layout.column(action.column)
        return _spots(before, [index for index in column if before.stacks[index]])
    if isinstance(action, Choose) and action.space and Event.POPPED_OPPOSING in events:
        return [(GRID, *action.space)]
    return []


def _powers_after(powers: list[Checker], action: Action, outcome: Outcome) -> list[Checker]:
    """Follow the Power Checkers in the spaces through one accepted move."""
    state = outcome.state
    edition, layout = state.game.edition, state.game.layout
    match action:
        case Launch(player, kind, tray, space) | Settle(player, kind, tray, space):
            if tray and space and kind in state.game.settings.powers:
                powers = [*powers, Checker(tray, space, LETTER[player], edition.kind_name(kind))]
        case DropPower(kind, column):
            if Event.SANK in outcome.events:
                powers = [old for old in powers if old.space and old.space[0] != column]
            top = max(index for index in layout.column(column) if state.stacks[index])
            dropped = Checker(GRID, layout.space(top), state.stacks[top], edition.kind_name(kind))
            powers = [*powers, dropped]
        case Choose(space=(column, row)) if Event.POPPED_OPPOSING in outcome.events:
            powers = [_after_pop(old, column, row) for old in powers if old.space != (column, row)]

    remaining = []
    for checker in powers:
        assert checker.space is not None
        tray = None if checker.surface == GRID else checker.surface
        if checker.letter in state.stacks[layout.index(checker.space, tray)]:
            remaining.append(checker)
    return remaining


def _after_pop(checker: Checker, column: int, row: int) -> Checker:
    """Return a checker as it lies once the disc in this column and row has been popped."""
    if checker.space and checker.space[0] == column and checker.space[1] > row:
        return checker._replace(space=(column, checker.space[1] - 1))
    return checker

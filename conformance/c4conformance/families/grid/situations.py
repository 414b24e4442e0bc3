"""These are the situations in which a game on a grid can end, with the threats among them."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain

from c4conformance.search import situation_kit
from c4conformance.search.situation_kit import Situation, of_event, refusal
from c4reference.actions import OPPONENT, Drop, Player
from c4reference.events import AnyEvent, ErrorCode, Event
from c4reference.game import apply
from c4reference.layout import DIRECTIONS, Layout
from c4reference.model import LETTER, NOBODY, Game, State
from c4reference.notation import column_name, space_name
from c4reference.settings import Settings

_Window = tuple[int, ...]
"""A window is as many spaces as make a line, by their indexes."""


def situations(game: Game) -> Iterator[Situation]:
    """Yield the situations on a grid that the game's settings allow."""
    settings = game.settings
    yield from situation_kit.endings(settings)
    moves = settings.moves
    text = "the disc that fills the grid wins"
    yield Situation("last-disc-win", text, {Event.LINE, Event.FULL})
    if moves.pop:
        yield Situation("pop-win", "a pop makes a winning line", {Event.POPPED, Event.LINE})
        yield of_event("repetition", Event.REPEATED)
    if moves.swap:
        yield of_event("swap", Event.SWAPPED)
        text = "a line ends a game whose first disc was taken over"
        yield Situation("win-after-swap", text, {Event.AFTER_SWAP, Event.LINE})
        text = "a game whose first disc was taken over is drawn"
        yield Situation("draw-after-swap", text, {Event.AFTER_SWAP, Event.DRAWN})
        yield refusal("bad-swap", "a swap comes too early or too late", ErrorCode.BAD_SWAP)
    if moves.flips != "none":
        yield Situation("flip-win", "a move that turns a column wins", {Event.FLIPPED, Event.LINE})
    if moves.pop or moves.flips != "none":
        yield of_event("both-lines", Event.BOTH_LINES)
        yield of_event("opponent-line", Event.OPPONENT_LINE)
    if moves.drop and settings.lines.win != "most" and not settings.lines.squares:
        yield from _threats(game)
    yield from _house_rule_situations(settings)
    yield situation_kit.MOVE_AFTER_WIN
    if moves.drop:
        yield situation_kit.FULL_COLUMN
        yield situation_kit.BAD_COLUMN
    if settings.turns.order == "alternate" and settings.features.player:
        yield situation_kit.OUT_OF_TURN
    if settings.features.row:
        text = "a disc is aimed at a space in mid-air"
        yield refusal("unsupported-space", text, ErrorCode.UNSUPPORTED_SPACE, "row")
    penalty = ("faults", "column_full")
    is_option = bool(game.edition.options_for(*penalty))
    if moves.drop and (is_option or settings.faults.column_full == "forfeit"):
        text = "a drop into a full column loses"
        events: set[AnyEvent] = {Event.REFUSED, Event.FORFEIT, ErrorCode.COLUMN_FULL}
        yield Situation("forfeit", text, events, settings=((penalty, "forfeit"),))


def _house_rule_situations(settings: Settings) -> Iterator[Situation]:
    for name, event, applies in (
        ("wrapped-line", Event.WRAPPED, settings.lines.wrap),
        ("square-win", Event.SQUARE, settings.lines.squares),
        ("overlong-run", Event.OVERLONG, settings.lines.exact),
        ("lines-counted", Event.LINES_COUNTED, settings.lines.win == "most"),
        ("full-grid-win", Event.AWARDED, settings.draws.full_board in ("starter", "second")),
    ):
        if applies:
            yield of_event(name, event)
    if settings.turns.barred:
        text = "the first disc is meant for a barred column"
        yield refusal("barred-column", text, ErrorCode.BARRED_COLUMN)


def _threats(game: Game) -> Iterator[Situation]:
    """Yield the situations, for a grid on which a dropped disc that makes a line ends the game."""
    dropped = {Event.DROPPED, Event.NO_WIN}
    text = "the player who has just moved is one disc short of a line"
    yield Situation("near-miss", text, dropped, tests=(partial(_name_window, 1, False),))
    if not game.settings.lines.wrap:
        text = "the player who has just moved would have a line if it could run round an edge"
        yield Situation("edge-wrap", text, dropped, tests=(partial(_name_window, 0, True),))
    if game.settings.lines.maker == "loses":
        return
    yield Situation("win-in-one", "the next player can win at once", dropped, tests=(_win_in_one,))
    text = "the next player cannot win at once, and only one column stops the other from doing so"
    yield Situation("forced-block", text, dropped, tests=(_forced_block,))


def _last_mover(state: State) -> Player | None:
    """Return the player who has just moved, or None if the game is over."""
    return OPPONENT[state.turn] if state.turn else None


def _held(state: State, player: Player | None, short_by: int, wrapped: bool) -> Iterator[_Window]:
    """Yield the windows in which the player, if any, has all but `short_by` of the spaces."""
    if player is None:
        return
    length = state.game.settings.lines.length
    for window in _windows(state.game.layout, length, wrapped):
        if [state.control[index] for index in window].count(LETTER[player]) == length - short_by:
            yield window


def _name_window(short_by: int, wrapped: bool, state: State) -> str | None:
    """Name the spaces of the first window that the last mover holds all but `short_by` of."""
    for window in _held(state, _last_mover(state), short_by, wrapped):
        return " ".join(space_name(state.game.layout.space(index)) for index in window)
    return None


@lru_cache(maxsize=16)
def _windows(layout: Layout, length: int, wrapped: bool) -> list[_Window]:
    """List the windows that lie on the grid or, if `wrapped`, those that wrap round an edge.

    A negative index wraps to the opposite side. An index in a flat list also gains a row or
    column.
    """
    columns, rows = layout.columns, layout.rows
    windows: dict[_Window, None] = {}
    for first in range(layout.size):
        column, row = layout.space(first)
        for across, up in DIRECTIONS.values():
            spaces = [(column + step * across, row + step * up) for step in range(length)]
            leaves_grid = not all(map(layout.holds, spaces))
            if leaves_grid != wrapped:
                continue
            by_negative_index = [(x % columns, y % rows) for x, y in spaces]
            in_flat_rows = [(x % columns, y + x // columns) for x, y in spaces]
            in_flat_columns = [(x + y // rows, y % rows) for x, y in spaces]
            for indexing in (by_negative_index, in_flat_rows, in_flat_columns):
                if all(map(layout.holds, indexing)) and len(set(indexing)) == length:
                    windows[tuple(map(layout.index, indexing))] = None
    return list(windows)


def _winning_columns(state: State) -> list[int]:
    """List the columns in which the player to move wins at once."""
    columns = []
    for column in range(state.game.layout.columns):
        outcome = apply(state, Drop(column))
        if state.turn and outcome.ok and outcome.state.round_result == state.turn:
            columns.append(column)
    return columns


def _win_in_one(state: State) -> str | None:
    if not _has_gap(state, state.turn):
        return None
    columns = " or ".join(map(column_name, _winning_columns(state)))
    return f"in column {columns}" if columns else None


def _forced_block(state: State) -> str | None:
    """Name the only drop after which the other player cannot win at once."""
    if not _has_gap(state, _last_mover(state)) or _winning_columns(state):
        return None
    outcomes = [apply(state, Drop(column)) for column in range(state.game.layout.columns)]
    playable = [column for column, outcome in enumerate(outcomes) if outcome.ok]
    safe = [column for column in playable if not _winning_columns(outcomes[column].state)]
    if len(safe) != 1 or len(playable) == 1:
        return None
    # The drop must take a space that the other player needs, and not merely avoid giving one.
    elsewhere = next(column for column in playable if column != safe[0])
    is_block = safe[0] in _winning_columns(outcomes[elsewhere].state)
    return f"column {column_name(safe[0])}" if is_block else None


def _has_gap(state: State, player: Player | None) -> bool:
    """Tell quickly whether one free space keeps the player from a line, as in any threat."""
    spaces = chain.from_iterable(_held(state, player, 1, wrapped=False))
    return any(state.control[index] == NOBODY for index in spaces)

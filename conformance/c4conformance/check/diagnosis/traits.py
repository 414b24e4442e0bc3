"""This module lists the traits of a step: the facts about it that a bug may depend on."""

from collections.abc import Iterator
from typing import NamedTuple

from c4conformance.case import features_of
from c4conformance.check.judging.difference import CaseStep
from c4conformance.families import family_of
from c4reference.actions import Action, Target
from c4reference.edition import spell
from c4reference.events import AnyEvent, ErrorCode, Event, EventPrefix
from c4reference.layout import Layout
from c4reference.model import State
from c4reference.names import with_article
from c4reference.notation import column_name


class Trait(NamedTuple):
    """A trait is one fact about a step, such as its column or who moves."""

    id: str  # Permanent, since known-failure lists store it.
    words: str  # Completes the sentence "it fails only ...".
    topic: str | None = None  # Traits of one topic, such as the row, say much the same thing.
    is_place: bool = False  # Whether it names one row or one column.


OF_ANY_MOVE = frozenset(
    {Event.ACCEPTED, Event.DROPPED, Event.NO_WIN, Event.PLAY_GOES_ON, Event.TURN_PASSED}
)
"""Any ordinary move has these events, so they tell nothing about a bug. A bug in ordinary moves
keeps a game from reaching any other kind."""

_AFTER_EVENT_WORDS = {
    Event.REFUSED: "after a refusal",
    Event.UNDONE: "after an undo",
    Event.LOADED: "after a load",
    Event.COPIED: "after a copy",
    Event.ANOTHER_STARTED: "after a second game has started",
    Event.REDONE: "after a redo",
    Event.SUGGESTED: "after a suggestion",
    Event.RELEASE_OPENED: "after the release has been opened",
    Event.POPPED: "after a pop",
    Event.SWAPPED: "after a swap",
    Event.SETTLED: "after a checker has settled",
    Event.CLEARED: "after a power has emptied spaces",
    Event.SANK: "after a checker has sunk through a column",
    Event.POPPED_OPPOSING: "after a power has popped a disc",
    Event.SECOND_DISC: "after a second disc in one turn",
    Event.ROUND_STARTED: "after the first round",
}
_PIECE_COUNTS = (128, 96, *range(64, 7, -4))  # Any win needs about eight, so skip fewer.


def trait_of(event: AnyEvent) -> Trait:
    if isinstance(event, Event | ErrorCode):
        return Trait(event.value, f"when {event.meaning}")
    for kind in EventPrefix.POWER.names_in([event]):
        return Trait(event, f"with the power of {with_article(kind)} checker", "checker")
    tray = event.removeprefix(EventPrefix.ON)
    return Trait(event, f"when the line scores on the {tray} tray", "tray")


def trait_after(event: Event) -> Trait:
    """Return the trait of a step that comes at any time after this event."""
    return Trait(f"after:{event}", _AFTER_EVENT_WORDS[event])


def traits_of(step: CaseStep) -> list[Trait]:
    """List a step's traits, best clue first. The order breaks ties between equal predictors."""
    before, actions = step.before, step.case.actions
    traits = list(map(trait_of, step.events))
    if actions:
        landing = family_of(before.game.settings).landing(actions[-1], before)
        traits[:0] = _line_traits(step, landing)
        traits += _place_traits(landing, before.game.layout)
        traits += _move_traits(actions[-1], before)
    for name, value in step.case.options.items():
        traits.append(Trait(f"{name}={spell(value)}", f"with {name}={spell(value)}"))
    traits += [trait_after(event) for event in _AFTER_EVENT_WORDS if event in step.earlier]
    pieces = sum(map(len, before.stacks))
    for n in _PIECE_COUNTS:
        if pieces >= n:
            traits.append(Trait(f"pieces>={n}", f"with {n} or more pieces in play", "pieces"))
    if not pieces:
        traits.append(Trait("empty-board", "on an empty board"))
    return traits


def _line_traits(step: CaseStep, landing: Target) -> Iterator[Trait]:
    if Event.LINE not in step.events:
        return
    layout, last = step.before.game.layout, landing.space
    for line in step.outcome.state.lines:
        spaces = [layout.space(index) for index in line.spaces]
        columns, rows = zip(*spaces, strict=True)
        for row in (max(rows) + 1, min(rows) + 1):
            yield Trait(f"line-row={row}", f"when the line reaches row {row}", "row", True)
        for name in map(column_name, (max(columns), min(columns))):
            words = f"when the line reaches column {name}"
            yield Trait(f"line-column={name}", words, "column", True)
        if min(columns) == 0 or max(columns) == layout.columns - 1:
            yield Trait("line-at-side", "when the line reaches a side", "column")
        if last and last in (spaces[0], spaces[-1]):
            yield Trait("last-at", "when the last piece is at an end of the line", "end")
            if min(columns) < max(columns):
                end = "left" if last[0] == min(columns) else "right"
                yield Trait(f"last-{end}", f"when the last piece is the line's {end} end", "end")
        elif last in spaces:
            yield Trait("last-inside", "when the last piece is inside the line", "end")
        yield Trait(f"line-length={len(spaces)}", f"with {len(spaces)} in the line")


def _place_traits(landing: Target, layout: Layout) -> Iterator[Trait]:
    if landing.tray:
        yield Trait(f"tray={landing.tray}", f"on the {landing.tray} tray", "tray")
    if landing.space is None:
        return
    column, row = landing.space
    if not 0 <= column < layout.columns:
        side = "left" if column < 0 else "right"
        yield Trait(f"off-{side}", f"{side} of the board", "column")
        yield Trait(f"column={column}", f"for column {column}", "column")
        return
    name = column_name(column)
    yield Trait(f"column={name}", f"when the move is in column {name}", "column", True)
    if 0 <= row < layout.rows:
        yield Trait(f"row={row + 1}", f"when the move is in row {row + 1}", "row", True)
        for least in range(row + 1, 1, -1):
            yield Trait(f"row>={least}", f"when the move is in row {least} or beyond", "row")
    for name in map(column_name, range(column, 0, -1)):
        yield Trait(f"column>={name}", f"when the move is in column {name} or beyond", "column")


def _move_traits(action: Action, before: State) -> Iterator[Trait]:
    yield Trait(f"action={action.type}", f"for the action {action.type}")
    if mover := action.player or before.turn:
        yield Trait(f"mover={mover}", f"when {mover} moves")
        if mover == before.starter:
            yield Trait("mover=starter", "when the starter moves")
        else:
            yield Trait("mover=second", "when the second player moves")
    if kind := action.kind:
        yield Trait(f"checker={kind}", f"with {with_article(kind)} checker", "checker")
    features = features_of(action)
    if "row" in features:
        yield Trait("named-row", "when the drop names its row")
    if "player" in features:
        yield Trait("named-player", "when the move names its player")

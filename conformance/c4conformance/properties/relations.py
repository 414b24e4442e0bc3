"""A relation is a metamorphic property: it compares a game with a changed copy, its twin.

The change, such as mirroring, is one that cannot matter, so the twin's outcome must correspond.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import Case, by_opponent, reflected
from c4conformance.properties.observed import Seen, View, ending, stacks
from c4reference.actions import OPPONENT, Action, Call, Launch, Load, Settle, Space
from c4reference.edition import Options
from c4reference.settings import Settings

_OTHER_LETTER = str.maketrans("RY", "YR")


class Change(Struct, frozen=True):
    """A change says how a twin differs from its original."""

    options: Options = {}
    space: Callable[[Space], Space] = lambda space: space
    trays: dict[str, str] = {}
    colours: bool = False
    one_round: bool = False
    """Whether to compare only the first round, since changed points can alter the later ones."""
    without_refusals: bool = False


class Relation(Struct, frozen=True):
    """A relation names a symmetry of the rules, and gives the change that tests it."""

    id: str
    text: str
    change: Callable[[Case, Settings], Change | None]
    """This function returns None if the rules lack the symmetry."""


def twin_of(case: Case, seen: Sequence[Seen], change: Change) -> Case:
    """Return the changed game."""
    actions = (_change_action(step.action, change) for step in _kept(seen, change) if step.action)
    return case.with_options(change.options).with_actions(actions)


def first_mismatch(seen: Sequence[Seen], twin: Sequence[Seen], change: Change) -> int | None:
    """Return the first step at which the twin does not match the original, or None."""
    for number, (old, new) in enumerate(zip(_kept(seen, change), twin, strict=True)):
        if (old.ok, _summary(old.state, change)) != (new.ok, _summary(new.state, Change())):
            return number
    return None


def _kept(seen: Sequence[Seen], change: Change) -> list[Seen]:
    """Return the steps of the original that the twin has too."""
    kept = [seen[0]]
    for before, step in pairwise(seen):
        if change.one_round and ending(before.state):
            break
        if step.ok or ending(step.state) != ending(before.state) or not change.without_refusals:
            kept.append(step)
    return kept


def _summary(state: View, change: Change) -> tuple[Any, dict[Any, list[str]]]:
    """Return the result and the pieces of a state, as they would be after the change."""
    result = ending(state)
    pieces = {}
    for (tray, column, row), stack in stacks(state).items():
        place = change.trays.get(tray, tray), change.space((column, row))
        pieces[place] = sorted(stack.translate(_OTHER_LETTER) if change.colours else stack)
    if change.colours:
        result = OPPONENT.get(result, result)
    return result, pieces


def _change_action(action: Action, change: Change) -> Action:
    if isinstance(action, Load):
        return _change_load(action, change)
    action = action.mapped(change.space)
    if isinstance(action, Launch | Settle) and action.tray in change.trays:
        action = replace(action, tray=change.trays[action.tray])
    if isinstance(action, Call) and action.in_air and action.in_air.tray in change.trays:
        action = Call(action.player, replace(action.in_air, tray=change.trays[action.in_air.tray]))
    return by_opponent(action) if change.colours else action


def _change_load(action: Load, change: Change) -> Load:
    """Return the changed load. Under gravity, a change moves whole columns."""
    order = sorted(range(len(action.board[0])), key=lambda column: change.space((column, 0)))
    board = ["".join(map(row.__getitem__, order)) for row in action.board]
    if change.colours:
        return Load(tuple(row.translate(_OTHER_LETTER) for row in board), OPPONENT[action.turn])
    return Load(tuple(board), action.turn)


def _names_columns(settings: Settings) -> bool:
    return bool(settings.board.setup or settings.board.blocked or settings.turns.barred)


def _rotate(case: Case, settings: Settings) -> Change | None:
    columns = settings.board.columns
    if _names_columns(settings) or not settings.lines.wrap:
        return None

    def rotated(space: Space) -> Space:
        column, row = space
        return (column + columns // 2) % columns if 0 <= column < columns else column, row

    return Change(space=rotated)


def _mirror(case: Case, settings: Settings) -> Change | None:
    directions, columns = settings.lines.directions, settings.board.columns
    if _names_columns(settings) or directions.rising != directions.falling:
        return None
    return Change(space=lambda space: (reflected(space[0], columns), space[1]))


def _turn_trays(case: Case, settings: Settings) -> Change | None:
    columns, rows = settings.board.columns, settings.board.rows
    if not settings.moves.launch:
        return None
    return Change(space=lambda space: (reflected(space[0], columns), reflected(space[1], rows)))


def _swap_trays(case: Case, settings: Settings) -> Change | None:
    names = list(settings.board.surfaces)
    return Change(trays=dict(zip(names, names[::-1], strict=True)), one_round=True)


def _swap_colours(case: Case, settings: Settings) -> Change | None:
    edition, teams = case.edition, settings.turns.teams
    first = edition.options_for("turns", "first")
    red, yellow = (edition.options_for("turns", "teams", player) for player in OPPONENT)
    if settings.board.setup or (settings.turns.order == "alternate" and not first):
        return None
    if settings.pieces_of("red") != settings.pieces_of("yellow"):
        return None
    if teams.red != teams.yellow and not (red and yellow):
        return None
    options: Options = {
        **dict.fromkeys(first, OPPONENT[settings.turns.first]),
        **dict.fromkeys(red, teams.yellow),
        **dict.fromkeys(yellow, teams.red),
    }
    return Change(options, colours=True)


RELATIONS = (
    Relation("mirror", "A game's mirror image ends the same way.", _mirror),
    Relation("colours-swap", "Swapping the colours swaps the outcome.", _swap_colours),
    Relation("grid-turns", "Turning a grid whose sides are joined changes no outcome.", _rotate),
    Relation("trays-turn", "Turning the trays round changes no outcome.", _turn_trays),
    Relation("trays-swap", "Swapping the trays changes only the points.", _swap_trays),
    Relation(
        "refusal-is-forgotten",
        "A game goes the same way with or without its refused actions.",
        lambda case, settings: Change(without_refusals=True),
    ),
    Relation(
        "fresh-start",
        "A game goes the same way whatever was played before it.",
        lambda case, settings: Change(),
    ),
)

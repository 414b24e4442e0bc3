"""This module describes every field of a state, and writes a state as the protocol has it."""

import math
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any, Literal, TypeAlias

from msgspec.structs import asdict

from c4reference.events import Term
from c4reference.mechanics import field_names
from c4reference.mechanics.drop import Dropping
from c4reference.model import BLOCKED, NOBODY, Loose, Side, State
from c4reference.names import Player, column_name, space_name
from c4reference.protocol import mismatches
from c4reference.protocol.field import ByPlayer, Ending, Field, Rows, Stack, Supply
from c4reference.settings import Settings

View: TypeAlias = dict[str, Any]

_Ending: TypeAlias = Literal["red", "yellow", "draw", "none"]
_PlayerOrNone: TypeAlias = Literal["red", "yellow", "none"]
_ENDING_FORM = 'null, "red", "yellow" or "draw"'


def _same_stacks(before: State, after: State) -> bool:
    return before.stacks is after.stacks


def _count_field(name: str, noun: str, example: str, **more: Any) -> Field:
    """Return the field for an integer of `Side`, such as `score`. Messages call it `noun`."""
    count = attrgetter(name)
    return Field(
        name=name,
        type=ByPlayer,
        form="an integer for red and for yellow",
        read=lambda state: {"red": count(state.red), "yellow": count(state.yellow)},
        contrast=mismatches.by_player(noun),
        words=lambda counts: ", ".join(f"{player} {number}" for player, number in counts.items()),
        in_example=(dict[Player, int], example),
        **more,
    )


def _board(state: State) -> list[str]:
    control = state.control.replace(BLOCKED, NOBODY)
    return [control[row] for row in state.game.layout.rows_as_seen[0]]


def _by_tray(state: State, spaces: Any) -> dict[str, list[Any]]:
    """Cut a sequence that has an item for each space into the rows of each tray."""
    layout, trays = state.game.layout, {}
    for tray, rows in zip(layout.surfaces, layout.rows_as_seen, strict=True):
        trays[tray] = [spaces[row] for row in rows]
    return trays


def _normalise_stacks(trays: dict[str, list[list[str]]], settings: Settings) -> Any:
    """Sort each stack if the majority controls a space, since its order is then left free."""
    if settings.board.control == "top":
        return trays
    unordered = {}
    for tray, rows in trays.items():
        unordered[tray] = [list(map(sorted, row)) for row in rows]
    return unordered


def _legal(state: State) -> list[int]:
    phases = state.game.phases
    return list(phases.open_columns(state)) if isinstance(phases, Dropping) else []


def _winning_spaces(state: State) -> list[list[int]]:
    if not state.lines:
        return []
    spaces = {state.game.layout.space(index) for line in state.lines for index in line.spaces}
    return [list(space) for space in sorted(spaces)]


def _supply(state: State) -> dict[str, dict[str, float]]:
    kinds = state.game.kinds
    return {"red": _finite_counts(kinds, state.red), "yellow": _finite_counts(kinds, state.yellow)}


def _finite_counts(kinds: tuple[str, ...], side: Side) -> dict[str, float]:
    return {kind: left for kind, left in zip(kinds, side.supply, strict=True) if left < math.inf}


def _supply_in_words(supply: dict[str, dict[str, int]]) -> str:
    parts = []
    for player, kinds in supply.items():
        parts.append(f"{player} " + ", ".join(f"{count} {kind}" for kind, count in kinds.items()))
    return "; ".join(parts)


def _same_supply(before: State, after: State) -> bool:
    return before.red.supply == after.red.supply and before.yellow.supply == after.yellow.supply


def _loose_in_words(loose: list[dict[str, str]]) -> str:
    return ", ".join(map("{player} {checker} on {tray}".format_map, loose))


BOARD = Field(
    name="board",
    title="Grid",
    meaning="The discs in the grid.",
    type=Rows,
    form="one string a row, of R, Y and '.', the top row first",
    read=_board,
    rank=1,
    contrast=mismatches.of_grid,
    required=True,
    words="/".join,
    in_example=(list[str], "The lowest rows of a grid, as seen."),
    is_unchanged=_same_stacks,
)
TRAYS = Field(
    name="trays",
    title="Trays",
    meaning="The checkers in the spaces: for each tray its rows, the back one first, and for "
    "each row its spaces from the left. A space has a letter for each checker, as in "
    '`""` or `"RYR"`.',
    type=dict[str, list[list[Stack]]],
    form="for each tray, rows of strings of R and Y",
    read=lambda state: _by_tray(state, list(state.stacks)),
    rank=2,
    contrast=mismatches.of_trays,
    required=True,
    compared=_normalise_stacks,
    decided_as=BOARD.name,
    is_unchanged=_same_stacks,
)
SCORE = _count_field(
    name="score",
    title="Score",
    meaning='Points so far, as in `{"red":0,"yellow":2}`. They are added as a round ends.',
    rank=4,
    required=True,
    noun="score",
    example="Points, by player.",
)
KEPT = _count_field(
    name="kept",
    title="Kept",
    meaning='The discs that each player has popped and kept, as in `{"red":3,"yellow":0}`.',
    rank=2,
    required=True,
    noun="count of kept discs",
    example="Discs kept, by player.",
)
ROUND_RESULT = Field(
    name="round_result",
    title="Round result",
    meaning="How the current round ended, until `next_round`; set for the last round too.",
    type=Ending,
    form=_ENDING_FORM,
    read=attrgetter("round_result"),
    rank=3,
    contrast=mismatches.whole("round's result", mismatches.ending_in_words),
    required=True,
    decided_as="result",
    in_example=(_Ending, "`none` while the round goes on."),
)
RESULT = Field(
    name="result",
    title="Result",
    meaning="How the whole game or match ended; `null` while it goes on.",
    type=Ending,
    form=_ENDING_FORM,
    read=attrgetter("result"),
    rank=5,
    contrast=mismatches.whole("result", mismatches.ending_in_words),
    required=True,
    in_example=(_Ending, "`none` while the game goes on."),
)
TURN = Field(
    name="turn",
    title="Turn",
    meaning="Who moves, launches or chooses next.",
    type=Player | None,
    form='"red" or "yellow"; anything once the round or game is over',
    read=attrgetter("turn"),
    rank=13,
    contrast=mismatches.whole("player to move", lambda player: player or "nobody"),
    is_free_at_end=True,
    in_example=(_PlayerOrNone, "Who is to move."),
)
ROUND = Field(
    name="round",
    title="Round",
    meaning="The number of the current round. It goes up at `next_round`, and not before.",
    type=int,
    form="an integer from 1",
    read=attrgetter("round"),
    rank=7,
    in_example=(int, "The round's number, from 1."),
)
LEGAL = Field(
    name="legal",
    title="Open columns",
    meaning="The columns that would accept a `drop` now, in any order.",
    type=list[int],
    form="a list of columns",
    read=_legal,
    rank=15,
    contrast=mismatches.of_open_columns,
    words=lambda columns: " ".join(map(column_name, columns)),
    compared=lambda columns, settings: sorted(columns),
    is_free_at_end=True,
    in_example=(list[str], "The columns that accept a drop."),
)
WINNING_SPACES = Field(
    name="winning_spaces",
    title="Winning spaces",
    meaning="At least a line's worth of adjoining spaces from one winning run, or more, up to"
    " all the spaces of all the winner's runs. Any order, but no space twice.",
    type=list[tuple[int, int]],
    form="a list of [column, row], empty unless a line won",
    read=_winning_spaces,
    rank=16,
    contrast=mismatches.of_winning_spaces,
    words=lambda spaces: " ".join(map(space_name, spaces)),
)
RELEASE = Field(
    name="release",
    title="Release",
    meaning="The bar under the grid. `new` locks it.",
    type=Literal["locked", "open"],
    form='"locked" or "open"',
    read=lambda state: "open" if state.release_open else "locked",
    rank=8,
    in_example=(Literal["locked", "open"], "The bar under the grid."),
)
PENDING = Field(
    name="pending",
    title="Waiting power",
    meaning="The kind of checker whose power waits for `choose` or, in a grid, for a second disc.",
    type=str | None,
    form="null, or the kind of checker whose power waits",
    read=lambda state: state.pending.checker if state.pending else None,
    rank=6,
    in_example=(str, "A kind of checker, or `none`."),
)
CONTROL = Field(
    name="control",
    title="Control",
    meaning="Who owns each space, the back row first. `.` is nobody.",
    type=dict[str, Rows],
    form="for each tray, one string a row, of R, Y and '.'",
    read=lambda state: _by_tray(state, state.control),
    rank=9,
    contrast=mismatches.of_control,
    words=lambda trays: "; ".join(f"{tray} {'/'.join(rows)}" for tray, rows in trays.items()),
    in_example=(dict[str, _PlayerOrNone], "Who owns a space, such as `{top:b2: red}`."),
    is_unchanged=_same_stacks,
)
SUPPLY = Field(
    name="supply",
    title="Left to play",
    meaning="What each player can still play. Every kind that can run out is listed, at 0 "
    'too. With one kind: `{"red":{"normal":21},"yellow":{"normal":0}}`.',
    type=Supply,
    form="for red and for yellow, an integer for each kind of checker",
    read=_supply,
    rank=10,
    contrast=mismatches.of_supply,
    words=_supply_in_words,
    in_example=(dict[Player, dict[str, int]], "Pieces left, by player and kind."),
    is_unchanged=_same_supply,
)
LOOSE = Field(
    name="loose",
    title="Loose checkers",
    meaning="The checkers that lie on a tray but in no space, in any order: "
    '`[{"tray":"top","player":"red","checker":"normal"}]`.',
    type=list[Loose],
    form="a list of objects with tray, player and checker",
    read=lambda state: list(map(asdict, state.loose)),
    rank=11,
    contrast=mismatches.of_loose,
    words=_loose_in_words,
    compared=lambda loose, settings: sorted(sorted(checker.items()) for checker in loose),
    in_example=(list[str], "Such as `red normal top`."),
)
REMOVED = _count_field(
    name="removed",
    title="Removed",
    meaning="How many checkers of that colour the powers have taken in this round.",
    rank=12,
    noun="count of removed checkers",
    example="Checkers that powers took this round, by player.",
)
LAUNCHER = _count_field(
    name="launcher",
    title="Launcher with teammate",
    meaning="The teammate, from 0, who launches next for that colour. A lone player is 0.",
    rank=14,
    noun="next teammate to launch",
    example="The teammate who holds the launcher, from 0, by player.",
)

FIELDS = {value.name: value for value in tuple(globals().values()) if isinstance(value, Field)}
"""These are the fields above, in a state's order. Each mechanic lists those it `shows`."""
FIELDS_BY_RANK = sorted(FIELDS.values(), key=lambda field: field.rank)


class Aspect(Term):
    """An aspect is something besides a field that a rule may decide of a reply."""

    OK = "ok", "Whether the action is accepted."
    ERROR = "error", "The error code."
    MOVE = "move", "The move that is suggested."
    CONTRADICTIONS = "contradictions", "That all else that is shown agrees with the state."
    FORM = "form", "That a well-formed reply comes in time."
    WIN = "win", "Whether the round or single game is won, and by whom."
    DRAW = "draw", "Whether it is drawn."


ASPECT_NAMES = (*map(str, Aspect), *(name for name in FIELDS if not FIELDS[name].decided_as))


def all_fields(settings: Settings) -> tuple[str, ...]:
    return _in_order(field_names(settings))


@lru_cache(maxsize=64)
def _in_order(names: frozenset[str]) -> tuple[str, ...]:
    return tuple(name for name in FIELDS if name in names)


def required_fields(settings: Settings) -> tuple[str, ...]:
    return tuple(name for name in all_fields(settings) if FIELDS[name].required)


def optional_fields(settings: Settings) -> tuple[str, ...]:
    return tuple(name for name in all_fields(settings) if not FIELDS[name].required)


def view(state: State, fields: Iterable[str] | None = None) -> View:
    """Return the state as plain JSON data: the given fields, or all that its edition has."""
    names = _in_order(state.game.fields) if fields is None else fields
    return {name: FIELDS[name].read(state) for name in names}


def view_after(before: State, seen: View, state: State) -> View:
    """Return the view of a state, reusing unchanged fields from `seen`, the view of `before`."""
    after = seen.copy()
    for name in seen:
        field = FIELDS[name]
        if not (field.is_unchanged and field.is_unchanged(before, state)):
            after[name] = field.read(state)
    return after

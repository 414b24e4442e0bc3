"""This module lists the house rules: settings that change a game without giving it a new action.

For each, `HOUSE_RULES` gives the default `when`, `decides` and `properties` of a rule that sets it,
and the settings that it conflicts with. Fast paths for the plain game check `in_force` first.
"""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from msgspec import Struct

from c4reference.edition import SettingPath, is_under
from c4reference.events import AnyEvent, ErrorCode, Event
from c4reference.settings import Settings, Supplies


class HouseRule(Struct, frozen=True):
    """A house rule is one setting, with the defaults for a rule that sets it."""

    setting: str
    plain: tuple[Any, ...]
    """With these values the house rule is not in force. The first is the default."""
    when: tuple[AnyEvent, ...]
    """The house rule applies to a step that has any of these events."""
    decides: tuple[str, ...]
    properties: tuple[str, ...]
    excludes: tuple[str, ...] = ("moves.launch",)
    """These settings conflict with the house rule, and so must keep their defaults."""

    @property
    def path(self) -> SettingPath:
        return tuple(self.setting.split("."))

    def is_set_by(self, sets: Mapping[SettingPath, Any]) -> bool:
        """Tell whether a rule's `sets` puts this house rule in force."""
        values = (value for path, value in sets.items() if is_under(path, self.path))
        return any(value not in (None, [], {}, *self.plain) for value in values)


_LAUNCH_AND_LOAD = ("moves.launch", "features.load")
_OTHER_MOVES = ("moves.pop", "moves.place", "moves.swap")
_ENDING = ("win", "draw", "result")
_LONG_TURNS = (
    (Event.TURN_GOES_ON, Event.TURN_PASSED),
    ("turn", "ok"),
    ("colours-alternate",),
    (*_LAUNCH_AND_LOAD, "moves.pop", "moves.swap"),
)

HOUSE_RULES = (
    HouseRule(
        "board.blocked",
        ((),),
        (Event.BESIDE_BLOCKED, Event.LINE_BLOCKED),
        ("ok", "board", "legal", "win"),
        ("blocked-stay-empty",),
        (*_LAUNCH_AND_LOAD, "moves.pop", "moves.flips"),
    ),
    HouseRule(
        "board.clears_bottom_row",
        (False,),
        (Event.ROW_CLEARED, Event.ROW_SPARED, Event.ROW_RESTORED, Event.REPEATED),
        ("board", "legal", "turn", "win", "draw", "winning_spaces"),
        ("full-row-clears",),
        (*_LAUNCH_AND_LOAD, *_OTHER_MOVES, "board.setup", "board.blocked", "lines.win"),
    ),
    HouseRule(
        "turns.barred",
        ((),),
        (Event.NEW, ErrorCode.BARRED_COLUMN, Event.BAR_LIFTED),
        ("ok", "legal"),
        ("opening-not-barred",),
        _LAUNCH_AND_LOAD,
    ),
    HouseRule("turns.moves", (1,), *_LONG_TURNS),
    HouseRule("turns.opening", (None,), *_LONG_TURNS),
    HouseRule(
        "supply_of",
        (Supplies(),),
        (Event.NEW, Event.TURN_KEPT, Event.LAST_PIECE),
        ("supply", "turn", "legal", "draw", "ok"),
        ("pieces-conserved",),
        ("features.load",),
    ),
    HouseRule("lines.wrap", (False,), (Event.WRAPPED,), ("win",), ("grid-turns",)),
    HouseRule("lines.exact", (False,), (Event.OVERLONG,), ("win",), (), _LAUNCH_AND_LOAD),
    HouseRule("lines.squares", (False,), (Event.SQUARE,), ("win",), ()),
    HouseRule("lines.maker", ("wins",), (Event.LINE,), ("result",), ()),
    HouseRule(
        "lines.win",
        ("landing", "call"),
        (Event.LINE_STANDS, Event.LINES_COUNTED),
        _ENDING,
        (),
        (*_LAUNCH_AND_LOAD, "moves.pop"),
    ),
    HouseRule("draws.full_board", ("play_on", "draw", "claim"), (Event.AWARDED,), _ENDING, ()),
    HouseRule(
        "rounds.starter", ("alternate",), (Event.START_DECIDED,), ("turn",), (), ("turns.order",)
    ),
    HouseRule("rounds.lead", (1,), (Event.LEAD_TOO_SMALL, Event.MATCH_WON), ("result",), (), ()),
)


def in_force(settings: Settings) -> list[HouseRule]:
    """Return the house rules that these settings have."""
    return [rule for rule in HOUSE_RULES if attrgetter(rule.setting)(settings) not in rule.plain]

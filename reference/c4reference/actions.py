"""This module gathers every action. Each is defined beside its rules, in `mechanics/`."""

from typing import TypeAlias, get_args

from c4reference.events import ErrorCode
from c4reference.mechanics.call import Call, InAir
from c4reference.mechanics.choose import AXES, Axis, Choose
from c4reference.mechanics.claims import ClaimDraw
from c4reference.mechanics.drop import Drop
from c4reference.mechanics.launch import Launch, Settle, teammate_name
from c4reference.mechanics.load import Load
from c4reference.mechanics.place import Place
from c4reference.mechanics.pop import Pop
from c4reference.mechanics.power_drops import DropPower
from c4reference.mechanics.release import LockRelease, OpenRelease
from c4reference.mechanics.rounds import NextRound
from c4reference.mechanics.services import Another, Copy, Redo, Suggest, Switch, Undo
from c4reference.mechanics.swap import Swap
from c4reference.names import OPPONENT, PLAIN_CHECKER, PLAYERS, Player, Space, Target

# fmt: off
__all__ = [
    "ACTION_TYPES", "AXES", "FEATURE_ACTIONS", "OPPONENT", "PLAIN_CHECKER", "PLAYERS",
    "Action", "Another", "Axis", "Call", "Choose", "ClaimDraw", "Copy", "Drop", "DropPower",
    "InAir", "Launch", "Load", "LockRelease", "NextRound", "OpenRelease", "Place", "Player",
    "Pop", "Redo", "Settle", "Space", "Suggest", "Swap", "Switch", "Target", "Undo",
    "teammate_name",
]

Action: TypeAlias = (
    Drop | DropPower | Pop | Place | Swap | ClaimDraw | Undo | OpenRelease | LockRelease
    | Launch | Choose | Settle | Call | NextRound
    | Redo | Load | Suggest | Copy | Another | Switch
)
# fmt: on

ACTION_TYPES: tuple[str, ...] = tuple(action.type for action in get_args(Action))
FEATURE_ACTIONS: dict[str, tuple[str, ...]] = {
    action.type: action.features for action in get_args(Action) if action.features
}
"""This maps the type of each optional action, such as `undo`, to the features that enable it."""

_REFUSALS: dict[type[Action], str] = {
    Drop: "game_over not_your_turn round_over bad_column column_full unsupported_space space_taken"
    " release_open no_such_checker row_unfinished same_column power_pending would_win",
    DropPower: "game_over not_your_turn bad_column column_full no_such_checker power_pending"
    " drop_owed would_win no_target",
    Pop: "game_over not_your_turn bad_column not_your_disc still_filling drop_owed line_waiting",
    Place: "game_over not_your_turn bad_space space_taken bad_flip",
    Swap: "game_over not_your_turn bad_swap",
    ClaimDraw: "game_over not_your_turn no_draw_to_claim",
    Undo: "nothing_to_undo",
    OpenRelease: "game_in_progress",
    Launch: "game_over not_your_turn round_over wrong_teammate power_pending no_such_checker"
    " bad_space",
    Choose: "game_over not_your_turn round_over no_power_pending bad_choice out_of_reach bad_space",
    Settle: "game_over round_over power_pending no_loose_checker bad_space",
    Call: "game_over round_over no_line no_such_checker bad_space",
    NextRound: "game_over round_not_over",
    Redo: "nothing_to_redo game_over release_open",
    Load: "bad_position release_open",
    Switch: "nothing_aside",
}
"""These codes can refuse each action. Several mechanics may add to one action's checks."""
for _action, _codes in _REFUSALS.items():
    _action.refusals = tuple(map(ErrorCode, _codes.split()))

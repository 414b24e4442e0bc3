"""This module has what all actions share. Each action is defined beside its rules."""

import re
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from c4reference.events import ErrorCode
from c4reference.model import State
from c4reference.names import OPPONENT, Player, Space, Target
from c4reference.settings import Settings

SpaceMap: TypeAlias = Callable[[Space], Space]


def _type_of(class_name: str) -> str:
    """Return the protocol's word for an action's class, such as `claim_draw` for `ClaimDraw`."""
    return "_".join(re.findall("[A-Z][a-z]*", class_name)).lower()


class BaseAction(Struct, frozen=True, omit_defaults=True, tag_field="type", tag=_type_of):
    """An action encodes to JSON exactly as the protocol sends it.

    Its docstring, features and refusals are also its entry in the manual. Fields that are named
    `column`, `row`, `space` and `tray` are its coordinates.
    """

    type: ClassVar[str]
    is_move: ClassVar[bool] = True
    """This is true if lines, the turn and a draw are judged after the action."""
    features: ClassVar[tuple[str, ...]] = ()
    """If there are any, an engine must declare one of them before it is sent this action."""
    refusals: ClassVar[tuple[ErrorCode, ...]] = ()
    """These codes can refuse the action in some edition. actions.py fills them in."""
    description: ClassVar[tuple[str, str]]
    """This is what `describe` returns, where that is always the same."""

    def __init_subclass__(cls) -> None:
        cls.type = _type_of(cls.__name__)

    @classmethod
    def exists(cls, settings: Settings) -> bool:
        """Tell whether a game has the action, given that it has the action's mechanic."""
        return not cls.features or any(getattr(settings.features, name) for name in cls.features)

    @classmethod
    def candidates(cls, state: State) -> Iterable[Any]:
        """Return the actions of this class that might be legal moves in a state."""
        return () if cls.features else (cls(),)

    @property
    def target(self) -> Target:
        """This is the column, row and tray that the action names. They may be off the board."""
        if hasattr(self, "column"):
            return Target(self.column, getattr(self, "row", None))
        return Target.at(getattr(self, "space", None), getattr(self, "tray", None))

    @property
    def kind(self) -> str | None:
        """This is the kind of checker that the action names, if it names one."""
        return getattr(self, "checker", None)

    def mapped(self, move: SpaceMap) -> Self:
        """Return the same action with each coordinate moved, as by a mirror or a shift."""
        if space := getattr(self, "space", None):
            return replace(self, space=move(space))
        if not hasattr(self, "column"):
            return self
        if getattr(self, "row", None) is None:  # A whole column moves as its bottom space does.
            return replace(self, column=move((self.column, 0))[0])
        column, row = move((self.column, self.target.row or 0))
        return replace(self, column=column, row=row)

    def describe(self, before: State) -> tuple[str, str]:
        """Return who acts and what they do, such as ("Red", "pop column d"), to fit "tries to"."""
        return self.description


class Operation(BaseAction, frozen=True):
    """An operation is an action that names no player, such as an undo. Most are not moves."""

    player: ClassVar[None] = None
    is_move = False


def mover_name(player: Player | None, before: State) -> str:
    """Name the mover. After the end, that is the player whose turn it would have been."""
    next_in_turn = OPPONENT[before.last_mover] if before.last_mover else before.starter
    return (player or before.turn or next_in_turn).capitalize()

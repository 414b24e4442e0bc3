"""This module defines what is known of a field of the state, and the forms that fields share."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from c4reference.mechanics import field_names
from c4reference.model import State
from c4reference.protocol.mismatches import Contrast, Mismatch, whole
from c4reference.settings import Settings

Rows: TypeAlias = list[Annotated[str, Meta(pattern="^[RY.]*$")]]
Stack: TypeAlias = Annotated[str, Meta(pattern="^[RY]*$")]
Ending: TypeAlias = Literal["red", "yellow", "draw"] | None


class ByPlayer(Struct):
    """Each player has one such number."""

    red: int
    yellow: int


class Supply(Struct):
    """Each player has so many pieces left, by kind."""

    red: dict[str, int]
    yellow: dict[str, int]


class Field(Struct, frozen=True, kw_only=True, eq=False):
    """A field is one key of a state, as the schemas, the judge and the manual know it."""

    name: str
    title: str
    """This is what a player would call the field."""
    meaning: str
    type: Any
    form: str
    """This is the type in words."""
    read: Callable[[State], Any]
    required: bool = False
    """This is true if an engine must send the field in every game that has it."""
    rank: int = 99
    """If several fields differ, the one of lowest rank is reported, as nearest to the cause."""
    words: Callable[[Any], str] = str
    """This formats a well-formed value for people. It is not called for null or an empty list."""
    contrast: Contrast | None = None
    """This yields what differs between two values, and where. Without it, both are shown whole."""
    compared: Callable[[Any, Settings], Any] = lambda value, settings: value
    """This normalises a value before comparison, such as by sorting a list whose order is free."""
    is_free_at_end: bool = False
    """This is true if the field is not checked once the round or game is over."""
    decided_as: str | None = None
    """This is the word for the field in a rule's `decides`, if that is not its name."""
    in_example: tuple[Any, str] | None = None
    """These are the type and the meaning of what an example may expect of the field."""
    is_unchanged: Callable[[State, State], bool] | None = None
    """This is a cheap test that a step left the field unchanged, which saves a slow `read`."""

    def applies(self, settings: Settings) -> bool:
        """Tell whether a game with these settings has the field."""
        return self.name in field_names(settings)

    def in_words(self, value: Any) -> str:
        return "none" if value is None or value == [] else self.words(value)

    def mismatches(self, expected: Any, actual: Any) -> list[Mismatch]:
        """Return what differs between two well-formed values."""
        contrast = self.contrast or whole(self.title.lower(), self.in_words)
        return list(contrast(expected, actual))

"""This package has a module for each mechanic. This file says how they combine into one game.

A mechanic is a subclass of `base.Mechanic` that overrides what it changes. A game's phases are one
object of a class that inherits from every mechanic in force, so each override that calls `super()`
delegates to the mechanics before it in `MECHANICS`.
"""

from c4reference.mechanics.base import Mechanic
from c4reference.mechanics.call import Calling
from c4reference.mechanics.claims import DrawClaims
from c4reference.mechanics.drop import Dropping
from c4reference.mechanics.endings import AwardedGrid, LineLoses, MostLines, RivalLines
from c4reference.mechanics.forfeit import Forfeits
from c4reference.mechanics.keeping import Keeping
from c4reference.mechanics.launch import FreeForAll, Launching, Settling
from c4reference.mechanics.line_shapes import BentLines, ExactLines
from c4reference.mechanics.load import Loading
from c4reference.mechanics.openings import BarredColumns, BlockedSpaces, LongTurns, PreparedGrid
from c4reference.mechanics.place import Placing
from c4reference.mechanics.pop import Popping
from c4reference.mechanics.power_drops import PowerDrops
from c4reference.mechanics.release import Release
from c4reference.mechanics.rounds import ChosenStarter, Rounds
from c4reference.mechanics.row_clearing import RowClearing
from c4reference.mechanics.services import Suggesting, TwoGames, Undoing
from c4reference.mechanics.swap import Swapping
from c4reference.mechanics.tray_powers import TrayPowers
from c4reference.settings import Settings

MECHANICS: tuple[type[Mechanic], ...] = (
    # Lines
    BentLines,
    ExactLines,
    RivalLines,
    # Moves on a grid
    Dropping,
    PowerDrops,
    Popping,
    Keeping,
    Placing,
    Swapping,
    # Moves on trays
    Launching,
    TrayPowers,
    Settling,
    Calling,
    FreeForAll,
    # Beginnings and endings
    PreparedGrid,
    BlockedSpaces,
    BarredColumns,
    LongTurns,
    LineLoses,
    AwardedGrid,
    MostLines,
    DrawClaims,
    Forfeits,
    Rounds,
    ChosenStarter,
    # Features
    Release,
    Undoing,
    Loading,
    Suggesting,
    TwoGames,
    # House rules that change a feature too
    RowClearing,
)
"""A mechanic overrides those above it, and must come after any that it inherits from."""

_COMBINED: dict[tuple[type[Mechanic], ...], type[Mechanic]] = {}


def mechanics_of(settings: Settings) -> tuple[type[Mechanic], ...]:
    """Return the mechanics that the settings put in force."""
    return tuple(mechanic for mechanic in MECHANICS if mechanic.is_in_force(settings))


def action_types(settings: Settings) -> frozenset[str]:
    """Return the types of the actions that a game with these settings has."""
    types: set[str] = set()
    for mechanic in mechanics_of(settings):
        types.update(action.type for action in mechanic.actions if action.exists(settings))
    return frozenset(types)


def field_names(settings: Settings) -> frozenset[str]:
    """Return the names of the fields that the protocol shows of a state with these settings."""
    shown, hidden = set(Mechanic.shows), set[str]()
    for mechanic in mechanics_of(settings):
        shown.update(mechanic.fields(settings))
        hidden.update(mechanic.hides)
    return frozenset(shown - hidden)


def combine(mechanics: tuple[type[Mechanic], ...], types: frozenset[str]) -> Mechanic:
    """Return one object that plays by all these mechanics, and has the actions of these types."""
    if mechanics not in _COMBINED:
        # The class has no name in any module, so pickle is told how to make its object again.
        members = {"__reduce__": lambda self: (combine, (mechanics, self.action_types))}
        _COMBINED[mechanics] = type("Phases", (*reversed(mechanics), Mechanic), members)
    actions = [action for mechanic in mechanics for action in mechanic.actions]
    return _COMBINED[mechanics](
        [action for action in dict.fromkeys(actions) if action.type in types]
    )

"""This module holds the data that the rules work on: a game, its states, and the steps between."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from c4reference.edition import Edition, Options
from c4reference.events import AnyEvent, ErrorCode
from c4reference.layout import Layout
from c4reference.names import Player
from c4reference.settings import Settings

if TYPE_CHECKING:
    from c4reference.actions import Action
    from c4reference.mechanics.base import Mechanic

Result: TypeAlias = Literal["red", "yellow", "draw"]
Note: TypeAlias = Callable[[AnyEvent], None]
Remark: TypeAlias = Callable[["Step", Note], None]

NOBODY = "."
BLOCKED = "#"
LETTER: dict[Player, str] = {"red": "R", "yellow": "Y"}
OWNER: dict[str, Player] = {"R": "red", "Y": "yellow"}


class Game(Struct, frozen=True, eq=False):
    """A game is all that stays the same from the first move to the last."""

    edition: Edition
    options: Options
    settings: Settings
    layout: Layout
    kinds: tuple[str, ...]
    """These are the kinds of piece. The plain kind comes first."""
    action_types: frozenset[str]
    fields: frozenset[str]
    """These are the names of the fields that the protocol shows of a state."""
    mechanics: "tuple[type[Mechanic], ...]"
    """These are the mechanics that the settings put in force."""
    phases: "Mechanic"
    """This object combines those mechanics. Its methods are the phases of a step."""
    remarks: tuple[Remark, ...]
    """These functions, from remarks.py, add the events that only the tester needs."""

    def __repr__(self) -> str:
        return f"Game({self.edition.name!r}, {dict(self.options)!r})"


class Side(Struct, frozen=True):
    """A side is what one player, or one team, has off the board."""

    supply: tuple[float, ...]
    """This counts the pieces left of each of the game's kinds. A count may be infinite."""
    score: int = 0
    removed: int = 0
    launcher: int = 0
    kept: int = 0


class Line(Struct, frozen=True):
    """A line is a whole unbroken run of one player's spaces, at least as long as a win needs."""

    player: Player
    direction: str
    spaces: tuple[int, ...]


class Loose(Struct, frozen=True, order=True):
    """A loose checker lies on a tray, but in no space."""

    tray: str
    player: Player
    checker: str


class Owed(Struct, frozen=True):
    """An Owed is an action that a player must still take before the turn can pass."""

    what: Literal["power", "put_back", "launch"]
    player: Player
    checker: str
    """This is the kind of the piece that caused the action to be owed."""
    index: int
    """This is the space where that piece landed, or from which it came."""


class State(Struct, frozen=True):
    """A state is a position, with all that the rules need to know of how it came about."""

    game: Game
    stacks: tuple[str, ...]
    """Each space of the layout has a letter for each piece in it, from the bottom up."""
    control: str
    """This is the board as one string, with a letter a space: its owner's, NOBODY or BLOCKED."""
    red: Side
    yellow: Side
    starter: Player
    turn: Player | None
    """This is None where there are no turns, and once the round or game is over."""
    result: Result | None = None
    round_result: Result | None = None
    """This says how the round ended. A game without rounds is its own only round."""
    lines: tuple[Line, ...] = ()
    """These are the lines that decided the round."""
    moves_made: int = 0
    """This counts the moves on a grid since the round began, or since it was loaded."""
    last_mover: Player | None = None
    """This player made the last of those moves."""
    history: tuple[tuple[str, Player], ...] = ()
    """These are the earlier positions that play can return to, by an undo or a repetition. Each is
    a `control` with the player who was to move."""
    owed: Owed | None = None

    # Each field below belongs to one mechanic, and keeps its default in a game without it.
    release_open: bool = False
    forfeited: bool = False
    round: int = 1
    swapped: bool = False
    is_filled: bool = False
    """This is true once the grid has been filled, in a game that is won by keeping discs."""
    loose: tuple[Loose, ...] = ()
    undone: tuple[int, ...] = ()
    """These are the columns of the discs that redo would play again, the next one last."""
    loaded: str | None = None
    """This is the `control` that was loaded, if the game began with a load."""
    aside: "State | None" = None
    """This is the inactive second game, after `copy` or `another`. Its own `aside` is None."""

    def side(self, player: Player) -> Side:
        return self.red if player == "red" else self.yellow

    def left(self, player: Player, kind: str) -> float:
        """Return how many pieces of a kind the player can still play."""
        side, kinds = self.red if player == "red" else self.yellow, self.game.kinds
        return side.supply[kinds.index(kind)] if kind in kinds else 0

    def with_side(self, player: Player, **changes: Any) -> "State":
        """Return this state with changes to one player's `Side`."""
        if player == "red":
            return replace(self, red=replace(self.red, **changes))
        return replace(self, yellow=replace(self.yellow, **changes))

    @property
    def pending(self) -> Owed | None:
        """This is `owed`, if a power waits for its player's choice or second disc."""
        return self.owed if self.owed and self.owed.what == "power" else None

    @property
    def held(self) -> int | None:
        """This is the column that a popped disc came from, if that disc must go back in."""
        return self.owed.index if self.owed and self.owed.what == "put_back" else None

    @property
    def extra_launch(self) -> bool:
        """This is true if the next launch is one that a power has earned."""
        return self.owed is not None and self.owed.what == "launch"


class Step(Struct):
    """A step is an action under way. Each phase updates its `state` and adds to its `events`."""

    before: State
    action: "Action"
    mover: Player
    state: State
    events: list[AnyEvent]
    errors: tuple[ErrorCode, ...] = ()
    near: int | None = None
    """Any new line runs through this space. If it is None, a line may be anywhere."""

    @classmethod
    def begin(cls, state: State, action: "Action", events: list[AnyEvent]) -> "Step":
        return cls(state, action, action.player or state.turn or state.starter, state, events)


class Outcome(Struct, frozen=True):
    """An outcome is what came of an action."""

    ok: bool
    state: State
    errors: tuple[ErrorCode, ...]
    """These are all the codes that apply to a refused action, the most relevant first."""
    events: tuple[AnyEvent, ...]

    @property
    def rules(self) -> tuple[str, ...]:
        """These are the ids of the rules that decided this outcome."""
        return tuple(rule.id for rule in self.state.game.edition.rules_for(self.events))

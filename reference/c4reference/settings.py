"""This module defines every setting that a rule of an edition file can give a value to.

The descriptions are published in the edition schema and in the manual.
"""

from operator import attrgetter
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import asdict

from c4reference.events import ErrorCode
from c4reference.names import Player

MAX_SPACES_A_SIDE = 32


def about(description: str, longest: int | None = None) -> Meta:
    """Describe a key, for the published schema and the manual."""
    return Meta(description=description, max_length=longest)


def text_matching(pattern: str, hint: str, longest: int | None = None) -> Meta:
    """Constrain text to a regex. The hint is the `patternErrorMessage` that editors show."""
    extra = {"patternErrorMessage": hint}
    return Meta(pattern=pattern, max_length=longest, extra_json_schema=extra)


Name: TypeAlias = Annotated[
    str,
    text_matching(
        "^[a-z][a-z0-9_]*$", "Begin with a to z, and go on with a to z, digits or _.", 40
    ),
]
Column: TypeAlias = Annotated[
    str, text_matching("^[a-z]{1,2}$", "Give the column's letter, as in a.")
]
SpaceName: TypeAlias = Annotated[
    str, text_matching("^[a-z]{1,2}[1-9][0-9]?$", "Give the column's letter and the row, as in d1.")
]
Discs: TypeAlias = Annotated[str, text_matching("^[RY]+$", "Write R or Y for each disc.")]
Extent: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_SPACES_A_SIDE)]
Small: TypeAlias = Annotated[int, Meta(ge=1, le=99)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=1024)] | Literal["half", "unlimited"]
Area: TypeAlias = Literal["touching", "one_touching", "axis", "row", "column", "cross", "tray"]
Penalty: TypeAlias = Literal["refuse", "forfeit"]


class _Group(Struct, frozen=True, forbid_unknown_fields=True):
    """A group of settings is one mapping of an edition file."""


def _switched_on(group: _Group) -> tuple[str, ...]:
    return tuple(name for name, is_on in asdict(group).items() if is_on)


class TraySettings(_Group, frozen=True):
    """A tray is one surface of a board whose spaces hold stacks."""

    points: Annotated[Small, about("What a line here scores.")] = 1


class Board(_Group, frozen=True):
    """These settings give the board's shape, and what is on it at first."""

    columns: Annotated[Extent, about("Spaces across each surface.")]
    rows: Annotated[Extent, about("Spaces from bottom to top, or front to back.")]
    surfaces: Annotated[
        dict[Name, TraySettings], about("The trays, by name. A grid is one surface.", 4)
    ] = {}
    control: Annotated[
        Literal["top", "majority"], about("Who owns a space that holds a stack.")
    ] = "top"
    touching: Annotated[
        Literal["eight", "four"], about("Whether spaces touch at their corners.")
    ] = "eight"
    setup: Annotated[
        dict[Column, Discs],
        about("Discs that start in the grid: by column letter, from the bottom up."),
    ] = {}
    blocked: Annotated[
        tuple[SpaceName, ...],
        about(
            "Spaces that never hold a disc. A dropped one falls past them.", MAX_SPACES_A_SIDE**2
        ),
    ] = ()
    clears_bottom_row: Annotated[
        bool, about("A full bottom row is taken out, and the other discs fall.")
    ] = False


class Moves(_Group, frozen=True):
    """These settings say which moves a game has."""

    drop: Annotated[bool, about("A disc falls down a column.")] = False
    pop: Annotated[bool, about("A player may take out an own bottom disc.")] = False
    popped: Annotated[
        Literal["returned", "out"], about("Whether a popped disc can be played again.")
    ] = "returned"
    place: Annotated[bool, about("A disc goes into any empty space.")] = False
    flips: Annotated[
        Literal["none", "played", "any"],
        about("Which column may turn over after a disc is placed."),
    ] = "none"
    swap: Annotated[bool, about("The second move may be to take over the first disc.")] = False
    launch: Annotated[bool, about("A checker is launched at the trays.")] = False
    settle: Annotated[bool, about("A loose checker may fall into a space.")] = False
    settle_in_choice: Annotated[bool, about("It may do so while a power waits for its choice.")] = (
        False
    )
    call: Annotated[bool, about("A player may announce a line.")] = False


class Features(_Group, frozen=True):
    """A feature is something that a program may offer, beside the moves."""

    player: Annotated[bool, about("A move may name its player.")] = False
    row: Annotated[bool, about("A drop may name its row.")] = False
    release: Annotated[bool, about("The release bar opens and locks.")] = False
    undo: Annotated[bool, about("The last disc may be taken back.")] = False
    redo: Annotated[bool, about("A disc taken back may be played again.")] = False
    load: Annotated[bool, about("A position may be loaded.")] = False
    suggest: Annotated[bool, about("The engine may be asked for a move.")] = False
    copy: Annotated[bool, about("The game may be copied.")] = False
    another: Annotated[bool, about("A second game may run beside it.")] = False


class Directions(_Group, frozen=True):
    """These settings say which ways a line may run."""

    horizontal: Annotated[bool, about("A line may run along a row.")] = False
    vertical: Annotated[bool, about("A line may run along a column.")] = False
    rising: Annotated[bool, about("A line may climb to the right.")] = False
    falling: Annotated[bool, about("A line may descend to the right.")] = False

    @property
    def allowed(self) -> tuple[str, ...]:
        return _switched_on(self)


class Lines(_Group, frozen=True):
    """These settings say what a line is, and what it does."""

    length: Annotated[Extent, about("The fewest spaces that make a line.")]
    directions: Directions = Directions()
    both: Annotated[
        Literal["mover", "opponent", "draw"],
        about("Who wins when one move gives both players a line."),
    ] = "mover"
    judged: Annotated[
        Literal["after_power", "before_power"],
        about("When the line of a landing Power Checker is judged."),
    ] = "after_power"
    again: Annotated[
        Literal["wins", "launch_first"],
        about("Whether the line of a checker that earns another launch waits for it."),
    ] = "wins"
    spoilt_by: Annotated[
        Literal["breaking", "any_hit"],
        about("What a checker in the air must do to a called line, to spoil the call."),
    ] = "breaking"
    win: Annotated[
        Literal["landing", "call", "most"],
        about("A line wins at once or when called, or the most lines win at the end."),
    ] = "landing"
    maker: Annotated[
        Literal["wins", "loses"], about("What a line does for the player who has it.")
    ] = "wins"
    exact: Annotated[bool, about("A run longer than `length` is no line.")] = False
    squares: Annotated[bool, about("A block of two by two counts as a line.")] = False
    wrap: Annotated[bool, about("A line may run off one side and on at the other.")] = False


class Teams(_Group, frozen=True):
    """These settings give the size of each team."""

    red: Annotated[Small, about("Teammates who share red's launcher.")] = 1
    yellow: Annotated[Small, about("Teammates who share yellow's launcher.")] = 1


class Turns(_Group, frozen=True):
    """These settings give the order of play."""

    order: Annotated[Literal["alternate", "free"], about("Take turns, or play at any time.")] = (
        "alternate"
    )
    first: Annotated[Player, about("Who starts the first round.")] = "red"
    teams: Teams = Teams()
    moves: Annotated[Small, about("The moves in a turn.")] = 1
    opening: Annotated[Small | None, about("The moves in a game's first turn, if not `moves`.")] = (
        None
    )
    barred: Annotated[
        tuple[Column, ...], about("Columns closed to a game's first disc.", MAX_SPACES_A_SIDE)
    ] = ()


class Supplies(_Group, frozen=True):
    """These settings give a player other pieces than the opponent has."""

    red: Annotated[dict[Name, Count], about("Red's pieces, where they differ from `supply`.")] = {}
    yellow: Annotated[
        dict[Name, Count], about("Yellow's pieces, where they differ from `supply`.")
    ] = {}


class Power(_Group, frozen=True):
    """A power is what one kind of Power Checker does."""

    clears: Annotated[
        Area | None, about("The spaces that it empties; `axis` and `one_touching` are chosen.")
    ] = None
    again: Annotated[
        bool, about("It earns another launch or, in a grid, a second, plain disc.")
    ] = False
    second_wins: Annotated[bool, about("That second disc may make a line.")] = True
    wins: Annotated[bool, about("It may be dropped where it makes a line.")] = True
    sinks: Annotated[
        bool, about("It sinks to the bottom of a grid, and all under it is taken out.")
    ] = False
    enters_full: Annotated[bool, about("It may sink through a full column.")] = False
    pops: Annotated[bool, about("Its player chooses an opposing disc to pop out of a grid.")] = (
        False
    )
    reach: Annotated[Literal["bottom_row", "anywhere"], about("Where that disc may be.")] = (
        "bottom_row"
    )
    needs_target: Annotated[bool, about("It may be dropped only if there is such a disc.")] = False

    @property
    def needs_choice(self) -> bool:
        return self.pops or self.clears in ("axis", "one_touching")


class KeepingSettings(_Group, frozen=True):
    """These settings are for a game that is won by keeping discs."""

    target: Annotated[
        Small | None,
        about("So many discs win, each popped out of a line. The grid is filled first."),
    ] = None
    fill: Annotated[
        Literal["by_rows", "any_column"],
        about("Whether each row is filled before the next is begun."),
    ] = "by_rows"
    fill_with: Annotated[
        Literal["own", "opposing"], about("Whose discs a player fills the grid with.")
    ] = "own"
    take: Annotated[
        Literal["optional", "required"],
        about("Whether a player who can pop a disc out of a line must do so."),
    ] = "optional"


class Draws(_Group, frozen=True):
    """These settings say what comes of a full grid, and of a repetition."""

    full_board: Annotated[
        Literal["draw", "claim", "play_on", "starter", "second"],
        about(
            "A full grid is a draw, lets the mover claim one, changes nothing, or is "
            "a win for the player who started or for the second."
        ),
    ] = "play_on"
    repetition: Annotated[
        Literal["draw", "claim", "play_on"],
        about("A draw, a claim or nothing, for a position's third time."),
    ] = "play_on"


class RoundsSettings(_Group, frozen=True):
    """These settings make a game a match of several rounds."""

    target: Annotated[Small | None, about("The points that win the game.")] = None
    best_of: Annotated[Small | None, about("The games in a match.")] = None
    drawn: Annotated[
        Literal["replay", "count"], about("Whether a drawn game uses up one of the `best_of`.")
    ] = "replay"
    ends: Annotated[
        Literal["decided", "all_played"],
        about("Whether the `best_of` stop once the leader cannot be caught."),
    ] = "decided"
    lead: Annotated[Small, about("How far ahead the winner must be. Play goes on until then.")] = 1
    starter: Annotated[
        Literal["alternate", "loser", "winner", "same"],
        about("Who starts the next game or round. A draw has no loser: it alternates."),
    ] = "alternate"


class Faults(_Group, frozen=True):
    """These settings say whether an illegal move is only refused, or loses the game."""

    column_full: Annotated[Penalty, about("For a drop into a full column.")] = "refuse"
    bad_column: Annotated[Penalty, about("For a drop off the grid.")] = "refuse"
    bad_swap: Annotated[Penalty, about("For a swap too early or too late.")] = "refuse"

    def penalty(self, code: ErrorCode) -> Penalty:
        """Return the penalty for an action whose only error is this one."""
        penalty: Penalty = getattr(self, code.value, "refuse")
        return penalty


class Settings(_Group, frozen=True):
    """These are all of a game's settings, once each option of its edition has a value."""

    board: Board
    lines: Lines
    supply: Annotated[
        dict[Name, Count],
        about("Each player's pieces, by kind. `half` is half of the empty spaces.", 16),
    ]
    moves: Moves = Moves()
    features: Features = Features()
    turns: Turns = Turns()
    powers: Annotated[
        dict[Name, Power], about("What a kind of checker does when it lands in a space.")
    ] = {}
    draws: Draws = Draws()
    rounds: RoundsSettings = RoundsSettings()
    faults: Faults = Faults()
    keeping: KeepingSettings = KeepingSettings()
    supply_of: Supplies = Supplies()

    def has(self, *names: str) -> bool:
        """Tell whether any of these settings, such as `moves.pop`, differs from its default."""
        read = attrgetter(*names)
        return bool(read(self) != read(DEFAULTS))

    def pieces_of(self, player: Player) -> dict[Name, Count]:
        """Return the pieces that a player starts with, by kind."""
        return self.supply | (self.supply_of.red if player == "red" else self.supply_of.yellow)

    @property
    def on_trays(self) -> bool:
        """This is true if the board is trays, whose spaces hold stacks, and false for a grid."""
        return self.moves.launch

    @property
    def drops_powers(self) -> bool:
        return self.moves.drop and bool(self.powers)

    @property
    def launches_powers(self) -> bool:
        return self.moves.launch and bool(self.powers)

    @property
    def has_rounds(self) -> bool:
        return self.rounds.target is not None or self.rounds.best_of is not None

    @property
    def feature_names(self) -> tuple[str, ...]:
        return _switched_on(self.features)


DEFAULTS = Settings(Board(columns=1, rows=1), Lines(length=1), supply={})
"""These are the default settings. The required ones have placeholder values."""

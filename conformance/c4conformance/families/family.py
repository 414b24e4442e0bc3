"""The `Family` class lists all that the suite may ask about a kind of board."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from random import Random

from c4conformance.case import Case
from c4conformance.properties.observed import Property
from c4conformance.scope import Scope, Script, Walk
from c4conformance.search.explorer import Stories
from c4conformance.search.shrinker import Shrinker
from c4conformance.search.situation_kit import Situation
from c4conformance.search.steering import Probes, Style
from c4conformance.search.sweep import Sweep
from c4conformance.text import counted, listed
from c4reference.actions import Action, Place, Player, Space, Target
from c4reference.events import Event
from c4reference.model import Game, Outcome, State
from c4reference.settings import Settings


class Family(ABC):
    """A family overrides these hooks, and keeps the code behind them in its own folder."""

    @abstractmethod
    def matches(self, settings: Settings) -> bool:
        """Say whether games with these settings belong to this family."""

    # Making cases

    sweeps: tuple[Sweep, ...]
    """Each sweep is a series of games that test one thing, such as every line."""
    stories: Stories
    """A story is a game that chains short scenes, to test one rare event after another."""
    probes: Probes
    """A probe is a single action that is likely to be illegal."""
    steered_share = 0.8
    """This is the steered games' share of the steps. The usual board's sweeps have a share of 6."""
    quick_factor = 1
    """This multiplies `quick`'s budget, for games whose long opening would use it up."""
    has_positions = False
    """This is true if `positions` can go deep enough to be worth playing."""

    @abstractmethod
    def steer(self, walk: Walk, style: Style, rng: Random) -> Walk:
        """Play on in the given style, until the game is over or long enough."""

    def positions(self, scope: Scope) -> Iterator[Script]:
        """Yield games that try every move in every position, as deep as is feasible."""
        return iter(())

    def budget_factor(self, scope: Scope, sizes: int) -> float:
        """Return the factor by which a profile's steps grow, given the number of board sizes."""
        return 1

    def other_sizes_share(self, sizes: int) -> float:
        """Return the other board sizes' share of the steps. The usual board's share is 6."""
        return 2

    # Shrinking

    @abstractmethod
    def rebuild(self, shrinker: Shrinker) -> None:
        """Try short games that are built afresh. This runs before any action is deleted."""

    @abstractmethod
    def refine(self, shrinker: Shrinker) -> None:
        """Try small changes to a game from which no run of actions can be deleted."""

    def opening(self, game: Game) -> int:
        """Return the number of actions that every game needs before play proper begins."""
        return 0

    def repairs(self, shrinker: Shrinker, case: Case) -> Iterable[Case]:
        """Yield ways to fix a game that a change has left out of turn."""
        return ()

    # Judging and diagnosis

    properties: Sequence[Property] = ()

    def landing(self, action: Action, before: State) -> Target:
        """Return the space that an action is about, which may be off the board."""
        target = action.target
        return target if target.column is None else target._replace(row=target.row or 0)

    def with_other_lines(self, script: Script) -> Iterator[Case | None]:
        """Yield games that end with a line in another place or direction than this game's."""
        return iter(())

    def with_one_run(self, script: Script) -> Iterator[list[Case | None]]:
        """Yield, for each run through the last piece, games in which the mover has only that."""
        return iter(())

    def without_shortcuts(self, script: Script) -> Iterable[tuple[Event, Case]]:
        """Yield the game without each event that shrinking may have brought in to save moves."""
        return ()

    # Fixtures and records

    @abstractmethod
    def situations(self, game: Game) -> Iterator[Situation]:
        """Yield the named situations in which a tester may ask for games to end."""

    game_fits_a_table_row = False
    """This is true if a game can be one row of a table: its moves, its result and one grid."""
    has_large_states = False
    """This is true if so few games fit in a set of fixtures that the most varied are chosen."""

    def why_no_board_drawing(self, game: Game) -> str | None:
        """Say why `--board` cannot take a position from a picture, or return None if it can."""
        return "discs are not dropped"

    def line_coverage_keys(
        self, before: State, action: Action, outcome: Outcome
    ) -> Iterable[Hashable]:
        """Yield a key for each line that a step scores. A set of fixtures covers every key."""
        return () if before.lines else outcome.state.lines

    # Positions that a user sets up

    max_stack = 1  # The most pieces that may be put in one space.
    counts_plain_pieces = False  # Whether the plain pieces left may differ from what is in play.
    has_luck = False  # Whether luck decides where a piece lands.

    def trays(self, game: Game) -> tuple[str, ...]:
        """Return the names of the surfaces on which a piece may lie loose, in no space."""
        return ()

    def count_limits(self, first: State, player: Player) -> dict[str, int]:
        """Map each count that a position may give, such as `score`, to its highest value."""
        settings, limits = first.game.settings, {}
        if settings.has_rounds:
            score_to_win = settings.rounds.target or (settings.rounds.best_of or 0) // 2 + 1
            limits["score"] = score_to_win - 1
        for kind in first.game.kinds:
            is_counted = self.counts_plain_pieces or kind in settings.powers
            if is_counted and first.left(player, kind) != float("inf"):
                limits[kind] = int(first.left(player, kind))
        return limits

    def placing_move(self, game: Game, player: Player, index: int) -> Action:
        """Return the move that puts a plain piece in a space, in a game that has no drops."""
        return Place(game.layout.space(index), None)

    def idle_move(self, state: State) -> Action | None:
        """Return a move that passes the turn and adds no piece, if there is one."""
        return None

    # Wording and pictures

    piece = "disc"  # The manual's word for one piece.
    direction_words = {"horizontal": "across", "vertical": "upright"}
    picture_key = (
        "R is a red disc and Y a yellow one. Columns are lettered from the left, and rows are "
        "numbered from the bottom."
    )

    def describe_board(self, settings: Settings) -> str:
        """Describe the board in a few words, as in "7 wide by 6 high"."""
        board = settings.board
        words = f"{board.columns} wide by {board.rows} high"
        if board.setup:
            words += f", {counted(len(''.join(board.setup.values())), 'space')} filled at the start"
        if board.blocked:
            words += f", {counted(len(board.blocked), 'space')} blocked"
        return words

    def describe_line(self, settings: Settings) -> str:
        """Say what a line is, as in "4 discs"."""
        lines = settings.lines
        words = counted(lines.length, self.piece)
        if lines.exact:
            words = f"exactly {words}"
        if lines.squares:
            words += " or a square"
        if lines.wrap:
            words += ", round the edge too"
        return words

    def describe_play(self, game: Game) -> str:
        """Say what the players do, as in "drop or pop in turn"."""
        moves, turns = game.settings.moves, game.settings.turns
        names = ("drop", "pop", "place", "launch", "call")
        words = listed([name for name in names if name in game.action_types], "or")
        words += " in turn" if turns.order == "alternate" else " at any time"
        extras = (
            (turns.moves > 1, f", {turns.moves} moves at a time"),
            (moves.flips != "none", "; a column may flip"),
            (moves.swap, "; the first disc may be taken over"),
            (turns.barred, f"; never open in {listed(turns.barred, 'or')}"),
            ("drop_power" in game.action_types, "; a Power Checker may stand in for a disc"),
        )
        return words + "".join(extra for applies, extra in extras if applies)

    def describe_win(self, settings: Settings) -> str:
        """Say what wins a round, as in "a line"."""
        lines = settings.lines
        if lines.win == "most":
            return "the most lines" if lines.maker == "wins" else "the fewest lines"
        words = "a called line" if lines.win == "call" else "a line"
        return words if lines.maker == "wins" else f"{words} of the opponent's"


def runs_through(state: State, index: int) -> Iterator[list[Space]]:
    """Yield each straight run of one player's spaces through a space. A closed ring is no run."""
    layout, owner = state.game.layout, state.control[index]
    for track in layout.tracks_through[index]:
        first = last = track.spaces.index(index)
        while first and state.control[track.spaces[first - 1]] == owner:
            first -= 1
        while last + 1 < len(track.spaces) and state.control[track.spaces[last + 1]] == owner:
            last += 1
        if not (track.is_ring and last + 1 - first == layout.columns):
            yield [layout.space(each) for each in track.spaces[first : last + 1]]

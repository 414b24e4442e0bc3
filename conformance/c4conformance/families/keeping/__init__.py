"""This folder holds what the suite knows about games in which discs are kept, as in Pop 10."""

from collections.abc import Hashable, Iterator

from c4conformance.families.family import Family
from c4conformance.families.grid import GridFamily
from c4conformance.families.keeping import builder, properties, shrinking, sweeps
from c4conformance.scope import Scope
from c4conformance.search import situation_kit
from c4conformance.search.shrinker import Shrinker
from c4conformance.search.situation_kit import Situation, of_event, refusal
from c4conformance.text import counted
from c4reference.actions import Action, Player, Pop
from c4reference.events import ErrorCode, Event
from c4reference.mechanics.lines import lines_through
from c4reference.model import Game, Outcome, State
from c4reference.settings import Settings


class KeepingFamily(GridFamily):
    """The grid is filled first. Discs are then popped, and kept if they were in a line."""

    stories = sweeps.STORIES
    sweeps = sweeps.SWEEPS
    steer = staticmethod(builder.steer)
    quick_factor = 3  # Filling the grid takes two steps in three of a typical game.
    has_positions = False  # The opening's positions are only ways to fill the grid.
    rebuild = staticmethod(shrinking.rebuild)
    properties = (*GridFamily.properties, *properties.PROPERTIES)

    # A line ends no game here, and no position can be built without filling the grid first.
    with_other_lines = Family.with_other_lines
    with_one_run = Family.with_one_run

    def matches(self, settings: Settings) -> bool:
        return settings.keeping.target is not None

    def budget_factor(self, scope: Scope, sizes: int) -> float:
        return 1

    def refine(self, shrinker: Shrinker) -> None:
        shrinker.exhaust(shrinking.without_a_turn)

    def opening(self, game: Game) -> int:
        return game.layout.size

    def situations(self, game: Game) -> Iterator[Situation]:
        """Yield the situations of keeping discs that the game's settings allow."""
        yield from situation_kit.endings(game.settings, Event.ENOUGH_KEPT, "keep")
        yield of_event("filled", Event.FILLED)
        yield of_event("keep", Event.KEPT)
        yield of_event("no-keep", Event.HELD)
        yield of_event("put-back", Event.PUT_BACK)
        yield Situation("back-in-place", "no other column has room", {Event.PUT_BACK_IN_PLACE})
        yield of_event("idle-line", Event.IDLE_LINE)
        yield of_event("nothing-to-pop", Event.NOTHING_TO_POP)
        yield of_event("repetition", Event.REPEATED)
        yield situation_kit.MOVE_AFTER_WIN
        yield refusal("same-column", "a disc is put back where it came from", ErrorCode.SAME_COLUMN)
        yield situation_kit.FULL_COLUMN
        yield situation_kit.BAD_COLUMN
        if game.settings.features.player:
            yield situation_kit.OUT_OF_TURN

    def why_no_board_drawing(self, game: Game) -> str | None:
        return "a drawing cannot say which discs are kept or in hand"

    def line_coverage_keys(
        self, before: State, action: Action, outcome: Outcome
    ) -> Iterator[Hashable]:
        if isinstance(action, Pop) and Event.KEPT in outcome.events:
            for line in lines_through(before, action.column):
                yield line, action.column

    def count_limits(self, first: State, player: Player) -> dict[str, int]:
        target = first.game.settings.keeping.target or 0
        return {"kept": target - 1} | super().count_limits(first, player)

    def describe_play(self, game: Game) -> str:
        return "fill the grid, then pop; keep a disc from a line, and put back any other"

    def describe_win(self, settings: Settings) -> str:
        return f"{counted(settings.keeping.target or 0, 'disc')} kept"

"""This folder holds what the suite knows about grids with Power Checkers, as in Power Up."""

from collections.abc import Iterator

from c4conformance.families.grid import GridFamily
from c4conformance.families.power_drops import properties, shrinking, sweeps
from c4conformance.scope import Scope
from c4conformance.search.situation_kit import Situation, of_event, refusal
from c4reference.actions import PLAYERS
from c4reference.events import ErrorCode, Event, EventPrefix
from c4reference.model import Game
from c4reference.settings import Settings


class PowerDropsFamily(GridFamily):
    """The board is a grid, and a Power Checker may be dropped in place of a disc."""

    stories = sweeps.STORIES
    probes = sweeps.PROBES
    steer = staticmethod(sweeps.steer)
    sweeps = sweeps.SWEEPS
    has_positions = False  # With five kinds of disc, no depth worth having is feasible.
    rebuild = staticmethod(shrinking.rebuild)
    repairs = staticmethod(shrinking.repairs)
    properties = (*properties.PROPERTIES, *GridFamily.properties)

    def matches(self, settings: Settings) -> bool:
        return settings.drops_powers

    def budget_factor(self, scope: Scope, sizes: int) -> float:
        return 1.3

    def situations(self, game: Game) -> Iterator[Situation]:
        """Yield the grid's situations and the powers'. Omit threats, which a power may meet."""
        for situation in super().situations(game):
            if situation.name not in ("win-in-one", "forced-block"):
                yield situation
        powers = {}
        for kind, power in game.settings.powers.items():
            if any(game.settings.pieces_of(player)[kind] for player in PLAYERS):
                powers[kind] = power
        for kind, power in powers.items():
            name, used = kind.replace("_", "-"), EventPrefix.POWER.named(kind)
            text = f"the {name} is dropped"
            yield Situation(name, text, {used, Event.ACCEPTED, Event.POWER_CHECKER})
            if power.wins or power.second_wins:
                yield Situation(f"{name}-win", f"a turn with the {name} wins", {used, Event.LINE})
        if any(power.again for power in powers.values()):
            yield of_event("second-disc", Event.SECOND_DISC)
            yield of_event("no-room-for-second", Event.NO_ROOM_FOR_SECOND)
        if any(power.again and not power.second_wins for power in powers.values()):
            yield of_event("every-drop-wins", Event.EVERY_DROP_WINS)
            yield refusal("would-win", "a disc that may not win would", ErrorCode.WOULD_WIN)
        if any(power.pops for power in powers.values()):
            yield of_event("power-pop", Event.POPPED_OPPOSING)
            yield of_event("both-lines", Event.BOTH_LINES)
            yield of_event("opponent-line", Event.OPPONENT_LINE)
        yield refusal("spent-power", "a Power Checker is dropped again", ErrorCode.NO_SUCH_CHECKER)

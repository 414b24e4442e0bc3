"""This folder holds what the suite knows about games in which checkers are launched at trays."""

from collections.abc import Iterator

from msgspec.structs import replace

from c4conformance.families.family import Family
from c4conformance.families.trays import builder, experiments, properties, scenes, shrinking, sweeps
from c4conformance.scope import Scope
from c4conformance.search import situation_kit
from c4conformance.search.situation_kit import Situation, endings, of_event
from c4conformance.text import counted
from c4reference.actions import Action, Launch, Player, Target
from c4reference.events import AnyEvent, Event, EventPrefix
from c4reference.game import start
from c4reference.model import Game, State
from c4reference.settings import Settings


class TraysFamily(Family):
    """The board is flat trays, and each space holds a stack of checkers."""

    sweeps = sweeps.SWEEPS
    stories = scenes.STORIES
    probes = builder.PROBES
    steer = staticmethod(scenes.steer)
    steered_share = 1.5 * 0.8  # Many kinds of action meet only in steered games.
    rebuild = staticmethod(shrinking.rebuild)
    refine = staticmethod(shrinking.refine)
    repairs = staticmethod(shrinking.repairs)
    properties = properties.PROPERTIES
    with_one_run = staticmethod(experiments.with_one_run)
    without_shortcuts = staticmethod(experiments.without_going_again)
    has_large_states = True
    max_stack = 80
    counts_plain_pieces = True  # A checker that missed the trays is spent, but is not in play.
    has_luck = True
    piece = "checker"
    direction_words = {"horizontal": "from side to side", "vertical": "from front to back"}
    picture_key = (
        "R is a red checker and Y a yellow one. Trays are seen from above: columns are lettered "
        "from the left, and rows are numbered from the front. A tray that an example never uses "
        "is left out."
    )

    def matches(self, settings: Settings) -> bool:
        return settings.on_trays

    def budget_factor(self, scope: Scope, sizes: int) -> float:
        return 1.65 if start(scope.edition).game.settings.powers else 1

    def landing(self, action: Action, before: State) -> Target:
        if before.pending:  # The pending choice is about the checker that landed there.
            layout, index = before.game.layout, before.pending.index
            return Target.at(layout.space(index), layout.surface(index))
        return action.target

    def situations(self, game: Game) -> Iterator[Situation]:
        """Yield the situations on trays that the game's settings allow."""
        settings = game.settings
        yield from endings(settings)
        if settings.has_rounds:
            for tray in settings.board.surfaces:
                text = f"a line scores on the {tray} tray"
                name = f"{tray}-tray-win".replace("_", "-")
                yield Situation(name, text, {EventPrefix.ON.named(tray)})
        yield of_event("space-taken-over", Event.TAKEN)
        if settings.lines.win == "landing":
            text = "the round's last checker wins it"
            yield Situation("last-checker-win", text, {Event.LINE, Event.LAST_PIECE})
            if settings.moves.settle:
                text = "a loose checker falls in and wins"
                yield Situation("settle-win", text, {Event.SETTLED, Event.LINE})
        else:
            yield of_event("line-covered", Event.LINE_COVERED)
            text = "a checker in the air spoils a call"
            yield Situation("call-spoiled", text, {Event.CALLED, Event.IN_AIR, Event.NO_WIN})
        for kind in settings.powers:
            events: set[AnyEvent] = {Event.ACCEPTED, EventPrefix.POWER.named(kind), Event.NO_WIN}
            yield Situation(f"power-{kind}".replace("_", "-"), f"the power of {kind} acts", events)
        if any(power.clears for power in settings.powers.values()):
            if settings.lines.judged == "after_power":
                text = "a power breaks the line that its own landing made"
                yield Situation("power-breaks-own-line", text, {Event.LINE_BROKEN})
            else:
                yield of_event("line-before-power", Event.POWER_FORESTALLED)
        yield situation_kit.MOVE_AFTER_WIN
        if settings.turns.order == "alternate":  # A launch names its player with no feature.
            yield replace(situation_kit.OUT_OF_TURN, features=frozenset())

    def trays(self, game: Game) -> tuple[str, ...]:
        return game.layout.surfaces

    def placing_move(self, game: Game, player: Player, index: int) -> Action:
        return Launch(player, game.kinds[0], game.layout.surface(index), game.layout.space(index))

    def idle_move(self, state: State) -> Action | None:
        if state.turn is None:
            return None
        return Launch(state.turn, state.game.kinds[0], None, None)

    def describe_board(self, settings: Settings) -> str:
        board = settings.board
        return f"{counted(len(board.surfaces), 'tray')}, {board.columns} wide by {board.rows} deep"

    def describe_line(self, settings: Settings) -> str:
        owner = "the majority" if settings.board.control == "majority" else "the top checker"
        return f"{counted(settings.lines.length, 'space')}, each held by {owner}"

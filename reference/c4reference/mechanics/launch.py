"""A player launches a checker at the trays. The action itself says where it comes down.

It lands in a space, on top of any checkers there, or lies loose on a tray, or misses and comes
back. A loose checker may later settle into a space. Teammates share a launcher, and take turns.

A state's `owed` is any action that is due before the turn passes, such as an extra launch. It is
also `pending` if a power waits for its choice, and then no launch is allowed.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from c4reference.events import ErrorCode, Event
from c4reference.mechanics.action import BaseAction
from c4reference.mechanics.base import Mechanic, Refuse
from c4reference.mechanics.pieces import has_pieces, restack, resupply
from c4reference.model import LETTER, Game, Loose, State, Step
from c4reference.names import (
    OPPONENT,
    PLAIN_CHECKER,
    PLAYERS,
    Player,
    Space,
    space_name,
    with_article,
)

_ORDINALS = ("first", "second", "third", "fourth")


class Launch(BaseAction, frozen=True):
    """Launch a checker. With no space it lies loose on the tray; with no tray it missed."""

    player: Player
    checker: str
    tray: str | None
    space: Space | None
    teammate: int | None = None  # Which member of the team launches, from 0. None names nobody.

    @classmethod
    def candidates(cls, state: State) -> Iterator["Launch"]:
        places = landing_places(state)
        for player in PLAYERS:
            holder = teammate(state, player)
            for kind in state.game.kinds:
                for tray, space in places:
                    yield Launch(player, kind, tray, space, holder)

    def describe(self, before: State) -> tuple[str, str]:
        who = self.player.capitalize()
        if self.teammate is not None:
            who += f"'s {teammate_name(self.teammate)}"
        checker = _checker_name(before, self.checker)
        return who, f"launch {with_article(checker)} {landing_in_words(self.tray, self.space)}"


class Launching(Mechanic):
    """Any checker that is left may be launched. A tray never fills, as its spaces hold stacks."""

    enabled_by = ["moves.launch"]
    actions = [Launch]
    shows = ["trays", "control", "supply", "loose", "launcher"]
    hides = ["board", "winning_spaces"]

    def check_launch(self, state: State, action: Launch, refuse: Refuse) -> None:
        self.check_mover(state, action.player, refuse)
        if action.teammate not in (None, state.side(action.player).launcher):
            refuse(ErrorCode.WRONG_TEAMMATE)
        if state.pending:
            refuse(ErrorCode.POWER_PENDING)
        self.check_flight(state, action, refuse)

    def check_flight(self, state: State, action: Launch, refuse: Refuse) -> None:
        """Check that the player has the checker, and that its landing place is on the trays."""
        if not state.left(action.player, action.checker):
            refuse(ErrorCode.NO_SUCH_CHECKER)
        is_miss = action.tray is None and action.space is None
        if not is_miss and _is_off_trays(state, action.tray, action.space):
            refuse(ErrorCode.BAD_SPACE)

    def play_launch(self, step: Step, action: Launch) -> None:
        step.events.append(Event.LAUNCHED)
        if action.tray is None:
            step.events.append(Event.MISSED)
            return
        step.state = resupply(step.state, action.player, -1, action.checker)
        if action.space is None:
            step.events.append(Event.LOOSE)
            loose = (*step.state.loose, Loose(action.tray, action.player, action.checker))
            step.state = replace(step.state, loose=tuple(sorted(loose)))
        else:
            step.events.append(Event.LANDED)
            _stack(step, action.player, action.tray, action.space)

    def judge_lines(self, step: Step) -> None:
        if self.are_lines_due(step):
            super().judge_lines(step)

    def are_lines_due(self, step: Step) -> bool:
        """Tell whether lines are judged in this step. They are if a space has changed."""
        return step.state.stacks is not step.before.stacks

    def pass_turn(self, step: Step) -> None:
        if not step.state.owed:
            super().pass_turn(step)
        if isinstance(step.action, Launch):
            self.pass_launcher(step, step.mover)

    @staticmethod
    def pass_launcher(step: Step, player: Player) -> None:
        """Hand a team's launcher to the next teammate, unless the launch has earned another."""
        size = team_size(step.state, player)
        if size == 1:
            return
        owed, powers = step.state.owed, step.state.game.settings.powers
        if owed and powers[owed.checker].again and has_pieces(step.state, player):
            step.events.append(Event.LAUNCHER_KEPT)
            return
        step.events.append(Event.LAUNCHER_PASSED)
        holder = step.state.side(player).launcher
        step.state = step.state.with_side(player, launcher=(holder + 1) % size)

    def can_move(self, state: State, player: Player) -> bool:
        return has_pieces(state, player)


class FreeForAll(Mechanic, moves_discs=False):
    """There are no turns: either player may launch at any time."""

    enabled_by = ["turns.order"]
    hides = ["turn"]

    def first_state(self, game: Game, starter: Player) -> State:
        return replace(super().first_state(game, starter), turn=None)

    def next_starter(self, step: Step) -> Player:
        """Alternate the starter without a START_PASSED event, since nobody has a first turn."""
        return OPPONENT[step.state.starter]


class Settle(BaseAction, frozen=True):
    """A loose checker falls into a space of its tray."""

    player: Player
    checker: str
    tray: str
    space: Space

    @classmethod
    def candidates(cls, state: State) -> Iterator["Settle"]:
        for loose in dict.fromkeys(state.loose):
            for space in state.game.layout.spaces():
                yield Settle(loose.player, loose.checker, loose.tray, space)

    def describe(self, before: State) -> tuple[str, str]:
        who = f"{self.player.capitalize()}'s loose {_checker_name(before, self.checker)}"
        return who, f"fall {landing_in_words(self.tray, self.space)}"


class Settling(Launching):
    """A loose checker may settle during either player's turn, and uses up no turn."""

    enabled_by = ["moves.settle"]
    actions = [Settle]

    def check_settle(self, state: State, action: Settle, refuse: Refuse) -> None:
        self.check_not_over(state, refuse)
        if state.pending and not state.game.settings.moves.settle_in_choice:
            refuse(ErrorCode.POWER_PENDING)
        if Loose(action.tray, action.player, action.checker) not in state.loose:
            refuse(ErrorCode.NO_LOOSE_CHECKER)
        if _is_off_trays(state, action.tray, action.space):
            refuse(ErrorCode.BAD_SPACE)

    def play_settle(self, step: Step, action: Settle) -> None:
        step.events.append(Event.SETTLED)
        loose = list(step.state.loose)
        loose.remove(Loose(action.tray, action.player, action.checker))
        step.state = replace(step.state, loose=tuple(loose))
        _stack(step, action.player, action.tray, action.space)

    def pass_turn(self, step: Step) -> None:
        if not isinstance(step.action, Settle):
            super().pass_turn(step)


def _is_off_trays(state: State, tray: str | None, space: Space | None) -> bool:
    layout = state.game.layout
    return tray not in layout.surfaces or (space is not None and not layout.holds(space))


def _stack(step: Step, player: Player, tray: str, space: Space) -> None:
    """Put a checker of the player's on top of those in a space."""
    index = step.state.game.layout.index(space, tray)
    step.state = restack(step.state, {index: step.state.stacks[index] + LETTER[player]})
    step.near = index  # Only lines through this space need to be looked for.


def landing_places(state: State) -> list[tuple[str | None, Space | None]]:
    """Return each tray and space that a launch can name, the miss and the loose ones included."""
    layout = state.game.layout
    places: list[tuple[str | None, Space | None]] = [(None, None)]
    for tray in layout.surfaces:
        places += [(tray, space) for space in (None, *layout.spaces())]
    return places


def team_size(state: State, player: Player) -> int:
    teams = state.game.settings.turns.teams
    return teams.red if player == "red" else teams.yellow


def teammate(state: State, player: Player) -> int | None:
    """Return what a launch by this player must carry as its `teammate`."""
    return state.side(player).launcher if team_size(state, player) > 1 else None


def teammate_name(number: int) -> str:
    """Name a teammate as players do, from "first". The protocol counts from 0."""
    if 0 <= number < len(_ORDINALS):
        return f"{_ORDINALS[number]} teammate"
    return f"teammate number {number + 1}"


def landing_in_words(tray: str | None, space: Space | None) -> str:
    if tray is None:
        return "wide of the trays"
    if space is None:
        return f"onto the {tray} tray, but into no space"
    return f"into {space_name(space)} on the {tray} tray"


def _checker_name(state: State, kind: str) -> str:
    if kind == PLAIN_CHECKER:
        return "checker"
    return f"{state.game.edition.kind_name(kind)} checker"

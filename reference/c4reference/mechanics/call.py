"""A player calls a line, and wins if it still stands when any checker in the air has come down."""

from collections.abc import Iterator
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from c4reference.events import ErrorCode, Event
from c4reference.mechanics.action import BaseAction, SpaceMap
from c4reference.mechanics.base import Refuse
from c4reference.mechanics.launch import Launch, Launching, landing_in_words, landing_places
from c4reference.mechanics.lines import find_lines, lines_of
from c4reference.model import Line, State, Step
from c4reference.names import OPPONENT, PLAYERS, Player, Space, Target


class InAir(Struct, frozen=True):
    """This says where an opposing checker comes down that was flying during a call."""

    tray: str | None
    space: Space | None


class Call(BaseAction, frozen=True):
    """Announce a line."""

    player: Player
    in_air: InAir | None = None

    @classmethod
    def candidates(cls, state: State) -> Iterator["Call"]:
        for player in PLAYERS:
            if lines_of(state, player):
                yield Call(player)
                for tray, space in landing_places(state):
                    yield Call(player, InAir(tray, space))

    @property
    def target(self) -> Target:
        if self.in_air is None:
            return Target()
        return Target.at(self.in_air.space, self.in_air.tray)

    def mapped(self, move: SpaceMap) -> Self:
        if self.in_air is None or self.in_air.space is None:
            return self
        return replace(self, in_air=InAir(self.in_air.tray, move(self.in_air.space)))

    def describe(self, before: State) -> tuple[str, str]:
        words = "call a line"
        if self.in_air is not None:
            landing = landing_in_words(self.in_air.tray, self.in_air.space)
            words += f" as a {OPPONENT[self.player]} checker flies {landing}"
        return self.player.capitalize(), words


class Calling(Launching):
    """A call needs a line of the caller's. It may come at any time, and uses up no turn."""

    enabled_by = ["moves.call"]
    actions = [Call]

    def check_call(self, state: State, action: Call, refuse: Refuse) -> None:
        self.check_not_over(state, refuse)
        if state.pending:
            refuse(ErrorCode.POWER_PENDING)
        if not lines_of(state, action.player):
            refuse(ErrorCode.NO_LINE)
        if launch := launch_in_air(state, action):
            self.check_flight(state, launch, refuse)

    def play_call(self, step: Step, action: Call) -> None:
        step.events.append(Event.CALLED)
        if launch := launch_in_air(step.state, action):
            step.events.append(Event.IN_AIR)
            self.play_launch(step, launch)
            self.pass_launcher(step, launch.player)

    def judge_lines(self, step: Step) -> None:
        if not isinstance(step.action, Call):
            super().judge_lines(step)
            return
        standing = lines_of(step.state, step.mover)
        if not standing:
            step.events.append(Event.NO_WIN)
        elif step.state.game.settings.lines.spoilt_by == "any_hit" and _has_hit_line(step):
            step.events.append(Event.LINE_STANDS)
        else:
            self.end_round(step, step.mover, standing)

    def win_by(self, step: Step, lines: tuple[Line, ...]) -> None:
        if step.state.game.settings.lines.win == "call":
            step.events.append(Event.LINE_STANDS)
        else:
            super().win_by(step, lines)

    def pass_turn(self, step: Step) -> None:
        if not isinstance(step.action, Call):
            super().pass_turn(step)

    def has_run_out(self, state: State) -> bool:
        """Play has not run out while a line stands: it can be called after the last checker."""
        return super().has_run_out(state) and not find_lines(state)


def launch_in_air(state: State, call: Call) -> Launch | None:
    """Return the opponent's launch that was under way during a call, if one was."""
    if call.in_air is None:
        return None
    return Launch(OPPONENT[call.player], state.game.kinds[0], call.in_air.tray, call.in_air.space)


def _has_hit_line(step: Step) -> bool:
    """Tell whether the checker in the air has landed in a line that was being called."""
    target = step.action.target
    if target.space is None:
        return False
    index = step.state.game.layout.index(target.space, target.tray)
    return any(index in line.spaces for line in lines_of(step.before, step.mover))

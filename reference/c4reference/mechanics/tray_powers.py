"""A Power Checker that lands in a space of a tray empties other spaces, or earns another launch.

The power acts at once, or as soon as its player has chosen what to empty. A Power Checker that
misses, lies loose or settles has no power.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

from msgspec.structs import replace

from c4reference.events import ErrorCode, Event, EventPrefix
from c4reference.layout import Layout
from c4reference.mechanics.base import Refuse
from c4reference.mechanics.choose import Choose
from c4reference.mechanics.launch import Launch, Launching, Settle
from c4reference.mechanics.lines import find_lines, lines_through
from c4reference.mechanics.pieces import has_pieces, restack
from c4reference.model import LETTER, Game, Line, Owed, State, Step
from c4reference.names import PLAYERS, Space
from c4reference.settings import Area, Settings

_SHAPES: dict[str, Callable[[int, int], bool]] = {
    "eight": lambda across, up: max(across, up) == 1,
    "four": lambda across, up: across + up == 1,
    "row": lambda across, up: up == 0,
    "column": lambda across, up: across == 0,
    "cross": lambda across, up: across == 0 or up == 0,
    "tray": lambda across, up: True,
}
"""Each shape tells whether it holds a space, given that space's distances from its centre."""


class TrayPowers(Launching):
    """A power acts between the landing and the judging of lines, and may keep the turn."""

    enabled_by = ["launches_powers"]
    actions = [Choose]

    @classmethod
    def fields(cls, settings: Settings) -> list[str]:
        if Choose.exists(settings):
            return ["pending", "removed"]
        if any(power.clears for power in settings.powers.values()):
            return ["removed"]
        return []

    # Check and move

    def play_launch(self, step: Step, action: Launch) -> None:
        if step.state.owed:  # The check has refused any launch while a choice is owed.
            step.events.append(Event.EXTRA_LAUNCH)
            step.state = replace(step.state, owed=None)
        super().play_launch(step, action)

    def check_choose(self, state: State, action: Choose, refuse: Refuse) -> None:
        game, pending = state.game, state.pending
        self.check_mover(state, action.player, refuse)
        if pending and state.turn is None and action.player != pending.player:
            refuse(ErrorCode.NOT_YOUR_TURN)
        if action.space is not None and not game.layout.holds(action.space):
            refuse(ErrorCode.BAD_SPACE)
        if pending is None:
            refuse(ErrorCode.NO_POWER_PENDING)
        elif game.settings.powers[pending.checker].clears == "axis":
            if action.axis is None or action.space is not None:
                refuse(ErrorCode.BAD_CHOICE)
        elif not action.space or not touches(game, game.layout.space(pending.index), action.space):
            refuse(ErrorCode.BAD_CHOICE)

    def play_choose(self, step: Step, action: Choose) -> None:
        step.events.append(Event.CHOSE)
        if action.axis:
            step.events.append(Event(action.axis))
        step.state = replace(step.state, owed=None)

    # Resolve

    def resolve(self, step: Step) -> None:
        """Use the power of the checker that has just landed, or whose choice has just been made."""
        action, landing = step.action, step.near
        settings = step.state.game.settings
        if settings.lines.again == "launch_first" and not isinstance(action, Settle):
            step.near = None  # A line that has waited for an extra launch may be anywhere.

        if isinstance(action, Choose) and step.before.pending:
            _use_power(step, step.before.pending, action)
            if settings.lines.again != "launch_first":
                step.near = step.before.pending.index
        elif isinstance(action, Launch) and landing is not None:
            power = settings.powers.get(action.checker)
            if power is None:
                return
            landed = Owed("power", step.mover, action.checker, landing)
            if power.clears and _wins_before_power(step):
                step.events.append(Event.POWER_FORESTALLED)
            elif power.needs_choice:
                step.events += [EventPrefix.POWER.named(action.checker), Event.CHOICE_OWED]
                step.state = replace(step.state, owed=landed)
            else:
                _use_power(step, landed, None)

    # Lines

    def win_by(self, step: Step, lines: tuple[Line, ...]) -> None:
        if _waits_for_launch(step.state):
            step.events.append(Event.LINE_STANDS)
        else:
            super().win_by(step, lines)

    def judge_lines(self, step: Step) -> None:
        state = step.state
        if isinstance(step.action, Settle) and (state.pending or _waits_for_launch(state)):
            self._judge_settled_line(step)
        elif not state.pending:
            super().judge_lines(step)

    def are_lines_due(self, step: Step) -> bool:
        """Lines are also judged after a choice, and after a launch for which they have waited."""
        before = step.before
        return super().are_lines_due(step) or bool(before.pending) or _waits_for_launch(before)

    def _judge_settled_line(self, step: Step) -> None:
        """Judge a settle while a power is unfinished: only a line through that checker can win."""
        state = step.state
        assert step.near is not None
        made = [line for line in lines_through(state, step.near) if line.player == step.mover]
        if made and state.game.settings.lines.win == "landing":
            if state.pending:
                step.state = replace(state, owed=None)
            self.end_round(step, step.mover, made)
        else:
            step.events.append(Event.NO_WIN)

    # Turn and draw

    def pass_turn(self, step: Step) -> None:
        if step.state.extra_launch:
            if step.state.round_result:
                step.events.append(Event.AGAIN_UNUSED)
                step.state = replace(step.state, owed=None)
            else:
                step.events.append(Event.WENT_AGAIN)
        super().pass_turn(step)

    def judge_draw(self, step: Step) -> None:
        """Put off the draw while a choice is owed: it is made even if no checker is left."""
        if not step.state.pending:
            super().judge_draw(step)
        elif isinstance(step.action, Settle):
            step.events.append(Event.PLAY_GOES_ON)


def _wins_before_power(step: Step) -> bool:
    """Tell whether the landing has made a line that wins before its power can act."""
    rules = step.state.game.settings.lines
    if rules.judged != "before_power" or rules.win != "landing":
        return False
    return bool(find_lines(step.state, step.near))


def _waits_for_launch(state: State) -> bool:
    """Tell whether any line must wait until an extra launch has been made."""
    return state.extra_launch and state.game.settings.lines.again == "launch_first"


def _use_power(step: Step, landed: Owed, choice: Choose | None) -> None:
    game = step.state.game
    power = game.settings.powers[landed.checker]
    step.events.append(EventPrefix.POWER.named(landed.checker))
    if power.clears:
        step.events.append(Event.CLEARED)
        step.state = clear(step.state, area(game, power.clears, landed.index, choice))
    if power.again and has_pieces(step.state, landed.player):
        step.state = replace(step.state, owed=replace(landed, what="launch"))
    elif power.again:
        step.events.append(Event.AGAIN_UNUSED)


def touches(game: Game, space: Space, other: Space) -> bool:
    """Tell whether the other space is on the tray, and next to the first."""
    return game.layout.holds(other) and _is_in_shape(game.settings.board.touching, space, other)


def area(game: Game, clears: Area, landing: int, choice: Choose | None) -> list[int]:
    """Return the spaces that a power empties. All are on its tray, and `landing` is spared."""
    layout = game.layout
    tray, centre = layout.surface(landing), layout.space(landing)
    if choice and choice.space:
        return [layout.index(choice.space, tray)]
    shape: str = clears
    if choice:
        shape = "row" if choice.axis == "side_to_side" else "column"
    elif clears == "touching":
        shape = game.settings.board.touching
    return [layout.index(space, tray) for space in _spaces_around(layout, shape, centre)]


@lru_cache(maxsize=4096)
def _spaces_around(layout: Layout, shape: str, centre: Space) -> list[Space]:
    spaces = [space for space in layout.spaces() if space != centre]
    return [space for space in spaces if _is_in_shape(shape, centre, space)]


def _is_in_shape(shape: str, centre: Space, space: Space) -> bool:
    return _SHAPES[shape](abs(space[0] - centre[0]), abs(space[1] - centre[1]))


def clear(state: State, spaces: Iterable[int]) -> State:
    """Empty the spaces. What they held stays out until the next round."""
    emptied = dict.fromkeys(spaces, "")
    taken = "".join(state.stacks[index] for index in emptied)
    for player in PLAYERS:
        removed = state.side(player).removed + taken.count(LETTER[player])
        state = state.with_side(player, removed=removed)
    return restack(state, emptied)

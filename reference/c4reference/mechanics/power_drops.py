"""A player may drop a Power Checker into a grid, instead of a plain disc.

It sinks to the bottom, pops an opposing disc, or earns a second disc. The last two take another
action, which is owed until it comes. Once in the grid, a Power Checker is a disc like any other.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from c4reference.events import ErrorCode, Event, EventPrefix
from c4reference.mechanics import pieces
from c4reference.mechanics.action import BaseAction, mover_name
from c4reference.mechanics.base import Refuse
from c4reference.mechanics.choose import Choose, waiting_power
from c4reference.mechanics.drop import Drop, Dropping, checked_columns
from c4reference.mechanics.lines import lines_through
from c4reference.mechanics.pieces import free_row, landing_index, record_move, restack
from c4reference.model import LETTER, Line, Owed, State, Step
from c4reference.names import OPPONENT, PLAYERS, Player, column_name
from c4reference.settings import Power


class DropPower(BaseAction, frozen=True):
    """Drop a Power Checker into a column."""

    checker: str
    column: int
    player: Player | None = None

    @classmethod
    def candidates(cls, state: State) -> Iterator["DropPower"]:
        for kind in state.game.settings.powers:
            for column in range(state.game.layout.columns):
                yield DropPower(kind, column)

    def describe(self, before: State) -> tuple[str, str]:
        name, column = before.game.edition.kind_name(self.checker), column_name(self.column)
        return mover_name(self.player, before), f"drop the {name} into column {column}"


class PowerDrops(Dropping):
    """A Power Checker is dropped as a disc is. What it earns must be played next."""

    enabled_by = ["drops_powers"]
    actions = [DropPower, Choose]
    shows = ["pending", "supply"]

    # The Power Checker

    def check_drop_power(self, state: State, action: DropPower, refuse: Refuse) -> None:
        layout, powers = state.game.layout, state.game.settings.powers
        movers = _possible_movers(state, action.player)
        power = powers.get(action.checker, Power())
        self.check_mover(state, action.player, refuse)
        if waiting := waiting_power(state):
            refuse(ErrorCode.POWER_PENDING if waiting.pops else ErrorCode.DROP_OWED)
        is_spent = not all(state.left(mover, action.checker) for mover in movers)
        if action.checker not in powers or is_spent:
            refuse(ErrorCode.NO_SUCH_CHECKER)
        if not 0 <= action.column < layout.columns:
            refuse(ErrorCode.BAD_COLUMN)
        elif free_row(state, action.column) == layout.rows and not power.enters_full:
            refuse(ErrorCode.COLUMN_FULL)
        if not power.wins and any(makes_line(state, mover, action.column) for mover in movers):
            refuse(ErrorCode.WOULD_WIN)
        if power.needs_target and not all(targets(state, mover, power) for mover in movers):
            refuse(ErrorCode.NO_TARGET)

    def play_drop_power(self, step: Step, action: DropPower) -> None:
        kind, mover = action.checker, step.mover
        power = step.state.game.settings.powers[kind]
        step.events.append(EventPrefix.POWER.named(kind))
        state = record_move(pieces.resupply(step.state, mover, -1, kind), mover)
        if power.sinks:
            step.events.append(Event.SANK)
            bottom, *above = state.game.layout.column(action.column)
            step.state = restack(state, {bottom: LETTER[mover]} | dict.fromkeys(above, ""))
            return
        index = landing_index(state, action.column)
        step.state = restack(state, {index: LETTER[mover]})
        if power.pops and not targets(step.state, mover, power):
            step.events.append(Event.FIZZLED)
        elif power.pops or power.again:
            step.state = replace(step.state, owed=Owed("power", mover, kind, index))

    # The second disc

    def check_disc(self, state: State, action: Drop, refuse: Refuse) -> None:
        power = waiting_power(state)
        if power is None:
            super().check_disc(state, action, refuse)
        elif power.pops:
            refuse(ErrorCode.POWER_PENDING)
        elif not power.second_wins:
            movers = _possible_movers(state, action.player)
            if any(makes_line(state, mover, action.column) for mover in movers):
                refuse(ErrorCode.WOULD_WIN)

    def open_columns(self, state: State) -> Sequence[int]:
        return checked_columns(state) if state.owed else super().open_columns(state)

    def play_drop(self, step: Step, action: Drop) -> None:
        if step.state.owed:
            step.events.append(Event.SECOND_DISC)
            _spend_power(step)
        super().play_drop(step, action)

    # The pop

    def check_choose(self, state: State, action: Choose, refuse: Refuse) -> None:
        layout, power, space = state.game.layout, waiting_power(state), action.space
        self.check_mover(state, action.player, refuse)
        if space is not None and not layout.holds(space):
            refuse(ErrorCode.BAD_SPACE)
        if power is None or not power.pops:
            refuse(ErrorCode.NO_POWER_PENDING)
            return
        if space is None or not layout.holds(space):
            refuse(ErrorCode.BAD_CHOICE)
            return
        disc = state.control[layout.index(space)]
        if action.player != state.turn or disc != LETTER[OPPONENT[action.player]]:
            refuse(ErrorCode.BAD_CHOICE)
        if power.reach == "bottom_row" and space[1] > 0:
            refuse(ErrorCode.OUT_OF_REACH)

    def play_choose(self, step: Step, action: Choose) -> None:
        assert action.space is not None
        step.events += [Event.CHOSE, Event.POPPED_OPPOSING]
        _spend_power(step)
        index = step.state.game.layout.index(action.space)
        step.state = pieces.remove_disc(record_move(step.state, step.mover), index)

    # Lines, turn and draw

    def win_by(self, step: Step, lines: tuple[Line, ...]) -> None:
        """End the round, unless the settings judge lines only after the pop that is still owed."""
        power = waiting_power(step.state)
        if power and power.pops and step.state.game.settings.lines.judged == "after_power":
            step.events.append(Event.LINE_STANDS)
        else:
            super().win_by(step, lines)

    def pass_turn(self, step: Step) -> None:
        """The mover keeps the turn for what a power has earned, unless that cannot be played."""
        if power := waiting_power(step.state):
            fate = _fate_of_power(step.state, step.mover, power)
            step.events.append(fate)
            if fate in (Event.CHOICE_OWED, Event.SECOND_OWED):
                return
            step.state = replace(step.state, owed=None)
        super().pass_turn(step)

    def judge_draw(self, step: Step) -> None:
        if step.state.owed:  # If the grid is full, the pop will make room again.
            step.events.append(Event.PLAY_GOES_ON)
        else:
            super().judge_draw(step)


def targets(state: State, player: Player, power: Power) -> list[int]:
    """Return the spaces of the discs that a power of this player's could pop."""
    in_reach = state.control
    if power.reach == "bottom_row":
        in_reach = in_reach[: state.game.layout.columns]
    return [index for index, disc in enumerate(in_reach) if disc == LETTER[OPPONENT[player]]]


def makes_line(state: State, player: Player, column: int) -> bool:
    """Tell whether a plain disc of the player's would make a line in this column."""
    layout = state.game.layout
    if not 0 <= column < layout.columns or free_row(state, column) == layout.rows:
        return False
    index = landing_index(state, column)
    return bool(lines_through(restack(state, {index: LETTER[player]}), index))


def _possible_movers(state: State, named: Player | None) -> Sequence[Player]:
    """Return whose move this may be judged as: either player's, if out of turn or too late."""
    if state.turn and named in (None, state.turn):
        return [state.turn]
    return PLAYERS


def _spend_power(step: Step) -> None:
    """Report the waiting power's event and clear `owed`, since this step uses the power."""
    assert step.state.owed is not None
    step.events.append(EventPrefix.POWER.named(step.state.owed.checker))
    step.state = replace(step.state, owed=None)


def _fate_of_power(state: State, mover: Player, power: Power) -> Event:
    """Return the event that says what a waiting power is owed, or why it gets nothing."""
    if state.round_result:
        return Event.POWER_FORESTALLED
    if power.pops:
        return Event.CHOICE_OWED
    if pieces.is_full(state):
        return Event.NO_ROOM_FOR_SECOND
    layout = state.game.layout
    with_room = [n for n in range(layout.columns) if free_row(state, n) < layout.rows]
    if not power.second_wins and all(makes_line(state, mover, n) for n in with_room):
        return Event.EVERY_DROP_WINS
    return Event.SECOND_OWED

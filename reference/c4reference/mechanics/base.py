"""This module has the rules that every game starts from.

Two players take turns. A line wins at once, and a game in which nobody can move is drawn. The play
from an empty board to its result is called a round, and a plain game has just one.

A state's `control` is its board as one string, with the owner's letter for each space. A game's
`phases` is one object whose class inherits from every mechanic in force.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import ClassVar, TypeAlias

from msgspec.structs import replace

from c4reference.events import ErrorCode, Event
from c4reference.layout import Track
from c4reference.mechanics.action import BaseAction
from c4reference.mechanics.lines import find_lines, runs
from c4reference.mechanics.pieces import first_side, stacks_of
from c4reference.model import NOBODY, Game, Line, Result, State, Step
from c4reference.names import OPPONENT, Player
from c4reference.settings import DEFAULTS, Settings

Refuse: TypeAlias = Callable[[ErrorCode], None]
"""A check calls this with each error that it finds, the most relevant first."""


class Mechanic:
    """A mechanic is one part of a game's rules. This base class has what all games share.

    For each of its `actions`, such as `drop`, a subclass has two methods: `check_drop` finds
    the errors, and `play_drop` carries it out. It overrides any other phase that it changes.
    """

    enabled_by: ClassVar[list[str]] = []
    """A game has the mechanic if any of these settings differs from its default."""
    actions: ClassVar[list[type[BaseAction]]] = []
    shows: ClassVar[list[str]] = ["board", "result", "turn", "winning_spaces"]
    """These are the fields of the protocol's state that the mechanic adds."""
    hides: ClassVar[list[str]] = []
    """These are the fields of the protocol's state that the mechanic makes meaningless."""
    moves_discs: ClassVar[bool]
    """This is true if a move can shift or remove a piece that was played earlier."""
    _read_settings: ClassVar["attrgetter[object]"]

    def __init_subclass__(cls, moves_discs: bool = True) -> None:
        cls.moves_discs = moves_discs
        if cls.enabled_by:  # Otherwise it overrides `is_in_force`.
            cls._read_settings = attrgetter(*cls.enabled_by)

    def __init__(self, action_classes: Sequence[type[BaseAction]]) -> None:
        self.action_classes = action_classes
        self.action_types = types = frozenset(action.type for action in action_classes)
        self._checks = {name: getattr(self, f"check_{name}") for name in types}
        self._plays = {name: getattr(self, f"play_{name}") for name in types}

    @classmethod
    def is_in_force(cls, settings: Settings) -> bool:
        """Tell whether a game with these settings has the mechanic."""
        return cls._read_settings(settings) != cls._read_settings(DEFAULTS)

    @classmethod
    def fields(cls, settings: Settings) -> list[str]:
        """Return the state fields that the mechanic adds under these settings."""
        return cls.shows

    # Setting up

    def first_board(self, game: Game) -> str:
        """Return the `control` that a round begins with."""
        return NOBODY * game.layout.size

    def first_state(self, game: Game, starter: Player) -> State:
        control = self.first_board(game)
        red, yellow = first_side(game, "red", control), first_side(game, "yellow", control)
        return State(game, stacks_of(control), control, red, yellow, starter, turn=starter)

    def next_starter(self, step: Step) -> Player:
        """Return who starts after the round that has ended."""
        step.events.append(Event.START_PASSED)
        return OPPONENT[step.state.starter]

    # Phase 1: check

    def check(self, state: State, action: BaseAction) -> tuple[ErrorCode, ...]:
        """Return every error that applies to the action. An engine may give any one of them."""
        errors: list[ErrorCode] = []
        check_action = self._checks.get(action.type)
        if check_action:
            check_action(state, action, errors.append)
        else:
            errors.append(ErrorCode.ILLEGAL_ACTION)
            self.check_not_over(state, errors.append)
        return tuple(errors)

    def check_not_over(self, state: State, refuse: Refuse) -> None:
        if state.round_result:
            refuse(ErrorCode.GAME_OVER)

    def check_mover(self, state: State, player: Player | None, refuse: Refuse) -> None:
        """Check that a move may be made now, by the player whom it names if it names one."""
        if state.round_result:
            self.check_not_over(state, refuse)
        if state.release_open:
            refuse(ErrorCode.RELEASE_OPEN)
        if player and state.turn and player != state.turn:
            refuse(ErrorCode.NOT_YOUR_TURN)

    # Phases 2 and 3: move and resolve

    def move(self, step: Step) -> None:
        """Carry out the action itself."""
        self._plays[step.action.type](step, step.action)

    def resolve(self, step: Step) -> None:
        """Carry out the move's side effects, such as a power, before lines are judged."""

    # Phase 4: lines

    def lines_on(self, state: State, tracks: Iterable[Track]) -> tuple[Line, ...]:
        """Return the lines on these rows, columns and diagonals."""
        control, length = state.control, state.game.settings.lines.length
        red_run, yellow_run = "R" * length, "Y" * length
        lines: tuple[Line, ...] = ()
        for track in tracks:
            owners = control[track.cut]
            if red_run in owners or yellow_run in owners:
                lines += runs(owners, track.direction, track.spaces, length)
        return lines

    def judge_lines(self, step: Step) -> None:
        lines = find_lines(step.state, step.near)
        if lines:
            self.win_by(step, lines)
        else:
            step.events.append(Event.NO_WIN)

    def win_by(self, step: Step, lines: tuple[Line, ...]) -> None:
        """End the round with the lines that the move has made."""
        self.end_round(step, self.beneficiary(step.mover), lines)

    # Phase 5: turn

    def pass_turn(self, step: Step) -> None:
        """Give the turn to the opponent, unless the opponent cannot move."""
        state, opponent = step.state, OPPONENT[step.mover]
        if state.turn is None:
            return
        if self.can_move(state, opponent):
            step.events.append(Event.TURN_PASSED)
            step.state = replace(state, turn=opponent)
        elif self.can_move(state, step.mover):
            step.events.append(Event.TURN_KEPT)

    def can_move(self, state: State, player: Player) -> bool:
        side = state.red if player == "red" else state.yellow
        return NOBODY in state.control and any(side.supply)

    # Phase 6: draw

    def judge_draw(self, step: Step) -> None:
        """End the round if play has run out, which by default means that nobody can move."""
        if step.state.round_result:
            return
        if self.has_run_out(step.state):
            self.run_out(step)
        else:
            step.events.append(Event.PLAY_GOES_ON)

    def has_run_out(self, state: State) -> bool:
        """Tell whether play must stop although no line has won, as on a full board."""
        return not self.can_move(state, "red") and not self.can_move(state, "yellow")

    def run_out(self, step: Step) -> None:
        """End a round in which play has run out. By default it is a draw."""
        self.end_round(step, "draw")

    def end_round(self, step: Step, result: Result, lines: Iterable[Line] = ()) -> None:
        """End the round, and with it the game. Of the lines, the winner's are kept."""
        lines = tuple(line for line in lines if self.beneficiary(line.player) == result)
        if lines:
            step.events.append(Event.LINE)
        if result == "draw":
            step.events.append(Event.DRAWN)
        step.state = replace(step.state, result=result, round_result=result, lines=lines, turn=None)

    # Hooks that change nothing in a plain game

    def check_column(self, state: State, column: int, refuse: Refuse) -> None:
        """Check that a column is not closed to a new disc."""

    def penalise(self, step: Step) -> None:
        """Punish a refused action."""

    def beneficiary(self, owner: Player) -> Player:
        """Return the player for whom a line of this owner's counts."""
        return owner

    def describe(self, before: State, action: BaseAction) -> tuple[str, str]:
        """Describe an action. A mechanic that changes what an action means overrides this."""
        return action.describe(before)


@lru_cache(maxsize=256)
def set_up(game: Game, starter: Player) -> State:
    """Return the state in which a round begins."""
    return game.phases.first_state(game, starter)

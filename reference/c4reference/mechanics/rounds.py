"""A match is played in rounds, to a target score or as the best of N.

`State.result` is the match's result. Under `best_of`, players call each round a "game".
"""

from collections.abc import Iterable

from msgspec.structs import replace

from c4reference.events import ErrorCode, Event, EventPrefix
from c4reference.mechanics.action import Operation
from c4reference.mechanics.base import Mechanic, Refuse, set_up
from c4reference.model import Line, Result, State, Step
from c4reference.names import OPPONENT, PLAYERS, Player


class NextRound(Operation, frozen=True):
    """Clear the board and start the next round of a match."""

    def describe(self, before: State) -> tuple[str, str]:
        if before.game.settings.rounds.best_of:
            return "A player", "start the next game"
        return "A player", "start the next round"


class Rounds(Mechanic, moves_discs=False):
    """The winner of a round scores, and the scores decide the match."""

    enabled_by = ["rounds.target", "rounds.best_of"]
    actions = [NextRound]
    shows = ["score", "round_result", "round"]

    def check_not_over(self, state: State, refuse: Refuse) -> None:
        if state.round_result and not state.result:
            refuse(ErrorCode.ROUND_OVER)
        else:
            super().check_not_over(state, refuse)

    def check_next_round(self, state: State, action: NextRound, refuse: Refuse) -> None:
        if state.result:
            refuse(ErrorCode.GAME_OVER)
        elif not state.round_result:
            refuse(ErrorCode.ROUND_NOT_OVER)

    def play_next_round(self, step: Step, action: NextRound) -> None:
        """Set the board up afresh. Keep the scores, the launchers and any second game (`aside`)."""
        step.events.append(Event.ROUND_STARTED)
        old = step.state
        new = set_up(old.game, self.next_starter(step))
        for player in PLAYERS:
            side = old.side(player)
            new = new.with_side(player, score=side.score, launcher=side.launcher)
        step.state = replace(new, round=old.round + 1, aside=old.aside)

    def end_round(self, step: Step, result: Result, lines: Iterable[Line] = ()) -> None:
        super().end_round(step, result, lines)
        if result != "draw":
            step.events.append(Event.SCORED)
            score = step.state.side(result).score + _points(step)
            step.state = step.state.with_side(result, score=score)
        match_result, event = _judge_match(step.state)
        step.events.append(event)
        step.state = replace(step.state, result=match_result)


class ChosenStarter(Mechanic, moves_discs=False):
    """The next round or game is started by the loser, by the winner, or by the same player."""

    enabled_by = ["rounds.starter"]

    def next_starter(self, step: Step) -> Player:
        step.events.append(Event.START_DECIDED)
        rule, result = step.state.game.settings.rounds.starter, step.state.round_result
        if rule == "same":
            return step.state.starter
        if result is None or result == "draw":
            return super().next_starter(step)
        return result if rule == "winner" else OPPONENT[result]


def _points(step: Step) -> int:
    """Return what a won round scores: the points of the best surface that has a winning line."""
    game = step.state.game
    surfaces = game.settings.board.surfaces
    if not surfaces or not step.state.lines:
        return 1
    names = [game.layout.surface(line.spaces[0]) for line in step.state.lines]
    best = max(names, key=lambda name: surfaces[name].points)
    step.events.append(EventPrefix.ON.named(best))
    return surfaces[best].points


def _judge_match(state: State) -> tuple[Result | None, Event]:
    """Return the result of the match after a round, and the event that reports it."""
    rules = state.game.settings.rounds
    leader: Player = "red" if state.red.score >= state.yellow.score else "yellow"
    if rules.lead > 1 and lead(state) < rules.lead:  # `rules.lead` is the margin needed to win.
        return None, Event.MATCH_GOES_ON
    if rules.best_of is None:
        if has_enough_points(state):
            return leader, Event.MATCH_WON
        return None, Event.MATCH_GOES_ON
    if has_enough_points(state) and (rules.ends == "decided" or _games_left(state) <= 0):
        return leader, Event.MATCH_WON
    if _games_left(state) == 0:
        return "draw", Event.MATCH_DRAWN
    return None, Event.MATCH_GOES_ON


def lead(state: State) -> int:
    return abs(state.red.score - state.yellow.score)


def has_enough_points(state: State) -> bool:
    """Tell whether the leader has reached the target, or cannot be caught in the rounds left."""
    target = state.game.settings.rounds.target
    if target:
        return max(state.red.score, state.yellow.score) >= target
    return lead(state) > _games_left(state)


def _games_left(state: State) -> int:
    """Count the rounds of `best_of` that are left. Playing on for a lead takes it below 0."""
    rules = state.game.settings.rounds  # A drawn round is either counted or replayed.
    played = state.round if rules.drawn == "count" else state.red.score + state.yellow.score
    return (rules.best_of or 0) - played

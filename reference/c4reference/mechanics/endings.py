"""These mechanics change who wins."""

from c4reference.events import Event
from c4reference.mechanics.base import Mechanic
from c4reference.mechanics.line_shapes import is_long, unrolled
from c4reference.mechanics.lines import find_lines
from c4reference.mechanics.pieces import is_full
from c4reference.model import Line, Result, State, Step
from c4reference.names import OPPONENT, PLAYERS, Player
from c4reference.settings import Settings


class RivalLines(Mechanic, moves_discs=False):
    """A line counts for its owner, whoever has moved. If both players have one, a setting decides.

    Every game has this mechanic, but it acts only where discs shift or a position is set up.
    """

    @classmethod
    def is_in_force(cls, settings: Settings) -> bool:
        return True

    def win_by(self, step: Step, lines: tuple[Line, ...]) -> None:
        owners, opponent = {line.player for line in lines}, OPPONENT[step.mover]
        if opponent not in owners:
            super().win_by(step, lines)
        elif step.mover not in owners:
            step.events.append(Event.OPPONENT_LINE)
            self.end_round(step, self.beneficiary(opponent), lines)
        else:
            step.events.append(Event.BOTH_LINES)
            results: dict[str, Result] = {"mover": step.mover, "opponent": opponent, "draw": "draw"}
            self.end_round(step, results[step.state.game.settings.lines.both], lines)


class LineLoses(Mechanic, moves_discs=False):
    """A line counts for its owner's opponent."""

    enabled_by = ["lines.maker"]

    def beneficiary(self, owner: Player) -> Player:
        return OPPONENT[owner]


class AwardedGrid(Mechanic, moves_discs=False):
    """A full grid is a win for the player who started, or for the other."""

    @classmethod
    def is_in_force(cls, settings: Settings) -> bool:
        return settings.draws.full_board in ("starter", "second")

    def has_run_out(self, state: State) -> bool:
        return is_full(state) or super().has_run_out(state)

    def run_out(self, step: Step) -> None:
        state = step.state
        if not is_full(state):
            super().run_out(step)
            return
        step.events.append(Event.AWARDED)
        if state.game.settings.draws.full_board == "starter":
            self.end_round(step, state.starter)
        else:
            self.end_round(step, OPPONENT[state.starter])


class MostLines(Mechanic, moves_discs=False):
    """No line ends the game. When play runs out, the player with more lines wins."""

    @classmethod
    def is_in_force(cls, settings: Settings) -> bool:
        return settings.lines.win == "most"

    def win_by(self, step: Step, lines: tuple[Line, ...]) -> None:
        step.events.append(Event.LINE_STANDS)

    def run_out(self, step: Step) -> None:
        step.events.append(Event.LINES_COUNTED)
        game, lines = step.state.game, find_lines(step.state)
        counts = dict.fromkeys(PLAYERS, 0)
        for line in lines:
            counts[line.player] += 1
            if is_long(game, line):  # A run of five counts as two lines of four, and so on.
                counts[line.player] += len(unrolled(game, line)) - game.settings.lines.length
        if counts["red"] == counts["yellow"]:
            super().run_out(step)
        else:
            leader = max(PLAYERS, key=counts.__getitem__)
            self.end_round(step, self.beneficiary(leader), lines)

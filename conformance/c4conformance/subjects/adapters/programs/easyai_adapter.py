"""This adapter plays easyAI's `games.ConnectFour`."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from adapter import PLAYERS, Board, Game, Json, Outputs

COLOURS = {1: "red", 2: "yellow"}

# Enough to see that every move loses.
SEARCH_DEPTH = 2


class EasyAI(Game):
    """This plays one game in easyAI."""

    package = "easyAI"
    module = "easyAI.games"
    features = ["copy", "load", "suggest"]

    def reset(self) -> None:
        # The players are asked for moves only by `play`, which is not used here.
        self.game = self.engine.ConnectFour(players=[None, None])

    def drop(self, column: int) -> bool:
        try:
            self.game.play_move(column)
        except IndexError:
            return False
        return True

    def detach(self) -> None:
        self.game = self.game.copy()

    def position(self, board: Board, turn: str) -> Any:
        return board.rows(1, 2, 0)[::-1], turn

    def load(self, position: Any) -> None:
        rows, turn = position
        # The constructor's array is the game's storage, so each game is given one of its own.
        self.game = self.engine.ConnectFour([None, None], import_module("numpy").array(rows))
        if turn == "yellow":
            self.game.switch_player()

    def suggest(self) -> int:
        return int(import_module("easyAI").Negamax(SEARCH_DEPTH)(self.game))

    def state(self) -> Json:
        return {
            "board": Board.from_rows(self.game.board[::-1].tolist(), red=1, yellow=2),
            "result": self.result(),
            "turn": COLOURS[self.game.current_player],
            "legal": self.game.possible_moves(),
        }

    def result(self) -> str | None:
        if not self.game.is_over():
            return None
        return COLOURS[self.game.opponent_index] if self.game.lose() else "draw"

    def outputs(self, state: Json) -> Outputs:
        yield "scoring", self.game.scoring(), -100 if state["result"] in PLAYERS else 0


if __name__ == "__main__":
    EasyAI.serve()

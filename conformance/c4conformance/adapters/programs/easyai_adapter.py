"""easyAI: `games.ConnectFour`."""

from __future__ import annotations

from types import ModuleType

from adapter_loop import Game, Json, board_from_rows, serve

COLOURS = {1: "red", 2: "yellow"}


class EasyAI(Game):
    def __init__(self, engine: ModuleType, options: Json) -> None:
        # The players are asked for moves only by `play`, which is not used here.
        self.game = engine.ConnectFour(players=[None, None])

    def drop(self, column: int) -> bool:
        try:
            self.game.play_move(column)
        except IndexError:
            return False
        return True

    def state(self) -> Json:
        return {
            "board": board_from_rows(self.game.board[::-1].tolist(), red=1, yellow=2),
            "result": self.result(),
            "turn": COLOURS[self.game.current_player],
            "legal": self.game.possible_moves(),
        }

    def result(self) -> str | None:
        if not self.game.is_over():
            return None
        return COLOURS[self.game.opponent_index] if self.game.lose() else "draw"


if __name__ == "__main__":
    serve(EasyAI, package="easyAI", module="easyAI.games", editions={"classic": {}})

"""connect-four-lib: `ConnectFourJudge`, which validates a move and then adds it."""

from __future__ import annotations

from types import ModuleType

from adapter_loop import Game, Json, board_from_columns, serve

COLOURS = {1: "red", 2: "yellow"}


class ConnectFourLib(Game):
    def __init__(self, engine: ModuleType, options: Json) -> None:
        self.judge = engine.ConnectFourJudge()
        self.verdicts = engine.GameState

    def act(self, action: Json) -> bool:
        try:
            if action["type"] == "undo":
                self.judge.remove_last_move()
                return True
            return super().act(action)
        except IndexError:  # Nothing to undo; column 7, which `validate` goes on to look up.
            return False

    def drop(self, column: int) -> bool:
        if self.judge.validate(str(column)) != self.verdicts.CONTINUE:
            return False
        self.judge.add_move(str(column))
        return True

    def state(self) -> Json:
        return {
            "board": board_from_columns(self.judge.board, red=1, yellow=2),
            "result": self.result(),
            "legal": self.judge.get_valid_moves(),
        }

    def result(self) -> str | None:
        verdict = self.judge.is_game_over()
        if verdict == self.verdicts.WIN:  # This means that the last move won.
            column, row = self.judge.get_last_move()
            return COLOURS[self.judge.board[column][row]]
        return "draw" if verdict == self.verdicts.DRAW else None


if __name__ == "__main__":
    serve(
        ConnectFourLib,
        package="connect-four-lib",
        module="connect_four_lib.connect_four_judge",
        editions={"classic": {}},
        features=["undo"],
        undeclared=["duo-game-lib"],
    )

"""This adapter plays connect-four-lib's `ConnectFourJudge`, which validates a move first."""

from __future__ import annotations

from importlib import import_module

from adapter import Board, Game, Json, Outputs

COLOURS = {1: "red", 2: "yellow"}

# Its default is a second for each move. With much less than this it looks only one move ahead.
SEARCH_MILLISECONDS = 25


class ConnectFourLib(Game):
    """This plays one game in connect-four-lib."""

    package = "connect-four-lib"
    module = "connect_four_lib.connect_four_judge"
    undeclared = ["duo-game-lib"]
    features = ["undo", "suggest"]

    def reset(self) -> None:
        self.judge = self.engine.ConnectFourJudge()
        self.verdicts = self.engine.GameState

    def act(self, action: Json) -> bool | None:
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

    def suggest(self) -> int:
        search = import_module("connect_four_lib.connect_four_engine").ConnectFourEngine
        return int(search(SEARCH_MILLISECONDS, self.judge).get_best_move())

    def state(self) -> Json:
        return {
            "board": Board.from_columns(self.judge.board, red=1, yellow=2),
            "result": self.result(),
            "legal": self.judge.get_valid_moves(),
        }

    def result(self) -> str | None:
        verdict = self.judge.is_game_over()
        if verdict == self.verdicts.WIN:  # This means that the last move won.
            column, row = self.judge.get_last_move()
            return COLOURS[self.judge.board[column][row]]
        return "draw" if verdict == self.verdicts.DRAW else None

    def outputs(self, state: Json) -> Outputs:
        moves = self.judge.get_all_moves()
        counts = [moves.count(str(column)) for column in range(7)]
        yield "get_all_moves by column", counts, state["board"].heights()


if __name__ == "__main__":
    ConnectFourLib.serve()

"""connect4.py: `Connect4`, which gives its reasons and its winning spaces."""

from types import ModuleType

from adapter_loop import EVERY_SIZE, PLAYERS, Game, Json, RefusedError, board_from_rows, serve


class Connect4Py(Game):
    def __init__(self, engine: ModuleType, options: Json) -> None:
        self.red, self.yellow = engine.Players.ONE, engine.Players.TWO
        self.colours = {self.red: "red", self.yellow: "yellow"}
        self.codes = {
            engine.GameOver: "game_over",
            engine.InvalidColumn: "bad_column",
            engine.ColumnFull: "column_full",
        }
        self.game = engine.Connect4((options["columns"], options["rows"]))
        self.game.turn = self.red if options["first"] == "red" else self.yellow
        self.winning_points: set[tuple[int, int]] = set()

    def drop(self, column: int) -> bool:
        try:
            self.winning_points = self.game.play(column)
        except tuple(self.codes) as error:
            raise RefusedError(self.codes[type(error)]) from error
        return True

    def state(self) -> Json:
        game = self.game
        top = len(game.board) - 1
        return {
            "board": board_from_rows(game.board, red=self.red, yellow=self.yellow),
            "result": self.colours.get(game.winner, "draw") if game.is_over else None,
            "turn": self.colours.get(game.turn),
            "winning_spaces": [[column, top - row] for row, column in sorted(self.winning_points)],
        }


if __name__ == "__main__":
    serve(
        Connect4Py,
        package="connect4-py",
        module="connect4",
        editions={
            "classic": {"first": PLAYERS},
            "connect-x": {"first": PLAYERS, "columns": EVERY_SIZE, "rows": EVERY_SIZE},
        },
    )

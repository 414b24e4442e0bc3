"""This adapter plays connect4.py's `Connect4`, which gives reasons and winning spaces."""

from operator import attrgetter

from adapter import ANY_GRID, PLAYERS, Board, Game, Json, Outputs, RefusedError


class Connect4Py(Game):
    """This plays one game in connect4.py."""

    package = "connect4-py"
    module = "connect4"
    editions = {"classic": {"first": PLAYERS}, "connect-x": {"first": PLAYERS, **ANY_GRID}}

    def make(self) -> None:
        engine = self.engine
        self.red, self.yellow = engine.Players.ONE, engine.Players.TWO
        self.colours = {self.red: "red", self.yellow: "yellow"}
        self.codes = {
            engine.GameOver: "game_over",
            engine.InvalidColumn: "bad_column",
            engine.ColumnFull: "column_full",
        }
        self.game = engine.Connect4((self.options["columns"], self.options["rows"]))

    def reset(self) -> None:
        self.game.reset()
        if self.options["first"] == "yellow":
            self.game.turn = self.yellow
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
            "board": Board.from_rows(game.board, red=self.red, yellow=self.yellow),
            "result": self.colours.get(game.winner, "draw") if game.is_over else None,
            "turn": self.colours.get(game.turn),
            "winning_spaces": [[column, top - row] for row, column in sorted(self.winning_points)],
        }

    def outputs(self, state: Json) -> Outputs:
        game, board = self.game, state["board"]
        yield "strboard", game.strboard("R", "Y", "R", "Y", ".").split(), board
        yield "winner", game.winner is not None, bool(state["result"])
        yield "length of plays_history", len(game.plays_history), sum(board.heights())
        try:
            shown = [list(map(attrgetter("value"), column)) for column in game.yxboard]
        except IndexError as error:
            yield "yxboard", error, "the columns"
            return
        # The docs do not say from which side or end the columns come, so any order will do.
        upwards, downwards = board.columns(1, 2, 0), Board(board[::-1]).columns(1, 2, 0)
        if shown not in (upwards, upwards[::-1], downwards[::-1]):
            yield "yxboard", shown, downwards


if __name__ == "__main__":
    Connect4Py.serve()

"""This adapter plays pingv4's immutable `ConnectFourBoard`."""

from __future__ import annotations

from adapter import PLAYERS, Board, Game, Json, Outputs

# This depth is enough to see that every move loses. The bot's default is 6.
SEARCH_DEPTH = 2


class PingV4(Game):
    """This plays one game in pingv4."""

    package = "pingv4"
    module = "pingv4"
    features = ["copy", "suggest"]

    def reset(self) -> None:
        self.board = self.engine.ConnectFourBoard()
        self.red, self.yellow = self.engine.CellState.Red, self.engine.CellState.Yellow

    def drop(self, column: int) -> bool:
        try:
            self.board = self.board.make_move(column)
        except (OverflowError, ValueError):  # A negative column; any other illegal move.
            return False
        return True

    def detach(self) -> None:
        """Share the board, which promises never to change."""

    def suggest(self) -> int:
        bot = self.engine.MinimaxBot(self.board.current_player, max_depth=SEARCH_DEPTH)
        return int(bot.get_move(self.board))

    def state(self) -> Json:
        board = self.board
        return {
            "board": Board.from_columns(board.cell_states, red=self.red, yellow=self.yellow),
            "result": "draw" if board.is_draw else self.colour(board.winner),
            "turn": self.colour(board.current_player),
            "legal": board.get_valid_moves(),
        }

    def colour(self, player: object) -> str | None:
        if player is None:
            return None
        return "red" if player == self.red else "yellow"

    def outputs(self, state: Json) -> Outputs:
        board = self.board
        cells = []
        for column in range(7):
            cells.append([self.colour(board[column, row]) for row in range(6)])
        yield "board by index", cells, state["board"].columns("red", "yellow", None)
        yield "column_heights", list(board.column_heights), state["board"].heights()
        yield "is_in_progress", board.is_in_progress, not state["result"]
        yield "is_victory", board.is_victory, state["result"] in PLAYERS


if __name__ == "__main__":
    PingV4.serve()

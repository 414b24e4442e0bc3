"""pingv4: the immutable `ConnectFourBoard`."""

from __future__ import annotations

from types import ModuleType

from adapter_loop import Game, Json, board_from_columns, serve


class PingV4(Game):
    def __init__(self, engine: ModuleType, options: Json) -> None:
        self.board = engine.ConnectFourBoard()
        self.red, self.yellow = engine.CellState.Red, engine.CellState.Yellow

    def drop(self, column: int) -> bool:
        try:
            self.board = self.board.make_move(column)
        except (OverflowError, ValueError):  # A negative column; any other illegal move.
            return False
        return True

    def state(self) -> Json:
        board = self.board
        return {
            "board": board_from_columns(board.cell_states, red=self.red, yellow=self.yellow),
            "result": "draw" if board.is_draw else self.colour(board.winner),
            "turn": self.colour(board.current_player),
            "legal": board.get_valid_moves(),
        }

    def colour(self, player: object) -> str | None:
        if player is None:
            return None
        return "red" if player == self.red else "yellow"


if __name__ == "__main__":
    serve(PingV4, package="pingv4", module="pingv4", editions={"classic": {}})

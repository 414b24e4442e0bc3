"""This adapter plays BitBully's `Board`, whose first mover is yellow."""

from functools import lru_cache
from types import ModuleType
from typing import Any

from adapter import PLAYERS, Board, Game, Json, Outputs, mask_of

COLOURS = {1: "yellow", 2: "red"}

# Its default is a full solve, which takes seconds in an opening that its book lacks.
SEARCH_DEPTH = 2


@lru_cache
def solver(engine: ModuleType) -> Any:
    return engine.BitBully(opening_book=None, max_depth=SEARCH_DEPTH)


class BitBully(Game):
    """This plays one game in BitBully."""

    package = "bitbully"
    module = "bitbully"
    editions = {"classic": {"first": ["yellow"]}}
    features = ["copy", "load", "suggest"]

    def make(self) -> None:
        self.board = self.engine.Board()

    def reset(self) -> None:
        self.board.reset_board()

    def drop(self, column: int) -> bool:
        return bool(self.board.play(column))

    def detach(self) -> None:
        self.board = self.board.copy()

    def position(self, board: Board, turn: str) -> Any:
        return board.columns(2, 1, 0)

    def load(self, position: Any) -> None:
        self.board.reset_board(position)

    def suggest(self) -> int:
        return int(solver(self.engine).best_move(self.board))

    def state(self) -> Json:
        board = self.board
        return {
            "board": Board.from_columns(board.to_array(), red=2, yellow=1),
            "result": COLOURS.get(board.winner(), "draw") if board.is_game_over() else None,
            "turn": COLOURS[board.current_player()],
            "legal": board.legal_moves(),
        }

    def outputs(self, state: Json) -> Outputs:
        board, spaces = self.board, state["board"].spaces(2, 1, 0)
        yield "get_column_heights", list(board.get_column_heights()), state["board"].heights()
        yield "has_win", board.has_win(), state["result"] in PLAYERS
        yield "is_full", board.is_full(), 0 not in spaces
        yield "moves_left", board.moves_left(), spaces.count(0)
        if not state["result"]:
            yield "is_legal_move", list(map(board.is_legal_move, range(7))), mask_of(state)


if __name__ == "__main__":
    BitBully.serve()

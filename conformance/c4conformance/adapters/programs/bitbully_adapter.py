"""BitBully: `Board`, whose first mover is yellow."""

from types import ModuleType

from adapter_loop import Game, Json, board_from_columns, serve

COLOURS = {1: "yellow", 2: "red"}


class BitBully(Game):
    def __init__(self, engine: ModuleType, options: Json) -> None:
        self.board = engine.Board()

    def drop(self, column: int) -> bool:
        return bool(self.board.play(column))

    def state(self) -> Json:
        board = self.board
        return {
            "board": board_from_columns(board.to_array(), red=2, yellow=1),
            "result": COLOURS.get(board.winner(), "draw") if board.is_game_over() else None,
            "turn": COLOURS[board.current_player()],
            "legal": board.legal_moves(),
        }


if __name__ == "__main__":
    serve(
        BitBully, package="bitbully", module="bitbully", editions={"classic": {"first": ["yellow"]}}
    )

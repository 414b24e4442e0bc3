"""gymconnectx: `ConnectGameEnv`."""

from types import ModuleType

from adapter_loop import EVERY_SIZE, PLAYERS, Game, Json, board_from_columns, serve

RESULTS = {None: None, 0: "red", 1: "yellow", -1: "draw"}

# It paints the board after every move, though nobody sees it, and small squares are quicker.
SQUARE_PIXELS = 12


class GymConnectX(Game):
    def __init__(self, engine: ModuleType, options: Json) -> None:
        self.env = engine.ConnectGameEnv(
            width=options["columns"],
            height=options["rows"],
            connect=options["line"],
            square_size=SQUARE_PIXELS,
        )

    def drop(self, column: int) -> bool:
        try:
            self.env.step(column)
        except IndexError:
            return False
        return True

    def state(self) -> Json:
        return {
            "board": board_from_columns(self.env.board.tolist(), red=0, yellow=1),
            "result": RESULTS[self.env.winner],
            "turn": PLAYERS[self.env.current_player],
            "legal": self.env.get_moves(),
        }


if __name__ == "__main__":
    serve(
        GymConnectX,
        package="gymconnectx",
        module="gymconnectx.envs",
        editions={
            "classic": {},
            "connect-x": {"columns": EVERY_SIZE, "rows": EVERY_SIZE, "line": EVERY_SIZE},
        },
    )

"""spooky-connect4: `Game`, which can undo and whose moves can name a row."""

from types import ModuleType

from adapter_loop import Game, Json, board_from_columns, serve

SIDES = list(range(4, 33))


class Spooky(Game):
    def __init__(self, engine: ModuleType, options: Json) -> None:
        self.engine = engine
        self.game = engine.Game(options["columns"], options["rows"])
        self.colours = {engine.RED: "red", engine.YELLOW: "yellow"}

    def act(self, action: Json) -> bool:
        try:
            if action["type"] == "undo":
                return bool(self.game.unmake_move())
            if "row" in action:
                return bool(self.game.make_move(self.engine.Move(action["column"], action["row"])))
            return super().act(action)
        except OverflowError:  # Its columns are unsigned.
            return False

    def drop(self, column: int) -> bool:
        return bool(self.game.apply_action(column))

    def state(self) -> Json:
        game = self.game
        rows = range(game.height())
        columns = ([game.get_piece(column, row) for row in rows] for column in range(game.width()))
        outcome = game.outcome()
        return {
            "board": board_from_columns(columns, red=self.engine.RED, yellow=self.engine.YELLOW),
            "result": None if outcome is None else self.colours.get(outcome.winner(), "draw"),
            "turn": self.colours[game.turn()],
            "legal": game.legal_action_indices(),
        }


if __name__ == "__main__":
    serve(
        Spooky,
        package="spooky-connect4",
        module="spooky_connect4",
        editions={"classic": {}, "connect-x": {"columns": SIDES, "rows": SIDES}},
        features=["row", "undo"],
    )

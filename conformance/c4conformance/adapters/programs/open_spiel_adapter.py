"""OpenSpiel: the game `connect_four`."""

from types import ModuleType

from adapter_loop import (
    EVERY_SIZE,
    PLAYERS,
    Game,
    Json,
    board_from_rows,
    result_from_rewards,
    serve,
)


class OpenSpiel(Game):
    def __init__(self, engine: ModuleType, options: Json) -> None:
        size = {"columns": options["columns"], "rows": options["rows"], "x_in_row": options["line"]}
        self.position = engine.load_game("connect_four", size).new_initial_state()
        self.refusal = engine.SpielError

    def drop(self, column: int) -> bool:
        try:
            # Plain `apply_action` trusts its caller, and can write outside the board.
            self.position.apply_action_with_legality_check(column)
        except self.refusal:
            return False
        return True

    def state(self) -> Json:
        position = self.position
        over = position.is_terminal()
        return {
            "board": board_from_rows(str(position).split(), red="x", yellow="o"),
            "result": result_from_rewards(*position.returns()) if over else None,
            "turn": None if over else PLAYERS[position.current_player()],
            "legal": position.legal_actions(),
        }


if __name__ == "__main__":
    serve(
        OpenSpiel,
        package="open_spiel",
        module="pyspiel",
        editions={
            "classic": {},
            "connect-x": {"columns": EVERY_SIZE, "rows": EVERY_SIZE, "line": EVERY_SIZE},
        },
    )

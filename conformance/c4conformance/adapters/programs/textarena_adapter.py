"""TextArena: `ConnectFour-v0-raw`."""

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


class TextArena(Game):
    def __init__(self, engine: ModuleType, options: Json) -> None:
        self.env = engine.make(
            "ConnectFour-v0-raw", num_cols=options["columns"], num_rows=options["rows"]
        )
        self.env.reset(num_players=2)
        # Its default of one retry and then a forfeit is neither of the protocol's choices. One
        # allowance covers both faults, so they cannot be offered in any combination either.
        self.env.state.error_allowance = float("inf")

    def drop(self, column: int) -> bool:
        errors = self.env.state.error_count
        self.env.step(f"[col {column}]")
        return bool(self.env.state.error_count <= errors)

    def state(self) -> Json:
        state = self.env.state
        rewards = state.rewards
        return {
            "board": board_from_rows(state.game_state["board"], red="X", yellow="O"),
            "result": result_from_rewards(rewards[0], rewards[1]) if state.done else None,
            "turn": PLAYERS[state.current_player_id],
        }


if __name__ == "__main__":
    serve(
        TextArena,
        package="textarena",
        module="textarena",
        editions={"classic": {}, "connect-x": {"columns": EVERY_SIZE, "rows": EVERY_SIZE}},
    )

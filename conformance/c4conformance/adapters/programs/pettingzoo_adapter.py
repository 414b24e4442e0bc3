"""PettingZoo: `connect_four_v3`, with the wrappers that `env()` puts round it."""

from types import ModuleType

from adapter_loop import PLAYERS, Game, Json, board_from_rows, result_from_rewards, serve

AGENTS = ("player_0", "player_1")


class PettingZoo(Game):
    def __init__(self, engine: ModuleType, options: Json) -> None:
        self.env = engine.env()
        self.env.reset()

    def drop(self, column: int) -> bool:
        try:
            self.env.step(column)
        except (AssertionError, ValueError):  # Outside the action space; after the end.
            return False
        # A move that the action mask forbids truncates the game, which is a forfeit.
        return not any(self.env.truncations.values())

    def state(self) -> Json:
        mover = self.env.agent_selection
        # The planes are "mine" and "theirs", so always look from the first player's side.
        planes = self.env.observe(AGENTS[0])["observation"].tolist()
        mask = self.env.observe(mover)["action_mask"]
        over = any(self.env.terminations.values())
        return {
            "board": board_from_rows(planes, red=[1, 0], yellow=[0, 1]),
            "result": result_from_rewards(*map(self.env.rewards.get, AGENTS)) if over else None,
            "turn": PLAYERS[AGENTS.index(mover)],
            "legal": [column for column, allowed in enumerate(mask) if allowed],
        }


if __name__ == "__main__":
    serve(
        PettingZoo,
        package="pettingzoo",
        module="pettingzoo.classic.connect_four_v3",
        editions={"classic": {"on_full_column": ["forfeit"]}},
        undeclared=["pygame-ce"],
    )

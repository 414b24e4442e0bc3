"""This adapter plays PettingZoo's `connect_four_v3`, in the wrappers that `env()` adds."""

from adapter import PLAYERS, Board, Game, Json, Outputs, mask_of, result_of, rewards_of

AGENTS = ("player_0", "player_1")


class PettingZoo(Game):
    """This plays one game in PettingZoo."""

    package = "pettingzoo"
    module = "pettingzoo.classic.connect_four_v3"
    editions = {"classic": {"on_full_column": ["forfeit"]}}
    undeclared = ["pygame-ce"]

    def make(self) -> None:
        self.env = self.engine.env()

    def reset(self) -> None:
        self.env.reset()
        self.is_forfeit = False

    def drop(self, column: int) -> bool:
        is_masked = column in range(7) and column not in self.legal()
        try:
            self.env.step(column)
        except (AssertionError, ValueError):  # Outside the action space; after the end.
            return False
        self.is_forfeit = is_masked
        # A move that the action mask forbids truncates the game, which is a forfeit.
        return not any(self.env.truncations.values())

    def legal(self) -> list[int]:
        mask = self.env.observe(self.env.agent_selection)["action_mask"]
        return [column for column, allowed in enumerate(mask) if allowed]

    def state(self) -> Json:
        # The planes are "mine" and "theirs", so always look from the first player's side.
        planes = self.env.observe(AGENTS[0])["observation"].tolist()
        over = any(self.env.terminations.values())
        return {
            "board": Board.from_rows(planes, red=[1, 0], yellow=[0, 1]),
            "result": result_of(*map(self.env.rewards.get, AGENTS)) if over else None,
            "turn": PLAYERS[AGENTS.index(self.env.agent_selection)],
            "legal": self.legal(),
        }

    def outputs(self, state: Json) -> Outputs:
        env, is_over, mover = self.env, bool(state["result"]), PLAYERS.index(state["turn"])
        for number, agent in enumerate(AGENTS):
            seen = env.observe(agent)
            planes = state["board"].planes(PLAYERS[number])
            mask = mask_of(state) if number == mover else [0] * 7
            yield f"{agent} observation", seen["observation"].tolist(), planes
            yield f"{agent} action_mask", seen["action_mask"].tolist(), mask
        rewards = rewards_of(state, win=0 if self.is_forfeit else 1)
        yield "pair of rewards", list(map(env.rewards.get, AGENTS)), rewards
        yield "terminations", list(map(env.terminations.get, AGENTS)), [is_over] * 2
        yield "truncations", list(map(env.truncations.get, AGENTS)), [self.is_forfeit] * 2
        _, *outputs, _ = env.last(observe=False)
        yield "last()", outputs, [rewards[mover], is_over, self.is_forfeit]


if __name__ == "__main__":
    PettingZoo.serve()

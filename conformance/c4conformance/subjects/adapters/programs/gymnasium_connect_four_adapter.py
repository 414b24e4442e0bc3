"""This adapter plays gymnasium-connect-four's `ConnectFourEnv`, with no built-in opponent."""

from typing import Any

from adapter import FORFEITS, PLAYERS, Board, Game, Json, Outputs, result_of, rewards_of

SIGNS = {"red": 1, "yellow": -1}


class GymnasiumConnectFour(Game):
    """This plays one game in gymnasium-connect-four."""

    package = "gymnasium-connect-four"
    module = "connect_four_gymnasium"
    editions = {"classic": {"first": PLAYERS, **FORFEITS}}
    features = ["copy"]

    def make(self) -> None:
        self.env = self.engine.ConnectFourEnv(first_player=SIGNS[self.options["first"]])

    def reset(self) -> None:
        self.observation = self.env.reset()[0].tolist()
        self.step_results: list[Any] = []

    def drop(self, column: int) -> bool:
        # `step` does not say whether it placed a disc. This is the test by which it decides.
        accepted = bool(self.env.is_action_valid(column))
        _, was_over = self.env.is_finish()
        observation, *outputs = self.env.step(column)
        self.observation, self.step_results = observation.tolist(), [] if was_over else outputs
        return accepted

    def detach(self) -> None:
        self.env = self.env.clone()

    def state(self) -> Json:
        # The board and the reward are negated at each move, so that the mover is always 1.
        red = self.env.next_player_to_play
        reward, over = self.env.is_finish()
        if getattr(reward, "ndim", 0):
            # A forfeit of the first move is rewarded with the whole empty board: nobody scores.
            reward = reward.sum()
        return {
            "board": Board.from_rows(self.env.board.tolist(), red=red, yellow=-red),
            "result": result_of(reward * red, -reward * red) if over else None,
            "turn": "red" if red == 1 else "yellow",
            "legal": self.env.get_valid_actions(),
        }

    def outputs(self, state: Json) -> Outputs:
        red = SIGNS[state["turn"]]
        yield "observation", self.observation, state["board"].rows(red, -red, 0)
        if self.step_results:
            reward, terminated, truncated, _ = self.step_results
            is_over, moved = bool(state["result"]), 1 - PLAYERS.index(state["turn"])
            yield "reward", plain(reward), rewards_of(state)[moved]
            yield "terminated and truncated", [terminated, truncated], [is_over, False]


def plain(reward: Any) -> Any:
    """Return a plain value for a number of Python's or of NumPy's, or for an array."""
    return reward.tolist() if hasattr(reward, "tolist") else reward


if __name__ == "__main__":
    GymnasiumConnectFour.serve()

"""This adapter plays the `connectx` environment of kaggle-environments."""

from typing import Any

from adapter import ANY_GAME, FORFEITS, PLAYERS, Board, Game, Json, Outputs, result_of, rewards_of

STATUSES = {"red": ["ACTIVE", "INACTIVE"], "yellow": ["INACTIVE", "ACTIVE"]}

# An episode is cut off after 1,000 steps by default, too few to fill the largest boards.
EPISODE_STEPS = 10_000

# Kaggle's negamax looks five moves ahead, so with more open columns its random agent is asked.
MAX_COLUMNS_TO_SEARCH = 3


class Kaggle(Game):
    """This plays one game in kaggle-environments."""

    package = "kaggle-environments"
    module = "kaggle_environments"
    editions = {"classic": FORFEITS, "connect-x": {**FORFEITS, **ANY_GAME}}
    features = ["copy", "load", "suggest"]

    def make(self, steps: Any = None) -> None:
        options = self.options
        size = {"columns": options["columns"], "rows": options["rows"], "inarow": options["line"]}
        configuration = {**size, "episodeSteps": EPISODE_STEPS}
        self.env = self.engine.make("connectx", configuration, steps=steps)

    def reset(self) -> None:
        self.env.reset()

    def drop(self, column: int) -> bool:
        try:
            self.env.step([column if agent.status == "ACTIVE" else 0 for agent in self.env.state])
        except self.engine.errors.FailedPrecondition:
            return False
        return all(agent.status != "INVALID" for agent in self.env.state)

    def detach(self) -> None:
        self.env = self.env.clone()

    def position(self, board: Board, turn: str) -> Any:
        red, yellow = STATUSES[turn]
        observation = {"board": board.spaces(1, 2, 0)}
        return [[{"status": red, "observation": observation}, {"status": yellow}]]

    def load(self, position: Any) -> None:
        self.make(steps=position)

    def suggest(self) -> int:
        state = self.state()
        name = "negamax" if state["board"][0].count(".") <= MAX_COLUMNS_TO_SEARCH else "random"
        observation = self.observation(PLAYERS.index(state["turn"]))
        return int(self.env.agents[name](observation, self.env.configuration))

    def observation(self, agent: int) -> Any:
        """Return what `run` and `train` hand to an agent. There is no public way to ask."""
        shared = self.env._Environment__get_shared_state(agent)
        return self.engine.utils.structify(shared.observation)

    def state(self) -> Json:
        agents = self.env.state
        marks, width = agents[0].observation.board, self.env.configuration.columns
        rows = (marks[start : start + width] for start in range(0, len(marks), width))
        statuses = [agent.status for agent in agents]
        # An agent that forfeits has no reward at all, which ranks below any other.
        rewards = [float("-inf") if agent.reward is None else agent.reward for agent in agents]
        return {
            "board": Board.from_rows(rows, red=1, yellow=2),
            "result": result_of(*rewards) if self.env.done else None,
            "turn": PLAYERS[statuses.index("ACTIVE")] if "ACTIVE" in statuses else None,
        }

    def outputs(self, state: Json) -> Outputs:
        seen, marks = list(map(self.observation, (0, 1))), state["board"].spaces(1, 2, 0)
        yield "observation.board", [view.board for view in seen], [marks, marks]
        yield "observation.mark", [view.mark for view in seen], [1, 2]
        statuses = [agent.status for agent in self.env.state]
        rewards = [agent.reward for agent in self.env.state]
        if "INVALID" in statuses:
            yield "pair of rewards", rewards, rewards_of(state, 0, None)
            yield "pair of statuses", statuses, rewards_of(state, "DONE", "INVALID")
        else:
            playing = STATUSES.get(state["turn"], ["INACTIVE"] * 2)
            yield "pair of rewards", rewards, rewards_of(state)
            yield "pair of statuses", statuses, ["DONE"] * 2 if state["result"] else playing


if __name__ == "__main__":
    Kaggle.serve()

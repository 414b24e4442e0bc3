"""Kaggle Environments: `connectx`."""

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

FORFEITS = {"on_full_column": ["forfeit"], "on_bad_column": ["forfeit"]}

# An episode is cut off after 1,000 steps by default, too few to fill the largest boards.
EPISODE_STEPS = 10_000


class Kaggle(Game):
    def __init__(self, engine: ModuleType, options: Json) -> None:
        size = {"columns": options["columns"], "rows": options["rows"], "inarow": options["line"]}
        self.env = engine.make("connectx", {**size, "episodeSteps": EPISODE_STEPS})
        self.refusal = engine.errors.FailedPrecondition

    def drop(self, column: int) -> bool:
        try:
            self.env.step([column if agent.status == "ACTIVE" else 0 for agent in self.env.state])
        except self.refusal:
            return False
        return all(agent.status != "INVALID" for agent in self.env.state)

    def state(self) -> Json:
        agents = self.env.state
        marks, width = agents[0].observation.board, self.env.configuration.columns
        rows = (marks[start : start + width] for start in range(0, len(marks), width))
        statuses = [agent.status for agent in agents]
        # An agent that forfeits has no reward at all, which ranks below any other.
        rewards = [float("-inf") if agent.reward is None else agent.reward for agent in agents]
        return {
            "board": board_from_rows(rows, red=1, yellow=2),
            "result": result_from_rewards(*rewards) if self.env.done else None,
            "turn": PLAYERS[statuses.index("ACTIVE")] if "ACTIVE" in statuses else None,
        }


if __name__ == "__main__":
    serve(
        Kaggle,
        package="kaggle-environments",
        module="kaggle_environments",
        editions={
            "classic": FORFEITS,
            "connect-x": {
                **FORFEITS,
                "columns": EVERY_SIZE,
                "rows": EVERY_SIZE,
                "line": EVERY_SIZE,
            },
        },
    )

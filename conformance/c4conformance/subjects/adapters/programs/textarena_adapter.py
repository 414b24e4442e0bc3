"""This adapter plays TextArena's `ConnectFour-v0-raw`."""

import re
from typing import Any

from adapter import ANY_GRID, PLAYERS, Board, Game, Json, Outputs, result_of, rewards_of


class TextArena(Game):
    """This plays one game in TextArena."""

    package = "textarena"
    module = "textarena"
    editions = {"classic": {}, "connect-x": ANY_GRID}

    def make(self) -> None:
        self.env = self.engine.make(
            "ConnectFour-v0-raw", num_cols=self.options["columns"], num_rows=self.options["rows"]
        )

    def reset(self) -> None:
        self.env.reset(num_players=2)
        # Its default of one retry and then a forfeit is neither of the protocol's choices. One
        # allowance covers both faults, so they cannot be offered in any combination either.
        self.env.state.error_allowance = float("inf")
        self.is_done = False
        self.latest: list[dict[Any, str]] = [{}, {}]
        """This holds the latest message of each kind, for each player."""

    def drop(self, column: int) -> bool:
        errors = self.env.state.error_count
        self.is_done, _ = self.env.step(f"[col {column}]")
        return bool(self.env.state.error_count <= errors)

    def state(self) -> Json:
        state = self.env.state
        rewards = state.rewards
        return {
            "board": Board.from_rows(state.game_state["board"], red="X", yellow="O"),
            "result": result_of(rewards[0], rewards[1]) if state.done else None,
            "turn": PLAYERS[state.current_player_id],
        }

    def outputs(self, state: Json) -> Outputs:
        yield "done", self.is_done, bool(state["result"])
        if state["result"]:
            rewards, _ = self.env.close()
            yield "pair of rewards", [rewards[0], rewards[1]], rewards_of(state)
            return  # Nobody is shown the last board.
        player, messages = self.env.get_observation()
        latest, kinds = self.latest[player], self.engine.ObservationType
        latest.update((kind, text) for _, text, kind in messages)
        # A title, the columns' numbers and a rule stand above the rows.
        rows = [row.split() for row in latest.get(kinds.GAME_BOARD, "").splitlines()[3:]]
        symbols = re.findall(r"Your disc symbol: (\w)", latest.get(kinds.PROMPT, ""))
        yield "observing player", PLAYERS[player], state["turn"]
        yield f"board for player {player}", rows, state["board"].rows("X", "O", ".")
        yield f"symbol for player {player}", symbols, ["XO"[player]]


if __name__ == "__main__":
    TextArena.serve()

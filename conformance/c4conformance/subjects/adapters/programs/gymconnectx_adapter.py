"""This adapter plays gymconnectx's `ConnectGameEnv`."""

from typing import Any

from adapter import ANY_GAME, PLAYERS, Board, Game, Json, Outputs, rewards_of

RESULTS = {None: None, 0: "red", 1: "yellow", -1: "draw"}

# It paints the board after every move, though nobody sees it, and small squares are quicker.
SQUARE_PIXELS = 12


class GymConnectX(Game):
    """This plays one game in gymconnectx."""

    package = "gymconnectx"
    module = "gymconnectx.envs"
    editions = {"classic": {}, "connect-x": ANY_GAME}
    features = ["suggest"]

    def make(self) -> None:
        self.env = self.engine.ConnectGameEnv(
            width=self.options["columns"],
            height=self.options["rows"],
            connect=self.options["line"],
            square_size=SQUARE_PIXELS,
        )

    def reset(self) -> None:
        self.observation = self.env.reset()
        self.step_results: list[Any] = []

    def drop(self, column: int) -> bool:
        try:
            self.observation, *self.step_results = self.env.step(column)
        except IndexError:
            return False
        return True

    def suggest(self) -> int:
        return int(self.env.set_players("random", "random"))

    def state(self) -> Json:
        return {
            "board": Board.from_columns(self.env.board.tolist(), red=0, yellow=1),
            "result": RESULTS[self.env.winner],
            "turn": PLAYERS[self.env.current_player],
            "legal": self.env.get_moves(),
        }

    def outputs(self, state: Json) -> Outputs:
        env, board, is_over = self.env, state["board"], bool(state["result"])
        mover = PLAYERS.index(state["turn"])
        yield "observation", self.observation.tolist(), board.columns("X", "O", ".")
        numbers = env.get_player_observations_number().tolist()
        yield "observation in numbers", numbers, board.rows([127], [255], [0])[::-1]
        yield "is_done", env.is_done, is_over
        yield "get_current_player", env.get_current_player(), mover + 1
        if not self.step_results:
            return
        by_name, terminated, truncated, info = self.step_results
        rewards = [by_name["player_1"], by_name["player_2"]]
        yield "terminated and truncated", [terminated, truncated], [is_over, False]
        yield 'info["legal_actions"]', info["legal_actions"], state["legal"]
        if is_over:
            expected = rewards_of(state, env.reward_winner, env.reward_loser, env.reward_draw)
            yield "final pair of rewards", rewards, expected
            yield "get_result", [env.get_result(0), env.get_result(1)], rewards_of(state)
            return
        yield 'info["next_player"]', info["next_player"], mover + 1
        # Whoever has just moved may be paid for the move's quality, which no rule decides.
        expected = [env.reward_living] * 2
        if rewards[1 - mover] in (env.reward_hell, env.reward_hell_prob, env.reward_win_prob):
            expected[1 - mover] = rewards[1 - mover]
        yield "pair of rewards in mid-game", rewards, expected


if __name__ == "__main__":
    GymConnectX.serve()

"""gymnasium-connect-four: `ConnectFourEnv`, with no built-in opponent."""

from types import ModuleType

from adapter_loop import PLAYERS, Game, Json, board_from_rows, result_from_rewards, serve

SIGNS = {"red": 1, "yellow": -1}


class GymnasiumConnectFour(Game):
    def __init__(self, engine: ModuleType, options: Json) -> None:
        self.env = engine.ConnectFourEnv(first_player=SIGNS[options["first"]])
        self.env.reset()

    def drop(self, column: int) -> bool:
        # `step` does not say whether it placed a disc. This is the test by which it decides.
        accepted = bool(self.env.is_action_valid(column))
        self.env.step(column)
        return accepted

    def state(self) -> Json:
        # The board and the reward are negated at each move, so that the mover is always 1.
        red = self.env.next_player_to_play
        reward, over = self.env.is_finish()
        if getattr(reward, "ndim", 0):
            # A forfeit of the first move is rewarded with the whole empty board: nobody scores.
            reward = reward.sum()
        return {
            "board": board_from_rows(self.env.board.tolist(), red=red, yellow=-red),
            "result": result_from_rewards(reward * red, -reward * red) if over else None,
            "turn": "red" if red == 1 else "yellow",
            "legal": self.env.get_valid_actions(),
        }


if __name__ == "__main__":
    serve(
        GymnasiumConnectFour,
        package="gymnasium-connect-four",
        module="connect_four_gymnasium",
        editions={
            "classic": {
                "first": PLAYERS,
                "on_full_column": ["forfeit"],
                "on_bad_column": ["forfeit"],
            }
        },
    )

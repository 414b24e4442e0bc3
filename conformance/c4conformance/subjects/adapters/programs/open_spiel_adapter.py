"""This adapter plays OpenSpiel's game `connect_four`."""

from collections.abc import Sequence
from types import ModuleType
from typing import Any

from adapter import ANY_GAME, PLAYERS, Board, Game, Json, Outputs, mask_of, result_of, rewards_of

# The search is asked only for a legal move. These are its exploration constant, its simulations,
# its megabytes, whether it solves, its seed and whether it talks.
SEARCH = (2.0, 4, 10, True, 0, False)


class OpenSpiel(Game):
    """This plays one game in OpenSpiel."""

    package = "open_spiel"
    module = "pyspiel"
    editions = {"classic": {}, "connect-x": ANY_GAME}
    features = ["copy", "load", "suggest"]

    @staticmethod
    def lacks(engine: ModuleType) -> Sequence[str]:
        game = OpenSpiel(engine, {"columns": 7, "rows": 6, "line": 4})
        try:
            game.load(game.position(game.state()["board"], "red"))
        except engine.SpielError as error:  # 1.6.10 has the call, but not for this game.
            return ["load"] if "not implemented" in str(error) else []
        return []

    def make(self) -> None:
        options = self.options
        size = {"columns": options["columns"], "rows": options["rows"], "x_in_row": options["line"]}
        self.game = self.engine.load_game("connect_four", size)

    def reset(self) -> None:
        self.now = self.game.new_initial_state()
        self.is_copy = False

    def drop(self, column: int) -> bool:
        try:
            # Plain `apply_action` trusts its caller, and can write outside the board.
            self.now.apply_action_with_legality_check(column)
        except self.engine.SpielError:
            return False
        return True

    def detach(self) -> None:
        self.now, self.is_copy = self.now.clone(), True

    def position(self, board: Board, turn: str) -> Any:
        rows, mover = board.rows("x", "o", ".")[::-1], "x" if turn == "red" else "o"
        return {"board": rows, "current_player": mover, "is_terminal": False, "winner": ""}

    def load(self, position: Any) -> None:
        self.now = self.game.new_initial_state(position)

    def suggest(self) -> int:
        evaluator = self.engine.RandomRolloutEvaluator(1, 0)
        return int(self.engine.MCTSBot(self.game, evaluator, *SEARCH).step(self.now))

    def state(self) -> Json:
        now = self.now
        over = now.is_terminal()
        return {
            "board": Board.from_rows(str(now).split(), red="x", yellow="o"),
            "result": result_of(*now.returns()) if over else None,
            "turn": None if over else PLAYERS[now.current_player()],
            "legal": now.legal_actions(),
        }

    def outputs(self, state: Json) -> Outputs:
        now, both, spaces = self.now, (0, 1), "".join(state["board"][::-1])
        planes = [int(disc == plane) for plane in "RY." for disc in spaces]
        mask = mask_of(state)
        masks = [mask if colour == state["turn"] else [0] * len(mask) for colour in PLAYERS]
        yield "observation_tensor", list(map(now.observation_tensor, both)), [planes] * 2
        yield "observation_string", list(map(now.observation_string, both)), [str(now)] * 2
        yield "legal_actions_mask", list(map(now.legal_actions_mask, both)), masks
        yield "returns", now.returns(), rewards_of(state)
        yield "rewards", now.rewards(), rewards_of(state)
        if self.is_copy:  # Saving and restoring is its other way to copy, and is slow.
            restored = self.game.deserialize_state(now.serialize())
            shown = [str(restored), restored.history()]
            yield "deserialized state", shown, [str(now), now.history()]


if __name__ == "__main__":
    OpenSpiel.serve()

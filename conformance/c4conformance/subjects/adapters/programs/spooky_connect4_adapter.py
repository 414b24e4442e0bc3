"""This adapter plays spooky-connect4's `Game`, which can undo and can be given a row."""

from __future__ import annotations

from adapter import Board, Game, Json, Outputs, rewards_of

SIDES = list(range(4, 33))


class Spooky(Game):
    """This plays one game in spooky-connect4."""

    package = "spooky-connect4"
    module = "spooky_connect4"
    editions = {"classic": {}, "connect-x": {"columns": SIDES, "rows": SIDES}}
    features = ["row", "undo", "copy"]

    def reset(self) -> None:
        self.game = self.engine.Game(self.options["columns"], self.options["rows"])
        self.colours = {self.engine.RED: "red", self.engine.YELLOW: "yellow"}

    def act(self, action: Json) -> bool | None:
        try:
            if action["type"] == "undo":
                return bool(self.game.unmake_move())
            if "row" in action:
                return bool(self.game.make_move(self.engine.Move(action["column"], action["row"])))
            return super().act(action)
        except OverflowError:  # Its columns are unsigned.
            return False

    def drop(self, column: int) -> bool:
        return bool(self.game.apply_action(column))

    def detach(self) -> None:
        self.game = self.game.clone()

    def state(self) -> Json:
        game = self.game
        columns = []
        for column in range(game.width()):
            columns.append([game.get_piece(column, row) for row in range(game.height())])
        outcome = game.outcome()
        return {
            "board": Board.from_columns(columns, red=self.engine.RED, yellow=self.engine.YELLOW),
            "result": None if outcome is None else self.colours.get(outcome.winner(), "draw"),
            "turn": self.colours[game.turn()],
            "legal": game.legal_action_indices(),
        }

    def outputs(self, state: Json) -> Outputs:
        game, spaces, is_red = self.game, "".join(state["board"][::-1]), state["turn"] == "red"
        # The mover's discs and the opponent's come first, then earlier boards, then the colour.
        planes, size = game.encode_spatial_planes()[0], len(spaces)
        discs = [int(disc == plane) for plane in ("RY" if is_red else "YR") for disc in spaces]
        yield "encode_spatial_planes", planes[: 2 * size], discs
        yield "colour plane", planes[-size:], [int(is_red)] * size
        yield "legal_moves", [move.col() for move in game.legal_moves()], state["legal"]
        yield "is_over", game.is_over(), bool(state["result"])
        rewards = list(map(game.reward_from_perspective, self.colours))
        yield "reward_from_perspective", rewards, rewards_of(state)
        yield "reward_absolute", game.reward_absolute(), rewards_of(state)[0]


if __name__ == "__main__":
    Spooky.serve()

"""This adapter plays Pgx's `connect_four`, compiled by JAX. Player 0 is red."""

from functools import lru_cache
from importlib import import_module
from types import ModuleType

from adapter import FORFEITS, PLAYERS, Board, Game, Json, Outputs, result_of, rewards_of


class Compiled:
    """Compile the environment once. That takes a second, and it holds no game."""

    def __init__(self, engine: ModuleType) -> None:
        jax, env = import_module("jax"), engine.make("connect_four")
        self.init, self.step = jax.jit(env.init), jax.jit(env.step)
        self.other_side = jax.jit(lambda now: env.observe(now, 1 - now.current_player))
        keys = map(jax.random.PRNGKey, range(16))  # A key draws who starts.
        self.keys = {PLAYERS[int(self.init(key).current_player)]: key for key in keys}


compiled = lru_cache(Compiled)


class Pgx(Game):
    """This plays one game in Pgx."""

    package = "pgx"
    module = "pgx"
    editions = {"classic": {"first": PLAYERS, **FORFEITS}}
    features = ["copy"]
    omits = ["ok"]

    def make(self) -> None:
        self.env = compiled(self.engine)

    def reset(self) -> None:
        self.now = self.env.init(self.env.keys[self.options["first"]])
        self.was_over = False
        self.returns = self.now.rewards.tolist()

    def drop(self, column: int) -> None:
        self.was_over = bool(self.now.terminated)
        self.now = self.env.step(self.now, column)
        rewards = self.now.rewards.tolist()
        self.returns = [self.returns[player] + rewards[player] for player in (0, 1)]

    def detach(self) -> None:
        """Share the state, which promises never to change."""

    def state(self) -> Json:
        now = self.now
        mover = int(now.current_player)
        own, other = [True, False], [False, True]
        red, yellow = (other, own) if mover else (own, other)
        # At the end its docs have the mask allow everything, so that a softmax has a divisor.
        mask = [] if now.terminated else now.legal_action_mask.tolist()
        return {
            "board": Board.from_rows(now.observation.tolist(), red=red, yellow=yellow),
            "result": result_of(*self.returns) if now.terminated else None,
            "turn": PLAYERS[mover],
            "legal": [column for column, allowed in enumerate(mask) if allowed],
        }

    def outputs(self, state: Json) -> Outputs:
        now, board, mover = self.now, state["board"], PLAYERS.index(state["turn"])
        yield "observation", now.observation.tolist(), board.planes(state["turn"])
        other_side = self.env.other_side(now).tolist()
        yield "other observation", other_side, board.planes(PLAYERS[1 - mover])
        rewards = [0, 0] if self.was_over else rewards_of(state)
        yield "pair of rewards", now.rewards.tolist(), rewards
        yield "truncated", bool(now.truncated), False
        if state["result"]:
            yield "final legal_action_mask", now.legal_action_mask.tolist(), [True] * 7


if __name__ == "__main__":
    Pgx.serve()

"""The c4spec engine protocol: one JSON request a line in, one JSON reply a line out."""

import json
import sys
from typing import Any

from rules import COLUMNS, ROWS, Game, IllegalMoveError

HELLO = {
    "protocol": 1,
    "name": "python-starter",
    "version": "0.1.0",
    "editions": {"classic": {"first": ["red", "yellow"]}},
}
LETTERS = {"red": "R", "yellow": "Y", None: "."}


def state(game: Game) -> dict[str, Any]:
    board = []
    for row in reversed(range(ROWS)):
        board.append("".join(LETTERS[game.disc_at(column, row)] for column in range(COLUMNS)))
    return {"board": board, "result": game.result, "turn": game.turn, "legal": game.legal_columns()}


def act(game: Game, action: dict[str, Any]) -> dict[str, Any]:
    try:
        if action["type"] != "drop":
            raise IllegalMoveError("illegal_action")
        game.drop(action["column"])
    except IllegalMoveError as error:
        return {"ok": False, "error": str(error), "state": state(game)}
    return {"ok": True, "state": state(game)}


def main() -> None:
    game = Game("red")
    for line in sys.stdin:
        request = json.loads(line)
        if request["op"] == "hello":
            reply = HELLO
        elif request["op"] == "new":
            game = Game(request["options"]["first"])
            reply = {"ok": True, "state": state(game)}
        else:
            reply = act(game, request["action"])
        # Without the flush the reply would wait in a buffer, and the suite for the reply.
        print(json.dumps({"id": request["id"], **reply}), flush=True)


if __name__ == "__main__":
    main()

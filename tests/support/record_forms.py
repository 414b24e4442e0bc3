"""Random games, written in the forms that public sets of games and boards have."""

import json

COLUMNS, ROWS = 7, 6


def stacks_of(game):
    """Each column from the bottom up: 1 for the first mover, 2 for the second, and 0."""
    stacks = [[] for _ in range(COLUMNS)]
    for number, column in enumerate(game):
        stacks[column].append(number % 2 + 1)
    return [stack + [0] * (ROWS - len(stack)) for stack in stacks]


def winner_of(game):
    stacks = stacks_of(game)
    discs = {(x, y): disc for x, stack in enumerate(stacks) for y, disc in enumerate(stack) if disc}
    for (x, y), disc in discs.items():
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
            if all(discs.get((x + n * across, y + n * up)) == disc for n in (1, 2, 3)):
                return disc
    return 0


def with_one_more(game, rng):
    return [*game, rng.choice([c for c in range(COLUMNS) if game.count(c) < ROWS])]


def won_game(rng):
    game = []
    while not winner_of(game):
        game = with_one_more(game, rng) if len(game) < 38 else []
    return game


def opening(rng, moves=8):
    return next(game[:moves] for game in iter(lambda: won_game(rng), None) if game[moves:])


def floating(stacks):
    """The top disc of a short column, one space too high."""
    stack = next(stack for stack in stacks if stack[0] and not stack[4])
    stack.insert(stack.index(0) - 1, stack.pop())
    return stacks


def by_columns(stacks, marks):
    return [marks[disc] for stack in stacks for disc in stack]


def top_first(stacks, marks):
    return [[marks[stack[row]] for stack in stacks] for row in reversed(range(ROWS))]


def flat(stacks, marks):
    return [cell for row in top_first(stacks, marks) for cell in row]


def table(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


_CELLS = [f"{column}{row}" for column in "abcdefg" for row in range(1, 7)]
_LABELS = ("win", "draw", "loss")

BOARD_FORMS = {
    "uci": lambda boards: table(
        [*by_columns(one, "bxo"), _LABELS[n % 3]] for n, one in enumerate(boards)
    ),
    "named cells": lambda boards: table(
        [[*_CELLS, "target"], *([*by_columns(one, "021"), n % 3] for n, one in enumerate(boards))],
        "\t",
    ),
    "bare cells": lambda boards: table([_CELLS, *(by_columns(one, "021") for one in boards)], "\t"),
    "cells with no header": lambda boards: table(flat(one, (0, 1, -1)) for one in boards),
    "a label first": lambda boards: table(["draw", *by_columns(one, "bxo")] for one in boards),
    "strings": lambda boards: table((by_columns(one, ".xo") for one in boards), ""),
    "strings of digits": lambda boards: table(
        (["".join(flat(one, "012")), n - 2] for n, one in enumerate(boards)), " "
    ),
    "json lines": lambda boards: json_lines(
        {"board": flat(one, (0, 1, 2)), "score": n - 2, "move score": [n, 0, 1, 2, -3, 4, 5]}
        for n, one in enumerate(boards)
    ),
    "rows from the bottom": lambda boards: json_lines(
        {"grid": top_first(one, (None, "red", "black"))[::-1]} for one in boards
    ),
    "book": lambda boards: json.dumps(
        {"meta": {"size": 4}, "book": {"".join(flat(one, "012")): {"1": 3} for one in boards}},
        indent=1,
    ),
}
"""Each writes a list of unfinished boards."""


def _steps(games):
    for number, (game, winner) in enumerate(games, 1):
        for ply, column in enumerate(game):
            yield number, winner, ply, column, game[:ply]


def _final_boards(games):
    rows = [[*(f"pos_{n:02}" for n in range(1, 43)), "winner"]]
    for number, (game, winner) in enumerate(games):
        marks = (0.0, -1.0, 1.0) if number % 2 else (0.0, 1.0, -1.0)
        rows.append([*flat(stacks_of(game), marks), marks[winner]])
    return table(rows)


def _row_per_move(games):
    names = "GameNumber Player1 Result MoveNumber MovePlayer MoveRow MoveCol MoveOutcome"
    rows = [names.split()]
    for number, winner, ply, column, before in _steps(games):
        result, row = ("winner1st", "winner2nd")[winner - 1], ROWS - before.count(column)
        start = [number, "bot", result, ply + 1, ply % 2 + 1]
        if ply == 3:
            rows.append([*start, -1, 9, "InvalidCol"])
        rows.append([*start, row, column + 1, "Valid"])
    return table(rows)


def _keyed_moves(games):
    found = {}
    for number, winner, ply, column, before in _steps(games):
        board = table(top_first(stacks_of(before), "eRY"), "")
        move = {"MoveNumber": ply + 1, "Column": column + 1, "CurrentStatus": board}
        found.setdefault(f"Moves_winner{('1st', '2nd')[winner - 1]}_{number}", []).append(move)
    return json.dumps(found, indent=1)


def _board_per_move(games):
    rows = [["board", "mark", "label", "move_num"]]
    for _, winner, ply, _, before in _steps(([*game, 0], winner) for game, winner in games):
        label = "W" if ply % 2 + 1 == winner else "L"
        rows.append(["".join(flat(stacks_of(before), "012")), ply % 2 + 1, label, ply + 1])
    return table(rows)


def _examples(games):
    return json.dumps(
        [
            {
                "board": top_first(stacks_of(before), ("Empty", "Red", "Yellow")),
                "move": column,
                "player": ("Red", "Yellow")[ply % 2],
                "outcome": "win" if ply % 2 + 1 == winner else "loss",
            }
            for _, winner, ply, column, before in _steps(games)
        ]
    )


def digits(game, base=1):
    return "".join(str(column + base) for column in game)


GAME_FORMS = {
    "moves and a number": lambda games: table(([digits(g), w] for g, w in games), " "),
    "a game a row": lambda games: table(
        [["id", "moves", "winner"], *([n, digits(g, 0), w] for n, (g, w) in enumerate(games))]
    ),
    "a game a line of JSON": lambda games: json_lines(
        {"moves": game, "info": {"reward": 3 - 2 * winner}} for game, winner in games
    ),
    "pairs": lambda games: json.dumps(
        [
            {"moves": [["ox"[n % 2], c] for n, c in enumerate(game)], "winner": "ox"[winner - 1]}
            for game, winner in games
        ]
    ),
    "final boards": _final_boards,
    "a move a row": _row_per_move,
    "moves under keys": _keyed_moves,
    "a board a move": _board_per_move,
    "a board and its move": _examples,
}
"""Each writes a list of games, with the player who is said to have won each."""

"""A file in doubt exits 2, and doing what its message advises leads to the right verdict."""

import json
import random
import re
import shlex
from pathlib import Path

import pytest

from c4reference import Drop, apply, start
from c4reference.spec.loader import load_editions
from support import record_forms as forms
from support.record_forms import by_columns, stacks_of, table, top_first

ANY_SIZE = load_editions()["connect-x"]
RNG = random.Random(26)
GAMES = [forms.won_game(RNG) for _ in range(6)]
LATE = [*GAMES[1], GAMES[1][-1] - 1 if GAMES[1][-1] else 1]
"""This game has one more move after its win."""


def other_size(columns, rows, line=4, moves=22, count=10):
    """Make unfinished games on another grid, with the columns from 0."""
    games = []
    while len(games) < count:
        state, game = start(ANY_SIZE, columns=columns, rows=rows, line=line), []
        while len(game) < moves and not state.result:
            column = RNG.choice([n for n in range(columns) if game.count(n) < rows])
            state, game = apply(state, Drop(column)).state, [*game, column]
        games.append(game[:-1])
    return games


def follow(audit, content, *flags):
    """Do as each message says, with no knowledge of the file. Return the verdict, and the steps."""
    flags, advice = list(flags), []
    for _ in range(3):
        result = audit(content, *flags)
        if result.status != 2:
            return result, advice
        assert not result.report["failures"]
        (error,), dialects = result.report["errors"], result.report["dialects"]
        advice.append(error)
        if dialects and "FILL-IN" not in dialects[0]["yaml"]:
            assert dialects[0]["yaml"].count("\n") <= 4
            Path("dialect.yaml").write_text(dialects[0]["yaml"], "utf-8")
            flags += ["--dialect", "dialect.yaml"]
        else:
            fit = re.search(
                r"(?:would fit:?|goes on, give|0 to 9, give) (--.*?)[.)]+(?: |$)", error
            )
            assert fit, error
            flags += shlex.split(fit[1])
    raise AssertionError(advice)


def a_line_each(game, first=1):
    return "".join(f"{column + first}\n" for column in game)


def tokens(games, form):
    colours = [("Yellow", "Red"), ("Red", "Yellow")] * len(games)
    for game, names in zip(games, colours, strict=False):
        moves = [form.format(n + 1, "ABCDEFG"[n], names[ply % 2]) for ply, n in enumerate(game)]
        yield {"moves": moves, "winner": names[forms.winner_of(game) - 1]}


def draw_until_the_end(games):
    rows = []
    for game in games:
        for ply, column in enumerate(game):
            board = top_first(stacks_of(game[:ply]), ("Empty", "Red", "Yellow"))
            outcome = "win" if forms.winner_of(game[: ply + 1]) else "draw"
            player = ("Red", "Yellow")[ply % 2]
            rows.append({"board": board, "move": column, "player": player, "outcome": outcome})
    return json.dumps(rows)


def playthrough(game):
    states = (f"CurrentPlayer() = {n % 2}\n\n# Apply\naction: {c}\n" for n, c in enumerate(game))
    return "game: connect_four\n\nNumDistinctActions() = 7\n" + "".join(states)


def with_scores(games):
    return table(([forms.digits(game, 0), RNG.randint(-9, 9)] for game in games), " ")


def joined(form):
    boards = ("".join(by_columns(stacks_of(game[:6]), ".xo")) for game in GAMES)
    return "".join(form.format(board, n % 3) + "\n" for n, board in enumerate(boards))


DRAW = [int(digit) for digit in "010101101010232323323232454545545454666666"]
AFTER_WIN = [(len(LATE), "win.immediate")]
FILES = {
    "a size, and a move a line": ("7 6 4\n" + a_line_each(LATE), "size", 1, AFTER_WIN),
    "rows before columns": ("5,8\n" + a_line_each([7, 7, 0, 3]), "8 columns by 5", 1, []),
    "a size under a header": ("W H K\n4 4 3\n" + a_line_each([3, 0, 3, 0, 3]), "size", 1, []),
    "a small board": ("3 4\n...\n...\ny.y\nrrY\n", "size", 1, []),
    "9 by 5": (with_scores(other_size(9, 5)), "another size", 10, []),
    "7 by 10": (table(other_size(7, 10, 6, 55), " "), "another size", 10, []),
    "short games on 8 columns": (with_scores(other_size(8, 6, 4, 14, 40)), "another size", 40, []),
    "ten columns": (with_scores(other_size(10, 6)), "another size", 10, []),
    "a line of five": (table(other_size(7, 6, 5, 41), " "), "another size", 10, []),
    "one game on 9 by 5": ("4598193", "another size", 1, []),
    "one game on 8 by 7": ("81111111", "another size", 1, []),
    "two games, of which one fits": ("4453\n1899 *\n", "another size", 2, []),
    "a draw on 5 by 4": ("12122121343443435555 draw", "another size", 1, []),
    "one game, with a move a line": ("0\n8\n8\n3\n", "another size", 1, []),
    "yellow starts": (
        table([forms.digits(g), ("yellow", "red")[forms.winner_of(g) - 1]] for g in GAMES),
        "first=yellow",
        6,
        [],
    ),
    "draw until the end": (draw_until_the_end(GAMES[:3]), "until", 3, []),
    "draw until the end, once": (draw_until_the_end(GAMES[:1]), "until", 1, []),
    "draw until the end, and a draw": (draw_until_the_end([*GAMES[:2], DRAW]), "until", 3, []),
    "column and colour": (json.dumps(list(tokens([GAMES[0], LATE], "{1}_{2}"))), "_", 2, AFTER_WIN),
    "colour and column": (
        table(([*game["moves"], game["winner"]] for game in tokens(GAMES, "{2}:{0}")), " "),
        "moves may be",
        6,
        [],
    ),
    "a value after a board": (joined("{}{}"), "after", 6, []),
    "a value before a board": (joined("{1}{0}"), "before", 6, []),
    "a playthrough": (playthrough(GAMES[0]), "action: ", 1, []),
    "a broken playthrough": (playthrough(LATE), "action: ", 1, AFTER_WIN),
}


@pytest.mark.parametrize(("content", "cause", "records", "broken"), FILES.values(), ids=FILES)
def test_the_advice_leads_to_the_right_verdict(audit, content, cause, records, broken):
    result, advice = follow(audit, content)
    assert (len(advice), cause in advice[0]) == (1, True)
    assert result.report["games"] + result.report["boards"] == records
    assert [(move, rule) for _, move, rule in result.found] == broken


def test_ten_columns_from_0_need_no_separators(audit):
    content = FILES["ten columns"][0]
    result, advice = follow(audit, content, "--option", "columns=10")
    assert (result.status, len(advice)) == (0, 1)
    assert audit(content, "--option", "columns=10", "--columns-from", "1").status == 2


def test_half_of_the_advice_accuses_nobody(audit):
    result, advice = follow(audit, draw_until_the_end(GAMES[:3]), "--result", "win=win")
    assert (result.status, "draw=unfinished" in advice[0]) == (0, True)


@pytest.mark.parametrize(
    "game", ["4483", "0676767", "111111111", "11111112222222", "1212121212", "12 draw"]
)
def test_an_ordinary_wrong_game_alone_is_accused_though_another_size_may_fit(audit, game):
    assert audit(game).status == audit(f"{game}\n{game}").status == 1


def test_a_file_that_really_is_broken_gets_its_verdict(audit):
    content = "ddddddd\nah\nabababab\nh a\naaaaaaa\n"
    assert (audit(content).status, "--expect-broken" in audit(content).text) == (2, True)
    assert audit(content, "--expect-broken").report["broken"] == 5
    assert audit("4598193", "--expect-broken").found == [(1, 3, "drop.bad-column")]
    assert audit("ddddddd\nah\nabababab\n").report["broken"] == 3
    assert audit(content + "ab\n" * 5).report["broken"] == 5


@pytest.mark.parametrize(
    ("content", "flags", "games"),
    [
        ("d\nd\ne\nc\n", ["--form", "actions"], 1),
        ("d\nd\ne\nc\n", ["--form", "games"], 4),
        ("4453\n1\n2\n3\n", ["--form", "games"], 4),
        ("1 4\n2 4\n" * 4, ["--form", "games"], 8),
    ],
)
def test_many_trivial_games_are_asked_about(audit, content, flags, games):
    assert (audit(content).status, " ".join(flags) in audit(content).text) == (2, True)
    assert audit(content, *flags).report["games"] == games


def batches(numbered):
    rows = [["BatchId", "GameNumber", *["MoveNumber"] * numbered, "MoveCol", "Status"]]
    for index, game in enumerate([*GAMES[:3], LATE]):
        tries = [(column + 1, "Valid") for column in game]
        tries[2:2] = [(9, "Refused")] * 2
        for number, cells in enumerate(tries, 1):
            rows.append([f"b{index // 2}", index % 2, *[number] * numbered, *cells])
    return rows


def test_a_refused_try_may_take_a_move_number(audit):
    rows = batches(numbered=True)
    result = audit(table(rows).replace("Valid", "valid.", 1))
    assert (result.report["games"], [found[1:] for found in result.found]) == (4, AFTER_WIN)
    del rows[6]
    assert "leave none out" in audit(table(rows)).text


@pytest.mark.parametrize("status", ["**Valid**", "\x1b[32mValid\x1b[0m", "Valid move"])
def test_a_move_whose_mark_is_only_nearly_valid_gets_no_game_accused(audit, status):
    content = "game,col,row,status\n1,0,0,Valid\n1,0,1,{}\n1,0,2,Valid\n1,0,3,Valid\n"
    assert "games:3: " in audit(content.format(status)).report["errors"][0]
    assert audit(content.format("Not valid")).status == 1


def test_game_numbers_may_start_again_in_each_batch(audit):
    content = table(batches(numbered=False))
    assert "tells the batches apart" in audit(content).text
    Path("dialect.yaml").write_text("fields: {game: [GameNumber, BatchId]}")
    result = audit(content, "--dialect", "dialect.yaml")
    assert (result.report["games"], [found[1:] for found in result.found]) == (4, AFTER_WIN)


@pytest.mark.parametrize(
    "meaning", ["first", "second", "draw", "unfinished", "red", "yellow", "nobody", "unchecked"]
)
def test_a_flag_and_a_dialect_have_the_same_words(audit, meaning):
    Path("dialect.yaml").write_text(f"results: {{me: {meaning}}}")
    content = "moves,result\n7676767,me\n"
    statuses = {
        audit(content, *flags).status
        for flags in (["--result", f"me={meaning}"], ["--dialect", "dialect.yaml"])
    }
    assert statuses == {0 if meaning in ("first", "red", "unchecked") else 1}


def test_a_pattern_drops_no_move_and_judges_the_players(audit):
    Path("dialect.yaml").write_text(r"records: {move_pattern: '(?P<player>[ry])(?P<column>\d)'}")
    flags = ("--dialect", "dialect.yaml")
    assert audit("R4 Y4 Y5\nR1 Y2\n", *flags).found == [(1, 3, "turn.alternate")]
    assert "'B5' is not a move" in audit("R4 Y4 B5 Y1\n", *flags).text
    assert audit("Round one\nR4 Y4\n", *flags).report["unjudged"] == 1


WON = [[forms.digits([column]) for column in game] + [forms.winner_of(game)] for game in GAMES]
WIDE = "00000000\n" * 4 + "00020000\n00112000\n"
EDITS = [
    ("Ann v Bob 44556677\n447\n", "'Ann v Bob: 4453 1-0'", ("Bob ", "Bob: "), [], 1),
    ("Draw for round two\n447\n", "Start a title with #", ("Draw", "# Draw"), [], 0),
    ("Semi: 448\n447\n", "label it 'Game 1:'", ("Semi", "Game 1"), [], 1),
    ("#1 44556677\n447\n", "'1: 4453'", ("#1", "1:"), [], 1),
    ("447\nPop Out: d e, pop d\n", "Write 'popout:'", ("Pop Out", "popout"), [], 0),
    ("Pop Out: d e f, pop e\n", "--edition popout", ("", ""), ["--edition", "popout"], 0),
    ("1,4455667,red\n", "id,moves,result", ("1,", "id,moves,result\n1,"), [], 0),
    ("moves,note\n447,a,b\n", "Put quotes", ("a,b", '"a,b"'), [], 0),
    ("id,m1,m2,m3\n1,7,-1,-1\n", "an empty cell", ("-1", ""), [], 0),
    ("1 4\n2 4\n" * 4, "player,column", ("1 4\n", "player column\n1 4\n", 1), [], 1),
    ("4455667 oops\n", "--result WORD=RESULT", ("", ""), ["--result", "oops=second"], 1),
    (table(WON, " "), "--score with", ("", ""), ["--score", "--result", "1=first"], 0),
    (WIDE, "--option columns=8", ("", ""), ["--option", "columns=8"], 0),
    (".......\n" * 5 + "\n...r...\n", "no gap between", ("\n\n", "\n"), [], 0),
    ("game,col\n1,7\n2,7\n1,7\n", "sort them", ("2,7\n1,7", "1,7\n2,7"), [], 0),
]


@pytest.mark.parametrize(("content", "advice", "edit", "flags", "status"), EDITS)
def test_the_advised_edit_or_flag_gives_the_right_verdict(
    audit, content, advice, edit, flags, status
):
    doubtful = audit(content)
    assert (doubtful.status, advice in doubtful.text) == (2, True), doubtful.text
    result = audit(content.replace(*edit), *flags)
    assert result.status == status, result.text

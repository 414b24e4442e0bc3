"""c4spec audit, on games and boards in the forms that public sets have."""

import gzip
import json
import random
from pathlib import Path

import pytest

from c4conformance.records.options import AuditOptions
from c4conformance.records.record import Notes, Record
from c4conformance.records.sniff.conventions import Overview
from support import record_forms as forms
from support.record_forms import BOARD_FORMS, GAME_FORMS, flat, stacks_of, table
from support.records import WIN, episode

RNG = random.Random(0)
OPENINGS = [forms.opening(RNG) for _ in range(4)]
GAMES = [(game, forms.winner_of(game)) for game in (forms.won_game(RNG) for _ in range(5))]
CELLS = [f"cell_{number}" for number in range(42)]


def with_second(game, winner):
    return [GAMES[0], (game, winner), *GAMES[2:]]


def verdict(result):
    return result.status, [rule for *_, rule in result.found]


def counts(result):
    return tuple(result.report[key] for key in ("games", "boards", "unjudged"))


def completed(result, **answers):
    """The flags that give the printed dialect back, with its blanks filled in."""
    text = result.report["dialects"][0]["yaml"]
    for key, answer in answers.items():
        text = text.replace(f"{key}: FILL-IN", f"{key}: {answer}")
    Path("dialect.yaml").write_text(text, encoding="utf-8")
    return "--dialect", "dialect.yaml"


@pytest.mark.parametrize("write", BOARD_FORMS.values(), ids=BOARD_FORMS)
def test_boards_need_no_flag_and_a_broken_one_unsettles_nothing(audit, write):
    boards = list(map(stacks_of, OPENINGS))
    legal = audit(write(boards))
    assert (legal.status, counts(legal)) == (0, (0, 4, 0))
    forms.floating(boards[1])
    assert verdict(audit(gzip.compress(write(boards).encode()))) == (1, ["drop.gravity"])


@pytest.mark.parametrize("write", GAME_FORMS.values(), ids=GAME_FORMS)
def test_games_need_no_flag_and_their_winners_are_judged(audit, write):
    legal, (game, winner) = audit(write(GAMES)), GAMES[1]
    assert (legal.status, sum(counts(legal)[:2])) == (0, 5)
    assert verdict(audit(write(with_second(game, 3 - winner)))) == (1, ["object.line"])
    # A last board hides one more move, since the other player may have begun.
    longer = forms.with_one_more(forms.with_one_more(game, random.Random(1)), random.Random(2))
    assert verdict(audit(write(with_second(longer, winner)))) == (1, ["win.immediate"])


@pytest.mark.parametrize(
    ("bottom", "rule"),
    [
        (".......\n.......\n.......\nxxx....", "turn.alternate"),
        ("xo.....\nxo.....\nxo.....\nxo.....", "win.immediate"),
        (".......\n.......\nx......\nx.....o", None),
        (".......\no......\no......\nxx....x", None),
        ("o......\no......\nx......\nx......", "turn.alternate"),
    ],
)
def test_a_board_is_judged_on_whether_a_game_reaches_it(audit, bottom, rule):
    Path("rows.yaml").write_text("board: {order: rows-from-top, empty: .}")
    result = audit(f"7 6\n.......\n.......\n{bottom}\n", "--dialect", "rows.yaml")
    assert verdict(result) == ((1, [rule]) if rule else (0, []))


@pytest.mark.parametrize(
    "line",
    [
        "Ann v Bob: 448",
        "Ann v Bob: 4-4-5-5-6-6-7-7",
        "Ann v Bob: 4/4/5/5/6/6/7/7",
        "Ann v Bob: 4 4 8 blunder",
        "Ann v Bob 4 4 8",
        "Ann v Bob d1 d3",
        "Seed: 7777777",
        "Yellow won this",
        '[Result "0-1"]',
        "2024-03-01: 76767676",
    ],
)
def test_no_line_is_skipped_that_may_be_a_broken_game_or_a_false_claim(audit, line):
    assert audit(f"{line}\n7676767\n").status != 0


def test_a_result_is_judged_above_its_game_as_below(audit):
    for content in ("Result: 0-1\n7676767", "7676767\nResult: 0-1"):
        assert verdict(audit(content)) == (1, ["object.line"])
        assert audit(content.replace("0-1", "1-0")).status == 0


def test_a_word_that_spells_a_broken_game_is_asked_about(audit):
    result = audit("Venue: beach\n7676767\n")
    assert (result.status, "games:1:" in result.text, "with #" in result.text) == (2, True, True)
    assert audit("# Venue: beach\n7676767\n").status == 0


@pytest.mark.parametrize("label", ["2024-03-01", "01/03/2024", "12:30", "2024-03-01T10:00:00Z"])
def test_a_date_or_a_time_may_label_a_game(audit, label):
    assert audit(f"{label}: 7676767\n{label}: 76767676\n").found == [(2, 8, "win.immediate")]


def test_the_summary_counts_what_was_left_unjudged(audit):
    result = audit("Club night\n# No count\n4453\n447\n")
    assert counts(result) == (2, 0, 1)
    assert "2 games (7 moves); 1 line left unjudged" in result.text


@pytest.mark.parametrize(
    "content",
    [
        "7676767 2",
        "moves,who_won\n7676767,2",
        "moves,champ\n7676767,Bob",
        "moves,loser\n7676767,red",
        "moves,z\n7676767,-1",
        "moves,result,final\n7676767,1-0,yellow",
        "moves,red,yellow,winner\n7676767,Ann,Bob,Bob",
        '{"moves": [6, 5, 6, 5, 6, 5, 6], "meta": {"winner": 2}}',
        '{"winner": "yellow", "games": [{"moves": "7676767"}]}',
    ],
)
def test_what_may_say_who_won_is_never_ignored(audit, content):
    assert audit(content).status != 0


@pytest.mark.parametrize("content", ["4453 -2", "4453 0", "moves,score\n4453,0\n447,1"])
def test_values_beside_unfinished_positions_are_scores(audit, content):
    result = audit(content)
    assert (result.status, "solver" in result.text) == (0, True)


def test_readings_that_agree_are_used_and_those_that_differ_are_asked_about(audit):
    assert audit("4453").report["files"][0]["form"] == "digits from 1"
    doubtful = audit("0123\n4567")
    assert (doubtful.status, "games:1:" in doubtful.text) == (2, True)
    assert audit("0123\n4567", *completed(doubtful, columns_from=0)).found[0][0] == 2


def test_players_names_are_settled_by_the_dialect_that_is_printed(audit):
    def write(games):
        return json.dumps([{"moves": g, "winner": ("me", "bot")[w - 1]} for g, w in games])

    flags = completed(audit(write(GAMES)), me="first", bot="second")
    assert audit(write(GAMES), *flags).status == 0
    game, winner = GAMES[1]
    assert verdict(audit(write(with_second(game, 3 - winner)), *flags)) == (1, ["object.line"])


def test_a_log_of_settings_is_settled_by_naming_the_move(audit):
    moves = "".join(f"Move=[Move:mover={n % 2 + 1},to={one}]\n" for n, one in enumerate(WIN))
    flags = completed(audit(f"{moves}winner=1\n"), move="to")
    assert audit(f"{moves}winner=1\n", *flags).status == 0
    assert audit(f"{moves}winner=2\n", *flags).status != 0


def test_every_unclear_field_is_named_at_once(audit):
    content = "moves,home_won,winner\n7676767,0,Ann\n"
    advice = 'fields: {ignore: ["winner", "home_won"]}'
    assert advice in audit(content).text
    Path("dialect.yaml").write_text(advice)
    assert audit(content, "--dialect", "dialect.yaml").status == 0


def test_each_board_of_a_game_may_have_its_winner_before_it(audit):
    def write(games):
        steps = ((g[: n + 1], 3 - 2 * winner) for g, winner in games for n in range(len(g)))
        rows = ([label, forms.top_first(stacks_of(game), (0, 1, -1))] for game, label in steps)
        return table(rows, ";")

    flags = completed(audit(write(GAMES)), **{"-1": "second", " 1": "first"})
    assert counts(legal := audit(write(GAMES), *flags)) == (5, 0, 0)
    assert legal.status == 0
    game, winner = GAMES[1]
    assert verdict(audit(write(with_second(game, 3 - winner)), *flags)) == (1, ["object.line"])


def test_a_best_move_says_nothing_of_who_won(audit):
    boards = (",".join(flat(stacks_of(game), ("0.0", "1.0", "2.0"))) for game, _ in GAMES)
    result = audit("Game State,Best Move\n" + table([f'"{one}"', 2] for one in boards))
    assert (result.status, counts(result)) == (0, (0, 5, 0))


def test_an_empty_board_of_dashes_is_no_rule_under_a_heading(audit):
    assert counts(audit("- - - - - - -\n" * 6)) == (0, 1, 0)


def test_a_saved_game_may_name_a_longer_line(audit):
    board = flat(stacks_of([0, 1] * 4), (0, 1, 2))
    content = json.dumps({"WinCond": 5, "Board": board})
    assert "--option line=5" in audit(content).text
    assert audit(content, "--option", "line=5").status == 0
    assert verdict(audit(content.replace("5", "4"))) == (1, ["win.immediate"])


def training_rows():
    steps = ((game[:n], move) for game, _ in GAMES * 2 for n, move in enumerate(game))
    return [[*CELLS, "move"], *([*flat(stacks_of(game), "012"), move] for game, move in steps)]


@pytest.mark.parametrize("place", [0, 3])
def test_a_missing_row_is_no_broken_game(audit, place):
    rows = training_rows()
    del rows[line := 1 + sum(len(game) for game, _ in GAMES) + place]
    doubtful = audit(table(rows))
    assert (doubtful.status, f"games:{line + 1}:" in doubtful.text) == (2, True)
    alone = audit(table(rows), *completed(doubtful, ignore="[move]"))
    assert (alone.status, counts(alone)) == (0, (0, len(rows) - 1, 0))


def test_one_damaged_board_in_a_game_is_no_missing_row(audit):
    rows = training_rows()
    rows[line := 4 + sum(len(game) for game, _ in GAMES)][0] = "1"
    assert [found[0] for found in audit(table(rows)).found] in ([line], [line + 1])


@pytest.mark.parametrize("seats", [[0], [0, 1]])
def test_kaggle_gives_no_reward_in_mid_game(audit, seats):
    game = episode(*WIN)
    for seat in seats:
        game["steps"][2][seat]["reward"] = 7
    assert [move for _, move, _ in audit(json.dumps(game)).found] == [2]


@pytest.mark.parametrize(
    ("column", "status"), [(2**31, "INVALID"), (-(2**70), "INVALID"), (2**31, "DONE")]
)
def test_any_whole_number_is_a_move_on_kaggle(audit, column, status):
    rewards = (0, None) if status == "INVALID" else (-1, 1)
    game = episode(3, column, last=("DONE", status), rewards=rewards, lands=False)
    assert audit(json.dumps(game)).status == (status == "DONE")


def test_a_remark_beside_a_result_is_no_second_result(audit):
    rows = (
        [forms.digits(game), ("red", "yellow")[w - 1], ("good", "blitz")[w - 1]]
        for game, w in GAMES
    )
    assert audit("moves,result,comment\n" + table(rows)).status == 0


def test_a_long_file_is_settled_on_a_small_sample_of_all_of_it():
    records = (Record(line, None, board=(".",) * 42) for line in range(20_000))
    sample = Overview(records, AuditOptions(editions={}), Notes()).sample
    assert len(sample) < 200
    assert sample[-1].line > 19_000


@pytest.mark.parametrize("form", ["uci", "named cells"])
def test_a_spreadsheets_error_starts_no_comment(audit, form):
    *rows, last = BOARD_FORMS[form](list(map(stacks_of, OPENINGS))).splitlines()
    assert audit("\n".join([*rows, "#DIV/0!" + last[1:]])).status == 2

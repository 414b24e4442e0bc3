"""c4spec audit, on each form of record."""

import json

import jsonschema
import pytest

from c4conformance.records.audit import MAX_FAILURES
from c4conformance.store.source import MAX_JSON, MAX_LINE
from support.fixture_strength import replay_verdict
from support.places import REFERENCE, ROOT
from support.records import BEGUN, FORFEIT, SPIEL, WIN, episode, reply, request

# From issue 37 of github.com/werner-duvaud/muzero-general: yellow wins with disc 42.
LAST_DISC_WINS = "100020305461234566543216543211234566543210"


@pytest.mark.parametrize(
    "content",
    [
        "76767676",
        "76767676 -2",
        "76767676 3 1045 88",
        "76767676 -2 0 1 -1000 3 4 5",
        "7 6 7 6 7 6 7 6",
        "7, 6, 7, 6, 7, 6, 7, 6",
        "7;6;7;6;7;6;7;6;",
        "[7, 6, 7, 6, 7, 6, 7, 6]",
        '"7,6,7,6,7,6,7,6",2',
        "Game 1: 76767676 # too long",
        "https://example.org/en/?lang=2&pos=76767676&x=1",
        "gfgfgfgf",
        "G F G F G F G F",
        "g1 f1 g2 f2 g3 f3 g4 f4",
        "G1 F1 G2 F2 G3 F3 G4 F4",
        "1. G1 f1?! 2. G2 f2 {hm} 3.G3 f3?? 4. G4! f4 1-0",
        "1. G1 f1\n2. G2 f2\n3. G3 f3 4. G4\nf4 5. A1\n1-0",
        "classic: g f g f g f g f",
        "g f, undo, f g f g f g f",
        "moves\n76767676",
        "```csv\nid,moves\n1,76767676.0\nTotal,70\n```",
        "Club night\nID;Moves;Winner\n12;76767676;Red\n;;\n",
        ',moves,note\n0,"7,6,7,6,7,6,7,6","two\nlines"\n',
        "id,moves,result\n1,7,6,7,6,7,6,7,6,red\n",
        "game\tmoves\tsequence\n1\t8\t76767676\n",
        SPIEL.format("", "6\n5\n" * 4),
        "6\n5\n" * 4,
    ],
)
def test_every_form_gives_the_same_game(audit, content):
    result = audit(content)
    (failure,) = result.report["failures"]
    assert result.report["games"] == 1
    assert (failure["rule"], failure["mistake"]) == ("win.immediate", "play-after-win")
    assert [one.get("column") for one in failure["case"]["actions"]][-6:] == [6, 5] * 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(audit, encoding, end):
    lines = ["Soirée du club", "", "# René", "  4453 ", "", "7777777", ""]
    assert audit(end.join(lines).encode(encoding)).found == [(6, 7, "drop.full-column")]


@pytest.mark.parametrize(
    ("content", "move", "rule", "mistake"),
    [
        ("D1 e1 D3", 3, "drop.gravity", "unsupported-space"),
        ("D1 e1 A1 B1", 4, "turn.alternate", "extra-disc"),
        ("d1 d1", 2, "drop.stays", None),
        ("0 0 -1 3", 3, "drop.bad-column", None),
        ("ddh", 3, "drop.bad-column", None),
        ("efdeddcccc *", 10, "win.falling", "missed-diagonal"),
        ("aabbdde red", 7, "win.unbroken", "gap-or-corner"),
        ("abababa 0-1", 7, "object.line", None),
        ("a b D", 2, "draw.full-grid", None),
        ("ab 1/2-1/2", 2, "draw.full-grid", None),
        ("moves,board\nd," + "......./" * 4 + "...R.../.......", 1, "drop.gravity", ...),
        ("classic: open_release, d", 2, "setup.release", "open-release"),
        (f"{LAST_DISC_WINS} draw", 42, "win.last-disc", ...),
    ],
)
def test_the_first_broken_rule(audit, content, move, rule, mistake):
    (failure,) = audit(content).report["failures"]
    assert (failure["move"], failure["rule"]) == (move, rule)
    assert mistake in (..., failure["mistake"])


@pytest.mark.parametrize(
    "content",
    [
        "7676767 red\n7676767 1-0\n7676767,Red wins!\n7676767 R\n17676767 0\u20131\n77 *",
        "7676767 -18\n4 2\n4 -1",
        "77 0-1 (resigned)",
        "Red v Yellow\nd1 e1 d2 e2 d3+ e3 d4# R",
        "d1 E1 d2 E2 d3 E3 d4 yellow",
        "D1 e1\nd1 e1 f1",
        "1. d1 e1 f1\n2. d1 e1 f1",
        "classic first=yellow: a b a b a b a 1-0",
        "classic on_full_column=forfeit: a a a a a a a yellow",
        "connect-x columns=2 rows=1: a b draw",
        'moves,winner,options\nab,none,"columns=2 rows=1"',
        "moves,starter,result\nabababa,yellow,yellow",
        "power-launch: red top:b2, yellow miss\npopout: d e, pop d",
        SPIEL.format("columns=12,rows=5,x_in_row=5", "11\n0\n" * 4) + SPIEL.format("", ""),
    ],
)
def test_no_false_alarm(audit, content):
    assert audit(content).status == 0


@pytest.mark.parametrize(
    ("content", "flags", "status"),
    [
        ("0123\n4567", ["--base", "0"], 1),
        ("7 7 5 -1", ["--score"], 0),
        ("7 7 5 -1", ["--no-score"], 1),
        ("3\n7\n", ["--base", "1"], 0),
        ("0\n1\n0\n1\n0\n1\n0\n\n3\n3\n", ["--form", "action-blocks"], 0),
        ("0\n1\n0\n1\n0\n1\n0\n\n3\n3\n", ["--form", "actions"], 1),
        ("moves,result\n7676767,O", ["--result", "O=second"], 1),
        ("d1\nd2", ["--form", "games"], 1),
        ("id,moves\n1,17\n2,23", ["--base", "1"], 0),
    ],
)
def test_an_ambiguity_names_the_flag_that_settles_it(audit, content, flags, status):
    doubtful = audit(content)
    assert doubtful.status == 2
    assert flags[0] in doubtful.text
    assert audit(content, *flags).status == status


def test_the_base_comes_from_the_whole_file(audit):
    assert audit("1111111\n" + "44\n" * 3000 + "06").report["failures"][0]["moves"][0] == "b"
    assert audit("1111111\n" + "44\n" * 3000 + "76").report["failures"][0]["moves"][0] == "a"


def test_what_is_not_checked_is_said(audit):
    result = audit("moves,result,venue\n7676767,red,Leeds\n")
    assert result.status == 0
    assert "not checked: venue" in result.text
    assert audit("moves,result\n7676767,2\n", "--result", "2=second").status == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("# Only this\n", "no game"),
        ("447\n44x7\n", "games:2: '44x7' is not a move"),
        ("4473 redd\n447\n", "games:1:"),
        ("1,4473,red\n", "games:1:"),
        ("12,4473\n", "header"),
        ("R4 Y4 R5", "not a move"),
        ("moves,result\n,red\n", "a result, but no game"),
        ("moves,winner\n7676767,1\n,1\n1212121,1\n", "games:3: there is a result, but no game"),
        ('{"moves": [null, 2, 3]}', "'None' is not a move"),
        ("447 *\n1-0", "a result, but no game"),
        ("4.45312E+20", "spreadsheet"),
        ("2. d3 d4 1. d1 d2", "move numbers"),
        ('moves,result\n"4473', "quote"),
        ("id,moves,result\n1,4473,red\n2,44", "cut off"),
        ("clasic: d d", "Did you mean 'classic'"),
        ('{"steps": [[{"action"', "cut off"),
        ('{"name": "chess"}', "no field is named as the moves"),
        ('{"name": "chess", "steps": [[{}]]}', "not a ConnectX episode"),
        ("[Meta]\nVersion: 1\n[Game]\n", "cut off"),
        (SPIEL.format("gravity=False", "3"), "may change the rules"),
        (b"\x1f\x8b\x08\0", "archive"),
        pytest.param("[" * 100_000, "nested", id="nested"),
        pytest.param("4" * (MAX_LINE + 1), "limit of 1 MiB", id="long line"),
        pytest.param("4" * 20_000, "limit of 10,000 moves", id="long game"),
        pytest.param(b'{"' + b" " * MAX_JSON, "limit of 32 MiB", id="large JSON"),
    ],
)
def test_a_bad_file_exits_2_with_the_cause(audit, content, cause):
    result = audit(content)
    assert result.status == 2
    assert cause in result.text


def test_editions_and_options(audit, tmp_path):
    assert audit("a b a b a red", "--option", "line=3").report["files"][0]["editions"] == [
        "connect-x"
    ]
    assert audit("0 10 11", "--edition", "connect-x", "--option", "columns=12").status == 0
    assert audit("abababa yellow", "--option", "first=yellow").status == 0
    assert audit("d1 E1", "--option", "first=red").found == [(1, 1, "turn.alternate")]
    assert "lacks" in audit("d1 e1", "--edition", "spin").text
    mixed = audit("classic: d, pop d\npopout: d e, pop d", "--edition", "popout")
    assert (mixed.status, "left out" in mixed.text) == (0, True)
    (tmp_path / "mine.yaml").write_text(
        "format: 1\nedition: mine\nextends: classic\ntitle: Mine\nsummary: The same.\n"
    )
    assert audit("ddddddd", "--spec", "mine.yaml").report["failures"][0]["edition"] == "mine"


def test_the_report_draws_the_game_and_fits_its_schema(audit):
    result = audit("dd\nabababab\n")
    assert "FAILED games:2: move 8: win.immediate (official rule)" in result.text
    assert "4 (R)[.] ." in result.output
    assert result.report["steps"] == 12
    schema = json.loads((ROOT / "spec/schemas/audit.json").read_text(encoding="utf-8"))
    jsonschema.validate(result.report, schema)


def test_output_is_bounded_and_hides_no_rule(audit):
    result = audit("ah\n" * (MAX_FAILURES + 500) + "aaaaaaa", "--expect-broken")
    assert result.report["broken"] == MAX_FAILURES + 501
    assert len(result.found) == MAX_FAILURES + 1
    assert result.text.count("FAILED") == 21
    assert "drop.full-column: 1 game" in result.text


# After env.step([3, -1]), kaggle-environments stops the idle seat and plays no disc.
IDLE_SEAT_INVALID = episode(3, last=("DONE", "INVALID"), rewards=(0, None), lands=False)
IDLE_SEAT_INVALID["steps"][-1][1]["action"] = None
TIME_OUT = FORFEIT | {"last": ("TIMEOUT", "DONE")}


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        (episode(*WIN), []),
        (episode(*WIN, rewards=(1, 0)), []),
        (episode(11, 1, 11, 1, 11, 1, 11, width=12), []),
        (episode(3, last=("INACTIVE", "ACTIVE"), rewards=(0, 0)), []),
        (episode(*[0] * 7, **FORFEIT), []),
        (episode(7, **FORFEIT), []),
        (episode(None, **FORFEIT), []),
        (episode(3, 3, None, **TIME_OUT), []),
        (IDLE_SEAT_INVALID, []),
        (IDLE_SEAT_INVALID | {"rewards": [0, 1]}, ["program.forfeit"]),
        (episode(3, 3, None, **TIME_OUT | {"rewards": (1, 0)}), ["program.forfeit"]),
        (episode(3, **FORFEIT), ["drop.column"]),
        (episode(*WIN, rewards=(-1, 1)), ["object.line"]),
        (episode(*WIN) | {"rewards": [0, 0]}, ["win.vertical"]),
        (episode(*WIN, last=("INACTIVE", "ACTIVE")), ["win.vertical"]),
        (episode(*WIN, 1), ["win.vertical"]),
        (episode(0, 1, 0), ["win.unbroken"]),
        (episode(3, last=("ACTIVE", "INACTIVE"), rewards=(0, 0)), ["turn.alternate"]),
        (episode(3, 3, rewards=(0, 0)), ["draw.full-grid"]),
        (episode(3, 3, rewards=(0, 0)) | {"configuration": {"episodeSteps": 3}}, []),
    ],
)
def test_kaggle_episodes(audit, game, rules):
    result = audit(json.dumps(game))
    assert [rule for _, _, rule in result.found] == rules
    assert result.status == bool(rules)


def test_a_kaggle_episode_with_a_comment_and_floats(audit):
    text = json.dumps(episode(*WIN), indent=1).replace("0,", "0.0,")
    assert audit(f"// Round 1\n{text}\n").report["steps"] == 8
    assert "not valid JSON" in audit(text[:-2] + ",}").text


def test_kaggle_boards_are_checked_in_each_episode(audit):
    wrong = episode(*WIN)
    wrong["steps"][2][0]["observation"]["board"][36] = 0
    result = audit(f"{json.dumps(episode(*WIN))}\n{json.dumps(wrong)}\n")
    assert [(line, move) for line, move, _ in result.found] == [(2, 2)]
    assert "expected recorded" in result.text


@pytest.mark.parametrize(
    ("rest", "status", "lines"),
    [
        (request(3, 0) + request(4, 0) + reply(3, "R..") + reply(4, "R..", False), 0, []),
        (request(3, 0) + reply(3, ".R.") + request(4, 1) + reply(4, "RRR"), 1, [7]),
        (request(3, 0) + reply(9, "R.."), 1, [7]),
        (request(3) + request(4, 0) + BEGUN, 0, []),
        (request(3) + request(4, 0) + request(4) + reply(4, "..."), 0, []),
        (request(3, 0) + request(4, 1) + BEGUN, 1, [6]),
        (request(3, 0), 2, []),
        (request(3, 0) + reply(3, "R..")[:-9], 2, []),
    ],
)
def test_transcripts(audit, rest, status, lines):
    result = audit(BEGUN + rest)
    assert (result.status, [line for line, _, _ in result.found]) == (status, lines)


@pytest.mark.slow
def test_a_check_and_the_audit_of_its_transcript_agree(check, audit, tmp_path):
    editions = ("--edition", "frantic-launch")
    checked = check(*editions, "--jobs", "2", "--transcript", "good", "--", *REFERENCE)
    audited = audit((tmp_path / "good").read_bytes())
    assert (checked.status, audited.status) == (0, 0)
    assert audited.report["steps"] >= checked.report["steps"]
    faulty = (*REFERENCE, "--mutant", "play-after-win")
    check("--edition", "classic", "--fail-fast", "--transcript", "bad", "--", *faulty)
    assert "win.immediate" in {rule for *_, rule in audit((tmp_path / "bad").read_bytes()).found}


def test_piped_games_are_saved_as_fixtures_that_replay(c4spec, tmp_path):
    result = c4spec("audit", "-", "--save", "saved", input="4453\n767676765\n")
    assert (result.returncode, "standard input:2: move 8" in result.stdout) == (1, True)
    assert replay_verdict(tmp_path / "saved") == "pass"
    assert replay_verdict(tmp_path / "saved", "play-after-win") == "fail"


@pytest.mark.slow
def test_the_table_of_fixtures(c4spec, audit, tmp_path):
    assert (
        c4spec("fixtures", "--edition", "popout", "--format", "table", "--out", "o").returncode == 0
    )
    table = next((tmp_path / "o").glob("*.csv")).read_text(encoding="utf-8")
    result = audit(table)
    assert (result.status, result.report["games"]) == (0, table.count("\n") - 1)
    assert audit(table.replace(",red,", ",yellow,")).report["broken"] == table.count(",red,") > 0


def test_the_report_never_replaces_a_record(c4spec, tmp_path):
    (tmp_path / "games").write_text("447")
    assert c4spec("audit", "games", "--json", "games").returncode == 2
    assert (tmp_path / "games").read_text() == "447"
    assert c4spec("audit", "games", "missing").returncode == 2

"""`c4spec check`, as an engine's author meets it."""

import json
import re
import shlex

import pytest
from jsonschema import validate

from c4reference import edition_names
from c4reference.spec.validation import load_schema
from support.homemade import checked
from support.places import INDEPENDENT, REFERENCE


def mutant(name):
    return "--", *REFERENCE, "--mutant", name


def rules_of(result, status):
    rules = (rule for edition in result.report["editions"] for rule in edition["rules"])
    return {rule["id"]: rule["reason"] for rule in rules if rule["status"] == status}


@pytest.mark.slow
def test_the_reference_passes_every_checkable_rule_of_every_edition(check):
    result = check("--", *REFERENCE)
    validate(result.report, load_schema("report"))
    assert (result.status, result.report["verdict"], result.report["partial"]) == (0, "pass", False)
    assert [edition["edition"] for edition in result.report["editions"]] == edition_names()
    assert set(rules_of(result, "not tested").values()) == {"no program can check it"}
    for edition in result.report["editions"]:
        most = 15_000 if edition["edition"] == "pop-10" else 5000
        assert 0.8 * most < edition["steps"] <= most
        assert min(edition["properties"].values()) > 0


@pytest.mark.parametrize("style", [(), ("--minimal",), ("--quirky",)], ids=str)
@pytest.mark.slow
def test_an_engine_written_from_the_protocol_alone_passes(check, style):
    result = check("--seed", "7", "--", *INDEPENDENT, *style)
    assert (result.status, len(result.report["editions"])) == (0, 3)


def test_a_pass_says_what_went_untested(check):
    result = check("--edition", "classic", "--level", "play", "--", *INDEPENDENT, "--minimal")
    untested = rules_of(result, "not tested")
    assert untested["program.undo"] == "needs the feature undo"
    assert untested["win.immediate"] == "needs illegal actions"
    assert untested["program.winning-spaces"] == "the engine does not report winning_spaces"
    assert rules_of(result, "passed")["drop.gravity"] == "part of it needs the feature row"
    assert "win.immediate" in result.text
    assert "program.undo" not in result.text
    assert "PASS (partial run)" in result.text


def test_only_what_is_declared_is_sent(check, tmp_path):
    check("--transcript", "t.txt", "--", *INDEPENDENT, "--minimal", "--edition", "classic")
    lines = (tmp_path / "t.txt").read_text().splitlines()
    assert [line[:2] for line in lines] == ["> ", "< "] * (len(lines) // 2)
    actions = [json.loads(line[2:]).get("action") for line in lines[::2]]
    assert {tuple(action) for action in actions if action} == {("type", "column")}


def test_a_failure_shows_its_rule_boards_and_a_command_that_replays_it(check, c4spec):
    result = check(*mutant("missed-diagonal"))
    (failure,) = result.report["failures"]
    validate(result.report, load_schema("report"))
    assert result.status == 1
    assert (failure["level"], failure["field"], failure["actual"]) == ("play", "result", None)
    assert "FAILED classic: win.falling (official rule)" in result.text
    assert f"result: [{failure['expected']}] result: [none]" in result.text
    assert result.stdout.count(f"({failure['expected'][0].upper()})") == 4
    assert "\x1b" not in result.stdout
    assert failure["command"] in result.stdout
    arguments = shlex.split(failure["command"])[1:]
    assert c4spec(*arguments).returncode == 1
    assert c4spec(*arguments[:-2]).returncode == 0


@pytest.mark.slow
def test_colour_is_used_unless_it_is_declined(check):
    arguments = ("--fail-fast", *mutant("extra-disc"))
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}
    assert "\x1b[" in check(*arguments, env=terminal).stdout
    assert "\x1b" not in check(*arguments, env=terminal | {"NO_COLOR": "1"}).text


@pytest.mark.slow
def test_level_play_sends_no_illegal_action(check):
    assert check("--level", "play", *mutant("play-after-win")).status == 0
    (failure,) = check(*mutant("play-after-win")).report["failures"]
    assert failure["level"] == "guard"


@pytest.mark.slow
def test_a_fault_that_leaks_gets_its_prelude(check, c4spec):
    (failure,) = check(*mutant("loser-starts-new-game")).report["failures"]
    assert (failure["rule"], failure["case"]["actions"]) == ("protocol.new-game", [])
    assert len(failure["prelude"]) == 1
    assert c4spec(*shlex.split(failure["command"])[1:]).returncode == 1


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        ('state["board"].reverse()', "upside down"),
        ('state["board"] = [row[::-1] for row in state["board"]]', "mirrored"),
        (
            'state["board"] = [r.translate({82: 89, 89: 82}) for r in state["board"]]',
            "colour-swapped",
        ),
        ('state["board"] = list(map("".join, zip(*state["board"][::-1])))', "column by column"),
    ],
)
@pytest.mark.slow
def test_an_adapters_slip_is_named_and_is_no_mistake(check, wrapped, spoil, words):
    (failure,) = check(*wrapped(spoil=spoil)).report["failures"]
    assert (failure["rule"], failure["mistake"]) == ("protocol.orientation", None)
    assert words in failure["message"]


@pytest.mark.parametrize(
    ("engine", "words"),
    [
        ({"misread": 'action["column"] = max(-9, action.get("column", 0) - 1)'}, "counted from 1"),
        (
            {"edition": "power-launch", "misread": '(action.get("space") or []).reverse()'},
            "read as [row, column]",
        ),
        (
            {
                "spoil": 'seen = [*seen[-1:] * (request["op"] == "act"), state]; '
                'reply["state"] = seen[0]'
            },
            "one move behind",
        ),
    ],
)
@pytest.mark.slow
def test_a_misread_move_or_a_late_state_is_named_as_a_slip(check, wrapped, engine, words):
    (failure,) = check(*wrapped(**engine)).report["failures"]
    assert (failure["rule"].split(".")[0], failure["mistake"]) == ("protocol", None)
    assert words in failure["message"]


@pytest.mark.parametrize(
    ("engine", "rule"),
    [
        ({"spoil": 'reply.setdefault("error", "")'}, "protocol.error-code"),
        ({"misread": 'action.get("column") == -1 and action.update(column=6)'}, "drop.bad-column"),
        (
            {
                "edition": "power-launch",
                "misread": '"axis" in action and action.update(axis="side_to_side")',
            },
            "power.remove-row",
        ),
    ],
)
@pytest.mark.slow
def test_one_bug_is_one_entry_under_its_own_rule(check, wrapped, engine, rule):
    assert [one["rule"] for one in check(*wrapped(**engine)).report["failures"]] == [rule]


@pytest.mark.parametrize("rule", ["win.longer", "win.horizontal"])
@pytest.mark.slow
def test_a_selected_rule_fails_by_a_wider_bug_that_breaks_it(rule):
    assert checked("no-wins", "--rule", rule, "--fail-fast").rules[rule]["status"] == "failed"


def test_every_shard_of_a_rare_rule_has_a_verdict(check):
    assert (
        check(
            "--rule", "win.last-disc", "--shard", "9/9", "--edition", "classic", "--", *INDEPENDENT
        ).status
        == 0
    )


@pytest.mark.slow
def test_an_edition_that_is_declared_but_unknown_makes_the_run_partial(check, wrapped):
    engine = wrapped()
    script = engine[-1].read_text().replace("= {'classic': {}}", "= {'classic': {}, 'pop-out': {}}")
    engine[-1].write_text(script)
    result = check(*engine)
    assert (result.status, result.report["partial"]) == (0, True)
    assert "Did you mean 'popout'?" in result.text


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--json", "engine.py", "--"), "named twice"),
        (("--transcript", "engine.py", "--"), "named twice"),
        (("--json", "-", "--"), "standard output"),
        ((), "Put -- before"),
    ],
)
def test_a_slip_on_the_command_line_writes_nothing(c4spec, wrapped, tmp_path, flags, words):
    _, python, path = wrapped()
    source = path.read_bytes()
    result = c4spec("check", *flags, python, path)
    assert (result.returncode, list(tmp_path.iterdir()), path.read_bytes()) == (2, [path], source)
    assert words in result.stderr


@pytest.mark.parametrize(
    ("edition", "name", "value"),
    [
        ("power-launch", "touching", "four"),
        ("power-launch", "line_check", "before_power"),
        ("power-launch", "diagonals", False),
        ("classic", "on_full_column", "forfeit"),
        ("classic", "first", "yellow"),
    ],
)
@pytest.mark.slow
def test_another_reading_is_recognised(check, wrapped, edition, name, value):
    (failure,) = check(*wrapped(edition, **{name: value})).report["failures"]
    assert f"declare {name}: {str(value).lower()}" in failure["message"]
    assert failure["mistake"] is None


@pytest.mark.slow
def test_a_failure_on_trays_draws_both_with_their_stacks(check, wrapped):
    spoil = 'state["trays"]["top"] = [[s[:2] for s in row] for row in state["trays"]["top"]]'
    result = check(*wrapped("power-launch", spoil))
    assert len(result.report["failures"][0]["case"]["actions"]) == 3
    assert result.stdout.count("top tray") >= 2
    assert result.stdout.count("bottom tray") >= 2
    assert any(f"[{stack}]" in result.stdout for stack in ("RYR", "RRY", "RRR", "YRY"))


@pytest.mark.parametrize("hidden", [(), ("turn",)])
@pytest.mark.slow
def test_a_refusal_that_passes_the_turn_is_blamed_and_not_the_next_drop(check, wrapped, hidden):
    passing = "engine.state = replace(engine.state, turn=OPPONENT[engine.state.turn])"
    spoil = (
        "from msgspec.structs import replace; from c4reference.actions import OPPONENT\n"
        f"        if reply.get('error') == 'column_full': {passing}\n"
        "        state['turn'] = engine.state.turn\n"
        f"        for name in {hidden}: del state[name]"
    )
    (failure,) = check(*wrapped(spoil=spoil)).report["failures"]
    assert (failure["rule"], failure["mistake"]) == ("protocol.refusal", None)
    # The engine can load a position, which is the shorter way to a full column.
    assert re.match(r"([a-g])( \1){6}|load Y6/R6/Y6/R6/Y6/R6 red, a", failure["moves"])


def test_replay_uses_the_engines_own_options_where_they_change_nothing(check):
    case = ("replay", "--option", "on_full_column=forfeit", "--case")
    assert check("--", *REFERENCE, command=(*case, "classic: d d d")).status == 0
    assert check("--", *REFERENCE, command=(*case, "classic: d d d d d d d")).status == 2


@pytest.mark.slow
def test_true_does_not_pass_for_column_one(check, wrapped):
    spoil = 'state["legal"] = [True if one == 1 else one for one in state["legal"]]'
    (failure,) = check(*wrapped(spoil=spoil)).report["failures"]
    assert (failure["rule"], failure["field"]) == ("protocol.fields", "legal")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--edition", "popout", "--", *INDEPENDENT), "does not declare the edition popout"),
        (("--option", "first=blue", "--", *INDEPENDENT), "Its values are red, yellow"),
        (("--rule", "setup.assembly", "--", *INDEPENDENT), "No case was selected"),
        ((), "exactly one program"),
    ],
)
def test_status_two_when_nothing_can_be_judged(check, arguments, words):
    result = check(*arguments)
    assert (result.status, result.report["verdict"]) == (2, "error")
    assert words in result.text

"""An edition must not say one thing and do another."""

import json
from functools import partial

import pytest

from c4conformance.check.run import check
from c4conformance.check.running.options import CheckOptions
from c4conformance.linting import dropped_examples, warnings_of
from c4conformance.subjects.engines.local import local_target
from c4reference import edition_names, load_edition
from c4reference.engine import ReferenceEngine
from c4reference.spec.doubts import doubts
from support.in_process import run_here
from support.recipes import RECIPES, written

LOSES = {"id": "object.line", "replaces": "object.line", "text": "Whoever makes a line loses."}
HANDICAP = {"id": "mine", "text": "Yellow has d1.", "sets": {"board": {"setup": {"d": "Y"}}}}
EXAMPLE = {"id": "mine", "text": "Red wins.", "play": "a b a b a b a", "expect": {"result": "red"}}
CLASSIC = load_edition("classic")
DIRECTIONS = ["win.horizontal", "win.vertical", "win.rising", "win.falling"]


def file(folder, *rules, name="mine", extends="classic", **more):
    text = json.dumps({"edition": name, "extends": extends, "rules": rules, **more}, indent=1)
    return written(folder, name, text)


def replacing(rule, **sets):
    return {"id": rule, "replaces": rule, "text": "Mine.", "sets": sets}


def adding(**sets):
    return {"id": "mine", "text": "Mine.", "sets": sets}


@pytest.mark.parametrize("name", [*edition_names(), *RECIPES])
@pytest.mark.slow
def test_no_shipped_edition_or_recipe_is_warned_of(name, tmp_path):
    edition = load_edition(written(tmp_path, name) if name in RECIPES else name)
    assert list(warnings_of(edition)) == []


@pytest.mark.parametrize(
    ("rule", "more", "doubted"),
    [
        (LOSES, {}, {"object.line"}),
        (LOSES | {"sets": {"lines": {"length": 4}}}, {}, {"object.line"}),
        (LOSES | {"sets": {"lines": {"length": 5}}}, {}, set()),
        (LOSES | {"examples": [EXAMPLE]}, {}, set()),
        (LOSES | {"unchecked": "It is a motto."}, {}, set()),
        (LOSES | {"text": CLASSIC.rules["object.line"].text, "properties": []}, {}, set()),
        ({"id": "mine", "text": "You must block.", "when": ["dropped"]}, {}, {"mine"}),
        (HANDICAP, {}, {"setup.grid"}),
        (HANDICAP, {"extends": "swap"}, {"setup.grid", "swap.extra-move"}),
        (adding(lines={"exact": False}), {}, set()),
        (adding(lines={"wrap": True}), {}, {"win.unbroken"}),
        (adding(moves={"flips": "any"}), {}, {"mine", "drop.stays"}),
        (adding(board={"control": "majority"}), {}, {"mine"}),
        (replacing("setup.grid", board={"columns": 9}), {}, set()),
        (
            replacing("setup.size"),
            {
                "extends": "power-launch",
                "options": {"rows": {"default": 6}, "normal": {"default": 9}},
            },
            {"setup.checkers"},
        ),
    ],
)
def test_which_rules_are_in_doubt(rule, more, doubted, tmp_path):
    assert set(doubts(load_edition(file(tmp_path, rule, **more)))) == doubted


def test_a_doubt_is_inherited_until_the_rule_is_mended(tmp_path):
    file(tmp_path, LOSES, HANDICAP, name="base")
    assert set(doubts(load_edition(file(tmp_path, extends="base")))) == {
        "object.line",
        "setup.grid",
    }
    mended = replacing("setup.grid") | {"examples": [EXAMPLE]}
    assert set(doubts(load_edition(file(tmp_path, mended, extends="base")))) == {"object.line"}


def test_a_rule_in_doubt_is_never_passed(tmp_path):
    editions = {"mine": load_edition(file(tmp_path, LOSES, HANDICAP))}
    report = check(
        local_target(partial(ReferenceEngine, editions)), editions, CheckOptions(profile="quick")
    )
    status = {rule.id: rule.status for rule in report.editions[0].rules}
    assert report.verdict == "pass"
    assert [status[name] for name in ("object.line", "setup.grid", "mine")] == [
        *("not tested", "not tested", "passed")
    ]


@pytest.mark.parametrize(
    ("rules", "more", "words"),
    [
        ([replacing("object.line", lines={"length": 8})], {}, "no line of 8 fits on 7 by 6"),
        ([replacing("setup.discs", supply={"disc": 3})], {}, "more than 3 pieces"),
        ([], {"removes": DIRECTIONS}, "lines.directions allows none"),
        ([replacing("setup.grid", board={"columns": 1, "rows": 9})], {}, "seems that nobody"),
        ([], {"removes": ["win.longer"]}, "win.longer is removed"),
        ([], {"removes": ["protocol.reply"]}, "protocol.reply holds of every engine"),
    ],
)
def test_an_edition_that_is_not_what_it_seems(rules, more, words, tmp_path):
    (warning,) = warnings_of(load_edition(file(tmp_path, *rules, **more)))
    assert words in warning


def test_a_full_grid_can_be_won_where_no_line_can(tmp_path):
    short = replacing("setup.grid", board={"columns": 3, "rows": 3})
    awarded = replacing("draw.full-grid", draws={"full_board": "second"})
    assert list(warnings_of(load_edition(file(tmp_path, short, awarded)))) == []


def test_lint_warns_without_failing_and_lists_all_that_it_dropped(tmp_path):
    path = file(tmp_path, LOSES, HANDICAP)
    result = run_here("lint", "--dropped", path)
    dropped = [line.split()[1] for line in result.stdout.splitlines() if line.startswith("Dropped")]
    assert (result.returncode, result.stdout.count("Warning:")) == (0, 2)
    assert "all is well" not in result.stdout
    assert dropped == [f"{example.id}," for example in dropped_examples(load_edition(path))]
    assert len(dropped) > 9

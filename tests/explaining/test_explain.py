"""c4spec explain, in a terminal and as a page."""

import random
import re

import pytest

from c4conformance.case import play
from c4conformance.present.drawing.svg import svg_key
from c4conformance.present.explaining.deciding import deciding_rules
from c4conformance.present.explaining.move import Move, main_error
from c4conformance.present.explaining.narration import describe_outcome
from c4conformance.present.explaining.positions import Scenario, read_scenario
from c4conformance.present.explaining.steps import MAX_ACTIONS, Explanation
from c4conformance.present.explaining.writing import explanation_page
from c4conformance.search.examples import all_examples, example_case, examples_of
from c4reference import apply
from c4reference.events import ErrorCode
from c4reference.spec.loader import load_editions
from support.browser import chromium, scrolls_sideways, visit  # noqa: F401
from support.in_process import run_here

EDITIONS = load_editions()
THREE = "red top:a1, yellow miss, red top:b1, yellow miss, red top:c1, yellow miss"
BLAST = f"power-launch: {THREE}, red mega_blast top:d1"
BOMB = "power-up: c e, power bomb b"
FULL = "pop-10: position YYYRRRY/RRRYYYR/YYYRRRY/RRRYYYR/YYYYRRR/RRRRYYY red"
PHONE = {"width": 390, "height": 720}


def explained(text):
    return Explanation(read_scenario(text, EDITIONS), EDITIONS)


def last_step(text):
    return explained(text).steps()[-1]


def decided(text):
    """For each ruling: its move, its value as played, and the other values that change the move."""
    return [
        (
            step.number,
            ruling.setting,
            [other.setting for other in ruling.alternatives if other.picture],
        )
        for step in explained(text).steps()
        for ruling in step.rulings
    ]


def ids(step):
    return [cited.rule.id for cited in step.rules]


REFUSALS = [
    (f"{BOMB}, red choose c1", "c1 is red's own disc", "power.bomb"),
    (f"{BOMB}, red choose g1", "g1 is empty", "power.bomb"),
    (f"{BOMB}, pop e", 'Bomb names its target by its space, as in "red choose e1"', "power.bomb"),
    (f"{BOMB}, d", "red's Bomb has landed", "power.bomb"),
    ("power-up: c e a e, power bomb b, red choose e2", "e2 is too high", "bomb.reach"),
    ("power-up: power bomb b", "yellow has no disc in the bottom row", "bomb.no-target"),
    ("power-up: a a b b, power wall c, d", "it would make the line a1-d1", "wall.no-win"),
    ("power-up: power x2 a, power wall b", "follows red's x2", "power.plain-second"),
    ("power-up: power anvil a, b, power anvil a", "red has no Anvil left", "power.once"),
    ("power-up: red choose a1", "nothing to choose", "power.must-use"),
    (f"{FULL}, pop a, a", "that disc was in a line, so red keeps it and pops again", "keep.line"),
    (f"{FULL}, pop a, a, a", "that disc was in a line", "keep.again"),
    (f"{FULL}, a", "must pop one first", "setup.discs"),
    (
        f"{FULL}, pop a, pop b, b",
        "came out of column b, and there is room in a",
        "return.other-column",
    ),
    (f"{FULL}, pop e", "e1 is yellow's disc", "pop.bottom-disc"),
    ("pop-10: a, pop a", "still has 41 empty spaces", "fill.by-turns"),
    ("pop-10: a b c d e a", "has room in f1 and g1", "fill.rows"),
    (
        "pop-10 take=required: position RRRRYYR red.kept=1 red, pop g",
        "g1 is in no line",
        "pop.any-disc",
    ),
    ("popout: a, pop b", "column b is empty", "pop.own-disc"),
    ("popout: claim_draw", "has stood only once", "draw.claim"),
    ("classic: a a a a a a a", "column a is full", "drop.full-column"),
    ("classic: h", "the columns are a to g", "drop.bad-column"),
    ("classic: d3", "d1 below it is empty", "drop.gravity"),
    ("classic: d d1", "d1 holds a red disc", "drop.stays"),
    ("classic: yellow d", "it is red's turn", "turn.alternate"),
    (
        "classic: a b a b a b a b",
        "red has already won the game, by the line a1-a4",
        "win.immediate",
    ),
    ("classic: pop a", 'Classic has no move "pop", only "drop"', "variants.illegal"),
    ("classic: d, open_release", "the grid holds 1 disc", "again.release"),
    ("classic: load 7/7/7/7/7/RR5 red", "that red starts has those discs", "program.load"),
    ("classic-match: next_round", "nobody has won this game yet", "match.next-game"),
    ("swap on_bad_swap=refuse: a b, swap", "this would be move 3", "swap.second-move"),
    ("spin: place a1 flip b", "only the column that takes the disc, a,", "flip.which"),
    ("power-launch: red top:f1", "the spaces run from a1 to e5", "launch.bad-space"),
    (
        "power-launch: red space_erase top:a1, red choose c3",
        "c3 does not touch a1",
        "erase.out-of-reach",
    ),
    ("power-launch: red remove_row top:a1, red choose a2", "takes a row", "power.remove-row"),
    (
        "power-launch: red go_again top:a1, yellow top:b1",
        "because of red's Go Again",
        "turn.alternate",
    ),
    (f"power-launch: {THREE}, red top:d1, yellow miss", "already won the round", "round.ends"),
    ("power-launch: red settle top:a1", "no normal checker loose on the top", "settle.none-loose"),
    ("power-launch red_team=2: red/1 miss", "red's first teammate holds", "team.order"),
    ("frantic-launch: red call", "red does not control 4 spaces", "call.no-line"),
]


@pytest.mark.parametrize(("game", "words", "rule"), REFUSALS)
def test_a_refusal_says_why_from_the_position(game, words, rule):
    step = last_step(game)
    assert step.is_refused
    assert words in step.words
    assert rule in ids(step)[:2]


def test_every_error_that_depends_on_the_position_has_a_case_above():
    tried = {main_error(explained(game).trace[-1]) for game, _, _ in REFUSALS}
    assert set(ErrorCode) - tried == {
        ErrorCode.BARRED_COLUMN,  # Only a house rule has this.
        ErrorCode.RELEASE_OPEN,
        ErrorCode.NOTHING_TO_UNDO,
        ErrorCode.NOTHING_TO_REDO,
        ErrorCode.NOTHING_ASIDE,
    }


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_any_action_in_any_position_is_told_with_a_few_rules(edition):
    """Each example's actions are tried at the end of the other examples."""
    rng = random.Random(0)
    cases = [example_case(edition, example) for _, example in all_examples(edition)]
    actions = list(dict.fromkeys(action for case in cases for action in case.actions))
    for case in cases:
        trace = play(case)
        for action in rng.sample(actions, 8):
            longer = [*trace, apply(trace[-1].state, action)]
            move = Move.at((*case.actions, action), longer, len(trace))
            words = describe_outcome(move)
            assert words.startswith("Not allowed: ") != move.outcome.ok
            assert not re.search(r"None|  | \.|\{", words), words
            assert 1 <= len(deciding_rules(move)) <= 4 or action.features, (case, action)


def test_a_checker_gets_the_right_article():
    assert "launch an Anvil checker" in last_step("power-up: red anvil miss").action


def test_a_kept_disc_has_its_line_named_and_drawn():
    step = last_step(f"{FULL}, pop a")
    assert step.words.startswith("The disc in a1 was in the line a1-d1, so red keeps it.")
    assert ids(step)[:2] == ["keep.line", "keep.again"]
    assert step.picture.before.lines == [[("grid", column, 0) for column in range(4)]]
    assert "[R](R)(R)(R)" in run_here("explain", f"{FULL}, pop a").stdout


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("power-launch: red mega_blast top:c3", ["power.mega-blast", "blast.middle"]),
        (BLAST, ["power.own-line", "power.mega-blast"]),
        ("classic: a", ["drop.column", "turn.alternate", "drop.gravity"]),
        ("classic: a a b b d d e", ["drop.column", "turn.alternate", "win.unbroken"]),
        ("classic: a b a b a b a", ["object.line", "win.vertical"]),
        ("classic on_full_column=forfeit: a a a a a a a", ["drop.full-column", "program.forfeit"]),
        ("popout: position R6/YRRR3 yellow, pop a", ["pop.opponent-line"]),
    ],
)
def test_the_deciding_rule_comes_first_among_a_few(game, rules):
    cited = ids(last_step(game))
    assert cited[: len(rules)] == rules
    assert len(cited) <= 4
    assert not {"checker.normal", "power.own-space"} & set(cited)


@pytest.mark.parametrize(
    ("game", "marked", "key"),
    [
        (
            f"{BOMB}, red choose c1",
            "Marked as what was tried: c1.",
            ["A dashed frame marks what was tried.", "Bo marks Bomb."],
        ),
        (
            "classic: a a a a a a a",
            "Marked as what was tried: column a.",
            ["A dashed frame marks what was tried."],
        ),
        ("classic: h", "empty.", []),
    ],
)
def test_the_picture_marks_what_was_tried_and_its_key_has_no_more(game, marked, key):
    picture = last_step(game).picture
    assert picture.describe().endswith(marked)
    assert svg_key(picture) == key


def test_the_pages_header_points_to_each_refused_move():
    page = explanation_page(explained("classic: d h d, yellow d, e"))
    header = page.partition("<header>")[2].partition("</header>")[0]
    assert re.findall(r'class="refused" href="#move-(\d)"', header) == ["2", "4"]


def test_a_mega_blast_that_completes_its_own_line():
    (ruling,) = last_step(BLAST).rulings
    assert ruling.citation.rule.id == "power.own-line"
    done = run_here("explain", BLAST)
    words = " ".join(done.stdout.split())
    assert done.returncode == 0
    assert "power.own-line (our ruling)" in words
    as_played, _, otherwise = words.partition("Under line_check=before_power:")
    assert "Red has won the round" in otherwise
    assert "Red has won the round" not in as_played


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("classic: a b a b a b a", []),
        ("spin: place a1", []),
        (f"power-launch: {THREE}, red top:d1", []),
        ("power-launch: red top:f1", [(1, "columns=5", ["columns=6 to 8"])]),
        (
            "power-launch: red top:a1, yellow mega_blast top:b2",
            [(2, "touching=eight", ["touching=four"])],
        ),
        (
            BLAST.replace(":", " line_check=before_power:", 1),
            [(7, "line_check=before_power", ["line_check=after_power"])],
        ),
        (
            "popout: a b, pop a, pop b, a b, pop a, pop b, a",
            [(8, "repetition=claim", ["repetition=draw"])],
        ),
    ],
)
def test_a_ruling_is_named_where_it_decides_and_nowhere_else(game, expected):
    assert decided(game) == expected


def test_following_other_moves_gives_what_a_fresh_start_does():
    explanation, other = explained(BLAST), explained(f"power-launch: {THREE}, red top:d1")
    explanation.set_actions(other.actions)
    assert explanation.steps() == other.steps()


def test_a_rule_is_not_called_official_for_an_edition_that_inherits_it():
    own, inherited = (last_step(game).rules[0] for game in ("classic: a", "connect-x: a"))
    assert inherited.standing == f"{own.standing} in Classic"


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_every_edition_is_explained(edition):
    """With the first example of each rule of its own that leaves an option open, and a what-if."""
    own = [rule for rule in edition.rules.values() if rule.home == edition.name and rule.examples]
    rules = [rule for rule in own if rule.options][-2:] + own[-1:]
    for example in (first for rule in rules for first in examples_of(edition, rule)[:1]):
        explanation = Explanation(Scenario(example_case(edition, example)), EDITIONS)
        assert all(map(ids, explanation.steps()))
        assert explanation_page(explanation).count("<section") == len(example.actions) + 1
    assert rules


@pytest.mark.slow
def test_the_page_steps_on_a_phone_and_reads_without_its_script(visit, tmp_path):  # noqa: F811
    path = tmp_path / "game.html"
    for _ in range(2):  # The second time, it replaces its own kind.
        assert run_here("explain", BLAST, "--html", path).returncode == 0
    page = visit(path, viewport=PHONE)

    def shown():
        return [step.get_attribute("id") for step in page.locator(".step:visible").all()]

    assert shown() == ["move-7"]
    assert page.locator("#move-7 .decision").is_visible()
    assert not scrolls_sideways(page)
    for part in ("#move-7 > figure", "[name=back]"):
        box = page.locator(part).bounding_box()
        assert box["height"] >= 44
        assert box["y"] + box["height"] <= PHONE["height"]
    page.click("[name=back]")
    page.keyboard.press("ArrowLeft")
    assert shown() == ["move-5"]
    page.locator("header a").last.click()
    assert shown() == ["move-7"]

    page = visit(path, viewport=PHONE, java_script_enabled=False)
    assert shown() == [f"move-{number}" for number in range(8)]
    assert not page.locator("nav").is_visible()


def test_an_editions_words_stay_text(tmp_path):
    spec, page = tmp_path / "mine.yaml", tmp_path / "game.html"
    title = "</title><img src=x> [bold]"
    spec.write_text(f"edition: mine\nextends: classic\ntitle: '{title}'\n", encoding="utf-8")
    done = run_here("explain", "44", "--spec", spec, "--html", page)
    assert title in done.stdout
    assert "<img" not in page.read_text(encoding="utf-8")


def test_nothing_is_written_for_a_game_too_long_or_over_another_file(tmp_path):
    page = tmp_path / "page.html"
    assert run_here("explain", "1" * (MAX_ACTIONS + 1), "--html", page).returncode == 2
    assert not page.exists()
    page.write_text("<!doctype html>mine", encoding="utf-8")
    assert run_here("explain", "44", "--html", page).returncode == 2
    assert page.read_text(encoding="utf-8").endswith("mine")

"""Whichever field differs, the difference is said in the game's words and shown in the picture."""

import msgspec
import pytest
from msgspec.structs import replace

from c4conformance.check.report import Report
from c4conformance.present.drawing.facts import difference_in_words
from c4conformance.present.drawing.svg import as_svg
from c4conformance.present.reports.comparison import comparison_of, comparison_text
from c4reference.notation import parse_actions
from c4reference.protocol.fields import FIELDS
from support.places import ROOT

STORED = (ROOT / "tests/stored/report-1.json").read_bytes()
[FAILURE] = msgspec.json.decode(STORED, type=Report).failures
GRID = {"board": ["....", "RRRY"]}
TRAYS = {"trays": {"top": [["", "RY"], ["R", ""]]}}
LOOSE = {"tray": "top", "player": "red", "checker": "normal"}
NIL, ONE = {"red": 0, "yellow": 0}, {"red": 0, "yellow": 1}

# A field, its expected and actual values, what the sentence says, and what is marked.
DIFFERENCES = [
    (
        "board",
        ["..", ".Y"],
        ["..", ".R"],
        "b1 should hold a yellow disc, but holds a red disc",
        {("grid", 1, 0)},
    ),
    (
        "board",
        [".."],
        ["..", "."],
        "2 wide with 1 row, but is 1 or 2 wide with 2 rows",
        {("grid", 0, 1), ("grid", 1, 1), ("grid", 1, 0)},
    ),
    (
        "trays",
        {"top": [["RY", "RY"]]},
        {"top": [["YR", ""]]},
        "top:b1 should hold yellow on red, but holds nothing",
        {("top", 1, 0)},
    ),
    (
        "control",
        {"top": ["..", "R."]},
        {"top": [".Y", "R."]},
        "Nobody controls top:b2, but it is given to yellow",
        {("top", 1, 1)},
    ),
    ("control", {"top": ["R"]}, {}, "top tray should be 1 wide with 1 row, but is absent", set()),
    ("legal", [0, 1], [1], "Column a should be open, but is closed", {0}),
    ("legal", [0, 1], [0, 1, 1], "Column b should be open, but is listed 2 times", {1}),
    (
        "winning_spaces",
        [[0, 0], [1, 0]],
        [[0, 0], [3, 0]],
        "d1 is given as a winning space, but",
        {("grid", 3, 0)},
    ),
    (
        "winning_spaces",
        [[0, 0], [1, 0]],
        [[0, 0]],
        "b1 is in a winning line, but",
        {("grid", 1, 0)},
    ),
    ("winning_spaces", [[0, 0]], [[0, 0], [0, 0]], "more than once", {("grid", 0, 0)}),
    (
        "loose",
        [LOOSE],
        [],
        "should have 1 of red's normal checkers lying loose, but has 0",
        {"top"},
    ),
    ("score", NIL, ONE, "Yellow's score should be 0, but is 1", set()),
    ("removed", NIL, ONE, "Yellow's count of removed checkers should be 0", set()),
    ("launcher", NIL, ONE, "Yellow's next teammate to launch should be 0", set()),
    (
        "supply",
        {"red": {"normal": 3}, "yellow": {}},
        {"red": {"normal": 4}, "yellow": {}},
        "Red's supply of normal checkers should be 3, but is 4",
        set(),
    ),
    ("result", None, "red", "The result should be undecided, but is a win for red", set()),
    ("round_result", "draw", None, "should be a draw, but is undecided", set()),
    ("turn", "red", None, "The player to move should be red, but is nobody", set()),
    ("round", 1, 2, "The round should be 1, but is 2", set()),
    ("release", "locked", "open", "The release should be locked, but is open", set()),
    ("pending", None, "remove_row", "The waiting power should be none, but is remove_row", set()),
]


def marks(comparison):
    found = comparison.expected.highlight
    return {*found.spots, *found.columns, *found.trays}


def compared(name, expected, actual):
    rest = TRAYS if name in ("control", "loose") else GRID
    failure = replace(
        FAILURE,
        field=name,
        expected=expected,
        actual=actual,
        lines=(),
        expected_reply={"ok": True, "state": rest | {name: expected}},
        actual_reply={"ok": True, "state": rest | {name: actual}},
    )
    return comparison_of(failure)


@pytest.mark.parametrize(("name", "expected", "actual", "words", "marked"), DIFFERENCES)
def test_a_difference_is_said_and_marked(name, expected, actual, words, marked):
    assert words in difference_in_words(name, expected, actual)
    comparison = compared(name, expected, actual)
    assert marks(comparison) == marked

    lines = [line.plain for line in comparison_text(comparison, width=1)]
    middle = lines.index("   engine")
    assert "[" in "".join(lines)
    assert lines[1 : middle - 1] != lines[middle + 1 :][: middle - 2]
    svg = as_svg(comparison.expected, "Expected")
    assert ('stroke-dasharray="4 4"' in svg) == bool(marked)


def test_a_new_field_needs_only_its_title():
    field = replace(FIELDS["round"], name="phase", title="Phase")
    assert [one.sentence for one in field.mismatches(1, 2)] == ["The phase should be 1, but is 2."]


@pytest.mark.parametrize("name", FIELDS)
def test_a_value_out_of_form_is_still_shown(name):
    expected = next((row[1] for row in DIFFERENCES if row[0] == name), None)
    for actual in (7.5, [[None]], {"top": 3}):
        assert comparison_text(compared(name, expected, actual))


def test_both_pictures_show_who_controls_a_space():
    comparison = compared("control", {"top": ["..", "R."]}, {"top": [".Y", "R."]})
    assert any(
        "[RY=-]" in line.plain and "[RY=Y]" in line.plain for line in comparison_text(comparison)
    )
    sides = comparison.expected, comparison.actual
    assert len({as_svg(side, "") for side in sides}) == 2


@pytest.mark.parametrize(
    ("move", "state", "marked"),
    [
        ("c", GRID, {2}),
        ("place b2", GRID, {("grid", 1, 1)}),
        ("red top:a2", TRAYS, {("top", 0, 1)}),
        ("red top:loose", TRAYS, {"top"}),
        ("undo", GRID, set()),
    ],
)
def test_a_wrongly_refused_move_is_marked_where_it_aims(move, state, marked):
    failure = replace(
        FAILURE,
        field="ok",
        step=1,
        case=replace(FAILURE.case, actions=parse_actions(move)),
        expected_reply={"ok": True, "state": state},
        actual_reply={"ok": False, "state": state},
    )
    assert marks(comparison_of(failure)) == marked

"""Each property fires on a wrong trace, and holds of the reference in the games of Hypothesis."""

import hypothesis
import pytest
from msgspec.structs import replace

from c4conformance.case import Case, parse_case
from c4conformance.check.running.second_judge import breaches, seen_on_reference
from c4conformance.properties.catalogue import PROPERTIES, violated
from c4conformance.properties.observed import LastStep
from c4conformance.properties.relations import RELATIONS, first_mismatch, twin_of
from c4conformance.scope import full_scope
from c4conformance.strategies import games
from c4reference import Load, write_actions
from c4reference.spec.loader import load_editions

EDITIONS = load_editions()
BLANK = ["......."]
FILLED = "a b c d e f g " * 6
LOAD = write_actions([Load((*BLANK * 5, "...R..."), "yellow")])
WON = "red top:a1, yellow miss, red top:b1, yellow miss, red top:c1, yellow miss, red top:d1"


def trays(*front):
    empty = [[""] * 5] * 5
    return {"top": [*empty[:4], [*front, *[""] * (5 - len(front))]], "bottom": empty}


WRONG_REPLIES = {
    "no-floating": ("classic: d", {"board": ["...R...", *BLANK * 5]}),
    "blocked-stay-empty": ("classic: d", {"board": [*BLANK * 5, "......R"]}),
    "opening-not-barred": ("classic: d", {"board": [*BLANK * 5, "......R"]}),
    "starts-locked": ("classic:", {"release": "open"}),
    "open-release-holds-nothing": ("classic: d", {"release": "open"}),
    "pieces-conserved": ("power-launch: red top:loose", {"loose": []}),
    "control-follows-stacks": ("power-launch: red top:a1", {"trays": trays("Y")}),
    "win-has-line": ("classic: a a b b d d e", {"result": "red"}),
    "line-wins": ("classic: a a b b c c d", {"result": None}),
    "draw-is-exhausted": ("classic: d", {"result": "draw"}),
    "result-is-final": ("classic: a b a b a b a b", {"result": "yellow"}),
    "refusal-changes-nothing": ("classic: h", {"turn": "yellow"}),
    "undo-goes-back": ("classic: d e, undo", {"turn": "red"}),
    "pop-shifts-column": ("popout: a a, pop a", {"board": [*BLANK * 4, "Y......", *BLANK]}),
    "flip-reverses-column": ("spin: place a1 flip a", {"board": [*["....."] * 7, "R...."]}),
    "full-row-clears": ("classic: a b c d e f g", {"board": [*BLANK * 5, "RYRYRYR"]}),
    "swap-recolours": ("swap: a, swap", {"board": [*["." * 9] * 6, "R........"]}),
    "kept-was-in-line": (f"pop-10: {FILLED}, pop a", {"kept": {"red": 0, "yellow": 0}}),
    "discs-add-up": (f"pop-10: {FILLED}, pop a", {"kept": {"red": 2, "yellow": 0}}),
    "enough-kept-wins": (f"pop-10: {FILLED}, pop a", {"result": "red"}),
    "sinks-alone": ("power-up: d, power anvil d", {"board": [*BLANK * 4, "...Y...", "...R..."]}),
    "pops-one-disc": ("power-up: a, power bomb g, yellow choose a1", {"board": BLANK * 6}),
    "pop-closes-the-gap": (
        "power-up: a b b, power bomb g, yellow choose a1",
        {"board": [*BLANK * 5, "RR....Y"]},
    ),
    "powers-are-spent": ("power-up: power anvil d", {"supply": {"red": {}, "yellow": {}}}),
    "barred-disc-never-wins": ("power-up: power wall d, e", {"result": "red"}),
    "one-disc": ("classic: d", {"board": [*BLANK * 5, "...RR.."]}),
    "grid-holds-discs": ("classic: d", {"board": BLANK * 6}),
    "discs-stay": ("classic: d e", {"board": [*BLANK * 5, "..R.Y.."]}),
    "first-mover": ("classic: d", {"board": [*BLANK * 5, "...Y..."]}),
    "colours-alternate": ("classic: d e", {"board": [*BLANK * 5, "...RR.."]}),
    "one-checker": ("power-launch: red top:a1", {"trays": trays("", "R")}),
    "clearing-makes-no-line": (
        "power-launch: red space_erase top:a1, red choose a2",
        {"trays": trays(*"RRRR")},
    ),
    "scores-never-fall": (f"power-launch: {WON}, next_round", {"score": {"red": 0, "yellow": 0}}),
    "copy-is-the-same": ("classic: d, copy", {"turn": "red"}),
    "another-is-new": ("classic: d, another", {"turn": "yellow"}),
    "games-keep-apart": ("classic: d, another, e, switch", {"board": [*BLANK * 5, "....R.."]}),
    "suggestion-is-idle": ("classic: d, suggest", {"turn": "red"}),
    "load-takes-it-up": (f"classic: {LOAD}", {"board": BLANK * 6}),
    "redo-goes-forward": ("classic: d, undo, redo", {"turn": "red"}),
}
CHANGED_SETTINGS = {
    "blocked-stay-empty": {("board", "blocked"): ["g1"]},
    "opening-not-barred": {("turns", "barred"): ["g"]},
    "full-row-clears": {("board", "clears_bottom_row"): True},
}
# What the reference would show, where the changed settings change that.
RIGHT = {"full-row-clears": {"board": BLANK * 6}}


@pytest.mark.parametrize("name", PROPERTIES)
def test_a_property_holds_of_the_right_reply_and_not_of_a_wrong_one(name):
    text, changes = WRONG_REPLIES[name]
    case = parse_case(text, EDITIONS)
    *earlier, last = seen_on_reference(case)
    settings = case.edition.settings(case.options, CHANGED_SETTINGS.get(name))
    judged = [PROPERTIES[name]]
    last = replace(last, state=last.state | RIGHT.get(name, {}))
    wrong = replace(last, state=last.state | changes)
    assert list(violated(judged, LastStep(settings, [*earlier, last]))) == []
    assert list(violated(judged, LastStep(settings, [*earlier, wrong]))) == judged


@pytest.mark.parametrize("relation", RELATIONS, ids=lambda relation: relation.id)
def test_a_relation_notices_a_twin_that_ends_otherwise(relation):
    text = f"power-launch: yellow miss, {WON}"
    case = parse_case("cylinder: a a b b c c d" if relation.id == "grid-turns" else text, EDITIONS)
    seen, change = (
        seen_on_reference(case),
        relation.change(case, case.edition.settings(case.options)),
    )
    *earlier, last = twin = seen_on_reference(twin_of(case, seen, change))
    assert first_mismatch(seen, twin, change) is None
    missed = replace(last, state=last.state | {"round_result": None})
    assert first_mismatch(seen, [*earlier, missed], change) == len(earlier)


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_the_reference_has_every_property(edition):
    scope = full_scope(edition)
    options = {name: values[:8] for name, values in scope.values.items()}

    @hypothesis.settings(max_examples=8)
    @hypothesis.given(games(edition, options=options, features=scope.features, level="guard"))
    def holds(game):
        assert list(map(str, breaches(Case(edition, game.options, game.actions)))) == []

    holds()

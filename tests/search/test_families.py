"""What a family of board provides."""

from random import Random

import pytest

from c4conformance.case import parse_case, play
from c4conformance.families import family_of
from c4conformance.mutants.kit import patched
from c4conformance.present.drawing.board import GRID, line_name, spot_of
from c4conformance.scope import Walk, full_scope
from c4conformance.search.steering import Style
from c4reference.game import apply, start_with
from c4reference.spec.loader import load_editions

EDITIONS = load_editions()


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_steered_games_try_every_action_of_an_edition(edition):
    """A new action that no probe and no steering knows of fails here."""
    scope, rng = full_scope(edition), Random(0)
    game = Walk(scope, scope.usual).game
    steer, untried = family_of(game.settings).steer, set(game.action_types)
    style = Style(length=120, patience=0, focus=0.9, illegal=0.1, variety=0.35)
    for _ in range(30):
        untried -= {one.type for one in steer(Walk(scope, scope.usual), style, rng).actions}
        if not untried:
            break
    assert untried == set()


def test_a_line_on_a_tray_is_named_with_its_tray():
    case = parse_case(
        "power-launch: " + ", yellow miss, ".join(f"red top:{c}2" for c in "dbca"), EDITIONS
    )
    state = play(case)[-1].state
    assert [line_name(state.game, line) for line in state.lines] == ["top:a2-d2"]


def test_a_grid_that_has_a_name_is_still_drawn_and_named_as_a_grid():
    case = parse_case("classic: a a b b c c d", EDITIONS)
    settings = patched(case.edition.settings(case.options), {"board.surfaces": {"wall": {}}})
    state = start_with(case.edition, case.options, settings)
    for action in case.actions:
        state = apply(state, action).state
    assert [line_name(state.game, line) for line in state.lines] == ["a1-d1"]
    assert spot_of(state.game, 0) == (GRID, 0, 0)

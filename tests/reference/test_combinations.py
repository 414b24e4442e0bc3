"""The mechanics with a way of moving all their own, and what may be combined with them."""

from random import Random

import pytest

from c4conformance.case import Case, parse_case, play
from c4conformance.properties.catalogue import properties_of, violated
from c4conformance.properties.observed import LastStep, Seen
from c4conformance.search.reach import reach
from c4reference import InputError, apply, legal_actions, load_edition, start, view
from c4reference.protocol.fields import BOARD
from support.recipes import SETTINGS, bent

POWER_UP = load_edition("power-up")
MATCH = {"rounds": {"best_of": 3, "lead": 2, "starter": "loser"}}
NEW_KIND = {"supply": {"rock": 1}}


@pytest.mark.parametrize(
    ("base", "sets", "named"),
    [
        ("pop-10", SETTINGS["wrap"], ("lines.wrap", "keeping.target")),
        ("pop-10", SETTINGS["blocked"], ("board.blocked", "keeping.target")),
        ("pop-10", SETTINGS["supplies"], ("supply_of", "keeping.target")),
        ("classic", {"keeping": {"take": "required"}}, ("keeping.take", "keeping.target")),
        ("power-up", SETTINGS["two"], ("turns.moves", "powers")),
        ("power-up", SETTINGS["loses"], ("lines.maker", "powers")),
        ("power-up", SETTINGS["supplies"], ("limited supply of disc", "powers")),
        ("power-up", {"moves": {"pop": True}}, ("moves.pop", "powers")),
        ("power-up", {"features": {"undo": True}}, ("features.undo", "powers")),
        ("power-up", {"powers": {"anvil": {"again": True}}}, ("anvil.again", "anvil.sinks")),
        ("power-up", NEW_KIND, ("rock", "power")),
        ("power-launch", {"powers": {"go_again": {"pops": True}}}, ("go_again.pops", "grid")),
    ],
)
def test_what_cannot_be_combined_is_refused_by_name(base, sets, named, tmp_path):
    with pytest.raises(InputError) as raised:
        load_edition(bent(tmp_path, base, sets))
    assert [name for name in named if name not in str(raised.value)] == []


@pytest.mark.parametrize(
    ("base", "sets"),
    [
        ("pop-10", MATCH),
        ("power-up", MATCH),
        ("power-up", {"supply_of": {"yellow": {"bomb": 3, "anvil": 0}}}),
        ("power-up", NEW_KIND | {"powers": {"rock": {"sinks": True, "enters_full": True}}}),
    ],
)
def test_what_can_be_combined_never_sticks_and_keeps_its_properties(base, sets, tmp_path):
    edition, rng = load_edition(bent(tmp_path, base, sets)), Random(0)
    state, properties = start(edition), properties_of(edition)
    seen = [Seen(None, True, view(state))]
    while not state.result and len(seen) < 120:
        action = rng.choice(legal_actions(state))
        state = apply(state, action).state
        seen.append(Seen(action, True, view(state)))
        assert list(violated(properties, LastStep(state.game.settings, seen))) == []


def test_a_board_that_only_a_power_reaches_is_not_called_impossible():
    case = parse_case("power-up: power x2 a, a", {"power-up": POWER_UP})
    found = reach(POWER_UP, BOARD.read(play(case)[-1].state), choices=[case.options])
    assert isinstance(found, Case) or not found.is_proved

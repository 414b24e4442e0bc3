"""What the games with services and undos show."""

from itertools import chain, islice
from random import Random

import msgspec
from msgspec.structs import replace

from c4conformance.case import parse_case
from c4conformance.check.judging.comparing import compare
from c4conformance.scope import full_scope, script_of
from c4conformance.search.plan import CheckPlan
from c4conformance.search.weaving import with_undos
from c4reference import Undo, load_edition
from c4reference.events import Event
from engines.serving import Engine
from engines.serving_faults import FAULTS
from support.recipes import written

SHORT_LINETRIS = """
edition: short-linetris
extends: classic
rules:
  - id: house.short
    text: A full bottom row is cleared, and the discs can run out.
    sets: {supply_of: {red: {disc: 7}, yellow: {disc: 9}}, board: {clears_bottom_row: true}}
"""


def shows(script, fault):
    engine = Engine(fault)
    engine.handle({"id": 0, "op": "new", "options": script.case.options})
    actions = msgspec.json.decode(msgspec.json.encode(script.case.actions))
    for step, action in enumerate(actions, 1):
        try:
            reply = engine.handle({"id": step, "op": "act", "action": action})
        except IndexError:
            return True
        if compare(script, step, tuple(reply["state"]), reply):
            return True
    return False


def test_quick_catches_most_faults_of_the_services():
    scope = replace(full_scope(load_edition("classic")), features=frozenset(Engine().features))
    scripts = list(CheckPlan(scope, "quick", 0))
    assert not any(shows(script, "") for script in scripts)
    missed = []
    for fault, (features, _) in FAULTS.items():
        using = [s for s in scripts if any(a.type in features.split() for a in s.case.actions)]
        if not any(shows(script, fault) for script in using):
            missed.append(fault)
    assert len(FAULTS) - len(missed) >= 45, missed


def test_a_rare_step_is_undone_and_the_game_played_to_its_end(tmp_path):
    edition = load_edition(written(tmp_path, "short-linetris", SHORT_LINETRIS))
    story = script_of(parse_case("short-linetris: a b c d e f g a", {edition.name: edition}))
    first, *undos = with_undos(full_scope(edition), [story], Random(0))
    assert first is story
    (game,) = [script for script in undos if Event.ROW_RESTORED in chain(*script.events)]
    assert (game.case.actions[7], game.outcome.state.result) == (Undo(), "draw")


def test_standard_plays_on_after_undos():
    scope = replace(full_scope(load_edition("classic")), features=frozenset({"undo"}))
    scripts = islice(CheckPlan(scope, "standard", 0), 1000)
    assert any(script.case.source == "undos" for script in scripts)

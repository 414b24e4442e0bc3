"""`c4spec engine`, and the protocol's schema."""

import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from c4conformance.subjects.engines.serve import answer
from c4reference.actions import ACTION_TYPES
from c4reference.engine import ReferenceEngine
from c4reference.spec.loader import load_editions
from c4reference.spec.validation import load_schema
from support.places import REFERENCE

EDITIONS = load_editions()
NEW = '{"id":2,"op":"new","edition":"classic","options":{"first":"yellow","colour":"blue"}}'
DROP = '{"id":3,"op":"act","action":{"type":"drop","column":3,"why":"centre"}}'


def replies(c4spec, *lines):
    result = c4spec("engine", input="".join(f"{line}\n" for line in lines))
    assert result.returncode == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_it_declares_everything_and_ignores_unknown_fields(c4spec):
    hello, _, dropped = replies(c4spec, '{"id":1,"op":"hello","protocol":1}', NEW, DROP)
    assert hello["editions"].keys() == EDITIONS.keys()
    assert sorted(hello["editions"]["connect-x"]["line"]) == list(range(1, 33))
    assert set(hello["features"]) == {
        *("player", "release", "row", "undo"),
        *("load", "copy", "another", "redo", "suggest"),
    }
    assert dropped == {
        "id": 3,
        "ok": True,
        "state": {
            "board": [*["......."] * 5, "...Y..."],
            "result": None,
            "turn": "red",
            "legal": [0, 1, 2, 3, 4, 5, 6],
            "winning_spaces": [],
            "release": "locked",
        },
    }


def test_it_answers_a_malformed_request_and_carries_on(c4spec):
    malformed = [
        "nonsense",
        "[" * 100_000,
        '{"id":4,"op":"act","action":{"type":"drop","column":true}}',
        '{"id":5,"op":"new","edition":"clasic"}',
        '{"id":6,"op":"new","edition":"connect-x","options":{"rows":1000000}}',
        json.dumps({"id": 7, "op": "hello", "padding": "x" * 2**21}),
    ]
    early, _, *refused, dropped = replies(c4spec, DROP, NEW, *malformed, "", DROP)
    assert [reply["error"] for reply in (early, *refused)] == ["bad_request"] * 7
    assert [reply["id"] for reply in refused] == [None, None, 4, 5, 6, None]
    assert dropped["state"]["board"][-1] == "...Y..."


SCALARS = st.sampled_from(
    [None, True, -1, 0, 2, 99, 2**70, 1.5, "", "red", "top", "normal", "space_erase", [1, 1], {}]
)
KEYS = ("column", "row", "player", "checker", "tray", "space", "axis", "flip", "teammate", "in_air")
ACTIONS = st.fixed_dictionaries(
    {"type": st.sampled_from(ACTION_TYPES) | SCALARS}, optional=dict.fromkeys(KEYS, SCALARS)
)


@given(st.sampled_from(list(EDITIONS)), st.lists(ACTIONS | SCALARS, max_size=12), st.binary())
def test_any_request_gets_a_reply(edition, actions, noise):
    engine = ReferenceEngine(EDITIONS)
    requests = [{"op": "new", "edition": edition}, *({"op": "act", "action": a} for a in actions)]
    for line in (*(json.dumps(request).encode() for request in requests), noise):
        assert json.loads(answer(engine, line))["ok"] in (True, False)


@pytest.mark.slow
def test_every_kind_of_message_fits_the_schema(check, tmp_path):
    assert check("--transcript", "t.txt", "--", *REFERENCE).status == 0
    kinds = {}
    for line in (tmp_path / "t.txt").read_bytes().splitlines():
        message = msgspec.json.decode(line[2:])
        keys = (*message, *message.get("action", ()), *message.get("state", ()))
        kinds[keys, message.get("error"), message.get("action", {}).get("type")] = message
    validator = Draft202012Validator(load_schema("protocol"))
    assert {kind[2] for kind in kinds} == {None, *ACTION_TYPES}
    assert [message for message in kinds.values() if not validator.is_valid(message)] == []
    assert not validator.is_valid({"id": 1, "ok": 1, "state": {"board": [], "result": None}})
    assert not validator.is_valid({"id": 1, "op": "act", "action": {"type": "drop"}})

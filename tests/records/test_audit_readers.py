"""Any record yields verdicts or InputError, and the quick shortcut agrees with the reference."""

import io
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from c4conformance.records.audit import judged_games
from c4conformance.records.options import AuditOptions
from c4conformance.records.record import Notes
from c4conformance.records.report import _boards, broken_game
from c4conformance.records.shortcut import shortcut_for
from c4conformance.search.reach import reach
from c4conformance.store.dialect import Dialect, RecordsDialect
from c4conformance.store.source import TextFile
from c4reference import Drop, InputError, apply, start
from c4reference.spec.loader import load_editions
from support.record_forms import opening, stacks_of, top_first
from support.records import BEGUN, FORFEIT, SPIEL, WIN, episode, reply, request

EDITIONS = load_editions()
SAMPLES = {
    "digits": "Title\n4453 -2\n7 7,5 red\n?pos=44\n4 2\n",
    "spaces": "1. D1 e1?\n2. D2 e2 1-0\nddec\n",
    "notation": "classic first=yellow: d d, undo\npower-launch: red top:b2\nspin: place a1\n",
    "table": 'id,edition,options,moves,result,board\n1,connect-x,rows=1,"7,6,5",none,....RYR\n',
    "actions": "3\n3\n\n4\n",
    "openspiel": SPIEL.format("rows=2", "3\n3\n3"),
    "kaggle": json.dumps(episode(3, 3, 7, **FORFEIT)),
    "transcript": BEGUN + request(3, 0) + reply(3, "R..") + request(4, 9) + reply(4, "R.."),
}
PIECES = st.sampled_from(
    [
        *"0179-.,;:\"'[]{}()#=|?\n\t\0 dDzé²\u0663\u0130",
        "",
        "",
        "9" * 30,
        "red",
        "null",
        "1-0",
        "2. ",
    ]
)
TEXT = st.lists(st.integers(0, 0xD7FF).map(chr)).map("".join)
"""This is st.text() without the table of characters that takes seconds to build."""
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["DONE", "ACTIVE"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["", "id", "ok", "é"]), inner)
    ),
    max_leaves=4,
)


def read(data, **flags):
    """Judge, blame and draw every game. Return how many there are, or None for a refusal."""
    options = AuditOptions(editions=EDITIONS, **flags)
    games = 0
    try:
        for judged in judged_games(TextFile(io.BytesIO(data)), options, Notes()):
            games += 1
            assert judged.line >= 1
            if judged.bug:
                game = broken_game(judged, "games")
                assert game.move == len(judged.case.actions)
                assert _boards(game, 100)
    except InputError as error:
        if not (error.cause and error.hint):
            pytest.fail(f"a refusal must give a cause and a cure: {error}")
        return None
    return games


@pytest.mark.parametrize(("form", "games"), [*zip(SAMPLES, [4, 2, 3, 1, 1, 1, 1, 1], strict=True)])
def test_each_sample_is_read_whole(form, games):
    assert read(SAMPLES[form].encode()) == games


@pytest.mark.parametrize("form", SAMPLES)
@settings(max_examples=60)
@given(
    edits=st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 3), PIECES), max_size=5),
    base=st.sampled_from([None, 0, 1]),
    score=st.sampled_from([None, True, False]),
)
def test_a_damaged_record(form, edits, base, score):
    text = SAMPLES[form]
    for place, length, piece in edits:
        place %= len(text) + 1
        text = text[:place] + piece + text[place + length :]
    read(text.encode(), dialect=Dialect(columns_from=base, records=RecordsDialect(score=score)))


@pytest.mark.parametrize("form", SAMPLES)
def test_a_record_cut_off_anywhere(form):
    data = SAMPLES[form].encode()
    counts = [read(data[:length]) for length in range(len(data) + 1)]
    assert counts[0] is None
    assert max(filter(None, counts)) >= counts[-1] > 0
    if form == "kaggle":  # No part of a JSON document may pass for the whole.
        assert set(counts[:-1]) == {None}


@given(st.binary() | TEXT.map(str.encode) | st.lists(PIECES).map("".join).map(str.encode))
def test_any_bytes(data):
    read(data)


@given(st.randoms(), JSON, st.booleans())
def test_any_value_anywhere_in_json(rng, value, is_episode):
    document = json.loads(json.dumps(episode(*WIN)) if is_episode else reply(3, "R..")[2:])
    node = document
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not isinstance(node[key], list | dict) or rng.random() < 0.2:
            break
        node = node[key]
    node[key] = value
    text = json.dumps(document)
    read((text if is_episode else f"{BEGUN}{request(3, 0)}< {text}\n").encode())


def test_the_shortcut_clears_exactly_the_games_that_the_reference_does():
    rng, results = random.Random(0), set()
    for _ in range(400):
        sizes = {name: rng.randint(1, 8) for name in ("columns", "rows", "line")}
        first = rng.choice(["red", "yellow"])
        state = rng.choice(
            [start(EDITIONS["connect-x"], first=first, **sizes), start(EDITIONS["classic"])]
        )
        shortcut, drops, refusals = shortcut_for(state.game), [], 0
        while refusals < 8:
            drop = Drop(rng.randint(-1, state.game.layout.columns))
            outcome = apply(state, drop)
            expected = (outcome.state.result or "none") if outcome.ok else None
            assert shortcut.result([*drops, drop]) == expected
            results.add(expected)
            refusals = 0 if outcome.ok else refusals + 1
            state, drops = outcome.state, drops + [drop] * outcome.ok
    assert results == {"red", "yellow", "draw", "none", None}


def test_the_shortcut_finds_the_game_that_the_search_would():
    rng, classic, found = random.Random(0), EDITIONS["classic"], 0
    for _ in range(100):
        board = list(map("".join, top_first(stacks_of(opening(rng)), ".RY")))
        if drops := shortcut_for(start(classic).game).drops_to(board):
            assert tuple(drops) == reach(classic, board).actions
            found += 1
    assert found > 80


@pytest.mark.parametrize("name", ["popout", "five-in-a-row", "classic-match", "spin"])
def test_the_shortcut_leaves_other_games_to_the_reference(name):
    assert shortcut_for(start(EDITIONS[name]).game) is None

"""Play a set of fixtures on wrong engines, and see which of them it catches."""

import json
import sys
from functools import partial

import msgspec

from c4conformance.check.judging.judge import Judge
from c4conformance.check.run import check
from c4conformance.check.running.options import CheckOptions
from c4conformance.mutants.catalogue import ALL, MUTANTS, mutant_engine
from c4conformance.scope import script_of
from c4conformance.store.fixtures.loading import load_fixture
from c4conformance.store.fixtures.reading import read_playlists
from c4conformance.subjects.engines.local import local_target
from c4reference.engine import ReferenceEngine
from c4reference.spec.loader import load_editions
from support.places import ENGINES

EDITIONS = load_editions(())


def replay_verdict(path, mutant=None):
    """Replay stored cases in this process, on the reference or a mutant, and shrink nothing."""
    engine = mutant_engine(MUTANTS[mutant], EDITIONS) if mutant else ReferenceEngine(EDITIONS)
    options, playlists = CheckOptions(confirm=False), read_playlists([path], EDITIONS)
    return check(local_target(lambda: engine), EDITIONS, options, sequences=playlists).verdict


def prepared(fixtures):
    """Each fixture's needs, script and requests."""
    for fixture in fixtures:
        (case,) = load_fixture(fixture, EDITIONS).playlist()
        new = {"op": "new", "edition": case.edition.name, "options": fixture["options"]}
        requests = [new, *({"op": "act", "action": step["action"]} for step in fixture["steps"])]
        yield fixture["needs"], script_of(case), requests


def catches(cases, answer):
    hello = answer({"id": 1, "op": "hello", "protocol": 1})
    judge = Judge(warn=lambda warning: None)
    for needs, script, requests in cases:
        if needs.get("foreign_actions") and len(hello["editions"]) == 1:
            continue
        declared = hello["editions"][requests[0]["edition"]]
        if any(value not in declared.get(k, ()) for k, value in needs["options"].items()):
            continue
        if not set(needs["features"]) <= set(hello.get("features", ())):
            continue
        for number, request in enumerate(requests):
            try:
                reply = answer({"id": 1, **request})
            except Exception:  # A crash is a failure too.
                return True
            fields = judge.fields.get(script.case.edition.name)
            if fields and is_exact(script.case.expected[number], reply, fields):
                continue
            if judge.reply(script, number, msgspec.json.encode(reply), 1):
                return True
    return False


def is_exact(expected, reply, fields):
    """A short cut for most replies. It is blind to true for 1, so it can only lower the count."""
    state = {name: expected.state[name] for name in fields}
    return reply == {"id": 1, "ok": expected.ok, "state": state}


def as_sent(engine, request):
    return msgspec.json.decode(msgspec.json.encode(engine.handle(request)))


def catalogue(cases, edition):
    for mutant in ALL:
        if mutant.edition == edition:
            yield mutant.id, catches(cases, partial(as_sent, mutant_engine(mutant, EDITIONS)))


def blind(cases, edition, minimal=False, second=False):
    sys.path.insert(0, str(ENGINES / "independent"))
    from faults import FAULTS
    from program import CORRECT, Plain
    from program import Engine as Independent

    def caught(game, plain=False):
        engine = Independent([game], Plain(), minimal, plain)
        return catches(cases, lambda request: json.loads(engine.answer(request)))

    assert not caught(CORRECT[edition]), "a false alarm"
    for fault in FAULTS.values():
        if fault.rules:  # The labelled batch measures diagnosis, and has figures of its own.
            continue
        is_second = fault.id[-3:].isdigit()
        if fault.edition == edition and is_second == second and (fault.minimal or not minimal):
            yield fault.id, caught(fault.game, fault.plain)

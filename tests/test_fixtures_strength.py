"""How many wrong engines the default set catches. No case is chosen with any of them in view.

For a whole batch, run c4spec fixtures --out DIR, and then this file with DIR and the batch's name.
"""

import gc
import json
import sys
from functools import partial
from pathlib import Path

import msgspec

from c4conformance.check.judge import compare, reported_fields
from c4conformance.fixtures.loading import sitting_of
from c4conformance.fixtures.selection import Selection, default_set
from c4conformance.mutants.catalogue import ALL, mutant_engine
from c4reference import start
from c4reference.engine import Engine
from c4reference.spec.loader import load_editions

EDITIONS = load_editions(())


def prepared(fixtures):
    """Each fixture's needs, settings, requests and stored expectations."""
    for fixture in fixtures:
        (case,) = sitting_of(fixture, EDITIONS)
        new = {"op": "new", "edition": case.edition.name, "options": fixture["options"]}
        requests = [new, *({"op": "act", "action": step["action"]} for step in fixture["steps"])]
        settings = start(case.edition, **case.options).game.settings
        yield fixture["needs"], settings, requests, case.expected


def catches(cases, answer):
    hello = answer({"id": 1, "op": "hello", "protocol": 1})
    fields = None
    for needs, settings, requests, expectations in cases:
        if needs.get("foreign_actions") and len(hello["editions"]) == 1:
            continue
        declared = hello["editions"][requests[0]["edition"]]
        if any(value not in declared.get(k, ()) for k, value in needs["options"].items()):
            continue
        if not set(needs["features"]) <= set(hello.get("features", ())):
            continue
        for request, expected in zip(requests, expectations, strict=True):
            try:
                reply = answer({"id": 1, **request})
            except Exception:  # A crash is a failure too.
                return True
            if reply.get("id") != 1:
                return True
            fields = fields or reported_fields(settings, reply)
            if not is_exact(expected, reply, fields) and compare(settings, fields, expected, reply):
                return True
    return False


def is_exact(expected, reply, fields):
    """A short cut for most replies. It is blind to true for 1, so it can only lower the count."""
    state = {name: expected.state[name] for name in fields}
    return reply.get("ok") is expected.ok and "error" not in reply and reply.get("state") == state


def as_sent(engine, request):
    return msgspec.json.decode(msgspec.json.encode(engine.handle(request)))


def catalogue(cases, edition):
    for mutant in ALL:
        if mutant.edition == edition:
            yield mutant.id, catches(cases, partial(as_sent, mutant_engine(mutant, EDITIONS)))


def blind(cases, edition, minimal=False, second=False):
    sys.path.insert(0, str(Path(__file__).parent / "independent"))
    from faults import FAULTS
    from main import CORRECT, Plain
    from main import Engine as Independent

    def caught(game, plain=False):
        engine = Independent([game], Plain(), minimal, plain)
        return catches(cases, lambda request: json.loads(engine.answer(request)))

    assert not caught(CORRECT[edition]), "a false alarm"
    for fault in FAULTS.values():
        is_second = fault.id[-3:].isdigit()
        if fault.edition == edition and is_second == second and (fault.minimal or not minimal):
            yield fault.id, caught(fault.game, fault.plain)


def test_a_fifth_of_the_classic_set_catches_nine_in_ten_of_the_catalogue():
    fixtures = default_set(EDITIONS["classic"], Selection(most_bytes=1_000_000), EDITIONS.values())
    cases = list(prepared(msgspec.json.decode(msgspec.json.encode(list(fixtures)))))
    assert not catches(cases, partial(as_sent, Engine({"classic": EDITIONS["classic"]})))
    found = dict(catalogue(cases, "classic"))
    assert sum(found.values()) >= 0.9 * len(found) > 20, [k for k in found if not found[k]]


BATCHES = {
    "blind": blind,
    "minimal": partial(blind, minimal=True),
    "second": partial(blind, second=True),
    "catalogue": catalogue,
}


def measure(folder, batch):
    everything = {}
    for edition in EDITIONS if batch == "catalogue" else ("classic", "connect-x", "power-launch"):
        cases = list(prepared(json.loads((folder / f"{edition}.json").read_bytes())["cases"]))
        gc.freeze()  # Or the collector walks every stored state again and again.
        found = dict(BATCHES[batch](cases, edition))
        missed = [fault for fault in found if not found[fault]]
        print(f"{edition}: {sum(found.values())} of {len(found)}", *missed)
        everything |= found
    print(f"{batch}: {sum(everything.values())} of {len(everything)}")


if __name__ == "__main__":
    measure(Path(sys.argv[1]), sys.argv[2])

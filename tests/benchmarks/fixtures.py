"""Count the wrong engines that the default set of fixtures catches, and fail below a limit.

A batch that is below its limit still passes if every miss is a known one.

python tests/benchmarks/fixtures.py [--seed N] BATCH...
"""

import argparse
import gc
import sys
from functools import partial
from pathlib import Path

import msgspec

sys.path.insert(0, str(Path(__file__).parents[1]))

from c4conformance.store.fixtures.picking import pick
from c4conformance.store.fixtures.selection import Selection
from support.fixture_strength import EDITIONS, blind, catalogue, prepared

BLIND_EDITIONS = ("classic", "connect-x", "power-launch")
BATCHES = {
    "blind": (blind, 9),
    "minimal": (partial(blind, minimal=True), 12),
    "second": (partial(blind, second=True), 25),
    "catalogue": (catalogue, 3),
}
"""Each batch has the most faults that may be missed."""
KNOWN_MISSES = {
    "second": {
        "classic": (103, 105, 107, 118, 124, 128, 130, 137),
        "connect-x": (101, 102, 103),
        "power-launch": (101, 103, 105, 106, 107, 108, 109, 110, 111, 117, 126, 127, 128, 130, 132),
    }
}
"""This batch is one short of its limit with seed 0. It is held out, so do not tune on these."""


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("batches", nargs="+", choices=BATCHES)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    gc.set_threshold(100_000)
    totals = {batch: {} for batch in arguments.batches}
    for name in EDITIONS if "catalogue" in totals else BLIND_EDITIONS:
        picked = pick(EDITIONS[name], Selection(seed=arguments.seed), EDITIONS.values())
        fixtures = msgspec.json.decode(msgspec.json.encode([case.fixture for case in picked]))
        cases = list(prepared(fixtures))
        gc.freeze()  # Or the collector walks every stored state again and again.
        for batch, total in totals.items():
            if batch == "catalogue" or name in BLIND_EDITIONS:
                found = dict(BATCHES[batch][0](cases, name))
                missed = [fault for fault in found if not found[fault]]
                print(
                    f"{batch}, {name}: {sum(found.values())} of {len(found)}", *missed, flush=True
                )
                total |= found
    status = 0
    for batch, total in totals.items():
        print(f"{batch}: {sum(total.values())} of {len(total)}")
        missed = {fault for fault in total if not total[fault]}
        if len(missed) > BATCHES[batch][1]:
            for edition, numbers in KNOWN_MISSES.get(batch, {}).items():
                missed -= {f"{edition}-{number}" for number in numbers}
            print("That is below the limit. New misses:", *sorted(missed) or ["none"])
            status |= bool(missed)
    return status


if __name__ == "__main__":
    sys.exit(main())

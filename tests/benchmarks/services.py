"""Check the faults of tests/engines/serving.py, and fail on any miss that is not listed.

python tests/benchmarks/services.py [WORD]...
"""

import sys
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from c4conformance.case import Case, write_case
from engines.serving import Engine
from engines.serving_faults import FAULTS, FIRST, SECOND
from support.planted import EDITIONS, Planted, checked, untruths

KNOWN_MISSES = {}
"""This maps a fault to the ways in which its report is untrue. The target is that it be empty."""


def untruths_about(name):
    features, shortest = FAULTS[name]
    rules = [[f"program.{feature}" for feature in features.split()]]
    planted = Planted(name, "classic", partial(Engine, name), rules, shortest=shortest)
    report = checked(planted, profile="standard", fail_fast=True)
    wrong = set(untruths(planted, report))
    remark = "" if wrong <= set(KNOWN_MISSES.get(name, ())) else " NEW"
    print(f"{name}: {', '.join(sorted(wrong)) or 'right'}{remark}", flush=True)
    for failure in report.failures:
        case = Case(EDITIONS["classic"], failure.case.options, failure.case.actions)
        print(f"    {failure.rule}: {write_case(case)}")
    return wrong


if __name__ == "__main__":
    names = [name for name in FAULTS if any(word in name for word in sys.argv[1:] or [""])]
    found = {name: untruths_about(name) for name in names}
    for title, batch in (("First", FIRST), ("Second", SECOND)):
        played = [found[name] for name in batch if name in found]
        caught = [wrong for wrong in played if "missed" not in wrong]
        short, blamed = (sum(word not in wrong for wrong in caught) for word in ("long", "rule"))
        result = f"{len(caught)} caught, {short} short, {blamed} blamed"
        print(f"{title}: {result}; the target for each is all {len(played)}")
    sys.exit(any(not found[name] <= set(KNOWN_MISSES.get(name, ())) for name in found))

"""Faults that nobody planned: the reference, wrong on steps that a hash picks.

They lead the shrinker, the blame and the reports to places that no catalogue does.
To try many more: python tests/search/test_any_fault.py FIRST_SEED LAST_SEED
"""

import sys
import zlib
from functools import partial
from random import Random

import pytest

from c4conformance.check.run import OWN_FAULT, check
from c4conformance.check.running.options import CheckOptions
from c4conformance.cli.outputs import write_outputs
from c4conformance.cli.run_flags import RunFlags
from c4conformance.families.grid import shrinking as shrink_grid
from c4conformance.mutants.catalogue import MUTANTS, mutant_engine
from c4conformance.present.reports.console import console
from c4conformance.present.reports.terminal import print_report
from c4conformance.subjects.engines.local import local_target
from c4reference.engine import ReferenceEngine
from c4reference.protocol.fields import required_fields
from c4reference.spec.loader import load_editions

EDITIONS = load_editions()
SLIPS = ("verdict", "ignores", "stale field", "result", "odd value")
ODD_VALUES = (None, 0, -1, True, "", "red", [], [[]], [[99, 99]], ["R"], {}, {"red": 1})
OUTPUTS = ("json_file", "junit", "html", "markdown", "badge", "save", "write_known_failures")


class Erratic(ReferenceEngine):
    def __init__(self, edition, seed):
        super().__init__({edition.name: edition})
        rng = Random(seed)
        self.seed, self.slip = seed, rng.choice(SLIPS)
        self.rarity = rng.choice((3, 40, 400))
        self.only_at_the_end = rng.random() < 0.4
        self.is_terse = rng.random() < 0.5
        self.first = None

    def handle(self, request):
        before = self.state
        reply = super().handle(request)
        if request["op"] == "hello":
            return reply
        if self.is_terse:
            required = required_fields(self.state.game.settings)
            reply["state"] = {name: reply["state"][name] for name in required}
        if request["op"] == "new":
            self.first = reply["state"]
            return reply
        key = zlib.crc32(repr((self.seed, before.control, request["action"])).encode())
        if (self.state.round_result and key % 3) if self.only_at_the_end else not key % self.rarity:
            self.spoil(reply, before, Random(key))
        return reply

    def spoil(self, reply, before, rng):
        state = reply["state"]
        field = rng.choice(list(state))
        if self.slip == "verdict":
            reply["ok"] = not reply["ok"]
        elif self.slip == "ignores":
            self.state = before
        elif self.slip == "stale field":
            state[field] = self.first[field]
        elif self.slip == "result":
            name = rng.choice([name for name in state if name.endswith("result")])
            state[name] = rng.choice((None, "red", "yellow", "draw"))
        else:
            state[field] = rng.choice(ODD_VALUES)


def report_on(seed, folder):
    rng = Random(seed)
    edition = list(EDITIONS.values())[seed % len(EDITIONS)]
    pins = {
        name: rng.choice(option.values[:7])
        for name, option in edition.options.items()
        if rng.random() < 0.6
    }
    options = CheckOptions(profile="quick", seed=seed, pins=pins, fail_fast=seed % 4 > 0)
    report = check(local_target(partial(Erratic, edition, seed)), EDITIONS, options)
    print_report(console(), report)
    flags = dict.fromkeys(RunFlags.__struct_fields__) | {name: folder / name for name in OUTPUTS}
    write_outputs(RunFlags(**flags), report, EDITIONS, ())
    assert all((folder / name).exists() for name in OUTPUTS) or report.verdict != "fail"
    return report


def own_faults(report):
    return [report.error.stderr] if report.error and report.error.message == OWN_FAULT else []


# Each is a whole check, with shrinking and every report.
MORE_SEEDS = [pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2, 3, 6, 9, 13, 17)]


@pytest.mark.parametrize("seed", [5, 7, *MORE_SEEDS])
def test_it_is_confirmed_and_reported(seed, tmp_path):
    report = report_on(seed, tmp_path)
    assert (report.verdict, own_faults(report)) == ("fail", [])
    assert report.failures[0].reproduced == 3


def test_a_missed_line_of_one_is_shrunk():
    class Blind(ReferenceEngine):
        def handle(self, request):
            reply = super().handle(request)
            reply.get("state", {}).update(result=None)
            return reply

    pins = {"columns": 3, "rows": 3, "line": 1}
    options = CheckOptions(editions=("connect-x",), profile="quick", pins=pins, fail_fast=True)
    report = check(local_target(partial(Blind, EDITIONS)), EDITIONS, options)
    assert (own_faults(report), len(report.failures[0].case.actions)) == ([], 1)


def test_the_verdict_outlives_a_fault_in_the_shrinker(monkeypatch):
    monkeypatch.setattr(shrink_grid, "sketches_of", lambda case: 1 / 0)
    target = local_target(partial(mutant_engine, MUTANTS["missed-diagonal"], EDITIONS))
    report = check(target, EDITIONS, CheckOptions(profile="quick", fail_fast=True))
    assert (report.verdict, report.failures[0].rule) == ("fail", "win.falling")
    assert "ZeroDivisionError" in own_faults(report)[0]


if __name__ == "__main__":
    from pathlib import Path
    from tempfile import TemporaryDirectory

    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        with TemporaryDirectory() as folder:
            report = report_on(seed, Path(folder))
        print(seed, report.verdict, *own_faults(report), file=sys.stderr)

"""Checks the reference against itself, at the quick profile, under combinations of house rules.

    python tests/benchmarks/house_rules.py [COMBINATIONS]

Each shipped edition gets that many random ones, of as many house rules as it allows, up to four.
"""

import sys
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

from c4conformance.check.run import check
from c4conformance.check.running.options import CheckOptions
from c4conformance.subjects.engines.local import local_target
from c4reference import InputError, edition_names, load_edition
from c4reference.engine import ReferenceEngine
from support.recipes import SETTINGS, bent

TRAY_SUPPLIES = {"supply_of": {"red": {"normal": 5}, "yellow": {"normal": 12}}}


def combination(folder, base, rng):
    settings = SETTINGS | {"checkers": TRAY_SUPPLIES}
    names, edition, most = [], None, rng.randint(2, 4)
    for name in rng.sample(list(settings), len(settings)):
        try:
            edition = load_edition(bent(folder, base, *(settings[one] for one in (*names, name))))
        except InputError:
            continue
        names.append(name)
        if len(names) == most:
            break
    return names, edition


def main(times):
    failed = 0
    with TemporaryDirectory() as folder:
        for seed in range(times):
            for base in edition_names():
                names, edition = combination(Path(folder), base, Random(f"{base} {seed}"))
                if edition:
                    editions = {edition.name: edition}
                    options = CheckOptions(profile="quick", seed=seed, confirm=False)
                    report = check(
                        local_target(partial(ReferenceEngine, editions)), editions, options
                    )
                    found = [f"{one.rule}: {one.moves}: {one.finding}" for one in report.failures]
                    print(base, *names, report.steps, found or "passes", flush=True)
                    failed += bool(found)
    return failed


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 3) > 0)

"""Count the mutants that the state machine catches alone, and fail if they are too few.

python tests/benchmarks/state_machine.py [SAMPLE]
"""

import sys
from functools import partial
from random import Random

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from c4conformance.mutants.catalogue import ALL, mutant_engine
from c4conformance.stateful import EngineMachine
from c4reference.spec.loader import load_editions

EDITIONS = load_editions()
SETTINGS = settings(
    database=None, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
"""The usual 100 examples of 50 steps. Shrinking would only take time."""
MIN_PERCENT = 70


def is_caught(mutant):
    engine = partial(mutant_engine, mutant, EDITIONS)
    machine = type("Machine", (EngineMachine,), {"make_engine": engine, "editions": mutant.edition})
    try:
        run_state_machine_as_test(seed(0)(machine), settings=SETTINGS)
    except AssertionError:
        return True
    return False


if __name__ == "__main__":
    sample = Random(0).sample(ALL, int(sys.argv[1]) if sys.argv[1:] else 60)
    missed = [mutant.id for mutant in sample if not is_caught(mutant)]
    print(f"Caught {len(sample) - len(missed)} of {len(sample)}, drawn from {len(ALL)}.")
    print("Missed:", *missed)
    if 100 * (len(sample) - len(missed)) < MIN_PERCENT * len(sample):
        sys.exit(f"The limit is {MIN_PERCENT}%.")

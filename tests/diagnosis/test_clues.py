"""A clue is printed only if the experiments ruled out its look-alike."""

import pytest

from c4conformance.case import parse_case
from c4conformance.check.diagnosis.evidence import Evidence, Trial
from c4conformance.check.judging.difference import Difference, Symptom, step_of
from c4conformance.scope import script_of
from c4reference.events import Event
from support.planted import EDITIONS


def trials(first, moves, fails):
    """Make a trial of the game in each place that it fits. `moves` are columns from its left."""
    made = []
    for left in range(7 - max(moves)):
        columns = " ".join("abcdefg"[left + column] for column in moves)
        script = script_of(parse_case(f"classic first={first}: {columns}", EDITIONS))
        step = step_of(script, len(moves))
        made.append(Trial(step, Difference(step, Symptom.MISSED_WIN, "") if fails else None))
    return made


STARTER_WINS, SECOND_WINS = (0, 1, 0, 1, 0, 1, 0), (0, 1, 0, 1, 0, 1, 2, 1)
RED_FAILS_AS_SECOND = trials("yellow", SECOND_WINS, fails=True)
YELLOW_PASSES_AS_SECOND = trials("red", SECOND_WINS, fails=False)
OPENINGS = trials("red", (0,), fails=False) + trials("yellow", (0,), fails=False)


def clue(more):
    nearby = [*RED_FAILS_AS_SECOND, *YELLOW_PASSES_AS_SECOND, *more]
    evidence = Evidence(nearby[0].difference, nearby, OPENINGS, is_in_previous_step=False)
    return [trait.id for trait in evidence.clue(evidence.infer_conditions(frozenset({Event.LINE})))]


def test_who_moves_is_no_clue_while_who_started_fits_as_well():
    assert clue([]) == []


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        (trials("red", STARTER_WINS, fails=True), "mover=red"),
        (trials("yellow", STARTER_WINS, fails=True), "first=yellow"),
    ],
)
def test_an_experiment_that_parts_them_gives_the_clue(more, expected):
    assert clue(more) == [expected]

"""Find, for the page of common mistakes, a game in which a wrong engine visibly makes each."""

from msgspec.structs import replace

from c4conformance.case import Case, Trace, opening, play
from c4conformance.mutants.catalogue import MutantEngine, find_mutant
from c4conformance.present.drawing.board import differences
from c4conformance.present.drawing.moves import state_picture
from c4conformance.present.drawing.picture import Highlight, Picture
from c4conformance.present.explaining import narration
from c4conformance.present.explaining.move import Move
from c4conformance.search.examples import all_examples, example_case
from c4reference.actions import Drop
from c4reference.edition import Edition, Mistake
from c4reference.protocol.fields import view

_PICTURED_FIELDS = ("board", "result")
"""A picture shows these fields, so a mistake must change one of them to be seen."""


def game_showing(edition: Edition, mistake: Mistake) -> tuple[Case, Trace, Trace]:
    """Find a game whose last move the mistake's mutant visibly gets wrong. Give both traces too."""
    examples = []
    for rule, example in all_examples(edition):
        if example.actions and rule.section != "programs":
            examples.append(example)
    examples.sort(key=lambda example: (example.id not in mistake.examples, len(example.actions)))
    cases = [example_case(edition, example) for example in examples]
    # A wrong turn shows only once another disc has been dropped.
    cases += [case.with_actions((*case.actions, Drop(0))) for case in cases]

    for case in cases:
        engine = MutantEngine(find_mutant(mistake.id), edition)
        wrong, right = [opening(engine.start(edition, case.options))], play(case)
        for action in case.actions:
            wrong.append(engine.apply(wrong[-1].state, action))
        seen_wrong = [view(outcome.state, _PICTURED_FIELDS) for outcome in wrong]
        seen_right = [view(outcome.state, _PICTURED_FIELDS) for outcome in right]
        differs_only_at_end = seen_wrong[:-1] == seen_right[:-1] and seen_wrong != seen_right
        if differs_only_at_end and all(outcome.ok for outcome in wrong):
            return case, wrong, right
    raise LookupError(f"no example shows the mistake {mistake.id}")


def picture(trace: Trace, other: Trace) -> Picture:
    """Make the picture of a game's end, and highlight where the other game ends differently."""
    ours, theirs = state_picture(trace[-1].state), state_picture(other[-1].state)
    spots = differences(ours.surfaces, theirs.surfaces)
    return replace(ours, highlight=Highlight(spots, yields_to_line=True))


def caption(case: Case, trace: Trace) -> str:
    """Describe the last two moves, and how the game then stands."""
    moves = [Move.at(case.actions, trace, number) for number in range(1, len(trace))[-2:]]
    sentences = [narration.describe_action(move) for move in moves]
    if not trace[-1].ok:
        sentences.append("That is not allowed.")
    return " ".join((*sentences, narration.describe_state(trace[-1].state)))

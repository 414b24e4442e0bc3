"""These passes make a failing game as short as they can, on any kind of board.

A pass proposes smaller cases, and one that fails in the same way becomes the shrinker's best game.
These passes know no mechanic. Each family adds passes that build a short game from scratch.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations, islice

from msgspec.structs import replace

from c4conformance.case import Case, play
from c4conformance.families import family_of
from c4conformance.families.family import Family
from c4conformance.scope import Script
from c4conformance.search.examples import all_examples, example_case
from c4conformance.search.options import levels, starters
from c4conformance.search.services import remove_services, services_of, shorten_by_loading
from c4conformance.search.shrinker import Shrinker
from c4reference.actions import Action, Drop, LockRelease, NextRound
from c4reference.events import Event
from c4reference.game import apply
from c4reference.legal import legal_actions
from c4reference.model import Outcome

# These bound the passes whose candidates grow with the square of a game's length.
_MAX_ROUNDS = 12
_MAX_PAIRS = 250
_LONGEST_FOR_PAIRS = 100

_SHORTCUT_STARTS = (3, 5, 8)  # Shortcut searches start this many actions before the end.
_MAX_SEARCHED = 1500  # Actions that one search tries on the reference.
_MAX_SHORTCUTS = 12  # Games that one search offers to the engine.


def _family(shrinker: Shrinker) -> Family:
    return family_of(shrinker.best.before.game.settings)


def shrink(shrinker: Shrinker) -> Script:
    """Run the passes until none improves on the game, and return the best."""
    family = _family(shrinker)
    passes = (_drop_detours, family.rebuild, _delete_runs, _simplify, family.refine, _delete_pairs)
    remove_services(shrinker)
    _run_until_stuck(shrinker, passes)
    while _try_other_games(shrinker):
        _run_until_stuck(shrinker, passes)
    if services_of(shrinker.best.case):  # It still needs a load, copy, redo or the like.
        _run_until_stuck(shrinker, (shorten_by_loading, *passes))
    return shrinker.best


def _run_until_stuck(shrinker: Shrinker, passes: Sequence[Callable[[Shrinker], None]]) -> None:
    size = None
    while size != shrinker.best.size and not shrinker.budget.is_spent:
        size = shrinker.best.size
        for shrink_pass in passes:
            shrink_pass(shrinker)


def _with_repairs(shrinker: Shrinker, actions: Sequence[Action]) -> Iterator[Case]:
    """Yield the best game with these actions instead, and then with its turn order repaired."""
    case = shrinker.best.case.with_actions(actions)
    yield case
    yield from _family(shrinker).repairs(shrinker, case)


def _drop_detours(shrinker: Shrinker) -> None:
    """Leave out refused actions, moves that were undone, and earlier rounds."""
    case = shrinker.best.case
    kept: list[Action] = []
    for action, outcome in zip(case.actions[:-1], play(case)[1:], strict=False):
        if Event.UNDONE in outcome.events and kept and isinstance(kept[-1], Drop):
            kept.pop()
        elif outcome.ok or Event.FORFEIT in outcome.events:
            kept.append(action)
    shrinker.improve([case.with_actions((*kept, *case.actions[-1:]))])
    shrinker.exhaust(_without_rounds)


def _delete_runs(shrinker: Shrinker) -> None:
    """Delete runs of actions, long ones first. Even runs keep the later moves' colours."""

    def candidates(actions: tuple[Action, ...], width: int) -> Iterator[Case]:
        for first in reversed(range(0, len(actions) - width, max(1, width // 2))):
            yield from _with_repairs(shrinker, actions[:first] + actions[first + width :])

    width = _even_half(len(shrinker.best.case.actions))
    while width:
        if not shrinker.improve(candidates(shrinker.best.case.actions, width)):
            width = _even_half(width) if width > 4 else width - 1


def _even_half(number: int) -> int:
    """Return half of a number, rounded down to an even number."""
    return number // 4 * 2


def _without_rounds(shrinker: Shrinker) -> Iterator[Case]:
    """Leave out earlier rounds or games on the same grid, most first, trying each starter."""
    case = shrinker.best.case
    starts = [0]
    for number, action in enumerate(case.actions[:-1], 1):
        if isinstance(action, NextRound | LockRelease):
            starts.append(number)
    cuts = sorted(combinations(starts[:_MAX_ROUNDS], 2), key=lambda cut: cut[0] - cut[1])
    changes = starters(shrinker.scope)
    for name in case.edition.options_for("rounds", "best_of"):  # Fewer rounds need a shorter match.
        values = shrinker.scope.values[name]
        changes += [{name: value} for value in values if int(value) < int(case.options[name])]
    for first, last in cuts:
        for shorter in _with_repairs(shrinker, case.actions[:first] + case.actions[last:]):
            yield shorter
            yield from map(shorter.with_options, changes)


def _delete_pairs(shrinker: Shrinker) -> None:
    """Delete two actions that need not be neighbours, the closest first."""
    if len(shrinker.best.case.actions) < _LONGEST_FOR_PAIRS:
        shrinker.exhaust(_without_a_pair)


def _without_a_pair(shrinker: Shrinker) -> Iterator[Case]:
    actions = shrinker.best.case.actions
    pairs = sorted(combinations(range(len(actions) - 1), 2), key=lambda pair: pair[1] - pair[0])
    for first, second in pairs[:_MAX_PAIRS]:
        kept = actions[:first] + actions[first + 1 : second] + actions[second + 1 :]
        yield from _with_repairs(shrinker, kept)


def _try_other_games(shrinker: Shrinker) -> bool:
    """Try games that no deletion leads to, and say whether a shorter one failed."""
    length = len(shrinker.best.case.actions)
    for case in _under_other_options(shrinker):
        # The game may be no shorter, but may fail at an earlier move and be cut there.
        shrinker.first_failing([case], smaller=False)
    shrinker.improve(chain(_examples_ending_alike(shrinker), _shortcuts(shrinker)))
    return len(shrinker.best.case.actions) < length


def _under_other_options(shrinker: Shrinker) -> Iterator[Case]:
    """Change one option at a time. Yield the last action alone, and then the whole game."""
    case = shrinker.best.case
    if len(case.actions) <= 2:
        return
    for name, values in shrinker.scope.values.items():
        for value in levels(values):
            if value != case.options[name]:
                changed = case.with_options({name: value})
                yield changed.with_actions(case.actions[-1:])
                yield changed


def _examples_ending_alike(shrinker: Shrinker) -> Iterator[Case]:
    """Yield shorter examples that end like the best game. They inherit options that they omit."""
    best = shrinker.best
    for _, example in all_examples(best.case.edition):
        if len(example.actions) < len(best.case.actions):
            inherited_options = dict(best.case.options)
            for name in example.options:
                inherited_options.pop(name, None)
            case = example_case(best.case.edition, example, inherited_options)
            is_alike = _kind_of_ending(play(case)[-1]) == _kind_of_ending(best.outcome)
            if is_alike and shrinker.scope.covers(case.options):
                yield case


def _kind_of_ending(step: Outcome) -> tuple[bool, bool, bool]:
    return step.ok, bool(step.state.round_result), bool(step.state.lines)


def _shortcuts(shrinker: Shrinker) -> Iterator[Case]:
    """Yield games that branch off the best game, and reach its last step's events sooner."""
    best = shrinker.best
    length = len(best.case.actions)
    kept_lengths = {0, *(length - back for back in _SHORTCUT_STARTS if back < length)}
    kept_lengths.add(_family(shrinker).opening(best.before.game))
    for kept in sorted(kept_lengths):
        for tail in islice(_shorter_endings(best, kept), _MAX_SHORTCUTS):
            yield best.case.with_actions((*best.case.actions[:kept], *tail))


def _shorter_endings(best: Script, kept: int) -> Iterator[tuple[Action, ...]]:
    """Search breadth first, after `kept` actions, for shorter ways to the last step's events."""
    longest = len(best.case.actions) - kept - 1
    if longest < 1:
        return
    queue = deque([(best.trace[kept].state, tuple[Action, ...]())])
    seen, tries = set(), 0
    while queue and tries < _MAX_SEARCHED:
        state, tail = queue.popleft()
        for action in dict.fromkeys((best.case.actions[-1], *legal_actions(state))):
            tries += 1
            outcome = apply(state, action)
            if outcome.events == best.outcome.events:
                yield (*tail, action)
            position = outcome.state.control, outcome.state.turn, outcome.events
            if outcome.ok and len(tail) + 1 < longest and position not in seen:
                seen.add(position)
                queue.append((outcome.state, (*tail, action)))


def _simplify(shrinker: Shrinker) -> None:
    """Go back to the usual options, and to drops that name neither player nor row."""
    shrinker.exhaust(_simpler_games)


def _simpler_games(shrinker: Shrinker) -> Iterator[Case]:
    case, usual = shrinker.best.case, shrinker.scope.usual
    plain = [Drop(action.column) if isinstance(action, Drop) else action for action in case.actions]
    yield case.with_actions(plain)
    yield case.with_actions((*plain[:-1], *case.actions[-1:]))
    for change in (usual, *({name: value} for name, value in usual.items())):
        changed = case.with_options(change)
        yield changed
        yield from _family(shrinker).repairs(shrinker, changed)
    for number, action in enumerate(case.actions):
        if isinstance(action, Drop) and action != plain[number]:
            yield case.with_action(number, replace(action, row=None))
            yield case.with_action(number, replace(action, player=None))

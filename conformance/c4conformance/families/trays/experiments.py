"""This module varies a failing game on trays, so that diagnosis can see what the bug needs."""

from collections.abc import Iterator

from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.families.family import runs_through
from c4conformance.scope import Script
from c4reference.actions import OPPONENT, Action, Launch
from c4reference.events import Event
from c4reference.model import OWNER


def with_one_run(script: Script) -> Iterator[list[Case | None]]:
    """Yield, for each run through the last checker, a game in which every other launch misses."""
    state, last = script.outcome.state, script.case.actions[-1]
    if not isinstance(last, Launch) or last.space is None:
        return
    index = state.game.layout.index(last.space, last.tray)
    if state.control[index] not in OWNER:
        return
    for run in runs_through(state, index):
        actions = list(script.case.actions)
        for number, action in enumerate(actions):
            if isinstance(action, Launch) and (action.tray != last.tray or action.space not in run):
                actions[number] = replace(action, tray=None, space=None)
        yield [script.case.with_actions(actions)]


def without_going_again(script: Script) -> Iterator[tuple[Event, Case]]:
    """Yield the game with each earlier Go Again replaced by a plain launch and an opposing miss."""
    if Event.EXTRA_LAUNCH not in script.outcome.events:
        return
    plain = script.before.game.kinds[0]
    actions: list[Action] = []
    for action, outcome in zip(script.case.actions[:-1], script.trace[1:], strict=False):
        if isinstance(action, Launch) and Event.WENT_AGAIN in outcome.events:
            miss = Launch(OPPONENT[action.player], plain, None, None)
            actions += [replace(action, checker=plain), miss]
        else:
            actions.append(action)
    yield Event.EXTRA_LAUNCH, script.case.with_actions((*actions, script.case.actions[-1]))

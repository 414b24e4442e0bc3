"""A hypothesis is a possible cause of a failure, with the experiment that tests it.

`HYPOTHESES` lists them in the order in which they are tried, and the first that holds is the cause.
Most use the same test: remove the suspected cause from the game, and see if the last step passes.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import Case, play
from c4conformance.check.diagnosis.adapter_errors import adapter_error
from c4conformance.check.diagnosis.lab import Lab
from c4conformance.check.diagnosis.other_settings import OtherSetting, other_setting_of
from c4conformance.check.diagnosis.suspects import REFUSAL_RULE, deciders, evident_rule
from c4conformance.check.diagnosis.traits import Trait, trait_after
from c4conformance.check.judging.comparing import fits_trace
from c4conformance.check.judging.difference import ENDING_SYMPTOMS, CaseStep, Difference, Symptom
from c4conformance.scope import Scope, script_of
from c4conformance.search.options import setting_to
from c4conformance.search.services import services_of, without_service
from c4reference.actions import OPPONENT, Action, Drop, DropPower, Launch, LockRelease, Place
from c4reference.edition import Rule
from c4reference.events import AnyEvent, Event
from c4reference.game import apply
from c4reference.protocol.fields import BOARD, LAUNCHER, RESULT, ROUND, SCORE, TURN, Aspect

_CARRIED_OVER = (SCORE.name, RESULT.name, ROUND.name, LAUNCHER.name)
"""These fields carry over between rounds, so a late error in one is not the new round's fault."""
_SERVICE_EVENTS = {
    "load": Event.LOADED,
    "copy": Event.COPIED,
    "another": Event.ANOTHER_STARTED,
    "redo": Event.REDONE,
    "suggest": Event.SUGGESTED,
}


class Cause(Struct, frozen=True):
    """A cause is the conclusion of a hypothesis that holds."""

    rule: Rule | None = None  # If there is none, the narrowest that the failure needs is blamed.
    is_in_previous_step: bool = False
    is_service: bool = False  # A service is a load, a copy, a second game, a redo or a suggestion.
    needs: tuple[Trait, ...] = ()
    other_setting: OtherSetting | None = None
    breaks_every_board: bool = False
    hints: tuple[str, ...] = ()


def fail_alike(lab: Lab, difference: Difference, cases: Iterable[Case | None]) -> list[bool]:
    """Say, for each game whose last step could be tried, whether it shows the same symptom."""
    return [trial.symptom == difference.symptom_id for trial in lab.try_last_steps(cases)]


def _passes(lab: Lab, case: Case) -> bool:
    return any(trial.difference is None for trial in lab.try_last_steps([case]))


def _blame_service(lab: Lab, difference: Difference) -> Cause | None:
    """Blame a load, copy, second game, redo or suggestion, if plain play does not fail."""
    case = difference.case
    used = services_of(case)
    if not used:
        return None
    # Copies and second games are removed together, so blame only the latest of them.
    forks = [action.type for action in case.actions if action.type in ("copy", "another")]
    used = [name for name in used if name not in forks or name == forks[-1]]
    last = forks[-1] if forks and case.actions[-1].type == "switch" else case.actions[-1].type

    # An earlier service may have corrupted the state.
    for name in used:
        rule = case.edition.owner("features", name)
        if rule and name != last and _passes(lab, without_service(lab.scope, case, name)):
            return Cause(rule, is_service=True, needs=(trait_after(_SERVICE_EVENTS[name]),))

    # The last action may itself be a service. Only a redo can be compared with a plain move.
    rule = case.edition.owner("features", last)
    if rule is None or last not in used:
        return None
    is_redo = Event.REDONE in difference.events
    if is_redo and not _passes(lab, without_service(lab.scope, case, "redo")):
        return None
    return Cause(rule, is_service=True)


def _blame_adapter(lab: Lab, difference: Difference) -> Cause | None:
    """Blame the adapter if every board is written, or every move is read, in the wrong way."""
    error = adapter_error(lab) if difference.symptom is Symptom.WRONG_BOARD else None
    if error is None:
        return None
    sentence, rule = error
    hint = f"{sentence} This is a slip of the adapter; the rules may be right."
    other = _blame_setting(lab, difference) or Cause()  # Swapped colours also fit another starter.
    hints = (hint, *other.hints)
    return Cause(difference.edition.rules[rule], breaks_every_board=True, hints=hints)


def _blame_setting(lab: Lab, difference: Difference) -> Cause | None:
    """Blame the rule that gives a setting, if the engine plays by another value of it."""
    setting = other_setting_of(lab, difference)
    if setting is None:
        return None
    if setting.is_one_of_many:
        return Cause(setting.rule, other_setting=setting)
    return Cause(setting.rule, other_setting=setting, hints=(setting.hint(lab.scope),))


def _blame_detour(lab: Lab, difference: Difference) -> Cause | None:
    """Blame a detour (an earlier refusal, undo, release or new round) that corrupted the state."""
    if difference.aspect == Aspect.FORM:
        return None
    edition, last_events = difference.edition, set(difference.events)
    is_about_rounds = difference.aspect in _CARRIED_OVER or Event.ROUND_STARTED in last_events
    for events, case in _without_detours(lab.scope, difference.step):
        if Event.ROUND_STARTED in events and is_about_rounds:
            continue
        if not last_events - {Event.ADDED_UP} <= set(play(case)[-1].events):
            continue  # The last step is no longer the same step.
        if Event.REFUSED in events:
            rules: tuple[Rule, ...] = (edition.rules[REFUSAL_RULE],)
        elif difference.aspect == TURN.name or _fits_other_mover(difference):
            rules = deciders(edition, events, TURN.name)
        else:
            rules = deciders(edition, events, BOARD.name)
        if rules and _passes(lab, case):
            return Cause(rules[0])
    return None


def _without_detours(scope: Scope, step: CaseStep) -> Iterator[tuple[tuple[AnyEvent, ...], Case]]:
    """Yield the game with no refusal, undo or earlier round, each with the events taken away."""
    case, last = step.case, step.case.actions[-1:]
    earlier = list(zip(case.actions[:-1], play(case)[1:], strict=False))

    kept: list[Action] = []
    refusal = None
    for action, outcome in earlier:
        if outcome.ok or Event.FORFEIT in outcome.events:
            kept.append(action)
        else:
            refusal = outcome
    if refusal:
        yield refusal.events, case.with_actions((*kept, *last))

    if Event.UNDONE in step.earlier and not services_of(case):
        kept = []
        moves: list[int] = []  # Indexes into `kept`.
        for action, outcome in earlier:
            if Event.UNDONE in outcome.events:
                del kept[moves.pop()]
                continue
            if outcome.ok and isinstance(action, Drop | Place):
                moves.append(len(kept))
            kept.append(action)
        yield (Event.ACCEPTED, Event.UNDONE), case.with_actions((*kept, *last))

    kept = []
    for action, outcome in reversed(earlier):
        if Event.RELEASE_OPENED in outcome.events or Event.ROUND_STARTED in outcome.events:
            starter = setting_to(scope, step.before.starter, "turns", "first")
            yield outcome.events, case.with_options(starter).with_actions((*kept, *last))
            return
        if action != LockRelease():
            kept.insert(0, action)
    if Event.RELEASE_LOCKED in step.earlier:
        yield (Event.ACCEPTED, Event.RELEASE_LOCKED), case.with_actions((*kept, *last))


def _blame_lost_turn(lab: Lab, difference: Difference) -> Cause | None:
    """Blame the previous step for passing the turn wrongly, if the engine reports no turn."""
    if TURN.name in difference.fields or not _fits_other_mover(difference):
        return None
    # If the turn is wrong, the game should fail whichever column the last piece goes in.
    *earlier, last = difference.case.actions
    cases = []
    if isinstance(last, Drop | DropPower | Place | Launch):
        plain = Drop(last.column, last.player) if isinstance(last, Drop) else last
        for column in range(difference.step.before.game.layout.columns):
            other = plain.mapped(lambda space: (column, 0))  # noqa: B023
            if other != last:
                cases.append(difference.case.with_actions((*earlier, other)))
    failed = fail_alike(lab, difference, cases)
    return Cause(is_in_previous_step=True) if sum(failed) >= len(failed) / 2 else None


def _fits_other_mover(difference: Difference) -> bool:
    """Say whether the reply would be right, were it the other player's turn."""
    before, case = difference.step.before, difference.case
    if difference.reply is None or before.turn is None or not case.actions:
        return False
    outcome = apply(replace(before, turn=OPPONENT[before.turn]), case.actions[-1])
    return fits_trace(difference, [*play(case)[:-1], outcome])


def _blame_line_count(lab: Lab, difference: Difference) -> Cause | None:
    """Blame the rule that counts lines, if any. `_blame_setting` has caught missed directions."""
    if difference.symptom in ENDING_SYMPTOMS and Event.LINES_COUNTED in difference.events:
        return Cause(difference.edition.owner("lines", "win"))
    return None


def _blame_short_run(lab: Lab, difference: Difference) -> Cause | None:
    """Blame a line's length, if a false win needs no gap or bend but only a short straight run."""
    is_undecided = Event.NO_WIN in difference.events and Event.DRAWN not in difference.events
    if difference.symptom is Symptom.FALSE_WIN and is_undecided:
        for cases in lab.family.with_one_run(script_of(difference.case)):
            failed = fail_alike(lab, difference, cases)
            if failed and all(failed):
                return Cause(difference.edition.owner("lines", "length"))
    return None


def _blame_open_release(lab: Lab, difference: Difference) -> Cause | None:
    """Blame the release, if the game starts with it open so that discs fall out."""
    case = difference.case
    is_lost_disc = difference.symptom is Symptom.WRONG_BOARD and Event.DROPPED in difference.events
    if is_lost_disc and _passes(lab, case.with_actions((LockRelease(), *case.actions))):
        return Cause(case.edition.owner("features", "release"))
    return None


HYPOTHESES = (
    _blame_service,
    _blame_adapter,
    _blame_setting,
    _blame_detour,
    _blame_lost_turn,
    _blame_line_count,
    _blame_short_run,
    _blame_open_release,
)


def cause_of(lab: Lab, difference: Difference) -> Cause:
    """Return the first hypothesis that holds, or else any rule that the reply plainly breaks."""
    for hypothesis in HYPOTHESES:
        if cause := hypothesis(lab, difference):
            return cause
    return Cause(evident_rule(difference))

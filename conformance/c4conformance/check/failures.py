"""This module turns a `Bug` into the `Failure` that a report holds."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from c4conformance.case import Case, write_case
from c4conformance.check.diagnosis.bug import Bug
from c4conformance.check.diagnosis.suspects import REPLY_RULE, broken_properties, likeliest_rule
from c4conformance.check.judging.comparing import expectation
from c4conformance.check.judging.difference import Difference
from c4conformance.check.report import Failure, SavedCase
from c4conformance.check.running.options import CheckOptions
from c4conformance.store.known import Known
from c4conformance.subjects.engines.driver import DriverTraits
from c4conformance.text import bounded, command_line, counted, printable
from c4reference.edition import spell
from c4reference.notation import write_actions
from c4reference.protocol.fields import required_fields
from c4reference.spec.doubts import doubts

_LONGEST_COMMAND = 6000  # In characters. The command line of Windows takes 8,191.
_LONGEST_LISTED_PRELUDE = 20  # In games. A known-failure list is read by people.
_MAX_SOURCES = 50
# Matches "The engine" or "an engine" but not "the engine.py", and also any quoted text, to skip it.
_THE_ENGINE = re.compile(r'"[^"\n]*"|\b([Tt]he|[Aa]n) engine\b(?![./-]?\w)')


def breach_fields(bug: Bug) -> dict[str, Any]:
    """Return the fields of a `Breach` but its message. A check and an audit share them."""
    step, rule = bug.difference.step, bug.rule
    layout = step.before.game.layout
    lines = []
    for line in step.outcome.state.lines:
        lines.append(tuple((layout.surface(index), *layout.space(index)) for index in line.spaces))
    return {
        "edition": step.case.edition.name,
        "level": "guard" if step.has_illegal_action else "play",
        "rule": rule.id,
        "rule_title": rule.title,
        "rule_text": rule.text,
        "standing": rule.standing,
        "mistake": bug.mistake,
        "symptom": bug.difference.symptom_id,
        "case": _saved_case(step.case),
        "moves": write_actions(step.case.actions),
        "prelude": tuple(map(_saved_case, bug.prelude)),
        "lines": tuple(lines),
    }


def failure_of(
    group: Mapping[Bug, Sequence[Difference]],
    options: CheckOptions,
    replay_arguments: Sequence[str] | None,
) -> Failure:
    """Make one failure from a group of bugs that are one fault, each with its differences.

    The first bug represents the group. `replay_arguments` are what `replay` needs besides the
    games; they are None if no command line can name the engine.
    """
    bug = next(iter(group))
    difference, case = bug.difference, bug.difference.case
    seen: list[Difference] = []
    rules: list[str] = []
    symptoms: list[tuple[str, str]] = []
    entries: list[Known] = []
    for member, differences in group.items():
        seen += differences
        rules += [rule.id for rule in (member.rule, *member.also) if rule.id != bug.rule.id]
        for found in (member.difference, *differences):
            symptoms.append((member.rule.id, found.symptom_id))
        entries += _known_entries(member, differences)
    clue = bug.clue(seen) if len(group) == 1 else None
    finding, hints = " ".join(_findings(bug, clue)), tuple(_hints(bug))
    return Failure(
        **breach_fields(bug),
        rule_link=_rule_link(options.manual_url, case.edition.name, bug.rule.id),
        message=" ".join((finding, *hints)),
        finding=finding,
        step=len(case.actions),
        field=difference.field,
        expected=difference.expected,
        actual=bounded(difference.actual),
        expected_reply=_expected_reply(difference),
        actual_reply=bounded(difference.reply, depth=6),
        request=difference.request.decode(),
        reply=None if difference.line is None else printable(difference.line, 2000),
        stderr=difference.log,
        hints=hints,
        shared=clue,
        also=tuple(dict.fromkeys(rules)),
        symptoms=tuple(dict.fromkeys(symptoms)),
        properties=broken_properties(difference),
        count=len(seen),
        sources=tuple(dict.fromkeys(found.case.source for found in seen))[:_MAX_SOURCES],
        replays=bug.replays,
        reproduced=bug.reproduced,
        seed=options.seed,
        unusual_options=_unusual_options(case),
        command=_replay_command(bug, replay_arguments),
        entries=tuple(entries),
    )


def failure_for_program(failure: Failure, case: Case, driver: DriverTraits) -> Failure:
    """Reword a failure for a driven program, whose author has never seen the protocol."""
    finding = reword_for_program(failure.finding)
    hints = [reword_for_program(hint) for hint in failure.hints]
    if failure.prelude:
        hints.append("It shows in a later game: play the first, and then start another.")
    hints += [printable(hint, 2000) for hint in driver.hints(case)]
    title, text = failure.rule_title, reword_for_program(failure.rule_text)
    if failure.rule == REPLY_RULE:
        title, text = "No crash and no hang", "The program answers every move in time."
    return replace(
        failure,
        subject="program",
        rule_title=title,
        rule_text=text,
        message=" ".join((finding, *hints)),
        finding=finding,
        hints=tuple(hints),
        request="",
        reply=None,
        call=printable(driver.call(case) or "", 20_000, lines=True) or None,
        code=printable(driver.code(case) or "", 20_000, lines=True) or None,
    )


def reword_for_program(text: str) -> str:
    """Replace "the engine" with "the program" in a message, except inside quotes."""

    def reworded(match: re.Match[str]) -> str:
        article = match[1]
        return f"{article.removesuffix('n')} program" if article else match[0]

    return _THE_ENGINE.sub(reworded, text)


def _rule_link(manual_url: str, edition: str, rule: str) -> str:
    page = f"editions/{edition}.html#{rule}"
    return f"{manual_url.rstrip('/')}/{page}" if manual_url else page


def _saved_case(case: Case) -> SavedCase:
    return SavedCase(case.edition.name, dict(case.options), case.actions)


def _unusual_options(case: Case) -> str:
    defaults = case.edition.defaults
    unusual = [name for name, value in case.options.items() if value != defaults[name]]
    return " ".join(f"{name}={spell(case.options[name])}" for name in unusual)


def _findings(bug: Bug, clue: str | None) -> Iterator[str]:
    yield bug.difference.message
    if clue:
        yield f"In the experiments this bug showed {clue}."
    if bug.prelude:
        earlier = counted(len(bug.prelude), "earlier game")
        yield f"It happens only after {earlier}: something leaks from one game into the next."
    if bug.reproduced < bug.replays:
        yield f"It does not always happen: it failed in {bug.reproduced} of {bug.replays} replays."


def _hints(bug: Bug) -> Iterator[str]:
    yield from bug.hints
    if doubt := doubts(bug.difference.edition).get(bug.rule.id):
        yield f"The fault may be the edition's: this rule {doubt.cause}. Run c4spec lint on it."
    if bug.needs_lockstep:
        yield "It passes with --lockstep: the engine loses requests that arrive together."
    elif bug.difference.hint:
        yield bug.difference.hint
    if bug.reproduced < bug.replays:
        yield "Look for randomness, timing or uninitialised memory; the rules need no luck."


def _expected_reply(difference: Difference) -> dict[str, Any]:
    outcome = difference.step.outcome
    if difference.case.expected:
        expected = difference.case.expected[-1]
    elif difference.fields:  # The reader needs the board, whether or not the engine shows one.
        fields = (*required_fields(outcome.state.game.settings), *difference.fields)
        expected = expectation(outcome, tuple(dict.fromkeys(fields)))
    else:
        expected = expectation(outcome)
    return {"ok": expected.ok, "errors": list(expected.errors), "state": expected.state}


def _replay_command(bug: Bug, arguments: Sequence[str] | None) -> str | None:
    if arguments is None:
        return None
    words = ["c4spec", "replay"]
    for case in (*bug.prelude, bug.difference.case):
        words += ["--case", write_case(case)]
    command = command_line([*words, *arguments])
    return printable(command, _LONGEST_COMMAND) if len(command) <= _LONGEST_COMMAND else None


def _known_entries(bug: Bug, seen: Sequence[Difference]) -> list[Known]:
    difference, edition = bug.difference, bug.difference.edition.name
    if bug.reproduced < max(1, bug.replays) or len(bug.prelude) > _LONGEST_LISTED_PRELUDE:
        # No game shows the bug reliably, so list each rule and symptom that was seen instead.
        symptoms = [(likeliest_rule(found).id, found.symptom_id) for found in (difference, *seen)]
        return [Known(edition, rule, symptom) for rule, symptom in dict.fromkeys(symptoms)]
    case, prelude = write_case(difference.case), tuple(map(write_case, bug.prelude))
    return [Known(edition, bug.rule.id, difference.symptom_id, case, prelude, needs=bug.needs)]

"""This module checks that an edition's settings add up to a game that the mechanics can play."""

import re

import msgspec

from c4reference.edition import Edition, Options, spell
from c4reference.errors import InputError, suggest
from c4reference.events import EVENTS_BY_WORD, EventPrefix
from c4reference.game import start_with
from c4reference.mechanics.lines import find_lines
from c4reference.spec.combinations import Problem, problems
from c4reference.spec.setting_paths import dotted


def check_edition(edition: Edition) -> None:
    """Raise an InputError unless the edition is playable with each value of each option."""
    defaults, least = edition.defaults, {}
    _check(edition, defaults, "")
    for name, option in edition.options.items():
        values = option.values
        if type(option.default) is int:
            least[name] = min(values)
        if not isinstance(option.default, str):
            values = min(values), max(values)
        for value in values:
            _check(edition, defaults | {name: value}, f"with {name}={spell(value)}, ")
    _check(edition, defaults | least, "with every number at its least, ")
    _check_event_names(edition)


def _check(edition: Edition, options: Options, condition: str) -> None:
    if problem := _first_problem(edition, options):
        origin = edition.origin_of(*problem.setting.split("."))
        raise InputError(condition + problem.cause, problem.hint, origin.file, origin.line)


def _first_problem(edition: Edition, options: Options) -> Problem | None:
    try:
        settings = edition.settings(options)
    except msgspec.ValidationError as error:
        return _explain_invalid(edition, options, str(error))
    for problem in problems(edition, settings):
        return problem
    if settings.lines.win != "most" and find_lines(start_with(edition, options, settings)):
        return Problem("board.setup", "the set-up holds a line already", "Change it.")
    return None


def _explain_invalid(edition: Edition, options: Options, message: str) -> Problem:
    """Explain msgspec's error. The schema has passed every value that the file writes out.

    So either a setting is missing, or it follows an option that has a value which it cannot take.
    """
    place = re.search(r"at `\$\.([\w.]+)", message)
    path = place[1].split(".") if place else []
    if missing := re.search(r"missing required field `(\w+)`", message):
        name = dotted((*path, missing[1]))
        hint = "Replace the rule that sets it, and do not remove it."
        if edition.bases == ("protocol",):
            hint = "Set it in a rule, or name a whole game to begin from under 'extends'."
        return Problem(name, f"no rule sets {name}", hint)
    name, reason = dotted(path), message.partition(" - at ")[0]
    if followed := edition.options_for(*path):
        values = " or ".join(f"{option}={spell(options[option])}" for option in followed)
        cause = f"{name} cannot follow the option {values}"
        return Problem(name, cause, f"{reason}. Change the option's values.")
    return Problem(name, f"{name} is not valid: {reason}", "Correct it.")


def _check_event_names(edition: Edition) -> None:
    """Check that each event which names a power or a tray names one of the edition's."""
    settings = edition.settings(edition.defaults)
    known = [EventPrefix.POWER.named(kind) for kind in settings.powers]
    known += [EventPrefix.ON.named(tray) for tray in settings.board.surfaces]
    for rule in edition.rules.values():
        unknown = sorted(set[str]().union(*rule.when) - {*EVENTS_BY_WORD, *known})
        if unknown and rule.home == edition.name:
            cause, hint = f"there is no event {unknown[0]!r}", suggest(unknown[0], known)
            raise InputError(cause, hint, rule.origin.file, rule.origin.line)

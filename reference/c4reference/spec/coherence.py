"""This module checks that an edition's settings add up to a game that the mechanics can play.

Each check yields problems, the most basic first, and only the first is reported.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from c4reference.edition import Edition, Options, spell
from c4reference.errors import InputError, suggest
from c4reference.events import EVENTS_BY_WORD, EventPrefix
from c4reference.game import start_with
from c4reference.house_rules import in_force
from c4reference.mechanics.lines import find_lines
from c4reference.names import PLAYERS, column_name, parse_column, parse_space, space_name
from c4reference.settings import Settings
from c4reference.spec.setting_paths import changed_settings, dotted

# Keeping and Power Checkers in a grid each list the settings that they support. Any other is
# refused by name, and so is never silently ignored.
_WORKS_WITH_BOTH = (
    "board.columns board.rows board.surfaces lines.length lines.directions supply moves.drop "
    "turns.first rounds features.player features.copy features.another"
)
_WORKS_WITH_KEEPING = f"{_WORKS_WITH_BOTH} keeping moves.pop draws.repetition faults features.row"
_WORKS_WITH_POWERS = f"{_WORKS_WITH_BOTH} powers supply_of lines.both lines.judged draws.full_board"
_GRID_POWERS = {
    "sinks": ("enters_full",),
    "pops": ("reach", "needs_target", "wins"),
    "again": ("second_wins", "wins"),
}
"""A Power Checker in a grid has one of these effects, and may have only the settings listed."""


class Problem(NamedTuple):
    """A problem has the dotted name of the setting at fault, the cause and a hint."""

    setting: str
    cause: str
    hint: str


def check_edition(edition: Edition) -> None:
    """Raise an InputError unless the edition is playable with each value of each option."""
    defaults, smallest_numbers = edition.defaults, {}
    _check(edition, defaults, "")
    for name, option in edition.options.items():
        values = option.values
        if type(option.default) is int:
            smallest_numbers[name] = min(values)
        if not isinstance(option.default, str):
            values = min(values), max(values)
        for value in values:
            _check(edition, defaults | {name: value}, f"with {name}={spell(value)}, ")
    _check(edition, defaults | smallest_numbers, "with every number at its least, ")
    _check_event_names(edition)


def _check(edition: Edition, options: Options, condition: str) -> None:
    if problem := next(_problems(edition, options), None):
        origin = edition.origin_of(*problem.setting.split("."))
        raise InputError(condition + problem.cause, problem.hint, origin.file, origin.line)


def _problems(edition: Edition, options: Options) -> Iterator[Problem]:
    try:
        settings = edition.settings(options)
    except msgspec.ValidationError as error:
        yield _explain_invalid(edition, options, str(error))
        return
    yield from _basic_problems(settings)
    yield from _keeping_problems(settings)
    yield from _house_rule_problems(settings)
    yield from _supply_problems(settings)
    yield from _closed_space_problems(settings)
    if settings.on_trays:
        yield from _tray_problems(settings)
    else:
        yield from _grid_problems(settings)
        yield from _feature_problems(edition, settings)
        yield from _set_up_problems(settings)
    yield from _power_problems(settings)
    if settings.lines.win != "most" and find_lines(start_with(edition, options, settings)):
        yield Problem("board.setup", "the set-up holds a line already", "Change it.")


def _explain_invalid(edition: Edition, options: Options, message: str) -> Problem:
    """Turn msgspec's error into a Problem. Each literal value has passed the schema already.

    So either a setting is missing, or it follows an option with a value that is invalid for it.
    """
    place = re.search(r"at `\$\.([\w.]+)", message)  # "... - at `$.board.rows`"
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


def _basic_problems(settings: Settings) -> Iterator[Problem]:
    moves, rounds = settings.moves, settings.rounds
    ways_to_move = moves.drop + moves.place + moves.launch
    cause = "a game needs exactly one of drop, place and launch"
    if ways_to_move == 0:
        yield Problem("moves", cause, "Set one.")
    if ways_to_move > 1:
        yield Problem("moves", cause, "Replace the rule that sets one, and set that one to false.")
    if not any(settings.supply.values()):
        yield Problem("supply", "the players have no pieces", "Give the supply at least one.")
    if rounds.target and rounds.best_of:
        hint = "Replace the rule that sets one of them, and set it to null."
        yield Problem("rounds", "target and best_of exclude each other", hint)
    if rounds.best_of and any(tray.points > 1 for tray in settings.board.surfaces.values()):
        yield Problem("rounds", "best_of counts games, not points", "Use target.")


def _keeping_problems(settings: Settings) -> Iterator[Problem]:
    if settings.keeping.target is None:
        for name in changed_settings(settings.keeping, "keeping."):
            yield Problem(name, f"{name} needs keeping.target", "Set that too.")
        return
    if not (settings.moves.drop and settings.moves.pop):
        yield Problem("keeping", "keeping.target needs moves.drop and moves.pop", "Set both.")
    yield from _unsupported(settings, "keeping.target", _WORKS_WITH_KEEPING)
    half = (settings.board.columns * settings.board.rows + 1) // 2
    if any(isinstance(count, int) and count < half for count in settings.supply.values()):
        yield Problem("supply", "the supply is too small to fill the grid", "Make it 'half'.")


def _unsupported(settings: Settings, mechanic: str, supported: str) -> Iterator[Problem]:
    prefixes = tuple(f"{name}." for name in supported.split())
    for name in changed_settings(settings):
        if not f"{name}.".startswith(prefixes):
            cause = f"{name} cannot be combined with {mechanic}"
            yield Problem(name, cause, "Leave one of them out.")


def _house_rule_problems(settings: Settings) -> Iterator[Problem]:
    for rule in in_force(settings):
        for other in filter(settings.has, rule.excludes):
            hint = "Leave one of them out. The manual's House rules has the list."
            yield Problem(rule.setting, f"{rule.setting} cannot be combined with {other}", hint)
    rounds = settings.rounds
    if rounds.lead > 1 and not settings.has_rounds:
        cause = "rounds.lead needs rounds.best_of or rounds.target"
        yield Problem("rounds.lead", cause, "Extend an edition that plays a match.")
    if rounds.starter != "alternate" and not (settings.has_rounds or settings.features.release):
        cause = "rounds.starter needs rounds.best_of, rounds.target or features.release"
        yield Problem("rounds.starter", cause, "Extend an edition that has a next game.")


def _supply_problems(settings: Settings) -> Iterator[Problem]:
    for player in PLAYERS:
        name, pieces = f"supply_of.{player}", settings.pieces_of(player)
        if pieces == settings.supply:
            continue
        for kind in pieces.keys() - settings.supply.keys():
            cause = f"{name} names {kind!r}, which is not in the supply"
            yield Problem(name, cause, suggest(kind, settings.supply))
        if not any(pieces.values()):
            yield Problem(name, f"{name} leaves {player} no pieces", "Give at least one.")
        if settings.on_trays and "unlimited" in pieces.values():
            yield Problem(name, "checkers cannot be unlimited", "Give a number.")


def _closed_space_problems(settings: Settings) -> Iterator[Problem]:
    """Check that barred columns and blocked spaces are on the grid, and leave a move."""
    board, barred = settings.board, settings.turns.barred
    if not board.blocked and not barred:
        return
    columns = [column_name(column) for column in range(board.columns)]
    for name in barred:
        if name not in columns:
            cause = f"turns.barred names column {name}, which is off the grid"
            yield Problem("turns.barred", cause, f"The columns are a to {columns[-1]}.")

    spaces, free = set(), set()
    for column, name in enumerate(columns):
        names = [space_name((column, row)) for row in range(board.rows)]
        spaces.update(names)
        free.update(names[len(board.setup.get(name, "")) :])
    for name in board.blocked:
        if name not in spaces:
            hint = f"The spaces are a1 to {columns[-1]}{board.rows}."
            cause = f"board.blocked names {name}, which is off the grid"
            yield Problem("board.blocked", cause, hint)
        elif name not in free:
            cause = f"board.blocked and board.setup both name {name}"
            yield Problem("board.blocked", cause, "Take it out of one of them.")

    open_columns = {columns[parse_space(name)[0]] for name in free - set(board.blocked)}
    if board.blocked and not open_columns:
        yield Problem("board.blocked", "board.blocked leaves no free space", "Shorten it.")
    if barred and open_columns <= set(barred):
        yield Problem("turns.barred", "turns.barred leaves no first move", "Shorten it.")


def _grid_problems(settings: Settings) -> Iterator[Problem]:
    clears = any(power.clears for power in settings.powers.values())
    for name, is_set, purpose in (
        ("powers", clears, "powers that clear spaces are for trays"),
        ("board.surfaces", len(settings.board.surfaces) > 1, "board.surfaces names several trays"),
        ("moves.settle", settings.moves.settle, "moves.settle is for a checker that lies loose"),
        ("moves.call", settings.moves.call, "moves.call is for a line of checkers"),
        ("turns.order", settings.has("turns.order"), "turns.order: free is for launching"),
        ("turns.teams", settings.has("turns.teams"), "turns.teams share a launcher"),
        ("lines.win", settings.lines.win == "call", "lines.win: call is for launched checkers"),
    ):
        if is_set:
            hint = "Leave it out, or extend one of the launcher editions."
            yield Problem(name, f"{purpose}, and this edition has discs in a grid", hint)
    if len(settings.supply) > 1 and not settings.powers:
        plain, other, *_ = settings.supply
        cause = f"supply names {other!r}, and a plain grid has one kind of piece"
        hint = f"To change their number, replace the rule that sets supply.{plain}."
        yield Problem(f"supply.{other}", f"{cause}, which is {plain!r}", hint)


def _feature_problems(edition: Edition, settings: Settings) -> Iterator[Problem]:
    moves, features = settings.moves, settings.features
    if (moves.pop or features.row) and not moves.drop:
        yield Problem("moves", "pop and the row feature need drop", "Remove their rules.")

    single_game_features = [name for name in ("undo", "release") if name in settings.feature_names]
    if single_game_features and (moves.pop or settings.has_rounds):
        names = " and ".join(f"features.{name}" for name in single_game_features)
        hint = _how_to_remove(edition, *single_game_features)
        if moves.pop:
            yield Problem("moves.pop", f"pops cannot be combined with {names}", hint)
        yield Problem("rounds", f"rounds cannot be combined with {names}", hint)

    if moves.swap and (moves.pop or not moves.drop):
        yield Problem("moves.swap", "a swap needs a game of drops alone", "Remove its rule.")
    if moves.swap and features.undo:
        yield Problem("moves.swap", "a swap cannot be undone", _how_to_remove(edition, "undo"))

    hint = "Take it out of 'features'."
    for name in ("load", "redo", "suggest"):
        if name in settings.feature_names and not moves.drop:
            yield Problem(f"features.{name}", f"{name} needs drop", hint)
    if features.redo and not features.undo:
        yield Problem("features.redo", "redo needs undo", hint)
    if features.load and (settings.has_rounds or moves.pop or moves.swap):
        yield Problem("features.load", "load does not go with rounds, pops or swaps", hint)


def _how_to_remove(edition: Edition, *features: str) -> str:
    rules = [edition.owner("features", name) for name in features]
    return f"Add 'removes: [{', '.join(rule.id for rule in rules if rule)}]'."


def _set_up_problems(settings: Settings) -> Iterator[Problem]:
    board = settings.board
    for column, discs in board.setup.items():
        if not re.fullmatch("a?[a-z]", column) or parse_column(column) >= board.columns:
            cause = f"the set-up's column {column} is off the grid"
            yield Problem("board.setup", cause, "Move it.")
        if len(discs) > board.rows:
            yield Problem("board.setup", f"the set-up overfills column {column}", "Shorten it.")
    if sum(map(len, board.setup.values())) >= board.columns * board.rows:
        yield Problem("board.setup", "the set-up leaves no free space", "Shorten it.")


def _tray_problems(settings: Settings) -> Iterator[Problem]:
    if not settings.board.surfaces:
        yield Problem("moves", "launched checkers need a tray", "Name one under board.surfaces.")
    features = [name for name in settings.feature_names if name not in ("copy", "another")]
    for name in ("moves.pop", "board.setup", *[f"features.{feature}" for feature in features]):
        if settings.has(name):
            hint = "Leave it out, or extend an edition with a grid."
            yield Problem(name, f"{name} is for discs in a grid, and this edition has trays", hint)
    if "unlimited" in settings.supply.values():
        yield Problem("supply", "checkers cannot be unlimited", "Give a number.")
    if settings.lines.win == "call" and not settings.moves.call:
        yield Problem("lines.win", "lines win by a call, but nobody can call", "Set moves.call.")
    for kind, power in settings.powers.items():
        if not power.clears and not power.again:
            yield Problem(f"powers.{kind}", f"{kind} does nothing", "Set clears or again.")
        if power.needs_choice and settings.board.columns * settings.board.rows == 1:
            yield Problem(f"powers.{kind}", f"{kind} has no space to choose", "Enlarge the tray.")


def _power_problems(settings: Settings) -> Iterator[Problem]:
    for kind, power in settings.powers.items():
        name, given = dotted(("powers", kind)), list(changed_settings(power))
        if kind not in settings.supply:
            hint = f"Set 'supply: {{{kind}: 1}}' too."
            yield Problem(name, f"nobody has a checker of the kind {kind}", hint)
        effect = next((effect for effect in _GRID_POWERS if effect in given), None)
        if settings.on_trays:
            for key in given:
                if key not in ("clears", "again"):
                    yield Problem(name, f"{name}.{key} needs a grid", "Set clears or again.")
        elif effect is None:
            yield Problem(name, f"{kind} does nothing", "In a grid, set sinks, pops or again.")
        else:
            for key in given:
                if key != effect and key not in _GRID_POWERS[effect]:
                    cause = f"{name}.{key} cannot be combined with {name}.{effect}"
                    yield Problem(name, cause, "Leave one of them out.")
    if settings.powers and next(iter(settings.supply)) in settings.powers:
        yield Problem("powers", "the supply's first kind must have no power", "Add a kind for it.")
    if settings.powers and not settings.on_trays:
        yield from _unsupported(settings, "powers", _WORKS_WITH_POWERS)
        yield from _grid_power_supply_problems(settings)


def _grid_power_supply_problems(settings: Settings) -> Iterator[Problem]:
    if settings.draws.full_board == "claim":
        cause = "draws.full_board: claim cannot be combined with powers"
        yield Problem("draws.full_board", cause, "Make it 'draw'.")
    for player in PLAYERS:
        for number, (kind, count) in enumerate(settings.pieces_of(player).items()):
            name = "supply" if count == settings.supply[kind] else "supply_of"
            if number == 0 and count != "unlimited":
                cause = f"a limited supply of {kind} cannot be combined with powers in a grid"
                yield Problem(name, cause, "Make it 'unlimited'.")
            if number > 0 and (kind not in settings.powers or not isinstance(count, int)):
                cause = f"{kind} is a second kind of disc, so it needs a power and a number"
                yield Problem(name, cause, "Give it both, or take it out of the supply.")

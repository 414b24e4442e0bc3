"""Write the words under an example's picture. They use no name that only a program would know."""

from c4conformance.case import Case, Trace
from c4conformance.families import family_of
from c4conformance.present.drawing.facts import fact
from c4conformance.present.explaining import narration
from c4conformance.present.explaining.move import Move
from c4conformance.present.manual.book_order import notable_ruling_options
from c4conformance.text import counted, listed
from c4reference.actions import Player, teammate_name
from c4reference.edition import Example, Option, spell
from c4reference.game import start
from c4reference.model import State
from c4reference.protocol import fields
from c4reference.protocol.field import Field

_FACTS = (fields.LEGAL, fields.SUPPLY, fields.REMOVED, fields.LAUNCHER, fields.ROUND)
"""The caption states these fields if an example expects them, as nothing else shows them."""


def describe_step(case: Case, trace: Trace, number: int, example: Example) -> tuple[str, str]:
    """Return what was done in a move of an example (nothing, for 0), and what came of it."""
    state = trace[number].state
    action, outcome = "", narration.describe_state(state)
    if number:
        move = Move.at(case.actions, trace, number)
        action, outcome = narration.describe_action(move), narration.describe_outcome(move)
    facts = [_field_text(field, state, example) for field in _FACTS if field.name in example.expect]
    return action, " ".join((outcome, *facts))


def describe_options(case: Case, example: Example) -> str:
    """Say how an example's game differs from the usual one, and which rulings it rests on."""
    sentences = []
    for name, option in case.edition.options.items():
        value = spell(case.options[name])
        # The text for a value answers the option's own text, so give the two together.
        topic = option.text.rstrip(".") or "One choice"
        reading = option.readings.get(value, f"{value}.")
        answer = reading[:1].lower() + reading[1:]
        if case.options[name] == option.default:
            if name in example.options and name in notable_ruling_options(case.edition):
                sentences.append(f"{topic}: by our ruling, {answer}")
        elif value not in option.readings and (effect := _describe_effect(option, case)):
            sentences.append(f"In this game, {effect}.")
        else:
            sentences.append(f"{topic}: in this game, {answer}")
    return " ".join(dict.fromkeys(sentences))


def pieces_each(first: State) -> str:
    """Say what each player starts with, as in "21 discs"."""
    red, yellow = _pieces_of(first, "red"), _pieces_of(first, "yellow")
    return red if red == yellow else f"{red} (red), or {yellow} (yellow)"


def _pieces_of(first: State, player: Player) -> str:
    game = first.game
    noun = family_of(game.settings).piece
    plain, powers = 0.0, []
    for kind, count in zip(game.kinds, first.side(player).supply, strict=True):
        if kind not in game.settings.powers:
            plain += count
        elif count:
            powers.append(f"{count} {game.edition.kind_name(kind)}")
    is_unlimited = plain == float("inf")
    return listed([f"unlimited {noun}s" if is_unlimited else counted(int(plain), noun), *powers])


def _field_text(field: Field, state: State, example: Example) -> str:
    """Give the value of a field, or the part of it that the example expects."""
    value, expected = field.read(state), example.expect[field.name]
    if field is fields.LAUNCHER:
        holders = [f"{player}'s {teammate_name(value[player])}" for player in expected]
        return f"Next to launch: {listed(holders)}."
    if field is not fields.SUPPLY:
        return f"{field.title}: {fact(field.name, value)}."
    counts = []
    for player, kinds in expected.items():
        for kind in kinds:
            name = f" {state.game.edition.kind_name(kind)}" if len(state.game.kinds) > 1 else ""
            counts.append(f"{player} {value[player].get(kind, 'unlimited')}{name}")
    return f"{field.title}: {', '.join(counts)}."


def _describe_effect(option: Option, case: Case) -> str | None:
    """Describe an option's effect, as in "the board is ...", if its setting has a phrase here."""
    first, value = start(case.edition, **case.options), case.options[option.name]
    settings = first.game.settings
    match case.edition.following(option.name)[0]:
        case ("supply" | "supply_of", *_):
            return f"the players each have {pieces_each(first)}"
        case ("board", "columns" | "rows"):
            return f"the board is {family_of(settings).describe_board(settings)}"
        case ("lines", "length"):
            return f"a line is {family_of(settings).describe_line(settings)}"
        case ("turns", "first"):
            return f"{value} starts"
        case ("turns", "teams", player):
            return f"{player} is a team of {value}"
        case ("rounds", "best_of"):
            return f"the match is the best of {value}"
    return None

"""Explain a game step by step. The terminal, the page and the board only lay these steps out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from msgspec import Struct

from c4conformance.case import Trace
from c4conformance.present.drawing.moves import game_pictures, move_picture
from c4conformance.present.drawing.picture import Picture
from c4conformance.present.explaining import narration, rulings
from c4conformance.present.explaining.deciding import deciding_rules, rules_behind
from c4conformance.present.explaining.move import Move
from c4conformance.present.explaining.positions import Scenario
from c4conformance.present.reports.wording import STANDINGS
from c4conformance.text import listed
from c4reference.actions import Action
from c4reference.edition import Edition, Option, Rule, Value, spell
from c4reference.errors import InputError
from c4reference.game import apply

MAX_ACTIONS = 500
"""Longer games are rejected, since a game is replayed once for each alternative to a ruling."""


class Citation(Struct, frozen=True):
    """A Citation is a rule as an explanation quotes it."""

    rule: Rule
    standing: str
    """This is a label such as "official rule", or "official rule in Classic" if inherited."""
    text: str
    """This is the rule's text, followed by a note on each option that is not at its default."""


class Alternative(Struct, frozen=True):
    """An Alternative is a move's result under another reading: another value of the option."""

    setting: str
    """This holds the option and its values, as in `line_check=before_power` or `columns=6 to 8`."""
    value: Value
    """This is the first of those values."""
    reading: str
    words: str
    picture: Picture | None
    """This is None if the move does the same as it did."""


class Ruling(Struct, frozen=True):
    """A Ruling is a choice of ours that decided a move."""

    citation: Citation
    option: str
    setting: str
    reading: str
    why: str
    alternatives: tuple[Alternative, ...]


class ExplainedStep(Struct, frozen=True):
    """An ExplainedStep is the explanation of one move or, with the number 0, of the start."""

    number: int
    action: str
    words: str
    """This says what came of the action."""
    is_refused: bool
    ends_round: bool
    picture: Picture
    rules: tuple[Citation, ...]
    rulings: tuple[Ruling, ...]


class Explanation:
    """An Explanation plays a game on the reference, and again under each alternative reading.

    `set_actions` plays only the actions that are new, so the board page can call it on every tap.
    """

    def __init__(self, scenario: Scenario, editions: Mapping[str, Edition]) -> None:
        self.scenario = scenario.with_actions(())
        self.trace: Trace = [scenario.opening()]
        self._editions = editions
        self._pictures = game_pictures((), self.trace)
        self._replays: defaultdict[str, dict[Value, Trace]] = defaultdict(dict)
        for option, _ in rulings.ruled_options(scenario.case.edition):
            for value in option.values:
                if value != scenario.case.options[option.name]:
                    with suppress(InputError):  # The value conflicts with another option.
                        opening = scenario.with_options({option.name: value}).opening()
                        self._replays[option.name][value] = [opening]
        self.set_actions(scenario.case.actions)

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.scenario.case.actions

    @property
    def ending(self) -> str:
        """Say how the game stands after its last move."""
        return narration.describe_state(self.trace[-1].state)

    def set_actions(self, actions: Sequence[Action]) -> None:
        """Replace the game's actions, reusing the outcomes of those that both lists start with."""
        if len(actions) > MAX_ACTIONS:
            cause = f"the game is longer than the limit of {MAX_ACTIONS} actions"
            raise InputError(cause, "Explain one round at a time.")
        prefix_length = 0
        for new, old in zip(actions, self.actions, strict=False):
            if new != old:
                break
            prefix_length += 1
        self.scenario = self.scenario.with_actions(actions)

        traces = [self.trace]
        for replays in self._replays.values():
            traces += replays.values()
        for trace in traces:
            del trace[prefix_length + 1 :]
            for action in actions[prefix_length:]:
                trace.append(apply(trace[-1].state, action))
        del self._pictures[prefix_length + 1 :]
        for number in range(prefix_length + 1, len(self.trace)):
            self._pictures.append(self._picture_of(self.trace, number))

    def steps(self) -> list[ExplainedStep]:
        return [self.step(number) for number in range(len(self.trace))]

    def step(self, number: int) -> ExplainedStep:
        """Explain the move of this number, or the start."""
        outcome = self.trace[number]
        if number:
            move = Move.at(self.actions, self.trace, number)
            action, rules = narration.describe_action(move), deciding_rules(move)
            was_over = move.before.round_result is not None
        else:
            action = "The position is set up." if self.scenario.position else "The game is set up."
            rules, was_over = rules_behind(outcome), False
        return ExplainedStep(
            number,
            action,
            self._describe_step(self.trace, number),
            is_refused=not outcome.ok,
            ends_round=outcome.state.round_result is not None and not was_over,
            picture=self._pictures[number],
            rules=tuple(map(self._cite, rules)),
            rulings=tuple(self._rulings(number)),
        )

    def _describe_step(self, trace: Trace, number: int) -> str:
        if number == 0:
            lines = narration.describe_lines(trace[0])
            return " ".join((*lines, narration.describe_state(trace[0].state)))
        return narration.describe_outcome(Move.at(self.actions, trace, number))

    def _picture_of(self, trace: Trace, number: int) -> Picture:
        if number == 0:
            return game_pictures((), trace)[0]
        before, action = trace[number - 1].state, self.actions[number - 1]
        return move_picture(before, action, trace[number], self._pictures[number - 1])

    def _cite(self, rule: Rule) -> Citation:
        case = self.scenario.case
        standing = STANDINGS[rule.standing]
        # An inherited rule is official only in its home: the edition whose file defines it.
        is_inherited = rule.home in self._editions and rule.home != case.edition.name
        if is_inherited and rule.standing != "convention":
            standing += f" in {self._editions[rule.home].title}"
        text = rule.text
        for name in rule.options:
            option, value = case.edition.options[name], spell(case.options[name])
            if case.options[name] != option.default:
                text += f" This game has {name}={value}. {option.readings.get(value, '')}"
        return Citation(rule, standing, text.strip())

    def _rulings(self, number: int) -> Iterator[Ruling]:
        case = self.scenario.case
        for option, rule in rulings.ruled_options(case.edition):
            played, replays = case.options[option.name], self._replays[option.name]
            if groups := rulings.other_readings(number, played, self.trace, replays):
                yield Ruling(
                    self._cite(rule),
                    option.name,
                    f"{option.name}={spell(played)}",
                    option.readings.get(spell(played), option.text),
                    option.ruling or rule.reason or "",
                    tuple(self._alternative(number, option, values) for values in groups),
                )

    def _alternative(self, number: int, option: Option, values: list[Value]) -> Alternative:
        """Describe a move under some values of an option, which all make it go the same way."""
        setting = f"{option.name}={_list_values(values)}"
        reading = " ".join(option.readings.get(spell(value), "") for value in values).strip()
        replay = self._replays[option.name][values[0]]
        if rulings.agree(self.trace[number], replay[number]):
            return Alternative(setting, values[0], reading, "The same.", None)

        words = self._describe_step(replay, number)
        if replay[number].ok and not self.trace[number].ok:
            words = f"It is allowed. {words}"
        if refused := rulings.first_refused(self.trace, replay, after=number):
            words += f" Move {refused} could not then be played."
        elif number < len(self.actions):
            words += f" After the last move: {narration.describe_state(replay[-1].state)}"
        return Alternative(setting, values[0], reading, words, self._picture_of(replay, number))


def _list_values(values: Sequence[Value]) -> str:
    """List an option's values, with a run of numbers as a range."""
    numbers = sorted(value for value in values if type(value) is int)
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]} to {numbers[-1]}"
    return listed([spell(value) for value in numbers or values], "or")

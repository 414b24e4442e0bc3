"""Write an explanation: in a terminal, or as one web page that needs no other file."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from markupsafe import Markup
from rich.console import Console

from c4conformance.present.drawing.moves import trays_in_use
from c4conformance.present.drawing.text import move_text
from c4conformance.present.explaining.positions import write_scenario
from c4conformance.present.explaining.steps import Citation, ExplainedStep, Explanation, Ruling
from c4conformance.present.reports.console import say, show
from c4conformance.present.reports.rendering import rendered

GENERATOR = Markup('<meta name="generator" content="c4spec explain">')
"""This tag identifies a page that the command wrote, and may therefore replace."""
_INDENT = 5
"""The margin that holds a move's number is this many characters wide."""


def explanation_page(explanation: Explanation, reach: str = "") -> str:
    """Write the page. `reach` says whether a game can reach the position, if one was set up."""
    scenario = explanation.scenario
    script = files(__package__).joinpath("stepper.js").read_text(encoding="utf-8")
    return rendered(
        "explanation.html.jinja",
        __package__,
        generator=GENERATOR,
        edition=scenario.case.edition,
        game=write_scenario(scenario),
        steps=explanation.steps(),
        ending=explanation.ending,
        reach=reach,
        trays=set() if scenario.position else trays_in_use(scenario.case, scenario.first_state()),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def print_explanation(out: Console, explanation: Explanation, reach: str = "") -> None:
    """Print an explanation. Only the last move, which the user is asking about, is in full."""
    edition, steps = explanation.scenario.case.edition, explanation.steps()
    say(out, edition.title, "bold")
    say(out, write_scenario(explanation.scenario), "dim")
    if edition.provisional:
        say(out, f"Provisional: {edition.provisional}")
    if reach:
        say(out, reach)
    out.print()
    first_shown = 0 if explanation.scenario.position else 1  # Skip the usual empty start.
    for step in steps[first_shown:-1]:
        _print_move(out, step)
        for standing in dict.fromkeys(cited.standing for cited in step.rules):
            ids = ", ".join(cited.rule.id for cited in step.rules if cited.standing == standing)
            say(out, f"{standing}: {ids}", "dim", indent=_INDENT)
        if step.rulings or step.picture.cleared or step.ends_round or step.number == 0:
            _print_board(out, step)

    _print_move(out, steps[-1])
    _print_board(out, steps[-1])
    for cited in steps[-1].rules:
        say(out, _heading(cited), "bold", indent=_INDENT)
        say(out, cited.text, indent=_INDENT + 2)

    for step in steps:
        for ruling in step.rulings:
            _print_ruling(out, step, ruling)
    out.print()
    say(out, explanation.ending, "bold")
    say(out, f"For a rule's source and examples: c4spec rules {edition.name} RULE", "dim")


def _print_move(out: Console, step: ExplainedStep) -> None:
    style = "red" if step.is_refused else ""
    label = f"{step.number}." if step.number else " "
    say(out, f"{step.action} {step.words}", style, label, label_width=_INDENT)


def _heading(cited: Citation) -> str:
    return f"{cited.rule.id} ({cited.standing}): {cited.rule.title}"


def _print_board(out: Console, step: ExplainedStep) -> None:
    board, key = move_text(step.picture, out.width - _INDENT)
    out.print()
    show(out, board, indent=_INDENT)
    if key:
        say(out, " ".join(key), "dim", indent=_INDENT)
    out.print()


def _print_ruling(out: Console, step: ExplainedStep, ruling: Ruling) -> None:
    out.print()
    what = f"move {step.number}" if step.number else "the set-up"
    say(out, f"A ruling decided {what}", "bold yellow")
    say(out, _heading(ruling.citation), "bold", indent=2)
    say(out, ruling.why, indent=2)
    say(out, f"As played, {ruling.setting}: {step.words}", indent=2)
    say(out, ruling.reading, "dim", indent=4)
    for alternative in ruling.alternatives:
        say(out, f"Under {alternative.setting}: {alternative.words}", "bold", indent=2)
        if alternative.reading:
            say(out, alternative.reading, "dim", indent=4)

"""This module tells from a file's source which driver suits it. It runs none of the code."""

import re

from c4conformance.subjects.drivers.code import naming
from c4conformance.subjects.drivers.code.languages import JAVASCRIPT
from c4conformance.subjects.drivers.code.launching import ProgramFile
from c4conformance.subjects.drivers.code.source_text import names_in, parameters_of
from c4reference.errors import InputError

_CLICKS = re.compile(
    r"addEventListener|onclick|onClick|\.click\(|\.on\(|MouseListener|MouseAdapter|ActionListener"
    r"|MOUSEBUTTON|\.bind\(|setOn(Action|Mouse)"
)
_EVENT = re.compile(r"(?i)\w*(event|evt)\w*( \w+)?|e|ev")  # As in `evt` or `MouseEvent e`.
_READS_INPUT = re.compile(r"\binput\(|\breadline\b|\bstdin\b|System\.in\b|prompt-sync")
_NOT_A_WIN_TEST = re.compile(r"(?i)connect_?(4|four)$|announce|declare")
_PROTOCOL = re.compile(r"""["']hello["']""")


def kind_of_source(target: str) -> str:
    """Return "object" or "win-test" for `FILE[:NAME]`.

    Raises InputError, saying how to check it instead, for a program that suits neither.
    """
    file = ProgramFile(target)
    name = file.name.rpartition(".")[2]
    if file.is_compiled:
        return "win-test" if name[:1].islower() else "object"
    if name:
        is_function = name in file.functions and not name[0].isupper()
        is_factory = name in naming.FACTORY or (name in naming.MOVE and name not in naming.WIN)
        return "win-test" if is_function and not is_factory else "object"
    if _PROTOCOL.search(file.text) and "editions" in file.text:
        hint = f"End the command with -- {file.command}."
        raise InputError(f"the file {file} seems to speak the protocol itself", hint)
    if not _has_move_function(file) and len(win_tests_in(file.functions)) == 1:
        return "win-test"
    refuse_if_interactive(file)
    return "object"


def win_tests_in(functions: dict[str, str]) -> list[str]:
    """Return the functions that may be a whole win test: none of the others calls them."""
    tests = [n for n in functions if n in naming.WIN and n not in naming.UNSAFE and n[0].islower()]
    tests = [name for name in tests if not _NOT_A_WIN_TEST.match(name)]
    tests = tests or [name for name in functions if name in naming.END or name in naming.CHECK]
    helpers: set[str] = set()
    for name in tests:
        helpers |= names_in(functions[name]) - {name}
    outer = [name for name in tests if name not in helpers]
    return [name for name in outer if name in naming.PLAIN_WIN] or outer


def refuse_if_interactive(file: ProgramFile) -> None:
    """Raise an error that suggests another driver, if moves come only from clicks or stdin."""
    if _has_move_function(file):
        return
    extra_hint = ""
    for name in win_tests_in(file.functions)[:1]:
        extra_hint = f" To check its win test alone, use --as win-test -- {file.path}:{name}."
    if _CLICKS.search(file.text):
        hint = "Move the rules into a method that takes a column."
        if file.language is JAVASCRIPT:
            hint = "Check the page that loads it, with --as page."
        raise InputError(f"the rules of {file.path} are in its click handlers", hint + extra_hint)
    if _READS_INPUT.search(file.text):
        hint = f"Check it as a console game, with --as console -- {file.command}."
        raise InputError(
            f"the game in {file.path} reads its moves from a player", hint + extra_hint
        )


def other_driver_hint(file: ProgramFile) -> str:
    """Return a sentence on how else a program could be checked, to follow a hint."""
    if _READS_INPUT.search(file.text):
        return f" Or check it as a console game: --as console -- {file.command}."
    if file.language is JAVASCRIPT and "document" in names_in(file.text):
        return " Or check the page that loads it, with --as page."
    return ""


def _has_move_function(file: ProgramFile) -> bool:
    """Say whether some function is named like a move, and takes something other than an event."""
    for name, source in file.functions.items():
        is_other = name in naming.WIN or name in naming.QUERY or name in naming.UNSAFE
        if name in naming.MOVE and not is_other:
            taken = [text for text in parameters_of(source) if text and not _EVENT.fullmatch(text)]
            if naming.takes_column(taken) or (taken and not naming.waits_for_input(source)):
                return True
    return False

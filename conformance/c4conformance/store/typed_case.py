"""Read a game that is typed on a command line: a case, digits, or a solver's link."""

import re
from collections.abc import Iterable, Mapping

from c4conformance.case import Case, parse_case
from c4conformance.store.moves import MoveParser
from c4conformance.text import printable
from c4reference.actions import PLAYERS, Action, Drop
from c4reference.edition import Edition
from c4reference.errors import InputError
from c4reference.game import start
from c4reference.model import Game
from c4reference.spec.loader import edition_names

_LINK = re.compile(r"\S*[?&]pos=|\w+://", re.IGNORECASE)


def read_typed_case(
    text: str,
    editions: Mapping[str, Edition],
    name: str | None = None,
    pins: Iterable[str] = (),
    base: int = 1,
) -> Case:
    """Parse the game. `name` is its edition if it names none, and `pins` are NAME=VALUE options."""
    # Split the edition and options from the moves. Links and launches have colons of their own.
    text = text.strip()
    head, colon, moves = text.partition(":")
    first = next(iter(head.split()), "")
    if first not in editions and (not colon or _LINK.match(text)):
        head, moves = "", text
    elif first in PLAYERS and first not in editions:
        hint = "Put its name and a colon before the actions. c4spec rules lists the editions."
        raise InputError("a game on trays starts with its edition", hint)
    elif not colon and not all("=" in word for word in head.split()[1:]):
        raise InputError("a colon must follow the edition", f"Write '{first}: ACTIONS'.")

    # A game that names no edition has the one that --spec added, or else Classic.
    custom = [edition for edition in editions if edition not in edition_names()]
    if not (head or name) and len(custom) > 1:
        hint = f"Name one, as in '{custom[0]}: ACTIONS'."
        raise InputError("--spec adds several editions, and the game names none", hint)
    head = " ".join((head.strip() or name or next(iter(custom), "classic"), *pins))

    moves = moves.strip()
    if not (moves[:1].isdigit() or _LINK.match(moves)):
        return parse_case(f"{head}: {moves}", editions)
    case = parse_case(f"{head}:", editions)
    return case.with_actions(_drops(moves, start(case.edition, **case.options).game, base))


def _drops(text: str, game: Game, base: int) -> tuple[Action, ...]:
    """Parse digits, or a link, as drops. `base` is the number of the leftmost column."""
    if Drop.type not in game.action_types:
        hint = f"Write its actions as c4spec rules {game.edition.name} RULE shows them."
        raise InputError(f"digits are drops, and {game.edition.name} has none", hint)
    if _LINK.match(text) and not re.fullmatch(r"\S*[?&]pos=[0-9]*([&#]\S*)?", text, re.IGNORECASE):
        raise InputError("the link holds no game", "It must have the moves as digits: ?pos=4453.")
    # In a file a game may end in a score, but a typed `44 5` is as likely to be three moves.
    number = "[0-9]" if game.layout.columns < 10 else "[0-9]{1,2}"
    is_columns = re.fullmatch(rf"[0-9]+|{number}([\s,;]+{number})+|[0-9](-[0-9]){{2,}}", text)
    if not (is_columns or _LINK.match(text)):
        hint = "Write the columns alone, all together or all apart: 4453, or 4 4 5 3."
        raise InputError(f"{printable(text, 40)!r} is not a string of columns", hint)
    moves = MoveParser(game.layout, base).parse(" ".join(re.split(r"[\s,;]+", text)))
    if 0 in moves.numbers and (base or moves.notation == "links"):
        hint = "Columns count from 1. Add one to each digit, or give explain or perft --base 0."
        raise InputError("there is no column 0", hint)
    return moves.to_actions(base)

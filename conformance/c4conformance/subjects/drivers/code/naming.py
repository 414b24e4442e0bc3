"""This module says what a function or a parameter is likely to be, to judge by its name.

Each pattern is matched against a name in snake case, so `checkWin` is read as `check_win`.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from c4conformance.store.dialect import Role
from c4conformance.subjects.drivers.code.host import Parameter
from c4conformance.subjects.drivers.code.source_text import unmangled


@lru_cache(maxsize=4096)
def snake_case(name: str) -> str:
    last = re.split(r"[.\[]", name)[-1]
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", unmangled(last))
    return re.sub(r"[\W_]+", "_", spaced.lower()).strip("_")


class Names:
    """A set of names is given by a regex, so that `"checkWin" in WIN` searches `check_win`."""

    def __init__(self, pattern: str) -> None:
        self.pattern = re.compile(pattern.replace("<", "(?<![a-z])").replace(">", "(?![a-z])"))

    def __contains__(self, name: object) -> bool:
        return self.pattern.search(snake_case(str(name))) is not None


# In these patterns, < and > stand for the start and the end of a word.
WIN = Names(r"win(?!dow)|<won|won>|victor|champion|connect|four|in_?a_?row|gagn|gana|vinc|venc")
PLAIN_WIN = Names(
    r"^((check|is|has|get|find|did|test)_?)?(for_|if_)?((game|player)_?)?(has_?)?"
    r"(win|won|winner|victory|victor|over|winning_move|status|result)(_at|_check|_game)?$"
)
"""A name such as `winner` or `check_win` claims to tell who has won, so wrong answers are bugs."""
END = Names(r"over>|<end(ed|s|game)?>|finish|<done>|termina|outcome|result|status|game_?state$")
CHECK = Names(r"check|<line>|streak|<test|verif|judge|evaluate|^state$")
DRAW = Names(r"<(is)?draw(n|game)?>|<(is)?tied?>|stalemate|full|filled")
IN_PLAY = Names(r"progress|running|active$|playing|ongoing|continue")
DIRECTION = Names(r"hori|vert|diag|<rows?>|<col(umn)?s?>|<(up|down|left|right|across|slash)>")
MOVE = Names(
    r"drop|<play>|move|place|insert|<put|<add|<step>|take_turn|<(do|play|make|handle)_?turn|reducer"
    r"|<fill_col|<set_(piece|cell|token|dis[ck]|chip|item)|setitem|<mark>|dispatch|default_export"
)
QUERY = Names(r"^(get|is|has|can|check|find|valid|legal|available|possible|count|num|last)>")
ROW_FINDER = Names(r"row|open|free|empty|lowest|spot|slot|available|height|landing|bottom")
LEGAL = Names(r"valid|legal|<can>|playable|available|allow|<open>|<free>|room|full")
NEXT_TURN = Names(
    r"(switch|change|next|toggle|swap|<end|flip|alternate|update|pass).*(turn|player)"
)
TURN = Names(r"turn|player|<mover>|current|<curr?>")
FACTORY = Names(r"^(new|create|make|init|build|empty|generate|start|setup|set_up|default|blank)")
SET_UP = Names(r"init|set_?up|reset|restart|^(new|start|create|make|build|fill|empty|clear|gen)")
BOARD = Names(r"board|grid|field|matri|table|cells|^state$|game_?state|stacks|^[bm]$|rack")
UNSAFE = Names(
    r"<(save|load|delete|write|remove|undo|redo|main|run|loop|exit|quit|close|send|print|show|render"
    r"|display|paint|animate|minimax|negamax|mcts|monte|train|simulate|best|random|ai|bot|computer|cpu)>"
    r"|^draw_|^draw$|^_*repr|to_string"
)
"""A function with such a name may do harm, think for long or only draw, so it is never guessed."""

_INPUT_CALL = re.compile(
    r"\b(input|raw_input|prompt|question|nextInt|nextLine|readLine|showOptionDialog|showInputDialog"
    r"|mainloop|event\.get|event\.wait)\s*\("
)
_ROLES = {
    Role.BOARD: BOARD,
    Role.PIECE: Names(
        r"piece|player|mark|token|colou?r|turn|symbol|dis[ck]|chip|tile|coin|checker|who|side|^p$"
        r"|^val(ue)?$|team|^curr(ent)?$|^me$"
    ),
    Role.ROW: Names(r"row(?!s|_?count)|^(r|i|y)$|<y$"),
    Role.COLUMN: Names(r"col(?!s|umns|ou?r|(umn)?_?count)|^(c|j|x|move|action|slot)$|<x$"),
    Role.ROW_AND_COLUMN: Names(r"(pos|position|move|cell|coords?|loc|location|last|point|drop)$"),
    Role.ROWS: Names(r"rows|lines|row_?count|height$|^(h|high|tall|down)$"),
    Role.COLUMNS: Names(r"col(umn)?s|col(umn)?_?count|width|^(w|wide|across)$"),
    Role.LINE: Names(r"connect|in_?a_?row|len|win(?!ner)|streak|target|need|goal|^(n|k|aim)$"),
    Role.CONFIGURATION: Names(r"^(conf|cfg)"),
    Role.MOVES: Names(
        r"^(num_|total_)?(moves|turns|plies|ply)(_made|_played)?$|(move|turn)s?_(c|n)"
    ),
}
_EITHER_AXIS = ("x", "y", "i", "j")
_COORDINATE_OF_COUNT = {Role.ROWS: Role.ROW, Role.COLUMNS: Role.COLUMN}
"""This maps each count to the coordinate whose name it may have: `row` may mean rows."""
_MAX_WAYS = 480

Roles = tuple[Role | None, ...]
"""Roles say what each parameter is passed, such as the board. None leaves a parameter out."""


def waits_for_input(source: str) -> bool:
    return _INPUT_CALL.search(source) is not None


def named_roles(name: str) -> list[Role]:
    roles = [role for role, names in _ROLES.items() if name in names]
    if Role.ROW_AND_COLUMN in roles:
        roles.append(Role.COLUMN_AND_ROW)
    return roles


def takes_column(parameter_names: Iterable[str]) -> bool:
    return any(name in _ROLES[Role.COLUMN] for name in parameter_names)


def ways_to_call(
    parameters: Sequence[Parameter], roles: Collection[Role], unnamed: Collection[Role]
) -> list[tuple[int, Roles]]:
    """Return the ways to give the parameters these roles, each with its penalty, least first.

    A penalty measures how far the roles go against the parameters' names. A parameter may take a
    role in `unnamed` even if its name does not suggest it.
    """
    ways: list[tuple[int, Roles]] = [(0, ())]
    for parameter in parameters:
        longer = []
        for extra_penalty, role in _penalised_roles(parameter, roles, unnamed):
            for penalty, way in ways:
                if role in (None, Role.FLAG) or role not in way:
                    longer.append((penalty + extra_penalty, (*way, role)))
        ways = sorted(longer, key=itemgetter(0))[:_MAX_WAYS]
    return ways


def _penalised_roles(
    parameter: Parameter, roles: Collection[Role], unnamed: Collection[Role]
) -> Iterator[tuple[int, Role | None]]:
    named = [r for r in named_roles(parameter.name) if r in roles and _suits(r, parameter.type)]
    for role in named:
        yield 0, role
    if parameter.is_optional:
        yield int(bool(named)), None
        return
    for role in unnamed:
        if role in named or not _suits(role, parameter.type):
            continue
        is_other_axis = role in (Role.ROW, Role.COLUMN) and parameter.name in _EITHER_AXIS
        if role is Role.FLAG:
            yield 0, role
        elif is_other_axis or _COORDINATE_OF_COUNT.get(role) in named:
            yield 1, role
        else:
            yield (3 if named or role in _COORDINATE_OF_COUNT else 2), role


def _suits(role: Role, type_name: str) -> bool:
    """Say whether a parameter of this declared type, if it has one, can take a role."""
    if type_name in ("int", "Integer", "byte", "short", "long"):
        return role not in (Role.BOARD, Role.FLAG, Role.ROW_AND_COLUMN, Role.COLUMN_AND_ROW)
    if type_name in ("char", "Character", "String"):
        return role is Role.PIECE
    if type_name in ("boolean", "bool"):
        return role in (Role.PIECE, Role.FLAG)
    if type_name.endswith("[][]"):
        return role is Role.BOARD
    return role is not Role.FLAG

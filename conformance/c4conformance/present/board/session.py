"""Answer the board page's requests. This runs in the reader's browser.

The page's address holds a game, as `c4spec explain` takes it, and how many of its moves are shown.
Each request carries both, with perhaps one change. The reply has all that the page shows.
"""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import Case, features_of, with_teammate, write_case
from c4conformance.families import family_of
from c4conformance.present.board.tools import buttons_for, tools_for
from c4conformance.present.drawing.board import GRID, spot_name
from c4conformance.present.drawing.picture import Picture
from c4conformance.present.drawing.svg import Panel, as_svg, move_svg, svg_key
from c4conformance.present.explaining import positions
from c4conformance.present.explaining.positions import Scenario, SetUpPosition, write_scenario
from c4conformance.present.explaining.reachable import describe_reach, game_reaching
from c4conformance.present.explaining.steps import Citation, Explanation, Ruling
from c4conformance.scope import script_of
from c4conformance.text import printable
from c4reference.actions import OPPONENT, PLAYERS, Player
from c4reference.edition import Edition, spell
from c4reference.errors import InputError
from c4reference.model import LETTER, State
from c4reference.notation import column_name, parse_actions, space_name

_PieceEdit: TypeAlias = tuple[str, tuple[int, int] | None, Player | None]
"""An edit is (surface, space, owner), and adds a piece. With no owner, it empties the space.
With no space, it edits the checkers that lie loose: on the tray, but in none of its spaces."""


class BoardRequest(Struct, frozen=True):
    """A BoardRequest names a game, the kind of reply wanted, and at most one change to make."""

    game: str
    at: int | None = None
    """This many of the game's moves are played. By default, all are."""
    want: Literal["view", "reach", "case", "fixture"] = "view"
    """The page asks for its view, whether a game can reach the position, or an exported game."""

    move: str | None = None
    """This is an action to play after move `at`. It replaces any later moves."""
    option: tuple[str, str] | None = None
    """This is an option's name and new value."""
    piece: _PieceEdit | None = None
    count: tuple[Player, str, int] | None = None
    """This sets one of a player's counts, as in ("red", "score", 2)."""
    turn: Player | None = None


class BoardSession:
    """A BoardSession keeps the last game's explanation, so that a tap costs only one move."""

    def __init__(self, editions: Mapping[str, Edition]) -> None:
        self._editions = editions
        self._explanation: Explanation | None = None

    def answer(self, request_json: str) -> str:
        """Answer a request in JSON. Bad input gets an `error`, in words for the reader."""
        try:
            reply = self._answer(msgspec.json.decode(request_json, type=BoardRequest))
        except (InputError, msgspec.DecodeError) as error:
            reply = {"error": printable(str(error), 400)}
        return msgspec.json.encode(reply).decode()

    def _answer(self, request: BoardRequest) -> dict[str, Any]:
        scenario = positions.read_scenario(request.game, self._editions)
        at = None if request.at is None else max(0, request.at)
        explanation = self._explain(scenario, at)
        if request.want != "view":
            return _export(explanation.scenario, request.want)

        if request.option:
            name, word = request.option
            values = {spell(value): value for value in scenario.case.edition.options[name].values}
            scenario = scenario.with_options({name: values[word]})
        elif request.move:
            scenario = _with_move(explanation, request.move)
            at = None
        elif request.piece or request.count or request.turn:
            scenario = Scenario(scenario.case.with_actions(()), _apply_edit(explanation, request))
        return _view(scenario, self._explain(scenario, at))

    def _explain(self, scenario: Scenario, at: int | None) -> Explanation:
        """Explain a game up to move `at`. Reuse the cached explanation if its start is the same."""
        start, last = scenario.with_actions(()), self._explanation
        if last is None or write_scenario(last.scenario.with_actions(())) != write_scenario(start):
            last = self._explanation = Explanation(start, self._editions)
        last.set_actions(scenario.case.actions[:at])
        return last


# Changing the game


def _with_move(explanation: Explanation, written: str) -> Scenario:
    """Append a move. If the last move was refused and changed nothing, replace that one."""
    actions, trace = explanation.actions, explanation.trace
    state = trace[-1].state
    if actions and not trace[-1].ok and state == trace[-2].state:
        actions = actions[:-1]
    action: Any = with_teammate(state, parse_actions(written)[0])
    if "player" in features_of(action) and state.turn in (action.player, None):
        action = replace(action, player=None)  # On a grid, only a move out of turn is named.
    return explanation.scenario.with_actions((*actions, action))


def _current_position(explanation: Explanation) -> SetUpPosition:
    """Return the position that is on the board, as one that can be edited."""
    scenario, state = explanation.scenario, explanation.trace[-1].state
    if scenario.position and not explanation.actions:
        return scenario.position
    unfinished = [outcome.state for outcome in explanation.trace if not outcome.state.round_result]
    if state.round_result and unfinished:
        # The edited position is judged again, so undo the points that its line already scored.
        earlier = unfinished[-1]
        state = replace(state, turn=earlier.turn and OPPONENT[earlier.turn])
        for player in PLAYERS:
            side = earlier.side(player)
            state = state.with_side(player, score=side.score, kept=side.kept)
    return positions.position_of(scenario.first_state(), state)


def _apply_edit(explanation: Explanation, request: BoardRequest) -> SetUpPosition:
    position = _current_position(explanation)
    if request.turn:
        return replace(position, turn=request.turn)
    if request.count:
        player, name, count = request.count
        return replace(position, counts={**position.counts, (player, name): max(0, count)})

    assert request.piece is not None
    surface, space, owner = request.piece
    letter = LETTER[owner] if owner else ""
    if space is None:
        return replace(position, loose=_add_piece(position.loose, surface, letter, can_stack=True))
    stacks = _add_piece(position.stacks, (surface, *space), letter, can_stack=surface != GRID)
    return replace(position, stacks=stacks)


def _add_piece(piles: Mapping[Any, str], key: Any, letter: str, can_stack: bool) -> dict[Any, str]:
    """Add a piece at `key`, or empty it if `letter` is "". Without stacking, a tap toggles."""
    changed = dict(piles)
    old = changed.pop(key, "")
    if letter and can_stack:
        changed[key] = old + letter
    elif letter and letter != old:
        changed[key] = letter
    return changed


# Exporting the game


def _export(scenario: Scenario, want: str) -> dict[str, Any]:
    """Say whether a game can reach the position, or write the game as a case or a fixture."""
    case = scenario.case
    if scenario.position:
        found = game_reaching(scenario)
        words = describe_reach(scenario, found)
        if want == "reach":
            return {"text": words, "isReached": isinstance(found, Case)}
        if not isinstance(found, Case):
            raise InputError("An engine must be given every move from the start", words)
        case = found.with_actions((*found.actions, *case.actions))
    if want != "fixture":
        return {"text": write_case(case)}

    # Imports are slow in a browser, and most readers never need these.
    from c4conformance.store.fixtures.encodings import JSON
    from c4conformance.store.fixtures.making import fixture_of

    return {"text": JSON.file([JSON.case(fixture_of(script_of(case)))]).decode()}


# Showing the game


def _view(scenario: Scenario, explanation: Explanation) -> dict[str, Any]:
    """Collect all that the page shows. `scenario` also has the moves that Redo would play."""
    edition, state = scenario.case.edition, explanation.trace[-1].state
    step = explanation.step(len(explanation.actions))
    picture = step.picture
    options = []
    for name, option in edition.options.items():
        values = sorted(option.values) if type(option.default) is int else option.values
        choices = {"value": spell(scenario.case.options[name]), "values": list(map(spell, values))}
        options.append({"name": name, "text": option.text, **choices})
    return {
        "game": write_scenario(scenario),
        "newGame": write_case(scenario.case.with_actions(())),
        "at": step.number,
        "moves": len(scenario.case.actions),
        "hasPosition": scenario.position is not None,
        "edition": {"name": edition.name, "title": edition.title, "caveat": edition.provisional},
        "options": options,
        "turn": state.turn,
        "hasTurns": scenario.first_state().turn is not None,
        "setUpTurn": state.turn or (scenario.position and scenario.position.turn),
        "surfaces": [_surface(picture, name) for name in picture.surfaces],
        "before": picture.before and as_svg(picture.before, "Before"),
        "key": svg_key(picture),
        "tools": tools_for(state),
        "buttons": buttons_for(state),
        "counts": {player: _counts(scenario.first_state(), state, player) for player in PLAYERS},
        "action": step.action,
        "words": step.words,
        "isRefused": step.is_refused,
        "rules": [_citation(edition, cited) for cited in step.rules],
        "rulings": [_ruling(edition, ruling) for ruling in step.rulings],
    }


def _surface(picture: Picture, name: str) -> dict[str, Any]:
    """Draw a grid or tray, and say where in the drawing each space and column can be tapped."""
    panel = Panel(picture, name)
    width, height = panel.extent

    def box(column: int, top_row: int, rows: int) -> list[float]:
        """Return the left, top, width and height of some spaces, as percentages."""
        x, y = (middle - panel.pitch / 2 for middle in panel.centre(column, top_row))
        fractions = x / width, y / height, panel.pitch / width, panel.pitch * rows / height
        return [round(100 * fraction, 2) for fraction in fractions]

    spaces, columns = [], []
    for column in range(panel.columns):
        letter, spots = column_name(column), [(name, column, row) for row in range(panel.rows)]
        descriptions = [picture.describe_space(spot).rstrip(",") for spot in spots]
        for spot, contents in zip(spots, descriptions, strict=True):
            label = f"{spot_name(spot).replace(':', ' tray, ')}, {contents}"
            place = {"column": letter, "space": space_name(spot[1:]), "at": spot[1:]}
            spaces.append({**place, "label": label, "box": box(column, spot[2], 1)})
        discs = ", ".join(contents for contents in descriptions if contents != "empty")
        label = f"column {letter}, " + (f"from the bottom {discs}" if discs else "empty")
        whole = box(column, panel.rows - 1, panel.rows)
        columns.append({"column": letter, "at": (column, 0), "label": label, "box": whole})
    svg = as_svg(picture.only([name]))
    return {"name": name, "svg": svg, "size": panel.extent, "space": spaces, "column": columns}


def _counts(first: State, state: State, player: Player) -> list[dict[str, Any]]:
    counts = []
    for name, most in family_of(first.game.settings).count_limits(first, player).items():
        label, value = first.game.edition.kind_name(name), positions.count_of(state, player, name)
        counts.append({"name": name, "label": label, "value": value, "most": most})
    return counts


def _citation(edition: Edition, cited: Citation) -> dict[str, Any]:
    rule = cited.rule
    folder = "editions/for-programs" if rule.section == "programs" else "editions"
    return {
        "title": rule.title,
        "text": cited.text,
        "standing": cited.standing,
        "kind": rule.standing,
        "address": f"{folder}/{edition.name}.html#{rule.id}",
    }


def _ruling(edition: Edition, ruling: Ruling) -> dict[str, Any]:
    alternatives = []
    for other in ruling.alternatives:
        svg = other.picture and move_svg(other.picture)
        option = (ruling.option, spell(other.value))
        words = {"setting": other.setting, "reading": other.reading, "words": other.words}
        alternatives.append({**words, "option": option, "svg": svg})
    rule = _citation(edition, ruling.citation)
    return {"rule": rule, "why": ruling.why, "alternatives": alternatives}

"""Set up a position as it stands on the table, so that a game can be explained from there.

A position is written as the first item of a game. docs/explain.md describes its words:

    popout: position 3Y3/2RRY2 red, pop c
    pop-10: position RYRYRYR/YRYRYRY red.kept=9 yellow
    power-launch: position top:a1=RY top:loose=R red.score=2 red.mega_blast=0 yellow
"""

import re
from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import Case, opening, with_teammate, write_case
from c4conformance.families import family_of
from c4conformance.present.drawing.board import GRID, Spot, spot_name, spot_of
from c4conformance.store.typed_case import read_typed_case
from c4conformance.text import printable
from c4reference.actions import OPPONENT, PLAYERS, Action, Player, Suggest
from c4reference.edition import Edition, Options
from c4reference.errors import InputError
from c4reference.events import Event
from c4reference.game import apply, start
from c4reference.legal import candidates, error_codes
from c4reference.mechanics.pieces import is_full, restack
from c4reference.model import BLOCKED, LETTER, OWNER, Loose, Outcome, State, Step
from c4reference.notation import parse_actions, parse_space, write_actions

_POSITION_ITEM = re.compile(r"(^|:)\s*position\b([^,]*),?", re.IGNORECASE)
"""This matches ": position 3Y3 red," in "popout: position 3Y3 red, pop c"."""
_HINT = "Write it as in 'position 3Y3/2RRY2 red', or 'position top:a1=RY top:b1=R yellow'."


class SetUpPosition(Struct, frozen=True):
    """A SetUpPosition is what a player can see of a game: the pieces, some counts, and the turn."""

    stacks: Mapping[Spot, str] = {}
    loose: Mapping[str, str] = {}
    """These are the letters of the checkers that lie loose on each tray."""
    counts: Mapping[tuple[Player, str], int] = {}
    """A count is a player's `score`, discs `kept`, or pieces left of a kind. Any may be absent."""
    turn: Player | None = None


class Scenario(Struct, frozen=True):
    """A Scenario is a case that starts either as usual or from a position that was set up."""

    case: Case
    position: SetUpPosition | None = None

    def with_actions(self, actions: Iterable[Action]) -> "Scenario":
        return Scenario(self.case.with_actions(actions), self.position)

    def with_options(self, changes: Options) -> "Scenario":
        return Scenario(self.case.with_options(changes), self.position)

    def first_state(self) -> State:
        """Return the game's usual first state, ignoring any position that was set up."""
        return start(self.case.edition, **self.case.options)

    def opening(self) -> Outcome:
        """Return the outcome from which the actions are played."""
        if self.position is None:
            return opening(self.first_state())
        return _judge_position(self.first_state(), arrange(self.first_state(), self.position))


def read_scenario(text: str, editions: Mapping[str, Edition], base: int = 1) -> Scenario:
    """Read a game as it is typed. `base` is the number of the first column, for digits."""
    item = _POSITION_ITEM.search(text)
    if item is None:
        return Scenario(read_typed_case(text, editions, base=base))
    case = read_typed_case(text[: item.end(1)], editions)
    scenario = Scenario(case, _read_position(item[2], Scenario(case).first_state()))
    state, actions = scenario.opening().state, []
    for action in parse_actions(text[item.end() :]):
        if action.features:
            hint = "It needs the whole game. Give the moves from the start."
            raise InputError(f"{action.type} cannot follow a position", hint)
        actions.append(with_teammate(state, action))
        state = apply(state, actions[-1]).state
    return scenario.with_actions(actions)


def write_scenario(scenario: Scenario) -> str:
    """Write a game on one line, as `read_scenario` reads it."""
    if scenario.position is None:
        return write_case(scenario.case)
    head = write_case(scenario.case.with_actions(()))
    words = " ".join(("position", *_position_words(scenario.position, scenario.first_state())))
    return ", ".join(filter(None, (f"{head} {words}", write_actions(scenario.case.actions))))


def count_of(state: State, player: Player, name: str) -> int:
    """Return one of the counts that `Family.count_limits` names."""
    side = state.side(player)
    return int({"kept": side.kept, "score": side.score}.get(name, state.left(player, name)))


def position_of(first: State, state: State) -> SetUpPosition:
    """Return the position of a state. It gives only the counts that the pieces do not imply."""
    game = first.game
    stacks = {spot_of(game, index): stack for index, stack in enumerate(state.stacks) if stack}
    loose: dict[str, str] = {}
    for checker in state.loose:
        loose[checker.tray] = loose.get(checker.tray, "") + LETTER[checker.player]
    counts: dict[tuple[Player, str], int] = {}
    for player in PLAYERS:
        # The plain pieces come last, as how many of them are left depends on the other counts.
        limits = family_of(game.settings).count_limits(first, player)
        for name in sorted(limits, key=lambda name: name == game.kinds[0]):
            implied = arrange(first, SetUpPosition(stacks, loose, counts))
            if count_of(state, player, name) != count_of(implied, player, name):
                counts[player, name] = count_of(state, player, name)
    return SetUpPosition(stacks, loose, counts, state.turn)


def pieces_played(first: State, state: State, player: Player) -> int:
    """Count a player's pieces that are on the board or kept, less those that start there."""
    letter = LETTER[player]
    on_board = "".join(state.stacks).count(letter) - "".join(first.stacks).count(letter)
    loose = sum(checker.player == player for checker in state.loose)
    return on_board + loose + state.side(player).kept


def arrange(first: State, position: SetUpPosition) -> State:
    """Put a position's pieces on the board of a game's first state. Nothing is judged yet."""
    game = first.game
    # Discs that start in the grid need not be given, unless a pop could have moved them.
    changes = {}
    if "pop" in game.action_types:
        changes = {index: "" for index, stack in enumerate(first.stacks) if stack}
    for spot, stack in position.stacks.items():
        changes[_index_of(first, spot, stack)] = stack
    loose: list[Loose] = []
    for tray, letters in position.loose.items():
        if tray not in family_of(game.settings).trays(game):
            raise InputError(f"{game.edition.name} has no tray {printable(tray, 40)!r}", _HINT)
        loose += (Loose(tray, OWNER[letter], game.kinds[0]) for letter in letters)
    state = replace(restack(first, changes), loose=tuple(sorted(loose)))
    for player in PLAYERS:
        state = _with_counts(first, state, player, position)
    if first.turn is None:
        return state

    played = sum(pieces_played(first, state, player) for player in PLAYERS)
    turn = position.turn or (OPPONENT[first.starter] if played % 2 else first.starter)
    last_mover = OPPONENT[turn] if played > 0 else None
    is_filled = is_full(state) or bool(state.red.kept or state.yellow.kept)
    return replace(
        state, turn=turn, moves_made=max(0, played), last_mover=last_mover, is_filled=is_filled
    )


def _index_of(first: State, spot: Spot, stack: str) -> int:
    """Find a space of the position on the board, and check that it can hold its stack."""
    game = first.game
    name = printable(spot_name(spot), 60)
    spots = [spot_of(game, index) for index in range(len(first.stacks))]
    if spot not in spots:
        raise InputError(f"the board of {game.edition.name} has no space {name}", _HINT)
    index = spots.index(spot)
    if len(stack) > family_of(game.settings).max_stack or first.control[index] == BLOCKED:
        hint = "Take some pieces out of it."
        raise InputError(f"{name} cannot hold {printable(stack, 20)}", hint)
    return index


def _with_counts(first: State, state: State, player: Player, position: SetUpPosition) -> State:
    """Give a player the position's counts. By default, every piece not in play is still in hand."""
    limits = family_of(first.game.settings).count_limits(first, player)
    given = {name: count for (owner, name), count in position.counts.items() if owner == player}
    for name, count in given.items():
        if name not in limits:
            hint = f"It has {', '.join(limits) or 'none'}."
            raise InputError(f"{first.game.edition.name} has no count {name[:40]!r}", hint)
        if count > limits[name]:
            raise InputError(f"{player}.{name} cannot be {count}", f"The most is {limits[name]}.")
    state = state.with_side(player, kept=given.get("kept", 0), score=given.get("score", 0))

    plain, *special = first.game.kinds
    special_left = [given.get(kind, first.left(player, kind)) for kind in special]
    special_used = sum(limits[kind] - given[kind] for kind in special if kind in given)
    plain_used = max(0, pieces_played(first, state, player) - special_used)
    plain_left = given.get(plain, max(0, first.left(player, plain) - plain_used))
    return state.with_side(player, supply=(plain_left, *special_left))


def _judge_position(first: State, state: State) -> Outcome:
    """Have the reference judge a position's lines and draws, as if a move had just made it."""
    phases, to_move = first.game.phases, state.turn
    last_mover = OPPONENT[to_move] if to_move else first.starter
    step = Step(first, Suggest(), last_mover, state, [Event.ACCEPTED])
    phases.judge_lines(step)
    is_stuck = to_move and not step.state.round_result and not _has_a_move(state)
    if is_stuck and _has_a_move(replace(state, turn=last_mover)):
        step.events += (Event.TURN_KEPT, Event.NOTHING_TO_POP)
        step.state = replace(step.state, turn=last_mover)
    phases.judge_draw(step)
    for remark in first.game.remarks:
        remark(step, step.events.append)
    return Outcome(True, step.state, (), tuple(step.events))


def _has_a_move(state: State) -> bool:
    moves = (
        move for move in candidates(state) if move.is_move and move.player in (None, state.turn)
    )
    return any(not error_codes(state, move) for move in moves)


def _read_position(text: str, first: State) -> SetUpPosition:
    stacks: dict[Spot, str] = {}
    loose, counts, turn = {}, {}, None
    for word in text.lower().split():
        if word in PLAYERS:
            turn = PLAYERS[word == "yellow"]
        elif count := re.fullmatch(r"(red|yellow)\.(\w+)=([0-9]{1,4})", word):  # red.kept=9
            counts[PLAYERS[count[1] == "yellow"], count[2]] = int(count[3])
        elif stack := re.fullmatch(r"(?:(\w+):)?(\w+)=([ry]{1,200})", word):  # top:a1=ry
            surface, letters = stack[1] or GRID, stack[3].upper()
            if stack[2] == "loose":
                loose[surface] = letters
            else:
                stacks[surface, *parse_space(stack[2])] = letters
        elif len(word) < 2000 and re.fullmatch(r"([ry./]|[1-9][0-9]?(?![0-9]))+", word):  # 3y3/r6
            stacks |= _read_rows(word.upper(), first.game.layout.columns)
        else:
            raise InputError(f"{printable(word, 40)!r} is no part of a position", _HINT)
    return SetUpPosition(stacks, loose, counts, turn)


def _read_rows(text: str, columns: int) -> dict[Spot, str]:
    """Parse a grid's rows from the top down, as in "3Y3/2RRY2". A number counts empty spaces."""
    stacks = {}
    for row, written in enumerate(reversed(text.split("/"))):
        cells = re.sub("[0-9]+", lambda gap: "." * int(gap[0]), written)
        if len(cells) != columns:
            cause = f"row {row + 1} of the position has {len(cells)} spaces, and not {columns}"
            raise InputError(cause, _HINT)
        for column, cell in enumerate(cells):
            if cell in OWNER:
                stacks[GRID, column, row] = cell
    return stacks


def _position_words(position: SetUpPosition, first: State) -> Iterator[str]:
    if family_of(first.game.settings).trays(first.game):
        yield from (f"{spot_name(spot)}={stack}" for spot, stack in sorted(position.stacks.items()))
    elif position.stacks:
        rows, columns = [], range(first.game.layout.columns)
        for row in range(max(row for _, _, row in position.stacks), -1, -1):
            cells = [position.stacks.get((GRID, column, row), ".") for column in columns]
            rows.append("".join(cells))
        yield re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(rows))
    yield from (f"{tray}:loose={letters}" for tray, letters in position.loose.items())
    yield from (f"{player}.{name}={count}" for (player, name), count in position.counts.items())
    if position.turn:
        yield position.turn

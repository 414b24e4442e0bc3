"""Tell whether any game could reach a position that was set up."""

from collections.abc import Iterator

from c4conformance.case import Case, play, with_teammate
from c4conformance.present.explaining.positions import Scenario, arrange, pieces_played
from c4conformance.search.reach import Flaw, NoGame, reach
from c4reference.actions import OPPONENT, PLAYERS, Action, Launch, Place, Player
from c4reference.edition import Options
from c4reference.game import apply, start
from c4reference.model import LETTER, Loose, State
from c4reference.protocol.fields import BOARD

_MOST_POSITIONS = 30_000
"""The search gives up after this many positions, since a player is waiting for it."""
_NOT_FOUND = NoGame("no game was found, and the search is not complete under these rules", False)


def game_reaching(scenario: Scenario) -> Case | NoGame:
    """Find a game from the usual start to the scenario's position, or say why there is none."""
    assert scenario.position is not None
    first, case = scenario.first_state(), scenario.case
    wanted = arrange(first, scenario.position)
    for player in PLAYERS:
        played, owned = pieces_played(first, wanted, player), sum(first.side(player).supply)
        if played > owned:
            return NoGame(f"{player} has {played} pieces in play, but owns {owned}")

    # The table does not show who started, so either player may have.
    choices: list[Options] = [case.options]
    for name in case.edition.options_for("turns", "first"):
        for value in case.edition.options[name].values:
            if value != case.options[name]:
                choices.append({**case.options, name: value})
    search = _by_dropping if "drop" in first.game.action_types else _by_adding
    found = search(wanted, choices)
    set_up = _visible(scenario.opening().state)
    if isinstance(found, Case) and _visible(play(found)[-1].state) != set_up:
        return NoGame("a game has these pieces, but none was found with these counts too", False)
    return found


def describe_reach(scenario: Scenario, found: Case | NoGame) -> str:
    """Put the answer of `game_reaching` into a sentence."""
    if isinstance(found, NoGame):
        if found.is_proved:
            return f"No game can reach this position: {found.reason}."
        return f"It is unknown whether a game can reach this position: {found.reason}."
    if found.options != scenario.case.options:
        other = OPPONENT[scenario.first_state().starter]
        return f"A game that {other} starts reaches this position."
    return "A game can reach this position."


def _visible(state: State) -> object:
    sides = [(side.supply, side.kept, side.score) for side in (state.red, state.yellow)]
    return state.stacks, state.loose, state.turn, state.result, sides


def _by_dropping(wanted: State, choices: list[Options]) -> Case | NoGame:
    """Search for an order of drops, on a grid where discs fall."""
    found = reach(wanted.game.edition, BOARD.read(wanted), wanted.turn, choices, _MOST_POSITIONS)
    has_popped = "kept" in wanted.game.fields and wanted.is_filled
    if isinstance(found, Case) or found.flaw is Flaw.MISPLACED or not has_popped:
        return found
    # The search knows only the filling of the grid, so what it has proved does not hold later.
    discs = len("".join(wanted.stacks)) + wanted.red.kept + wanted.yellow.kept
    size = wanted.game.layout.size
    if discs != size and not wanted.game.settings.board.blocked:
        return NoGame(f"the discs in the grid and those kept come to {discs}, and not to {size}")
    return _NOT_FOUND


def _by_adding(wanted: State, choices: list[Options]) -> Case | NoGame:
    """Try to add the pieces one by one, with no power or flip, in a game that has no drops."""
    game = wanted.game
    for options in choices:
        actions = _add_pieces(start(game.edition, **options), wanted)
        if actions is not None:
            return Case(game.edition, options, tuple(actions))
    first = start(game.edition, **game.options)
    red, yellow = (pieces_played(first, wanted, player) for player in PLAYERS)
    adds_one_a_turn = not game.settings.on_trays and game.settings.turns.moves == 1
    if adds_one_a_turn and not game.settings.turns.opening and abs(red - yellow) > 1:
        return NoGame(f"the counts are wrong: red has played {red} and yellow {yellow}")
    return _NOT_FOUND


def _add_pieces(state: State, wanted: State) -> list[Action] | None:
    """Play on towards the wanted pieces, and put off any move that would end the round."""
    actions: list[Action] = []
    misses = 0
    while not state.round_result and misses < 3:
        if _has_pieces(state, wanted) and state.turn == wanted.turn:
            break
        tried: list[Action] = []
        for player in [state.turn] if state.turn else PLAYERS:
            tried += (with_teammate(state, action) for action in _additions(state, wanted, player))
        chosen = next((action for action in tried if _is_in_time(state, action, wanted)), None)
        misses = 0 if chosen else misses + 1
        if chosen is None and state.turn and state.game.settings.on_trays:
            chosen = with_teammate(state, Launch(state.turn, state.game.kinds[0], None, None))
        if chosen is None or not apply(state, chosen).ok:
            return None
        actions.append(chosen)
        state = apply(state, chosen).state
    return actions if _has_pieces(state, wanted) else None


def _is_in_time(state: State, action: Action, wanted: State) -> bool:
    """Tell whether an action is legal, and does not end the round before the last piece."""
    outcome = apply(state, action)
    return outcome.ok and (_has_pieces(outcome.state, wanted) or not outcome.state.round_result)


def _has_pieces(state: State, wanted: State) -> bool:
    return state.stacks == wanted.stacks and state.loose == wanted.loose


def _additions(state: State, wanted: State, player: Player) -> Iterator[Action]:
    """Yield each move by which a player would add the next wanted piece of some space or tray."""
    game, plain = state.game, state.game.kinds[0]
    for index, stack in enumerate(wanted.stacks):
        if stack[len(state.stacks[index]) :].startswith(LETTER[player]):
            space = game.layout.space(index)
            if game.settings.on_trays:
                yield Launch(player, plain, game.layout.surface(index), space)
            else:
                yield Place(space, None)
    for tray in game.layout.surfaces:
        checker = Loose(tray, player, plain)
        if state.loose.count(checker) < wanted.loose.count(checker):
            yield Launch(player, plain, tray, None)

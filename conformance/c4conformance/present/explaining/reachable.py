"""Tell whether any game could reach a position that was set up."""

from collections.abc import Iterator

from c4conformance.case import Case, play, with_teammate
from c4conformance.families import family_of
from c4conformance.present.explaining.positions import Scenario, arrange, pieces_played
from c4conformance.search.reach import Flaw, NoGame, reach
from c4reference.actions import OPPONENT, PLAYERS, Action, Launch, Player
from c4reference.edition import Options
from c4reference.game import apply, start
from c4reference.model import LETTER, Loose, State
from c4reference.protocol.fields import BOARD

_MAX_POSITIONS = 30_000
"""The search gives up after this many positions, since a player is waiting for it."""
_NOT_FOUND = NoGame("no game was found, and the search is not complete under these rules", False)


def game_reaching(scenario: Scenario) -> Case | NoGame:
    """Find a game from the usual start to the scenario's position, or say why there is none."""
    assert scenario.position is not None
    first, case = scenario.first_state(), scenario.case
    goal = arrange(first, scenario.position)
    for player in PLAYERS:
        played, owned = pieces_played(first, goal, player), sum(first.side(player).supply)
        if played > owned:
            return NoGame(f"{player} has {played} pieces in play, but owns {owned}")

    # The table does not show who started, so either player may have.
    option_sets: list[Options] = [case.options]
    for name in case.edition.options_for("turns", "first"):
        for value in case.edition.options[name].values:
            if value != case.options[name]:
                option_sets.append({**case.options, name: value})
    search = _search_drops if "drop" in first.game.action_types else _search_additions
    found = search(goal, option_sets)
    set_up = _visible_state(scenario.opening().state)
    if isinstance(found, Case) and _visible_state(play(found)[-1].state) != set_up:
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


def _visible_state(state: State) -> object:
    sides = [(side.supply, side.kept, side.score) for side in (state.red, state.yellow)]
    return state.stacks, state.loose, state.turn, state.result, sides


def _search_drops(goal: State, option_sets: list[Options]) -> Case | NoGame:
    """Search for an order of drops, on a grid where discs fall."""
    found = reach(goal.game.edition, BOARD.read(goal), goal.turn, option_sets, _MAX_POSITIONS)
    has_popped = "kept" in goal.game.fields and goal.is_filled
    if isinstance(found, Case) or found.flaw is Flaw.MISPLACED or not has_popped:
        return found
    # The search covers only the filling phase, so its proof does not hold once popping starts.
    discs = len("".join(goal.stacks)) + goal.red.kept + goal.yellow.kept
    size = goal.game.layout.size
    if discs != size and not goal.game.settings.board.blocked:
        return NoGame(f"the discs in the grid and those kept come to {discs}, and not to {size}")
    return _NOT_FOUND


def _search_additions(goal: State, option_sets: list[Options]) -> Case | NoGame:
    """Try to add the pieces one by one, with no power or flip, in a game that has no drops."""
    game = goal.game
    for options in option_sets:
        actions = _add_pieces(start(game.edition, **options), goal)
        if actions is not None:
            return Case(game.edition, options, tuple(actions))
    first = start(game.edition, **game.options)
    red, yellow = (pieces_played(first, goal, player) for player in PLAYERS)
    adds_one_a_turn = not family_of(game.settings).has_luck and game.settings.turns.moves == 1
    if adds_one_a_turn and not game.settings.turns.opening and abs(red - yellow) > 1:
        return NoGame(f"the counts are wrong: red has played {red} and yellow {yellow}")
    return _NOT_FOUND


def _add_pieces(state: State, goal: State) -> list[Action] | None:
    """Find moves that add the goal's pieces, postponing any move that would end the round."""
    actions: list[Action] = []
    idle_turns = 0
    while not state.round_result and idle_turns < 3:
        if _has_pieces(state, goal) and state.turn == goal.turn:
            break
        tried: list[Action] = []
        for player in [state.turn] if state.turn else PLAYERS:
            tried += (with_teammate(state, action) for action in _additions(state, goal, player))
        chosen = next((action for action in tried if _is_playable_now(state, action, goal)), None)
        idle_turns = 0 if chosen else idle_turns + 1
        if chosen is None and (idle := family_of(state.game.settings).idle_move(state)):
            chosen = with_teammate(state, idle)
        if chosen is None or not apply(state, chosen).ok:
            return None
        actions.append(chosen)
        state = apply(state, chosen).state
    return actions if _has_pieces(state, goal) else None


def _is_playable_now(state: State, action: Action, goal: State) -> bool:
    """Tell whether an action is legal, and does not end the round before the last piece."""
    outcome = apply(state, action)
    return outcome.ok and (_has_pieces(outcome.state, goal) or not outcome.state.round_result)


def _has_pieces(state: State, goal: State) -> bool:
    return state.stacks == goal.stacks and state.loose == goal.loose


def _additions(state: State, goal: State, player: Player) -> Iterator[Action]:
    """Yield each move by which a player would add the goal's next piece to some space or tray."""
    game, plain = state.game, state.game.kinds[0]
    for index, stack in enumerate(goal.stacks):
        still_to_add = stack[len(state.stacks[index]) :]
        if still_to_add.startswith(LETTER[player]):
            yield family_of(game.settings).placing_move(game, player, index)
    for tray in game.layout.surfaces:
        checker = Loose(tray, player, plain)
        if state.loose.count(checker) < goal.loose.count(checker):
            yield Launch(player, plain, tray, None)

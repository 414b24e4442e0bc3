"""Wrong engines for the two frantic games."""

from typing import Any

from msgspec.structs import replace

from c4conformance.mutants.kit import Mutant, alters, ignores, instead, refuses, won
from c4conformance.mutants.launchers import (
    draws,
    every_line,
    forgets_scores,
    keeps_launchers,
    leaves_loose,
    loses_checker,
    needs_exact_score,
    plays_on,
    scores,
    under,
)
from c4reference import game
from c4reference.actions import OPPONENT, Call
from c4reference.model import LETTER, Outcome, State


def _frantic(slug: str, rule: str, text: str, **fault: Any) -> Mutant:
    return Mutant(slug, "frantic-launch", rule, text, **fault)


def _championship(slug: str, rule: str, text: str, **fault: Any) -> Mutant:
    return Mutant(slug, "championship-launch", rule, text, **fault)


def _ignores_air(state: State, action: Call, right: Outcome) -> Outcome:
    return game.apply(state, Call(action.player))


def _spoilt(before: State, action: Call, after: State) -> State:
    return plays_on(
        before, action, after.with_side(action.player, score=before.side(action.player).score)
    )


def _believes_call(state: State, action: Call, right: Outcome) -> Outcome:
    held = tuple(i for i, owner in enumerate(state.control) if owner == LETTER[action.player])
    enough = len(held) >= state.game.settings.lines.length
    return Outcome(True, won(state, action.player, held), (), ()) if enough else right


def _opponent_wins(before: State, action: Call, after: State) -> State:
    return replace(after, result=OPPONENT[action.player], round_result=OPPONENT[action.player])


def _line_is_safe(before: State, action: Any, after: State) -> State:
    return replace(after, control=before.control)


MUTANTS: tuple[Mutant, ...] = (
    _frantic(
        "frantic-bottom-tray-loses",
        "object.win",
        "A line on the bottom tray wins for the opponent.",
        apply=alters(
            "line",
            lambda before, action, after: (
                _opponent_wins(before, action, after)
                if after.game.layout.surface(after.lines[0].spaces[0]) == "bottom"
                else after
            ),
        ),
    ),
    _frantic(
        "frantic-21-always",
        "setup.checkers",
        "Ignores the option for the number of checkers.",
        settings={"supply.normal": 21},
    ),
    _frantic(
        "frantic-takes-turns",
        "turn.none",
        "Makes the players take turns.",
        start=lambda state, last: replace(state, turn="red"),
    ),
    _frantic(
        "frantic-majority-controls",
        "control.top",
        "The majority controls a space.",
        settings={"board.control": "majority"},
    ),
    _frantic(
        "frantic-miss-is-lost",
        "launch.miss",
        "A checker that misses never comes back.",
        apply=alters("missed", loses_checker),
    ),
    _frantic(
        "frantic-no-side-to-side",
        "win.horizontal",
        "Misses lines from side to side.",
        settings={"lines.directions.horizontal": False},
    ),
    _frantic(
        "frantic-no-front-to-back",
        "win.vertical",
        "Misses lines from front to back.",
        settings={"lines.directions.vertical": False},
    ),
    _frantic(
        "frantic-no-falling",
        "win.diagonal",
        "Misses falling diagonals.",
        settings={"lines.directions.falling": False},
    ),
    _frantic(
        "frantic-exactly-four",
        "win.longer",
        "Refuses to count a line of five or more.",
        apply=refuses("called long_line", "no_line"),
    ),
    _frantic(
        "frantic-settled-line-wins",
        "settle.line",
        "A line made by settling needs no call.",
        apply=under("settled", {"lines.win": "landing"}),
    ),
    _frantic(
        "frantic-plays-on",
        "game.over",
        "Accepts moves after the game has ended.",
        apply=ignores("game_over"),
    ),
    _frantic(
        "frantic-ends-with-one-out",
        "supply.one-out",
        "Ends the game when one player has run out.",
        apply=alters("opponent_out play_goes_on", draws),
    ),
    _frantic(
        "frantic-never-drawn",
        "round.draw",
        "The game goes on when the checkers run out.",
        apply=alters("drawn", plays_on),
    ),
    # The call
    _frantic(
        "call-wins-nothing",
        "call.wins",
        "Accepts a true call, and plays on.",
        apply=alters("called line", _spoilt),
    ),
    _frantic(
        "call-not-needed",
        "call.required",
        "A line wins as it lands.",
        settings={"lines.win": "landing"},
    ),
    _frantic(
        "call-always-needed",
        "call.required",
        "Waits for a call under either reading.",
        settings={"lines.win": "call"},
    ),
    _frantic(
        "call-any-four-spaces",
        "call.no-line",
        "Believes any caller who controls four spaces.",
        apply=instead("no_line", _believes_call),
    ),
    _frantic(
        "call-covered-line-stands",
        "call.too-late",
        "A line once made cannot be covered.",
        apply=alters("line_covered", _line_is_safe),
    ),
    _frantic(
        "call-ignores-air",
        "call.covered",
        "A checker in the air spoils nothing.",
        apply=instead("in_air no_win", _ignores_air),
    ),
    _frantic(
        "call-spoilt-by-any-air",
        "call.not-covered",
        "Any checker in the air spoils the call.",
        apply=alters("in_air line", _spoilt),
    ),
    _frantic(
        "call-spoilt-by-any-hit",
        "call.line-remains",
        "Any hit on a line spoils the call.",
        apply=alters("in_air line_covered line", _spoilt),
    ),
    _frantic(
        "call-two-lines-draw",
        "call.both",
        "A call is a draw if both players have a line.",
        apply=alters(
            "both_lines",
            lambda before, action, after: replace(after, result="draw", round_result="draw"),
        ),
    ),
    _frantic(
        "call-no-time-at-the-end",
        "call.last-checker",
        "Calls a draw while a line waits for its call.",
        apply=alters("last_piece play_goes_on", draws),
    ),
    _frantic(
        "call-air-keeps-launcher",
        "team.in-air",
        "A checker in the air does not pass its launcher.",
        apply=alters("in_air", keeps_launchers),
    ),
    # Rounds
    _championship(
        "championship-to-three",
        "object.points",
        "Plays to three points.",
        settings={"rounds.target": 3},
    ),
    _championship(
        "championship-trays-equal",
        "score.trays",
        "The top tray scores one.",
        settings={"board.surfaces.top.points": 1},
    ),
    _championship(
        "championship-score-reset",
        "score.kept",
        "A new round wipes the score.",
        apply=alters("round_started", forgets_scores),
    ),
    _championship(
        "championship-adds-lines",
        "score.both-trays",
        "Scores the lines of both trays.",
        apply=alters("several_trays", scores(every_line)),
    ),
    _championship(
        "championship-exact-score",
        "score.past-target",
        "A score past the target does not win.",
        apply=alters("past_target", needs_exact_score),
    ),
    _championship(
        "championship-scores-twice",
        "round.ends",
        "Accepts launches and calls after the round has ended.",
        apply=ignores("round_over"),
    ),
    _championship(
        "championship-keeps-loose",
        "round.next",
        "A new round leaves the loose checkers lying.",
        apply=alters("round_started", leaves_loose),
    ),
    _championship(
        "championship-round-abandoned",
        "round.on-request",
        "Starts the next round whenever it is asked.",
        apply=ignores("round_not_over"),
    ),
    _championship(
        "championship-plays-on",
        "game.over",
        "Plays on after the game is won.",
        apply=ignores("game_over"),
    ),
)

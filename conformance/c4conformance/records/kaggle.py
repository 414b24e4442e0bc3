"""Judge Kaggle's ConnectX episodes: their moves, boards, statuses and rewards."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from c4conformance.check.judging.difference import Symptom
from c4conformance.records.options import AuditOptions
from c4conformance.records.read.json_rows import documents
from c4conformance.records.record import Notes
from c4conformance.records.referee import Judged, Replay
from c4conformance.store.dialect import OUR_MARKS, Size
from c4conformance.store.documents import locate_errors
from c4conformance.store.moves import MAX_MOVES, length_error
from c4conformance.store.source import TextFile
from c4conformance.text import printable
from c4reference.actions import PLAYERS, Drop
from c4reference.errors import InputError
from c4reference.events import Event
from c4reference.protocol.fields import View

EPISODE = re.compile(
    r'"steps"\s*:\s*\[\s*\[\s*\{|"inarow"\s*:(?=.*"(steps|specification)")', re.DOTALL
)
"""This matches the start of an episode's steps, or its configuration's `inarow`."""

_FORFEITS = {"on_full_column": "forfeit", "on_bad_column": "forfeit"}
_FARTHEST = 2**31 - 1
"""Kaggle takes any whole number for a column, and our protocol those of 32 bits."""
_SCALES = {0: (-1, 0, 1), 0.5: (0, 0.5, 1)}
"""The key is an episode's default reward, and the value the rewards for a loss, draw and win."""
_HINT = "JSON is read as the episodes that Kaggle's env.toJSON() writes."

Status = Literal["ACTIVE", "INACTIVE", "DONE", "INVALID", "TIMEOUT", "ERROR"]
Rewards = tuple[float | None, float | None]
Int32 = Annotated[int, Meta(ge=-(2**31), lt=2**31)]


class AgentView(Struct, frozen=True):
    """A view is the observation that an agent is shown."""

    board: list[Literal[0, 1, 2]] | None = None
    mark: int | None = None


class AgentStep(Struct, frozen=True):
    """An agent's step is one seat's part of a step of the episode."""

    status: Status
    action: int | None = None
    reward: float | None = None
    observation: AgentView = AgentView()

    @property
    def is_stopped(self) -> bool:
        """Tell whether the agent lost without a move that the rules could judge."""
        if self.status == "INVALID":
            return self.action is None
        return self.status in ("TIMEOUT", "ERROR")


EpisodeStep = tuple[AgentStep, AgentStep]
"""A step of an episode has a part for each seat."""


class Configuration(Struct, frozen=True, rename="camel"):
    """A Configuration holds an episode's settings, with Kaggle's defaults."""

    columns: Int32 = 7
    rows: Int32 = 6
    inarow: Int32 = 4
    episode_steps: int = 1000


class RewardSpecification(Struct, frozen=True):
    """The default reward shows which scale of rewards the episode has."""

    default: float | None = None


class Specification(Struct, frozen=True):
    """A Specification is the part of an episode that describes its environment."""

    reward: RewardSpecification = RewardSpecification()


class Episode(Struct, frozen=True):
    """An episode is one game, as `env.toJSON()` writes it."""

    configuration: Configuration
    steps: Annotated[list[EpisodeStep], Meta(min_length=1)]
    name: Literal["connectx"] = "connectx"
    specification: Specification = Specification()
    rewards: Rewards | None = None
    statuses: tuple[Status, Status] | None = None


def episodes(source: TextFile, options: AuditOptions, notes: Notes) -> Iterator[Judged]:
    """Judge one episode, a list of them, or several that follow one another."""
    notes.form = "Kaggle episodes"
    for document in documents(source):
        for text in document.items():
            with locate_errors(text.line):
                try:
                    episode = msgspec.convert(text.value(), Episode, strict=False)
                except (msgspec.ValidationError, UnicodeError) as error:
                    cause = f"this is not a ConnectX episode: {printable(str(error), 200)}"
                    raise InputError(cause, _HINT) from None
                yield _judge(episode, text.line, options, notes)


def _judge(episode: Episode, line: int, options: AuditOptions, notes: Notes) -> Judged:
    """Replay an episode step by step, up to the first rule that it breaks."""
    configuration, steps = episode.configuration, episode.steps
    if len(steps) > MAX_MOVES:
        raise length_error()
    if any(any(agent.observation.board or ()) for agent in steps[0]):
        hint = "Record a game from the empty grid."
        raise InputError("the episode starts from a position, whose moves are not known", hint)
    size = Size(configuration.columns, configuration.rows, configuration.inarow)
    defaults = _FORFEITS | {"first": PLAYERS[_mover(steps[0]) or 0]}
    replay = Replay(options.sized_case(size, defaults), line)
    if judged := _check_rewards(replay, episode, steps[0]):
        return judged
    for number, (before, step) in enumerate(pairwise(steps), 2):
        mover = _mover(before)
        # If either seat is stopped, even the idle one, Kaggle ends the game and plays no disc.
        if mover is not None and not any(agent.is_stopped for agent in step):
            column = step[mover].action
            if column is None:
                raise InputError(f"the mover has no action in step {number - 1}", _HINT)
            outcome = replay.play(Drop(max(-_FARTHEST, min(column, _FARTHEST))))
            if "forfeit" in outcome.events:
                notes.add("An episode ends in a forfeit for an illegal move", line)
            if judged := replay.check_move():
                return judged
        elif mover is not None:
            notes.add("An episode ends in a time-out, an error or a move that was not kept", line)
        if judged := _check_step(replay, episode, step, number):
            return judged

    # Check the episode's final rewards and statuses as if they were its last step's.
    last = steps[-1]
    statuses = episode.statuses or (last[0].status, last[1].status)
    rewards = episode.rewards or (last[0].reward, last[1].reward)
    red, yellow = map(AgentStep, statuses, (last[0].action, last[1].action), rewards)
    return _check_step(replay, episode, (red, yellow), len(steps)) or replay.passed()


def _mover(step: EpisodeStep) -> int | None:
    """Return the seat that moves next, or None if the episode is over."""
    return next((index for index, agent in enumerate(step) if agent.status == "ACTIVE"), None)


def _check_step(replay: Replay, episode: Episode, step: EpisodeStep, number: int) -> Judged | None:
    """Check a step's turn, result, boards, marks and rewards. `number` counts from 1."""
    layout, mover = replay.state.game.layout, _mover(step)
    offender = next((index for index, agent in enumerate(step) if agent.is_stopped), None)
    claims: View = {"result": _result(step)}
    if mover is not None:
        claims["turn"] = None if step[1 - mover].status == "ACTIVE" else PLAYERS[mover]
        if replay.state.result and number == len(episode.steps):
            claims["result"] = None  # Whatever the rewards say, it waits for another move.
    is_at_limit = number >= episode.configuration.episode_steps and claims["result"] == "draw"
    if (offender is not None or is_at_limit) and not replay.state.result:
        del claims["result"]
    ok = offender is not None or all(agent.status != "INVALID" for agent in step)
    boards = [agent.observation.board for agent in step if agent.observation.board]
    for board in boards or [[]]:
        if board:
            discs = "".join(OUR_MARKS[mark] for mark in board)
            claims["board"] = re.findall(f".{{1,{layout.columns}}}", discs)
        if judged := replay.check_state(claims, ok):
            return judged
    if any(agent.observation.mark not in (None, seat) for seat, agent in enumerate(step, 1)):
        message = "The first agent's mark must be 1, and the second's 2."
        return replay.blame(Symptom.WRONG_BOARD, message, Event.DROPPED)
    if offender is not None and _result(step) == PLAYERS[offender]:
        status = step[offender].status
        message = f"The rewards favour {PLAYERS[offender]}, whose status is {status}."
        return replay.blame(Symptom.WRONG_WINNER, message, Event.FORFEIT)
    return _check_rewards(replay, episode, step)


def _check_rewards(replay: Replay, episode: Episode, step: EpisodeStep) -> Judged | None:
    """Check that only a line has changed the rewards. An agent that failed may have none."""
    default = episode.specification.reward.default
    rewards = sorted(agent.reward for agent in step if agent.reward is not None)
    has_failed = any(agent.status in ("INVALID", "TIMEOUT", "ERROR") for agent in step)
    scales = [_SCALES[default]] if default in _SCALES else list(_SCALES.values())
    for lost, drawn, won in scales:
        allowed: list[list[float]] = [[lost, won]] if replay.state.lines else [[drawn, drawn]]
        if has_failed:
            allowed += [[], [drawn], [won], [lost, won], [lost, drawn]]
        if rewards in allowed:
            return None
    given = " and ".join("null" if seat.reward is None else f"{seat.reward:g}" for seat in step)
    message = f"The rewards are {given}. Kaggle gives 1 for a win, -1 for a loss, and else 0."
    return replay.blame(Symptom.WRONG_WINNER, message, Event.LINE)


def _result(step: EpisodeStep) -> str | None:
    """Return the result that the rewards claim. Only their order counts, and None is lowest."""
    red, yellow = step[0].reward, step[1].reward
    if red != yellow:
        return PLAYERS[red is None or (yellow is not None and yellow > red)]
    return "draw" if _mover(step) is None else None

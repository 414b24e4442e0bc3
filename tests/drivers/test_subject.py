"""One connection speaks the protocol for any subject."""

import json
from threading import Barrier

import pytest

from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.subject import Memory, Observation, Subject, SubjectConnection


class Adder(Subject):
    """Shows the sum of its columns, and crashes on column 9."""

    def __init__(self, calls, barrier=None):
        self.calls, self.barrier = calls, barrier

    def play(self, actions):
        self.calls.append([action.column for action in actions])
        if self.barrier:
            self.barrier.wait(60)
        return super().play(actions)

    def reset(self):
        self.total = 0

    def act(self, action):
        if action.column == 9:
            raise EngineError("crash", "it broke in COPY", "", log="COPY/game.py")
        self.total += action.column

    def observe(self):
        return Observation({"total": self.total}, ok=True)

    def close(self):
        self.calls.append("closed")


def requests(*games):
    lines = []
    for game in games:
        lines.append({"op": "new"})
        lines += [{"op": "act", "action": {"type": "drop", "column": column}} for column in game]
    return [json.dumps({"id": number, **line}).encode() for number, line in enumerate(lines)]


def totals(connection, count):
    return [json.loads(connection.receive(1))["state"]["total"] for _ in range(count)]


def test_whole_games_are_played_side_by_side_and_answered_in_order():
    calls, barrier = [], Barrier(2)
    connection = SubjectConnection(lambda: Adder(calls, barrier), {}, at_once=2)
    connection.send(requests([1, 2], [4]))
    assert totals(connection, 5) == [0, 1, 3, 0, 4]
    connection.close(False)
    assert sorted(calls, key=str) == [[1, 2], [4], "closed", "closed"]


def test_a_game_is_recalled_as_far_as_it_was_played_before():
    calls = []
    connection = SubjectConnection(lambda: Adder(calls), {}, memory=Memory())
    answers = []
    for request in requests([1, 2], [1, 2], [1, 3, 1]):
        connection.send([request])
        answers += totals(connection, 1)
    assert answers == [0, 1, 3, 0, 1, 3, 0, 1, 4, 5]
    assert calls == [[], [1, 3]]


def test_a_crash_comes_after_the_replies_before_it_and_names_the_users_paths():
    connection = SubjectConnection(
        lambda: Adder([]), {}, with_user_paths=lambda text: text.replace("COPY", "home")
    )
    connection.send(requests([1, 9]))
    assert totals(connection, 2) == [0, 1]
    with pytest.raises(EngineError) as raised:
        connection.receive(1)
    assert (raised.value.cause, connection.log()) == ("it broke in home", b"home/game.py")

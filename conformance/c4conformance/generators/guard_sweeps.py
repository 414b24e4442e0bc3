"""Sweeps of a grid's illegal actions and of its features."""

from collections.abc import Sequence
from itertools import product
from random import Random

from c4conformance.generators import patterns
from c4conformance.generators.detours import (
    aftermath,
    any_noise,
    empty_the_grid,
    take_back_and_replay,
)
from c4conformance.generators.filling import Goal, fill, move_to
from c4conformance.generators.grid_scenes import (
    ENDINGS,
    Ending,
    any_line,
    crowded,
    end_with,
    goal_for,
    reach,
    seats_of,
)
from c4conformance.generators.options import setting_to
from c4conformance.generators.probes import off_board, probe_groups, provoke
from c4conformance.generators.sweep import Ground, Walks
from c4conformance.scope import Walk
from c4reference.actions import (
    OPPONENT,
    PLAYERS,
    Action,
    Drop,
    LockRelease,
    OpenRelease,
    Undo,
)
from c4reference.edition import Options
from c4reference.mechanics.grid import free_row
from c4reference.model import NOBODY


def full_columns(ground: Ground) -> Walks:
    """A drop into each full column by each player, early and late, and what follows."""
    chance, layout = ground.chance, ground.game.layout
    if ground.scope.level == "play":
        return
    columns = patterns.spread(
        range(layout.columns), lambda c: min(c, 1) + c // layout.columns, chance
    )
    for crowd, (mover, start), column in product((0, 0.9, 0, 0.5), seats_of(ground), columns[::-1]):
        for penalty in _penalties(ground, "column_full"):
            walk = ground.walk({**start, **penalty})
            goal = Goal({}, OPPONENT[mover], layout.column(column)[-1])
            if reach(walk, crowded(walk.state, goal, crowd), chance):
                for _ in range(chance.choice((1, 1, 2, 3))):
                    walk.send(Drop(column))
                _carry_on(walk, chance)
                yield walk


def bad_columns(ground: Ground) -> Walks:
    chance = ground.chance
    if ground.scope.level == "play":
        return
    for crowd, (mover, start) in product((0, 0.3), seats_of(ground)):
        for column in off_board(ground.game.layout.columns, chance):
            for penalty in _penalties(ground, "bad_column"):
                walk = ground.walk({**start, **penalty})
                goal = crowded(walk.state, Goal({}, mover), crowd * chance.uniform(0, 3))
                if reach(walk, goal, chance) and walk.send(Drop(column)):
                    _carry_on(walk, chance)
                    yield walk


def _penalties(ground: Ground, code: str) -> list[Options]:
    both = (setting_to(ground.scope, penalty, "faults", code) for penalty in ("refuse", "forfeit"))
    return list({tuple(one.items()): one for one in both}.values())


def _carry_on(walk: Walk, chance: Random) -> None:
    for _ in range(2):
        aftermath(walk, chance)


def refusals(ground: Ground) -> Walks:
    """Every kind of illegal action in every phase of a game."""
    chance = ground.chance
    if ground.scope.level == "play":
        return
    phases: tuple[Ending | float | None, ...] = (0.0, 0.3, *ENDINGS, 0.95, None)
    for _, (mover, start), phase in product(range(3), seats_of(ground), phases):
        walk = ground.walk(start)
        if isinstance(phase, str):
            end_with(walk, phase, chance)
        elif phase is None:
            walk.play(OpenRelease())
        else:
            reach(walk, crowded(walk.state, Goal({}, mover), phase), chance)
        for group in probe_groups(walk.scope, walk.state, chance):
            for action in chance.sample(group, min(len(group), 8)):
                walk.probe(action)
        _carry_on(walk, chance)
        yield walk


def sequels(ground: Ground) -> Walks:
    """Each feature after each kind of ending, and then another game to its end."""
    chance, features = ground.chance, ground.scope.features
    sequels = [name for name in ("undo", "release") if name in features]
    targets = list(product(ENDINGS, sequels, ENDINGS, seats_of(ground)))
    for first, sequel, second, (_, start) in patterns.spread(targets, lambda t: t[:2], chance):
        penalties = [setting_to(ground.scope, "forfeit", "faults", one) for one in (first, second)]
        walk = ground.walk({**start, **penalties[0], **penalties[1]})
        if not end_with(walk, first, chance):
            continue
        if sequel == "undo":
            take_back_and_replay(walk, chance.choice((1, 3)))
            while walk.play(Undo()):
                pass
            walk.probe(Undo())
        else:
            empty_the_grid(walk, chance)
            walk.probe(Undo())
        end_with(walk, second, chance, any_noise(chance))
        while chance.random() < 0.6 and empty_the_grid(walk, chance):
            end_with(walk, chance.choice(ENDINGS[:2]), chance)
        aftermath(walk, chance)
        yield walk


def filling_up(ground: Ground) -> Walks:
    """As columns fill one after another, the full ones and those off the grid are tried."""
    chance, layout = ground.chance, ground.game.layout
    while ground.scope.level == "guard":
        walk = ground.walk()
        goal = crowded(walk.state, Goal({}), chance.choice((1, 1, 0.7)))
        order = fill(walk.state, goal, chance, attempts=10)
        is_eager = chance.random() < 0.5
        for index in _column_by_column(order or [], layout.columns, chance):
            walk.play(move_to(walk.game, index))
            if index >= layout.size - layout.columns:
                top = walk.state.control[-layout.columns :]
                full = [column for column, owner in enumerate(top) if owner != NOBODY]
                tried = chance.sample([*full, -1, layout.columns], min(3, len(full) + is_eager))
                for column in tried:
                    (walk.send if chance.random() < 0.1 else walk.probe)(Drop(column))
            if walk.state.round_result:
                break
        _carry_on(walk, chance)
        yield walk if order is not None else None


def _column_by_column(order: list[int], columns: int, chance: Random) -> list[int]:
    """Half of the time, bring two neighbouring columns forward, so that they are full early."""
    left = chance.randrange(columns)
    early = (left, (left + 1) % columns) if chance.random() < 0.5 else ()
    return sorted(order, key=lambda index: index % columns not in early)


def short_words(ground: Ground) -> Walks:
    """Every short sequence of drops, refusals, undos and uses of the release, then a drop.

    First from the empty grid, and then at random from where a stale flag would matter most.
    """
    chance, features = ground.chance, ground.scope.features
    letters = ["drop", *(["off", "refused"] if ground.scope.level == "guard" else ())]
    letters += ["undo"] * ("undo" in features) + ["open", "lock"] * ("release" in features)
    words = [word for length in (2, 3) for word in product(letters, repeat=length)]
    for word in chance.sample(words, len(words)):
        yield _spell(ground.walk(), word, 0, chance)
    while len(letters) > 1:
        walk = ground.walk()
        column = _to_the_brink(walk, chance)
        yield _spell(walk, chance.choices([*letters, "drop"], k=12), column, chance)


def _to_the_brink(walk: Walk, chance: Random) -> int:
    """Go to an empty grid, or to just before a column fills or wins. Gives that column."""
    layout, mover = walk.game.layout, chance.choice(PLAYERS)
    column, roll = chance.randrange(layout.columns), chance.random()
    goal = Goal({}, mover, layout.column(column)[-1])
    if roll < 0.4 and (line := any_line(walk.state, chance)):
        column, goal = line.last[0], goal_for(walk.state, line, mover)
    for index in (fill(walk.state, goal, chance) or ()) if roll < 0.75 else ():
        walk.play(move_to(walk.game, index))
    return column


def _spell(walk: Walk, word: Sequence[str], column: int, chance: Random) -> Walk:
    layout = walk.game.layout
    fixed: dict[str, Action] = {"undo": Undo(), "open": OpenRelease(), "lock": LockRelease()}
    for letter in (*word, "drop"):
        if letter == "drop":
            across = column if chance.random() < 0.7 else chance.randrange(layout.columns)
            row = min(free_row(walk.state, across), layout.rows - 1)
            walk.send(move_to(walk.game, layout.index((across, row))))
        elif letter == "off":
            walk.send(Drop(chance.choice((-1, layout.columns))))
        elif letter == "refused":
            provoke(walk, chance)
        else:
            walk.send(fixed[letter])
    return walk

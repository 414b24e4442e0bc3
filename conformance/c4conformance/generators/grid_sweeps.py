"""Sweeps for editions that are played on a grid."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice, product
from random import Random

from c4conformance.generators import patterns, shifts
from c4conformance.generators.detours import (
    aftermath,
    any_disc,
    empty_the_grid,
    take_back_and_replay,
)
from c4conformance.generators.filling import Goal, move_to
from c4conformance.generators.grid_scenes import (
    ENDINGS,
    Ending,
    crowded,
    end_with,
    fills_grid,
    goal_for,
    last_mover,
    play_earlier_game,
    reach,
)
from c4conformance.generators.options import setting_to
from c4conformance.generators.patterns import Pattern
from c4conformance.generators.probes import off_board, probe_groups, provoke
from c4conformance.generators.sweep import Ground, Sweep, Walks
from c4conformance.scope import Walk
from c4reference.actions import OPPONENT, PLAYERS, Drop, NextRound, OpenRelease, Player, Undo
from c4reference.edition import Options
from c4reference.model import Game

Patterns = Callable[[Game, Random], Iterator[Pattern]]


def _seats(ground: Ground) -> list[tuple[Player, Options]]:
    """Each colour, as the starter and as the second player where the engine lets it."""
    starts = (setting_to(ground.scope, first, "turns", "first") for first in PLAYERS)
    distinct = {tuple(start.items()): start for start in starts}.values()
    return list(product(PLAYERS, distinct))


def _targets(ground: Ground, found: Iterable[Pattern]) -> Iterator[tuple[Pattern, Player, Options]]:
    """Every pattern from one seat, then every pattern from the next."""
    seats, seen = _seats(ground), []
    for pattern in found:
        seen.append((pattern, ground.chance.sample(seats, len(seats))))
        yield pattern, *seen[-1][1][0]
    for turn in range(1, len(seats)):
        yield from ((pattern, *order[turn]) for pattern, order in seen)


def _directly(found: Patterns) -> Callable[[Ground], Walks]:
    def walks(ground: Ground) -> Walks:
        for pattern, mover, start in _targets(ground, found(ground.game, ground.chance)):
            walk = ground.walk(start)
            yield _finish(ground, walk, goal_for(walk.state, pattern, mover), 0)

    return walks


def _finish(ground: Ground, walk: Walk, goal: Goal, noise: float, attempts: int = 8) -> Walk | None:
    if not reach(walk, goal, ground.chance, noise, attempts):
        return None
    aftermath(walk, ground.chance)
    return walk


def _noise(chance: Random) -> float:
    return chance.choice((0, 0, 0.03, 0.15))


def _late_lines(ground: Ground) -> Walks:
    """The lines again, in a crowd, after detours, and in a second game on the same grid."""
    chance = ground.chance
    for turn in count():
        found = (patterns.lines, patterns.long_lines, patterns.lines, patterns.crossings)[turn % 4]
        some = islice(_targets(ground, found(ground.game, chance)), None if turn % 2 == 0 else 200)
        built = False
        for pattern, mover, start in some:
            walk = ground.walk(start)
            if chance.random() < 0.12:
                play_earlier_game(walk, chance)
            goal = goal_for(walk.state, pattern, mover)
            goal = crowded(walk.state, goal, chance.choice((0, 1, chance.uniform(0.4, 1), 0.9)))
            built = True
            yield _finish(ground, walk, goal, _noise(chance))
        if turn == 0 and not built:
            return


def _last_disc(ground: Ground) -> Walks:
    """Each line that the grid's last disc can complete, in several different grids."""
    chance, state = ground.chance, ground.walk().state
    for found in (patterns.lines, patterns.long_lines, patterns.lines, patterns.crossings) * 3:
        possible = (one for one in found(ground.game, chance) if fills_grid(state, one))
        for pattern, mover, start in _targets(ground, possible):
            walk = ground.walk(start)
            if mover == last_mover(walk.state):
                goal = crowded(walk.state, goal_for(walk.state, pattern, mover), 1)
                yield _finish(ground, walk, goal, _noise(chance), attempts=24)


def _draws(ground: Ground) -> Walks:
    """Full grids with no line. They hold every false line that there is, many times over."""
    chance = ground.chance
    for _ in range(40 * ground.game.layout.size):
        walk = ground.walk()
        if chance.random() < 0.08:
            play_earlier_game(walk, chance)
        yield _finish(ground, walk, crowded(walk.state, Goal({}), 1), _noise(chance), attempts=16)


def _full_columns(ground: Ground) -> Walks:
    """A drop into each full column by each player, early and late, and what follows."""
    chance, layout = ground.chance, ground.game.layout
    if ground.scope.level == "play":
        return
    columns = patterns.spread(
        range(layout.columns), lambda c: min(c, 1) + c // layout.columns, chance
    )
    for crowd, (mover, start), column in product((0, 0.9, 0, 0.5), _seats(ground), columns[::-1]):
        for penalty in _penalties(ground, "column_full"):
            walk = ground.walk({**start, **penalty})
            goal = Goal({}, OPPONENT[mover], layout.column(column)[-1])
            if reach(walk, crowded(walk.state, goal, crowd), chance):
                for _ in range(chance.choice((1, 1, 2, 3))):
                    walk.send(Drop(column))
                _carry_on(walk, chance)
                yield walk


def _bad_columns(ground: Ground) -> Walks:
    chance = ground.chance
    if ground.scope.level == "play":
        return
    for crowd, (mover, start) in product((0, 0.3), _seats(ground)):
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


def _refusals(ground: Ground) -> Walks:
    """Every kind of illegal action in every phase of a game."""
    chance = ground.chance
    if ground.scope.level == "play":
        return
    phases: tuple[Ending | float | None, ...] = (0.0, 0.3, *ENDINGS, 0.95, None)
    for _, (mover, start), phase in product(range(3), _seats(ground), phases):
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


def _sequels(ground: Ground) -> Walks:
    """Each feature after each kind of ending, and then another game to its end."""
    chance, features = ground.chance, ground.scope.features
    sequels = [name for name in ("undo", "release") if name in features]
    targets = list(product(ENDINGS, sequels, ENDINGS, _seats(ground)))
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
        end_with(walk, second, chance, _noise(chance))
        while chance.random() < 0.6 and empty_the_grid(walk, chance):
            end_with(walk, chance.choice(ENDINGS[:2]), chance)
        aftermath(walk, chance)
        yield walk


def _matches(ground: Ground) -> Walks:
    """Rounds with every mixture of wins, draws and forfeits, to the end of the match."""
    chance = ground.chance
    while True:
        walk = ground.walk()
        endings = chance.sample(ENDINGS, chance.randint(1, 3)) + chance.sample(ENDINGS[:2], 1)
        for _ in range(14):
            end_with(walk, chance.choice(endings), chance, _noise(chance))
            if chance.random() < 0.3:
                provoke(walk, chance)
            walk.play(NextRound())
            if walk.state.result:
                break
        walk.probe(NextRound())
        walk.probe(move_to(walk.game, 0))
        any_disc(walk, chance)
        yield walk


SWEEPS = (
    Sweep("lines", 14, _directly(patterns.lines)),
    Sweep("draws", 13, _draws),
    Sweep("last disc", 6, _last_disc),
    Sweep("full columns", 3, _full_columns, lambda game: game.settings.moves.drop),
    Sweep("bad columns", 2, _bad_columns, lambda game: game.settings.moves.drop),
    Sweep("long lines", 10, _directly(patterns.long_lines)),
    Sweep("near misses", 7, _directly(patterns.near_misses)),
    Sweep("wraps", 7, _directly(patterns.wraps)),
    Sweep("crossings", 6, _directly(patterns.crossings)),
    Sweep("late lines", 20, _late_lines),
    Sweep("refusals", 3, _refusals),
    Sweep("sequels", 6, _sequels),
    Sweep("matches", 30, _matches, lambda game: game.settings.has_rounds),
    Sweep("shifted lines", 30, shifts.shifted_lines, shifts.can_shift),
    Sweep("repetitions", 6, shifts.repetitions, lambda game: game.settings.moves.pop),
    Sweep("full grids with pops", 8, shifts.full_grids, lambda game: game.settings.moves.pop),
)

"""This module completes an object's description by play, or says why it cannot."""

from collections.abc import Container, Iterator
from itertools import islice

from msgspec.structs import replace

from c4conformance.store.dialect import Dialect
from c4conformance.store.dialect_files import dialect_text
from c4conformance.subjects.drivers.code import naming
from c4conformance.subjects.drivers.code.answers import VALUE, WIN_RULES, word_at
from c4conformance.subjects.drivers.code.kind import refuse_if_interactive
from c4conformance.subjects.drivers.code.positions import probe_games
from c4conformance.subjects.drivers.code.survey import Survey
from c4conformance.subjects.drivers.objects import guards
from c4conformance.subjects.drivers.objects.caller import RESULT, Caller, Description
from c4conformance.subjects.drivers.objects.endings import EndingFinder
from c4conformance.subjects.drivers.objects.moves import MoveFinder
from c4conformance.subjects.drivers.objects.playing import SettledObject
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.text import listed, printable
from c4reference.errors import InputError

GUARDS = frozenset({guards.FULL_COLUMN, guards.BAD_COLUMN, guards.AFTER_END})
BOARD_RULES = frozenset({"setup.grid", "drop.column", "drop.stays"})

_MAX_DESCRIPTIONS = 6
_MAX_BLOCKS = 15_000
"""After this many calls, which take some seconds, no further player or move is guessed."""
_MAX_SHARE_WRONG_UNSEEN = 0.5
"""A description with no board to confirm it is rejected if it errs in over this share of games."""


def settle(survey: Survey, dialect: Dialect) -> SettledObject:
    """Return how to play and read an object. Raises InputError if that cannot be told."""
    survey.ensure_defined(survey.pool.name.partition(".")[0])
    finder = MoveFinder(survey, dialect, survey.pool.name)
    nearest, cause = None, f"no way was found to drop a disc in {survey.file}"
    for description in islice(finder.descriptions(), _MAX_DESCRIPTIONS):
        endings = _best_endings(finder, description)
        objection = _why_unreliable(endings) if endings else "was never seen to tell of a win"
        if endings and not objection:
            return _complete(endings)
        if nearest is None:
            nearest, cause = description, f"the program {objection}"
        if survey.blocks_run > _MAX_BLOCKS:
            break

    # Say why there is no verdict.
    if finder.other_size and nearest is None:
        columns, rows = finder.other_size
        hint = f"If that is meant, give --option columns={columns} --option rows={rows}."
        hint += " If the board has a border, give a dialect of object: {board: false}."
        cause = f"its board is {columns} columns by {rows} rows, and not {survey.size}"
        raise UnsettledError(cause, hint)
    survey.ensure_nothing_missing()
    if not (nearest and nearest.layout) and not dialect.object.move:
        refuse_if_interactive(survey.file)
    hint = "Complete this dialect, save it, and give it to --dialect."
    raise UnsettledError(cause, hint, _probe_log(finder, nearest), _draft_dialect(dialect, nearest))


def _best_endings(finder: MoveFinder, description: Description) -> EndingFinder | None:
    """Find the endings under each variant. Prefer a later one only if it errs far less."""
    best = None
    only: Container[str] | None = None
    for variant in filter(None, _variants(finder, description)):
        endings = EndingFinder(finder, variant)
        endings.find_wins(only)
        if endings.wins and (best is None or 2 * endings.errors < best.errors):
            best = endings
        if (best and best.errors == 0) or finder.survey.blocks_run > _MAX_BLOCKS:
            break
        only = {win.name for win in best.wins} if best and best.sees_both_players else naming.WIN
    return best


def _variants(finder: MoveFinder, description: Description) -> Iterator[Description | None]:
    dialect = finder.dialect
    yield description
    # A caller that chooses the row also chooses which way is up, so only the win test can tell.
    if (description.uses("row") or description.layout is None) and dialect.board.order is None:
        yield finder.retry(replace(description, is_from_top=not description.is_from_top))
    if description.layout is None:
        if dialect.columns_from is None:
            yield replace(description, columns_from=1)
        if not description.uses("player"):
            for after in finder.drafts(description).turn_changers():
                yield replace(description, after=after)
    for players in description.other_players[:8]:
        yield finder.retry(replace(description, players=players))


def _why_unreliable(endings: EndingFinder) -> str:
    """Return why the errors may come from a wrong description, or "" if they are the object's."""
    if not endings.errors:
        return ""
    if endings.uncalled:
        return f"misses lines, but the probes could not call {listed(endings.uncalled[:4])}"
    is_guessed = len(endings.description.other_players) > 1
    if is_guessed and endings.seen and not endings.sees_both_players:
        return "lets only one player win, which may be because it was given the wrong players"
    is_spelt_out = endings.declared.move and endings.declared.win
    games = len(probe_games(endings.survey.size).wins)
    errs_often = endings.errors > _MAX_SHARE_WRONG_UNSEEN * games or not endings.sees_both_players
    if errs_often and endings.description.layout is None and not is_spelt_out:
        return "errs often, and has no board that would show whether it is played rightly"
    return ""


def _complete(endings: EndingFinder) -> SettledObject:
    """Find how a draw is reported, and which rules are the object's own."""
    survey, declared, wins, draws = endings.survey, endings.declared, endings.wins, endings.draws()
    description = replace(
        endings.description.preceded_by(wins[0].before),
        questions=tuple(dict.fromkeys([*(win.template for win in wins), *draws])),
        legal=declared.legal or "",
    )
    description = replace(description, accepted=_accepted_words(Caller(survey, description)))
    drafts = endings.finder.drafts(description)
    caller, rules = guards.find_guards(Caller(survey, description), drafts)
    rules |= WIN_RULES
    if all(win.fit.signal.means_over for win in wins) and len(draws) <= 1:
        rules.remove("win.last-disc")
    if draws:
        rules.add("draw.full-grid")
    if description.layout:
        rules |= BOARD_RULES
        if not description.uses("row"):
            rules.add("drop.gravity")
    if description.keeps_turn and (description.layout or wins[0].fit.signal.winners):
        rules.add("turn.alternate")
    if "turn.alternate" in declared.claims and not description.keeps_turn:
        cause = "the dialect claims turn.alternate, but the caller passes the turn"
        raise InputError(cause, "Give a move that takes no player, and no `after`.")
    rules.update(declared.claims)
    if rules & GUARDS:
        rules.add("protocol.refusal")
    return SettledObject(caller, wins, draws, frozenset(rules))


def _accepted_words(caller: Caller) -> frozenset[str]:
    """Return what the move returns for legal moves. Raise an error if the first player varies."""
    accepted, first_discs = set(), set()
    games = probe_games(caller.size)
    for game in (*games.wins[:6], *games.draws[:1]):
        caller.start(caller.survey.run_guesses)
        turns = caller.advance(caller.survey.run_guesses, game)
        accepted |= {word_at(turn.results[RESULT], VALUE) for turn in turns[:-1]}
        first_discs.add(max("".join(caller.rows(turns[0]) or ".")))
    if {"R", "Y"} <= first_discs:
        hint = "Say in the dialect's `new` how to start a game with one player first."
        raise UnsettledError("the program does not always let the same player start", hint)
    return frozenset(accepted)


def _probe_log(finder: MoveFinder, nearest: Description | None) -> str:
    """List the program's members, and the first errors that the guesses met."""
    survey = finder.survey
    setup = nearest.setup if nearest else finder.first_setup
    own = setup.members if setup else ()
    members = [*own, *survey.top_level]
    for name in () if own else survey.classes[:3]:
        members += [m for m in survey.class_members(name) if m.kind in ("function", "constructor")]
    names = list(dict.fromkeys(map(str, members)))
    lines = [f"It has: {printable(', '.join(names[:80]), 2500) or 'nothing that can be called'}"]
    errors = dict.fromkeys(failure.raised for failure in survey.failures)
    lines += [f"A guess raised {printable(raised, 200)}" for raised in islice(errors, 3)]
    return "\n".join(lines)


def _draft_dialect(dialect: Dialect, nearest: Description | None) -> str:
    """Write a dialect with what the probes found, and a prompt for each key that they did not."""
    draft, questions = dialect.object, {}
    if nearest and nearest.layout:
        draft = replace(draft, new=nearest.setup.new, move=nearest.move)
        draft = replace(draft, after=nearest.after or None, board=nearest.board)
        if nearest.uses("player"):
            questions["players"] = "The two players, such as [1, 2] or [Disc.RED, Disc.BLUE]"
    else:
        questions["new"] = "How does a game start? Such as Game(6, 7); start()"
        questions["move"] = "How is a disc dropped? Such as drop(col, player)"
    questions["win"] = "Who has won? Such as winner, has_won(player) or result"
    paths: dict[tuple[str, ...], str] = {("object", key): questions[key] for key in questions}
    return dialect_text(replace(dialect, object=draft), paths)

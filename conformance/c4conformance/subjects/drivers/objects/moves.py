"""This module finds how a disc is dropped, by trying each draft on an opening of a few moves."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.store.dialect import Dialect, Order
from c4conformance.subjects.drivers.code import naming
from c4conformance.subjects.drivers.code.host import Result
from c4conformance.subjects.drivers.code.languages import path_code
from c4conformance.subjects.drivers.code.positions import FROM_TOP, game_of
from c4conformance.subjects.drivers.code.source_text import assigns, names_in
from c4conformance.subjects.drivers.code.survey import STATE, Survey, source_of
from c4conformance.subjects.drivers.objects.board import Sighting, sightings
from c4conformance.subjects.drivers.objects.caller import RESULT, Caller, Description, ObjectSetup
from c4conformance.subjects.drivers.objects.drafts import Drafts, setups

_OPENING = (1, 1, 2, 2, 1)
"""These columns exist whether counted from 0 or 1, and the position is not symmetric."""
_SHORT_OPENING = (1, 2)
"""This stacks no disc, so it finds the board of a class that stacks them wrongly."""
_MAX_SETUPS = 16
_MAX_MOVES = 14
_MAX_ATTEMPTS = 150
"""After this many openings, only the likeliest players are tried."""


class _Attempt(Struct, frozen=True):
    """An attempt holds the results of playing one opening."""

    found: Description | None = None  # The description with its board, if one was found.
    results: Sequence[Result] = ()  # One for each move, or none if the start or first move raised.
    state: Any = None  # The state at the start.
    has_changed: bool = False  # Whether each of the first two moves changed some list of lists.

    @property
    def has_two_colours(self) -> bool:
        return self.found is not None and self.found.has_two_colours


class MoveFinder:
    """A move finder tries setups and moves, and watches for the board."""

    def __init__(self, survey: Survey, dialect: Dialect, name: str) -> None:
        """`name` is that of the class, factory or function to try first, if there is one."""
        self.name = name
        self.survey = survey
        self.dialect = dialect
        self.first_setup: ObjectSetup | None = None
        self.other_size: tuple[int, ...] | None = None
        """These are the board's columns and rows, if they differ from the edition's."""
        self._attempts = 0
        self._without_board: list[Description] = []

    def descriptions(self) -> Iterator[Description]:
        """Yield the ways to play: first with a board, then with a faulty board, then with none."""
        yield from self.with_board()
        if self.other_size:
            return
        for description in self._without_board:
            found = self._attempt_variants(description, _SHORT_OPENING).found
            if found:
                yield found
        yield from self._without_board

    def with_board(self) -> Iterator[Description]:
        """Yield the ways to play in which the board behaves in the opening."""
        dialect = self.dialect
        for setup in islice(setups(self.survey, self.name, dialect.object.new), _MAX_SETUPS):
            self.first_setup = self.first_setup or setup
            known = Description(
                setup,
                after=dialect.object.after or "",
                columns_from=dialect.columns_from or 0,
                is_from_top=dialect.board.order in (None, *FROM_TOP),
            )
            drafts = self.drafts(known)
            with_board = []
            for move, function in islice(drafts.moves(self.name), _MAX_MOVES):
                players = drafts.declared_players(move)
                found = self._attempt_players(
                    replace(known, move=move, function=function, players=players)
                )
                if found and found.layout:
                    with_board.append(found)
                elif found and (function is None or function.name in naming.MOVE):
                    self._without_board.append(found)
            yield from sorted(with_board, key=lambda found: _rank(found, with_board))

    def drafts(self, description: Description) -> Drafts:
        return Drafts(self.survey, self.dialect, description.setup)

    def retry(self, changed: Description) -> Description | None:
        """Return a changed description, with its board, if the opening still goes as it did."""
        if changed.layout is None:
            return changed
        found = self._attempt(changed, _SHORT_OPENING, [changed.board]).found
        return found if found and found.has_two_colours == changed.has_two_colours else None

    def _attempt_players(self, description: Description) -> Description | None:
        """Choose the first pair of players under which a board is found, or else nothing raises."""
        pairs = [description.players]
        if description.uses("player") and not description.players:
            pairs = self.drafts(description).players(description.move)
        without_board = None
        for players in pairs:
            others = [pair for pair in pairs if pair != players]
            chosen = replace(description, players=players, other_players=others)
            attempt = self._attempt_variants(chosen, _OPENING)
            if attempt.found:
                return attempt.found
            if attempt.results and not any(result.raised for result in attempt.results):
                without_board = without_board or chosen
            if attempt.has_changed or self._attempts > _MAX_ATTEMPTS:
                break  # The move accepted these players, so others would do no better.
        return without_board

    def _attempt_variants(self, description: Description, opening: Sequence[int]) -> _Attempt:
        """Try a move as it is, and then with whatever else its caller may have to do."""
        drafts = self.drafts(description)
        board_codes = drafts.board_candidates()
        attempt = self._attempt(description, opening, board_codes)
        if not attempt.found and description.uses("row") and self.dialect.board.order is None:
            upturned = self._attempt(replace(description, is_from_top=False), opening, board_codes)
            attempt = upturned if upturned.found else attempt
        if not attempt.results:
            return attempt
        rebinding = _rebinding(description.move, attempt.state, attempt.results[0].value)
        if not attempt.found and rebinding:
            description = replace(description, move=rebinding)
            attempt = self._attempt(description, opening, board_codes)
        if attempt.has_two_colours:
            return attempt
        for after in drafts.turn_changers():
            changed = self._attempt(replace(description, after=after), opening, board_codes)
            if changed.has_two_colours:
                return changed
        if not attempt.found or description.uses("player"):
            return replace(attempt, found=None)

        # Every disc had one colour. That is a bug if the move is meant to pass the turn.
        source = source_of(drafts.called_by(description.move))
        turns = [field for field in drafts.variables if field.name in naming.TURN]
        is_declared = "turn.alternate" in drafts.declared.claims or drafts.declared.after
        if is_declared or any(assigns(source, field.name) for field in turns):
            return attempt
        for field in turns:  # Otherwise the caller may set the turn itself.
            if field.name in names_in(source) and field.code != "player":
                setting = description.preceded_by(f"{field.code} = player")
                pairs = [description.players, *drafts.likely_players(source, field.type)]
                for players in filter(None, pairs):
                    attempt = self._attempt(replace(setting, players=players), opening, board_codes)
                    if attempt.has_two_colours:
                        return attempt
        return _Attempt()

    def _attempt(
        self, description: Description, opening: Sequence[int], board_codes: list[str]
    ) -> _Attempt:
        """Play an opening by the program's own column numbers, and look for a board."""
        self._attempts += 1
        caller = Caller(self.survey, replace(description, columns_from=0))
        reads = caller.read_blocks([caller.statements(code)[0][1] for code in board_codes])
        groups = [[caller.start_block, *reads]]
        game = game_of(self.survey.size, opening)
        for position in game:
            blocks = caller.blocks([RESULT, description.after], position.before(), position.column)
            groups.append([blocks.pop(RESULT), *reads, *blocks.values()])
        turns = self.survey.run_guesses(groups)
        start, *moves = (results[0] for results in turns)
        if start.raised or moves[0].raised:
            return _Attempt()

        found: list[Description] = []
        state = None
        has_changed = False
        for number, code in enumerate(board_codes, 1):
            dumps = [results[number].value for results in turns]
            if code == STATE:
                state = dumps[0]
            has_changed |= dumps[0] != dumps[1] != dumps[2] and "[[" in str(dumps[2])
            for sighting in sightings(dumps):
                board = replace(description, board=code + path_code(sighting.prefix))
                found += self._with_layout(board, opening[: len(game)], sighting)
        best = max(found, key=lambda description: description.has_two_colours, default=None)
        return _Attempt(best, moves, state, has_changed)

    def _with_layout(
        self, description: Description, opening: Sequence[int], sighting: Sighting
    ) -> Iterator[Description]:
        """Yield the description with the first layout that explains the sighting, if one does."""
        dialect, size = self.dialect, self.survey.size
        orders = [dialect.board.order] if dialect.board.order else list(Order)
        if description.uses("row"):
            orders = [order for order in orders if (order in FROM_TOP) == description.is_from_top]
        bases: Sequence[Literal[0, 1]] = (0, 1)
        if dialect.columns_from is not None:
            bases = (dialect.columns_from,)
        for base, order in product(bases, orders):
            layout = sighting.layout(game_of(size, (column - base for column in opening)), order)
            if layout:
                is_from_top = order in FROM_TOP
                yield replace(
                    description, layout=layout, columns_from=base, is_from_top=is_from_top
                )
                return
        is_stacked = opening[0] == opening[1] and not description.uses("row")
        if is_stacked and sighting.size != (size.columns, size.rows):
            self.other_size = self.other_size or sighting.size


def _rank(description: Description, others: list[Description]) -> tuple[bool, ...]:
    """Return a sort key that prefers the move that does most of the work, and calls the others."""
    function = description.function
    is_helper = False
    for other in others:
        if function and other.function and other.function.name != function.name:
            is_helper |= function.name in names_in(other.function.source)
    is_private = bool(function and function.is_private)
    return description.uses("row"), is_helper, not description.keeps_turn, is_private


def _rebinding(move: str, state: Any, result: Any) -> str | None:
    """Return the move as `state = move`, if it returns a new state or a value that holds one."""
    if f"{STATE} =" in move:
        return None
    earlier, separator, call = move.rpartition("; ")
    if _has_same_shape(result, state):
        return f"{earlier}{separator}{STATE} = {call}"
    parts = dict(enumerate(result[:3])) if isinstance(result, list) else result
    for key, value in parts.items() if isinstance(parts, dict) else ():
        if _has_same_shape(value, state):
            return f"{earlier}{separator}{RESULT} = {call}; {STATE} = {RESULT}{path_code([key])}"
    return None


def _has_same_shape(value: Any, state: Any) -> bool:
    if isinstance(state, list):
        return isinstance(value, list) and len(value) == len(state)
    return isinstance(state, dict) and isinstance(value, dict) and state.keys() <= value.keys()

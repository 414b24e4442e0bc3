"""Judge each record: first its moves and boards, and then what it claims about who won."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from c4conformance.records.options import AuditOptions
from c4conformance.records.record import (
    LAST_NUMBER,
    DialectNeededError,
    FieldValue,
    FileDialect,
    Notes,
    Record,
    Relevance,
    Scale,
)
from c4conformance.records.referee import Judged, play
from c4conformance.records.results import Words, meaning_of, normalised
from c4conformance.store.dialect import Meaning
from c4reference.errors import InputError
from c4reference.game import start

NUMBER = re.compile(r"[-+]?[0-9]+([.,][0-9]+)?(e-?[0-9]+)?")
WIN_WORDS, LOSS_WORDS = ("win", "w", "won"), ("loss", "l", "lose", "lost")

_WINS, _LOSSES = ("1", "+1", *WIN_WORDS), ("-1", *LOSS_WORDS)
_NOBODY = dict.fromkeys(("0", "0.5", "3", "."), Meaning.NOBODY)
_SCALES: dict[Scale, Mapping[str, Meaning]] = {
    Scale.FOR_MOVER: _NOBODY
    | dict.fromkeys(_WINS, Meaning.WIN)
    | dict.fromkeys(_LOSSES, Meaning.LOSS),
    Scale.FROM_1: _NOBODY
    | dict.fromkeys((*_WINS, "x"), Meaning.FIRST)
    | dict.fromkeys((*_LOSSES, "2", "o"), Meaning.SECOND),
    Scale.FROM_0: {"0": Meaning.FIRST, "1": Meaning.SECOND}
    | dict.fromkeys(("-1", "2"), Meaning.NOBODY),
}
_BY_MARK = {Meaning.FIRST: Meaning.RED, Meaning.SECOND: Meaning.YELLOW}
"""A board does not say who began, so its first player is the one with the first mark."""


class Claim(Struct, frozen=True):
    """A claim is a value that may say who won, in a record whose moves and boards are legal."""

    value: FieldValue
    record: Record
    judged: Judged
    literal: Meaning | None
    """This is the meaning of a word such as `red`. It is None if the meaning depends on a scale."""

    @property
    def is_midway(self) -> bool:
        """Tell whether the value stands in a row before its game's last."""
        return self.value.move is not None and self.value.move < len(self.record.lines) - 1

    def meaning(self, scale: Scale) -> Meaning | None:
        """Return what is claimed on this scale, or None if the scale lacks the value."""
        text, meaning = self.value.text, self.literal
        # Even in a field of solver's values, a word such as `red` claims that a game was won.
        is_opinion = not self.judged.ending and (
            self.record.moves is None or meaning is Meaning.DRAW
        )
        if scale is Scale.UNRELATED or (scale is Scale.EVALUATIONS and (is_opinion or not meaning)):
            return Meaning.UNCHECKED
        if meaning is None and scale is Scale.SCORES:
            return _meaning_of_score(text, self.judged)
        if meaning is None and scale is Scale.FROM_1:
            meaning = self.judged.names.get(text)
        if meaning is None and text in _SCALES[scale]:
            meaning = _on_board(_SCALES[scale][text], self.record)
        if meaning in (Meaning.WIN, Meaning.LOSS):
            is_starter = self.value.move is None or (self.value.move + self.judged.earlier) % 2 == 0
            return Meaning.FIRST if is_starter == (meaning is Meaning.WIN) else Meaning.SECOND
        if self.is_midway and meaning in (Meaning.UNFINISHED, Meaning.NOBODY):
            return Meaning.UNCHECKED
        return meaning

    def is_true(self, scale: Scale) -> bool:
        """Tell whether the value, read on this scale, agrees with the game's real result."""
        meaning = self.meaning(scale)
        return meaning is not None and self.judged.agrees(meaning)


def claim_of(value: FieldValue, record: Record, judged: Judged, words: Words) -> Claim:
    """Read a value by the user's `words`, or else by the usual ones."""
    text = value.text
    if words and normalised(text) in words:
        return Claim(value, record, judged, _on_board(words[normalised(text)], record))
    meaning = None if NUMBER.fullmatch(text) else meaning_of(text, words)
    if meaning in _BY_MARK and text.startswith("p"):  # Player 2 may have moved first.
        meaning = judged.names.get(text[-1], meaning)
    if meaning is Meaning.UNFINISHED and "winner" in value.field.lower():
        meaning = Meaning.NOBODY
    return Claim(value, record, judged, meaning)


def _on_board(meaning: Meaning, record: Record) -> Meaning:
    return _BY_MARK.get(meaning, meaning) if record.moves is None else meaning


def _meaning_of_score(text: str, judged: Judged) -> Meaning | None:
    """Read a solver's score: one more than the winner's unused discs, or 0 for a draw."""
    if not judged.ending:
        return Meaning.UNCHECKED if NUMBER.fullmatch(text) else None
    size = start(judged.case.edition, **judged.case.options).game.layout.size
    score = 0 if judged.ending == "draw" else (size + 2 - len(judged.case.actions)) // 2
    return {"0": Meaning.NOBODY, str(score): Meaning.UNCHECKED}.get(text.lstrip("+-"))


class RecordJudge:
    """A record judge gives verdicts on the records of one file, by the file's dialect."""

    def __init__(self, dialect: FileDialect, options: AuditOptions, notes: Notes) -> None:
        self.dialect, self.options, self.notes = dialect, options, notes
        self._solver_notes: dict[tuple[str, str], str] = {}
        """This caches the note for each (field, text) that was read as a solver's evaluation."""

    def verdicts(self, records: Iterable[Record]) -> Iterator[Judged]:
        """Judge each record. If a broken one may have been misread, raise its error instead."""
        for record in records:
            judged = self.judge(record)
            if judged.bug and record.ambiguity:
                raise record.ambiguity
            if judged.bug and self.dialect.lines_are_moves:
                self._ensure_one_game(record.lines[: len(judged.case.actions)])
            if record.may_be_title:
                remark = "A line that is a title, or a legal game, was passed over"
                self.notes.skip(remark, record.line)
            else:
                yield judged

    def _ensure_one_game(self, lines: Sequence[int]) -> None:
        """Refuse moves with uneven gaps between their lines, which may be several legal games."""
        gaps = [later - line for line, later in pairwise(lines)]
        if len(set(gaps)) > 1 and not self.options.dialect.records.form:
            hint = "Give --form actions for one game, or --form action-blocks for one game a block."
            line = lines[gaps.index(max(gaps))] + 1
            raise InputError("this gap is ambiguous: it may end a game, or not", hint, line=line)

    def judge(self, record: Record) -> Judged:
        """Judge one record, up to the first rule that it breaks."""
        judged = play(record, self.dialect.conventions, self.options)
        if judged.bug:
            return judged
        for value in record.values:
            if not judged.ending and (value.field, value.text) in self._solver_notes:
                self.notes.add(self._solver_notes[value.field, value.text], value.line)
                continue
            meaning = self._read_claim(claim_of(value, record, judged, self.options.words))
            if not judged.agrees(meaning):
                return judged.blame_wrong_result(meaning, max(record.lines, default=record.line))
        return judged

    def _read_claim(self, claim: Claim) -> Meaning:
        """Return what is claimed, and note how it was read."""
        value, scale = claim.value, self._scale_for(claim)
        meaning = claim.meaning(scale)
        if meaning is None:
            raise unclear_result_error([claim])
        if scale is Scale.UNRELATED:
            self.notes.note_unread_fields([value.field])
        elif claim.literal is None or scale is Scale.EVALUATIONS:
            remark = f"The {_field_in_words(value)} was read as {scale.value}"
            self.notes.add(remark, value.line)
            is_opinion = meaning is Meaning.UNCHECKED and scale is Scale.EVALUATIONS
            if is_opinion and len(self._solver_notes) < 200:
                self._solver_notes[value.field, value.text] = remark
        elif meaning is Meaning.UNCHECKED:
            self.notes.add("A result that the moves cannot show was not checked", value.line)
        return meaning

    def _scale_for(self, claim: Claim) -> Scale:
        """Return the field's scale. A claim unlike the sample's must be unambiguous, or true."""
        value = claim.value
        default = Scale.UNRELATED if value.relevance is Relevance.UNKNOWN else Scale.EVALUATIONS
        scale = self.dialect.scales.get(value.field, default)
        is_new = scale is Scale.UNRELATED and claim.literal not in (None, Meaning.UNCHECKED)
        if scale is Scale.EVALUATIONS and claim.judged.ending:
            is_new = not is_score(value, self.options)
        if not is_new:
            return scale
        is_unambiguous = value.relevance is Relevance.RESULT or value.text in self.options.words
        if claim.literal and is_unambiguous:
            return Scale.FROM_1
        usual = Scale.FROM_1 if claim.meaning(Scale.FROM_1) else Scale.SCORES
        if value.relevance is Relevance.ONE_SIDED or not claim.is_true(usual):
            raise unclear_result_error([claim])
        return usual


def is_score(value: FieldValue, options: AuditOptions) -> bool:
    """Tell whether the user has said that this value is a solver's score."""
    return value.field == LAST_NUMBER and bool(options.dialect.records.score) and not options.words


def unclear_result_error(*fields: Sequence[Claim], advice: str = "") -> DialectNeededError:
    """Make the error that asks what the first field's values mean, and names all the fields."""
    claims = [claim for claim in fields[0] if claim.literal is None] or fields[0]
    value = next((claim for claim in claims if claim.judged.ending), claims[0]).value
    names = json.dumps([field[0].value.field[:80] for field in fields[:20]], ensure_ascii=False)
    way_out = f"write fields: {{ignore: {names}}} in a dialect"
    if value.field == LAST_NUMBER:
        way_out = "give --score"
    cause = f"the {_field_in_words(value)} may say who won, but {value.text[:40]!r} is not clear"
    hint = f"If it says no such thing, {way_out}. If it does, give --result WORD=RESULT{advice}."
    question = "first, second, draw or unfinished; win or loss for the row's player"
    texts = list(dict.fromkeys(claim.value.text[:60] for claim in claims))
    paths = [("results", text) for text in texts[:8]]
    return DialectNeededError(cause, value.line, dict.fromkeys(paths, question), hint)


def _field_in_words(value: FieldValue) -> str:
    return "last value" if value.field == LAST_NUMBER else f"field {value.field[:40]!r}"

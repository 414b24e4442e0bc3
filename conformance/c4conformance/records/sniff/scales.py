"""Find each field's scale: how its values say who won. Ask the user where that is unclear."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from c4conformance.records import judging
from c4conformance.records.judging import LOSS_WORDS, WIN_WORDS, Claim, claim_of
from c4conformance.records.options import AuditOptions
from c4conformance.records.record import Conventions, Record, Relevance, Scale
from c4conformance.records.referee import play
from c4conformance.records.results import normalised
from c4conformance.store.dialect import Meaning
from c4reference.errors import InputError

_MIN_TO_ADOPT = 4
"""An unusual scale must be right about this many records, or a false claim could pass for one."""
_MAX_WORDS = 8
_OTHER_MEANINGS = {
    Meaning.DRAW: Meaning.UNFINISHED,
    Meaning.FIRST: Meaning.SECOND,
    Meaning.SECOND: Meaning.FIRST,
}
"""A file may use a word whose usual meaning is the key to mean the value."""


def sniff_scales(
    sample: Sequence[Record], conventions: Conventions, options: AuditOptions
) -> dict[str, Scale]:
    """Return the scale of each field in the sample, or ask about those that have none."""
    scales, unclear = {}, []
    for field, claims in claims_by_field(sample, conventions, options).items():
        _ensure_no_placeholder(claims, options)
        if scale := _scale_of(claims, options):
            scales[field] = scale
        else:
            unclear.append(claims)
    if unclear:
        unclear.sort(key=lambda claims: claims[0].value.relevance.value)
        # Suggest flags only if values repeat, since some meanings would fit any values that do not.
        texts = {claim.value.text for claim in unclear[0]}
        values_repeat = _count_records(unclear[0]) > 2 * len(texts)
        is_named = unclear[0][0].value.relevance is not Relevance.UNKNOWN
        if values_repeat and is_named and (flags := fitting_flags(unclear[0], options)):
            raise judging.unclear_result_error(*unclear, advice=f" (these would fit: {flags})")
        raise judging.unclear_result_error(*unclear)
    return scales


def claims_by_field(
    sample: Sequence[Record], conventions: Conventions, options: AuditOptions
) -> dict[str, list[Claim]]:
    """Collect the values of the records whose moves and boards are legal."""
    fields = defaultdict(list)
    for record in sample:
        if record.values and not (judged := play(record, conventions, options)).bug:
            for value in record.values:
                fields[value.field].append(claim_of(value, record, judged, options.words))
    return fields


def _ensure_no_placeholder(claims: Sequence[Claim], options: AuditOptions) -> None:
    """Ask about a field that says "draw" on each row of a game until the last, which differs."""
    midway = [claim for claim in claims if claim.is_midway]
    if not midway or any(claim.literal is not Meaning.DRAW for claim in midway):
        return
    value = midway[0].value
    records = {id(claim.record) for claim in midway}
    changed = [c for c in claims if c.literal is not Meaning.DRAW and id(c.record) in records]
    if changed and normalised(value.text) not in options.words:
        cause = f"the field {value.field[:40]!r} is {value.text!r} until a game's last row"
        flags = fitting_flags(claims, options) or _flag(value.text, Meaning.UNFINISHED)
        hint = f"If that means that play goes on, give {flags}."
        raise InputError(cause, hint, line=value.line)


def fitting_flags(claims: Sequence[Claim], options: AuditOptions) -> str:
    """Return the --result flags under which nine records in ten are true, or an empty string."""
    by_text = defaultdict(list)
    for claim in claims:
        by_text[claim.value.text].append(claim)
    if len(by_text) > _MAX_WORDS:
        return ""
    flags, false = [], []
    for text, alike in by_text.items():
        faults = {meaning: _false_under(meaning, alike) for meaning in _possible_meanings(alike[0])}
        best = min(faults, key=lambda meaning: len(faults[meaning]))
        false += faults[best]
        if options.words.get(text) is not best:
            flags.append(_flag(text, best))
    return " ".join(flags) if 10 * _count_records(false) <= _count_records(claims) else ""


def _possible_meanings(claim: Claim) -> list[Meaning]:
    """List what a value may mean, the likeliest first."""
    if claim.literal:
        return [claim.literal, _OTHER_MEANINGS.get(claim.literal, claim.literal)]
    by_seat = [Meaning.FIRST, Meaning.SECOND, Meaning.DRAW, Meaning.UNFINISHED, Meaning.NOBODY]
    by_mover = [Meaning.WIN, Meaning.LOSS]
    is_by_mover = claim.value.move is not None and claim.value.text in (*WIN_WORDS, *LOSS_WORDS)
    return by_mover + by_seat if is_by_mover else by_seat + by_mover


def _false_under(meaning: Meaning, claims: Sequence[Claim]) -> list[Claim]:
    """List the claims, which all have one text, that would be false if it had this meaning."""
    if meaning is Meaning.UNFINISHED and claims[0].literal is Meaning.DRAW:
        meaning = Meaning.NOBODY
    words = {normalised(claims[0].value.text): meaning}
    reread = (claim_of(claim.value, claim.record, claim.judged, words) for claim in claims)
    return [claim for claim in reread if not claim.is_true(Scale.FROM_1)]


def _flag(text: str, meaning: Meaning) -> str:
    return "--result " + shlex.quote(f"{text[:60]}={meaning}")


def _count_records(claims: Iterable[Claim]) -> int:
    return len({id(claim.record) for claim in claims})


def _scale_of(claims: Sequence[Claim], options: AuditOptions) -> Scale | None:
    """Return the scale of one field, or None if the user has to be asked."""
    value, is_board = claims[0].value, claims[0].record.moves is None
    texts = {claim.value.text for claim in claims}
    unknown = [claim.value.text for claim in claims if claim.literal is None]
    if value.relevance is Relevance.UNKNOWN and not _may_say_who_won(claims):
        return Scale.UNRELATED
    if judging.is_score(value, options):
        return Scale.EVALUATIONS
    if not any(claim.judged.ending for claim in claims):
        is_likely_score = len(unknown) == len(claims) and value.relevance is not Relevance.RESULT
        if is_board or is_likely_score or texts.intersection(WIN_WORDS + LOSS_WORDS):
            return Scale.EVALUATIONS
        if unknown and all(map(judging.NUMBER.fullmatch, unknown)):
            return Scale.SCORES
    if not unknown and (value.relevance is Relevance.RESULT or texts <= options.words.keys()):
        return Scale.FROM_1
    return None if value.relevance is Relevance.ONE_SIDED else _fitting_scale(claims)


def _fitting_scale(claims: Sequence[Claim]) -> Scale | None:
    """Return the usual scale if most games agree with it, or another if it is clearly better."""
    records, value = _count_records(claims), claims[0].value
    scales = [Scale.FROM_1, Scale.FROM_0, Scale.SCORES]
    if len({(id(claim.record), claim.value.text) for claim in claims}) > records:
        scales.insert(0, Scale.FOR_MOVER)  # The value changes from one row of a game to the next.
    faults = {}
    for scale in scales:
        if all(claim.meaning(scale) for claim in claims):
            faults[scale] = _count_records(claim for claim in claims if not claim.is_true(scale))
    if not faults:
        return None
    usual, best = next(iter(faults)), min(faults, key=faults.__getitem__)
    pairs = {(claim.value.text, claim.judged.ending) for claim in claims}
    texts, endings = map(set, zip(*pairs, strict=True))
    is_proved = records >= _MIN_TO_ADOPT and len(texts) > 1 and 3 * faults[usual] > records
    if not is_proved and (best is not usual or best is Scale.FROM_0):
        return None
    names_players = all(claim.value.text in claim.judged.names for claim in claims)
    if names_players and "winner" in value.field.lower() and best is usual:
        return best
    tolerances = {Relevance.RESULT: records // 2, Relevance.LIKELY: records // 3}
    allowed = tolerances.get(value.relevance, 0)
    if len(pairs) == len(texts) == len(endings):
        allowed = 0  # Values that match the endings one to one are right on a scale of their own.
    return best if faults[best] <= allowed else None


def _may_say_who_won(claims: Sequence[Claim]) -> bool:
    """Tell whether an unknown field's values look like results, or correlate with the endings."""
    known = [c for c in claims if c.meaning(Scale.FROM_1) not in (None, Meaning.UNCHECKED)]
    if claims[0].value.field.isdigit() or len(known) > 0.75 * len(claims):
        return True
    endings: dict[str, Counter[str | None]] = defaultdict(Counter)
    for claim in claims:
        endings[claim.value.text][claim.judged.ending] += 1
    commonest = [counts.most_common(1)[0] for counts in endings.values()]
    most_values = len(claims) - 1
    if any(value.relevance is Relevance.RESULT for value in claims[0].record.values):
        most_values = len(claims) // 8  # A few remarks may go with the endings by chance.
    are_few = 1 < len(endings) <= min(4, most_values)
    follow_endings = sum(count for _, count in commonest) >= 0.75 * len(claims)
    return are_few and follow_endings and len({ending for ending, _ in commonest}) > 1

"""Separate a game from the words round it: comments, dates and labels."""

import re
from collections.abc import Iterator

from c4conformance.store.source import MAX_LINE
from c4reference.errors import InputError

_REMARK = re.compile(r"\s(#|//).*|\{[^{}]*\}")  # ` # note`, ` // note` or `{note}`
_NUMBER_SIGN = re.compile(r"^([^\W\d][^#:]*[^\W\d] )#(?=[0-9]+(:|\s+[0-9]{4}))")
"""This finds a # that starts a game's number and not a remark, as in `Match #2: 4453`."""
_DATE_OR_TIME = re.compile(
    r"(?<![\w:./-])\[?((19|20)\d\d([-/.])\d\d?\3\d\d?T?|\d\d?([-/.])\d\d?\4(19|20)\d\d"
    r"|\d\d/\d\d/\d\d|(19|20)\d{6}(?=:)|)((?<!\d)\d\d?:[0-5]\d(:\d\d[.\d]*)?(Z| ?[ap]m|\+[\d:]+)?)?"
    r"(?<=[\dZm])\]?(?![\w/.-])"
)
"""This matches a date, a time or both, such as `2024-01-31`, `9:05 pm` or `[31/01/24]`."""
_LABELLED = re.compile(r"((?=[^:]*[^\W\d_])[^:=]{1,80}):(?=\s|[0-9]{3}|\w+$)(.*)")
"""This matches a label and the text after its colon, as in `Ann v Bob: 4453`."""
_MOVE_NUMBER = re.compile(r"(?<!\S)[0-9]{1,2}\.(?![0-9])")
_YEAR = re.compile("(19|20)[0-9]{2}([01][0-9][0-3][0-9])?")  # 2024 or 20240131
_FACT = re.compile(r"\b(seed|id|games|count|total|build|version|date|time|nodes)$", re.IGNORECASE)
_LONG_RUN = re.compile(r"(?=.{7})([0-9]+[a-zA-Z]?[0-9]*|[a-h]+|[A-H]+|([a-hA-H][1-9])+)")
"""This matches seven or more characters of moves run together, such as `4453216` or `d1d2e1e2`."""
_MOVE = re.compile(r"[0-9]|[a-hA-H][1-9]?|pop|undo")


def without_remarks(line: str, more: Iterator[str]) -> str:
    """Remove remarks, dates and times. A remark in braces may go on in the lines of `more`."""
    if "#" in line:
        line = _NUMBER_SIGN.sub(r"\1", line)
    line = _REMARK.sub(" ", line)
    while "{" in line and len(line) <= MAX_LINE:
        line = line.partition("{")[0] + _REMARK.sub(" ", " " + _after_remark(more))
    line, stamps = _DATE_OR_TIME.subn("", line)
    if stamps:
        line = re.sub(r"^[\s:,;|]*(- )?", "", line)
    return line.strip()


def _after_remark(more: Iterator[str]) -> str:
    """Skip to the brace that closes a remark, and return the rest of that line."""
    for line in more:
        remark, closed, rest = line.partition("}")
        if "{" in remark:  # The closing brace is another remark's, with games between the two.
            break
        if closed:
            return rest
    raise InputError("a comment that opens with { is never closed", "End it with }.")


def split_label(line: str) -> tuple[str, str] | None:
    """Split a line such as `Ann v Bob: 4453` at its colon, unless the label may hold moves."""
    match = _LABELLED.match(line)
    if match is None or moves_in(match[1]):
        return None
    return match[1].strip(), match[2].strip()


def may_be_metadata(label: str, text: str, moves: int) -> bool:
    """Tell whether a labelled game may really be a count, a year or a name, as in `Red: Ed`."""
    if _FACT.search(label) or _YEAR.fullmatch(text):
        return True
    if label[-1:].isdigit():
        return False
    if re.fullmatch("[a-zA-Z]{2,}( [a-zA-Z]+)*", text):
        return moves < 7 or text.istitle() or "h" in text[:-1].lower()
    return moves < 4


def moves_in(prose: str) -> str | None:
    """Find what may be a game among words: a long run, four moves in a row, or a last number."""
    words: list[str] = re.findall(r"[^\W_]+", _MOVE_NUMBER.sub(" ", prose))
    for index, word in enumerate(words):
        is_last_number = index == len(words) - 1 and re.fullmatch("[0-9]{4,}", word)
        if (is_last_number or _LONG_RUN.fullmatch(word)) and not _YEAR.fullmatch(word):
            return word
        four = words[index : index + 4]
        if len(four) == 4 and all(map(_MOVE.fullmatch, four)):
            return " ".join(four)
    return None

"""This module has the one error that bad input raises, and helps to word its hints."""

from collections.abc import Iterable


class InputError(ValueError):
    """This error says where some input is, why it cannot be used, and what to do about it."""

    def __init__(
        self, cause: str, hint: str = "", file: str | None = None, line: int | None = None
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.hint = hint
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        message = f"{place}: {self.cause}" if place else self.cause
        return f"{message.rstrip('.')}. {self.hint}" if self.hint else message

    def at(self, file: str, line: int | None = None) -> "InputError":
        """Return a copy of the error with this file and line."""
        return InputError(self.cause, self.hint, file, line)


def closest(name: str, known: Iterable[str]) -> str | None:
    """Return the known name that `name` is most likely a misspelling of."""
    from difflib import get_close_matches  # Imported late, to keep start-up fast.

    by_normalised = {_normalised(candidate): candidate for candidate in known}
    matches = get_close_matches(_normalised(name[:100]), by_normalised, n=1, cutoff=0.75)
    return by_normalised[matches[0]] if matches else None


def suggest(name: str, known: Iterable[str]) -> str:
    """Return a hint for a name that is not among the known ones."""
    names = list(known)
    if match := closest(name, names):
        return f"Did you mean {match!r}?"
    if not names:
        return "There are none."
    ending = ", ..." if len(names) > 20 else "."
    return f"Choose from: {', '.join(names[:20])}{ending}"


def _normalised(name: str) -> str:
    return name.lower().replace("-", "").replace("_", "")

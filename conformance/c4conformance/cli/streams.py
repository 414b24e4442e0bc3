"""This module keeps a failure of standard output or error from changing a command's verdict."""

import io
import sys
from typing import Any, TextIO

import click

from c4conformance.store.publishing import is_closed_pipe


class Verdict(SystemExit):
    """A Verdict is an exit status that reports a result, and is kept even if stdout failed."""


class _GuardedFile(io.FileIO):
    """This file records its first write error instead of raising it, and discards later writes."""

    error: OSError | None = None
    exits_on_error = False
    """If this is set, a failed write ends the command."""

    def write(self, data: Any) -> int:
        if self.error is None:
            try:
                return super().write(data)
            except OSError as error:
                self.error = error
                if self.exits_on_error:
                    raise click.exceptions.Exit(0) from None
        return len(data)


def guard_streams() -> None:
    """Replace standard output and error by streams whose writes cannot fail."""
    sys.stdout = _guarded(sys.stdout, sys.__stdout__)
    sys.stderr = _guarded(sys.stderr, sys.__stderr__)


def _guarded(stream: TextIO, original: TextIO | None) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    stream.reconfigure(errors="backslashreplace")  # A legacy code page lacks some characters.
    if stream is not original or stream.isatty():
        return stream
    file = io.BufferedWriter(_GuardedFile(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(file, stream.encoding, stream.errors, line_buffering=True)


def _guarded_stdout() -> _GuardedFile | None:
    match sys.stdout:
        case io.TextIOWrapper(buffer=io.BufferedWriter(raw=_GuardedFile() as file)):
            return file
    return None


def exit_when_stdout_fails() -> None:
    """Exit on a failed write to stdout, or a server whose reader has gone would run for ever."""
    if file := _guarded_stdout():
        file.exits_on_error = True


def stdout_error_message() -> str | None:
    """Say why stdout could not be written, if so. A closed pipe, as from `head`, is no error."""
    file = _guarded_stdout()
    if file is None or file.error is None or is_closed_pipe(file.error):
        return None
    return f"cannot write standard output ({file.error.strerror})"

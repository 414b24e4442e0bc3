"""This module writes `--transcript`: every line in both directions, each beside its reply."""

from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import BinaryIO

from c4conformance.store.outputs import has_content, text_kind
from c4conformance.store.publishing import is_closed_pipe, is_stream, open_stream, real

TRANSCRIPT = text_kind("a transcript", r'(<.*\n)*+> \{.*"op":"hello"')
"""This recognises an earlier transcript by its first request."""


class Transcript:
    """A transcript is written as the run goes. An old file is kept until the engine replies."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.failure: str | None = None
        self._file: BinaryIO | None = None
        self._waiting: list[bytes] = []
        self._lock = Lock()

    def write(self, lines: list[bytes]) -> None:
        """Write lines that belong together, so that parallel jobs never mix their games."""
        with self._lock:
            self._waiting += lines
            is_answered = any(line.startswith(b"<") for line in lines)
            try:
                if self._file or is_answered or not has_content(self.path):
                    lines, self._waiting = self._waiting, []
                    self._file = self._file or self._open()
                    self._file.write(b"".join(line + b"\n" for line in lines))
                    self._file.flush()
            except (OSError, ValueError) as error:
                if not is_closed_pipe(error):  # A closed pipe's reader has seen enough.
                    self.failure = f"The transcript {self.path} is incomplete: {error}."

    def _open(self) -> BinaryIO:
        if is_stream(self.path):
            return open_stream(self.path)
        real(self.path).parent.mkdir(parents=True, exist_ok=True)
        return self.path.open("wb")

    def close(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()

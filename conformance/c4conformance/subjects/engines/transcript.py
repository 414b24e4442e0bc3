"""This module writes `--transcript`: each request, followed by its reply."""

from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import BinaryIO

from c4conformance.store.outputs import has_content, text_kind
from c4conformance.store.publishing import is_closed_pipe, is_stream, open_stream, real

TRANSCRIPT = text_kind("a transcript", r'(<.*\n)*+> \{.*"op":"hello"')
"""This recognises an old transcript: any log lines, and then `> {"id":1,"op":"hello"}`."""


class Transcript:
    """A transcript is written as the run goes. An old file is kept until the engine replies."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.failure: str | None = None
        self._file: BinaryIO | None = None
        self._unwritten: list[bytes] = []
        self._lock = Lock()

    def write(self, lines: list[bytes]) -> None:
        """Write lines that belong together, so that parallel jobs never mix their games."""
        with self._lock:
            self._unwritten += lines
            has_engine_output = any(line.startswith(b"<") for line in lines)
            try:
                if self._file or has_engine_output or not has_content(self.path):
                    lines, self._unwritten = self._unwritten, []
                    self._file = self._file or self._open()
                    self._file.write(b"".join(line + b"\n" for line in lines))
                    self._file.flush()
            except (OSError, ValueError) as error:
                if not is_closed_pipe(error):  # A reader such as `head` may close early.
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

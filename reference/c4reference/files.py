"""This module reads text files in UTF-8 or UTF-16, with any line ends or byte-order mark."""

import io
import json
from pathlib import Path
from typing import IO

from c4reference.errors import InputError

_CHUNK_CHARACTERS = 2**20


def as_text(file: IO[bytes], errors: str = "replace") -> io.TextIOWrapper:
    """Decode a file as UTF-8 or UTF-16. All of c4spec's file readers decode through this.

    By default invalid bytes are replaced, so a name in Latin-1 only loses its accents.
    """
    head = file.read(4)
    file.seek(0)
    return io.TextIOWrapper(file, json.detect_encoding(head), errors)


def read_text(path: Path, most_bytes: int) -> str:
    """Return a file's text with plain line ends, whatever its byte-order mark."""
    return read_utf8(path, most_bytes).decode()


def read_utf8(path: Path, most_bytes: int) -> bytes:
    """Return a file's text as UTF-8 bytes. In a str, one emoji would quadruple the memory used."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > most_bytes:
        cause = f"the file is larger than the limit of {most_bytes // 2**20} MiB"
        raise InputError(cause, "Check that it is the right file, or split it.", str(path))
    stored, utf8 = io.BytesIO(data), io.BytesIO()
    text = as_text(stored, "strict")
    try:
        utf8.write(text.read(_CHUNK_CHARACTERS).lstrip("\ufeff").encode())
        while chunk := text.read(_CHUNK_CHARACTERS):
            utf8.write(chunk.encode())
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, stored.tell() - len(error.object) + error.start) + 1
        cause = f"this is not {text.encoding.removesuffix('-sig').upper()} text"
        raise InputError(cause, "Save the file as UTF-8.", str(path), line) from None
    return utf8.getvalue().rstrip(b"\x1a")  # Ctrl-Z is the end-of-file mark of DOS.


def read_head(path: Path, most_bytes: int) -> str:
    """Return the start of any file, which is enough to tell what kind it is."""
    with path.open("rb") as file:
        return as_text(io.BytesIO(file.read(most_bytes))).read()


def unreadable(path: Path, error: OSError) -> InputError:
    return InputError(f"cannot read it ({error.strerror})", "Check the path.", str(path))

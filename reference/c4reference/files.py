"""Reading a text file as people really save it."""

import codecs
from pathlib import Path

from c4reference.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def encoding_of(head: bytes) -> str:
    """The encoding of a file that starts with these bytes."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if len(head) > 1 and (head[0] == 0) != (head[1] == 0):
        return "utf-16-be" if head[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def read_text(path: Path, most_bytes: int) -> str:
    """A file's text with plain line ends, whatever its byte-order mark."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > most_bytes:
        cause = f"the file is larger than the limit of {most_bytes // 2**20} MiB"
        raise InputError(cause, "Check that it is the right file, or split it.", str(path))
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        cause = f"this is not {encoding.removesuffix('-sig').upper()} text"
        raise InputError(cause, "Save the file as UTF-8.", str(path), line) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def unreadable(path: Path, error: OSError) -> InputError:
    return InputError(f"cannot read it ({error.strerror})", "Check the path.", str(path))

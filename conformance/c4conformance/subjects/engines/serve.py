"""This module serves an engine on standard input and output."""

import codecs
from typing import BinaryIO

import msgspec

from c4conformance.subjects.engines.connection import MAX_LINE_BYTES
from c4reference.engine import ReferenceEngine, bad_request

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder().decode

TOO_LONG_REPLY = _encode(bad_request(None, "the request is longer than the limit of 1 MiB"))


def answer(engine: ReferenceEngine, line: bytes) -> bytes:
    """Return the engine's reply to one line, or an error reply if the line is not JSON."""
    try:
        request = _decode(line.removeprefix(codecs.BOM_UTF8))
    except (msgspec.DecodeError, ValueError) as error:
        return _encode(bad_request(None, f"the request is not JSON: {error}"))
    except RecursionError:
        return _encode(bad_request(None, "the request is nested too deeply"))
    return _encode(engine.handle(request))


def serve_lines(engine: ReferenceEngine, source: BinaryIO, sink: BinaryIO) -> None:
    """Answer each line of the source until it ends."""
    while line := source.readline(MAX_LINE_BYTES + 2):  # The 2 leaves room for CR and LF.
        if len(line) > MAX_LINE_BYTES + 1 and not line.endswith(b"\n"):
            while line and not line.endswith(b"\n"):
                line = source.readline(MAX_LINE_BYTES)
            sink.write(TOO_LONG_REPLY + b"\n")
        elif not line.isspace():
            sink.write(answer(engine, line) + b"\n")
        sink.flush()

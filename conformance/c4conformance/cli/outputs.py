"""This module writes the files that a check or a replay is asked for."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os.path import isfile
from pathlib import Path
from typing import Literal

from msgspec import Struct

from c4conformance.check.excuses import updated_entries
from c4conformance.check.report import Report
from c4conformance.cli.common import continue_on_error
from c4conformance.cli.run_flags import RunFlags
from c4conformance.present.reports import formats
from c4conformance.store.known import MAX_BYTES, Known, known_text, read_known
from c4conformance.store.outputs import Kind, check_output_paths, has_content, json_kind, text_kind
from c4conformance.store.publishing import json_text, real, write_file
from c4conformance.subjects.engines.transcript import TRANSCRIPT
from c4reference.edition import Edition
from c4reference.files import read_text


class _ReportSignature(Struct):
    """A file with this field is a report of ours, and may be replaced."""

    format: Literal["c4spec-report"]


_JSON = json_kind("a JSON report of a check", _ReportSignature)
_JUNIT = text_kind("a JUnit report by c4spec", r'<\?xml[^>]*>\s*<testsuites[^>]* name="c4spec"')
_HTML = text_kind("an HTML report by c4spec", r"<!doctype html>(\s*<[^>]*>)*?\s*<title>c4spec: ")
_MARKDOWN = text_kind("a Markdown report by c4spec", r"## c4spec: (pass|fail|no verdict)\b")
_BADGE = text_kind("a badge by c4spec", r'<svg [^>]*aria-label="c4spec')
_KNOWN = text_kind("a list of known failures", r"(?s).*c4spec-known-failures")


def _reports(flags: RunFlags) -> list[tuple[Kind, Path | None, Callable[[Report], str]]]:
    return [
        (_JSON, flags.json_file, json_text),
        (_JUNIT, flags.junit, formats.junit_report),
        (_HTML, flags.html, formats.html_report),
        (_MARKDOWN, flags.markdown, formats.markdown_report),
        (_BADGE, flags.badge, formats.badge_report),
    ]


def check_outputs(flags: RunFlags, replayed: Iterable[Path]) -> tuple[Known, ...]:
    """Reject unsafe output paths. Return the entries now in the --write-known-failures file."""
    old_list, new_list = flags.known_failures, flags.write_known_failures
    inputs = [*flags.specs, *replayed, *map(Path, filter(isfile, flags.engine_command))]
    is_update = old_list and new_list and real(old_list) == real(new_list)
    if old_list and not is_update:
        inputs.append(old_list)
    outputs = {kind: path for kind, path, _ in _reports(flags)}
    check_output_paths(
        outputs | {TRANSCRIPT: flags.transcript, _KNOWN: new_list}, inputs, flags.save
    )
    return read_known(new_list) if new_list and has_content(new_list) else ()


def write_outputs(
    flags: RunFlags, report: Report, editions: Mapping[str, Edition], known: Sequence[Known]
) -> None:
    """Write every output, even if one fails. A new known-failures list starts from `known`."""
    for _, path, render in _reports(flags):
        if path:
            with continue_on_error():
                write_file(path, render(report))
    if flags.write_known_failures and report.verdict != "error":
        with continue_on_error():
            # Keep the comments of the list being replaced, or else those of --known-failures.
            lists = flags.write_known_failures, flags.known_failures
            old = next((path for path in lists if path and has_content(path)), None)
            comments = read_text(old, MAX_BYTES) if old else ""
            text = known_text(updated_entries(report, known), comments)
            write_file(flags.write_known_failures, text)
    if flags.save:
        from c4conformance.store.fixtures.folder import save_failure  # Slow to import.

        for failure in report.failures:
            with continue_on_error():
                save_failure(flags.save, failure, editions)

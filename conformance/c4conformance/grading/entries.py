"""This module finds the entries, and grades them in parallel, each in a process of its own."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from threading import Lock
from uuid import uuid4

import msgspec
from msgspec.structs import replace

from c4conformance.check.run import unjudged_report
from c4conformance.check.running.options import CheckOptions
from c4conformance.grading.sandbox import Sandbox
from c4conformance.grading.worker import Grade, Job
from c4conformance.subjects.engines import children
from c4conformance.text import printable
from c4reference.errors import InputError

ENTRY_DIALECT = "dialect.yaml"
MAX_ENTRIES = 10_000
_WORKER = (sys.executable, "-P", "-m", "c4conformance.grading.worker")
"""The flag -P keeps a file in the entry's folder, such as random.py, from being imported by us."""


def find_entries(folder: Path, out: Path) -> list[Path]:
    """List the folders to grade, by name."""
    entries = []
    try:
        for path in folder.iterdir():
            is_clutter = path.name.startswith(".") or path.name in ("__MACOSX", "__pycache__")
            if path.is_dir() and not is_clutter and path.resolve() != out.resolve():
                entries.append(path)
    except OSError as error:
        raise InputError(f"cannot read it ({error.strerror})", "Check --in.", str(folder)) from None
    if not entries:
        hint = "Put each entry in a folder of its own, named after its author, and unpack any zip."
        raise InputError("it holds no folder to grade", hint, str(folder))
    if len(entries) > MAX_ENTRIES:
        raise InputError(f"it holds over {MAX_ENTRIES:,} entries", "Split it.", str(folder))
    return sorted(entries, key=lambda path: (path.name.casefold(), path.name))


class Grader:
    """A grader runs a worker process for each entry, and leaves no process running."""

    def __init__(self, job: Job, sandbox: Sandbox | None, time_limit: float) -> None:
        self.job = job
        self.sandbox = sandbox
        self.time_limit = time_limit
        self._running: set[children.Process] = set()
        self._is_stopped = False
        self._lock = Lock()

    def results(
        self, entries: Sequence[Path], jobs: int
    ) -> Generator[tuple[Path, Grade], None, None]:
        """Yield each entry's result as it comes. Closing the iterator stops the rest."""
        pool = ThreadPoolExecutor(jobs)
        try:
            pending = {pool.submit(self._grade, entry): entry for entry in entries}
            for future in as_completed(pending):
                yield pending.pop(future), future.result()
        finally:
            with self._lock:
                self._is_stopped = True
            for process in list(self._running):
                children.end(process)
            pool.shutdown(cancel_futures=True)

    def _grade(self, entry: Path) -> Grade:
        process_tag = uuid4().hex
        with tempfile.TemporaryDirectory(prefix="c4spec-", ignore_cleanup_errors=True) as scratch:
            try:
                process = self._start(entry.resolve(), Path(scratch), process_tag)
            except OSError as error:
                return _no_verdict(f"the entry could not be started ({error.strerror})", "")
            try:
                dialect = self._dialect_for(entry)
                job = replace(self.job, program=replace(self.job.program, dialect=dialect))
                is_own = dialect is not None and dialect != self.job.program.dialect
                return replace(self._result_of(process, job), has_own_dialect=is_own)
            finally:
                children.end(process)
                children.kill_marked(process_tag)
                self._running.discard(process)

    def _start(self, entry: Path, scratch: Path, process_tag: str) -> children.Process:
        command = list(_WORKER)
        if self.sandbox:
            command = self.sandbox.command(command, entry, scratch)
        environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
        with self._lock:
            if self._is_stopped:
                raise InterruptedError
            process = children.spawn(command, process_tag, entry, environment)
            self._running.add(process)
        return process

    def _dialect_for(self, entry: Path) -> str | None:
        """Prefer the entry's dialect to the teacher's, but not a bot's: it could skip games."""
        program = self.job.program
        if program.kind is None or self.job.exam is None:
            return program.dialect
        for name in (Path(program.dialect or ENTRY_DIALECT).name, ENTRY_DIALECT):
            if os.path.isfile(entry / name):  # noqa: PTH113 (Path raises if we may not look)
                return name
        if program.dialect and Path(program.dialect).is_absolute():
            return program.dialect if Path(program.dialect).is_file() else None
        return program.dialect

    def _result_of(self, process: children.Process, job: Job) -> Grade:
        try:
            output, log = process.communicate(msgspec.json.encode(job), self.time_limit)
        except subprocess.TimeoutExpired:
            hint = "Look for an endless loop. If the entry is only slow, raise --time-limit."
            return _no_verdict(f"the entry took more than {self.time_limit:g} s in all", hint)
        try:
            return msgspec.json.decode(output, type=Grade)
        except msgspec.DecodeError:
            cause = f"the process that graded this entry {children.describe_exit(process)}"
            return _no_verdict(cause, printable(log[-600:], 600))


def _no_verdict(cause: str, hint: str) -> Grade:
    return Grade(unjudged_report(CheckOptions(profile="quick"), InputError(cause, hint)))

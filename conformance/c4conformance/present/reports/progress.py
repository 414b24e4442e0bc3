"""This module shows progress on standard error: a bar in a terminal, or a line now and then."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from c4conformance.present.reports.console import console

Update = Callable[[str, int, int], None]
"""An update takes the task's name, how much is done, and the total, which is 0 if unknown."""

_BAR_DELAY_SECONDS = 0.5
_LOG_INTERVAL_SECONDS = 10


@contextmanager
def progress(unit: str) -> Iterator[Update]:
    """Yield the function that reports progress, which is counted in `unit`."""
    out = console(stderr=True)

    def label(activity: str, done: int) -> str:
        return f"{activity}: {done:,} {unit}" if done else activity

    def log(activity: str, done: int, total: int) -> None:
        out.print(label(activity, done) + (f" of about {total:,}" if total > done else ""))

    if not out.is_terminal or out.is_dumb_terminal or os.environ.get("NO_COLOR"):
        yield _throttled(_LOG_INTERVAL_SECONDS, _LOG_INTERVAL_SECONDS, log)
        return
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn())
    bar = Progress(*columns, console=out, transient=True, auto_refresh=False, redirect_stdout=False)
    task = bar.add_task("")

    def draw(activity: str, done: int, total: int) -> None:
        bar.update(
            task, description=label(activity, done), completed=done, total=max(total, done, 1)
        )
        bar.start()
        bar.refresh()

    try:
        yield _throttled(_BAR_DELAY_SECONDS, 0.1, draw)
    finally:
        bar.stop()


def _throttled(delay: float, interval: float, update: Update) -> Update:
    """Wrap `update` so that it waits `delay` seconds, then runs at most once per `interval`."""
    due = time.monotonic() + delay

    def throttled(activity: str, done: int, total: int) -> None:
        nonlocal due
        now = time.monotonic()
        if now >= due:
            due = now + interval
            update(activity, done, total)

    return throttled

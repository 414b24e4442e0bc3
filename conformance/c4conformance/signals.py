"""This module shuts a command down cleanly when a user or a CI runner asks it to stop.

It is imported before anything else, so it imports nothing slow.
"""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

_STOP_SIGNAL_NAMES = ("SIGINT", "SIGTERM", "SIGHUP")

_deferred: list[int] | None = None
"""This lists the signals received since `hold_signals`. It is None once they are released."""


def hold_signals() -> None:
    """Defer stop signals until `release_signals`, as the command cannot act on them yet."""
    global _deferred
    _deferred = []
    _catch_signals()


def release_signals() -> None:
    """Stop deferring signals. Raises KeyboardInterrupt if one came in the meantime."""
    global _deferred
    received, _deferred = _deferred, None
    if received:
        _interrupt(received[0], None)


@contextmanager
def graceful_shutdown() -> Iterator[None]:
    """Treat SIGTERM and SIGHUP as Ctrl-C, and ignore further signals during the clean-up."""
    before = {number: signal.getsignal(number) for number in _stop_signals()}
    _catch_signals()
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def ignore_signals() -> None:
    # Use a handler that does nothing, because child processes would inherit SIG_IGN.
    for number in _stop_signals():
        signal.signal(number, lambda number, frame: None)


def _catch_signals() -> None:
    for number in _stop_signals():
        is_ignored = signal.getsignal(number) is signal.SIG_IGN  # As under nohup.
        if number == signal.SIGINT or not is_ignored:
            signal.signal(number, _interrupt)


def _interrupt(number: int, frame: object) -> None:
    if _deferred == []:  # Defer only the first, so that a second can stop a stuck start-up.
        _deferred.append(number)
        return
    ignore_signals()
    raise KeyboardInterrupt


def _stop_signals() -> list[signal.Signals]:
    """List the stop signals, or none off the main thread, which alone may set handlers."""
    if current_thread() is not main_thread():
        return []
    return [number for number in signal.Signals if number.name in _STOP_SIGNAL_NAMES]

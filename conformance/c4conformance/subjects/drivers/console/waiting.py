"""This module asks Linux whether a program waits for input. A silent program may only be slow."""

import os
import platform
import re
import struct
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from pathlib import Path


class Activity(Enum):
    """An activity is what a process and its children are doing."""

    BUSY = auto()
    ASLEEP = auto()
    """The processes neither run nor read the terminal."""
    WAITING = auto()
    UNSURE = auto()
    """The processes read the terminal but have a timeout, or the system gives no answer."""


_CALL_NUMBERS: dict[str, dict[str, list[int]]] = {
    "read": {"x86_64": [0, 19], "aarch64": [63, 65]},
    "sleep": {"x86_64": [35, 230], "aarch64": [101, 115]},
    "poll": {"x86_64": [7]},
    "ppoll": {"x86_64": [271], "aarch64": [73]},
    "select": {"x86_64": [23, 270], "aarch64": [72]},
    "epoll": {"x86_64": [232, 281], "aarch64": [22]},
}
"""These are the system calls in which a thread can wait for input or for time."""
_NO_TIMEOUT = 0xFFFFFFFF
"""This is a timeout of -1 milliseconds, as a register holds it."""
_POLLIN = 1
_MAX_DESCRIPTORS = 256


@cache
def _call_names() -> dict[int, str]:
    """Return the system calls' names by number, or {} if /proc does not show threads' calls."""
    calls: dict[int, str] = {}
    if all(Path("/proc/thread-self", name).exists() for name in ("children", "syscall")):
        for name, numbers in _CALL_NUMBERS.items():
            calls |= dict.fromkeys(numbers.get(platform.machine(), ()), name)
    return calls


def activity(process: int, terminal: str) -> Activity:
    """Return what a process is doing. It waits if a thread reads the terminal and none can run."""
    if not _call_names():
        return Activity.UNSURE
    try:
        threads = list(_threads(process))
        found = _activity_of(threads, terminal)
        if found is Activity.BUSY or len(threads) == 1:
            return found
        # One thread may have woken another that had already been looked at.
        return _activity_of(list(_threads(process)), terminal)
    except (FileNotFoundError, ProcessLookupError, struct.error):
        return Activity.BUSY  # A thread has just ended.
    except OSError:
        return Activity.UNSURE


def _threads(process: int) -> Iterator[str]:
    """Yield the folder in /proc of each thread of a process and of its children."""
    for thread in [entry.path for entry in os.scandir(f"/proc/{process}/task")]:
        yield thread
        for child in _read(f"{thread}/children").split():
            yield from _threads(int(child))


def _activity_of(threads: list[str], terminal: str) -> Activity:
    is_reading = has_timer = False
    for thread in threads:
        number, *registers = _read(f"{thread}/syscall").split()
        if number == b"running":
            return Activity.BUSY
        if number == b"-1" and _read(f"{thread}/stat").rpartition(b") ")[2][:1] != b"Z":
            return Activity.BUSY  # It is no zombie, so it is blocked on a page fault.
        call = _call_names().get(int(number))
        if call is None:
            continue
        arguments = [int(register, 16) for register in registers]
        has_timer = has_timer or _has_timeout(call, arguments)
        for descriptor in _descriptors_read(call, arguments, thread):
            if str(Path(f"{thread}/fd/{descriptor}").readlink()) in (terminal, "/dev/tty"):
                is_reading = True
    if not is_reading:
        return Activity.ASLEEP
    return Activity.UNSURE if has_timer else Activity.WAITING


def _has_timeout(call: str, arguments: list[int]) -> bool:
    """Say whether a call has a timeout. That argument is in milliseconds, or is a pointer."""
    match call:
        case "poll":
            return arguments[2] & _NO_TIMEOUT != _NO_TIMEOUT
        case "epoll":
            return arguments[3] & _NO_TIMEOUT != _NO_TIMEOUT
        case "ppoll":
            return arguments[2] != 0
        case "select":
            return arguments[4] != 0
    return call == "sleep"


def _descriptors_read(call: str, arguments: list[int], thread: str) -> list[int]:
    """Return the file descriptors on which input would end a call."""
    match call:
        case "read":
            return [arguments[0]]
        case "poll" | "ppoll" if arguments[1]:
            size = 8 * min(arguments[1], _MAX_DESCRIPTORS)  # A struct pollfd has 8 bytes.
            entries = struct.iter_unpack("ihh", _read(f"{thread}/mem", size, arguments[0]))
            return [fd for fd, events, _ in entries if fd >= 0 and events & _POLLIN]
        case "select" if arguments[0] and arguments[1]:
            count = min(arguments[0], _MAX_DESCRIPTORS)
            bits = int.from_bytes(_read(f"{thread}/mem", (count + 7) // 8, arguments[1]), "little")
            return [fd for fd in range(count) if bits >> fd & 1]
        case "epoll":
            listing = Path(f"{thread}/fdinfo/{arguments[0]}").read_text()
            watched = re.findall(r"tfd:\s*(\d+)\s+events:\s*(\w+)", listing)  # "tfd: 0 events: 19"
            return [int(fd) for fd, events in watched if int(events, 16) & _POLLIN]
    return []


def _read(path: str, size: int = 4096, offset: int = 0) -> bytes:
    """Read part of a file. This is done dozens of times a move, and `open` costs thrice as much."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        return os.pread(descriptor, size, offset)
    finally:
        os.close(descriptor)

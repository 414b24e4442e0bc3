"""This module starts a process and later kills it with its children, on any operating system."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

_RUN_ID_VARIABLE = "C4SPEC_RUN"
"""This variable is inherited by every child of a run, even one that leaves its process group."""

Process = subprocess.Popen[bytes]


def spawn(
    command: Sequence[str],
    run_id: str,
    cwd: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> Process:
    """Start a process in a group of its own, which a Ctrl-C at the terminal does not reach."""
    # Windows itself looks only for an .exe, and would miss npm.cmd and the rest of PATHEXT.
    program = shutil.which(command[0]) or command[0]
    if cwd and not Path(program).is_absolute():  # Windows would look in our own folder.
        program = str(cwd / program) if (cwd / program).is_file() else program
    return subprocess.Popen(
        [program, *command[1:]],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=cwd,
        env={**(environment or os.environ), _RUN_ID_VARIABLE: run_id},
        start_new_session=sys.platform != "win32",
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def exits_within(process: Process, seconds: float) -> bool:
    """Wait for a process to exit, and return False on a timeout."""
    with suppress(subprocess.TimeoutExpired):
        process.wait(seconds)
    return process.returncode is not None


def end(process: Process) -> None:
    """Send SIGTERM to a process and its children, wait briefly, and then kill them."""
    try:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGTERM)
            exits_within(process, 0.3)
    finally:
        kill(process)


def kill(process: Process) -> None:
    """Kill a process and its children at once."""
    # The group may be gone. On macOS, one that holds only a zombie raises PermissionError.
    with suppress(OSError):
        if sys.platform == "win32":
            command = ["taskkill", "/T", "/F", "/PID", str(process.pid)]
            subprocess.run(command, capture_output=True, check=False)
        else:
            os.killpg(process.pid, signal.SIGKILL)
    with suppress(OSError):
        process.kill()
    exits_within(process, 2)


def kill_marked(run_id: str) -> None:
    """Kill each process with this run id, even outside its group. This needs Linux's /proc."""
    if sys.platform != "linux":
        return
    variable = f"{_RUN_ID_VARIABLE}={run_id}".encode()
    for entry in Path("/proc").glob("[0-9]*"):  # There is a folder for each process id.
        with suppress(OSError):
            if variable in (entry / "environ").read_bytes().split(b"\0"):
                os.kill(int(entry.name), signal.SIGKILL)


def describe_exit(process: Process) -> str:
    """Say why a process gives no more output, in words that follow "the program"."""
    if process.returncode is None:
        return "closed its output"
    return describe_status(process.returncode)


def describe_status(status: int) -> str:
    """Describe an exit status, in words that follow "the program"."""
    with suppress(ValueError):
        if status < 0:
            return f"was killed by {signal.Signals(-status).name}"
    return f"exited with status {status}"

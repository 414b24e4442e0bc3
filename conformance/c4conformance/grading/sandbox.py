"""This module isolates an entry with bubblewrap.

A sandbox has no network, and can write only to a scratch folder. It starts empty.
It is shown the system, the toolchains and the entry, all read-only.
"""

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from c4reference.spec.location import SPEC

_SYSTEM_FOLDERS = "/bin /etc /lib /lib32 /lib64 /nix /opt /sbin /sys /usr /var/cache/fontconfig"
_ALLOWED_VARIABLES = (
    "PATH LANG LC_ALL LC_CTYPE JAVA_HOME CLASSPATH NODE_PATH PYTHONPATH LD_LIBRARY_PATH "
    "C4SPEC_BROWSER"
)
"""Only these reach an entry, since other variables may hold the teacher's secrets."""
_ISOLATION = "--unshare-all --cap-drop ALL --die-with-parent --new-session --as-pid-1 --clearenv"


class Sandbox:
    """A sandbox says what every entry may read, and what is hidden even if it lies within that."""

    def __init__(self, named: Iterable[Path], hidden: Iterable[Path]) -> None:
        """Show the toolchains, c4spec and the `named` files, and mask the `hidden` folders."""
        self.hidden = [path.resolve() for path in hidden]
        wanted = list(map(Path, [*_SYSTEM_FOLDERS.split(), sys.prefix, sys.base_prefix]))
        wanted += [SPEC, Path(__file__).parents[1], *map(Path, sys.path[1:])]
        for folder in os.get_exec_path():
            wanted.append(_toolchain_root(Path(folder)))
        for path in named:
            if not path.is_absolute():
                continue  # It names something in the entry's own folder.
            wanted += [path, path.resolve()]
            if os.access(path, os.X_OK) and path.parent.name == "bin":
                wanted += [_toolchain_root(path.parent), _toolchain_root(path.resolve().parent)]

        too_wide = (Path.home(), Path("/tmp"))
        self.visible: list[Path] = []
        for path in sorted(set(wanted)):
            if not path.is_absolute() or not path.exists():
                continue
            if any(folder.is_relative_to(path) for folder in too_wide):
                continue
            if not any(path.is_relative_to(outer) for outer in self.visible):
                self.visible.append(path)

    def command(self, argv: Sequence[str], entry: Path, scratch: Path) -> list[str]:
        """Return the command that runs `argv` in the entry's folder, with `scratch` as /tmp."""
        command = ["bwrap", *_ISOLATION.split(), "--proc", "/proc", "--dev", "/dev"]
        command += ["--bind", str(scratch), "/tmp"]

        # A folder is mounted before whatever lies inside it, so the innermost choice holds.
        masks = []
        for path in sorted({*self.visible, *self.hidden, entry}):
            if path in self.hidden:
                command += ["--tmpfs", str(path)]
                masks.append(path)
            else:
                command += ["--ro-bind", str(path), str(path)]
        for path in (*masks, Path("/")):
            command += ["--remount-ro", str(path)]

        variables = {"HOME": "/tmp", "TMPDIR": "/tmp", "PYTHONUSERBASE": site.getuserbase()}
        for name in _ALLOWED_VARIABLES.split():
            if name in os.environ:
                variables[name] = os.environ[name]
        for name, value in variables.items():
            command += ["--setenv", name, value]
        return [*command, "--chdir", str(entry), "--", *argv]

    def why_unavailable(self) -> str | None:
        """Try the sandbox, and say why it does not work here, or return None if it does."""
        if sys.platform != "linux":
            return "isolation needs Linux"
        if shutil.which("bwrap") is None:
            return "bubblewrap is not installed"
        with TemporaryDirectory(prefix="c4spec-") as scratch:
            argv = [sys.executable, "-c", "import c4conformance"]
            command = self.command(argv, Path("/usr"), Path(scratch))
            trial = subprocess.run(command, capture_output=True, errors="replace", check=False)
        if trial.returncode != 0:
            return f"bubblewrap does not work here ({trial.stderr.strip()[-200:]})"
        return None


def _toolchain_root(folder: Path) -> Path:
    """Return a toolchain's root, given its folder of programs: /opt/jdk for /opt/jdk/bin."""
    is_shared = folder.parent in (Path("/"), Path.home(), Path.home() / ".local")
    if folder.name in ("bin", "shims") and not is_shared:
        return folder.parent
    return folder

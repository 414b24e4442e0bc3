"""This module finds the code that the command line names, and starts hosts for it."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from c4conformance.subjects.drivers.code.host import Host
from c4conformance.subjects.drivers.code.languages import JAVA, JAVASCRIPT, PYTHON, Language
from c4conformance.subjects.drivers.code.source_text import functions_in, names_in, without_comments
from c4conformance.subjects.drivers.program import Program
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.subjects.scratch import Folder
from c4conformance.text import printable
from c4reference.errors import InputError

_HOSTS = Path(__file__).resolve().parent.parent / "hosts"
_MAX_SOURCE_BYTES = 2 * 2**20
_SECONDS_TO_COMPILE = 120
_QUICK_JVM = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")


class ProgramFile:
    """A program file is what `FILE[:NAME]` names: source, or compiled Java classes."""

    def __init__(self, target: str) -> None:
        file, colon, self.name = target.rpartition(":")  # A Windows drive has a colon too.
        if not colon or os.path.exists(target):  # noqa: PTH110 (Path.exists raises on a long word)
            file, self.name = target, ""
        if not os.path.exists(file):  # noqa: PTH110
            hint = "Name the program as FILE or FILE:NAME, and give any Python with --python."
            raise InputError(f"there is no file {printable(file, 200)}", hint)
        if not re.fullmatch(r"[\w$.]*", self.name):
            hint = "Write FILE:NAME, as in game.py:Game."
            raise InputError(f"{self.name[:80]!r} is not a name", hint)
        self.path = Path(file)
        self.language = self._language()
        self.is_compiled = self.language is JAVA and self.path.suffix != ".java"
        self.command = f"{self.language.runner} {self.path}"

    def __str__(self) -> str:
        return f"{self.path}:{self.name}" if self.name else str(self.path)

    @cached_property
    def text(self) -> str:
        """The source without its comments, or nothing for compiled classes."""
        return "" if self.is_compiled else read_source(self.path, self.language)

    @cached_property
    def functions(self) -> dict[str, str]:
        return functions_in(self.text, self.language)

    def _language(self) -> Language:
        for language in (PYTHON, JAVASCRIPT, JAVA):
            if self.path.suffix.lower() in language.suffixes and self.path.is_file():
                return language
        if self.path.is_dir() and self.name:
            return JAVA
        hint = (
            "Name a .py, .js, .ts or .java file, or compiled classes as FOLDER:CLASS or JAR:CLASS."
        )
        if self.path.suffix == ".kt":
            hint = "Compile it with kotlinc -include-runtime -d game.jar, and name game.jar:CLASS."
        elif self.path.suffix in (".html", ".htm"):
            hint = "Check a web page with --as page."
        raise InputError(f"c4spec cannot call code in {printable(str(self.path), 200)}", hint)


def read_source(path: Path, language: Language) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}", "Check its rights.") from None
    if len(data) > _MAX_SOURCE_BYTES:
        hint = "Name the file that has the rules."
        raise InputError(f"the file {path} is larger than 2 MiB", hint)
    text = data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
    return without_comments(text, language)


class HostPool:
    """A pool compiles the program if need be, and lends out hosts, which it keeps running."""

    def __init__(self, program: Program, others: Sequence[str]) -> None:
        """`others` are the files or jars that the dialect loads with the program."""
        if len(program.command) != 1:
            hint = f"Write --as {program.kind} -- FILE:NAME, and give any Python with --python."
            raise InputError(f"--as {program.kind} takes one word after --", hint)
        self.program = program
        self.file = ProgramFile(program.command[0])
        self.others = [self._find_file(other) for other in others]
        self.name = self.file.name
        """This is the name to look for at the top level. In Java, it is without its package."""
        self.main_class = ""
        self.class_path: list[Path] = []
        self._hosts: list[Host] = []
        self._idle: list[Host] = []
        program.scratch.include([str(other) for other in self.others])
        if self.file.language is JAVA:
            self._prepare_java()
        elif self.file.language is JAVASCRIPT:
            _require("node", "Install Node 18 or later, from nodejs.org or as the package nodejs.")

    def borrow(self) -> Host:
        with suppress(IndexError):
            return self._idle.pop()
        folder = self.program.scratch.folder()
        warm_up = self.name.partition(".")[0] or "0"
        host = Host(folder, self._command(folder), self.program.timeouts, warm_up)
        self._hosts.append(host)
        return host

    def give_back(self, host: Host) -> None:
        self._idle.append(host)

    def close(self) -> None:
        for host in self._hosts:
            host.stop()

    def _find_file(self, other: str) -> Path:
        for path in (Path(other), self.file.path.parent / other):
            if os.path.exists(path):  # noqa: PTH110
                return path
        hint = "Give its path from the current folder, or from the program's."
        raise InputError(f"the dialect's `with` names {other[:200]!r}, which does not exist", hint)

    def _command(self, folder: Folder) -> list[str]:
        files = [str(folder.path(path)) for path in (self.file.path, *self.others)]
        if self.file.language is PYTHON:
            python = self.program.python or sys.executable
            # -B leaves no __pycache__ beside our host. UTF-8 can print any disc on any system.
            return [python, "-B", "-X", "utf8", str(_HOSTS / "c4spec_python.py"), *files]
        if self.file.language is JAVASCRIPT:
            return ["node", "--no-warnings", str(_HOSTS / "c4spec_node.cjs"), *files]
        classes = str(self.program.scratch.shared)
        java = ["java", *_QUICK_JVM, "-Djava.awt.headless=true", "-cp", classes, "c4spec.Host"]
        return [*java, self.main_class, classes, *(str(folder.path(p)) for p in self.class_path)]

    def _prepare_java(self) -> None:
        """Work out the class and its class path, and compile the host with any source."""
        for tool in ("javac", "java"):
            _require(tool, "Install a JDK, 11 or later, such as the package default-jdk-headless.")
        path = self.file.path
        self.class_path = [other for other in self.others if other.suffix != ".java"]
        entries = os.environ.get("CLASSPATH", "").split(os.pathsep)
        self.class_path += [Path(entry) for entry in entries if entry]
        if self.file.is_compiled:
            self._resolve_compiled_class()
            self._compile([], None)
            return
        text = self.file.text
        package = re.search(r"^\s*package\s+([\w.]+)", text, re.MULTILINE)
        parts = package[1].split(".") if package else []
        self.name = self.name.removeprefix("".join(f"{part}." for part in parts))
        top_classes = re.findall(r"^(?:\w+ )*(?:class|record|enum) (\w+)", text, re.MULTILINE)
        outer = self.name.partition(".")[0]
        if outer not in top_classes:
            outer = path.stem if path.stem in top_classes or not top_classes else top_classes[0]
        self.main_class = ".".join((*parts, outer))
        root = path.resolve().parent
        if parts and list(root.parts[-len(parts) :]) == parts:
            root = root.parents[len(parts) - 1]
        self.class_path.append(root)  # Pictures and sounds may lie beside the source.
        self.program.scratch.include([str(root)])
        sources = [path, *(other for other in self.others if other.suffix == ".java")]
        for name in sorted(names_in(str(self.program.dialect.object).replace("'", " "))):
            if name[0].isupper():  # The dialect may use a class that the checked one does not.
                sources += path.parent.glob(f"{name}.java")
        self._compile(sources, root)

    def _resolve_compiled_class(self) -> None:
        path = self.file.path
        if path.suffix == ".class":
            self.name = self.name or path.stem
            path = path.parent
        if not self.name:
            raise InputError("name the class in the jar", f"Write {path}:CLASS, with its package.")
        self.class_path.insert(0, path)
        # In `com.ann.Game.hasWon`, the class ends at the first capitalised name.
        full_name = self.name
        self.name = re.sub(r"^([a-z_]\w*\.)*", "", full_name)
        self.main_class = full_name.removesuffix(self.name) + self.name.partition(".")[0]

    def _compile(self, sources: list[Path], root: Path | None) -> None:
        errors = self._javac(sources, root)
        if root and "cannot find symbol" in errors:
            # The class may be declared in a sibling file that has another name.
            neighbours = sorted(self.file.path.parent.glob("*.java"))
            if not self._javac([*sources, *neighbours], root):
                return
        if not errors:
            return
        hint = "Fix that, and check it again."
        jar = re.search(r"error: package (\S+) does not exist", errors)
        if jar:
            hint = f"Name the jar that has {jar[1]} in a dialect: object: {{with: [lib/a.jar]}}."
        first_error = next((line for line in errors.splitlines() if "error" in line), errors)
        cause = f"the program does not compile: {printable(first_error)}"
        raise UnsettledError(cause, hint, errors[:3000])

    def _javac(self, sources: list[Path], root: Path | None) -> str:
        """Compile into the scratch folder, and return the errors."""
        classes = self.program.scratch.shared
        command = ["javac", *(f"-J{flag}" for flag in _QUICK_JVM), "-J-Duser.language=en"]
        command += ["-parameters", "-proc:none", "-nowarn", "-Xprefer:source", "-d", str(classes)]
        command += ["-cp", os.pathsep.join(map(str, (classes, *self.class_path)))]
        command += ["-sourcepath", str(root or classes), "-encoding", _encoding(sources)]
        files = dict.fromkeys(path.resolve() for path in (*sources, *_HOSTS.glob("c4spec/*.java")))
        command += map(str, files)
        try:
            done = subprocess.run(
                command, input=b"", capture_output=True, timeout=_SECONDS_TO_COMPILE
            )
        except subprocess.TimeoutExpired:
            return f"error: javac took more than {_SECONDS_TO_COMPILE} s"
        errors = done.stderr.decode(errors="replace").replace(f"{Path.cwd()}{os.sep}", "")
        return (errors or "error: javac failed") if done.returncode else ""


def _encoding(sources: list[Path]) -> str:
    """Return UTF-8, or else Latin-1, which reads what editors on Windows save well enough."""
    try:
        for source in sources:
            source.read_bytes().decode()
    except UnicodeDecodeError:
        return "ISO-8859-1"
    return "UTF-8"


def _require(tool: str, hint: str) -> None:
    if not shutil.which(tool):
        raise InputError(f"this program needs {tool}, which is not on the PATH", hint)

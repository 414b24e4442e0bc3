"""What every test shares: the real command, and seeded Hypothesis."""

import gc
import json
import os
import subprocess
import sys
from contextlib import chdir
from types import SimpleNamespace

import hypothesis
import pytest

from support.in_process import assert_no_own_fault, run_here
from support.places import C4SPEC, ROOT

# The command is run hundreds of times, and should not compile or scan its source for each.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.pop("PYTHONUNBUFFERED", None)
os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(ROOT / ".hypothesis"))
os.environ["XDG_CACHE_HOME"] = str(ROOT / ".pytest_cache")
gc.set_threshold(50_000)

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    text = "Run the slow tests too, and fail a test that would be skipped."
    parser.addoption("--no-skips", action="store_true", help=text)


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not item.config.getoption("--no-skips"):
        pytest.skip("slow: make test PYTEST_ARGS=--no-skips runs it")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture
def c4spec(tmp_path):
    """Runs the command in an empty folder: in a process of its own, if given keywords for one."""

    def run(*arguments, **keywords):
        if not keywords:
            with chdir(tmp_path):
                return run_here(*arguments)
        keywords["env"] = os.environ | {"PYTHONUTF8": "1"} | keywords.get("env", {})
        command = [*C4SPEC, *map(str, arguments)]
        result = subprocess.run(
            command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=240, **keywords
        )
        assert "Traceback (most recent call last):\n  File" not in result.stderr, result.stderr
        assert_no_own_fault(result.stdout + result.stderr)
        return result

    return run


@pytest.fixture
def check(c4spec, tmp_path):
    """Runs a quick check, and gives its exit status, output and JSON report."""

    def run(*arguments, command=("check", "--profile", "quick"), **keywords):
        result = c4spec(*command, "--json", "report.json", *arguments, **keywords)
        report = json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))
        text = " ".join((result.stdout + result.stderr).split())
        return SimpleNamespace(
            status=result.returncode, stdout=result.stdout, text=text, report=report
        )

    return run


WRAPPER = """
import json, sys
from c4reference.engine import ReferenceEngine
from c4reference.spec.loader import load_edition
engine = ReferenceEngine({{{edition!r}: load_edition({edition!r})}})
seen = []
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "new":
        request["options"] |= {options!r}
    if action := request.get("action"):
        {misread}
    reply = engine.handle(request)
    if request["op"] == "hello":
        reply["editions"] = {{{edition!r}: {{}}}}
    state = reply.get("state")
    if state:
        {spoil}
    print(json.dumps(reply), flush=True)
"""


@pytest.fixture
def wrapped(tmp_path):
    """The reference, declaring the defaults, with options forced, or actions or states spoilt."""

    def make(edition="classic", spoil="pass", misread="pass", **options):
        path = tmp_path / "engine.py"
        path.write_text(
            WRAPPER.format(edition=edition, spoil=spoil, misread=misread, options=options)
        )
        return "--", sys.executable, path

    return make

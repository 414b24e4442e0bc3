"""The real command without a new interpreter, whose start is most of the cost of a short run."""

from types import SimpleNamespace

from click.testing import CliRunner

from c4conformance.check.run import OWN_FAULT
from c4conformance.cli import main
from c4conformance.grading.worker import with_cheap_diagnosis
from c4conformance.subjects import targets
from c4conformance.subjects.drivers import kinds


def assert_no_own_fault(output):
    """A failing engine exits 1 even so, which a test could take for all being well."""
    assert OWN_FAULT not in " ".join(output.split()), output


def diagnose_frugally(monkeypatch):
    """Diagnose a driven program as `grade` does, for tests that are about how it is read."""
    monkeypatch.setattr(
        targets, "drive", lambda program: with_cheap_diagnosis(kinds.drive(program))
    )


def run_here(*arguments):
    """Gives what subprocess.run would."""
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert_no_own_fault(done.output)
    return SimpleNamespace(returncode=done.exit_code, stdout=done.stdout, stderr=done.stderr)

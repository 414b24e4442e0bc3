"""The manual is enough to write an engine from."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.marks import slow

C4SPEC = Path(sys.executable).with_name("c4spec")
ENGINE = Path(__file__).parents[1] / "engines" / "from_manual" / "main.mjs"


@pytest.mark.skipif(shutil.which("node") is None, reason="needs node")
@pytest.mark.parametrize("edition", [slow("pop-10"), "power-up"])
def test_an_engine_written_from_the_manual_alone_passes(edition, tmp_path):
    path = tmp_path / "report.json"
    check = [C4SPEC, "check", "--profile", "quick", "--edition", edition, "--jobs", "1"]
    subprocess.run([*check, "--json", path, "--", "node", ENGINE], check=True)
    report = json.loads(path.read_text(encoding="utf-8"))
    assert (report["verdict"], report["failures"]) == ("pass", [])
    assert report["steps"] > 1000

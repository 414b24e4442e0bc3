"""The manual's snippets for pytest and node:test pass on a right engine and fail on a wrong one."""

import re
import shutil
import subprocess
import sys

import pytest

from conftest import ROOT

PAGE = (ROOT / "docs" / "fixtures.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("language", "snippet", "rules", "runner"),
    [
        ("python", "engine/test_rules.py", "rules.py", (sys.executable, "-B", "-m", "pytest")),
        ("javascript", "engine-js/rules.test.mjs", "rules.mjs", ("node", "--test")),
    ],
)
def test_snippet(c4spec, tmp_path, language, snippet, rules, runner):
    if not shutil.which(runner[0]):
        pytest.skip(f"{runner[0]} is not installed")
    file = tmp_path / snippet
    c4spec("fixtures", "--edition", "classic", "--size", 150, "--out", "fixtures")
    c4spec("init", language, file.parent)
    file.write_text(re.search(rf'title="{snippet}"\n(.*?)```', PAGE, re.DOTALL)[1])

    def run():
        return subprocess.run([*runner, snippet], cwd=tmp_path, capture_output=True, text=True)

    result = run()
    assert result.returncode == 0, result.stdout
    assert re.search(r"\d\d passed|pass \d\d", result.stdout)
    source = file.with_name(rules)
    source.write_text(source.read_text().replace('"draw"', '"red"'))
    assert run().returncode == 1

"""One build of the manual, with a user's edition in it, for every test that reads the site."""

import os
import subprocess
import time

import pytest

from support.places import C4SPEC

ODD_TEXT = (
    "1. </title><img src=x onerror=alert(1)> </p><script>alert(2)</script> **bold** "
    "[a](b) | { #x } &amp; \\* _it_ ``` <!-- generated: fields --> zebra"
)
HOUSE_RULES = f"""\
edition: house
extends: classic
title: '{ODD_TEXT}'
summary: '{ODD_TEXT}'
provisional: "# One\\n\\n    <i>two</i>\\n!!! note"
documents:
  note: {{title: '{ODD_TEXT}', url: 'https://example.com/`a`_b_*c*'}}
options:
  line:
    default: 3
    values: [3, 5]
    text: '{ODD_TEXT}'
    ruling: '{ODD_TEXT}'
    readings: {{'5': '{ODD_TEXT}'}}
rules:
  - id: object.line
    replaces: object.line
    title: '{ODD_TEXT}'
    text: '{ODD_TEXT}'
    reason: '{ODD_TEXT}'
    source: {{document: note, section: '{ODD_TEXT}'}}
    sets: {{lines: {{length: {{option: line}}}}}}
    examples:
      - id: three
        text: '{ODD_TEXT}'
        options: {{line: 3}}
        play: a a b b c
        expect: {{result: red}}
mistakes:
  - {{id: odd, title: '{ODD_TEXT}', text: '{ODD_TEXT}', rules: [object.line]}}
"""


@pytest.fixture(scope="session")
def site(tmp_path_factory, pytestconfig):
    """Parallel workers share it: the first to ask builds it, and the others wait."""
    if not pytestconfig.getoption("--no-skips"):  # It draws a thousand examples, move by move.
        pytest.skip("slow: make test PYTEST_ARGS=--no-skips runs it")
    pytest.importorskip("mkdocs")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "manual"
    try:
        folder.mkdir()
    except FileExistsError:
        for _ in range(2400):
            if (folder / "log").exists():
                break
            time.sleep(0.1)
    else:
        (folder / "house.yaml").write_text(HOUSE_RULES, encoding="utf-8")
        command = [*C4SPEC, "manual", "--out", "site", "--spec", "house.yaml"]
        with (folder / "running").open("w") as log:
            subprocess.run(command, cwd=folder, stdout=log, stderr=log, timeout=240)
        (folder / "running").rename(folder / "log")
    log = (folder / "log").read_text()
    assert log == f"Built the manual. Open site{os.sep}index.html\n", log
    return folder / "site"

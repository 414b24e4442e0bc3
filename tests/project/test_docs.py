"""Runs the commands and code in the README and under docs/, page by page, in an empty folder.

A `sh` block is run by bash and must exit 0, or as its title="exits N" says. A `python` block is
run. A block whose title is a file's name is written to that file. A `text` block under the line
`<!-- output -->` must appear in the output of the last block run; `...` stands for anything.
`<!-- not run: REASON -->` on the line before a block exempts it.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import textwrap
from dataclasses import dataclass

import pytest

from support.places import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(
    r"(?:^ *<!-- (?P<note>[^\n]*?) -->\n\s*?)?"
    r"^(?P<fence> *`{3,})(?P<language>[\w+-]*)(?P<rest>[^\n]*)\n(?P<body>.*?)^(?P=fence) *$",
    re.MULTILINE | re.DOTALL,
)

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="bash is not on PATH")


@dataclass(frozen=True)
class Block:
    line: int
    note: str
    language: str
    title: str
    body: str


def blocks_of(markdown):
    for found in FENCE.finditer(markdown):
        title = re.search(r'title="([^"]*)"', found["rest"])
        line = markdown.count("\n", 0, found.start("fence")) + 1
        body = textwrap.dedent(found["body"])
        yield Block(line, found["note"] or "", found["language"], title[1] if title else "", body)


def run_page(markdown, folder):
    output = None
    for block in blocks_of(markdown):
        if re.fullmatch(r"not run: \S.*", block.note):
            output = None
        elif block.note == "output":
            assert output is not None, f"line {block.line}: no block was run for this output"
            assert appears(block.body, output), f"line {block.line}: the output was\n{output}"
        elif re.fullmatch(r"[\w./-]*\.\w+", block.title):
            (folder / block.title).parent.mkdir(parents=True, exist_ok=True)
            (folder / block.title).write_text(block.body, encoding="utf-8")
        elif block.language in ("sh", "python"):
            output = run_block(block, folder)


def run_block(block, folder):
    path = os.pathsep.join((sysconfig.get_path("scripts"), os.environ["PATH"]))
    shell = [shutil.which("bash"), "-e", "-o", "pipefail", "-c"]
    result = subprocess.run(
        [*(shell if block.language == "sh" else [sys.executable, "-c"]), block.body],
        cwd=folder,
        env=os.environ | {"PATH": path, "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=240,
    )
    exits = re.fullmatch(r"exits (\d+)", block.title)
    status = int(exits[1]) if exits else 0
    assert result.returncode == status, f"line {block.line}: {block.body}\n{result.stdout}"
    return result.stdout


def appears(expected, output):
    rest = " ".join(output.split())
    for piece in filter(None, (" ".join(part.split()) for part in expected.split("..."))):
        _, found, rest = rest.partition(piece)
        if not found:
            return False
    return True


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path):
    run_page(page.read_text(encoding="utf-8"), tmp_path)


def test_blocks_share_a_folder(tmp_path):
    run_page(
        '```text title="a/b.txt"\none  two three\n```\n\n'
        "<!-- not run: it fails -->\n```sh\nfalse\n```\n\n"
        '- In a list:\n\n    ```sh title="exits 3"\n    cp a/b.txt c; exit 3\n    ```\n\n'
        "```python\nprint(open('c').read())\n```\n\n"
        "<!-- output -->\n```text\none\n... three\n```\n",
        tmp_path,
    )
    assert (tmp_path / "c").read_text() == "one  two three\n"


@pytest.mark.parametrize(
    "markdown",
    [
        "```sh\nfalse\ntrue\n```",
        "```sh\nfalse | cat\n```",
        '```sh title="exits 1"\ntrue\n```',
        "```python\nraise SystemExit(1)\n```",
        "```sh\necho a b\n```\n<!-- output -->\n```text\nb ... a\n```",
        "<!-- output -->\n```text\na\n```",
        "<!-- not run: -->\n```sh\nfalse\n```",
    ],
)
def test_a_wrong_page_fails(markdown, tmp_path):
    with pytest.raises(AssertionError, match="line"):
        run_page(markdown, tmp_path)


def test_each_file_and_folder_that_the_architecture_names_exists():
    text = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    names = set(re.findall(r"`([a-z_][\w./]*(?:\.py|\.ya?ml|/))`", text))
    assert len(names) > 40
    paths = []
    for folder in ("spec", "reference", "conformance", "tests"):
        paths += (path.as_posix() for path in (ROOT / folder, *(ROOT / folder).rglob("*")))
    missing = []
    for name in sorted(names):
        ending = "/" + name.removesuffix("/").replace("NAME", "grid")
        if not any(path.endswith(ending) for path in paths):
            missing.append(name)
    assert missing == []

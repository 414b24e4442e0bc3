"""Users' own editions: short ones work in every command, and bad ones are refused with a reason."""

import codecs
import contextlib
import json
import textwrap

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from c4conformance.linting import example_errors
from c4reference import InputError, apply, legal_actions, load_edition, start, view
from c4reference.spec.strict_yaml import parse_yaml
from support.in_process import run_here
from support.places import REFERENCE, ROOT

STORED = ROOT / "tests" / "stored" / "edition-1"
WIDE = (STORED / "wide.yaml").read_text(encoding="utf-8")


def write(tmp_path, text, name="mine.yaml"):
    path = tmp_path / name
    path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
    return path


@pytest.mark.parametrize("name", ["wide", "crossfire"])
@pytest.mark.slow
def test_a_short_edition_gets_an_engine_and_a_full_check(c4spec, check, name):
    spec = STORED / f"{name}.yaml"
    linted = c4spec("lint", spec)
    assert (linted.returncode, "all is well" in linted.stdout) == (0, True)
    result = check("--spec", spec, "--edition", name, "--", *REFERENCE, "--spec", spec)
    (edition,) = result.report["editions"]
    own = {rule.id for rule in load_edition(spec).rules.values() if rule.home == name}
    assert result.status == 0
    assert own <= {rule["id"] for rule in edition["rules"] if rule["status"] == "passed"}
    assert {"lines", "wraps", "steered"} <= {sweep["name"] for sweep in edition["sweeps"]}


@pytest.mark.slow
def test_an_engine_with_the_wrong_new_power_fails_on_that_rule(check, tmp_path):
    spec = STORED / "crossfire.yaml"
    wrong = write(tmp_path, spec.read_text().replace("clears: cross", "clears: row"))
    result = check(
        "--spec", spec, "--fail-fast", "--", *REFERENCE, "--spec", wrong, "--edition=crossfire"
    )
    (failure,) = result.report["failures"]
    assert (failure["rule"], len(failure["case"]["actions"])) == ("power.crossfire", 2)
    assert f"--spec {spec}" in failure["command"]


def test_rules_shows_the_replacement_and_not_the_old_text(c4spec):
    shown = c4spec("rules", "--spec", STORED / "wide.yaml", "wide", "setup.grid").stdout
    assert "nine columns" in shown
    assert "42" not in shown


def test_lint_reports_an_untrue_example_with_its_line(c4spec, tmp_path):
    text = WIDE.replace("result: red", "result: yellow")
    result = c4spec("lint", write(tmp_path, text))
    line = next(n for n, one in enumerate(text.splitlines(), 1) if "id: five-wins" in one)
    assert result.returncode == 1
    assert f"mine.yaml:{line}: example five-wins: result is red, not yellow" in result.stdout


HEAD = "edition: mine\nextends: classic\n"
RULE = HEAD + "rules:\n  - id: mine\n    text: Mine.\n"
BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (HEAD + "titel: Mine\n", 3, "unknown key 'titel'. Did you mean 'title'?"),
        (HEAD + "extends: spin\n", 3, "duplicate key 'extends'. It is on line 2"),
        (HEAD + "rules: 3\n", 3, "'rules' has the wrong type: 3. It must be a list"),
        ("edition: mine\nextends: clasic\n", 2, "Did you mean 'classic'?"),
        ("edition: mine\nextends: mine.yaml\n", 2, "extends forms a loop"),
        ("extends: classic\n", 1, "the key 'edition' is missing"),
        (HEAD + "format: 2\n", 3, "Upgrade c4spec"),
        (HEAD + "removes: [win.diagonal]\n", 3, "there is no inherited rule"),
        (HEAD + "removes: [setup.grid]\n", 1, "no rule sets board"),
        (RULE + "    replaces: setup.gird\n", 6, "Did you mean 'setup.grid'?"),
        (RULE + "    sets: {board: {colums: 8}}\n", 6, "Did you mean 'columns'?"),
        (RULE + "    sets: {board: {columns: eight}}\n", 6, "must be a whole number"),
        (RULE + "    sets: {board: {columns: 010}}\n", 6, 'wrong type: "010"'),
        (RULE + "    sets: {board: {columns: 33}}\n", 6, "maximum of 32"),
        (RULE + "    sets: {board: {columns: 8}}\n", 6, "Add 'replaces: setup.grid'"),
        (RULE + "    sets: {moves: {pop: no}}\n", 6, "true or false"),
        (RULE + "    sets: {board: {touching: {option: reach}}}\n", 6, "no option 'reach'"),
        (RULE + "    sets: {moves: {launch: true}}\n", 4, "exactly one of drop"),
        (RULE + "    sets: {board: {setup: {a: RRRR}}}\n", 4, "holds a line already"),
        (RULE + "    when: [droped]\n", 6, "Did you mean 'dropped'?"),
        (RULE + "    standing: official\n", 4, "needs a source"),
        (RULE + "    source: {document: book}\n", 6, "no document 'book'"),
        (RULE + "  - {id: mine, text: Again.}\n", 6, "duplicate rule id"),
        (RULE + "    examples: [{id: x, text: X, play: d 4, expect: {round: 1}}]\n", 6, "'4'"),
        (HEAD + "mistakes: [{id: m, title: M, text: M, rules: [nope]}]\n", 3, "no rule 'nope'"),
        (HEAD + "options: {size: {default: 3, values: [4]}}\n", 3, "not among its values"),
        (HEAD + "options: {size: {default: 3, values: [3]}}\n", 3, "no rule uses"),
        (
            HEAD + "options: {columns: {default: 9}}\n",
            3,
            "no option 'columns'. Its rule setup.grid",
        ),
        (HEAD + "options: {frist: {default: red}}\n", 3, "Did you mean 'first'?"),
        (HEAD + "options: {first: {default: blue}}\n", 3, "They are red, yellow"),
        (HEAD + "options: {size: {default: 4, range: [9, 3]}}\n", 3, "runs backwards"),
        (HEAD + "board: {columns: 9}\n", 3, "belongs under rules.sets"),
        (HEAD + "features: [undo]\n", 3, "set by a rule"),
        (HEAD + "removes: [program.load]\n", 3, "only if it lists load"),
        (HEAD + "removes:\n  - win.rising\n  - win.rising\n", 5, "on line 4 already"),
        ("edition: mine\n", 1, "under 'extends'"),
        (RULE + "    presumes: [board.set_up]\n", 6, "Did you mean 'board.setup'?"),
        (RULE + "    sets: {length: 5}\n", 6, "belongs under lines"),
        (RULE + "    sets: {board: {setup: {d: X}}}\n", 6, """'board.setup.d' cannot be "X\""""),
        (RULE + "    sets: {board: {setup: {d1: R}}}\n", 6, "cannot be a key of 'board.setup'"),
        (RULE + "    sets: {board: {setup: {z: R}}}\n", 4, "off the grid"),
        (RULE + "    sets: {turns: {barred: [4]}}\n", 6, "'turns.barred' cannot list 4"),
        (RULE + "    sets: {powers: {bomb: {clears: row}}}\n", 4, "has discs in a grid"),
        (RULE + "    sets: {supply: {discs: 18}}\n", 4, "one kind of piece, which is 'disc'"),
        (RULE + "    sets: {moves: {pop: true}}\n", 4, "removes: [program.undo, setup.release]"),
        (RULE + "    sets: {lines: {maker: {option: first}}}\n", 4, "cannot follow the option"),
        (HEAD + "rules:\n\t- id: x\n", 4, "spaces, not tabs"),
        ("```yaml\n" + HEAD + "```\n", 1, "Remove the ``` lines"),
        ("format:\xa01\n" + HEAD, 2, "Line 1 has a no-break space"),
        ("edition: Mine\nextends: classic\n", 1, "Use a to z and digits"),
        (RULE + "    sets: {board: {setup: {a: red}}}\n", 6, "Write R or Y"),
        (HEAD + "title: !!python/object:os.system x\n", 3, "tags are not read"),
        (HEAD + "title: \x07\n", 3, "control character"),
        (HEAD.encode() + b"title: caf\xe9\n", 3, "Save the file as UTF-8"),
        ("# nothing\n", 1, "the file is empty"),
        pytest.param(BOMB, 6, "limit of 100,000 values", id="alias bomb"),
        pytest.param("a: " + "[" * 200_000, 1, "limit of 32", id="nesting"),
        pytest.param("# " + "x" * 2**20, None, "limit of 1 MiB", id="size"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(tmp_path, text, line, words):
    path = write(tmp_path, text)
    with pytest.raises(InputError) as caught:
        load_edition(path)
    assert (caught.value.file, caught.value.line) == (str(path), line)
    assert words in str(caught.value)


def test_a_loop_through_two_files_is_named(c4spec, tmp_path):
    write(tmp_path, "edition: b\nextends: a\n", "b.yaml")
    result = c4spec("rules", "--spec", write(tmp_path, "edition: a\nextends: b\n", "a.yaml"))
    assert result.returncode == 2
    assert "b.yaml:2: extends forms a loop: a.yaml -> b.yaml -> a.yaml" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--edition", "nodiag.yaml"), "--spec nodiag.yaml"),
        (("--edition", "nodiag"), "--spec FILE"),
        (("--spec", STORED / "wide.yaml", "--edition", "wide.yaml"), "which is wide"),
        (("--spec", "classic"), "--edition takes a name"),
    ],
)
def test_a_file_and_a_name_in_each_others_place_are_told_apart(arguments, words):
    result = run_here("check", *arguments, "--", *REFERENCE)
    assert (result.returncode, words in " ".join(result.stderr.split())) == (2, True)


def test_a_shipped_name_cannot_be_taken(check, tmp_path):
    spec = write(tmp_path, "edition: classic\nextends: connect-x\n")
    result = check("--spec", spec, "--", *REFERENCE)
    assert (result.status, result.report["verdict"]) == (2, "error")
    assert "a name of its own" in result.text


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + WIDE.replace("\n", "\r\n").encode(),
        WIDE.replace("\n", "\r\n").encode("utf-16"),
        WIDE.encode("utf-16-be"),
        ("\n\n" + WIDE.replace("\n", "  \r") + "\n\n").encode(),
        json.dumps(yaml.safe_load(WIDE), indent=2).encode(),
    ],
    ids=["bom and crlf", "utf-16", "utf-16 with no mark", "cr and blanks", "json"],
)
def test_a_file_as_editors_save_it_loads_like_the_clean_one(tmp_path, saved):
    edition, clean = load_edition(write(tmp_path, saved)), load_edition(STORED / "wide.yaml")
    assert edition.settings(edition.defaults) == clean.settings(clean.defaults)
    assert [rule.text for rule in edition.rules.values()] == [r.text for r in clean.rules.values()]


@given(st.text(alphabet="a1:-[]{}&*!|>'\"#,?% \n\t\\\x00é") | st.text())
@pytest.mark.slow
def test_any_text_is_yaml_or_our_error(text):
    with contextlib.suppress(InputError):
        assert parse_yaml(text, "file").line(()) >= 1


VALUES = st.sampled_from(
    [None, True, 0, 1, 2, 40, -1, "", "x", "half", "draw", "call", "free", [], {}, ["x"], {"x": 1}]
)


def places(data, path=()):
    children = data.items() if isinstance(data, dict) else enumerate(data)
    for key, value in children:
        yield (*path, key)
        if isinstance(value, dict | list):
            yield from places(value, (*path, key))


@settings(max_examples=250)
@given(st.sampled_from(["wide", "crossfire"]), st.data())
@pytest.mark.slow
def test_any_damage_gives_a_playable_edition_or_our_error(tmp_path_factory, name, data):
    document = yaml.safe_load((STORED / f"{name}.yaml").read_text())
    *parents, key = data.draw(st.sampled_from(list(places(document))))
    branch = document
    for parent in parents:
        branch = branch[parent]
    if data.draw(st.booleans()):
        branch[key] = data.draw(VALUES)
    else:
        del branch[key]
    try:
        edition = load_edition(write(tmp_path_factory.getbasetemp(), json.dumps(document)))
    except InputError as error:
        assert error.line  # noqa: PT017
        return
    state = start(edition)
    assert view(apply(state, legal_actions(state)[-1]).state) != view(state)
    assert all(error.line for error in example_errors(edition))

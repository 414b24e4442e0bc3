"""Each host, on its real runtime, loads afresh, reaches private names and survives its program."""

import pytest

from c4conformance.store.dialect import Dialect
from c4conformance.subjects.drivers.code.host import Block
from c4conformance.subjects.drivers.code.launching import HostPool
from c4conformance.subjects.drivers.program import Program
from c4conformance.subjects.engines.session import Timeouts
from support.marks import slow

COUNTERS = {
    "counter.py": """
calls = 0
class Counter:
    def __init__(self): self.cells = [[0, None], ["é", True]]
    def count(self):
        global calls
        calls += 1
        print("counted")
        return calls
    def hang(self):
        while True: pass
    def leave(self): raise SystemExit
    def chatter(self):
        while True: print("x" * 99)
    def ask(self): return input()
""",
    "counter.js": """
let calls = 0;
class Counter {
  constructor() { this.cells = [[0, null], ["é", true]]; }
  count() { console.log("counted"); return ++calls; }
  hang() { for (;;); }
  leave() { process.exit(); }
  chatter() { for (;;) console.log("x".repeat(99)); }
  ask() { return prompt("?"); }
}
""",
    "Counter.java": """
class Counter {
    private static int calls;
    private final Object[][] cells = {{0, null}, {'é', true}};
    private int count() { System.out.println("counted"); return ++calls; }
    void hang() { for (;;); }
    void leave() { System.exit(0); }
    void chatter() { for (;;) System.out.println("x".repeat(99)); }
    String ask() { return new java.util.Scanner(System.in).nextLine(); }
}
""",
}


@pytest.fixture(scope="module", params=["counter.py", "counter.js", slow("Counter.java")])
def host(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("host") / request.param
    path.write_text(COUNTERS[request.param], encoding="utf-8")
    program = Program(
        kind="object",
        command=(str(path),),
        dialect=Dialect(),
        python=None,
        arguments=(),
        editions={},
        edition_names=(),
        fixed_options={},
        timeouts=Timeouts(start=120, reply=60),
    )
    program.scratch.include(program.command)
    pool = HostPool(program, ())
    borrowed = pool.borrow()
    borrowed.new = f"{pool.file.language.new}Counter()"
    yield borrowed
    pool.close()
    program.scratch.close()


def call(host, *methods):
    blocks = [Block([("c4_state", host.new)], 3)]
    blocks += [Block([("", f"c4_state.{method}()")]) for method in methods]
    return host.run([blocks], afresh=True)[0]


def test_each_load_forgets_the_last_game(host):
    for _ in range(2):
        _, first, second = call(host, "count", "count")
        assert (first.value, second.value, second.printed.strip()) == (1, 2, "counted")


def test_an_object_is_dumped_and_its_members_are_listed(host):
    (made,) = call(host)
    assert made.value["cells"] == [[0, None], ["é", True]]
    kinds = {member.name: member.kind for member in host.members("c4_state")}
    assert (kinds["count"], kinds["cells"]) == ("function", "value")


def test_to_exit_or_ask_or_print_without_end_costs_only_that_call(host):
    _, left, asked, chattered, counted = call(host, "leave", "ask", "chatter", "count")
    assert (left.has_exited, asked.has_exited) == (True, True)
    assert "prints without end" in chattered.raised
    assert counted.value == 1


@pytest.mark.slow
def test_a_host_that_hangs_is_ended_and_replaced(host):
    patient, process = host.timeouts, host.start().process
    host.timeouts = Timeouts(start=120, reply=1)
    assert call(host, "hang")[-1].breakdown == "hang"
    assert process.poll() is not None
    host.timeouts = patient
    assert call(host, "count")[-1].value == 1

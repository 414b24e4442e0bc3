"""`python -m c4conformance` is the c4spec command."""

from c4conformance.cli import main

main(prog_name="c4spec")

"""This package has the deliberately wrong engines that test the suite, which it calls mutants.

A mutant is a row in a family's `mutants.yaml`. The row names its faults: functions that turn a
correct outcome into a wrong one, in `faults.py` here or in that family's `mutants.py`.
"""

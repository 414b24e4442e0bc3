"""This package finds the bug behind each difference, and the rule it breaks, by experiment.

Start at `investigation.py`. For each bug, `reproducing.py` finds a short game that fails on a fresh
start, and `blame.py` varies that game to find the rule.
"""

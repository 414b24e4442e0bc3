"""Checking an engine: play, judge, confirm, shrink, blame."""

"""Deliberately wrong engines, which test the suite."""

"""Drivers check a program as it is. Each has a `drive`, which probes it and returns a target."""

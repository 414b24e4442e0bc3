"""The version of c4spec."""

VERSION = "0.1.0"

"""The c4spec conformance suite."""

"""Measurements, kept apart from the tests. See docs/accuracy.md."""

"""Fits the textbook recognisers. See docs/methods.md."""

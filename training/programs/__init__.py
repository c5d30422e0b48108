"""Labelled screenshots of real programs, as training data. See docs/training.md."""

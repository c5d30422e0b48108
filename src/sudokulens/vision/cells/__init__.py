"""Cutting the cells out, and reading each with the networks."""

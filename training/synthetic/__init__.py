"""Renders pages with Sudokus on them, in grey, since both networks see only grey."""

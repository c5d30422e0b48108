"""Methods scored side by side, on the same pictures or puzzles."""

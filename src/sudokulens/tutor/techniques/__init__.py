"""The patterns. Each finder yields its findings from the shortest up, and sees no solution."""

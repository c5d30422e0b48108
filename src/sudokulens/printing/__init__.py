"""Sets puzzles as clean pages. A page is laid out once, as plain shapes that each format draws."""

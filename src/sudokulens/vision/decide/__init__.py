"""From a board's evidence to a verdict."""

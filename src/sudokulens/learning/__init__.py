"""One person's lessons, and the recogniser fitted to them."""

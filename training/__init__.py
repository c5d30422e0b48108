"""Makes the bundled models. See docs/training.md."""

"""The answer, drawn into a picture."""

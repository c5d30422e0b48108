"""The desktop, and the loop that plays on it."""

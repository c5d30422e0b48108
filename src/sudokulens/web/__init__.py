"""The web app: a thin face over the library."""

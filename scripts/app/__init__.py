"""Builds the app as static files. It uses only the standard library, pip, npm and Node."""

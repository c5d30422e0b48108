"""All that differs when the service runs in a browser. docs/app.md has an overview.

Each Python module here stands in for something native, with a script beside it for its other half.
"""

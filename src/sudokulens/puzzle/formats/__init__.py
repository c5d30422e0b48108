"""The text formats that players exchange. See docs/formats.md."""

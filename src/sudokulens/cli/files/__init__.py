"""The commands' inputs and outputs."""

"""The functions that build networks."""

"""The functions that a network names by string, and their registries."""

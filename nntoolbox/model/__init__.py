"""The network object, and what needs no training: `init`, `configure` and `sim`."""

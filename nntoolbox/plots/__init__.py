"""The toolbox's plots, on matplotlib."""

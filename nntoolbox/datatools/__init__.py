"""The toolbox's functions of data alone. No network names them, and none needs a network."""

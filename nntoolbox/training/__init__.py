"""`train` and `adapt`: one driver, and each algorithm as a small generator."""

"""The compiled mode. Importing any of these modules loads numba."""

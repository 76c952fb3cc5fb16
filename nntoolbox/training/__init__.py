"""`train` and `adapt`: one driver, and each algorithm as a small generator."""

# Importing an algorithm registers it.
from nntoolbox.training import by_rules, descent, directions, marquardt, scaled_conjugate  # noqa: F401

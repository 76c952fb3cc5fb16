"""The data sets that courses use: public measurements, and stand-ins for MATLAB's toy sets."""

from nntoolbox.datasets import measured, toys  # noqa: F401  (Importing a set registers it.)

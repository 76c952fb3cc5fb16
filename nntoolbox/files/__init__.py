"""Read and write files: .mat files, tables of numbers, and networks as Python modules."""

from nntoolbox.files.paths import find_file as find_file
from nntoolbox.files.tables import read_table as read_table

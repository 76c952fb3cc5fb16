"""Read and write files: .mat files, and tables of numbers."""

from nntoolbox.files.paths import find_file as find_file
from nntoolbox.files.tables import read_table as read_table

"""The classic MATLAB Neural Network Toolbox in Python."""

from nntoolbox.language.arrays import colon, size
from nntoolbox.language.cells import cell
from nntoolbox.language.structs import struct

__all__ = ["cell", "colon", "size", "struct"]

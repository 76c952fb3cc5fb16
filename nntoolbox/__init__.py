"""The classic MATLAB Neural Network Toolbox in Python."""

import importlib
from pathlib import Path

from nntoolbox.language.arrays import colon, size
from nntoolbox.language.cells import cell
from nntoolbox.language.structs import struct

__all__ = ["cell", "colon", "size", "struct"]

_ROOT = Path(__file__).parent
for _package in "language functions engine model training factories files plots comparison".split():  # noqa: SIM905
    for _path in sorted((_ROOT / _package).rglob("*.py")):
        if "\n__all__" in _path.read_text(encoding="utf-8"):
            _parts = _path.relative_to(_ROOT.parent).with_suffix("").parts
            _module = importlib.import_module(".".join(_parts).removesuffix(".__init__"))
            globals().update({name: getattr(_module, name) for name in _module.__all__})
            __all__ += _module.__all__

"""`genFunction` and `export` as a script calls them. It may then call the file that they write."""

from typing import Any

from nntoolbox.exporting import export as exporting
from nntoolbox.language.pairs import read_pairs
from nntoolbox.matlab import registry, session


@registry.export(acts=True)
def genFunction(net: Any, filename: Any = "neural_function", *options: Any) -> None:
    """Write `net` as a .m function. With ``'MatrixOnly', 'yes'`` it takes no cells."""
    exporting.generate(net, filename, options, ".py" if str(filename).endswith(".py") else ".m")
    session.current().path_changed()


@registry.export(acts=True)
def export(net: Any, path: Any, *options: Any) -> None:
    """`nntoolbox.export`, with its options as pairs: ``'inputs', names, 'overwrite', true``."""
    chosen = read_pairs("export", options, "inputs", "overwrite")
    overwrite = exporting.read_switch("overwrite", chosen.get("overwrite", False))
    exporting.export(net, path, inputs=chosen.get("inputs"), overwrite=overwrite)
    session.current().path_changed()

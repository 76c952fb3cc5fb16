"""`export` and `genFunction`: check the request, choose a printer, and write the file."""

import functools
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from nntoolbox.exporting import c, m, onnx, python, tex, xlsx
from nntoolbox.exporting.lowering import lower
from nntoolbox.exporting.program import Program
from nntoolbox.files.paths import as_path, replacing, target_file
from nntoolbox.language.arrays import is_absent, reject_set
from nntoolbox.language.pairs import read_pairs
from nntoolbox.model.autoencoder import unwrapped
from nntoolbox.model.base import require_network
from nntoolbox.model.internal import inputs_of, layers_of
from nntoolbox.model.network import Network


class Format(NamedTuple):
    """A printer, and the most weights and delayed values that its readers can cope with."""

    write: Callable[[Program, str], bytes]
    limit: int


FORMATS = {
    ".py": Format(python.write, 1_000_000),  # Python needs about a gigabyte to compile as many.
    ".m": Format(m.write, 1_000_000),
    ".c": Format(c.write, 1_000_000),
    ".onnx": Format(onnx.write, 10_000_000),
    ".xlsx": Format(xlsx.write, 100_000),
    ".tex": Format(tex.write, 10_000),
}


def export(net: Network, path: Any, *, inputs: Any = None, overwrite: bool = False) -> None:
    """Write `net`, with its scaling, as Python, MATLAB, C, ONNX, a workbook or LaTeX.

    Parameters
    ----------
    net : Network or Autoencoder
        The network.
    path : str or Path
        The file, whose extension chooses the format. A function is named after it.

        - ``.py``: a module that needs only numpy; see `genFunction`.
        - ``.m``: ``[Y, Xf, Af] = name(X, Xi, Ai)``, called as `sim` is, with no toolbox.
        - ``.c``: ``void name(const double *x, double *y)`` for one sample. With delays it is one
          time step, and has a third argument ``double *state``.
        - ``.onnx``: from ``x`` to ``y``, in doubles, with a sample in each row. With delays it is
          one time step, and also goes from ``state`` to ``next_state``.
        - ``.xlsx``: a row of live formulas, to be filled down.
        - ``.tex``: a document with the equations and tables of the weights.
    inputs : list of str or DataFrame, optional
        A name for each row of the input, or a table whose columns have those names.
    overwrite : bool, optional
        Whether to replace a file that exists.

    Notes
    -----
    A transfer function of your own can go into any format if it is made of arithmetic,
    comparisons, numpy's ``abs sign sqrt square exp expm1 log log1p logaddexp tanh sin cos arctan
    maximum minimum clip where isnan vstack``, rows ``n[k]``, and ``sum max min`` with ``axis=0``.
    ONNX lacks ``arctan``. Any other function that needs only numpy can go into ``.py``.

    Examples
    --------
    >>> net = newlind([1, 2, 3], [3, 5, 7])
    >>> export(net, "line.c", inputs=["dose"])
    >>> from pathlib import Path
    >>> print(Path("line.c").read_text())
    // A trained neural network...
    // Input 1: "dose"
    ...
    void line(const double *x, double *y)
    ...
    """
    if (suffix := as_path(path).suffix.lower()) not in FORMATS:
        raise ValueError(
            f"export chooses the format by the extension, so {as_path(path).name!r} must end in "
            f"one of {', '.join(FORMATS)}. To keep a network for nntoolbox, use save."
        )
    if not any(overwrite is each for each in (False, True)):
        raise TypeError(f"overwrite must be True or False, not {overwrite!r}.")
    target = target_file(path)
    if os.path.lexists(target) and not overwrite:
        raise FileExistsError(
            f"{target} exists. To replace it, add overwrite=True, or in a script 'overwrite', true."
        )
    _write("export", net, target, FORMATS[suffix], inputs)


def genFunction(net: Network, filename: Any = "neural_function", *options: Any) -> None:
    """Write `net` as a module that needs only numpy, with one function named after the file.

    For a static network, ``y = model(x)`` is ``sim(net, x)``. For one with delays,
    ``Y, Xf, Af = model(X, Xi, Ai)`` takes and gives lists of time steps. Several inputs, outputs
    or layers are stacked in one matrix. In a MATLAB script, it writes a ``.m`` file instead.

    Parameters
    ----------
    net : Network or Autoencoder
        The network.
    filename : str or Path, optional
        The module, which is replaced if it exists. ``.py`` is added to a name with no extension.
    *options
        MATLAB's ``'MatrixOnly'`` and ``'ShowLinks'`` and their values, which change nothing here.

    Examples
    --------
    >>> import runpy
    >>> genFunction(newlind([1, 2, 3], [2, 4, 6]), "double.py")
    >>> runpy.run_path("double.py")["double"]([5, 10])
    array([[10., 20.]])
    """
    generate(net, filename, options, ".py")


def generate(net: Network, filename: Any, options: Sequence[Any], suffix: str) -> None:
    """`genFunction` for the caller's language, whose files end in `suffix`: .py or .m."""
    chosen = read_pairs("genFunction", options, "MatrixOnly", "ShowLinks")
    path, printer = target_file(filename, suffix), FORMATS[suffix]
    if path.suffix != suffix:
        raise ValueError(
            f"From here genFunction writes a file that must end in {suffix}: "
            f"'{path.stem}{suffix}', not {path.name!r}. export(net, path) writes other formats."
        )
    if suffix == ".m" and read_switch("MatrixOnly", chosen.get("MatrixOnly", "no")):
        printer = printer._replace(write=functools.partial(m.write, matrix_only=True))
    _write("genFunction", net, path, printer)


def read_switch(name: str, value: Any) -> bool:
    """An option that is on or off."""
    words = {"yes": True, "no": False, "true": True, "false": False, "1": True, "0": False}
    if (word := str(value).lower().removesuffix(".0")) not in words:
        raise ValueError(f"{name} must be 'yes' or 'no', or true or false, not {value!r}.")
    return words[word]


def _write(function: str, net: Network, path: Path, printer: Format, inputs: Any = None) -> None:
    net = require_network(unwrapped(net), function)
    rows = sum(port.size for port in inputs_of(net))
    delayed = rows * net.numInputDelays + sum(k.size for k in layers_of(net)) * net.numLayerDelays
    for count, what in (net.numWeightElements, "weights"), (delayed, "delayed values"):
        if count > printer.limit:
            raise ValueError(
                f"{function} writes at most {printer.limit:,} {what} to {path.suffix}, but this "
                f"network has {count:,}. Choose a format that holds more, or keep it with save."
            )
    content = printer.write(lower(net, _names(inputs, rows)), path.stem)
    with replacing(path) as file:
        file.write(content)


def _names(inputs: Any, rows: int) -> list[str]:
    """Looping over a DataFrame or a script's table gives the names of its columns."""
    reject_set(inputs, "inputs")
    if is_absent(inputs):
        return []
    given = [inputs] if isinstance(inputs, str) or not isinstance(inputs, Iterable) else inputs
    names = [str(name) for name in given]
    if not (hasattr(inputs, "columns") or all(isinstance(name, str) for name in given)):
        raise TypeError("inputs must be names, as in inputs=['age', 'dose'], or a DataFrame.")
    if len(names) != rows:
        raise ValueError(
            f"inputs has {len(names)} name(s), but the network has {rows} input row(s). "
            "Give one for each, and leave out the targets' columns."
        )
    return names

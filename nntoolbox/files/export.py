"""`genFunction`: a network as a Python module."""

import ast
import keyword
from graphlib import TopologicalSorter
from itertools import accumulate
from typing import Any

from nntoolbox.files import sources
from nntoolbox.files.paths import replacing, target_file
from nntoolbox.model.autoencoder import unwrapped
from nntoolbox.model.network import Network, require_network
from nntoolbox.model.plan import plan_of
from nntoolbox.model.ports import Port
from nntoolbox.model.wiring import Key

MOST_WEIGHTS = 1_000_000  # Python needs about a gigabyte to compile this many numbers.
OPERATORS = {"netsum": " + ", "netprod": " * "}


def genFunction(net: Network, filename: Any = "neural_function", *options: Any) -> None:
    """Write `net` as a module that needs only numpy, with one function named after the file.

    For a static network, ``y = model(x)`` is ``sim(net, x)``. For one with delays,
    ``Y, Xf, Af = model(X, Xi, Ai)`` takes and gives lists of time steps. Several inputs, outputs
    or layers are stacked in one matrix.

    Parameters
    ----------
    net : Network or Autoencoder
        The network.
    filename : str or Path, optional
        The module. ``.py`` is added to a name with no extension.
    *options
        MATLAB's ``'MatrixOnly'`` and ``'ShowLinks'`` and their values, which change nothing here.

    Examples
    --------
    >>> import runpy
    >>> genFunction(newlind([1, 2, 3], [2, 4, 6]), "double.py")
    >>> runpy.run_path("double.py")["double"]([5, 10])
    array([[10., 20.]])
    """
    net = unwrapped(net)
    plan_of(require_network(net, "genFunction"))  # This refuses a network that cannot run.
    if len(options) % 2 or {str(o).lower() for o in options[::2]} - {"matrixonly", "showlinks"}:
        raise TypeError("Call genFunction(net, 'model.py'). It needs no other argument.")
    if net.numWeightElements > MOST_WEIGHTS:
        raise ValueError(
            f"genFunction writes at most {MOST_WEIGHTS} weights, but this network has "
            f"{net.numWeightElements}. Keep it with save instead."
        )
    path = target_file(filename, ".py")
    if path.suffix != ".py":
        raise ValueError(
            f"genFunction writes Python, so the file must end in .py: '{path.stem}.py', "
            f"not {path.name!r}."
        )
    module = _Module(net)
    if not path.stem.isidentifier() or keyword.iskeyword(path.stem) or module.uses(path.stem):
        raise ValueError(
            f"The function is named after the file, and {path.stem!r} is taken or is not a Python "
            "name. Choose another: genFunction(net, 'model.py')"
        )
    with replacing(path) as file:
        file.write(module.text(path.stem).encode())


class _Module:
    """The source of one network. Signals are named as in the toolbox's manual: p1, a1, a2."""

    def __init__(self, net: Network) -> None:
        self.net = net
        self.dynamic = bool(net.numInputDelays or net.numLayerDelays or not net.numInputs)
        self.constants: list[str] = []
        self.functions = {"as_matrix": sources.MATRIX_READER}
        self.input_rows = _row_ranges([port.size for port in net._inputs])
        self.rows = sum(port.size for port in net._inputs)
        self.arguments = "X, Xi=None, Ai=None" if self.dynamic else "x"
        self.body = self._dynamic_body() if self.dynamic else self._static_body()

    def text(self, name: str) -> str:
        """The module, with its main function called `name`."""
        header = '"""A trained neural network, written by genFunction. It needs only numpy."""'
        top = "\n\n".join([header, "import numpy as np", "\n".join(self.constants)])
        main = sources.function(name, self.arguments, self.body)
        return "\n\n\n".join([top, main, *self.functions.values()]) + "\n"

    def uses(self, name: str) -> bool:
        """Whether a function called `name` would hide something that the module needs."""
        code = "\n".join([sources.function("_", "", self.body), *self.functions.values()])
        names = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)]
        local = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        return name in {node.id for node in names} - local

    def _static_body(self) -> list[str]:
        return [
            f'"""The outputs for x, which has {self.rows} row(s) and a sample in each column."""',
            f"x = as_matrix(x, {self.rows})",
            *(f"p{j + 1} = {self._input(j)}" for j in range(self.net.numInputs)),
            *self._layers(),
            f"return {self._outputs()}",
        ]

    def _dynamic_body(self) -> list[str]:
        net, rows = self.net, self.rows
        self.functions["as_states"] = sources.STATE_READER
        sizes = [layer.size for layer in net._layers]
        layers = ", ".join(f"a{i + 1}[t]" for i in range(net.numLayers))
        if net.numInputs:
            meaning = (
                f"X is a list of time steps, each with {rows} row(s) and a column per sequence."
            )
            steps = [
                "if isinstance(X, np.ndarray) and X.ndim == 2:",
                '    raise ValueError("Give a list of time steps. For a single step: [x]")',
                f"X = [as_matrix(x, {rows}) for x in X]",
            ]
        else:
            meaning = "X is the number of time steps."
            steps = [
                "X = [np.zeros((0, 1 if Ai is None else np.atleast_2d(list(Ai)[0]).shape[1]))] * X"
            ]
        return [
            '"""Run a sequence: Y, Xf, Af are the outputs, and the states to go on from.',
            "",
            meaning,
            f"Xi holds the {net.numInputDelays} input(s) before the start, and Ai the "
            f"{net.numLayerDelays} earlier output(s) of all the layers,",
            "stacked. Both are lists, oldest first, and zeros by default.",
            '"""',
            *steps,
            f"inputs = as_states(Xi, {net.numInputDelays}, {rows}, X[0].shape[1])",
            "inputs.update(enumerate(X))",
            f"states = as_states(Ai, {net.numLayerDelays}, {sum(sizes)}, X[0].shape[1])",
            *(
                f"p{j + 1} = {{t: {self._input(j)} for t, x in inputs.items()}}"
                for j in range(net.numInputs)
            ),
            *(
                f"a{i + 1} = {{t: a{part} for t, a in states.items()}}"
                for i, part in enumerate(_row_ranges(sizes))
            ),
            "Y = []",
            "for t, x in enumerate(X):",
            *(f"    {line}" for line in [*self._layers(), f"Y.append({self._outputs()})"]),
            f"Xf = [inputs[t] for t in range(len(X) - {net.numInputDelays}, len(X))]",
            f"Af = [np.vstack([{layers}]) for t in range(len(X) - {net.numLayerDelays}, len(X))]",
            "return Y, Xf, Af",
        ]

    def _signal(self, name: str) -> str:
        return f"{name}[t]" if self.dynamic else name

    def _input(self, j: int) -> str:
        return self._processed(self.net._inputs[j], f"input{j + 1}", f"x{self.input_rows[j]}")

    def _outputs(self) -> str:
        ports = self.net._outputs.items()
        parts = [self._processed(p, f"output{i + 1}", self._signal(f"a{i + 1}")) for i, p in ports]
        return parts[0] if len(parts) == 1 else f"np.vstack([{', '.join(parts)}])"

    def _processed(self, port: Port, label: str, signal: str) -> str:
        constants, statements = sources.processing(port, label.upper())
        if not statements:
            return signal
        name = f"process_{label}"
        self.constants += constants
        self.functions[name] = sources.function(name, "x", [*statements, "return x"])
        return f"{name}({signal})"

    def _layers(self) -> list[str]:
        """A line for each layer, after those that feed it with no delay."""
        order = TopologicalSorter[int](dict.fromkeys(range(self.net.numLayers), ()))
        for key, part in self.net._weights.items():
            if key.kind == "LW" and 0 in part._delays:
                order.add(key.layer, key.source)
        return [self._layer(i) for i in order.static_order()]

    def _layer(self, i: int) -> str:
        layer = self.net._layers[i]
        keys = [key for key in self.net._weights if key.layer == i]
        terms = [self._term(key) for key in keys]
        if all(key.kind == "b" for key in keys):  # No signal says how many samples there are.
            neutral = "ones" if layer.netInputFcn == "netprod" else "zeros"
            terms.append(f"np.{neutral}(({layer.size}, x.shape[1]))")
        transfer = plan_of(self.net).graph.layers[i].spec.transfer
        name = transfer.name
        self.functions |= sources.definitions(name, transfer.formula)
        return f"{self._signal(f'a{i + 1}')} = {name}({OPERATORS[layer.netInputFcn].join(terms)})"

    def _term(self, key: Key) -> str:
        part = self.net._weights[key]
        name = (
            f"B{key.layer + 1}"
            if key.kind == "b"
            else f"{key.kind}{key.layer + 1}_{key.source + 1}"
        )
        self.constants.append(sources.constant(name, part._values))
        if key.kind == "b":
            return name
        signal = f"{'p' if key.kind == 'IW' else 'a'}{key.source + 1}"
        if len(part._delays) > 1:
            signal = f"np.vstack([{signal}[t - d] for d in {part._delays}])"
        else:
            signal = f"{signal}[t - {part._delays[0]}]" if part._delays[0] else self._signal(signal)
        if (weigh := part.weightFcn) != "dotprod":
            formula = sources.WEIGHT_FUNCTIONS[weigh]
            self.functions[weigh] = sources.function(weigh, "w, p", [f"return {formula}"])
            return f"{weigh}({name}, {signal})"
        # @ and * have the same precedence.
        summed = self.net._layers[key.layer].netInputFcn == "netsum"
        return f"{name} @ {signal}" if summed else f"({name} @ {signal})"


def _row_ranges(sizes: list[int]) -> list[str]:
    """The subscript that takes each part out of a stack."""
    ends = zip(sizes, accumulate(sizes), strict=True)
    return [f"[{end - size}:{end}]" if len(sizes) > 1 else "" for size, end in ends]

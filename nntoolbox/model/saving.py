"""A network as a struct of MATLAB's properties: the form in which MATLAB saves it, and we do too.

Versions 6 to 9 of the toolbox differ only in which fields they have, so one reader takes them all,
and a field that is missing keeps its default.
"""

import copy
from collections.abc import Iterable
from typing import Any

import numpy as np

from nntoolbox.functions.processing_steps import PROCESSES, as_columns
from nntoolbox.functions.topology import TOPOLOGIES
from nntoolbox.language.arrays import Matrix, as_matrix, is_absent
from nntoolbox.language.cells import cell
from nntoolbox.language.messages import warn
from nntoolbox.language.structs import struct
from nntoolbox.model.autoencoder import Autoencoder
from nntoolbox.model.base import KINDS
from nntoolbox.model.network import Network
from nntoolbox.model.parameters import SWITCHES, SYNONYMS, Parameters
from nntoolbox.model.parts import Layer, Learnable, Weight
from nntoolbox.model.ports import FEEDBACK_MODES, Input, Output, Port
from nntoolbox.model.properties import Part, optional
from nntoolbox.model.wiring import CONNECT, SUBOBJECTS, Key

WIRING = ("numInputs", "numLayers", *CONNECT.values(), "outputConnect", "targetConnect")
ERA_OF_VERSION = {"": "v4", "4": "v4", "5": "v4", "6": "v6"}  # Any other is late.
RENAMED_FUNCTIONS = {"trainbuwb": "trainbu", "dividenull": "dividetrain"}


def network_from(saved: struct) -> Network:
    """Build the network that `saved` describes, or raise a `ValueError` that says why not."""
    try:
        return _build(saved)
    except (AttributeError, LookupError, TypeError) as error:
        raise ValueError(f"it is a network in a layout that we do not know. {error}") from None


def autoencoder_from(saved: struct, problems: list[str]) -> Autoencoder:
    """The autoencoder around the network in `saved`. If there is none, `problems` say why."""
    given = {name.lower(): value for name, value in vars(saved).items()}
    nets = [value for value in given.values() if isinstance(value, Network)]
    if not nets:
        raise ValueError(
            " ".join(["it is an Autoencoder with no network that we can read.", *problems])
        )
    is_for_images = np.any(given.get("trainedonimages", True))
    return Autoencoder(
        nets[0],
        given.get("trainingparameters", struct()),
        given.get("visualizationdimensions", []) if is_for_images else [],
    )


def _build(saved: struct) -> Network:
    given = vars(saved)
    net = Network()
    net.era = given.get("era") or ERA_OF_VERSION.get(str(given.get("version", ""))[:1], "late")
    for name in WIRING:
        if name in given:
            setattr(net, name, given[name])
    if "derivFcn" not in given:  # It came with version 7.
        net.gradientFcn = given.get("gradientFcn", "calcgrad")
    _restore(net, saved)
    net.plotFcns = given.get("plotFcns")

    for layer, fields in zip(net._layers, saved.layers, strict=True):
        _restore_layer(layer, fields)
    for port, fields in zip(net._inputs, saved.inputs, strict=True):
        _restore_port(port, fields)
    for i, output in net._outputs.items():
        _restore_port(output, saved.outputs[i + 1])
    for key, part in net._weights.items():
        _restore_weight(part, _item(saved[SUBOBJECTS[key.kind]], key))
    net._assign({key: _item(saved[key.kind], key) for key in net._weights})
    for key, part in net._weights.items():
        part._zeroed = "zeroed" in _item(saved[SUBOBJECTS[key.kind]], key)

    start = given.get("revert", given.get("revertProps"))
    if isinstance(start, struct) and all(kind in start for kind in KINDS):
        net._revert = {
            Key(i, kind, j): as_matrix(values, "net.revert")
            for kind in KINDS
            if isinstance(start[kind], cell)
            for (i, j), values in np.ndenumerate(start[kind].items)
            if not is_absent(values)
        }
    return net


def _item(items: cell, key: Key) -> Any:
    return items[key.layer + 1, key.source + 1]


def _restore(part: Part, saved: struct, skip: Iterable[str] = ()) -> None:
    """Set the stored properties. A function comes before its parameters, which it resets."""
    for name in part._initial:
        if name in saved and name not in skip:
            value = saved[name]
            if name in part._changeable:
                _restore_parameters(getattr(part, name), value)
            elif not (is_absent(value) and isinstance(part._initial[name], str)):
                renamed = name.endswith("Fcn") and RENAMED_FUNCTIONS.get(value)
                setattr(part, name, renamed or value)
    if "userdata" in saved:
        part.userdata = saved.userdata


def _restore_parameters(param: Parameters, saved: Any) -> None:
    for name, value in vars(saved).items() if isinstance(saved, struct) else ():
        if SYNONYMS.get(name) in param._defaults and SYNONYMS[name] not in saved:
            name = SYNONYMS[name]
        if name not in param._defaults and name not in SWITCHES:
            vars(param)[name] = value  # Scripts leave stray fields, which have no effect.
        elif not (is_absent(value) or repr(value) == repr(vars(param).get(name))):
            try:
                param[name] = value
            except ValueError as error:
                if isinstance(value, str):  # It names a function or a method that we lack.
                    raise ValueError(f"it has {name} = {value!r}. {error}") from None
                warn(f"{error} The loaded network has the default instead.")


def _restore_layer(layer: Layer, saved: struct) -> None:
    given = vars(saved)
    layer.dimensions = saved.size if is_absent(given.get("dimensions")) else saved.dimensions
    # Setting 'randtop' in the usual way would draw random numbers.
    vars(layer)["topologyFcn"] = optional(TOPOLOGIES)(given.get("topologyFcn"), "topologyFcn")
    layer.transferFcn = saved.transferFcn  # Here a default would give wrong outputs.
    _restore(layer, saved, skip=("dimensions", "topologyFcn", "transferFcn"))
    positions = as_matrix(given.get("positions", []), "positions")
    if positions.size and positions.shape[1] == layer.size:
        layer.positions = positions


def _restore_weight(part: Learnable, saved: struct) -> None:
    _restore(part, saved)
    start = vars(saved).get("initSettings")
    if isinstance(part, Weight) and isinstance(start, struct) and "posBasis" in start:
        centre, basis = as_matrix(start.posMean, "posMean"), as_matrix(start.posBasis, "posBasis")
        if centre.shape == (len(basis), 1):
            part._components = centre, basis[:, : len(basis)].copy()


def _example_name(port: Port) -> str:
    return "exampleInput" if isinstance(port, Input) else "exampleOutput"


def _restore_port(port: Port, saved: struct) -> None:
    given = vars(saved)
    _restore(port, saved, skip=("feedbackMode",))
    if isinstance(port, Output) and not is_absent(mode := given.get("feedbackMode")):
        vars(port)["feedbackMode"] = FEEDBACK_MODES.name_of(mode, "feedbackMode")  # It is wired.
    ranges = _ranges(given.get("range", []))
    steps = []
    for k, name in enumerate(given.get("processFcns", ()), 1):
        param = saved.processParams[k]
        settings = _settings(name, saved.processSettings[k]) if len(ranges) else None
        steps.append((name, param if isinstance(param, struct) else struct(), settings))
    example = given.get(_example_name(port))
    fits = isinstance(example, np.ndarray) and example.size and len(example) == len(ranges)
    processed = _ranges(saved.processedRange) if steps and len(ranges) else ranges
    port.restore(ranges, processed, steps, example if fits else None)
    # MATLAB's own networks never wait for data in this way.
    port._provisional = bool(given.get("provisional"))


def _ranges(value: Any) -> Matrix:
    return as_matrix(value, "range").reshape(-1, 2)


def _settings(name: str, saved: struct) -> struct:
    """The settings of one step, with its arithmetic exactly as it was saved."""
    process, settings = PROCESSES[name], copy.copy(saved)
    for field, value in vars(saved).items():
        if isinstance(value, np.ndarray):  # The rounding of a product depends on the layout.
            settings[field] = np.ascontiguousarray(value)
    if "gain" in saved:
        settings.gain, settings.xoffset = as_columns(gain=saved.gain, xoffset=saved.xoffset)
    else:
        settings = process.renew(settings)
    if "gain" in settings and vars(saved).get("no_change"):  # MATLAB skips such a step.
        settings.gain = np.ones_like(settings.gain)
        settings.xoffset = settings.gain * settings[next(iter(process.defaults))]
    return settings


def fields_of(net: Network) -> dict[str, Any]:
    """All that `network_from` needs to build `net` again."""
    fields = _stored(net) | {name: _plain(getattr(net, name)) for name in WIRING}
    fields["plotFcns"] = net.plotFcns
    if net._targets is None:
        del fields["targetConnect"]
    layers = {(i, 0): _layer_fields(layer) for i, layer in enumerate(net._layers)}
    inputs = {(j, 0): _port_fields(port) for j, port in enumerate(net._inputs)}
    outputs = {(0, i): _port_fields(port) for i, port in net._outputs.items()}
    fields["inputs"] = _cell((net.numInputs, 1), inputs)
    fields["layers"] = _cell((net.numLayers, 1), layers)
    fields["outputs"] = _cell((1, net.numLayers), outputs)
    fields["revert"] = struct()
    for kind in KINDS:
        parts, grid = net._of_kind(kind).items(), net._grid(kind)
        fields[SUBOBJECTS[kind]] = _cell(grid, {at: _weight_fields(part) for at, part in parts})
        fields[kind] = _cell(grid, {at: part._values for at, part in parts})
        # These may be for connections that have gone since, which `net.revert` does not show.
        first = {(k.layer, k.source): v for k, v in net._revert.items() if k.kind == kind}
        fields["revert"][kind] = _cell(grid, first)
    return fields


def _cell(shape: tuple[int, int], items: dict[tuple[int, int], Any]) -> cell:
    grid = cell(*shape)
    for (i, j), item in items.items():
        grid[i + 1, j + 1] = item
    return grid


def _plain(value: Any) -> Any:
    return value if isinstance(value, int) else np.asarray(value)


def _stored(part: Part) -> dict[str, Any]:
    fields = {name: getattr(part, name) for name in part._initial}
    return fields | ({"userdata": part.userdata} if "_userdata" in vars(part) else {})


def _weight_fields(part: Learnable) -> struct:
    fields = struct(_stored(part) | ({"zeroed": True} if part._zeroed else {}))
    if isinstance(part, Weight) and part._components:
        fields.initSettings = part.initSettings
    return fields


def _layer_fields(layer: Layer) -> struct:
    placed = {} if layer._positions is None else {"positions": layer.positions}
    return struct(_stored(layer) | placed, size=layer.size)


def _port_fields(port: Port) -> struct:
    names = ("size", "range", "processedRange", "processFcns", "processParams", "processSettings")
    fields = {name: getattr(port, name) for name in (*names, _example_name(port))}
    return struct(_stored(port) | fields, provisional=port._provisional)

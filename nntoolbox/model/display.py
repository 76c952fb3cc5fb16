"""A network as text, laid out as MATLAB displays it."""

from nntoolbox.functions.processing_steps import PROCESSES
from nntoolbox.model.base import Model
from nntoolbox.model.ports import Port

SECTIONS = {
    "architecture": "name era numInputs numLayers biasConnect inputConnect layerConnect "
    "outputConnect targetConnect numOutputs numTargets numInputDelays numLayerDelays "
    "numWeightElements",
    "subobject structures": "inputs layers outputs targets biases inputWeights layerWeights",
    "functions": "adaptFcn derivFcn divideFcn initFcn performFcn trainFcn",
    "parameters": "adaptParam divideParam initParam performParam trainParam",
    "weight and bias values": "IW LW b",
}


def describe(net: Model) -> str:
    """Every property by section, and then the steps by which `sim` gets from input to output."""
    sections = {
        title: [(name, net._shown(name)) for name in names.split()]
        for title, names in SECTIONS.items()
    }
    sections["what sim computes"] = _computation(net)
    paragraphs = [
        f"    {title}:\n\n" + "\n".join(f"{name:>22}: {text}" for name, text in rows)
        for title, rows in sections.items()
    ]
    return "\n\n".join(["    Neural Network object:", *paragraphs])


def _computation(net: Model) -> list[tuple[str, str]]:
    rows = []
    for j, port in enumerate(net._inputs, 1):
        rows += [(f"inputs[{j}]", text) for text in [f"takes {port.size}xQ", *_processing(port)]]
    for i, layer in enumerate(net._layers, 1):
        rows.append((f"layers[{i}]", f"{layer.size} {layer.transferFcn}"))
    for i, output in net._outputs.items():
        steps = [f"undoes: {text}" for text in reversed(_processing(output))]
        rows += [(f"outputs[{i + 1}]", text) for text in [*steps, f"gives {output.size}xQ"]]
    return rows


def _processing(port: Port) -> list[str]:
    if not port._settings:
        return [f"{name}, not configured yet" for name in port._steps]
    steps = zip(port._steps, port._settings, strict=True)
    return [PROCESSES[name].describe(settings) for name, settings in steps]

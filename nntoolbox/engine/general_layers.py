"""Layers whose net input is not one matrix product: other weight functions, or `netprod`."""

import functools

import numpy as np

from nntoolbox.engine.frame import LayerView
from nntoolbox.engine.graph import PlacedLayer
from nntoolbox.language.arrays import Matrix


def _terms(view: LayerView) -> list[Matrix]:
    """The weighted input of each link, and then the bias."""
    layer: PlacedLayer = view.general
    terms = [
        link.function.formula(view.weights[part].T, view.z[part])
        for link, part in zip(layer.spec.links, layer.parts, strict=True)
    ]
    return [*terms, view.weights[-1:].T] if layer.spec.biased else terms


def net_input(view: LayerView) -> Matrix:
    """Combine the weighted inputs and the bias."""
    combine = view.general.spec.net_input
    return functools.reduce(combine, _terms(view) or [combine.identity])


def derivatives(view: LayerView) -> tuple[Matrix, Matrix]:
    """Pass `dn` back to the weights and to `z`, keeping each (row, neuron, sample) apart."""
    layer: PlacedLayer = view.general
    terms = _terms(view)
    by_weights, by_z = np.zeros((2, *view.weights.shape, view.dn.shape[1]))

    def by_term(k: int) -> Matrix:
        others = terms[:k] + terms[k + 1 :] if layer.spec.net_input is np.multiply else []
        return functools.reduce(np.multiply, others, view.dn)

    for k, (link, part) in enumerate(zip(layer.spec.links, layer.parts, strict=True)):
        slopes = link.function.slopes(view.weights[part].T, view.z[part], terms[k])
        by_weights[part], by_z[part] = (slope * by_term(k) for slope in slopes)
    if layer.spec.biased:
        by_weights[-1] = by_term(len(terms) - 1)
    return by_weights, by_z

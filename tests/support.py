"""Helpers that several test files share."""

import json
from pathlib import Path

import numpy as np

import nntoolbox as nn

GRADIENT_TRAINERS = [
    *("traingd", "traingdm", "traingda", "traingdx", "trainrp", "trainscg", "traincgf"),
    *("traincgp", "traincgb", "trainoss", "trainbfg", "trainlm", "trainbr"),
]
SEARCHES = ["srchcha", "srchbac", "srchgol", "srchbre", "srchhyb"]


def read_json(name):
    return json.loads((Path(__file__).parent / "data" / name).read_text())


def quiet(net, **param):
    """Silence a network's training, and set fields of its trainParam."""
    for name, value in {"show": np.nan, **param}.items():
        net.trainParam[name] = value
    return net


def set_chain(net, weights, biases):
    """Set the weights of layers in a row."""
    net.IW[1, 1] = weights[0]
    for i, matrix in enumerate(weights[1:], 2):
        net.LW[i, i - 1] = matrix
    for i, bias in enumerate(biases, 1):
        net.b[i] = np.reshape(bias, (-1, 1))
    return net


def noisy_sine(p):
    return np.sin(2 * np.pi * p) + 0.1 * nn.randn(nn.size(p))

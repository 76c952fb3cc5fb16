"""Time the calls that genetic and swarm searches make, on 5-8-1 with 200 samples."""

import subprocess
import sys
import tempfile
import timeit
from pathlib import Path

import numpy as np

import nntoolbox as nn

SCRIPT = """p = -1:0.05:1; t = sin(2*pi*p);
net = newff(minmax(p), [10 1], {'tansig', 'purelin'});
net = train(net, p, t);
"""


def best(call, number):
    return min(timeit.repeat(call, number=number, repeat=7)) / number


def main():
    r = np.random.default_rng(0)
    X = r.uniform(-1, 1, (5, 200))
    T = np.sin(X.sum(axis=0, keepdims=True))
    unsized = nn.feedforwardnet(8)
    net = nn.configure(unsized, X, T)
    net.trainParam.epochs, w = 1, nn.getwb(net).ravel()

    def formula():
        hidden = np.tanh(w[8:48].reshape(8, 5) @ X + w[:8, None])
        return np.mean((T - (w[48:56] @ hidden + w[56])) ** 2)

    calls = {
        "the formula in numpy, with no scaling": formula,
        "mse(T - sim(setwb(net, w), X))": lambda: nn.mse(T - nn.sim(nn.setwb(net, w), X)),
        "newff(X, T, 8)": lambda: nn.newff(X, T, 8),
        "newff(X, T, 8), on new data each time": lambda: nn.newff(
            X + r.random(), T + r.random(), 8
        ),
        "configure(net, X, T)": lambda: nn.configure(unsized, X, T),
        "init(net)": lambda: nn.init(net),
        "train, for one epoch of trainlm": lambda: nn.train(net, X, T),
    }
    for name, call in calls.items():
        print(f"{name:40} {1e6 * best(call, 200):6.0f} µs")

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "lab.m").write_text(SCRIPT)
        command = [sys.executable, "-m", "nntoolbox", "run", str(Path(folder, "lab.m"))]
        seconds = best(lambda: subprocess.run(command, capture_output=True, check=True), 1)
    print(f"{'nntoolbox run, of three lines':40} {1e3 * seconds:6.0f} ms")


if __name__ == "__main__":
    main()

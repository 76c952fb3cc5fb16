"""Time export in each format, for a small network and for one near the format's limit."""

import tempfile
import timeit
from functools import partial
from pathlib import Path

from nntoolbox import configure, export, fitnet, rand
from nntoolbox.exporting.export import FORMATS


def network(inputs, neurons):
    return configure(fitnet(neurons), rand(inputs, 20), rand(1, 20))


with tempfile.TemporaryDirectory() as folder:
    for suffix, (_, limit) in FORMATS.items():
        side = int(limit**0.5)
        for net in network(8, 10), network(side // 10 - 2, side - 1), network(side - 2, side - 1):
            path = Path(folder, f"model{suffix}")
            write = partial(export, net, path, overwrite=True)
            seconds = min(timeit.repeat(write, number=1, repeat=3))
            size = path.stat().st_size / 1e6
            print(f"{suffix:6}{net.numWeightElements:10} weights{seconds:8.3f} s{size:8.2f} MB")

"""Measure how many new targets fall inside 95% prediction intervals.

    python benchmarks/intervals.py [DATA_SETS]

Each line trains fitnet, with its defaults, on so many simulated data sets (200). Each is judged on
500 new samples. The width is the median over them, as a multiple of what the noise alone needs.
"""

import sys
import warnings

import numpy as np

import nntoolbox as nn

NEW = 500


def friedman(x):
    u = (x + 1) / 2
    return 10 * np.sin(np.pi * u[0] * u[1]) + 20 * (u[2] - 0.5) ** 2 + 10 * u[3] + 5 * u[4]


def pair(x):
    return np.array([np.tanh(2 * x[0]) + x[1] ** 2, 10 * x[0] * x[1]])


# The function, its inputs, the samples, the hidden neurons and the noise of each output.
PROBLEMS = {
    "Bump, few samples": (lambda x: np.exp(-8 * x[0] ** 2), 1, 30, 10, [0.1]),
    "Bump": (lambda x: np.exp(-8 * x[0] ** 2), 1, 150, 10, [0.1]),
    "Sinc, little noise": (lambda x: np.sinc(3 * x[0]), 1, 200, 10, [0.01]),
    "Cubic, much noise": (lambda x: x[0] ** 3, 1, 200, 10, [1]),
    "Cubic, large network": (lambda x: x[0] ** 3, 1, 100, 30, [0.1]),
    "Ripple": (lambda x: np.sin(3 * x[0]) * np.cos(2 * x[1]), 2, 300, 15, [0.1]),
    "Friedman, few samples": (friedman, 8, 100, 10, [1]),
    "Friedman": (friedman, 8, 500, 10, [1]),
    "Two outputs": (pair, 2, 300, 10, [0.05, 1]),
    "Step": (lambda x: np.tanh(10 * x[0]), 1, 60, 8, [0.15]),
    "Bowl": (lambda x: np.sum(x**2, axis=0), 4, 250, 12, [0.3]),
    "Noise alone": (lambda x: 0 * x[0], 2, 120, 5, [1]),
    # The method was chosen on those above, and then met these.
    "Runge": (lambda x: 1 / (1 + 25 * x[0] ** 2), 1, 100, 8, [0.05]),
    "Decay": (lambda x: 200 * np.exp(-2 * x[0]), 1, 300, 10, [30]),
    "Saddle": (lambda x: x[0] ** 2 - x[1] ** 2, 2, 150, 10, [0.2]),
    "Cone": (lambda x: np.sqrt(np.sum(x**2, axis=0)), 3, 400, 10, [0.05]),
    "Ridge": (lambda x: np.sin(x.sum(axis=0)), 5, 200, 6, [0.1]),
}


def trial(problem, trainFcn, seed):
    """The share of each output that was covered, and the relative width."""
    function, inputs, samples, hidden, noise = problem
    generator, noise = np.random.default_rng(seed), np.array(noise)[:, None]
    x = generator.uniform(-1, 1, (inputs, samples + NEW))
    t = function(x) + noise * generator.normal(size=(len(noise), samples + NEW))
    (x, xnew), (t, tnew) = np.hsplit(x, [samples]), np.hsplit(t, [samples])
    nn.rng(seed)
    net = nn.fitnet(hidden, trainFcn)
    net.trainParam.show = np.nan
    [net, tr] = nn.train(net, x, t)
    [low, high] = nn.prediction_interval(net, xnew, x, t, tr)
    covered = np.mean((low < tnew) & (tnew < high), axis=1)
    return covered, np.median((high - low) / (2 * 1.96 * noise), axis=1)


def summary(problem, trainFcn, count):
    trials, refused = [], 0
    for seed in range(count):
        try:
            trials.append(trial(problem, trainFcn, seed))
        except ValueError:  # The network left no errors to estimate the noise from.
            refused += 1
    covered, widths = np.swapaxes(trials, 0, 1)
    shares = ", ".join(f"{share:.1%}" for share in covered.mean(axis=0))
    width = ", ".join(f"{each:.2f}" for each in np.median(widths, axis=0))
    return f"{shares}{f' ({refused} refused)' if refused else ''} | {width}"


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "This network has more than one effective parameter")
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    print("| Problem | Inputs | Samples | Neurons | `trainlm` | Width | `trainbr` | Width |")
    print("|---" * 8 + "|")
    for name, problem in PROBLEMS.items():
        cells = [summary(problem, trainFcn, count) for trainFcn in ("trainlm", "trainbr")]
        print("|", " | ".join(map(str, [name, *problem[1:4], *cells])), "|", flush=True)

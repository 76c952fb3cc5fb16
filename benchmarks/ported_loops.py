"""Time MATLAB loops under ``nntoolbox run`` and under Octave: the best of three runs each."""

import subprocess
import tempfile
import timeit
from pathlib import Path

from nntoolbox.porting.running import run

LOOPS = {
    "arithmetic": "s = 0; for k = 1:200000, s = s + k*k/3; if s > 1e6, s = s - 1e6; end, end",
    "functions": "s = 0; for k = 1:50000, s = s + sin(k)*exp(-k/1e5) + mod(k, 3) + max(k, 3); end",
    "elements": "x = ones(1, 1e5); for k = 2:100000, x(k) = 0.5*x(k - 1) + 1; end",
    "appending": "x = []; for k = 1:100000, x(end + 1) = k; end",
    "rows": "A = zeros(20000, 3); for k = 1:20000, A(k, :) = [k 2 3]; r = A(k, :); end",
    "small matrices": "w = [1 2]; x = [1; 2]; for k = 1:20000, w = w + 1e-6*sum(w*x)*x'; end",
}


def in_octave(path):
    timed = f"t = Inf; for n = 1:3, tic; source('{path}'); t = min(t, toc); end, disp(t)"
    return float(subprocess.check_output(["octave-cli", "--norc", "--no-history", "--eval", timed]))


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "loop.m")
        for name, text in LOOPS.items():
            path.write_text(text + "\n")
            ours = min(timeit.repeat(lambda: run(path, "utf-8"), number=1, repeat=3))
            theirs = in_octave(path)
            print(f"{name:15} ours {ours:.3f} s  Octave {theirs:.3f} s  ratio {theirs / ours:.1f}")


if __name__ == "__main__":
    main()

"""Time MATLAB loops under ``nntoolbox run`` and under Octave: the best of three runs each."""

import subprocess
import sys
import tempfile
import timeit
from pathlib import Path

from nntoolbox.porting import Workspace

LOOPS = {
    "arithmetic": "s = 0; for k = 1:200000, s = s + k*k/3; if s > 1e6, s = s - 1e6; end, end",
    "functions": "s = 0; for k = 1:50000, s = s + sin(k)*exp(-k/1e5) + mod(k, 3) + max(k, 3); end",
    "elements": "x = ones(1, 1e5); for k = 2:100000, x(k) = 0.5*x(k - 1) + 1; end",
    "appending": "x = []; for k = 1:100000, x(end + 1) = k; end",
    "rows": "A = zeros(20000, 3); for k = 1:20000, A(k, :) = [k 2 3]; r = A(k, :); end",
    "small matrices": "w = [1 2]; x = [1; 2]; for k = 1:20000, w = w + 1e-6*sum(w*x)*x'; end",
    "ranges": "x = sin(1:20002); s = 0; for k = 1:20000, s = s + sum(x(k:k + 2)); end",
    "joining": "for n = 1:100, x = []; for k = 1:200, x = [x k]; end, end",
    "cells": "c = cell(1, 9); for k = 1:20000, j = mod(k, 9) + 1; c{j} = [k 1]; v = c{j}; end",
    "structs": "s(9).x = 0; for k = 1:20000, j = mod(k, 9) + 1; s(j).x = k; v = s(j).x; end",
    "perceptron": """P = [0 0 1 1; 0 1 0 1]; T = [0 1 1 0]; w = [0 0]; b = 0;
        for epoch = 1:2000, for q = 1:size(P, 2)
            e = T(q) - (w*P(:, q) + b >= 0); w = w + e*P(:, q)'; b = b + e;
        end, end""",
    "backpropagation": """P = [0 0 1 1; 0 1 0 1]; T = [0 1 1 0]; V = [1 2; -1 1]/4; w = [1 -1]/4;
        for epoch = 1:1000, for q = 1:length(T)
            h = 1./(1 + exp(-V*P(:, q))); e(q) = T(q) - w*h;
            V = V + 0.1*(w'*e(q).*h.*(1 - h))*P(:, q)'; w = w + 0.1*e(q)*h';
        end, perf(epoch) = mean(e.^2); end""",
    "delta rule": """X = rand(100, 5); d = X*[1; 2; 3; 4; 5]; w = zeros(1, 5); rate = 0.01;
        for epoch = 1:20, for n = 1:size(X, 1)
            y = 0; for j = 1:5, y = y + w(j)*X(n, j); end
            for j = 1:5, w(j) = w(j) + rate*(d(n) - y)*X(n, j); end
        end, end""",
    "swarm": """cost = @(x) sum(x.^2 - 10*cos(2*pi*x)); N = 30; D = 8;
        x = 10*rand(N, D) - 5; v = zeros(N, D); best = x; lowest = inf(N, 1);
        for it = 1:60
            for i = 1:N
                f = cost(x(i, :));
                if f < lowest(i), lowest(i) = f; best(i, :) = x(i, :); end
            end
            [record(it), g] = min(lowest);
            for i = 1:N, for j = 1:D
                own = rand*(best(i, j) - x(i, j)); social = rand*(best(g, j) - x(i, j));
                v(i, j) = 0.7*v(i, j) + 1.5*own + 1.5*social;
                x(i, j) = min(max(x(i, j) + v(i, j), -5), 5);
            end, end
        end""",
    "swarm of structs": """cost = @(x) sum(x.^2); D = 8; top.cost = Inf;
        for i = 1:30
            p(i).x = rand(1, D); p(i).v = zeros(1, D);
            p(i).best.x = p(i).x; p(i).best.cost = cost(p(i).x);
            if p(i).best.cost < top.cost, top = p(i).best; end
        end
        for it = 1:100, for i = 1:30
            p(i).v = 0.7*p(i).v + 1.5*rand(1, D).*(p(i).best.x - p(i).x) ...
                + 1.5*rand(1, D).*(top.x - p(i).x);
            p(i).x = min(max(p(i).x + p(i).v, -5), 5); f = cost(p(i).x);
            if f < p(i).best.cost, p(i).best.x = p(i).x; p(i).best.cost = f; end
            if f < top.cost, top = p(i).best; end
        end, end""",
}


def in_octave(path):
    timed = f"for n_ = 1:3, tic; source('{path}'); t_(n_) = toc; end, disp(min(t_))"
    return float(subprocess.check_output(["octave-cli", "--norc", "--no-history", "--eval", timed]))


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "loop.m")
        for name in sys.argv[1:] or LOOPS:
            path.write_text(LOOPS[name] + "\n")
            ours = min(timeit.repeat(lambda: Workspace().run(path), number=1, repeat=3))
            theirs = in_octave(path)
            print(f"{name:16} ours {ours:.3f} s  Octave {theirs:.3f} s  ratio {theirs / ours:.1f}")


if __name__ == "__main__":
    main()

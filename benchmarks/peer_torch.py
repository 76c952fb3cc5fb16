"""PyTorch in double precision, and torch-levenberg-marquardt."""

import torch
import torch_levenberg_marquardt as tlm
from workloads import repeated

torch.set_default_dtype(torch.float64)


def model(work, threads):
    torch.set_num_threads(threads)
    parts = []
    for layer in map(torch.tensor, work.layers):
        linear = torch.nn.Linear(layer.shape[1] - 1, len(layer))
        linear.load_state_dict({"weight": layer[:, :-1], "bias": layer[:, -1]})
        parts += [linear, torch.nn.Tanh()]
    return torch.nn.Sequential(*parts[:-1]), *map(torch.from_numpy, work.rows)


def lm(threads, slices, work, epochs):
    net, X, T = model(work, threads)
    # It divides J'J by the number of samples, so these give the toolbox's steps.
    mu = {"starting_value": 1e-3 / len(X), "min_value": 1e-20 / len(X), "max_value": 1e10 / len(X)}
    module = tlm.training.LevenbergMarquardtModule(
        net,
        damping_strategy=tlm.damping.StandardDampingStrategy(**mu),
        attempts_per_step=40,
        solve_method="cholesky",
        max_batch_size=slices if slices < len(X) else None,
    )

    def job():
        done, stopped = 0, False
        while done < epochs and not stopped:
            stopped, done = module.training_step(X, T)[2], done + 1
        return done, lambda: float(torch.mean((net(X).detach() - T) ** 2))

    return job


def rprop(threads, work, epochs):
    net, X, T = model(work, threads)
    optimiser = torch.optim.Rprop(net.parameters(), lr=0.07)

    def epoch():
        optimiser.zero_grad()
        torch.nn.functional.mse_loss(net(X), T).backward()
        optimiser.step()

    return repeated(epoch, epochs)


def sim(threads, samples, work, calls):
    net, X, _ = model(work, threads)
    X = X[:samples]
    return torch.inference_mode()(repeated(lambda: net(X), calls))

"""The command ``nntoolbox compare``: a comparison from a spreadsheet."""

import argparse
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.comparison.columns import Problem, read_problem
from nntoolbox.comparison.compare import compare
from nntoolbox.comparison.entries import spelt
from nntoolbox.comparison.result import Comparison
from nntoolbox.factories.feedforward import fitnet, patternnet
from nntoolbox.files.layout import Layout
from nntoolbox.files.matfiles import save
from nntoolbox.files.paths import WORKBOOKS, find_file, replacing, target_file
from nntoolbox.files.tables import read_table
from nntoolbox.language.cells import cell
from nntoolbox.model.network import Network

EXPORTS = {".md": Comparison.to_markdown, ".tex": Comparison.to_latex, ".csv": Comparison.to_csv}
PICTURES = (".png", ".pdf", ".svg")
ABOUT = (
    "Compare training algorithms and sizes of network on a table that has a row for each sample "
    "and a heading for each column."
)


def add_commands(subparsers: Any) -> None:
    """Offer ``compare``."""
    parser = subparsers.add_parser(
        "compare", help="Compare algorithms and sizes on a spreadsheet.", description=ABOUT
    )
    parser.set_defaults(run=_compare)
    add, names = parser.add_argument, {"nargs": "+", "metavar": "NAME"}
    add("data", help="a .csv, .txt, .xlsx, .xls or .ods file")
    add("--target", required=True, help="the columns to predict; text is classes", **names)
    add("--classes", action="store_true", help="the target's numbers are classes too")
    add("--inputs", help="the columns to predict from (all the others)", **names)
    add("--sheet", help="the name or number of the workbook's sheet (the first)")
    add("--headerlines", type=int, metavar="N", help="lines before the data (those with words)")
    add("--delimiter", help="what separates the cells of a text file (found in it)")
    add("--encoding", help="such as cp1252 (found in the file)")
    size, counts = parser.add_mutually_exclusive_group().add_argument, {"nargs": "+", "type": int}
    size("--hidden", default=[10], metavar="N", help="the size of each hidden layer (10)", **counts)
    size("--sweep", metavar="N", help="sizes to compare, of one hidden layer", **counts)
    add("--algorithms", help="such as trainlm trainbr (nine; with --sweep, one)", **names)
    add("--folds", type=int, metavar="K", help="cross-validate: each of K parts is tested in turn")
    add("--runs", type=int, metavar="N", help="starts (20), or cross-validations (1)")
    add("--epochs", type=int, default=1000, metavar="N", help="the most epochs in a run (1000)")
    add(
        "--goal",
        type=float,
        default=0,
        metavar="SHARE",
        help="train on every row until this share of the variance is unexplained (for classes, to "
        "this mse); without it, 15%% of the rows stop training early and 15%% test the result",
    )
    add("--seed", type=int, default=0, metavar="N", help="for weights and division (0)")
    add("--jobs", type=int, default=1, metavar="N", help="workers, or -1 for every core (1)")
    add(
        "-o",
        "--output",
        nargs="+",
        type=Path,
        default=[],
        metavar="FILE",
        help=f"write the table ({' '.join(EXPORTS)}) or the plot ({' '.join(PICTURES)})",
    )
    add("--save", type=Path, metavar="FILE", help="write the best network to a .mat file")
    add("--force", action="store_true", help="replace output files that exist")


def _compare(args: argparse.Namespace) -> int:
    data = find_file(args.data, "", ".csv", *WORKBOOKS)
    outputs = [_output(path, "-o", (*EXPORTS, *PICTURES), data, args.force) for path in args.output]
    saved = args.save and _output(args.save, "--save", (".mat",), data, args.force)
    sheet = int(args.sheet) if args.sheet and args.sheet.isdecimal() else args.sheet
    table = read_table(data, sheet, **{name: vars(args)[name] for name in Layout._fields})
    problem = read_problem(data, *table, args.target, args.inputs, args.classes)

    sizes = [[size] for size in args.sweep] if args.sweep else [args.hidden]
    nets = {_shape(problem, hidden): _network(problem, hidden, args) for hidden in sizes}
    first = next(iter(nets.values()))
    print(problem.description, _architecture(problem, nets, args), sep="\n", end="\n\n", flush=True)
    try:
        options = {"runs": args.runs, "seed": args.seed, "n_jobs": args.jobs, "folds": args.folds}
        compared = nets if args.sweep else first
        result = compare(compared, problem.P, problem.T, args.algorithms, **options)
    except BaseException as error:
        if finished := getattr(error, "result", None):
            print("Stopped early. These runs were finished:\n")
            _report(finished, outputs)
        raise
    _report(result, outputs)
    if saved:
        _save(result, problem, saved)
    return int(result.runs.failed.all())


def _network(problem: Problem, hidden: list[int], args: argparse.Namespace) -> Network:
    net = (patternnet if problem.has_classes else fitnet)(hidden)
    net.performFcn = "mse"  # The one measure that all the algorithms can minimise.
    variances = np.ones(1) if problem.has_classes else problem.T.var(axis=1)
    if len(variances) > 1:  # Or the target with the largest numbers would be the only one fitted.
        net.performParam.normalization = "standard"
        variances *= (2 / np.ptp(problem.T, axis=1)) ** 2
    net.trainParam.epochs, net.trainParam.goal = args.epochs, args.goal * variances.mean()
    if args.goal:
        net.divideFcn = ""
    return net


def _shape(problem: Problem, hidden: list[int]) -> str:
    return "-".join(map(str, [len(problem.P), *hidden, len(problem.T)]))


def _architecture(problem: Problem, nets: dict[str, Network], args: argparse.Namespace) -> str:
    net = next(iter(nets.values()))
    layers = ", ".join(layer.transferFcn for layer in net.layers)
    line = f"Network: {'patternnet' if problem.has_classes else 'fitnet'} {', '.join(nets)}"
    line += f" ({layers}), scaled by mapminmax"
    return line + (f", trained by {net.trainFcn}" if args.sweep and not args.algorithms else "")


def _report(result: Comparison, outputs: list[Path]) -> None:
    print(result)
    for path in outputs:
        _write(result, path)
        print(f"Wrote {path}")


def _save(result: Comparison, problem: Problem, path: Path) -> None:
    if result.net is None:
        raise ValueError(f"Every line of the table has a failed run, so {path} was not written.")
    names = {"inputs": cell(problem.inputs), "targets": cell(problem.targets)}
    save(path, net=result.net, tr=result.tr, x=problem.P, t=problem.T, **names)
    print(f"Wrote {path}: {spelt(result.best)} as net, with tr, x, t, inputs and targets")


def _output(path: Path, option: str, kinds: tuple[str, ...], data: Path, force: bool) -> Path:
    """Check a file to be written before the runs, which may take long."""
    if path.suffix.lower() not in kinds:
        raise ValueError(f"{path} must end in one of: {' '.join(kinds)}")
    path = target_file(path)
    if path.exists() and path.samefile(data):
        raise FileExistsError(f"{path} is the data itself. Name another file with {option}.")
    if path.exists() and not force:
        raise FileExistsError(f"{path} exists. Add --force, or name another with {option}.")
    return path


def _write(result: Comparison, path: Path) -> None:
    from matplotlib.figure import Figure

    kind = path.suffix.lower()
    if kind in EXPORTS:
        EXPORTS[kind](result, path)
        return
    figure = Figure((7.5, 4.5), layout="constrained")  # Not pyplot's, which may want a screen.
    result.plot(ax=figure.add_subplot())
    with replacing(path) as file:
        figure.savefig(file, format=kind[1:], dpi=150)

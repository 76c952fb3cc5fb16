"""The command ``nntoolbox compare``: a comparison from a spreadsheet."""

import argparse
from pathlib import Path
from typing import Any

from nntoolbox.comparison.columns import read_problem
from nntoolbox.comparison.compare import compare
from nntoolbox.comparison.result import Comparison
from nntoolbox.factories.feedforward import fitnet, patternnet
from nntoolbox.files.layout import Layout
from nntoolbox.files.paths import WORKBOOKS, find_file, replacing, target_file
from nntoolbox.files.tables import read_table

EXPORTS = {".md": Comparison.to_markdown, ".tex": Comparison.to_latex, ".csv": Comparison.to_csv}
PICTURES = (".png", ".pdf", ".svg")
ABOUT = (
    "Compare training algorithms on a table that has a row for each sample and a heading for each "
    "column. Numeric targets are scaled to variance 1, so an mse of 1 is no better than their mean."
)


def add_commands(subparsers: Any) -> None:
    """Offer ``compare``."""
    parser = subparsers.add_parser(
        "compare", help="Compare training algorithms on a spreadsheet.", description=ABOUT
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
    add("--hidden", nargs="+", type=int, default=[10], metavar="N", help="layer sizes (10)")
    add("--algorithms", help="such as trainlm trainbr (the nine of the toolbox's guide)", **names)
    add("--runs", type=int, default=20, metavar="N", help="starts for each algorithm (20)")
    add("--epochs", type=int, default=1000, metavar="N", help="the most epochs in a run (1000)")
    add(
        "--goal",
        type=float,
        default=0,
        metavar="MSE",
        help="train on every row down to this error; without it, 15%% of the rows stop training "
        "early and 15%% test the result",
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
    add("--force", action="store_true", help="replace output files that exist")


def _compare(args: argparse.Namespace) -> int:
    data = find_file(args.data, "", ".csv", *WORKBOOKS)
    outputs = [_output(path, data, args.force) for path in args.output]
    sheet = int(args.sheet) if args.sheet and args.sheet.isdecimal() else args.sheet
    table = read_table(data, sheet, **{name: vars(args)[name] for name in Layout._fields})
    problem = read_problem(data, *table, args.target, args.inputs, args.classes)

    net = (patternnet if problem.has_classes else fitnet)(args.hidden)
    net.performFcn = "mse"  # The one measure that all the algorithms can minimise.
    net.trainParam.epochs, net.trainParam.goal = args.epochs, args.goal
    if args.goal:
        net.divideFcn = ""
    print(problem.description, end="\n\n", flush=True)
    try:
        result = compare(
            net, problem.P, problem.T, args.algorithms, args.runs, args.seed, n_jobs=args.jobs
        )
    except BaseException as error:
        if finished := getattr(error, "result", None):
            print("Stopped early. These runs were finished:\n")
            _report(finished, outputs)
        raise
    _report(result, outputs)
    return int(result.runs.failed.all())


def _report(result: Comparison, outputs: list[Path]) -> None:
    print(result)
    for path in outputs:
        _write(result, path)
        print(f"Wrote {path}")


def _output(path: Path, data: Path, force: bool) -> Path:
    """Check a file to be written before the runs, which may take long."""
    if path.suffix.lower() not in (*EXPORTS, *PICTURES):
        raise ValueError(f"{path} must end in one of: {' '.join([*EXPORTS, *PICTURES])}")
    path = target_file(path)
    if path.exists() and path.samefile(data):
        raise FileExistsError(f"{path} is the data itself. Name another file with -o.")
    if path.exists() and not force:
        raise FileExistsError(f"{path} exists. Add --force, or name another with -o.")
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

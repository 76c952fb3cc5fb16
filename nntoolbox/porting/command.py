"""The commands ``nntoolbox port`` and ``nntoolbox run``."""

import argparse
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nntoolbox.files.paths import find_file, replacing, target_file
from nntoolbox.matlab.graphics.figures import collected
from nntoolbox.model.eras import release
from nntoolbox.porting.failures import ScriptError
from nntoolbox.porting.path import SUFFIXES
from nntoolbox.porting.syntax import PortError
from nntoolbox.porting.workspace import Workspace


def add_commands(subparsers: Any) -> None:
    """Offer ``port`` and ``run``."""
    porter = _parser(
        subparsers, "port", "Translate a MATLAB file, or a folder of them, into Python."
    )
    porter.add_argument("-o", "--output", help="the .py, .ipynb or folder to write, or - to print")
    porter.add_argument("--force", action="store_true", help="replace the output if it exists")
    porter.set_defaults(run=_port)

    runner = _parser(subparsers, "run", "Run a MATLAB script in its own folder.")
    runner.add_argument("--figures", metavar="DIR", type=Path, help="save figures there as PNG")
    runner.add_argument(
        "--load", metavar="FILE", action="append", default=[], help="load its variables first"
    )
    runner.add_argument("--seed", metavar="N|shuffle", type=_seed, help="start as after rng(N)")
    runner.add_argument(
        "-i", "--interactive", action="store_true", help="stop at a prompt, at the end or an error"
    )
    runner.set_defaults(run=_run)


def _seed(text: str) -> float | str:
    if text != "shuffle" and not (text.isdecimal() and int(text) < 2**32):
        raise argparse.ArgumentTypeError("give a whole number from 0 to 2^32 - 1, or shuffle")
    return text if text == "shuffle" else float(text)


def converse(args: argparse.Namespace) -> int:
    """``nntoolbox`` alone."""
    if sys.stdin.isatty():
        print("MATLAB statements run here. Try help newff. Leave with exit.")
    return _status(Workspace().interact)


def _status(job: Callable[[], int]) -> int:
    """The exit status of MATLAB code, which may end itself with ``exit``."""
    try:
        return job()
    except SystemExit as stop:
        return int(stop.code or 0)


def _parser(subparsers: Any, name: str, about: str) -> argparse.ArgumentParser:
    parser = subparsers.add_parser(name, help=about, description=about)
    parser.add_argument("script", type=Path, help="the .m or .mlx file")
    parser.add_argument(
        "--encoding", help="the script's encoding, such as gbk; detected if omitted"
    )
    parser.add_argument(
        "--release",
        choices=["v4", "v6", "late"],
        help="the toolbox that the script was written for",
    )
    return parser


def _port(args: argparse.Namespace) -> int:
    from nntoolbox.porting.listing import port  # `run` starts sooner without these.
    from nntoolbox.porting.notebooks import notebook

    if not args.script.is_dir():
        args.script = find_file(args.script, *SUFFIXES)
    for_cells = (args.output or "").lower().endswith(".ipynb")
    if for_cells and args.script.is_dir():
        raise ValueError("A notebook is made of one script. Name the script, not its folder.")
    ported = port(args.script, args.encoding, args.release, for_cells=for_cells)
    if args.output == "-":
        sys.stdout.write("\n".join(ported.modules.values()))
    else:
        outputs = dict(
            zip(_outputs(args, list(ported.modules)), ported.modules.values(), strict=True)
        )
        for output, text in outputs.items():
            with replacing(output) as file:
                file.write((notebook(text) if for_cells else text).encode())
            print(f"Wrote {output}")
    if ported.problems:
        print(PortError(ported.problems), file=sys.stderr)
        print("What is listed above raises an error when it is reached.", file=sys.stderr)
    return int(bool(ported.problems))


def _outputs(args: argparse.Namespace, modules: list[str]) -> list[Path]:
    """Where to write. Nothing is written unless all of it can be."""
    if args.script.is_dir():
        folder = Path(args.output or args.script)
        folder.mkdir(parents=True, exist_ok=True)
        outputs = [target_file(folder / name) for name in modules]
    else:
        outputs = [target_file(args.output or args.script.with_suffix(".py"))]
    for output in filter(Path.exists, outputs):
        if output.samefile(args.script):
            raise FileExistsError(f"{output} is the script itself. Name another file with -o.")
        if not args.force:
            raise FileExistsError(f"{output} exists. Add --force, or name another with -o.")
    return outputs


def _run(args: argparse.Namespace) -> int:
    script, ws = find_file(args.script, *SUFFIXES), Workspace()
    if isinstance(sys.stdout, io.TextIOWrapper):  # A console may lack the script's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    ws.encoding = args.encoding
    if args.release:
        release(args.release)
    with ws.session.active(), collected(args.figures and args.figures.absolute(), script.stem):
        return _status(lambda: _start(ws, script, args))


def _start(ws: Workspace, script: Path, args: argparse.Namespace) -> int:
    for file in args.load:
        ws.call("load", file, nargout=0)
    if args.seed is not None:
        ws.call("rng", args.seed, nargout=0)
    if args.interactive:
        return _run_and_stay(ws, script)
    ws.run(script)
    return 0


def _run_and_stay(ws: Workspace, script: Path) -> int:
    failure = None
    try:
        ws.run(script)
    except (ScriptError, KeyboardInterrupt) as error:
        failure = error
    os.chdir(script.parent)
    return ws.interact(failure)

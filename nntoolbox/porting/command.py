"""The commands ``nntoolbox port`` and ``nntoolbox run``."""

import argparse
import io
import sys
from pathlib import Path
from typing import Any

from nntoolbox.files.paths import replacing, target_file


def add_commands(subparsers: Any) -> None:
    """Offer ``port`` and ``run``."""
    porter = _parser(subparsers, "port", "Translate a MATLAB script into Python.")
    porter.add_argument("-o", "--output", help="where to write: lab.py for lab.m, or - to print")
    porter.add_argument("--force", action="store_true", help="replace the output if it exists")
    porter.set_defaults(run=_port)

    runner = _parser(subparsers, "run", "Translate a MATLAB script and run it in its own folder.")
    runner.add_argument("--figures", metavar="DIR", type=Path, help="save figures there as PNG")
    runner.set_defaults(run=_run)


def _parser(subparsers: Any, name: str, about: str) -> argparse.ArgumentParser:
    parser = subparsers.add_parser(name, help=about, description=about)
    parser.add_argument("script", type=Path, help="the .m file")
    parser.add_argument(
        "--encoding", help="the script's encoding, such as gbk; detected if omitted"
    )
    parser.add_argument(
        "--release",
        choices=["v4", "v6", "late"],
        help="the toolbox that the script was written for",
    )
    return parser


def _script(args: argparse.Namespace) -> Path:
    if not args.script.is_file():
        raise FileNotFoundError(f"There is no file {args.script}.")
    return args.script


def _port(args: argparse.Namespace) -> int:
    from nntoolbox.porting.running import translate

    text = translate(_script(args), args.encoding, args.release).text
    if args.output == "-":
        sys.stdout.write(text)
        return 0
    output = target_file(args.output or args.script.with_suffix(".py"))
    if output.exists() and output.samefile(args.script):
        raise FileExistsError(f"{output} is the script itself. Name another file with -o.")
    if output.exists() and not args.force:
        raise FileExistsError(f"{output} exists. Add --force, or name another with -o.")
    with replacing(output) as file:
        file.write(text.encode())
    print(f"Wrote {output}")
    return 0


def _run(args: argparse.Namespace) -> int:
    from nntoolbox.matlab.graphics.figures import collected
    from nntoolbox.porting.running import run

    script = _script(args)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A console may lack the script's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    with collected(args.figures, script.stem):
        run(script, args.encoding, args.release)
    return 0

"""The commands ``nntoolbox port`` and ``nntoolbox run``."""

import argparse
import io
import sys
from pathlib import Path
from typing import Any

from nntoolbox.files.paths import find_file, replacing, target_file
from nntoolbox.matlab.graphics.figures import collected
from nntoolbox.model.eras import release
from nntoolbox.porting.listing import port
from nntoolbox.porting.syntax import PortError
from nntoolbox.porting.workspace import Workspace


def add_commands(subparsers: Any) -> None:
    """Offer ``port`` and ``run``."""
    porter = _parser(
        subparsers, "port", "Translate a MATLAB file, or a folder of them, into Python."
    )
    porter.add_argument("-o", "--output", help="the file or folder to write, or - to print")
    porter.add_argument("--force", action="store_true", help="replace the output if it exists")
    porter.set_defaults(run=_port)

    runner = _parser(subparsers, "run", "Run a MATLAB script in its own folder.")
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


def _port(args: argparse.Namespace) -> int:
    if not args.script.is_dir():
        args.script = find_file(args.script, ".m")
    ported = port(args.script, args.encoding, args.release)
    if args.output == "-":
        sys.stdout.write("\n".join(ported.modules.values()))
    else:
        outputs = dict(
            zip(_outputs(args, list(ported.modules)), ported.modules.values(), strict=True)
        )
        for output, text in outputs.items():
            with replacing(output) as file:
                file.write(text.encode())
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
    script, ws = find_file(args.script, ".m"), Workspace()
    if isinstance(sys.stdout, io.TextIOWrapper):  # A console may lack the script's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    ws.encoding = args.encoding
    if args.release:
        release(args.release)
    with ws.session.active(), collected(args.figures and args.figures.absolute(), script.stem):
        try:
            ws.run(script)
        except SystemExit as stop:
            return int(stop.code or 0)
    return 0

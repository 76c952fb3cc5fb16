"""The ``nntoolbox`` command."""

import argparse
import gc
import sys
import warnings
from collections.abc import Sequence

from nntoolbox import __version__
from nntoolbox.comparison import command as comparison
from nntoolbox.porting import command as porting

# Each offers add_commands(subparsers), whose parsers set run=function(args) -> exit status.
COMMANDS = [porting, comparison]
INTERRUPTED = 130  # What a shell reports for Ctrl-C.


def main(argv: Sequence[str] | None = None) -> int:
    """Run the subcommand that `argv` names, and return its exit status."""
    parser = argparse.ArgumentParser(
        prog="nntoolbox",
        description="The classic MATLAB Neural Network Toolbox in Python.",
        epilog="With no command, it is a prompt for MATLAB statements.",
    )
    parser.add_argument("--version", action="version", version=f"nntoolbox {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    parser.set_defaults(run=porting.converse)
    for module in COMMANDS:
        module.add_commands(subparsers)
    args = parser.parse_args(argv)
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"  # With no Python.
    gc.freeze()  # What has been imported stays, and to search it for garbage takes 30 ms.
    try:
        return args.run(args)
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return INTERRUPTED
    except Exception as error:
        print(str(error) or type(error).__name__, file=sys.stderr)
        return 1

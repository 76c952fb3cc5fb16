"""Run, or only port, other people's scripts, and count how they end.

    python benchmarks/public_code.py LIST.tsv FOLDER

The list has the columns `repo` and `path`, and perhaps `expect`, which is 'translates' for a script
that is only to be ported. FOLDER holds each repository as owner+name. The scripts run in a copy.
"""

import argparse
import collections
import csv
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

COMPLAINT = re.compile(r"^.*?\.m(?:lx)?:\d+: (?!Warning)(.*)", re.MULTILINE)


def ending(script, only_ports, seconds):
    """How the script ends, and what is said against it."""
    words = ["port", script.name, "-o", "-"] if only_ports else ["run", script.name]
    try:
        done = subprocess.run(
            [sys.executable, "-m", "nntoolbox", *words],
            cwd=script.parent,
            env=os.environ | {"MPLBACKEND": "Agg"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        return "still running", []
    if not done.returncode:
        return "ported" if only_ports else "ran", []
    said = COMPLAINT.findall(done.stderr) or done.stderr.splitlines()[-1:]
    return "ported with complaints" if only_ports else "stopped", said


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("list", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--only", choices=["runs", "translates"])
    args = parser.parse_args()
    counts = collections.Counter()
    with args.list.open(encoding="utf-8") as file, tempfile.TemporaryDirectory() as work:
        for row in csv.DictReader(file, delimiter="\t"):
            if args.only not in (None, row.get("expect")):
                continue
            copy = Path(work, row["repo"].replace("/", "+"))
            if not copy.exists():
                shutil.copytree(args.folder / copy.name, copy)
            end, said = ending(copy / row["path"], row.get("expect") == "translates", args.seconds)
            counts[end] += 1
            print(f"{end}: {row['repo']}/{row['path']}", *said, sep="\n    ", flush=True)
    print(*(f"{count:4} {end}" for end, count in counts.most_common()), sep="\n")


if __name__ == "__main__":
    main()

"""Write functions.md from the first line of each docstring."""

import inspect
from pathlib import Path

import nntoolbox

SECTIONS = {
    "Making networks": ["factories"],
    "Using networks": ["model"],
    "Training": ["training", "comparison", "functions.trainer_", "engine"],
    "Transfer functions": ["functions.transfer"],
    "Learning rules": ["functions.learning", "functions.rule_"],
    "Other components": [f"functions.{m}" for m in ("weight", "initialisation", "topology")],
    "Preparing and judging data": ["functions", "datatools"],
    "Data sets": ["datasets"],
    "Files": ["files", "exporting"],
    "Plots": ["plots"],
    "MATLAB's language": ["language"],
}
HEAD = """# Function reference

`from nntoolbox import *` gives these names. `help(name)` has the arguments and an example, and
[compat_notes.md](../compat_notes.md) says how far each is confirmed against MATLAB.
"""


def reference() -> str:
    """The text of the page."""
    rows: dict[str, list[str]] = {title: [] for title in SECTIONS}
    for name in sorted(nntoolbox.__all__, key=str.lower):
        member = getattr(nntoolbox, name)
        module = member.__module__.removeprefix("nntoolbox.")
        if module != "unavailable":
            title = next(t for t, homes in SECTIONS.items() if module.startswith(tuple(homes)))
            summary = inspect.getdoc(member).splitlines()[0].replace("``", "`").replace("|", r"\|")
            rows[title].append(f"| `{name}` | {summary} |\n")
    tables = (f"\n## {title}\n\n| | |\n|---|---|\n{''.join(rows[title])}" for title in SECTIONS)
    return HEAD + "".join(tables)


if __name__ == "__main__":
    Path(__file__).with_name("functions.md").write_text(reference(), encoding="utf-8")

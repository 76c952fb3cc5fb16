"""Cut a ported script into the cells of a Jupyter notebook, one for each ``%%`` section."""

import json
import re
from typing import Any

SECTION = re.compile(r"^# %%(?: (?P<title>.*))?\n(?P<text>(?:#(?! %%).*\n)*)", re.MULTILINE)
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def notebook(module: str) -> str:
    """The file's text. The comments that directly follow a ``%%`` become Markdown."""
    first, *rest = SECTION.split(module)
    cells = [("code", first)]
    for title, text, code in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        prose = re.sub(r"^# ?", "", text, flags=re.MULTILINE)
        heading = (title or "").strip("%=-* ")
        cells += [("markdown", f"## {heading}\n\n{prose}" if heading else prose), ("code", code)]
    kept = [_cell(k, kind, source.strip()) for k, (kind, source) in enumerate(cells)]
    whole = {
        "cells": [each for each in kept if each["source"]],
        "metadata": {"kernelspec": KERNEL},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(whole, indent=1, ensure_ascii=False) + "\n"


def _cell(number: int, kind: str, source: str) -> dict[str, Any]:
    cell = {"cell_type": kind, "id": f"cell-{number}", "metadata": {}, "source": source}
    return cell | ({"execution_count": None, "outputs": []} if kind == "code" else {})

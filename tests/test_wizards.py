"""Scripts in the shape that MATLAB's four wizards write. Each ends by checking its own fit."""

import re
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

SCRIPTS = sorted((Path(__file__).parent / "wizards").glob("*.m"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_a_wizards_script_runs_and_draws_every_plot(script, tmp_path):
    command = [sys.executable, "-m", "nntoolbox", "run", script, "--figures", tmp_path]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    assert [
        line for line in run.stderr.splitlines() if "Warning" in line and "stand-in" not in line
    ] == []
    pictures = [plt.imread(path)[..., :3] for path in tmp_path.glob("*.png")]
    assert len(pictures) == len(re.findall(r"^(figure, |view\()", script.read_text(), re.MULTILINE))
    for picture in pictures:  # Blank axes have no colour.
        assert (picture.max(axis=2) - picture.min(axis=2) > 0.1).mean() > 0.001

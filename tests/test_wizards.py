"""Scripts in the shape that MATLAB's four wizards write. Each ends by checking its own fit."""

import re
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

SCRIPTS = sorted((Path(__file__).parent / "wizards").glob("*.m"))


def run_script(script, figures):
    """What the script writes to stderr."""
    command = [sys.executable, "-m", "nntoolbox", "run", script, "--figures", figures]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    return run.stderr


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_a_wizards_script_runs_and_draws_every_plot(script, tmp_path):
    warnings = re.findall("Warning: .*", run_script(script, tmp_path))
    assert all("is a stand-in" in warning for warning in warnings)
    pictures = [plt.imread(path)[..., :3] for path in tmp_path.glob("*.png")]
    assert len(pictures) == len(re.findall(r"^(figure, |view\()", script.read_text(), re.MULTILINE))
    for picture in pictures:  # Blank axes have no colour.
        assert (picture.max(axis=2) - picture.min(axis=2) > 0.1).mean() > 0.001


def test_a_script_can_call_the_rarer_functions(tmp_path):
    assert "Warning" not in run_script(Path(__file__).parent / "toolbox_calls.m", tmp_path)

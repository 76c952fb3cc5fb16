"""Each demo runs headless, prints and saves its picture. The labs have their own tests."""

import runpy
from pathlib import Path

import pytest

DEMOS = Path(__file__).parent.parent / "demos"
SCRIPTS = [path for path in sorted(DEMOS.glob("*.py")) if "# %%" not in path.read_text("utf-8")]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_demo(script, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(script), run_name="__main__")
    assert capsys.readouterr().out
    assert (tmp_path / f"{script.stem}.png").stat().st_size > 5000

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("folder", [ROOT / "demos", ROOT / "labs"], ids=["demos", "labs"])
def test_the_index_links_every_script_and_its_picture(folder):
    index = (folder / "README.md").read_text(encoding="utf-8")
    scripts = list(folder.glob("*.py"))
    assert scripts
    for script in scripts:
        picture = f"../docs/images/{script.stem}.png"
        assert f"]({script.name})" in index
        assert picture in index
        assert (folder / picture).is_file()

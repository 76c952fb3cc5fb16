from pathlib import Path

DEMOS = Path(__file__).parents[2] / "demos"


def test_the_index_links_every_demo_and_its_picture():
    index = (DEMOS / "README.md").read_text(encoding="utf-8")
    for script in DEMOS.glob("*.py"):
        picture = f"../docs/images/{script.stem}.png"
        assert f"]({script.name})" in index
        assert picture in index
        assert (DEMOS / picture).is_file()

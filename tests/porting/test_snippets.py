"""Each paragraph of snippets/*.m must leave the same variables here as in Octave."""

import json
import shutil
from pathlib import Path

import pytest
from octave import WAYS, assert_ported_gives, in_octave

HERE = Path(__file__).parent
SNIPPETS = {
    f"{path.stem}-{number}": text
    for path in sorted(HERE.glob("snippets/*.m"))
    for number, text in enumerate(path.read_text(encoding="utf-8").strip().split("\n\n"), 1)
}
# Each names the `oracle` of its text. That of one marked "recalled" is not confirmed.
PRINTING = json.loads((HERE.parent / "data" / "printing_snippets.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("snippets")
    shutil.copytree(HERE / "functions", folder, dirs_exist_ok=True)
    found = in_octave(folder, list(SNIPPETS.values()))
    return {name: (folder / f"piece{k}.m", found[k]) for k, name in enumerate(SNIPPETS)}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", SNIPPETS)
def test_snippet_leaves_what_octave_leaves(answers, name, way):
    path, expected = answers[name]
    assert expected is not None, f"Octave failed on:\n{SNIPPETS[name]}"
    assert len(expected) > 1
    assert_ported_gives(path, expected, way)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("snippet", PRINTING, ids=lambda snippet: snippet["name"])
def test_snippet_prints_what_its_oracle_prints(script, capsys, snippet, way):
    way(script(snippet["code"]))
    assert capsys.readouterr().out == snippet["prints"]

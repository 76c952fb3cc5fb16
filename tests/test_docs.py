"""Hold the manual to the code: its examples run, its links resolve and its lists are whole."""

import inspect
import re
import runpy
from pathlib import Path

import pytest

import nntoolbox as nn
from nntoolbox.functions.trainer_registry import SEARCHES
from nntoolbox.unavailable import UNAVAILABLE

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("*/README.md")])
BLOCK = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
OURS = {"Network", "Step", "Stop", "at", "compare", "learning_rule", "release", "settings"}
OURS |= {"export", "importance", "prediction_interval", "report", "trainer", "transfer"}


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(text_of(page))], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    scope = {"__name__": "__main__"}
    for block in BLOCK.finditer(text_of(page)):
        above = "\n" * text_of(page).count("\n", 0, block.start(1))
        exec(compile(above + block[1], page, "exec"), scope)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", text_of(page), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!http)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_is_up_to_date():
    reference = runpy.run_path(str(ROOT / "docs" / "make_reference.py"))["reference"]
    assert text_of(ROOT / "docs" / "functions.md") == reference()


def test_the_table_of_functions_is_that_of_the_package():
    listed = {"verified": [], "documented": [], "absent": []}
    notes = text_of(ROOT / "compat_notes.md")
    rows = re.findall(r"^\| (verified|documented|absent) \|(.*?)\|", notes, re.MULTILINE)
    for status, names in rows:
        listed[status] += re.findall(r"`(\w+)`", names)
    present = set(nn.__all__) - set(UNAVAILABLE) - OURS | set(SEARCHES)
    assert sorted(listed["verified"] + listed["documented"]) == sorted(present)
    assert set(UNAVAILABLE) <= set(listed["absent"])
    assert not present & set(listed["absent"])


def test_the_tests_that_the_notes_name_exist():
    named = set(re.findall(r"`(test_\w+)`", text_of(ROOT / "compat_notes.md")))
    sources = "".join(map(text_of, ROOT.glob("tests/**/*.py")))
    assert named
    assert named - set(re.findall(r"def (test_\w+)", sources)) == set()


@pytest.mark.parametrize("name", sorted(set(nn.__all__) - set(UNAVAILABLE)))
def test_each_public_name_has_an_example(name):
    assert ">>> " in inspect.getdoc(getattr(nn, name))

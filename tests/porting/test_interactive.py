"""The prompt, notebook cells, ported notebooks and live scripts."""

import base64
import io
import re
import zipfile

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image

from nntoolbox.cli import main
from nntoolbox.porting.prompt import is_whole


@pytest.fixture
def typed(monkeypatch, capsys):
    """Give the command some lines through a pipe, and give its status, output and errors."""

    def enter(lines, *words):
        monkeypatch.setattr("sys.stdin", io.StringIO(lines))
        return main(list(map(str, words))), *capsys.readouterr()

    return enter


@pytest.mark.parametrize(
    "whole",
    [
        "for k = 1:3\n  if x(end) > 1, y = 'end'; end % for\nend",
        "x = [1 2\n3 4];",
        "x = 1 + ... if\n2",
        "switch a\ncase {1,\n2}\ntry\nf(x')\ncatch\nend\nend",
        "%{\nnotes\n%}",
        "function y = f(x)\ny = x.end;\nend",
        "x = f(1",
    ],
)
def test_the_prompt_waits_until_a_statement_is_whole(whole):
    lines = whole.split("\n")
    found = [is_whole("\n".join(lines[:count])) for count in range(1, len(lines) + 1)]
    assert found == [False] * (len(lines) - 1) + [True]


def test_the_prompt_reads_a_pipe_and_survives_errors(typed):
    lines = "x = [1 2];\nx(3)\nfunction y = f(x)\ny = 2*x;\nend\nfprintf('%d', f(x))\nhelp newp\n"
    status, printed, errors = typed(lines)
    assert (status, errors) == (1, "Index 3 is past the end of the array, which is 1x2.\n")
    assert re.match("24.*perceptron", printed)
    assert typed("exit(3)\ndisp(1)")[:2] == (3, "")


def test_keyboard_stops_among_a_function_s_variables(typed, script):
    path = script("fprintf('%d', f(2))\nfunction y = f(x)\nkeyboard\ny = x;\nend")
    assert typed("x = 10*x;\ndbcont\nx = 0;\n", "run", path) == (0, "20", "")
    assert typed("dbquit\n", "run", path) == (1, "", "")


def test_run_can_stay_where_it_failed(typed, script, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = script("a = 5; f(2)\nfunction f(x)\ny = [x x];\ny(3)\nend")
    status, printed, errors = typed("fprintf('%d', y)\ndbquit\nfprintf('%d', a)", "run", "-i", path)
    assert (status, printed) == (1, "225")
    assert "lab.m:4: Index 3" in errors


def test_run_can_load_variables_and_set_the_seed(typed, script, tmp_path):
    typed(f"x = 7; save('{tmp_path / 'data.mat'}', 'x')")
    path = script("fprintf('%d %.6f', x, rand)")
    # The first number of the Mersenne Twister from the seed 1.
    assert typed("", "run", path, "--load", tmp_path / "data.mat", "--seed", 1)[1] == "7 0.417022"


def executed(book, folder):
    resources = {"metadata": {"path": str(folder)}}
    return NotebookClient(book, timeout=120, allow_errors=True, resources=resources).execute().cells


def text_of(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


def colours_in(cell):
    """For each picture, whether it has pure red, and whether it has pure blue."""
    found = []
    for output in cell.outputs:
        if data := output.get("data", {}).get("image/png"):
            pixels = np.array(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB"))
            found.append([(pixels == c).all(axis=2).any() for c in ([255, 0, 0], [0, 0, 255])])
    return found


RED, BLUE = "plot(1:3, 'r', 'LineWidth', 4); hold on", "plot(3:-1:1, 'b', 'LineWidth', 4)"


def test_cells_of_matlab_share_variables_and_keep_their_figures(tmp_path):
    cells = [
        "%load_ext nntoolbox\nimport numpy as np\nfrom nntoolbox import *\n"
        "x = np.ones(2); old = x; kept = [1, 2]; gone = 1",
        f"%%matlab\nx(1) = 5; y = sum(x) + kept(2); clear gone\nnet = newp([0 1], 1);\n{RED}",
        "print(x, old, y, kept, 'gone' in globals(), sim(net, 1)); y = 3",
        f"%%matlab\nfprintf('%d', y); {BLUE}",
        "%%matlab\nz = 1;\nx(9)",
        "print(z)",
    ]
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    cells = executed(book, tmp_path)
    assert list(map(text_of, cells)) == [
        *("", "", "[[5. 1.]] [1. 1.] 8.0 [1, 2] False [[1.]]\n", "3", "", "1\n")
    ]
    assert list(map(colours_in, cells)) == [[], [[True, False]], [], [[True, True]], [], []]
    assert cells[4].outputs[0].traceback == [
        "Line 2: Index 9 is past the end of the array, which is 1x2."
    ]


def live_script(path, *paragraphs):
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t><![CDATA[{text}]]></w:t></w:r>'
        "</w:p>"
        for style, text in paragraphs
    )
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(path, "w") as archive:
        document = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
        archive.writestr("matlab/document.xml", document)
    return path


def test_a_live_script_runs_and_becomes_a_notebook(typed, tmp_path):
    live_script(tmp_path / "twice.mlx", ("code", "function y = twice(x)\ny = 2*x;\nend"))
    path = live_script(
        tmp_path / "lab.mlx",
        *[("title", "A lab"), ("text", "First, red."), ("code", f"% Draw\n{RED}")],
        *[("text", "x = 1; is only text"), ("code", f"{BLUE}\nfprintf('%d', twice(2))")],
    )
    assert typed("", "run", path, "--figures", tmp_path) == (0, "4", "")
    assert typed("", "port", path, "-o", tmp_path / "lab.ipynb")[0] == 0
    book = nbformat.read(tmp_path / "lab.ipynb", 4)
    nbformat.validate(book)
    cells = executed(book, tmp_path)
    prose = [cell.source for cell in cells if cell.cell_type == "markdown"]
    assert prose == ["## A lab\n\n\nFirst, red.", "x = 1; is only text"]
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert list(map(colours_in, code)) == [[], [[True, False]], [[True, True]]]
    assert text_of(code[-1]) == "4"


def test_a_file_that_is_no_live_script_is_named(typed, script):
    assert "lab.mlx:1: This is not a live script" in typed("", "run", script("x = 1", "lab.mlx"))[2]

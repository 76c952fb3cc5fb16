"""Run many pieces of MATLAB in one Octave process and through the porter, and compare them."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import as_array
from nntoolbox.language.structs import struct
from nntoolbox.matlab.values import class_name, doubles
from nntoolbox.porting.running import run

DRIVER = r"""1;
function text = described(x)
  if iscell(x)
    data = strjoin(cellfun(@described, x(:)', 'UniformOutput', false), ',');
  elseif isstruct(x)
    each = arrayfun(@(s) described([fieldnames(s), struct2cell(s)]), x(:)', 'UniformOutput', false);
    data = strjoin(each, ',');
  elseif isa(x, 'function_handle') || isempty(x)
    data = '';
  elseif iscomplex(x)
    error('complex');
  else
    data = strrep(sprintf('%.17g,', double(x))(1:end-1), 'Inf', 'Infinity');
  end
  text = sprintf('["%s",[%s],[%s]]', class(x), sprintf('%d,', size(x))(1:end-1), data);
end
function text__ = variables_of(script__)
  evalc(script__);
  text__ = '{"": 0';
  for name__ = setdiff(who', {'script__', 'text__', 'ans'})
    text__ = [text__ ',"' name__{1} '":' described(eval(name__{1}))];
  end
  text__ = [text__ '}'];
end
warning('off', 'all');
for k = 0:COUNT-1
  try
    disp(['@' variables_of(sprintf('piece%d', k))]);
  catch
    disp('@null');
  end
end
"""


def in_octave(folder: Path, pieces: list[str]) -> list[dict | None]:
    """Write each piece to a file, and give the variables it leaves; None where Octave fails."""
    octave = shutil.which("octave-cli")
    if not octave:
        pytest.skip("Octave is not installed")
    for number, piece in enumerate(pieces):
        (folder / f"piece{number}.m").write_text(piece + "\n", encoding="utf-8")
    (folder / "driver.m").write_text(DRIVER.replace("COUNT", str(len(pieces))))
    done = subprocess.run(
        [octave, "--norc", "--quiet", "--no-history", "driver.m"],
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=300,
    )
    found = [json.loads(line[1:]) for line in done.stdout.splitlines() if line.startswith("@")]
    assert len(found) == len(pieces), done.stderr
    return found


def described(value):
    array, name = as_array(value), class_name(value)
    if name == "cell":
        data = [described(item) for item in array.ravel(order="F")]
    elif name == "struct":
        tables = (cell(list(s), [s[field] for field in s]).T for s in array.ravel(order="F"))
        data = [described(table) for table in tables]
    else:
        data = [] if name == "function_handle" else doubles(array).ravel(order="F").tolist()
    return [name, list(array.shape), data]


def assert_same(ours, theirs, name):
    # Python has one empty string, where MATLAB has one of 0x0 and one of 1x0.
    if not (ours[0] == theirs[0] == "char" and not ours[2] and not theirs[2]):
        assert ours[:2] == theirs[:2], f"{name}: {ours} is not {theirs}"
    if ours[0] in ("cell", "struct"):
        for mine, other in zip(ours[2], theirs[2], strict=True):
            assert_same(mine, other, name)
    else:
        relative = 1e-6 if ours[0] == "single" else 1e-11
        np.testing.assert_allclose(ours[2], theirs[2], rtol=relative, atol=1e-13, err_msg=name)


def assert_ported_gives(path: Path, expected: dict):
    variables = run(path, "utf-8")
    variables |= vars(variables.get("GLOBAL", struct()))
    for name, theirs in expected.items():
        if name:
            assert_same(described(variables.get(name + "_", variables.get(name))), theirs, name)

"""Run pieces of MATLAB in one Octave process and in each of our three ways, and compare them."""

import contextlib
import io
import json
import shutil
import subprocess
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import as_array
from nntoolbox.matlab.conversions import class_name, doubles
from nntoolbox.matlab.session import Session
from nntoolbox.porting import Scope, Workspace
from nntoolbox.porting.listing import port
from nntoolbox.porting.loader import Finder

PRINTED = " printed"  # Its key among the variables.
DRIVER = r"""1;
function text = described(x)
  if iscell(x)
    data = strjoin(cellfun(@described, x(:)', 'UniformOutput', false), ',');
  elseif isstruct(x)
    each = arrayfun(@(s) described([fieldnames(s), struct2cell(s)]), x(:)', 'UniformOutput', false);
    data = strjoin(each, ',');
  elseif isa(x, 'function_handle') || isa(x, 'MException') || isempty(x)
    data = '';
  elseif iscomplex(x)
    error('complex');
  else
    data = strrep(sprintf('%.17g,', double(x))(1:end-1), 'Inf', 'Infinity');
  end
  text = sprintf('["%s",[%s],[%s]]', class(x), sprintf('%d,', size(x))(1:end-1), data);
end
function text__ = variables_of(script__)
  text__ = ['{" printed":[' sprintf('%d,', double(evalc(script__))) '0]'];
  for name__ = setdiff(who', {'script__', 'text__', 'ans'})
    text__ = [text__ ',"' name__{1} '":' described(eval(name__{1}))];
  end
  text__ = strrep([text__ '}'], '[,0]', '[0]');
end
warning('off', 'all');
for k = 0:COUNT-1
  try
    clear -global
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
        errors="replace",
        timeout=600,
    )
    found = [json.loads(line[1:]) for line in done.stdout.splitlines() if line.startswith("@")]
    assert len(found) == len(pieces), done.stderr
    return found


def with_facts(path):
    ws = Workspace()
    ws.encoding = "utf-8"
    ws.run(path)
    return dict(ws)


def without_facts(path):
    with mock.patch.object(Finder, "uses_facts", False):
        return with_facts(path)


def as_ported(path):
    """Python cannot tell every variable from an import or a temporary, so there may be more."""
    [text] = port(path, "utf-8").modules.values()
    names, session = {"__name__": "__main__"}, Session()
    session.finder = Finder(session)
    with contextlib.chdir(path.parent), session.active(), np.errstate(all="ignore"):
        with contextlib.suppress(SystemExit):
            exec(compile(text, str(path.with_suffix(".py")), "exec"), names)
        if isinstance(scope := names.get("ws"), Scope):
            return {name: scope[name] for name in scope.names()}
    renamed = {name[:-1]: value for name, value in names.items() if name.endswith("_")}
    return session.globals | names | renamed


WAYS = [with_facts, without_facts, as_ported]


def described(value):
    array, name = as_array(value), class_name(value)
    if name == "cell":
        data = [described(item) for item in array.ravel(order="F")]
    elif name == "struct":
        tables = (cell(list(s), [s[field] for field in s]).T for s in array.ravel(order="F"))
        data = [described(table) for table in tables]
    elif name in ("function_handle", "MException"):
        data = []
    else:
        data = doubles(array).ravel(order="F").tolist()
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


def assert_ported_gives(path: Path, expected: dict, way=with_facts, *, prints=False):
    """The whole workspace must be Octave's. Only text from `fprintf` is alike in the two."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        variables = way(path)
    wanted = expected.keys() - {PRINTED}
    if way is not as_ported:
        assert variables.keys() - {"ans"} == wanted
    for name in wanted:
        assert_same(described(variables[name]), expected[name], name)
    if prints:
        assert printed.getvalue() == bytes(expected[PRINTED][:-1]).decode()
    return printed.getvalue()

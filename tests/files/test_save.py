"""What save writes, load reads back exactly."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import scipy.io
from families import FAMILIES, example
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from numpy.testing import assert_allclose
from support import quiet

import nntoolbox as nn
from nntoolbox import matlab
from nntoolbox.files.matfiles import VERSION
from nntoolbox.language.messages import ToolboxWarning
from nntoolbox.model.properties import Part

STATE = [
    *("_inputs", "_layers", "_outputs", "_targets", "_weights", "_values", "_revert", "userdata"),
    *("_range", "_processed_range", "_example", "_steps", "_params", "_settings", "_provisional"),
    *("positions", "distances"),
]


def content(value):
    """All that a value holds, private state included, in a form that == compares bit for bit."""
    if isinstance(value, Part):
        names = [*value._initial, *(name for name in STATE if hasattr(value, name))]
        return content({name: getattr(value, name) for name in names})
    if isinstance(value, nn.struct | dict):
        fields = value if isinstance(value, dict) else vars(value)
        return isinstance(value, dict), {name: content(item) for name, item in fields.items()}
    if isinstance(value, nn.cell):
        return "cell", value.shape, list(map(content, value))
    if isinstance(value, list | tuple):
        return type(value), list(map(content, value))
    if isinstance(value, np.ndarray):
        items = list(map(content, value.flat)) if value.dtype == object else value.tobytes()
        return value.dtype, value.shape, items
    return type(value), repr(value)


@pytest.fixture(scope="module")
def again(tmp_path_factory):
    path = tmp_path_factory.mktemp("again") / "file.mat"

    def save_and_load(value):
        nn.save(path, path=value)
        return nn.load(path).path

    return save_and_load


def trained(net, p, t, reverted=False):
    nn.rng(5)
    return content(nn.getx(nn.train(nn.revert(net) if reverted else net, p, t)))


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=2)
@given(seed=st.integers(0, 1000))
def test_every_family_survives_bit_for_bit(again, family, seed):
    net, p, t = example(family, seed)
    stream = content(nn.rng())
    copy = again(net)
    assert content(nn.rng()) == stream
    assert content(copy) == content(net)
    assert content(nn.sim(copy, p)) == content(nn.sim(net, p))
    if net.trainFcn:
        assert trained(copy, p, t, reverted=True) == trained(net, p, t, reverted=True)


def test_networks_that_wait_for_data_still_do(again):
    by_ranges = nn.newff([[0, 1]], [2, 1], ["tansig", "purelin"])
    by_ranges.inputs[1].processFcns = ["mapstd"]
    p, t = nn.colon(1, 20), nn.colon(1, 20) ** 2
    for net in (nn.fitnet(2), by_ranges):
        assert trained(again(quiet(net, epochs=2)), p, t) == trained(net, p, t)
    for net in (nn.Network(), nn.network(), nn.narnet(), nn.selforgmap(), nn.perceptron()):
        assert content(again(net)) == content(net)


def test_every_setting_and_the_record_survive(again):
    p = nn.colon(1, 9)
    net = quiet(nn.newff(p, p**2, 2, [], "traingdx"), epochs=3)
    net.divideFcn = "divideind"
    net.divideParam = {"trainInd": [1, 2, 3, 4], "valInd": 5}
    net.inputs[1].processParams[3].ymin = 0
    [net, tr] = nn.train(net, p, p**2)
    net.name, net.plotFcns, net.sampleTime = "réseau 网络", ["plotperform"], 0.5
    net.trainParam.mu = 3
    net.userdata, net.layers[1].userdata.notes = [1, "two"], None
    nn.release("v4")
    assert content(again([net, tr])) == content([net, tr])


NAMES = st.from_regex(r"[a-zA-Z][a-z0-9_]{0,8}", fullmatch=True)
TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=5)
SHAPES = arrays.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=3)
DTYPES = st.sampled_from(["float64", "float32", "int64", "uint64", "uint8", "bool", "complex128"])
LEAVES = st.one_of(
    *(st.none(), st.booleans(), st.integers(-(2**63), 2**63 - 1), st.floats(), TEXT),
    arrays.arrays(DTYPES, SHAPES),
    DTYPES.flatmap(lambda name: arrays.from_dtype(np.dtype(name))),
)


def containers(values):
    items, fields = st.lists(values, max_size=3), st.dictionaries(NAMES, values, max_size=3)
    as_cell = items.map(lambda row: nn.cell.from_items(np.fromiter(row, object)[None]))
    # A list of ints and floats is a matrix, and comes back as floats.
    lists = items.filter(lambda row: not {int, float} <= set(map(type, row)))
    return st.one_of(lists, items.map(tuple), as_cell, fields, fields.map(nn.struct))


@settings(max_examples=150)
@given(st.recursive(LEAVES, containers, max_leaves=6))
def test_any_value_comes_back_with_its_type(again, value):
    assert content(again(value)) == content(value)


def test_matlabs_other_arrays_come_back(again):
    people = np.array([[nn.struct(age=k, name="x") for k in range(3)] for _ in range(2)])
    letters = np.array([list("ab "), list("cde")])
    values = [people, people[:1, :1], letters, letters[:1], np.array(["one", "three"]), [[1, 2]]]
    assert content(again(values)) == content(values)


def test_a_file_of_each_format_version_opens_whole():
    for version in range(1, VERSION + 1):
        work = nn.load(Path(__file__).parent.parent / "data" / f"format_{version}.mat")
        # Inputs of 0 to 10 and targets of 0 to 100 are scaled, and one weight is frozen.
        net = work.net
        hidden = np.tanh(np.array([[1.0], [-2.0]]) * (work.p / 5 - 1) + 0.5)
        assert_allclose(nn.sim(net, work.p), 50 * ([[0.25, 0.75]] @ hidden - 1 + 1))
        assert (net.era, net.trainFcn, net.trainParam.lr) == ("v6", "traingdx", 0.2)
        assert (net.biases[1].learn, net.userdata.note) == (False, "café")
        assert nn.getx(nn.revert(net)).any()
        assert (work.tr.num_epochs, work.tr.epoch.tolist()) == (2, [0, 1, 2])
        assert work.elman.layerWeights[1, 1].delays == 1
        assert nn.configure(work.unsized, np.eye(4), np.eye(4)).numWeightElements == 31
        assert work.extras == {"count": 3, "names": ["a", "b"], "nothing": None}


def test_a_newer_format_is_refused(tmp_path):
    scipy.io.savemat(tmp_path / "new.mat", {"nntoolbox_format": {"version": VERSION + 1}, "x": 1})
    with pytest.raises(ValueError, match=rf"new\.mat is in format {VERSION + 1}.*Install a newer"):
        nn.load(tmp_path / "new.mat", "x")


def test_scipy_opens_our_files(tmp_path):
    net = nn.setx(nn.newlin([[0, 1], [0, 1]], 1), [1, 2, 3])
    nn.save(tmp_path / "work", net=net, n=4)
    work = scipy.io.loadmat(tmp_path / "work.mat", simplify_cells=True)
    assert (work["net"]["IW"].tolist(), work["net"]["b"], work["n"]) == ([1, 2], 3, 4)


@pytest.mark.skipif(not shutil.which("octave-cli"), reason="Octave is not installed")
def test_octave_opens_our_files_and_we_open_what_it_makes_of_them(tmp_path):
    net = nn.setx(nn.newff([[0, 1], [0, 1]], [1], ["purelin"]), [1, 2, 3])
    nn.save(tmp_path / "work", net=net, p=np.array([10.0, 100.0]), n=4)
    script = (
        "load work.mat; y = net.IW{1,1} * p' + net.b{1}; p = eye(3); n = 4.5; save -v7 work.mat"
    )
    subprocess.run(["octave-cli", "-qf", "--eval", script], cwd=tmp_path, check=True)
    work = nn.load(tmp_path / "work")
    assert (work.y, work.p.shape, work.n, work.net([[10], [100]])) == (213, (3, 3), 4.5, 213)


def test_variables_are_chosen_and_appended(tmp_path):
    nn.save(tmp_path / "f", a1=1, a2=2, b=3)
    nn.save(tmp_path / "f", "-append", b=4, c=5)
    assert vars(nn.load(tmp_path / "f", "a*", "b")) == {"a1": 1, "a2": 2, "b": 4}
    with pytest.warns(ToolboxWarning, match="no variable 'd'"):
        nn.load(tmp_path / "f", "c", "d")


def circular():
    value = nn.struct()
    value.self = value
    return value


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (nn.struct(f=print), r"x\.f cannot be saved"),
        ({"two words": 1}, r"x\.two words cannot be saved"),
        ([1, {2}], r"x\{2\} cannot be saved"),
        (circular(), "contains itself"),
    ],
)
def test_a_value_that_cannot_be_saved_is_named(tmp_path, value, message):
    with pytest.raises((TypeError, ValueError), match=message):
        nn.save(tmp_path / "f", x=value)
    assert not list(tmp_path.iterdir())


def test_a_failure_while_writing_leaves_the_earlier_file(tmp_path, monkeypatch):
    def fill_the_disk(file, *_, **__):
        file.write(b"half")
        raise OSError("No space left on device")

    nn.save(tmp_path / "f", x=1)
    monkeypatch.setattr(scipy.io, "savemat", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        nn.save(tmp_path / "f", x=2)
    assert [path.name for path in tmp_path.iterdir()] == ["f.mat"]
    assert nn.load(tmp_path / "f").x == 1


def test_a_file_cut_short_anywhere_is_refused(tmp_path):
    path = tmp_path / "cut.mat"
    nn.save(path, a=np.eye(3), b="text")
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(ValueError, match=r"cut\.mat is (empty|cut short|not a \.mat)"):
            nn.load(path)


@pytest.mark.parametrize(
    ("start", "cause"),
    [(b"PK\3\4", "workbook"), (b"1 2 3\n", "-ascii"), (b"# Created by Octave 9", "save -v7")],
)
def test_a_file_of_another_kind_is_named(tmp_path, start, cause):
    (tmp_path / "other.mat").write_bytes(start * 50)
    with pytest.raises(ValueError, match=rf"other\.mat .*{cause}"):
        nn.load(tmp_path / "other")


def test_names_are_read_as_windows_reads_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Data").mkdir()
    nn.save(r".\data\Run.MAT", x=1)
    assert nn.load(r"DATA\run").x == nn.importdata("data/run.mat") == 1
    with pytest.raises(FileNotFoundError, match=r"Did you mean 'Run\.MAT'"):
        nn.load("Data/runs")


def test_appending_leaves_the_bytes_of_other_variables(tmp_path):
    import scipy.sparse

    path = tmp_path / "theirs.mat"
    theirs = {"image": np.eye(2, dtype="u1"), "s": np.float32(0.1), "sp": scipy.sparse.eye(2)}
    scipy.io.savemat(path, theirs | {"replaced": 1.0})
    before = path.read_bytes()
    nn.save(path, "-append", replaced=[1, 2])
    nn.save(path, "-append", more=None)
    assert before[128 : before.index(b"replaced") - 48] in path.read_bytes()
    work = nn.load(path)
    assert (list(work)[3:], work.replaced, work.more) == (["replaced", "more"], [1, 2], None)
    assert work.image.dtype == float and matlab.load(path).image.dtype == "u1"
    assert type(matlab.load(path).s) is np.float32

    scipy.io.savemat(path, {"x": 1.0}, format="4")
    with pytest.raises(ValueError, match="version 4"):
        nn.save(path, "-append", y=1.0)


def test_a_script_gets_a_saved_table_as_a_table(tmp_path):
    import matio
    import pandas as pd

    frame = pd.DataFrame({"x": [1.0, 2.0], "kind": pd.array(["a", "b"], "string")})
    matio.save_to_mat(tmp_path / "theirs.mat", {"T": frame}, version="v7")
    frame.to_csv(tmp_path / "t.csv", index=False)
    read = matlab.readtable(tmp_path / "t.csv")
    nn.save(tmp_path / "ours.mat", T=read)
    for name in "theirs.mat", "ours.mat":
        table = matlab.load(tmp_path / name).T
        assert type(table) is type(read) and matlab.isequal(table, read)

import math
import time
import warnings

import joblib
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal

import nntoolbox as nn
from nntoolbox.comparison import trial
from nntoolbox.comparison.result import _quartiles
from nntoolbox.functions.trainer_registry import TRAINERS
from nntoolbox.language.messages import ToolboxWarning

P = nn.colon(-1, 0.1, 1)
T = np.sin(np.pi * P)


def classic(goal=0.01, epochs=40):
    net = nn.newff([[-1, 1]], [4, 1], ["tansig", "purelin"])
    net.trainParam.goal, net.trainParam.epochs, net.trainParam.show = goal, epochs, math.nan
    return net


def late():
    net = nn.fitnet(4)
    net.trainParam.epochs = 20
    return net


def untimed(result):
    return result.runs.drop(columns="time")


@pytest.fixture
def register():
    """Register trainers for one test."""
    before = dict(TRAINERS)
    yield nn.trainer
    TRAINERS.clear()
    TRAINERS.update(before)


@pytest.mark.parametrize("name", ["trainlm", "trainscg"])
def test_the_runs_are_those_of_a_loop_of_init_and_train(name):
    net = nn.configure(late(), P, T)
    runs = nn.compare(net, P, T, ["traingdx", name], runs=3, seed=7).runs
    net.trainFcn = name
    net.trainParam.epochs = 20
    nn.rng(7)
    for row in runs[runs.algorithm == name].itertuples():
        [_, tr] = nn.train(nn.init(net), P, T)
        assert (row.epochs, row.perf, row.tperf) == (tr.num_epochs, tr.best_perf, tr.best_tperf)


def test_the_nine_algorithms_share_each_start_and_split():
    net = late()
    net.trainParam.epochs = 0
    result = nn.compare(net, P, T, runs=3)
    assert len(result.table) == 9
    for error in ("perf", "vperf", "tperf"):
        errors = result.runs.pivot(index="run", columns="algorithm", values=error).to_numpy()
        assert_allclose(errors, errors[:, :1] + 0 * errors)
        assert len(set(errors[:, 0])) == 3


def test_the_net_the_streams_and_the_settings_are_left_alone():
    net = classic()
    weights, threads = nn.getx(net), nn.settings.threads
    nn.rand("seed", 3)
    nn.randn("state", 4)
    expected = nn.rand(), nn.randn()
    nn.rand("seed", 3)
    nn.randn("state", 4)
    nn.compare(net, P, T, ["trainr", "trainlm"], runs=2)
    assert (nn.rand(), nn.randn()) == expected
    assert_array_equal(nn.getx(net), weights)
    assert (net.trainFcn, nn.settings.compiled, nn.settings.threads) == ("trainlm", None, threads)


def test_mflops_are_counted_by_the_stated_formula():
    # 13 weights and 21 samples: 6nQ for each of the 11 gradients, from epoch 0 to 10.
    table = nn.compare(classic(0, 10), P, T, "traingd", runs=1).table
    assert table.mflops.item() == pytest.approx(11 * 6 * 13 * 21 / 1e6)


def scripted(lengths):
    """An algorithm that meets any goal after so many epochs, by its first weight's rank."""
    first_weights = []

    def algorithm(objective, x, param):
        if x[0] not in first_weights:
            first_weights.append(x[0])
        if (length := lengths[first_weights.index(x[0])]) is None:
            raise ArithmeticError("broken_on | purpose")
        yield from (nn.Step(x, 1.0) for _ in range(length))
        while True:
            yield nn.Step(x, 0.0)

    return algorithm


def linear():
    net = nn.newff([[-1, 1]], [1], ["purelin"])
    net.trainParam.goal, net.trainParam.epochs = 0.5, 40
    return net


def test_a_miss_counts_as_infinite_and_never_as_a_success(register):
    register("mostly")(scripted([2, 4, 6, 99, 99]))
    register("seldom")(scripted([2, 99, 99, 99, 4]))
    result = nn.compare(linear(), P, T, ["mostly", "seldom"], runs=5)
    columns = ["reached", "epochs_q1", "epochs", "epochs_q3", "epochs_spent"]
    expected = [[3, 4, 6, math.inf, 6], [2, 4, math.inf, math.inf, 40]]
    assert_array_equal(result.table[columns], expected)
    assert "6 [4, Inf]" in repr(result)
    assert "> 40" in repr(result)


def test_quartiles_lie_between_the_runs(register):
    register("twice")(scripted([2, 10]))
    table = nn.compare(linear(), P, T, "twice", runs=2).table
    assert_array_equal(table[["epochs_q1", "epochs", "epochs_q3"]], [[4, 6, 8]])


@given(st.lists(st.floats(0, 1e6), min_size=1, max_size=9), st.integers(0, 9))
def test_quartiles_are_numpys_until_they_touch_a_miss(costs, misses):
    expected = np.quantile(costs + [1e100] * misses, [0.25, 0.5, 0.75])
    found = _quartiles(np.array([math.inf] * misses + costs))
    assert_allclose(list(found.values()), np.where(expected > 1e50, math.inf, expected), atol=1e-9)


def test_a_failed_run_is_reported_and_the_rest_are_kept(register):
    register("=fragile_")(scripted([2, None, 4]))
    with pytest.warns(UserWarning, match="Training diverged") as said:
        result = nn.compare(linear(), P, T, ["=fragile_", ("traingd", {"lr": 1e200})], runs=3)
    assert len(said) == 1
    assert_array_equal(result.table[["reached", "failed"]], [[2, 1], [0, 3]])
    assert result.table.train_RMSE.isna().all() and result.best is None
    assert result.runs.stop[2] == "ArithmeticError: broken_on | purpose"
    assert r"broken\_on \| purpose" in result.to_markdown()
    assert r"=fragile\_ " in result.to_latex()
    assert result.to_csv().splitlines()[1].startswith("'=fragile_,")
    result.plot().figure.canvas.draw()


def test_ctrl_c_keeps_the_finished_runs(register):
    class Lengths(list):
        def __getitem__(self, run):
            if run == 2:
                raise KeyboardInterrupt
            return 3

    register("stopped")(scripted(Lengths()))
    with pytest.raises(KeyboardInterrupt) as stop:
        nn.compare(linear(), P, T, ["trainlm", "stopped"], runs=5)
    assert list(stop.value.result.table.runs) == [2, 2]
    assert stop.value.result.net.trainFcn == "trainlm"


@pytest.mark.skipif(trial.CLOCK is time.perf_counter, reason="Windows is timed by the wall clock")
def test_times_leave_out_loading_and_waiting(register):
    loaded = []

    @register("slow")
    def slow(objective, x, param):
        began = time.thread_time()
        while not loaded and time.thread_time() < began + 0.2:
            pass
        loaded.append(True)
        time.sleep(0.2)
        yield nn.Step(x, 0.0)

    assert nn.compare(linear(), P, T, "slow", runs=1).table.time.item() < 0.1


def test_changed_parameters_carry_over_and_an_entry_overrides_them():
    net = classic(0, 5)
    net.trainParam.lr = 0.05
    entries = ["traingd", ("traingd", {"lr": 0.05}), ("traingd", nn.struct(lr=0.01, epochs=2))]
    table = nn.compare(net, P, T, entries, runs=1).table
    assert list(table.index) == ["traingd", "traingd lr=0.05", "traingd lr=0.01 epochs=2"]
    assert table.perf.iloc[0] == table.perf.iloc[1]
    assert list(table.epochs) == [5, 5, 2]


def test_trainbr_is_measured_as_the_others_are():
    validation = nn.struct(P=P[:5], T=T[:5])
    table = nn.compare(classic(0, 0), P, T, ["trainlm", "trainbr"], 1, VV=validation).table
    assert_allclose(*table[["perf", "vperf"]].to_numpy())
    # An SSE of 0.01 would be an mse of 0.0005, which takes more epochs.
    runs = nn.compare(classic(0.01), P, T, "trainbr", 3).runs
    assert runs.reached.all()
    assert 0.001 < runs.perf.max() <= 0.01


def test_sequences_and_delay_states_are_passed_on():
    net = nn.narxnet([1], [1], 2)
    net.trainParam.epochs = 3
    [Xs, Xi, Ai, Ts] = nn.preparets(net, nn.con2seq(P), nn.cell([]), nn.con2seq(T))
    row = nn.compare(net, Xs, Ts, "trainlm", 1, Pi=Xi, Ai=Ai).runs.iloc[0]
    net = nn.configure(net, Xs, Ts)
    nn.rng(0)
    [_, tr] = nn.train(nn.init(net), Xs, Ts, Xi, Ai)
    assert row.tperf == tr.best_tperf


def test_a_warning_is_given_once():
    net = nn.newff([[-1, 1]], [2, 1], ["tansig", "logsig"])
    with pytest.warns(ToolboxWarning, match="output range") as caught:
        nn.compare(net, P, T, "trainlm", 3)
    assert len(caught) == 1


@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_any_number_of_workers_gives_the_same_numbers(backend, register):
    @register("trainhalf")
    def half(objective, x, param):
        while True:
            perf, downhill = objective.gradient(x)
            yield nn.Step(x, perf)
            x = x + 0.05 * downhill

    net, names = nn.newff(P, T, 3), ["trainlm", "trainr", "trainhalf"]
    net.trainParam.epochs = 5
    serial = nn.compare(net, P, T, names, runs=3)
    with joblib.parallel_config(backend):
        parallel = nn.compare(net, P, T, names, runs=3, n_jobs=2)
    assert not serial.runs.failed.any()
    assert_array_equal(nn.getx(parallel.net), nn.getx(serial.net))
    assert_frame_equal(untimed(parallel), untimed(serial), check_exact=True)


def test_a_dask_cluster_gives_the_serial_numbers():
    from distributed import Client, LocalCluster

    serial = nn.compare(late(), P, T, runs=3)
    sweep = {"a": late(), "b": nn.fitnet(2)}, P, T, ["trainlm", "trainrp"]
    folded = nn.compare(*sweep, folds=3)
    options = {"n_workers": 2, "threads_per_worker": 2, "host": "127.0.0.1"}
    with warnings.catch_warnings(action="ignore"):  # Dask warns if a port is taken.
        cluster = LocalCluster(dashboard_address=None, **options)
    with cluster, Client(cluster) as client, joblib.parallel_config("dask"):
        remote = nn.compare(late(), P, T, runs=3)
        remote_folded = nn.compare(*sweep, folds=3)
        worked = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(worked.values()) > 0
    assert_frame_equal(untimed(remote), untimed(serial), check_exact=True)
    assert_frame_equal(untimed(remote_folded), untimed(folded), check_exact=True)
    assert_array_equal(nn.getx(remote_folded.net), nn.getx(folded.net))


def test_every_export_has_a_line_for_each_algorithm(tmp_path):
    import pandas as pd

    result = nn.compare(classic(), P, T, ["trainlm", "traingd"], runs=4)
    assert "| trainlm   | 4/4 " in result.to_markdown(tmp_path / "t.md")
    assert "traingd   & 0/4     & $>$ " in result.to_latex()
    assert "<td>trainlm</td><td>4/4</td>" in result._repr_html_()
    assert (tmp_path / "t.md").read_text() == result.to_markdown()
    result.to_csv(tmp_path / "t.csv")
    assert_frame_equal(pd.read_csv(tmp_path / "t.csv", index_col=0), result.table)


def test_the_plot_ends_at_the_median_error_and_has_a_band():
    result = nn.compare(classic(0, 10), P, T, ["trainlm", "trainrp"], runs=3)
    ax = result.plot("epochs")
    ends = [line.get_xydata()[-1] for line in ax.lines]
    medians = result.runs.groupby("algorithm").perf.median()
    assert_allclose(ends, [[10, medians.trainlm], [10, medians.trainrp]])
    assert len(ax.collections) == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"trainFcns": ["trainml"]}, "Did you mean 'trainlm'"),
        ({"trainFcns": {"trainlm", "traingd"}}, "square brackets"),
        ({"trainFcns": ["trainlm", "trainlm"]}, "twice"),
        ({"trainFcns": [("trainlm", {"lr": 1})]}, "trainlm has no parameter 'lr'"),
        ({"trainFcns": [3]}, "a name and parameters"),
        ({"trainFcns": [""]}, "a name and parameters"),
        ({"runs": 0}, "runs must be"),
        ({"runs": 10**9}, "at most"),
        ({"n_jobs": 0}, "n_jobs must be"),
        ({"T": T[:5]}, "21"),
        ({"T": []}, "needs the targets"),
        ({"VV": 3}, "VV must be"),
        ({"net": nn.patternnet(2), "T": T > 0, "trainFcns": "trainbr"}, "squared errors"),
    ],
)
def test_a_bad_call_says_why_before_any_run(change, message):
    with pytest.raises((TypeError, ValueError), match=message):
        nn.compare(**{"net": classic(), "P": P, "T": T, **change})


def test_a_table_with_late_trainlm_measures_every_algorithm_by_mse():
    net = nn.patternnet(2)
    net.trainParam.epochs, net.trainParam.show = 0, np.nan
    with pytest.warns(UserWarning, match="becomes 'mse'") as heard:
        result = nn.compare(net, *nn.iris_dataset(nargout=2), ["trainscg", "trainlm"], runs=1)
    first, second = result.runs["perf"]
    assert (first, len(heard)) == (pytest.approx(second), 1)


def test_no_algorithm_is_compiled_whole_while_others_cannot_be(monkeypatch):
    monkeypatch.setattr("nntoolbox.training.run.Run._start_again", None)
    monkeypatch.setattr("nntoolbox.comparison.compare._is_compiled", lambda *given: True)
    assert not nn.compare(late(), P, T, ["trainrp", "traincgf"], runs=1).runs.failed.any()

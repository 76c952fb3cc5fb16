"""Each plot shows the numbers that were worked on paper."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import same_color
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn

AND = [[0, 0, 1, 1], [0, 1, 0, 1]], [0, 0, 0, 1]


def texts(ax):
    return [text.get_text() for text in ax.texts]


def test_plot_draws_a_row_as_one_line_and_a_matrix_by_columns():
    [line] = nn.plot([[5, 7, 6]])
    assert_array_equal(line.get_xydata(), [[1, 5], [2, 7], [3, 6]])
    assert len(nn.plot([1, 2, 3], [[1, 2, 3], [4, 5, 6]])) == 2
    with pytest.raises(ValueError, match="1x3 and 1x2"):
        nn.plot([1, 2, 3], [1, 2])


def test_plot_reads_styles_in_any_letter_case():
    [line] = nn.plot([1, 2], [1, 2], "rV", "markerfacecolor", "G")
    assert (line.get_color(), line.get_marker(), line.get_markerfacecolor()) == ("r", "v", "g")
    assert same_color(nn.plot([1, 2], "C3")[0].get_color(), "tab:red")


def test_the_record_of_train_is_plotted_with_its_sets_and_states():
    x = nn.colon(-1, 0.1, 1)
    [_, tr] = nn.train(nn.fitnet(3), x, x**2)
    ax = nn.plotperform(tr)
    assert [line.get_label() for line in ax.lines[:3]] == ["Train", "Validation", "Test"]
    assert_array_equal(ax.lines[-1].get_xydata(), [[tr.best_epoch, tr.best_vperf]])
    assert ax.get_yscale() == "log"
    assert {each.get_ylabel() for each in nn.plottrainstate(tr)} == {"gradient", "mu", "val_fail"}


@pytest.mark.parametrize("perf", [[0, 0, 0], [1, 1e300, np.inf], [np.nan] * 3])
def test_a_perfect_or_a_diverged_run_renders(perf):
    nn.plotperform(nn.struct(epoch=[0, 1, 2], perf=perf)).figure.canvas.draw()


def test_plotperf_stops_at_the_epoch_given():
    ax = nn.plotperf(nn.struct(epoch=[0, 1, 2], perf=[4, 2, 1]), 0.5, "Run", 1)
    assert ax.get_title() == "Run: Performance is 2, Goal is 0.5"


def test_plotpc_draws_the_boundary_and_keeps_the_view():
    ax = nn.plotpv(*AND, [-1, 2, -3, 4])
    [line] = nn.plotpc([[2, 1], [0, 0]], [[-30], [1]])
    assert_allclose(np.array([line.get_xy1(), line.get_xy2()]) @ [2, 1], 30)
    assert ax.axis() == (-1, 2, -3, 4)


def test_plotpc_of_one_input_is_a_vertical_line():
    [line] = nn.plotpc(2, -3)
    assert line.get_xy1()[0] == line.get_xy2()[0] == 1.5


def test_plotpc_of_three_inputs_is_a_plane_that_a_handle_replaces():
    ax = nn.plotpv(np.eye(3), [0, 1, 1])
    first = nn.plotpc([1, 1, 1], -1)
    second = nn.plotpc([1, 0, 0], -99, first)
    ax.figure.canvas.draw()
    assert list(ax.collections) == second


def test_a_class_keeps_its_marker_when_it_is_alone():
    assert [line.get_marker() for line in nn.plotpv([[0], [1]], 1).lines] == ["+"]


def test_plotep_leaves_a_trail_on_both_panels():
    surface, contour = nn.plotes([0, 1], [0, 1, 2], np.eye(3, 2), [60, 60])
    nn.plotep([[1]], [[2]], 3, nn.plotep(0, 1, 5))
    assert_array_equal(surface.lines[0].get_data_3d(), [[0, 1], [1, 2], [5, 3]])
    assert_array_equal(contour.lines[0].get_xydata(), [[0, 1], [1, 2]])


def test_postreg_regresses_outputs_on_targets_row_by_row():
    t = np.array([[0, 1, 2], [0, 1, 2]])
    [m, b, r] = nn.postreg([[1, 3, 5], [4, 1, -2]], t, "hide")
    assert_allclose(np.hstack([m, b, r]), [[2, 1, 1], [-3, 4, -1]])
    with pytest.raises(ValueError, match="transpose"):
        nn.postreg([[1], [2]], [[1], [2]])


def test_plotregression_gives_each_named_set_a_panel():
    axes = nn.plotregression([0, 1], [1, 3], "Train", nn.cell([0, 1]), nn.cell([1, 0]), "Test")
    assert [ax.get_title() for ax in axes] == ["Train: R = 1", "Test: R = -1"]
    assert_allclose(axes[0].lines[1].get_xydata(), [[0, 1], [3, 7]])


def test_plotconfusion_has_targets_across_and_outputs_down():
    # Of the two zeros, one was called 1. Both ones were found.
    [ax] = nn.plotconfusion([0, 0, 1, 1], [0.1, 0.7, 0.8, 0.9])
    shown = {text.get_position()[::-1]: text.get_text().split()[0] for text in ax.texts}
    assert [[shown[i, j] for j in range(3)] for i in range(3)] == [
        ["1", "0", "100.0%"],
        ["1", "2", "66.7%"],
        ["50.0%", "100.0%", "75.0%"],
    ]


def test_the_area_of_a_hinton_square_is_its_weight():
    big, small = (path.get_extents() for path in nn.hintonw([[4], [-1]]).collections[0].get_paths())
    assert big.width == pytest.approx(2 * small.width)
    assert small.get_points().mean(axis=0) == pytest.approx([1, 2])


@pytest.mark.parametrize(("topology", "links"), [(nn.gridtop, 4), (nn.hextop, 5)])
def test_plotsom_links_only_neighbours(topology, links):
    weights = np.arange(8.0).reshape(4, 2)
    mesh, neurons = nn.plotsom(weights, nn.linkdist(topology(2, 2))).lines
    assert np.isnan(mesh.get_xdata()).sum() == links
    assert_array_equal(neurons.get_xydata(), weights)


def test_view_shrinks_its_text_only_in_small_axes():
    def size(inches):
        ax = plt.figure(figsize=(inches, inches)).add_subplot()
        return nn.view(nn.fitnet(3), ax=ax).texts[0].get_fontsize()

    assert size(12) == size(24)
    assert size(1) == pytest.approx(size(2) / 2)


def test_view_names_feedback_and_delays():
    net = nn.closeloop(nn.narxnet([1, 2], [1, 2, 3], 4))
    assert {"IW\nD 1,2", "LW D 1:3", "Layer 1\n4 tansig\n+ bias"} <= set(texts(nn.view(net)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nn.plotpv(np.ones((4, 2)), [0, 1]), "1, 2 or 3 elements"),
        (lambda: nn.plotpv(AND[0], [0, 1]), "4 vectors, but T is 1x2"),
        (lambda: nn.plotpc([1, 1], 0, 7), "an earlier call"),
        (lambda: nn.plotep(0, 0, 1), "Draw one first"),
        (lambda: nn.plotes([0, 1], [0, 1, 2], np.eye(2, 3)), "a row for each of the 3 biases"),
        (lambda: nn.plotregression([1, 2], "Train"), "Each set is its data"),
        (lambda: nn.plotconfusion(np.ones((99, 1)), np.ones((99, 1))), "each column one sample"),
        (lambda: nn.plotsompos(nn.selforgmap([2, 2])), "Train it"),
        (lambda: nn.plotchar([1, 0]), "35 value"),
    ],
)
def test_a_bad_call_says_why(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()

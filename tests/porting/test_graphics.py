from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from matplotlib.colors import to_hex
from numpy.testing import assert_array_equal

from nntoolbox.cli import main
from nntoolbox.language.messages import ToolboxWarning
from nntoolbox.matlab import annotation, gca, plot, set


def test_every_kind_of_chart_is_drawn(tmp_path, capsys):
    gallery = Path(__file__).parent / "gallery.m"
    assert main(["run", str(gallery), "--figures", str(tmp_path)]) == 0
    assert len(list(tmp_path.glob("*.png"))) == 6
    assert not capsys.readouterr().err


def test_a_plot_replaces_the_last_unless_held(run):
    run("plot(1); plot(2); hold on; plot(eye(2)); figure; hold on; plot(1); hold; plot(2)")
    assert [len(plt.figure(n).axes[0].lines) for n in plt.get_fignums()] == [3, 1]


def test_subplot_returns_to_its_tile_and_removes_those_it_covers(run):
    run("subplot(211); plot(1); subplot(212); plot(2); subplot(2,1,1); title('top'); subplot(224)")
    assert [(axes.get_title(), len(axes.lines)) for axes in plt.gcf().axes] == [("top", 1), ("", 0)]


def test_labels_land_on_their_own_bars_and_lines(run):
    run("bar([3 1 2]); set(gca, 'XTickLabel', {'a', 'b', 'c'});")
    labels = gca().get_xticklabels()
    assert [(t.get_position()[0], t.get_text()) for t in labels] == [(1, "a"), (2, "b"), (3, "c")]

    run("a = plot(1, 'r'); hold on; b = plot(2, 'g'); legend([b a], 'green', 'red', 0)")
    assert [to_hex(line.get_color()) for line in gca().get_legend().get_lines()] == [
        "#008000",
        "#ff0000",
    ]


def test_handles_are_shared_not_copied(run):
    found = run(
        "h = plot(1:3); kept = {h}; s.h = h; t = s; set(kept{1}, 'YData', [4 5 6]);"
        "y = get(t.h, 'YData'); axis([0 2 0 9]); v = axis; delete(findobj(gca, 'type', 'line'))"
    )
    assert_array_equal(found["y"], [[4, 5, 6]])
    assert_array_equal(found["v"], [[0, 2, 0, 9]])
    assert not gca().lines


def test_properties_are_set_and_read_with_a_dot(run):
    found = run(
        "ax = subplot(211); subplot(212); h = plot(1:3, 'Parent', ax); ax.XLim = [0 7];"
        "ax.Title.String = 'top'; kept = {h}; kept{1}.LineWidth = 4; limits = ax.XLim;"
    )
    top = plt.gcf().axes[0]
    assert (top.get_xlim(), top.get_title(), top.lines[0].get_linewidth()) == ((0, 7), "top", 4)
    assert_array_equal(found["limits"], [[0, 7]])


def test_names_of_properties_may_be_cut_short_and_colours_spelt_out(run):
    run("plot(1:3, 'red*', 'LineW', 3, 'markers', 9)")
    [line] = gca().lines
    found = to_hex(line.get_color()), line.get_marker(), line.get_lw(), line.get_markersize()
    assert found == ("#ff0000", "*", 3, 9)


def test_the_diagram_of_a_network_is_not_drawn_over(run):
    run("view(newp([0 1], 1)); hold on; plot(1:3)")
    assert [len(plt.figure(n).axes[0].get_children()) > 12 for n in plt.get_fignums()] == [
        False,
        True,
    ]


def test_a_property_that_we_lack_is_reported():
    with pytest.warns(ToolboxWarning, match="sparkle"):
        set(plot([1, 2]), "Sparkle", 1)


def test_a_decoration_that_we_lack_is_reported():
    with pytest.warns(ToolboxWarning, match="annotation"):
        annotation("arrow", [0, 1], [0, 1])


def test_scales_ticks_and_colours(run):
    found = run(
        "loglog(1:3); clf; semilogx(1:3); hold on; xline(2); kept = ishold; ylim([0 9]);"
        "yticks([1 2]); yticklabels({'a', 'b'}); figure; meshc(eye(3)); cla; figure;"
        "contourf(eye(3)); colormap(gray(3)); drawnow; g = gray(3); is = ishandle(gca);"
    )
    axes = plt.figure(1).axes[0]
    assert (axes.get_xscale(), axes.get_yscale(), axes.get_ylim()) == ("log", "linear", (0, 9))
    assert [label.get_text() for label in axes.get_yticklabels()] == ["a", "b"]
    assert (len(axes.lines), found["kept"], found["is_"]) == (2, True, True)
    assert not plt.figure(2).axes[0].collections
    assert plt.figure(3).axes[0].collections[0].cmap.N == 3
    assert found["g"][[0, 2]].tolist() == [[0, 0, 0], [1, 1, 1]]

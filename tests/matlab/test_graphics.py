"""What the graphics functions draw, read from matplotlib's artists or from the pixels.

Expected values are from MATLAB's documentation, from Octave 7.3, or worked on paper. Some rules,
such as those of held logarithmic axes and of `axis tight`, are recalled from MATLAB and unverified.
"""

import random

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import cell, newp, plotperform, struct
from nntoolbox import matlab as m
from nntoolbox.language.messages import ToolboxWarning
from nntoolbox.matlab.conversions import UnsupportedError
from nntoolbox.matlab.graphics.figures import collected
from nntoolbox.matlab.session import Session

NAN = np.nan
BLUE, ORANGE, YELLOW = (0, 0.447, 0.741), (0.85, 0.325, 0.098), (0.929, 0.694, 0.125)
RED, GREEN, BLACK, WHITE = (1, 0, 0), (0, 1, 0), (0, 0, 0), (1, 1, 1)
SLOPE = np.array([[0.0, 1, 2], [0, 1, 2]])  # Its height is x - 1.


@pytest.fixture(autouse=True)
def own_session(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Session().active():
        yield


def color_at(x, y):
    """The colour of the pixel at a point of the data."""
    axes = plt.gca()
    axes.figure.canvas.draw()
    pixels = np.asarray(axes.figure.canvas.buffer_rgba())
    across, up = axes.transData.transform((x, y)).astype(int)
    return pytest.approx(tuple(pixels[-1 - up, across, :3] / 255), abs=0.01)


def boxes():
    """The left, bottom, right and top of every polygon."""
    paths = [path for group in plt.gca().collections for path in group.get_paths()]
    return [path.get_extents().extents for path in paths]


def limits():
    return m.axis().ravel().tolist()


def legend_entries():
    [box] = [axes.get_legend() for axes in plt.gcf().axes if axes.get_legend()]
    colors = [getattr(h, "get_facecolor", None) or h.get_color for h in box.legend_handles]
    return [(t.get_text(), to_rgb(c())) for t, c in zip(box.get_texts(), colors, strict=True)]


def tick_labels(axis):
    axis.figure.canvas.draw()
    return [(tick.get_loc(), tick.label1.get_text()) for tick in axis.get_major_ticks()]


# Charts


@pytest.mark.parametrize(
    ("name", "arguments", "paths"),
    [
        ("plot", ([5, 7],), [[[1, 2], [5, 7]]]),
        ("plot", ([[1, 2], [3, 4]],), [[[1, 2], [1, 3]], [[1, 2], [2, 4]]]),
        ("plot", ([7, 8, 9], SLOPE), [[[7, 8, 9], [0, 1, 2]]] * 2),
        ("plot", ([1, 2], [3, 4], "r", [5, 6]), [[[1, 2], [3, 4]], [[1, 2], [5, 6]]]),
        ("plot", ([1, 2], 5), [[[1], [5]], [[2], [5]]]),
        ("plot", ([],), []),
        ("comet", ([1, 2], [3, 4]), [[[1, 2], [3, 4]]]),
        ("line", ([1, 2], [3, 4]), [[[1, 2], [3, 4]]]),
        ("line", ("XData", [1, 2], "YData", [3, 4]), [[[1, 2], [3, 4]]]),
        ("stairs", ([5, 7],), [[[1, 2, 2], [5, 5, 7]]]),
        ("stem", ([5, 7],), [[[1, 1, NAN, 2, 2, NAN], [0, 5, NAN, 0, 7, NAN]]]),
        ("errorbar", (2, 5, 1, 3), [[[2], [5]], [[2, 2, NAN], [4, 8, NAN]]]),
        ("polar", ([0, np.pi / 2], [1, 2]), [[[1, 0], [0, 2]]]),
        ("spy", ([[0, 1], [0, 1]],), [[[2, 2], [1, 2]]]),
        ("xline", (3,), [[[3, 3], [0, 1]]]),
        ("yline", (3, "--", "goal"), [[[0, 1], [3, 3]]]),
        ("gscatter", ([1, 2, 3], [4, 5, 6], [9, 8, 9]), [[[2], [5]], [[1, 3], [4, 6]]]),
        ("plotv", ([[3], [4]],), [[[0, 3], [0, 4]]]),
        ("plotvec", ([[1, 2], [3, 4]],), [[[1, 2], [3, 4]]]),
        ("plotpv", ([[1, 2], [3, 4]], [0, 1]), [[[1], [3]], [[2], [4]]]),
    ],
)
def test_lines_go_through_their_points(name, arguments, paths):
    getattr(m, name)(*arguments)
    assert len(plt.gca().lines) == len(paths)
    for line, path in zip(plt.gca().lines, paths, strict=True):
        assert_allclose(line.get_path().vertices.T, path, atol=1e-12)


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("bar", ([3, -1],), [[0.6, 0, 1.4, 3], [1.6, -1, 2.4, 0]]),
        ("bar", ([10, 20], [3, 1], 0.5, "r"), [[7.5, 0, 12.5, 3], [17.5, 0, 22.5, 1]]),
        ("barh", ([3, 1],), [[0, 0.6, 3, 1.4], [0, 1.6, 1, 2.4]]),
        (
            "bar",
            (1, [2, -1, 3], "stacked"),
            [[0.6, 0, 1.4, 2], [0.6, -1, 1.4, 0], [0.6, 2, 1.4, 5]],
        ),
        ("bar", (1, [2, 3], 1), [[5 / 7, 0, 1, 2], [1, 0, 9 / 7, 3]]),
        ("histogram", ([1, 1, 2],), [[0.5, 0, 1.5, 2], [1.5, 0, 2.5, 1]]),
        ("histogram", ([0, 1, 1, 4], 2), [[0, 0, 2, 3], [2, 0, 4, 1]]),
        (
            "histogram",
            ([1, 3], [0, 2, 6], "Normalization", "pdf"),
            [[0, 0, 2, 1 / 4], [2, 0, 6, 1 / 8]],
        ),
        ("area", ([[1, 2], [1, 3]],), [[1, 0, 2, 1], [1, 1, 2, 4]]),
        ("fill", ([0, 2, 2], [1, 1, 3], "g"), [[0, 1, 2, 3]]),
        ("patch", ([[0, 5], [1, 6], [1, 6]], [0, 0, 1], "g"), [[0, 0, 1, 1], [5, 0, 6, 1]]),
        ("rectangle", ("Position", [1, 2, 3, 4]), [[1, 2, 4, 6]]),
        ("pcolor", (SLOPE,), [[1, 1, 2, 2], [2, 1, 3, 2]]),
        ("pie", ([2, 2],), [[-1, -1, 0, 1], [0, -1, 1, 1]]),
        ("pie", ([0.25, 0.25],), [[-1, 0, 0, 1], [-1, -1, 0, 0]]),
    ],
)
def test_shapes_fill_their_boxes(name, arguments, expected):
    getattr(m, name)(*arguments)
    assert_allclose(boxes(), expected, atol=1e-3)


def test_hist_draws_only_as_a_statement():
    assert m.hist([0, 1, 1, 4], 2).tolist() == [[3, 1]]
    assert not plt.get_fignums()
    m.hist([0, 1, 1, 4], 2, nargout=0)
    m.set(m.findobj(m.gca(), "Type", "patch"), "FaceColor", "g")
    assert_allclose(boxes(), [[0, 0, 2, 3], [2, 0, 4, 1]])
    assert color_at(1, 2) == GREEN


def test_a_partial_pie_names_the_shares_as_given():
    m.pie([0.2, 0.3])
    assert [text.get_text() for text in plt.gca().texts] == ["20%", "30%"]


@pytest.mark.parametrize(
    ("name", "scales"),
    [("semilogx", ("log", "linear")), ("semilogy", ("linear", "log")), ("loglog", ("log", "log"))],
)
def test_logarithmic_axes_end_at_decades(name, scales):
    getattr(m, name)([20, 300], [20, 300])
    assert (plt.gca().get_xscale(), plt.gca().get_yscale()) == scales
    assert limits() == [end for s in scales for end in ([10, 1000] if s == "log" else [0, 300])]


def test_points_have_their_places_sizes_and_colours():
    m.scatter([1, 2, 3], [4, 5, 6], [400, 400, 900], [7, 8, 9], "filled")
    m.colormap(np.eye(3))
    m.axis([0, 4, 3, 7])
    assert [color_at(1, 4), color_at(2, 5)] == [RED, GREEN]
    assert plt.gca().collections[0].get_sizes().tolist() == [400, 400, 900]
    m.scatter([1, 2, 3], [4, 5, 6], 900, "r")
    assert color_at(2, 5) == WHITE


def test_lines_and_points_in_space():
    m.plot3([1, 2], [3, 4], [5, 6])
    assert_array_equal(plt.gca().lines[0].get_data_3d(), [[1, 2], [3, 4], [5, 6]])
    m.stem3(1, 2, 3)
    assert_array_equal(plt.gca().lines[0].get_data_3d(), [[1, 1, NAN], [2, 2, NAN], [0, 3, NAN]])
    m.scatter3([1, 2], [3, 4], [5, 6])
    assert_array_equal(plt.gca().collections[0].get_offsets(), [[1, 3], [2, 4]])
    assert limits() == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("name", ["surf", "surfc", "mesh", "meshc", "meshz", "waterfall"])
def test_a_surface_has_a_face_for_each_cell_coloured_by_height(name):
    getattr(m, name)(SLOPE)
    m.colormap([RED, GREEN])
    plt.gcf().canvas.draw()
    surface, *contours = plt.gca().collections
    colors = surface.get_facecolor() if name.startswith("surf") else surface.get_edgecolor()
    assert sorted(map(to_rgb, colors)) == [GREEN, RED]
    assert (len(contours), limits()) == (name.endswith("c"), [1, 3, 1, 2, 0, 2])


def test_from_above_the_highest_surface_shows():
    m.mesh(SLOPE, "FaceColor", "r")
    m.hold("on")
    m.mesh(2 - SLOPE, "FaceColor", "g")
    m.colorbar()
    m.view(2)
    assert plt.gca().child_axes[0].get_ylim() == (0, 2)
    assert [color_at(1.5, 1.5), color_at(2.5, 1.5)] == [GREEN, RED]


@pytest.mark.parametrize("name", ["contour", "contourf", "contour3"])
def test_contours_lie_at_their_levels(name):
    matrix, handle = getattr(m, name)(SLOPE, [0.5, 1.5], nargout=2)
    assert handle is plt.gca().collections[-1]
    assert handle.levels.tolist() == [0.5, 1.5]
    assert matrix[0].tolist() == [0.5, 1.5, 1.5, 1.5, 2.5, 2.5]
    assert (len(plt.gca().collections), plt.gca().name == "3d") == (
        1 + name.endswith("f"),
        name.endswith("3"),
    )


def test_a_count_of_contours_is_spread_between_the_extremes_and_labelled():
    m.clabel(m.contour(SLOPE, 3))
    assert [text.get_text() for text in plt.gca().texts] == ["0.5", "1", "1.5"]


def test_an_unscaled_arrow_ends_at_its_tip():
    m.quiver(1, 2, 3, 4, 0)
    assert plt.gca().lines[0].get_xydata()[:2].tolist() == [[1, 2], [4, 6]]


@pytest.mark.parametrize("name", ["fplot", "ezplot"])
def test_a_function_is_drawn_between_its_limits(name):
    getattr(m, name)(lambda x: x * x, [1, 3.3])
    x, y = plt.gca().lines[0].get_data()
    assert_allclose(y, x * x)
    assert limits()[:2] == [x[0], x[-1]] == [1, 3.3]


def test_ezplot_draws_where_a_function_of_two_is_zero():
    m.ezplot(lambda x, y: x * x + y * y - 4)
    assert_allclose(np.hypot(*plt.gca().collections[0].get_paths()[0].vertices.T), 2, atol=0.01)


def test_plotsom_joins_neighbours():
    m.plotsom([[1, 3], [2, 4]])
    assert [1, 2] in np.vstack([line.get_xydata() for line in plt.gca().lines]).tolist()


def test_a_box_plot_shows_quartiles_whiskers_and_outliers():
    m.boxplot([1, 2, 3, 4, 5, 30])
    heights = [set(y[~np.isnan(y)]) for y in (line.get_ydata() for line in plt.gca().lines)]
    assert heights == [{1, 2, 5}, {1, 5}, {2, 5}, {3.5}, {30}]


def test_lsline_fits_the_points():
    m.plot([0, 1, 2], [0, 3, 0], "o")
    m.lsline()
    assert_allclose(plt.gca().lines[1].get_xydata(), [[0, 1], [2, 1]])


def test_two_y_axes_share_their_x_and_a_legend():
    m.yyaxis("left")
    m.plot([0, 10], [0, 1])
    m.yyaxis("right")
    m.plot([0, 20], [0, 500])
    m.legend("a", "b")
    found = [(*axes.get_xlim(), *axes.get_ylim()) for axes in plt.gcf().axes]
    assert found == [(0, 20, 0, 1), (0, 20, 0, 500)]
    assert legend_entries() == [("a", BLUE), ("b", ORANGE)]


def test_the_second_axis_of_plotyy_goes_with_the_next_plot():
    m.plotyy([1, 2], [3, 4], [1, 2], [50, 60])
    assert [list(axes.lines[0].get_ydata()) for axes in plt.gcf().axes] == [[3, 4], [50, 60]]
    m.plot([1, 2])
    assert len(plt.gcf().axes) == 1


# Images, and the order of drawing


@pytest.mark.parametrize(
    ("name", "pixels"),
    [
        ("image", [[1], [2]]),
        ("image", np.array([[0], [1]], np.uint8)),
        ("imagesc", [[-5], [70]]),
        ("imshow", np.array([[[0, 0, 0]], [[255, 255, 255]]], np.uint8)),
        ("imshow", [[0], [1]]),
    ],
)
def test_an_image_has_its_first_row_at_the_top(name, pixels):
    m.colormap([BLACK, WHITE])
    getattr(m, name)(pixels)
    assert [color_at(1, 1), color_at(1, 2)] == [BLACK, WHITE]
    assert (plt.gca().get_ylim(), limits()) == ((2.5, 0.5), [0.5, 1.5, 0.5, 2.5])


def test_a_held_image_keeps_the_direction_of_y():
    m.hold("on")
    m.imagesc([[1], [2]])
    m.colormap([RED, GREEN])
    assert (plt.gca().get_ylim(), color_at(1, 1)) == ((0.5, 2.5), RED)
    m.caxis([-5, 1])
    assert color_at(1, 1) == GREEN


COVERS = {
    "line": lambda color: m.plot([0, 2], [1, 1], "Color", color, "LineWidth", 9),
    "bar": lambda color: m.bar(2, "FaceColor", color),
    "image": lambda color: m.image(np.array([[color]], float)),
    "scatter": lambda color: m.scatter(1, 1, 400, color, "filled"),
}


@pytest.mark.parametrize("first", COVERS)
@pytest.mark.parametrize("second", COVERS)
def test_what_is_drawn_later_covers_what_came_before(first, second):
    m.hold("on")
    earlier = COVERS[first](RED)
    COVERS[second](GREEN)
    m.set(earlier, "Tag", "drawn anew")
    assert color_at(1, 1) == GREEN


# What hold, cla and a new plot keep


def test_a_new_plot_resets_everything_but_the_position():
    m.axes("Position", [0.2, 0.2, 0.5, 0.5])
    m.semilogy([1, 10])
    m.title("old")
    m.legend("old")
    m.axis([0, 99, 1, 99], "equal", "ij", "off")
    m.plot([0, 10], [0, 10])
    axes = plt.gca()
    assert (axes.get_title(), axes.get_legend(), len(axes.lines)) == ("", None, 1)
    assert (axes.get_aspect(), axes.get_yscale(), axes.axison) == ("auto", "linear", True)
    assert (axes.get_xlim(), axes.get_ylim()) == ((0, 10), (0, 10))
    assert_allclose(axes.get_position().bounds, [0.2, 0.2, 0.5, 0.5])


def test_cla_keeps_the_properties_unless_told_to_reset():
    m.plot([1, 2])
    m.axis([0, 5, 0, 5])
    m.title("kept")
    m.hold("on")
    m.cla()
    m.plot([3, 2, 1])
    [line] = plt.gca().lines
    assert (limits(), plt.gca().get_title(), line.get_color()) == ([0, 5, 0, 5], "kept", BLUE)
    m.cla("reset")
    assert (limits(), plt.gca().get_title(), m.ishold()) == ([0, 1, 0, 1], "", False)


def test_handles_outlive_a_change_to_three_dimensions():
    axes = m.subplot(1, 2, 1)
    m.hold(axes, "on")
    line = m.plot([1, 2], [3, 4])
    m.title("kept")
    m.plot3(axes, 1, 3, 5)
    m.set(line, "Color", "r")
    m.zlim(axes, [0, 9])
    [solid] = plt.gcf().axes
    assert (solid.get_title(), solid.get_zlim()) == ("kept", (0, 9))
    assert solid.lines[0].get_color() == RED


def test_axes_that_are_named_do_not_become_current():
    top, bottom = m.subplot(211), m.subplot(212)
    m.plot(top, [1, 2])
    m.plot([1, 2], "Parent", top)
    assert (len(top.lines), len(bottom.lines), m.gca()) == (1, 0, bottom)


def test_subplot_returns_to_its_tile_and_removes_those_it_covers():
    top, bottom = m.subplot(211), m.subplot(212)
    assert m.subplot(2, 1, 1) is top
    corner = m.subplot(224)
    assert (plt.gcf().axes, m.ishandle(bottom)) == ([top, corner], False)
    assert_allclose(m.get(corner, "Position"), [[0.5703, 0.11, 0.3347, 0.3412]], atol=1e-4)


def test_figures_take_the_least_free_number():
    m.figure(2)
    m.figure("Name", "first")
    m.figure()
    m.close("first")
    m.close(7)
    assert plt.get_fignums() == [2, 3]


def test_the_pictures_of_the_toolbox_are_not_drawn_over(tmp_path):
    with collected(tmp_path, "lab"):
        m.view(newp([[0, 1]], 1))
        picture = plotperform(struct(epoch=[0, 1], perf=[1, 0.1]))
        m.plot([1, 2])
        assert m.gca() is not picture
        assert picture.get_yscale() == "log"
    assert sorted(file.name for file in tmp_path.iterdir()) == [f"lab_{n}.png" for n in (1, 2, 3)]


# Limits and ticks


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ([1, 10], [1, 10]),
        ([1, 100], [0, 100]),
        ([1, 101], [0, 120]),
        ([0, 2 * np.pi], [0, 7]),
        ([-0.99, 0.99], [-1, 1]),
        ([0, 0.1 * 3], [0, 0.3]),
        ([5, 5], [4, 6]),
        ([1, np.inf, 3, NAN], [1, 3]),
        ([NAN, NAN], [0, 1]),
    ],
)
def test_limits_are_rounded_out_to_ticks(data, expected):
    m.plot(data)
    assert m.ylim().tolist() == [expected] == [list(plt.gca().get_ylim())]


def test_limits_follow_the_data_until_they_are_set():
    line = m.plot([1, 2, 3])
    m.set(line, "YData", [10, 20, 30, 40])
    assert limits() == [1, 4, 10, 40]
    m.hold("on")
    m.delete(m.bar(100))
    assert limits() == [1, 4, 10, 40]
    m.ylim([0, np.inf])
    m.xlim("manual")
    m.set(line, "XData", [0, 9], "YData", [5, 77])
    assert limits() == [1, 4, 0, 77]
    m.axis("tight")
    assert limits() == [0, 9, 5, 77]
    m.axis("auto")
    assert limits() == [0, 9, 0, 80]


def test_limits_ascend_on_a_reversed_axis():
    m.set(m.gca(), "XDir", "reverse", "XLim", [2, 5])
    assert (plt.gca().get_xlim(), limits()[:2]) == ((5, 2), [2, 5])


def test_labels_land_on_their_own_bars_and_turn():
    m.bar([3, 1, 2])
    m.xticklabels(cell(["a", "b"]))
    m.xtickangle(45)
    m.yticks([0.5, 2])
    assert tick_labels(plt.gca().xaxis) == [(1, "a"), (2, "b"), (3, "a")]
    assert tick_labels(plt.gca().yaxis) == [(0.5, "0.5"), (2, "2")]
    assert {label.get_rotation() for label in plt.gca().get_xticklabels()} == {45}


def test_grid_box_and_proportions():
    m.plot([1, 2])
    m.grid()
    m.box("off")
    m.daspect([2, 1, 1])
    axes = plt.gca()
    assert axes.get_xgridlines()[0].get_visible()
    assert (axes.spines["top"].get_visible(), axes.get_aspect()) == (False, 2)


# Colours, legends and properties


def test_a_colour_letter_does_not_use_up_the_colour_order():
    m.plot(np.eye(2))
    m.hold("on")
    for style in ("g", "y", "black", "-"):
        m.plot([1, 2], style)
    found = [line.get_color() for line in plt.gca().lines]
    assert found == [BLUE, ORANGE, GREEN, (1, 1, 0), BLACK, YELLOW]


def test_colour_maps_are_octaves():
    assert_allclose(m.jet(4), [[0, 0.5, 1], [0.5, 1, 0.5], [1, 0.5, 0], [0.5, 0, 0]])
    assert_allclose(m.hot(8)[[0, 3, 6]], [[1 / 3, 0, 0], [1, 1 / 3, 0], [1, 1, 0.5]])
    assert_allclose(m.hsv(3), np.eye(3))
    assert_allclose(m.gray(3)[:, 0], [0, 0.5, 1])


def test_a_colour_bar_follows_the_scale():
    m.imagesc(SLOPE)
    scale = m.colorbar()
    m.caxis([-1, 7])
    m.set(m.get(scale, "Label"), "String", "depth")
    assert (scale.get_ylim(), scale.get_ylabel()) == ((-1, 7), "depth")


def test_a_legend_lists_charts_in_the_order_they_were_made():
    m.hold("on")
    line, bars = m.plot([1, 2], "r"), m.bar([2, 1], "g")
    m.plot([1, 1], "HandleVisibility", "off")
    stems = m.stem([1, 2], "k")
    m.legend("line", "bars", "stems", "Location", "NW")
    assert legend_entries() == [("line", RED), ("bars", GREEN), ("stems", BLACK)]
    m.legend([stems, line, bars], cell(["s", "l", "b"]))
    m.set(line, "Color", "w")
    m.delete(bars)
    m.plot([2, 2], "g", "DisplayName", "late")
    assert legend_entries() == [("s", BLACK), ("l", WHITE), ("late", GREEN)]


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("plot", ([1, 2], "ms--"), {"Color": [[1, 0, 1]], "Marker": "square", "LineStyle": "--"}),
        ("plot", ([1, 2], "red*", "LineW", 3), {"LineStyle": "none", "LineWidth": 3}),
        ("plot", ([5, 6],), {"XData": [[1, 2]], "LineWidth": 0.5, "MarkerFaceColor": "none"}),
        ("stem", ([5, 6], "*"), {"YData": [[5, 6]], "LineStyle": "-", "Type": "stem"}),
        ("bar", ([5, 6], "r"), {"FaceColor": [RED], "BarWidth": 0.8, "YData": [[5, 6]]}),
        ("fill", ([0, 1, 1], [0, 0, 1], "b"), {"XData": [[0], [1], [1]]}),
        ("histogram", ([1, 1, 2],), {"Values": [[2, 1]], "NumBins": 2}),
        ("imagesc", (SLOPE,), {"CData": SLOPE, "XData": [[1, 3]]}),
        ("text", (1, 2, "a_b"), {"String": "a_b", "Position": [[1, 2, 0]], "FontSize": 10}),
        ("ylabel", ("a",), {"Rotation": 90, "FontSize": 11}),
        ("axes", ("YLim", [0, 2], "YTick", [1, 2]), {"YTick": [[1, 2]], "YLimMode": "manual"}),
    ],
)
def test_get_gives_matlabs_values(name, arguments, expected):
    handle = getattr(m, name)(*arguments)
    for key, value in expected.items():
        assert_array_equal(m.get(handle, key), value, err_msg=key)


def test_children_and_findobj_list_the_newest_first():
    first, second = m.plot(np.eye(2)).ravel()
    words = m.text(1, 1, "a")
    m.set(second, "Color", "r")
    assert m.get(m.gca(), "Children").ravel().tolist() == [words, second, first]
    assert m.findobj("Type", "line").ravel().tolist() == [second, first]
    assert m.findobj(m.gca(), "Color", [1, 0, 0]) is second


def test_defaults_hold_for_later_plots():
    m.set(m.groot(), "DefaultLineLineWidth", 3, "defaultAxesFontSize", 20)
    assert m.plot([1, 2]).get_linewidth() == 3
    assert m.xlabel("x").get_fontsize() == 22


def test_a_property_that_we_lack_warns_when_set_and_fails_when_read():
    line = m.plot([1, 2])
    with pytest.warns(ToolboxWarning, match="(?i)sparkle"):
        m.set(line, "Sparkle", 1)
    with pytest.raises(UnsupportedError, match="sparkle"):
        m.get(line, "Sparkle")


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("plot", ([1, 2], [1, 2, 3]), "1x2 and 1x3"),
        ("plot", ([1, 2], "q-"), "'q-' is not a line style"),
        ("plot", ([1, 2], "Color", [0, 0, 255]), "from 0 to 1"),
        ("xlim", ([2, 1],), "two increasing"),
        ("surf", ([1, 2], [1, 2], SLOPE), "do not fit Z"),
        ("scatter", ([1, 2], [1, 2], [1, 2, 3]), "one for each point"),
        ("set", (5, "Color", "r"), "handle is invalid"),
    ],
)
def test_bad_arguments_are_explained_and_leave_a_figure_that_can_be_saved(name, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(m, name)(*arguments)
    m.saveas(m.gcf(), "after.png")


# Text


@pytest.mark.parametrize(
    ("words", "interpreter", "expected"),
    [
        (r"\alpha \leq 5$", "tex", r"α ≤ 5\$"),
        ("R^2x", "tex", r"R$^{\mathdefault{{2}}}$x"),
        ("x_{ab}", "tex", r"x$_{\mathdefault{{a}}\mathdefault{{b}}}$"),
        ("x_1^2", "tex", r"x$_{\mathdefault{{1}}}^{\mathdefault{{2}}}$"),
        (r"a\_b", "tex", "a_b"),
        (r"C:\data_{1", "tex", r"C:\data_{1"),
        ("a_b $c$", "none", r"a_b \$c\$"),
        (r"$$\hat{y}$$ in \%", "latex", r"$\hat{y}$ in %"),
        (cell(["a", 2]), "tex", "a\n2"),
    ],
)
def test_labels_are_typeset(words, interpreter, expected):
    assert m.title(words, "Interpreter", interpreter).get_text() == expected


@pytest.mark.filterwarnings("ignore:The LaTeX")
@pytest.mark.parametrize("interpreter", ["tex", "latex", "none"])
def test_no_text_stops_a_figure_from_being_drawn(interpreter):
    pieces = [*"a1 _^{}$$%#&'\\-", r"\alpha", r"\it", r"\frac", "\n"]
    chance = random.Random(0)
    for _ in range(150):
        words = "".join(chance.choices(pieces, k=5))
        assert m.title(words, "Interpreter", interpreter).get_window_extent().width >= 0


def test_titles_stack_over_the_axes():
    axes = m.gca()
    texts = [m.sgtitle("all"), m.title("main"), m.subtitle("sub")]
    axes.figure.tight_layout()
    whole, main, sub = (text.get_window_extent() for text in texts)
    assert whole.y0 >= main.y1 > main.y0 >= sub.y1 > sub.y0 >= axes.bbox.y1


def test_text_is_written_at_each_point():
    m.text([1, 2], [3, 4], cell(["a", "b"]))
    found = [(*text.get_position(), text.get_text()) for text in plt.gca().texts]
    assert found == [(1, 3, "a"), (2, 4, "b")]


def test_annotations_are_placed_in_fractions_of_the_figure():
    m.annotation("textarrow", [0.25, 0.75], [0.5, 0.5], "String", "here")
    figure = plt.gcf()
    span = figure.artists[0].get_window_extent().intervalx / figure.bbox.width
    assert_allclose(span, [0.25, 0.75], atol=0.01)
    assert (figure.texts[0].get_text(), figure.texts[0].get_position()) == ("here", (0.25, 0.5))


# Files


def test_a_scripts_own_print_is_the_picture_that_is_collected(tmp_path):
    with collected(tmp_path, "lab"):
        for tile in (211, 212):
            m.subplot(tile)
            m.plot([1, 2])
            m.title("a title")
            m.xlabel("a label")
        m.print("-dpng", "own")
    assert_array_equal(plt.imread("own.png"), plt.imread("lab_1.png"))


def test_the_resolution_sets_the_size_of_the_picture():
    m.figure("Units", "inches", "Position", [0, 0, 4, 3])
    m.plot([1, 2])
    m.print(m.gcf(), "-r200", "-dpng", "whole")
    m.exportgraphics(m.gca(), "cropped.png", "Resolution", 200)
    assert plt.imread("whole.png").shape[:2] == (600, 800)
    height, width = plt.imread("cropped.png").shape[:2]
    assert 500 < height < 600
    assert 700 < width < 800


def test_a_format_that_we_lack_is_written_as_png(tmp_path):
    m.plot([1, 2])
    m.saveas(m.gcf(), "a", "epsc")
    with pytest.warns(ToolboxWarning, match="b.fig.png"):
        m.savefig("b")
    assert (tmp_path / "a.eps").read_bytes().startswith(b"%!PS")
    assert (tmp_path / "b.fig.png").read_bytes().startswith(b"\x89PNG")

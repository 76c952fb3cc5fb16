import itertools
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from numpy.testing import assert_allclose

from nntoolbox import rand, rng
from nntoolbox.lessons import descent, explore, neuron, overfitting, perceptron_rule, race
from nntoolbox.lessons.sliders import STOPS

each_lesson = pytest.mark.parametrize("lesson", STOPS, ids=lambda lesson: lesson.__name__)


def titles(figure):
    return [ax.get_title() for ax in figure.axes]


def test_the_notebook_runs_and_shows_five_pictures():
    notebook = nbformat.read(Path(__file__).parents[1] / "demos" / "lessons.ipynb", 4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    NotebookClient(notebook, timeout=120).execute()

    kinds = [output.output_type for cell in notebook.cells for output in cell.get("outputs", [])]
    assert kinds.count("execute_result") == 5
    [widgets] = notebook.metadata.widgets.values()
    pictures = [each for each in widgets["state"].values() if each["model_name"] == "ImageModel"]
    assert [each["buffers"][0]["data"][:5] for each in pictures] == ["iVBOR"] * 5  # A PNG.


@each_lesson
def test_every_control_changes_the_picture(lesson):
    controls, picture = explore(lesson).children
    for control in controls.children:
        before, control.index = picture.value, control.index - 1 if control.index else 1
        assert picture.value != before, control.description


@each_lesson
def test_the_ends_of_the_sliders_are_quiet_and_leave_the_random_numbers_alone(lesson, capsys):
    rng(0)
    ends = [(first, last) for first, *_, last in STOPS[lesson].values()]
    for values in itertools.product(*ends):
        lesson(**dict(zip(STOPS[lesson], values, strict=True)))
    assert capsys.readouterr() == ("", "")
    assert_allclose(rand(), 0.8147, atol=5e-5)


def test_the_neuron_counts_the_points_on_the_wrong_side():
    # p1 + p2 = 0.5 splits the classes. p1 = 0.5 puts (1, -1) and (0, 1) on the wrong sides.
    assert titles(neuron(-1, -1, 0.5))[0].startswith("8 of 8")
    assert titles(neuron(1, 0, -0.5))[0].startswith("2 of 8")


@pytest.mark.parametrize("transfer", ["hardlim", "logsig", "tansig", "purelin"])
def test_the_neuron_shows_its_whole_curve(transfer):
    ax = neuron(transfer=transfer).axes[1]
    (low, high), curve = ax.get_ylim(), ax.lines[0].get_ydata()
    assert low < curve.min() < curve.max() < high


def test_the_perceptron_rests_only_if_a_line_can_split_the_classes():
    def wrong(classes):
        return perceptron_rule(40, classes).axes[1].lines[0].get_ydata()

    assert not wrong("separable")[-8:].any()
    assert wrong("inseparable").all()


def test_descent_takes_the_step_worked_by_hand():
    # From (-0.5, -1.5), e = [2.5, 4, 5.5, 7]: mean(e p) = 9 and mean(e) = 4.75.
    path = descent(lr=0.1, epochs=1).axes[0].lines[-1].get_xydata()
    assert_allclose(path, [[-0.5, -1.5], [-0.5 + 1.8, -1.5 + 0.95]])


@pytest.mark.parametrize("mc", [0, 0.3])
def test_descent_is_stable_up_to_the_rate_that_it_names(mc):
    limit = 2 * (1 + mc) / (1 - mc) / (4.5 + np.sqrt(15.25))  # The Hessian is [7 3; 3 2].
    for share in 0.95, 1.05:
        figure = descent(share * limit, mc, 60)
        errors = figure.axes[1].lines[0].get_ydata()
        assert titles(figure)[0].endswith(f"{limit:.3f}")
        assert (errors[-1] < errors[0]) == (share < 1)


def test_a_penalty_trades_training_error_for_test_error():
    def errors(penalty):
        words = titles(overfitting(20, 0.3, penalty))[1].split()
        return float(words[1]), float(words[4])

    (free_fit, free_test), (held_fit, held_test) = errors(0), errors(0.01)
    assert free_fit == 0  # 61 weights can pass through 20 points.
    assert free_fit < held_fit < 0.3**2 < held_test < free_test


def test_the_race_has_one_start_and_six_paths():
    curves = [line.get_ydata() for line in race().axes[0].lines]
    assert_allclose([curve[0] for curve in curves], curves[0][0])
    assert len({curve[-1] for curve in curves}) == 6


def test_explore_refuses_a_figure():
    with pytest.raises(TypeError, match=r"explore\(neuron\)"):
        explore(neuron())

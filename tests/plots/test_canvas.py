"""Where plots land, and what every plot does with bad input."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import nntoolbox as nn

RECORD = nn.struct(epoch=[0, 1, 2], perf=[4, 2, 1], gradient=[3, 2, 1], mu=[1, 0.1, 0.01])
P, T, Y = [[0, 0, 1, 1], [0, 1, 0, 1]], [0, 0, 1, 1], [0.1, 0.7, 0.8, 0.9]


def som():
    return nn.newsom([[0, 1], [0, 1]], [2, 3])


PLOTS = {
    "plot": lambda: (T, Y),
    "plotperf": lambda: (RECORD,),
    "plotperform": lambda: (RECORD,),
    "plottrainstate": lambda: (RECORD,),
    "ploterr": lambda: (Y,),
    "plotpv": lambda: (P, T),
    "plotpc": lambda: ([1, 1], -1),
    "plotes": lambda: ([0, 1], [0, 1, 2], np.eye(3, 2)),
    "plotv": lambda: (P,),
    "plotvec": lambda: (P, T),
    "plotchar": lambda: (np.ones(35),),
    "postreg": lambda: (Y, T),
    "plotregression": lambda: (T, Y),
    "plotfit": lambda: (nn.newlind(T, Y), T, Y),
    "ploterrhist": lambda: (Y,),
    "plotconfusion": lambda: (T, Y),
    "plotroc": lambda: (T, Y),
    "hintonw": lambda: (P,),
    "hintonwb": lambda: (P, [1, -1]),
    "plotsom": lambda: (nn.hextop(2, 2),),
    "plotsompos": lambda: (som(), P),
    "plotsomhits": lambda: (som(), P),
    "plotsomnd": lambda: (som(),),
    "plotsomtop": lambda: (som(),),
    "view": lambda: (som(),),
}


@pytest.mark.parametrize("name", PLOTS)
def test_every_plot_draws_where_ax_says_and_renders(name):
    figure = plt.figure(figsize=(3, 3), dpi=30)
    ax = figure.add_subplot()
    other = plt.figure()
    getattr(nn, name)(*PLOTS[name](), ax=ax)
    figure.canvas.draw()
    assert all(each.has_data() for each in figure.axes)
    assert not other.axes
    assert len(plt.get_fignums()) == 2


@pytest.mark.parametrize("name", PLOTS)
def test_a_refused_call_opens_no_figure(name):
    args = PLOTS[name]()
    for k in range(len(args)):
        with pytest.raises((TypeError, ValueError)):
            getattr(nn, name)(*args[:k], {1, 2}, *args[k + 1 :])
    with pytest.raises(TypeError, match="ax must be matplotlib axes"):
        getattr(nn, name)(*args, ax=1)
    assert not plt.get_fignums()


def test_a_picture_takes_blank_axes_but_never_draws_over_a_plot():
    left = plt.subplot(1, 2, 1)
    assert nn.plotperform(RECORD) is left
    assert nn.hintonw(P).figure is not left.figure
    assert nn.plotpv(P, T).figure.number == 3


def test_layers_share_the_current_axes():
    [line] = nn.plot(T, Y)
    assert nn.plotpv(P, T) is nn.plotpc([1, 1], -1)[0].axes is line.axes


def test_panels_go_into_a_list_of_axes():
    _, axes = plt.subplots(2)
    assert nn.plotroc(T, Y, "a", T, Y, "b", ax=axes) == list(axes)
    with pytest.raises(ValueError, match="1 panel"):
        nn.plotroc(T, Y, ax=axes)


def test_axes_that_were_replaced_are_refused():
    flat = plt.gca()
    solid = nn.plotpv(np.eye(3), [0, 1, 1], ax=flat)
    assert nn.plotpc([1, 1, 1], -1, ax=solid)[0].axes is solid
    with pytest.raises(ValueError, match="axes that it returned"):
        nn.plotpc([1, 1, 1], -1, ax=flat)


def test_names_are_shown_as_text():
    name = r"_$\nosuchcommand$"
    ax = nn.ploterrhist(Y, name)
    ax.figure.canvas.draw()
    assert ax.get_legend().get_texts()[0].get_text() == name
    [ax] = nn.plotregression(T, Y, name)
    ax.figure.canvas.draw()
    assert ax.set_xlabel("$x_1$").get_parse_math(), "the user's own labels lost their formulas"

"""What the plots of series, maps and weights show."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import nntoolbox as nn
from nntoolbox.language.messages import ToolboxWarning


def test_plotresponse_shows_the_chosen_row_and_sequence():
    t, y = nn.nndata(2, 3, 6), nn.nndata(2, 3, 6)
    above, below = nn.plotresponse(t, "Test", y, "outputIndex", 2, "sampleIndex", 3)
    assert_allclose(above.lines[0].get_ydata(), [step[1, 2] for step in y])
    assert_allclose(below.lines[-1].get_ydata(), [step[1, 2] for step in nn.gsubtract(t, y)])


def test_the_limits_hold_nineteen_in_twenty_bars_of_noise():
    ax = nn.ploterrcorr(np.tile([3, -3], 200))
    assert_allclose(ax.lines[1].get_ydata(), 1.96 * 9 / np.sqrt(400))
    assert_allclose([bar.get_height() for bar in ax.patches], 9 * (-1.0) ** np.arange(41))


def test_an_error_that_follows_the_input_shows_at_its_lag():
    x = nn.randn(1, 300)
    bars = nn.plotinerrcorr(x, np.roll(x, 3)).patches
    assert max(bars, key=lambda bar: bar.get_height()).get_center()[0] == pytest.approx(3)


def test_a_map_shows_each_connection_and_each_plane():
    net = nn.configure(nn.selforgmap([3, 2], 100, 3, "gridtop"), nn.rand(2, 9))
    assert np.isnan(nn.plotsomnc(net).lines[0].get_xdata()).sum() == 7
    assert_allclose([ax.collections[0].get_array() for ax in nn.plotsomplanes(net)], net.IW[1, 1].T)


def test_plotwb_draws_every_weight_to_one_scale():
    axes = nn.plotwb(nn.setx(nn.newlin([[0, 1]], 1), [4, 1]))
    widths = [np.ptp(ax.collections[0].get_paths()[0].vertices[:, 0]) for ax in axes]
    assert_allclose(widths[0], 2 * widths[1])


def test_plotbr_shows_the_record_up_to_an_epoch():
    net = nn.fitnet(2, "trainbr")
    net.trainParam.epochs = 5
    [_, tr] = nn.train(net, nn.rand(1, 20), nn.rand(1, 20))
    assert_allclose(nn.plotbr(tr, "Noise", 3)[2].lines[0].get_ydata(), tr.gamk[:4])


def test_plotfit_of_several_inputs_warns_and_goes_on():
    with pytest.warns(ToolboxWarning, match="one input element"):
        ax = nn.plotfit(nn.newp([[0, 1], [0, 1]], 1), np.eye(2), [0, 1])
    assert "plotregression" in ax.texts[0].get_text()
    assert nn.ploterrhist([1, 2]) is not ax

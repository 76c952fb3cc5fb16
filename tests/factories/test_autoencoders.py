"""Autoencoders, against the formula of their loss and the arithmetic of their layers."""

import runpy

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn


@pytest.fixture
def x():
    return 3 + 5 * nn.rand(4, 30)


def test_the_record_and_the_gradient_are_those_of_the_sparse_loss(x, either_mode):
    options = {
        "L2WeightRegularization": 0.1,
        "SparsityRegularization": 2,
        "SparsityProportion": 0.2,
    }
    net = nn.network(nn.trainAutoencoder(x, 3, MaxEpochs=3, **options))

    def loss(wb):
        moved = nn.setwb(net, wb)
        mean = nn.logsig(moved.IW[1, 1] @ nn.mapminmax(x, 0, 1) + moved.b[1]).mean(axis=1)
        divergence = np.sum(0.2 * np.log(0.2 / mean) + 0.8 * np.log(0.8 / (1 - mean)))
        decay = 0.1 / 2 * (nn.sumsqr(moved.IW[1, 1]) + nn.sumsqr(moved.LW[2, 1]))
        return nn.sumsqr(x - moved(x)) / 30 + decay + 2 * divergence, 2 * divergence

    wb, steps = nn.getwb(net).ravel(), 1e-6 * np.eye(net.numWeightElements)
    total, sparse = loss(wb)
    assert_allclose(nn.train(net, x, x, nargout=2)[1].perf[0], total)
    assert_allclose(nn.msesparse(net, x, net(x)), total - sparse)
    downhill = [[(loss(wb - step)[0] - loss(wb + step)[0]) / 2e-6] for step in steps]
    assert_allclose(nn.defaultderiv("dperf_dwb", net, x, x), downhill, atol=1e-6)


@pytest.mark.parametrize("size", [1e-6, 1, 1e6])
def test_the_irises_are_reproduced_in_any_unit(size):
    x = size * nn.iris_dataset()
    autoenc = nn.trainAutoencoder(x, 6, "maxepochs", 200)
    assert nn.mse(x - nn.predict(autoenc, x)) < 0.3 * x.var(axis=1).mean()


def test_encode_and_decode_are_the_two_layers(x):
    autoenc = nn.trainAutoencoder(x, 2, MaxEpochs=5, DecoderTransferFunction="purelin")
    [scaled, ps] = nn.mapminmax(x, 0, 1)
    z = nn.logsig(autoenc.EncoderWeights @ scaled + autoenc.EncoderBiases)
    y = nn.mapminmax.reverse(autoenc.DecoderWeights @ z + autoenc.DecoderBiases, ps)
    assert_allclose(nn.encode(autoenc, x), z)
    assert_allclose([nn.decode(autoenc, z), nn.predict(autoenc, x)], [y, y])


def test_images_go_in_and_come_out_column_by_column():
    images = nn.cell([nn.rand(2, 3) for _ in range(5)])
    autoenc = nn.trainAutoencoder(images, 2, MaxEpochs=5)
    columns = np.column_stack([image.ravel(order="F") for image in images])
    expected = nn.predict(autoenc, columns)[:, 3].reshape((2, 3), order="F")
    assert_allclose(nn.predict(autoenc, images)[4], expected)
    assert_allclose(nn.decode(autoenc, nn.encode(autoenc, images))[4], expected)
    tile = nn.plotWeights(autoenc).images[0].get_array()[:, :3]
    first = autoenc.EncoderWeights[0]
    assert_allclose(tile, first.reshape((2, 3), order="F") / abs(first).max())


def test_a_stack_is_its_parts_in_a_row_and_can_be_tuned():
    [x, t] = nn.wine_dataset()
    first = nn.trainAutoencoder(x, 8, MaxEpochs=30)
    second = nn.trainAutoencoder(nn.encode(first, x), 5, MaxEpochs=30, SparsityRegularization=0)
    features = nn.encode(second, nn.encode(first, x))
    top = nn.trainSoftmaxLayer(features, t, "MaxEpochs", 200)
    deep = nn.stack(first, second, top)
    assert_allclose(deep(x), top(features), atol=1e-9)
    assert_allclose(nn.stack(first, second)(x), features, atol=1e-12)
    assert nn.confusion(t, nn.train(deep, x, t)(x)) < 0.02
    with pytest.raises(ValueError, match="gives 8 feature"):
        nn.stack(first, top)


def test_an_autoencoder_is_saved_and_exported(tmp_path):
    images = nn.cell([nn.rand(2, 3) for _ in range(5)])
    autoenc, x = nn.trainAutoencoder(images, 2, MaxEpochs=5), nn.rand(6, 3)
    nn.save(tmp_path / "kept", all=nn.cell([autoenc]))
    again = nn.load(tmp_path / "kept").all[1]
    assert (repr(again), again.TrainingParameters.MaxEpochs) == (repr(autoenc), 5)
    assert_array_equal(nn.predict(again, images)[2], nn.predict(autoenc, images)[2])
    nn.genFunction(autoenc, tmp_path / "rebuilt")
    assert_allclose(runpy.run_path(tmp_path / "rebuilt.py")["rebuilt"](x), nn.predict(autoenc, x))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("MaxEpoch", 3), "Did you mean 'MaxEpochs'"),
        (("EncoderTransferFunction", "tansig"), "logsig, satlin"),
        (("SparsityProportion", 1), "above 0 and below 1"),
    ],
)
def test_a_bad_option_is_named(x, options, message):
    with pytest.raises(ValueError, match=message):
        nn.trainAutoencoder(x, 2, *options)

"""The random streams, against numbers that MATLAB printed or saved."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import rand, randi, randn, randperm, rng, size, struct
from nntoolbox.language.random.legacy import STEPS
from nntoolbox.language.random.streams import restart_streams
from nntoolbox.language.random.twister import EDGES

# The function, its generator ('rng' for the shared twister), the seed, and values by draw number.
# A value is text so that its digits say how closely it is known.
PUBLISHED = [
    (rand, "seed", 0, {1: "0.21895918632809036 0.0470"}),
    (rand, "seed", 5, {1: "0.564544678928584 0.302418752714255 0.751976868487884"}),
    (rand, "seed", 32768, {1: "0.256454467892858 0.230241875271426 0.675197686848788"}),
    (rand, "seed", 100000, {1: "0.15001738683787053 0.34222058408997047 0.7013568001339943"}),
    (randn, "seed", 0, {1: "1.1649535105006568 0.62683908263243138"}),
    (randn, "seed", 1, {1: "0.97944887909532974 -0.26561126812383568"}),
    (randn, "seed", 100000, {1: "-0.9372026237341117 1.0492713392862567 -0.4623636445857088"}),
    (randn, "seed", 100000, {400: "-0.9328825068408746", 20000: "-0.35765270115617165"}),
    (randn, "seed", 192736547, {1: "-1.298662280869042 -0.199298812698122 0.914022474216550"}),
    (rand, "state", 0, {1: "0.95012928514718 0.2311 0.6068", 126: "0.9708449392556234"}),
    (rand, "state", 0, {1000: "0.9582142929074068", 5000: "0.22290608474165252"}),
    (rand, "state", 1, {1: "0.9527821496566151 0.7040621667749977 0.9538774735922314"}),
    (randn, "state", 0, {1: "-0.4325648115282207 -1.665584378238097 0.12533230647483068"}),
    (randn, "state", 0, {53: "0.5077407853419855", 59: "-0.019510669530289293"}),
    (randn, "state", 0, {180: "-0.36787356674063804", 200: "-1.11620875778561"}),
    (randn, "state", 0, {14312: "-2.7893696393208094", 14638: "3.193468505826245"}),
    (randn, "state", 0, {14668: "0.22159629796062266"}),
    (randn, "state", 1, {1: "0.8643973182492578 0.09420261085828095 -0.8519092245087742"}),
    (rand, "rng", 0, {1: "0.814723686393179 0.905791937075619 0.126986816293506"}),
    (rand, "rng", 1, {1: "0.417022004702574 0.720324493442158 0.000114374817345"}),
    (rand, "twister", 1337, {1: "0.262024675015582 0.158683972154466 0.278126519494360"}),
    (rand, "twister", 0, {1: "0.548813503927325 0.715189366372419"}),
    (randn, "rng", 0, {1: "0.537667139546100 1.833885014595086 -2.258846861003648"}),
    (randn, "rng", 0, {52: "0.0774", 122: "0.825218894228491"}),
    (randn, "rng", 0, {4995: "-3.742181900306293", 5797: "-3.722211247178793"}),
    (randn, "rng", 1, {1: "-0.649013765191241 1.181166041965532 -0.758453297283692"}),
    (randn, "rng", 42, {1: "-0.53824389372926962 0.86723215762957329 0.97598646347253948"}),
    (randn, "rng", 123456789, {1: "0.2265 0.0256107 0.0376636 0.364848 -1.05838"}),
]
GENERATORS = sorted({row[:2] for row in PUBLISHED}, key=lambda row: (row[0].__name__, row[1]))


def seed(function, generator, number):
    rng(number) if generator == "rng" else function(generator, number)


@pytest.mark.parametrize(("function", "generator", "number", "expected"), PUBLISHED)
def test_draws_are_matlabs(function, generator, number, expected):
    seed(function, generator, number)
    draws = function(1, max(expected) + 4)[0]
    for first, values in expected.items():
        for draw, text in enumerate(values.split(), first):
            digits = len(text.partition(".")[2])
            floor = 1e-13 if function is randn else 0
            assert abs(draws[draw - 1] - float(text)) <= max(0.51 * 10.0**-digits, floor)


@pytest.mark.parametrize(("function", "generator"), GENERATORS)
def test_a_stream_is_the_same_however_it_is_cut_into_calls(function, generator):
    seed(function, generator, 0)
    whole, next_uniform = function(1, 45000)[0], rand()
    rng("default")
    seed(function, generator, 0)
    parts = [[function() for _ in range(6000)], function(1, 20000)[0]]
    parts += [function(1, count)[0] for count in [0, 1, 13, 86] * 190]
    assert_array_equal(np.concatenate(parts), whole)
    assert rand() == next_uniform


@pytest.mark.parametrize(("function", "generator"), GENERATORS)
@pytest.mark.parametrize("used", [0, 7, 512, 700])
def test_saved_settings_resume_the_stream(function, generator, used):
    seed(function, generator, 3)
    function(1, used)
    settings = rng()
    state = None if generator == "rng" else function(generator)
    expected = [function(1, 600), rand(1, 3), randn(1, 3)]
    rng(9, "v4")
    rng(settings)
    assert_array_equal(np.hstack([function(1, 600), rand(1, 3), randn(1, 3)]), np.hstack(expected))
    if state is not None:
        function(generator, state)
        assert_array_equal(function(1, 600), expected[0])


def test_the_seed_query_gives_matlabs_number_and_switches_nothing():
    rand("seed")
    assert rand() == pytest.approx(0.814723686393179)
    rand("seed", 36)
    rand(1, 49)
    assert rand("seed") == 1363919953


def test_the_tables_have_their_published_entries():
    assert_allclose(EDGES[[1, 128, 256]], [0.215241895984875, 1.53534257144151, 3.91075795952492])
    assert STEPS[[0, 31, 60, 61, 64]].tolist() == [
        *[0.3409450, 1.5100122, 2.6713916],
        *[2.7769942] * 2,
    ]
    assert (rand("state")[[0, 31], 0] * 2**53).tolist() == [7476931476937573, 8745944789031452]


def test_ten_thousand_normals_fill_the_histogram_of_the_manual():
    counts = (
        "2 2 1 6 7 17 29 57 86 133 193 271 331 421 540 613 730 748 776 806 824 721 623 503 446 "
        "326 234 191 132 78 65 33 26 11 8 5 5"
    )
    found, _ = np.histogram(randn(10000, 1), np.linspace(-3.8, 3.6, 38))
    assert found.tolist() == [int(count) for count in counts.split()]


def test_the_euler_maruyama_example_ends_with_highams_error():
    randn("state", 100)
    dw = np.sqrt(1 / 256) * randn(1, 256)
    steps = 1 + 2 * 4 / 256 + dw.reshape(64, 4).sum(axis=1)
    assert abs(steps.prod() - np.exp(1.5 + dw.sum())) == pytest.approx(0.6907, abs=5e-5)


def test_randperm_and_randi_are_matlabs():
    assert randperm(8).tolist() == [6, 3, 7, 8, 5, 1, 2, 4]
    rand("seed", 1)
    assert randperm(5).tolist() == [4, 3, 5, 2, 1]
    rng("default")
    assert randi(10, 1, 5).tolist() == [[9, 10, 2, 10, 7]]
    rng("default")
    assert randi([-5, 5], 10, 1).T.tolist() == [[3, 4, -4, 5, 1, -4, -2, 1, 5, 5]]
    rng("default")
    assert [randi(10), randi([1, 10])] == [9, 10]


def test_randperm_of_k_chooses_evenly_without_repeats():
    choices = np.array([randperm(4, 2) for _ in range(2400)])
    pairs, counts = np.unique(choices, axis=0, return_counts=True)
    assert pairs.tolist() == [[a, b] for a in range(1, 5) for b in range(1, 5) if a != b]
    assert_allclose(counts, 200, atol=50)
    assert randperm(10**12, 3).shape == (3,)


def test_sizes_are_read_as_in_matlab():
    assert_allclose(rand(2), [[0.8147, 0.1270], [0.9058, 0.9134]], atol=5e-5)
    assert type(rand()) is type(randn()) is type(randi(3)) is float
    assert randn(size([1, 2, 3])).shape == rand(1.0, 3.0).shape == rand(1, 3, 1).shape == (1, 3)
    assert rand(2, 3, 4).shape == (2, 3, 4)
    assert rand(0, 3).shape == (0, 3)
    assert rand(2, "double").shape == (2, 2)


def test_randn_moves_rand_only_while_they_share_the_twister():
    randn()
    assert rand() == pytest.approx(0.905791937075619)
    rng("default")
    randn("seed", 192736547)
    randn(1, 41)
    assert rand() == pytest.approx(0.814723686393179)


def test_seeding_rand_alone_starts_randn_at_state_0():
    rand("seed", 5)
    assert randn() == pytest.approx(-0.4325648115282207)


def test_rng_of_a_seed_leaves_the_legacy_generators_but_keeps_its_own_choice():
    rand("state", 0)
    rng(1)
    assert rand() == pytest.approx(0.417022004702574)
    rng(0, "v4")
    before = rng(5)
    assert (before.Type, before.Seed) == ("v4", 0)
    assert rand() == pytest.approx(0.564544678928584)


def test_shuffle_differs_and_records_its_seed():
    rng("shuffle")
    number, first = rng().Seed, rand()
    rng("shuffle")
    assert rand() != first
    rng(number)
    assert rand() == first


def test_a_fractional_seed_is_cut_off():
    rand("state", 1.9)
    assert rand() == 0.9527821496566151


@pytest.mark.parametrize(
    ("release", "expected"), [("v4", [0.9501, -0.4326]), ("late", [0.8147, 1.8339])]
)
def test_each_release_starts_its_own_way(release, expected):
    randn("state", 4)
    restart_streams(release)
    assert_allclose([rand(), randn()], expected, atol=5e-5)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (rand, (1.5,), "whole number"),
        (rand, (10**6,), "n by n"),
        (rand, (np.ones(40),), "size"),
        (rand, ("sead", 1), r"rand\('seed', 0\)"),
        (rand, ("state", [1, 2, 3]), "35 numbers"),
        (rand, ("twister", np.zeros(625)), "625"),
        (rand, ("seed", np.nan), "finite"),
        (randn, ("twister", 1), r"randn\('state', 0\)"),
        (randi, (0,), "at least 1"),
        (randi, ([1, 2, 3],), "smallest and the largest"),
        (randperm, (3, 4), "k <= n"),
        (rng, (-1,), "at least 0"),
        (rng, (2**32,), "below"),
        (rng, (1, "philox"), "twister"),
        (rng, ("reset",), "default"),
        (rng, (struct(Seed=1),), "Type"),
    ],
)
def test_a_bad_call_says_why_and_leaves_the_stream_alone(function, arguments, message):
    with pytest.raises((ValueError, MemoryError), match=message):
        function(*arguments)
    assert randn() == pytest.approx(0.537667139546100)

"""Set-up shared by the tests and the docstring examples."""

import os
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

import nntoolbox

os.environ["MPLBACKEND"] = "Agg"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def fresh_session(request, doctest_namespace):
    """Start each test as a user's script starts."""
    doctest_namespace.update({name: getattr(nntoolbox, name) for name in nntoolbox.__all__}, np=np)
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
    nntoolbox.release(None)
    nntoolbox.settings.compiled = None
    yield
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")


@pytest.fixture(params=[False, True], ids=["numpy", "compiled"])
def either_mode(request, fresh_session):
    """Run the test once in each mode of the engine."""
    nntoolbox.settings.compiled = request.param


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's recorded runs and files, which is not part of the project."""
    folder = Path(__file__).parent.parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is not present")
    return folder

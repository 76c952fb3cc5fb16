"""Set-up shared by the tests and the docstring examples."""

import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

import nntoolbox

os.environ["MPLBACKEND"] = "Agg"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def fresh_session(doctest_namespace):
    """Start each test as a user's script starts."""
    doctest_namespace.update({name: getattr(nntoolbox, name) for name in nntoolbox.__all__}, np=np)
    if hasattr(nntoolbox, "release"):
        nntoolbox.release(None)
    if hasattr(nntoolbox, "rng"):
        nntoolbox.rng("default")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's recorded runs and files, which is not part of the project."""
    folder = Path(__file__).parent.parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is not present")
    return folder

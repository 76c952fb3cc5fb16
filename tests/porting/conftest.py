import pytest

from nntoolbox.porting import running


@pytest.fixture
def script(tmp_path):
    """Write MATLAB text to a file, by default lab.m, and give its path."""

    def write(text, name="lab.m"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def run(script):
    """Run MATLAB text, and give its variables."""
    return lambda text: running.run(script(text), "utf-8")


@pytest.fixture
def port(script):
    """Port MATLAB text, and give the Python below the imports."""

    def ported(text):
        python = running.translate(script(text), "utf-8").text
        head = ('"""', "import ", "from ")
        return "\n\n".join(p for p in python.split("\n\n") if not p.startswith(head)).strip()

    return ported


@pytest.fixture(autouse=True)
def no_figures_left():
    yield
    from nntoolbox.matlab import close

    close("all")

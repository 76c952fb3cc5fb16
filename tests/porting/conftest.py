import textwrap

import pytest
from octave import with_facts

from nntoolbox.porting import listing


@pytest.fixture
def script(tmp_path):
    """Write MATLAB text to a file, by default lab.m, and give its path."""

    def write(text, name="lab.m"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def run(script):
    """Run MATLAB text, and give its variables."""
    return lambda text: with_facts(script(text))


@pytest.fixture
def port(script):
    """Port MATLAB text, and give the Python without its imports and main guard."""

    def ported(text):
        [python] = listing.port(script(text), "utf-8").modules.values()
        head = ('"""', "import ", "from ")
        above, _, main = python.partition('if __name__ == "__main__":\n')
        functions = [part for part in above.split("\n\n") if not part.strip().startswith(head)]
        return "\n\n".join([*functions, textwrap.dedent(main)]).strip()

    return ported


@pytest.fixture(autouse=True)
def no_figures_left():
    yield
    from nntoolbox.matlab import close

    close("all")

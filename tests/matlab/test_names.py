import ast
from pathlib import Path

from nntoolbox import matlab


def test_the_stub_for_editors_lists_every_name():
    stub = ast.parse(Path(matlab.__file__).with_suffix(".pyi").read_text())
    listed = [
        target.id for node in stub.body if isinstance(node, ast.Assign) for target in node.targets
    ]
    assert sorted(listed) == matlab.__all__

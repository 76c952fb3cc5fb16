import inspect

from nntoolbox import matlab
from nntoolbox.matlab.registry import RECORDS


def test_each_built_in_is_imported_by_its_name():
    for record in RECORDS.values():
        if record.name not in ("str2func", "inline", "mfilename", "exit", "quit"):  # The porter's.
            assert vars(matlab)[record.python_name] is record.function, record.name


def test_each_built_in_is_a_def_that_an_editor_can_find():
    for record in RECORDS.values():
        written = inspect.unwrap(record.function)
        if inspect.isfunction(written):
            assert "<" not in written.__qualname__, record.name
            assert written.__doc__, record.name

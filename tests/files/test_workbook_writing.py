"""xlswrite, read back by another library."""

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_allclose
from python_calamine import CalamineWorkbook

import nntoolbox as nn


def test_each_call_keeps_what_the_others_wrote(tmp_path):
    path = tmp_path / "out.xls"
    nn.xlswrite(path, [[1, 2], [np.nan, np.pi]])
    nn.xlswrite(path, [[5, 6], [7, 8]], "C1:C2")
    nn.xlswrite(path, 9, "Other", "B3")
    assert_allclose(nn.xlsread(path), [[1, 2, 5], [np.nan, np.pi, 7]], rtol=1e-15)
    assert nn.xlsread(path, 2, "B3:B3") == nn.xlsread(path, "other") == 9


def test_text_stays_text(tmp_path):
    nn.xlswrite(tmp_path / "out", nn.cell(["=1+1", 2]))
    sheet = CalamineWorkbook.from_path(str(tmp_path / "out.xlsx")).get_sheet_by_index(0)
    assert sheet.to_python() == [["=1+1", 2]]


def test_a_file_that_cannot_be_added_to_is_left_whole(tmp_path):
    (path := tmp_path / "old.xls").write_bytes(b"\xd0\xcf\x11\xe0 the old format")
    with pytest.raises(ValueError, match="would lose what it holds"):
        nn.xlswrite(path, 1)
    assert path.read_bytes() == b"\xd0\xcf\x11\xe0 the old format"


def test_a_workbook_with_formulas_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "=1+1"
    book.save(tmp_path / "sums.xlsx")
    with pytest.raises(ValueError, match="has formulas"):
        nn.xlswrite(tmp_path / "sums.xlsx", 1, 2)

"""xlswrite, read back by another library."""

import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from openpyxl.chart import BarChart
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table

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
    assert [c.data_type for c in openpyxl.load_workbook(tmp_path / "out.xlsx").active[1]] == [*"sn"]
    texts = ["=1+1", " <a> & _x0041_ ", "two\nlines"]
    nn.xlswrite(tmp_path / "out", nn.cell(texts))
    assert list(nn.xlsread(tmp_path / "out", nargout=2)[1]) == texts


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


@given(st.lists(st.tuples(st.integers(1, 4), st.sampled_from("ABZ"), st.floats(-1e300, 1e300))))
def test_cells_written_in_any_order_keep_every_digit(tmp_path_factory, writes):
    nn.xlswrite(path := tmp_path_factory.mktemp("order") / "out.xlsx", [])
    for row, column, value in writes:
        nn.xlswrite(path, value, 1, f"{column}{row}")
    page = openpyxl.load_workbook(path, read_only=True).active  # It needs them in order.
    found = {c.coordinate: c.value for row in page.iter_rows() for c in row if c.value is not None}
    assert found == {f"{column}{row}": value for row, column, value in writes}


@pytest.fixture
def laid_out(tmp_path):
    book = openpyxl.Workbook()
    for row in ["Results"], ["x", "y"], [1, 2]:
        book.active.append(row)
    book.active["XFD1048576"], book.active["A3"].font = 1, Font(bold=True)
    book.active.merge_cells("A1:B1")
    book.active.add_table(Table(displayName="Runs", ref="A2:B3"))
    book.create_sheet("Sheet3").add_chart(BarChart())
    book.create_chartsheet("Chart", 0).add_chart(BarChart())
    book.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_only_the_sheet_written_to_changes(laid_out):
    before = parts(laid_out)
    nn.xlswrite(laid_out, 7, 1, "A3")
    changed = [name for name, data in parts(laid_out).items() if data != before[name]]
    assert changed == ["xl/worksheets/sheet1.xml"]
    nn.xlswrite(laid_out, 8, 3)
    book = openpyxl.load_workbook(laid_out)
    assert book.sheetnames == ["Chart", "Sheet", "Sheet3", "Sheet4"]
    written = book["Sheet"]["A3"]
    assert (written.value, written.font.bold, book["Sheet4"]["A1"].value) == (7, True, 8)


@pytest.mark.parametrize(
    ("sheet", "place", "cause"),
    [(1, "A1", "A1:B1 are merged"), (1, "B2", "Excel table"), ("chart", "A1", "is a chart")],
)
def test_what_excel_would_hide_or_call_damage_is_refused(laid_out, sheet, place, cause):
    before = laid_out.read_bytes()
    with pytest.raises(ValueError, match=cause):
        nn.xlswrite(laid_out, [1, 2], sheet, place)
    assert laid_out.read_bytes() == before

import io
import zipfile
from datetime import date, time

import numpy as np
import pytest
import scipy.sparse
from sklearn.datasets import dump_svmlight_file

from marginlab.reading import read_table, select
from marginlab.scene.limits import MAX_FEATURES, MAX_FILE_BYTES, MAX_ROWS
from tests.reading.helpers import mat, read, refusal, rows, xlsx

X, Y = np.array([[1.25, 0], [0, -3], [4, 5]]), np.array([1, 0, 1], dtype=np.uint8)
POINTS = [[1.25, 0, 1], [0, -3, -1], [4, 5, 1]]


def test_xlsx_with_a_cover_sheet_a_title_and_numbers_as_text():
    table = [["Lab 3"], [], [None, "a", "b", "k"], [None, 1.25, 0, True], [None, "0", "−3", False]]
    points = read(xlsx(cover=[["Version", 2]], data=[*table, [None, 4, "5,0", True]]))
    assert (points.X.tolist(), points.y.tolist()) == (X.tolist(), [1, -1, 1])
    assert points.lines.tolist() == [4, 5, 6]
    assert points.notes[0] == "Read the sheet “data”, and not “cover”."


def test_a_number_in_a_sheet_is_never_taken_for_thousands():
    assert rows(xlsx(s=[[1.234, "a"], ["2,5", "b"]])) == [[1.234, -1], [2.5, 1]]


def test_a_merged_label_belongs_to_every_row_beside_it():
    table = [["Lab 3"], ["k", "a"], ["p", 1.5], [None, 2], [], [None, 3], ["q", 4], [None, 5]]
    points = read(xlsx(["A1:B1", "A3:A6", "A7:A99"], s=table))
    assert (points.X.ravel().tolist(), points.y.tolist()) == ([1.5, 2, 3, 4, 5], [-1, -1, -1, 1, 1])


def test_a_merged_feature_is_filled_and_an_empty_cell_is_not():
    table = [[0.5, 1.5, "p"], [None, 2, "q"], [None, 3, "p"], [4, 5, "q"]]
    assert rows(xlsx(["A1:A2"], s=table)) == [[0.5, 1.5, -1], [0.5, 2, 1], [4, 5, 1]]


@pytest.mark.parametrize(
    ("header", "merged"),
    [
        ([["Size", None, "k"], ["a", "b"]], ["A1:B1", "C1:C2"]),
        ([["a", "b", "k"], ["cm", "kg"]], ["C1:C2"]),
    ],
)
def test_a_header_merged_over_two_rows(header, merged):
    assert read(xlsx(merged, s=header + POINTS), label="k").features == ("a", "b")


def test_booleans_and_dates_in_a_sheet():
    table = [
        ["day", "at", "wet", "a", "k"],
        [date(2024, 1, 10), time(9, 30), True, 0.5, False],
        [date(2024, 1, 11), time(10), False, 1.5, True],
    ]
    assert rows(xlsx(s=table)) == [[1, 0.5, -1], [0, 1.5, 1]]


@pytest.mark.parametrize("zero_based", [False, True])
def test_sparse_files_written_by_scikit_learn(zero_based):
    file = io.BytesIO()
    dump_svmlight_file(X, Y, file, zero_based=zero_based, comment="note", query_id=[1, 1, 2])
    assert rows(file.getvalue()) == POINTS


def test_a_sparse_row_may_be_all_zeros():
    assert rows("-1\n+1 2:3 # note\n") == [[0, 0, -1], [0, 3, 1]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1 1:2 1:3", "Line 2 gives the same feature twice"),
        ("1 1:x", "Line 2: “1:x”"),
        ("1 1:nan", "Line 2: “1:nan”"),
        ("1 -1:2", "Line 2: “-1:2”"),
        ("1,2 1:2 2:3", "Line 2 has several labels"),
        ("1, 2 1:2", "Line 2 has several labels"),
        ("1 2 1:2", "Line 2 has several labels"),
        ("1:2 2:3", "Line 2 starts with"),
        ("1 5001:1", "limit of 5,000 features"),
        (f"1 {'9' * 5000}:1", "limit of 5,000 features"),
    ],
    ids=lambda text: text[:20],
)
def test_broken_sparse_rows(row, cause):
    assert cause in refusal(f"-1 1:1\n{row}\n")


@pytest.mark.parametrize(
    "variables",
    [
        {"X": X, "y": Y, "Xval": X + 1, "yval": Y},
        {"points": X.T, "names": np.array(["b", "a", "b"], dtype=object)},
        {"inst": scipy.sparse.csc_array(X), "label": Y},
        {"data": np.column_stack([X, Y])},
    ],
    ids=lambda variables: " ".join(variables),
)
def test_matlab(variables):
    assert rows(mat({"do_compression": True}, **variables)) == POINTS


def test_matlab_version_4_goes_by_its_name():
    assert select(read_table(mat({"format": "4"}, X=X, y=Y), "OLD.MAT")).X.tolist() == X.tolist()


def test_matlab_variables_that_do_not_fit_are_listed():
    assert "“X” (3×2), “y” (1×4)" in refusal(mat(X=X, y=np.ones(4)))


def test_a_mat_file_that_crashes_scipy():
    data = bytearray(mat(X=X, y=Y))
    data[176] = 0  # the type of X's entries
    assert "damaged" in refusal(bytes(data))


def test_other_archives_are_refused():
    assert "not an xlsx" in refusal(xlsx(s=[[1, 2]])[:500])


def test_limits_of_text():
    assert "20 MB" in refusal(b" " * (MAX_FILE_BYTES + 1))
    assert len(read("0.5,1\n" * MAX_ROWS).y) == MAX_ROWS
    assert "100,000" in refusal("0.5,1\n" * (MAX_ROWS + 1))
    assert "100,000" in refusal("1 1:1\n" * (MAX_ROWS + 1))
    assert read("0.5," * MAX_FEATURES + "1").X.shape == (1, MAX_FEATURES)
    assert "limit is 5,000" in refusal("0.5," * (MAX_FEATURES + 1) + "1")
    assert "limit is 5,000" in refusal("0.5," * 50_000 + "1")


def test_files_that_are_large_only_when_unpacked():
    file = io.BytesIO(xlsx(s=[[1, 2]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * MAX_FILE_BYTES)
    assert "Unpacked" in refusal(file.getvalue())
    assert "Unpacked" in refusal(mat({"do_compression": True}, X=np.zeros((30_000, 100))))
    assert "Unpacked" in refusal(mat(X=scipy.sparse.csc_array((10**9, 100))))


def test_a_cell_far_to_the_right_of_a_sheet():
    assert "limit is 5,000" in refusal(xlsx(s=[[1, 2], {"XFD": 1}]))

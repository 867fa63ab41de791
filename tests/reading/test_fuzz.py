"""Whatever the bytes, the reader gives usable points or a message."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import InvalidInput
from marginlab.reading import read_table, select, select_test
from marginlab.reading.numerals import parse_number, parse_numbers
from tests.reading.helpers import mat, read, rows, xlsx

seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)
PIECES = [
    *"\n\r\t ,;|:.\"'#%{}?-−+_\0²٣é/½()[]\\=",
    *[
        "1",
        "0",
        "-1",
        "2.5",
        "1,234",
        "1e999",
        "nan",
        "a",
        "label",
        "id",
        "y",
        "Total",
        "3:",
        "TRUE",
    ],
    *["@data\n", "@attribute ", "qid:", 'label (+1 = "a", -1 = "b")'],
]
SAMPLES = {
    "csv": b"Title\nid,a,b,label\n1,1.5,2,p\n2,3,4,q\n3,5,NA,p\n",
    "spaces": b"1 2 1\n3 4 -1\n",
    "brackets": "D = {(1/2, 3, +), (4, ½, -),\n((1, 1), -)}\n".encode(),
    "sparse": b"+1 1:0.5 3:2\n-1 2:1\n",
    "arff": b"@relation r\n@attribute a real\n@attribute k {p,q}\n@data\n1,p\n{0 2,1 q}\n",
    "xlsx": xlsx(s=[["a", "k"], [1.5, "p"], [2, "q"]]),
}
pieces = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
finite = st.floats(allow_nan=False, allow_infinity=False)


def check(data):
    try:
        table = read_table(data)
        points = select(table)
    except InvalidInput as error:
        assert str(error).isprintable() and str(error).endswith(".")
        return
    assert points.X.shape == (len(points.y), len(points.features)) and points.X.size
    assert np.isfinite(points.X).all() and set(points.y) <= {-1, 1}
    again = select_test(table, points)
    assert np.array_equal(again.X, points.X) and np.array_equal(again.y, points.y)


@seeded
@given(st.binary(max_size=200) | pieces.map(str.encode))
def test_any_bytes(data):
    check(data)


@pytest.mark.parametrize("name", SAMPLES)
@seeded
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 4), st.sampled_from(PIECES)), max_size=6))
def test_damaged_files(name, edits):
    data = SAMPLES[name]
    for place, length, piece in edits:
        start = int(place * len(data))
        data = data[:start] + piece.encode() + data[start + length :]
    check(data)


@pytest.mark.parametrize("seed", range(6))
def test_damaged_mat_files(seed):
    random = np.random.default_rng(seed)
    data = bytearray(mat({"do_compression": seed == 0}, X=np.eye(3, 2), y=[0, 1, 1]))
    data[random.integers(128, len(data))] = random.integers(256)
    check(bytes(data))


@seeded
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), min_size=1))
def test_the_quick_way_through_a_column_agrees_with_the_slow_one(cells):
    for marks in (".", ",", "", ",."):
        expected = [parse_number(cell, marks) for cell in cells]
        np.testing.assert_array_equal(parse_numbers(cells, marks), expected)


@seeded
@given(
    st.lists(st.tuples(finite, finite), min_size=2, max_size=6),
    st.sampled_from([",.", ";.", ";,", "\t.", "\t,", " .", " ,", "|."]),
    st.booleans(),
)
def test_any_points_in_any_dialect(points, dialect, header):
    separator, mark = dialect
    expected = [[0.5, 0.5, 1], *([*point, -1] for point in points)]
    lines = [["u", "v", "c"]] * header + [[repr(value) for value in row] for row in expected]
    text = "\n".join(separator.join(line).replace(".", mark) for line in lines)
    assert rows(text, label=3) == expected


@seeded
@given(st.lists(st.dictionaries(st.integers(1, 200), finite, min_size=1), min_size=1, max_size=4))
def test_any_sparse_rows(entries):
    text = "\n".join("1 " + " ".join(f"{i}:{v!r}" for i, v in row.items()) for row in entries)
    for x, row in zip(read(text).X, entries, strict=True):
        assert x.tolist() == [row.get(index, 0) for index in range(1, len(x) + 1)]

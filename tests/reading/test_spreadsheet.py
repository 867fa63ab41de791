import csv
import io

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import core
from core.solvers.coordinate_ascent import coordinate_ascent
from core.solvers.smo import smo
from core.solvers.subgradient import subgradient
from marginlab.exporting.spreadsheet import points_csv, table_csv, trace_rows
from marginlab.reading import read_table, select_test
from tests.reading.helpers import read

X, Y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
awkward = [
    "=1+1",
    "<b>",
    "'",
    "",
    " a ",
    "A",
    "a",
    "NA",
    "1",
    "-1",
    "id",
    "label",
    "#",
    "a;b",
    "a\nb",
]
names = st.sampled_from(awkward) | st.text(max_size=6)
finite = st.floats(allow_nan=False, allow_infinity=False)


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-a", "@SUM(A1)", "\t=1", " =1", "＝1", "007"])
def test_text_stays_text_and_numbers_stay_numbers(text):
    assert cells(table_csv([[text, -0.1, "plain"]])) == [[f"'{text}", "-0.1", "plain"]]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(finite, finite, st.sampled_from([-1, 1])), min_size=1, max_size=5),
    st.tuples(names, names),
    st.tuples(names, names),
)
@example([(i, 1.234, 1) for i in range(1, 20)], ("id", "label"), ("a", "z"))
@example([(1, 2, 1), (3, 4, -1)], ("a\n1,2\nb", "b\n@relation c"), ("same", "same"))
def test_points_read_back_exactly(points, features, classes):
    table = np.array(points, dtype=float)
    back = read(points_csv(table[:, :2], table[:, 2], features, classes))
    assert (back.X.tolist(), back.y.tolist()) == (table[:, :2].tolist(), table[:, 2].tolist())
    assert (back.features, back.classes) == (features, classes)


def test_saved_points_serve_as_a_test_file_by_column_name():
    saved = read_table(points_csv(np.array(X), np.array(Y), ["u", "v"], ["cat", "dog"]))
    test = select_test(saved, read("pet,v,u\ncat,0.5,1\ndog,1.5,2\n"))
    assert (test.X[1].tolist(), test.y.tolist()) == ([3, 4], [-1, -1, 1])


def test_saved_points_can_swap_their_classes():
    data = points_csv(np.array(X), np.array(Y), ["u", "v"], ["cat", "dog"])
    assert read(data, positive="dog").y.tolist() == [-1, -1, 1]


def test_the_trace_of_the_textbook_perceptron():
    trace = trace_rows(core.record(core.pla(X, Y), max_steps=100).steps)
    assert [row["point"] for row in trace] == [None, 1, 3, 3, 3, 1, 3, 3]
    assert trace[-1] == {"t": 7, "point": 3, "errors": 0, "score": -2, "w1": 1, "w2": 1, "b": 3}


@pytest.mark.parametrize(
    "solver",
    [
        lambda: core.pocket(X, Y),
        lambda: core.kernel_perceptron(X, Y, core.RBF()),
        lambda: subgradient(X, Y, 0.1),
        lambda: coordinate_ascent(X, Y, 0.1),
        lambda: smo(X, Y, 0, kernel=core.RBF()),
    ],
)
def test_every_solver_has_a_trace_of_exact_numbers(solver):
    steps = core.record(solver(), max_steps=5).steps
    traced = trace_rows(steps)
    header, *body = cells(table_csv([traced[0].keys(), *(row.values() for row in traced)]))
    assert header[:2] == ["t", "point"] and header[-1] == "b"
    assert [(int(row[0]), float(row[-1])) for row in body] == [(s.t, s.model.b) for s in steps]

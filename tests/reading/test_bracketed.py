import pytest

from marginlab.reading import Choices, read_table, select
from tests.reading.helpers import read, refusal, rows

POINTS = [[3, 0.5, 1], [4, 3, 1], [-1, 1, -1]]
CELLS = [("3", "1/2", "+"), ("4", "3", "+"), ("−1", "1", "−")]


@pytest.mark.parametrize("between", ["\n", ",\n", ", "])
@pytest.mark.parametrize(
    "form",
    [
        *["({}, {}, {})", "[{},{},{}1]", "({}; {}; {})", "({}|{}|{})", "[ {}  {} {}1]"],
        *["(({}, {}), {}1)", "([{}, {}]^T, '{}ve')", "({}, {}) {}", "({}, {})\t({}ve)"],
        *["⟨{}, {}⟩: {}1", "({}, {}) -> {}", '"({}, {})",{}1', "x1 = ({}, {})ᵀ, y1 = {}1"],
    ],
)
def test_ways_of_printing_a_point(form, between):
    assert rows(between.join(form.format(*cells) for cells in CELLS)) == POINTS


@pytest.mark.parametrize(
    "text",
    [
        "Problem 3 (10 points)\n# note\n(3, ½, +)\n(4, 3, +)\n(-1, 1, -)\n",
        "Point\tClass\n(3, ½)\t+\n(4, 3)\t+\n(-1, 1)\t-\n",
        "D = {(3, ½, +), (4, 3, +) and (-1, 1, -)}.",
        "np.array([[3, 0.5, 1],\n [4, 3, 1],\n [-1, 1, -1]])",
        "[\n[3, 0.5, 1],\n[4, 3, 1],\n[-1, 1, -1]\n]",
        "1. (3, ½, +)\n2. (4, 3, +)\n3. (-1, 1, -)\n",
        "A(3; 0,5; +)\nB(4; 3; +)\nC(-1; 1; -)\n",
        "Positive: (3, ½),\n(4, 3)\nNegative: (-1, 1)\n",
        "（3，½，+）\n（4，3，+）\n(-1, 1, -）\n",
        "S+ = {(3, ½), (4, 3)}\nS- = {(-1, 1)}\n",
    ],
)
def test_ways_of_printing_a_set(text):
    assert rows(text) == POINTS


def test_a_header_in_brackets():
    assert read("(u, v, k)\n(3, 3, +)\n(1, 1, -)\n").features == ("u", "v")


@pytest.mark.parametrize("broken", ["(2, +)", "(2, 2, 2, +)", "(2, x, +)", "(x, 2, +) (1, 2, +)"])
@pytest.mark.parametrize("place", [0, 3])
def test_a_broken_point_is_refused_by_line(broken, place):
    lines = ["(3, 3, +)", "(4, 3, +)", "(1, 1, -)"]
    lines.insert(place, broken)
    assert f"line {place + 1}" in refusal("\n".join(lines)).lower()


@pytest.mark.parametrize("text", ['3,"(0, 5]",p\n7,"(5, 9]",q', "3.0\t[0, 5]\tp\n7.0\t[5, 9]\tq"])
def test_a_table_with_a_column_of_intervals_is_no_list_of_points(text):
    assert rows(text) == [[3, -1], [7, 1]]


@pytest.mark.parametrize("copies", [1, 2, 5])
@pytest.mark.parametrize("form", ["{}, {}, {}", "({}, {}, {})", "{}\t{}\t{}", "{} {} {}"])
@pytest.mark.parametrize(("label", "sign"), [("+1", 1), ("+", 1), ("-1", -1), ("-", -1), ("−", -1)])
@pytest.mark.parametrize(("x", "point"), [(("1/2", "3"), [0.5, 3]), (("0", "1"), [0, 1])])
def test_a_few_pasted_rows_of_one_class(x, point, label, sign, form, copies):
    table = read_table("\n".join([form.format(*x, label)] * copies))
    points = select(table, Choices(label=3, features=[1, 2]))
    assert (points.X.tolist(), points.y.tolist()) == ([point] * copies, [sign] * copies)

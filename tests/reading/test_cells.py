"""Fractions, dates and booleans."""

import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from marginlab.reading.numerals import is_number, parse_number
from tests.reading.helpers import read, refusal, rows


@settings(derandomize=True, database=None)
@given(st.integers(-(10**9), 10**9), st.integers(1, 10**9))
def test_a_fraction_is_the_nearest_float(above, below):
    assert parse_number(f"{above}/{below}") == float(Fraction(above, below))


@pytest.mark.parametrize("separator", [",", ";", "\t", " ", "|"])
@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("-3/4", -0.75),
        ("−3/4", -0.75),
        ("3/-4", -0.75),
        ("+1⁄8", 0.125),
        ("½", 0.5),
        ("−1¼", -1.25),
    ],
)
def test_fractions_with_any_separator(cell, value, separator):
    text = f"{cell},1/3,p\n5/2,{cell},q\n".replace(",", separator)
    assert rows(text) == [[value, 1 / 3, -1], [2.5, value, 1]]


def test_mixed_numbers_are_reported_as_fractions_only():
    points = read("a,k\n1 1/2,p\n-2 ¾,q\n")
    notes = " ".join(points.notes)
    assert points.X.tolist() == [[1.5], [-2.75]]
    assert "Fractions are read as numbers in “a”" in notes and "Thousands" not in notes


@pytest.mark.parametrize("cell", ["1/0", "0/0", "1.5/2", "1/√2", "3 4/2", "1/2/2024", "01/02"])
def test_what_is_no_fraction_is_refused_among_numbers(cell):
    assert f"Line 3: “{cell}”" in refusal(f"a,k\n1/2,p\n{cell},q\n3,q\n")


@pytest.mark.parametrize("cell", ["1/0", "1.5/2", "1/√2"])
def test_a_column_of_them_is_not_dropped(cell):
    assert "Line 2" in refusal(f"a,b,k\n{cell},1,p\n{cell},2,q\n")


DATES = [
    *["1/{}/2024", "{}.01.2024", "{}.1.24", "{}. 1. 2024", "{}.01.", "{}-01-24", "2024-01-{}"],
    *["{}/01", "{}/2024", "{}-Jan", "{} March 2024", "{}. Okt. 2024", "Jan {}", "2024年1月{}日"],
    *["{}:30", "{}:30:15.5", "{}am", "{}.30 Uhr", "2024-01-10 {}:30", "2024-01-10T{}:30:00Z"],
]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("layout", ["{},{},{}", "{1},{2},{0}"])
@pytest.mark.parametrize("form", DATES)
def test_dates_and_times_are_neither_features_nor_the_label(form, layout, separator):
    cells = zip([10, 10, 11, 11], [0.5, 2, 3, 4], [1, -1, 1, -1], strict=True)
    text = "\n".join(layout.format(form.format(day), x, y) for day, x, y in cells)
    assert rows(text.replace(",", separator)) == [[0.5, 1], [2, -1], [3, 1], [4, -1]]
    assert "Dates or times, so not among" in " ".join(read(text).notes)


def test_days_and_months_are_told_from_fractions_by_their_column():
    assert read("a,b,k\n09/11,1,p\n10/11,2,q\n11/11,3,q\n").features == ("b",)
    assert read("a,b,k\n9/11,1,p\n10/11,2,q\n11/11,3,q\n").features == ("a", "b")


def test_a_column_called_date_is_a_feature_only_if_chosen():
    text = "Date,time,k\n20240110,4,p\n20240111,9,q\n"
    assert read(text).features == ("time",)
    assert rows(text, features=["date"])[0] == [20240110, -1]


@pytest.mark.parametrize("words", [("TRUE", "FALSE"), ("True", "false"), ("WAHR", "FALSCH")])
def test_booleans_are_features_and_keep_their_names_as_classes(words):
    gate = "p;q;out\n{0};{0};{0}\n{0};{1};{1}\n{1};{0};{1}\n{1};;{1}\n".format(*words)
    assert rows(gate) == rows(gate.partition("\n")[2]) == [[1, 1, 1], [1, 0, -1], [0, 1, -1]]
    assert read(gate).classes == words
    assert "True is 1 and false is 0 in “p”, “q”." in read(gate).notes


def test_a_slip_among_booleans_is_refused():
    assert "Line 3: “TRU” in “a” is neither" in refusal("a,y\nTRUE,1\nTRU,1\nFALSE,-1\n")


def test_a_column_may_be_called_true():
    assert rows("score,true\n0.5,1\n1.5,0\n", label="true") == [[0.5, 1], [1.5, -1]]


@given(st.from_regex(r"[-+ ]?[0-9]{0,25}[.,]?[0-9]{0,25}\n?|9{305,312}", fullmatch=True))
def test_a_cell_is_a_number_just_if_it_has_a_value(cell):
    assert is_number(cell) != math.isnan(parse_number(cell))

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

from core import InvalidInput
from core.scaling import Standardizer
from marginlab.reading import read_table, select_test
from tests.reading.helpers import read, refusal, rows

PETS = "u,v,pet\n1.5,2,cat\n3,4,dog\n5,6,eel\n7,,cat\n9,1,\n2,2,dog\n"


def held_out(training, test, **choices):
    return select_test(read_table(test.encode()), read(training, **choices))


@pytest.mark.parametrize(
    ("negative", "positive"),
    [
        ("-1", "1"),
        ("0", "1"),
        ("2", "10"),
        ("no", "yes"),
        ("apple", "Banana"),
        ("-", "+"),
        ("A", "a"),
        ("-ve", "+ve"),
        ("−VE", "+VE"),
        ("neg", "pos"),
        ("minus", "plus"),
        ("negative", "control"),
        ("o", "+"),
        ("-", "1"),
        ("HIV-", "HIV+"),
        ("class -1", "class +1"),
        ("⊖", "⊕"),
        ("nein", "ja"),
        ("ЛОЖЬ", "ИСТИНА"),
    ],
)
def test_the_greater_of_two_labels_is_positive(negative, positive):
    points = read(f"0.5,1.5,{positive}\n2.5,3.5,{negative}\n")
    assert (points.classes, points.y.tolist()) == ((positive, negative), [1, -1])


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("x,y,z\n0.5,1,a\n1.5,0,b\n", ("x", "y")),
        ("x,y,z\n0,0,1\n1,1,1\n0,1,0\n1,0,0\n", ("x", "y")),
        ("y,x1,x2\n1,0,0\n1,1,1\n0,0,1\n0,1,0\n", ("x1", "x2")),
        ("a,Class,b\n0.5,3,1\n1.5,4,0\n", ("a", "b")),
        ("-1 3 3\n1 4 3\n-1 1 1\n", ("column 2", "column 3")),
        ("age,sex,ill\n30,m,1\n41,f,0\n52,m,0\n", ("age",)),
        ("id,a,kind\n17,0.5,p\n4,1.5,q\n", ("a",)),
        ("".join(f"{i},{i * i / 2},{i % 2}\n" for i in range(1, 9)), ("column 2",)),
        ("1,2,1\n3,4,1\n", ("column 1", "column 2")),
        ("1,5,a\n2,3,b\n3,9,a\n", ("column 1", "column 2")),
        ("x,h,c\n" + "".join(f"{i},{i / 2},{i % 2}\n" for i in range(20)), ("x", "h")),
    ],
)
def test_guessed_columns(text, features):
    assert read(text).features == features


@pytest.mark.parametrize(
    "text", ["a,0,1\nb,1,0\na,1,1\n", "0.5,1.5\n2.5,3.5\n", "0.5,0,1\n1.5,1,2\n2.5,1,2\n"]
)
def test_an_unclear_label_is_asked_for(text):
    assert "which column is the label" in refusal(text)


def test_a_pair_of_classes():
    points = read(PETS, positive="Cat", negative="dog")
    assert (points.y.tolist(), points.lines.tolist()) == ([1, -1, -1], [2, 3, 7])
    assert "Left out 1 row of other classes." in points.notes
    assert "Left out 2 rows with missing values: lines 5, 6." in points.notes


def test_one_class_against_the_rest():
    points = read(PETS, positive="dog")
    assert (points.y.tolist(), points.classes) == ([-1, 1, -1, 1], ("dog", "the rest"))
    assert read(PETS, negative="dog").y.tolist() == [1, -1, 1, -1]


def test_gaps_count_only_in_chosen_columns():
    assert read(PETS, positive="cat", features=["U"]).lines.tolist() == [2, 3, 4, 5, 7]


def test_columns_by_number_in_any_order():
    assert rows(PETS, label="3", features=[2, "1"], positive="cat")[0] == [2, 1.5, 1]


def test_numeric_classes_match_by_value():
    assert rows("6.0e+00 0.5\n5.0e+00 1.5\n", label=1, positive="+5") == [[0.5, -1], [1.5, 1]]


@pytest.mark.parametrize(
    ("label", "sign"),
    [("1", 1), ("+", 1), ("pos", 1), *((word, -1) for word in ("-1", "0", "−", "-ve", "FALSE"))],
)
def test_a_single_class_keeps_its_sign(label, sign):
    assert read(f"0.5,{label}\n1.5,{label}\n").y.tolist() == [sign, sign]


@pytest.mark.parametrize("labels", [("+", "+1"), ("-ve", "neg")])
def test_two_spellings_of_one_sign_are_not_set_against_each_other(labels):
    assert "same sign" in refusal("0.5,{}\n1.5,{}\n".format(*labels))


def test_gaps_may_cost_half_the_rows_and_no_more():
    half = "a,b,c,k\n1.5,2,3,p\n2,3,4,q\n3,?,?,p\n4,5,?,q\n"
    assert len(read(half).y) == 2
    assert "only 2 of 5 rows: “c” lacks 3, “b” lacks 1." in refusal(half + "5,6,?,q\n")
    assert len(read(half + "5,6,?,q\n", features=["a", "b"]).y) == 4
    assert "the label lacks 3" in refusal("1.5,p\n2,q\n3,\n4,\n5,?\n", label=2)


def test_rows_of_other_classes_are_no_gaps():
    text = "1.5,p\n2,q\n" + "3,r\n?,r\n" * 5 + "4,\n" * 3
    assert rows(text, positive="p", negative="q") == [[1.5, 1], [2, -1]]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({}, "3 classes: “cat” (2 rows), “dog” (2 rows), “eel” (line 4)"),
        ({"positive": "cow"}, "no class “cow”"),
        ({"positive": "cat", "negative": "CAT"}, "must differ"),
        ({"label": "w"}, "no column “w”"),
        ({"label": 0}, "no column “0”"),
        ({"features": ["u", "pet"]}, "is the label"),
        ({"features": ["u", 1]}, "twice"),
        ({"features": []}, "At least one"),
    ],
)
def test_bad_choices(choices, cause):
    assert cause in refusal(PETS, **choices)


def test_a_repeated_name_must_be_chosen_by_number():
    assert "Choose by number" in refusal("a,a,c\n1,2,p\n3,4,q\n", features=["a"])


def test_a_test_file_goes_by_name_and_keeps_the_training_classes():
    test = held_out(PETS, "Pet,V,U\nDOG,1,2\neel,3,4\n", positive="cat", negative="dog")
    assert (test.X.tolist(), test.y.tolist(), test.classes) == ([[2, 1]], [-1], ("cat", "dog"))


def test_a_test_file_without_a_header_goes_by_position():
    assert held_out(PETS, "1,2,cat\n3,4,fox\n", positive="cat").y.tolist() == [1, -1]


def test_a_sparse_test_file_may_mention_other_features():
    training = "1 1:1 2:2\n-1 1:3\n"
    assert held_out(training, "1 1:5\n").X.tolist() == [[5, 0]]
    assert "Not in the training file, so not used: “x3”." in held_out(training, "1 3:5\n").notes


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("5,6,1\n7,8,0\n", "Line 2 has the class “0”"),
        ("5,1\n7,-1\n", "are 2 columns"),
        ("u,w,c\n5,6,1\n", "no column “v”"),
    ],
)
def test_a_test_file_that_does_not_match(test, cause):
    with pytest.raises(InvalidInput, match=cause):
        held_out("u,v,c\n1.5,2,1\n3,4,-1\n", test)


def test_standardising_agrees_with_scikit_learn():
    training, test = np.random.default_rng(0).normal(5, [1, 100, 0.01], (2, 40, 3))
    expected = StandardScaler().fit(training).transform(test)
    np.testing.assert_allclose(Standardizer.fit(training)(test), expected, atol=1e-10)


def test_standardising_constant_huge_and_tiny_columns():
    X = np.array([[0.1, 0, 1e300, 1e-300], [0.1, 0, -1e300, 3e-300]] * 3)
    np.testing.assert_allclose(Standardizer.fit(X)(X)[:2], [[0, 0, 1, -1], [0, 0, -1, 1]])


def test_standardising_past_the_largest_float():
    with pytest.raises(InvalidInput, match="too large"):
        Standardizer.fit(np.array([[0], [1e-300]]))(np.array([[1e300]]))

import pytest

from marginlab.reading import read_table
from tests.reading.helpers import read, refusal, rows

HEADER = (
    "% note\n@RELATION r\n@ATTRIBUTE\t'a b' INTEGER\n@attribute c real\n@attribute k {n,y}\n@data\n"
)
DENSE = "1.25,0,y\n0,-3,n\n4,5,y\n"
POINTS = [[1.25, 0, 1], [0, -3, -1], [4, 5, 1]]

SAME_TABLE = {
    "comments": HEADER.replace("real", "real % it's c") + DENSE.replace("\n", "% it's\n%\n\n"),
    "quotes": HEADER.replace("{n,y}", "{ 'n', \"y\" }") + "'1.25',0,\"y\"\n0,-3,'n'\n4,5,y\n",
    "spaces": HEADER.replace(",", " ") + DENSE.replace(",", "  "),
    "trailing commas": HEADER + DENSE.replace("\n", ",\r\n"),
    "a range": HEADER.replace("real", "real[-3.0, 5.0]") + DENSE,
    "no space before the values": HEADER.replace("k {", "k{") + DENSE,
    "a relation of many words": HEADER.replace(" r\n", " Ann's data -R 1\n") + DENSE,
    "gaps": HEADER + DENSE + "?,1,n\n1,,y\n1,1,?\n",
    "weights": HEADER.replace("real", "real {2}") + DENSE.replace("\n", ", {0.5}\n"),
    "sparse": HEADER + "{0 1.25,2 y}\n{1 -3}\n{0 4, 1 5, 2 'y'}\n{0 ?}\n",
    "sparse with weights": HEADER + "{0 1.25,2 y},{2}\n{1 -3} {3}\n4,5,y\n",
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_ways_of_writing_one_table(name):
    assert rows(SAME_TABLE[name]) == POINTS
    assert read(SAME_TABLE[name]).features == ("a b", "c")


def test_weights_that_are_not_used_are_reported():
    assert "despite the weights: line 8." in " ".join(read(HEADER + "1,2,y,{1}\n{},{2}\n").notes)


def test_escapes_in_quoted_words():
    words = r"""'it\'s, 5\%' "a\tb\\" '{' '\u00e9' '\'(-inf-5]\''"""
    text = "".join(f"@attribute s{i} string\n" for i in range(5))
    table = read_table(f"{text}@data\n{words}\n")
    cells = [column.cell(0) for column in table.columns]
    assert cells == ["it's, 5%", "a\tb\\", "{", "é", "'(-inf-5]'"]


def test_dates_and_strings_are_no_features():
    extra = '@attribute t date "yyyy-MM-dd HH:mm"\n@attribute u DATE yyyy\n@attribute s string\n'
    text = HEADER.replace("@attribute k", extra + "@attribute k")
    assert rows(text + '1,2,"2024-01-10 09:30",2024,7,y\n{0 3}\n') == [[1, 2, 1], [3, 0, -1]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,2,z", "“z” isn't among the values of “k”"),
        ("1,y", "2 values"),
        ("1,2,3,y", "4 values"),
        ("1,x,y", "not a finite number"),
        ("1,2,'y", "quotation mark"),
        ("{0 1, 0 2}", "each index once"),
        ("{0 1, 1}", "a sparse row is"),
        ("{3 1}", "from 0 to 2"),
    ],
)
def test_broken_rows(row, cause):
    message = refusal(f"{HEADER}1,2,n\n{row}\n")
    assert message.startswith("Line 8") and cause in message


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("real", "relational", "Line 4: “c” has the type “relational”"),
        ("c real", "c", "Line 4"),
        ("c real", "k real", "two attributes are called “k”"),
        ("y}", "y", "Line 5"),
        ("@data\n", "", "Line 6"),
    ],
)
def test_broken_headers(old, new, cause):
    assert cause in refusal(HEADER.replace(old, new) + DENSE)

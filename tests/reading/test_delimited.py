import pytest

from tests.reading.helpers import read, refusal, rows

CLEAN = "a,b,kind\n1.5,1250,yes\n-2,3,no\n4,0.25,yes\n"
POINTS = [[1.5, 1250, 1], [-2, 3, -1], [4, 0.25, 1]]
BODY = CLEAN.partition("\n")[2]
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")

SAME_TABLE = {
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", "   "),
    "spaces and a tab": "a b\tkind\n1.5 1250\tyes\n-2 3\tno\n4 0.25\tyes\n",
    "spaces after commas": CLEAN.replace(",", ", "),
    "tabs after commas": CLEAN.replace(",", ",\t"),
    "decimal commas": SEMICOLONS,
    "decimal commas and spaces": SEMICOLONS.replace(";", " "),
    "quoted decimal commas": 'a,b,kind\n"1,5",1250,yes\n-2,3,no\n4,"0,25",yes\n',
    "thousands commas": CLEAN.replace("1250", '"1,250"'),
    "thousands points": SEMICOLONS.replace("1250", "1.250"),
    "thousands spaces": SEMICOLONS.replace("1250", "1\u202f250"),
    "thousands apostrophes": CLEAN.replace("1250", "1'250"),
    "Unicode minus": CLEAN.replace("-", "−"),
    "full-width digits": CLEAN.replace("1250", "１２５０"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "one trailing separator": CLEAN.replace("no", "no,"),
    "empty first column": "," + CLEAN.replace("\n", "\n,"),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "title": "Lab 3, room B\n\n" + CLEAN,
    "padded title": "Lab 3;;\nVersion;2;\n;;\n" + SEMICOLONS,
    "title over spaces": "Data for lab 3 in room B\n" + CLEAN.replace(",", " "),
    "group names": "Size,Size,Result\n" + CLEAN,
    "units": "a,b,kind\ncm,kg,\n" + BODY,
    "units with a dash": "a,b,kind\ncm,kg,-\n" + BODY,
    "total and footnote": CLEAN + "3.5,1253.25,Total\nSource: lab\n",
    "comments": '# a "note\n' + CLEAN.replace("\n-2", "\n% 9,9,no\n-2"),
    "header in a comment": "# " + CLEAN,
    "Excel's hint": "sep=;\n" + SEMICOLONS,
    "code fence": f"```csv\n{CLEAN}```\n",
    "Markdown": "|a|b|kind|\n|--:|---|---|\n|1.5|1250|yes|\n|-2|3|no|\n|4|0.25|yes|\n",
    "letter case": CLEAN.replace("0.25,yes", "0.25, YES "),
    "R's write.table": '"a" "b" "kind"\n"1" 1.5 1250 "yes"\n"2" -2 3 "no"\n"3" 4 0.25 "yes"\n',
    "pandas' index": ",a,b,kind\n7,1.5,1250,yes\n2,-2,3,no\n5,4,0.25,yes\n",
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_ways_of_writing_one_table(name):
    assert rows(SAME_TABLE[name]) == POINTS
    points = read(SAME_TABLE[name])
    assert (points.features, points.classes) == (("a", "b"), ("yes", "no"))


@pytest.mark.parametrize("above", ["", "My data\n", "My data,,\n", "2019,2020,class\n", "0,1,2\n"])
def test_no_point_is_lost_or_gained_at_the_top(above):
    assert rows(above + BODY) == POINTS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a,b,kind\n", "no rows of numbers"),
        ("1\n2\n", "only one column"),
        (CLEAN.replace("-2,3", "-2"), "line 3 has 2 cells"),
        (CLEAN.replace("-2,3", "-2,3,5"), "line 3 has 4 cells"),
        ("a,b,kind\n1,5,2,5,yes\n3,5,4,5,no\n", "line 1 has 3 cells"),
        (CLEAN.replace("-2", "2x"), "Line 3: “2x” in “a” is not"),
        (CLEAN.replace("1.5", "l.5"), "Line 2: “l.5”"),
        (BODY.replace("1.5", "l.5"), "Line 1: “l.5”"),
        (CLEAN.replace("-2", "inf"), "Line 3: “inf”"),
        (CLEAN.replace("-2", "1e999"), "Line 3: “1e999”"),
        (CLEAN.replace("-2", "1_0"), "Line 3: “1_0”"),
        (CLEAN.replace("-2", "(2)"), "Line 3: “(2)”"),
        ("a,b,kind\n1,5 cm,yes\n2,6 cm,no\n", "Line 2: “5 cm”"),
        (CLEAN.replace("no", '"no'), "Line 3 has a quotation mark"),
        ("a\tkind\n1,250\tyes\n3\tno\n", "Line 2: “1,250” in “a” could mean 1250 or 1.250"),
        ("a;kind\n1.250;yes\n3;no\n", "Line 2: “1.250” in “a” could mean"),
        ("a;kind\n1.250;yes\n3,5;no\n2.5;no\n", "Line 2: “1.250” in “a” could mean"),
        ("p,1,2,3\nq,4,5,6\nq,1,1,1\np,7,8", "line 4 has 3 cells"),
        ("100 200\t1\n300 400\t-1\n", "Line 1: “100 200” could be one number or several"),
        ("1 2 a\n3 b\n5 6 b\n", "line 2 has 2 cells"),
        ("a 1\nb 3 4\na 5 6\nb 7 8\n", "line 1 has 2 cells"),
    ],
)
def test_broken_and_ambiguous_files_name_the_cause(text, cause):
    assert cause in refusal(text)


def test_binary_files_are_refused():
    assert "isn't text" in refusal(bytes(range(256)))


def test_lines_count_comments_empty_rows_and_line_breaks_in_cells():
    points = read('# note\na,b,kind,remark\n\n1,2,yes,"two\nlines"\n3,4,no,ok\n', label="kind")
    assert points.lines.tolist() == [4, 6]


def test_what_is_skipped_or_reinterpreted_is_said():
    notes = " ".join(read("Lab 3\n# note\n" + SEMICOLONS.replace("1250", "1.250")).notes)
    for words in ("semicolons", "1 comment: line 2", "isn't data: line 1", "decimal", "Thousands"):
        assert words in notes


@pytest.mark.parametrize("gap", ["", "NA", "nan", "?", "-", "#N/A", "#DIV/0!"])
@pytest.mark.parametrize("line", [2, 5])
def test_a_row_with_a_gap_is_left_out_and_counted(gap, line):
    lines = CLEAN.splitlines()
    lines.insert(line - 1, f"{gap},{gap},no")
    assert rows("\n".join(lines)) == POINTS
    assert f"Left out 1 row with missing values: line {line}." in read("\n".join(lines)).notes


def test_labels_may_hold_spaces_and_numbers():
    assert rows("1.5\t2\tclass 100\n3\t4\tclass 200\n") == [[1.5, 2, -1], [3, 4, 1]]


def test_labels_may_start_like_a_comment():
    assert rows("colour,a\n#ff0000,1.5\n#0000ff,2.5\n") == [[1.5, 1], [2.5, -1]]


NAMED = ["Ann,3,3,dog", "Bo,4,3,dog", "P3,1,1,cat", "P4,0,1,cat"]
UNNAMED = [row.partition(",")[2] for row in NAMED]
BROKEN = [
    *((NAMED, row) for row in ["Eve,2,cat", "Eve,2,3", "Eve,2", "Eve,cat", "P5", "Eve,2,3,4,cat"]),
    *((NAMED, row) for row in ["Lee,Eve,2,3,cat", "Eve;2;3;cat", "Eve 2 3 cat"]),
    *((UNNAMED, row) for row in ["2;3;cat", "2 3 cat", "2|3", "2e", "l.5,2,3,cat", "2 3,cat"]),
]


@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize(("sound", "broken"), BROKEN, ids=[row for _, row in BROKEN])
def test_a_broken_row_is_refused_wherever_it_stands(sound, broken, place, header):
    names = ["name,h,m,group" if sound is NAMED else "h,m,group"] * header
    lines = [*names, *sound[:place], broken, *sound[place:]]
    assert f"line {place + header + 1}" in refusal("\n".join(lines)).lower()


@pytest.mark.parametrize("separator", [";", "\t", " "])
@pytest.mark.parametrize("broken", ["Eve,2,cat", "Eve,2", "Lee,Eve,2,3,cat"])
def test_a_broken_last_row_with_any_separator(separator, broken):
    assert "line 5" in refusal("\n".join([*NAMED, broken]).replace(",", separator))


def test_a_first_row_of_words_with_a_known_class_is_no_row_of_units():
    assert "Line 2: “two”" in refusal("\n".join(["h,m,group", "two,three,cat", *UNNAMED]))


@pytest.mark.parametrize("sound", [NAMED, UNNAMED], ids=["named", "unnamed"])
@pytest.mark.parametrize(
    "remark",
    ["Lab 3", "Homework 3 problem 2", "cat or dog", "(4 rows)", "n = 4", "2024-01-10", "Source: X"],
)
def test_titles_and_footnotes_are_still_skipped(sound, remark):
    assert read("\n".join([remark, *sound, remark])).lines.tolist() == [2, 3, 4, 5]


@pytest.mark.parametrize("middle", ["14, Mill Lane", "14, Mill Lane, Fulford, York", "1, 2"])
def test_a_quoted_cell_may_hold_lines_with_numbers(middle):
    text = f'at,a,b,y\n"Hall 2\n{middle}\nUK",3,3,1\nLab,4,3,1\nYard,1,1,-1\n'
    assert rows(text) == [[3, 3, 1], [4, 3, 1], [1, 1, -1]]


def test_two_stray_quotation_marks_swallow_no_rows():
    assert "Line 2 has a quotation mark" in refusal('1,2,a\n3,4,"b\n5,6,a\n7,8,"b\n')

import pytest

from core import InvalidInput
from marginlab.reading import read_table

WESTERN = ["Größe", "Länge", "size µm", "temp °C", "año", "coût €", "Ø", "m²"]


def table(name, encoding, named=None, rows=2):
    text = f"{name};b;k\n" + "3;1,5;p\n1;2;q\n" * (rows // 2)
    return read_table(text.encode(encoding), encoding=named)


@pytest.mark.parametrize("rows", [2, 600])
@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("utf-8", "UTF-8"),
        ("utf-8-sig", "UTF-8"),
        ("utf-16", "UTF-16"),
        ("utf-16-le", "UTF-16-LE"),
        ("utf-16-be", "UTF-16-BE"),
        ("cp1252", "Windows-1252"),
    ],
)
def test_detected_encodings_are_reported(encoding, title, rows):
    for name in WESTERN:
        read = table(name, encoding, rows=rows)
        assert read.columns[0].name == name and title in read.notes[-1]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_late(encoding):
    data = ("0.123456789,plain\n" * 30_000 + "1.5,schön\n").encode(encoding)
    assert read_table(data).columns[1].cell(-1) == "schön"


@pytest.mark.parametrize(
    ("name", "encoding", "named"),
    [
        ("长度", "gbk", "GBK"),
        ("длина", "cp1251", "windows-1251"),
        ("délka ř", "iso8859-2", "latin2"),
        ("長さ", "cp932", "Shift-JIS"),
        ("Größe", "utf-8-sig", "utf8"),
    ],
)
def test_named_encodings(name, encoding, named):
    assert table(name, encoding, named).columns[0].name == name


@pytest.mark.parametrize("named", ["klingon", "", "hex", "rot13", "undefined", "idna", "a\0"])
def test_names_that_are_no_encodings(named):
    with pytest.raises(InvalidInput, match="no text encoding called"):
        table("a", "ascii", named)


def test_the_wrong_encoding_is_refused_by_line():
    with pytest.raises(InvalidInput, match="Line 3 isn't text in the encoding UTF-8"):
        read_table("a,k\r\n1,p\r\nä,q\r\n".encode("cp1252"), encoding="utf-8")

"""Telling the formats apart by their content. Each library is imported only for its format."""

import io
import re
from pathlib import PurePath

import chardet

from core.problem import InvalidInput
from marginlab.reading.delimited import read_delimited
from marginlab.reading.sparse import is_sparse, read_sparse
from marginlab.reading.table import Table, check_bytes

_ARFF = re.compile(r"^[ \t]*@(relation|attribute)\s", re.I | re.M)
_FORMATS = "Use delimited text, xlsx, LIBSVM's format, ARFF or a MATLAB .mat file."


def read_table(data: bytes, name: str = "") -> Table:
    """The table in a file. Its name only helps with old .mat files, which have no signature."""
    check_bytes(len(data))
    if data.startswith(b"PK\x03\x04"):
        from marginlab.reading.workbook import read_workbook

        return read_workbook(data)
    has_signature = data.startswith(b"MATLAB") and data[126:128] in (b"IM", b"MI")
    if has_signature or (PurePath(name).suffix.lower() == ".mat" and b"\0" in data[:4]):
        from marginlab.reading.matlab import read_matlab

        return read_matlab(data)

    text = _decode(data)
    if not text.strip():
        raise InvalidInput("The file is empty.")
    lines = io.StringIO(text, newline="").readlines()
    if any(map(_ARFF.match, lines[:2000])):
        from marginlab.reading.weka import read_arff

        return read_arff(lines)
    return read_sparse(lines) if is_sparse(lines) else read_delimited(lines)


def _decode(data: bytes) -> str:
    guess = chardet.detect(
        data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1
    )
    try:
        return data.decode(guess["encoding"] or "")
    except (LookupError, UnicodeError):
        raise InvalidInput(f"The file isn't text in a known encoding. {_FORMATS}") from None

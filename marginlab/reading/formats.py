"""Telling the formats apart by their content. Each library is imported only for its format."""

import io
import re
from pathlib import PurePath

import chardet

from core.problem import InvalidInput
from marginlab.reading.delimited import read_delimited
from marginlab.reading.sparse import is_sparse, read_sparse
from marginlab.reading.table import MAX_LINES, Table, check_bytes, check_shape

_ARFF = re.compile(r"(?:\s++|%[^\r\n]*+)*+@(?:relation|attribute)\s", re.I)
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
    # Empty rows and comments don't count towards the limit of rows, but they too must end.
    if (count := max(text.count("\n"), text.count("\r"))) > MAX_LINES:
        check_shape(count, 0)
    lines = io.StringIO(text, newline="").readlines()
    if _ARFF.match(text):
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
        raise InvalidInput(
            f"The file isn't text in a known encoding, or holds control characters. {_FORMATS}"
        ) from None

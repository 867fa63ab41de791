"""Telling the formats apart by their content. Each library is imported only for its format."""

import io
import re
from dataclasses import replace
from pathlib import PurePath

from core.problem import InvalidInput
from marginlab.reading.bracketed import is_bracketed, read_bracketed
from marginlab.reading.delimited import read_delimited
from marginlab.reading.encoding import decode
from marginlab.reading.sparse import is_sparse, read_sparse
from marginlab.reading.table import MAX_LINES, Table, check_bytes, check_shape
from marginlab.reading.weka import read_arff

_ARFF = re.compile(r"(?:\s++|%[^\r\n]*+)*+@(?:relation|attribute)\s", re.I)


def read_table(data: bytes | str, name: str = "", encoding: str | None = None) -> Table:
    """The table in a file, or in pasted text.

    The name only helps with old .mat files, which have no signature. The encoding is that of a
    text file, and is detected if None.
    """
    check_bytes(len(data))
    if isinstance(data, str):
        return _read_text(data)
    if data.startswith(b"PK\x03\x04"):
        from marginlab.reading.workbook import read_workbook

        return read_workbook(data)
    has_signature = data.startswith(b"MATLAB") and data[126:128] in (b"IM", b"MI")
    if has_signature or (PurePath(name).suffix.lower() == ".mat" and b"\0" in data[:4]):
        from marginlab.reading.matlab import read_matlab

        return read_matlab(data)

    text, note = decode(data, encoding)
    table = _read_text(text)
    return replace(table, notes=(*table.notes, note))


def _read_text(text: str) -> Table:
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise InvalidInput("The file is empty.")
    # Empty rows and comments don't count towards the limit of rows, but they too must end.
    if (count := max(text.count("\n"), text.count("\r"))) > MAX_LINES:
        check_shape(count, 0)
    lines = io.StringIO(text, newline="").readlines()
    if _ARFF.match(text):
        return read_arff(lines)
    if is_sparse(lines):
        return read_sparse(lines)
    return read_bracketed(lines) if is_bracketed(lines) else read_delimited(lines)

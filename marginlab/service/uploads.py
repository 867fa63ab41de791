"""The table in a file or a pasted text that a request carries."""

import base64
from functools import lru_cache

from core.problem import InvalidInput
from marginlab.reading import Table, read_table
from marginlab.reading.encoding import EncodingNeeded
from marginlab.reading.table import check_bytes


def is_file(upload: object) -> bool:
    return isinstance(upload, dict) and "data" in upload


def table_in(upload: object, encoding: str | None) -> Table:
    """An upload is `{text}`, or `{name, data}` in base64, or only `{size}` if too large to send."""
    match upload:
        case {"text": str(text)}:
            return _read(text, None, None)
        case {"name": str(name), "data": str(data)}:
            return _read(data, name, encoding)
        case {"size": int(size)}:
            check_bytes(size)
    raise InvalidInput("Send the points as text, or as a file's name and its data in base64.")


# Every choice sends all the files again, and reading is the slow part.
@lru_cache(maxsize=3)
def _read(content: str, file_name: str | None, encoding: str | None) -> Table:
    if file_name is None:
        return read_table(content)
    try:
        data = base64.b64decode(content, validate=True)
    except ValueError:
        raise InvalidInput("The file's data isn't base64.") from None
    try:
        return read_table(data, file_name, encoding)
    except EncodingNeeded as error:
        raise InvalidInput(f"{error} Choose the right one under Encoding.") from None

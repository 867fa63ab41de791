"""From bytes to text, in the encoding that the user names or that chardet detects."""

import codecs
import re

from core.problem import InvalidInput
from marginlab.reading.wording import quoted

# A header is too little text to tell code pages apart, so any other one has to be named.
_DETECTED = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# Python's codecs for escapes and addresses, in which nobody saves a table.
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7"}


class EncodingNeeded(InvalidInput):
    """The bytes aren't text in the encoding that was tried."""


def codec_name(encoding: str) -> str:
    """Python's own name for an encoding of text files."""
    try:
        "a".encode(encoding)  # fails for codecs such as hex, which aren't for text
        if (name := codecs.lookup(encoding).name) not in _NOT_FOR_FILES:
            return name
    except LookupError, ValueError:
        pass
    raise InvalidInput(
        f"There is no text encoding called {quoted(encoding)}. "
        "Some common ones are utf-8, cp1250, cp1251, cp1252, gbk, big5, shift_jis and euc_kr."
    )


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and a note that says how it was read."""
    codec = codec_name(_detect(data) if encoding is None else encoding)
    title = re.sub(r"^CP(?=125)", "Windows-", codec.upper().removesuffix("-SIG"))
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        line = len((data[: error.start].decode(codec, "replace") + ".").splitlines())
        raise EncodingNeeded(f"Line {line} isn't text in the encoding {title}.") from None
    if encoding is None and codec == "cp1252":
        return text, f"The encoding is taken to be {title}; if letters look wrong, name another."
    return text, f"The encoding is {title}."


def _detect(data: bytes) -> str:
    import chardet

    guess = chardet.detect(data, include_encodings=_DETECTED, max_bytes=len(data) + 1)
    if guess["encoding"] is None:
        raise InvalidInput(
            "The file isn't text, or holds control characters. "
            "Use delimited text, xlsx, LIBSVM's format, ARFF or a MATLAB .mat file."
        )
    return guess["encoding"]

"""Labelled points, and the packed text that carries them in links and files."""

import base64
import struct
import zlib
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.problem import Floats, InvalidInput, labelled
from marginlab.scene.limits import check_size

# Squares of coordinates must stay far from float64's overflow.
MAX_COORDINATE = 1e100

_HEADER = struct.Struct("<IHb")  # rows, features, decimal places
_AS_FLOAT64 = -1
_DAMAGED = "The packed points are damaged or cut short."


@dataclass(frozen=True, eq=False)
class Points:
    X: Floats
    y: Floats

    @classmethod
    def checked(cls, X: Floats, y: ArrayLike) -> Points:
        if len(X) == 0:
            return cls(np.empty((0, 2)), np.empty(0))
        check_size(len(X), X.shape[1], kernel=False)
        X, y = labelled(X, y)
        if np.abs(X).max() > MAX_COORDINATE:
            raise InvalidInput(f"A coordinate is larger than {MAX_COORDINATE:g}.")
        return cls(X, y)

    @classmethod
    def from_rows(cls, rows: list[Any]) -> Points:
        """Points from rows of features, each followed by its label."""
        try:
            (width,) = set(map(list.__len__, rows)) or {3}
            # Twice as quick as np.array, which looks at every entry to find the shape.
            numbers = np.fromiter(chain.from_iterable(rows), np.float64, width * len(rows))
        except TypeError, ValueError, OverflowError:
            raise InvalidInput("Points must be rows of numbers, all of one length.") from None
        if width < 2:
            raise InvalidInput("Each point needs its coordinates and then its label.")
        table = numbers.reshape(-1, width)
        return cls.checked(table[:, :-1], table[:, -1])

    def rows(self) -> list[list[float]]:
        return [[*x, int(label)] for x, label in zip(self.X.tolist(), self.y, strict=True)]

    def __len__(self) -> int:
        return len(self.y)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Points)
            and np.array_equal(self.X, other.X)
            and np.array_equal(self.y, other.y)
        )

    def __hash__(self) -> int:
        return zlib.crc32(self.y.tobytes(), zlib.crc32(self.X.tobytes()))

    def packed(self) -> str:
        """URL-safe text that gives back exactly these points. docs/formats.md has the layout."""
        places = _decimal_places(self.X)
        if places == _AS_FLOAT64:
            values = self.X.T.astype("<f8", order="C")
        else:
            values = np.rint(self.X.T * 10.0**places).astype("<i4", order="C")
        # All first bytes, then all second bytes, and so on: the high ones compress to nothing.
        planes = values.reshape(-1, 1).view(np.uint8).T
        raw = _HEADER.pack(*self.X.shape, places) + np.packbits(self.y > 0).tobytes()
        packed = zlib.compress(raw + planes.tobytes(), 3)
        return base64.urlsafe_b64encode(packed).rstrip(b"=").decode()

    @classmethod
    def unpack(cls, text: str) -> Points:
        inflater = zlib.decompressobj()
        try:
            packed = base64.urlsafe_b64decode(text + "==")
            n, d, places = _HEADER.unpack(inflater.decompress(packed, _HEADER.size))
        except ValueError, zlib.error, struct.error:
            raise InvalidInput(_DAMAGED) from None
        # The header is checked first, so a short link can't unpack into gigabytes.
        check_size(n, d, kernel=False)
        dtype = np.dtype("<f8" if places == _AS_FLOAT64 else "<i4")
        label_bytes = (n + 7) // 8
        size = label_bytes + n * d * dtype.itemsize
        try:
            raw = np.frombuffer(inflater.decompress(inflater.unconsumed_tail, size + 1), np.uint8)
        except zlib.error:
            raise InvalidInput(_DAMAGED) from None
        if len(raw) != size or not inflater.eof or d == 0:
            raise InvalidInput(_DAMAGED)
        planes = raw[label_bytes:].reshape(dtype.itemsize, n * d)
        values = np.ascontiguousarray(planes.T).view(dtype).reshape(d, n).T
        X = values if places == _AS_FLOAT64 else values / 10.0**places
        return cls.checked(X, np.unpackbits(raw[:label_bytes], count=n))


def _decimal_places(X: Floats) -> int:
    """The fewest decimal places that hold every coordinate exactly, as a 32-bit integer."""
    largest = np.abs(X).max(initial=0)
    for places in range(10):
        scale = 10.0**places
        if largest * scale >= 2**31 - 1:
            break
        if all(np.array_equal(np.rint(part * scale) / scale, part) for part in (X[:20], X)):
            return places
    return _AS_FLOAT64

"""Labelled points, and the packed text that carries them in links and files."""

import base64
import struct
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.multiclass.model import MAX_CLASSES
from core.problem import Floats, InvalidInput, as_points, frozen, labelled
from marginlab.scene.labels import are_labels, class_indices, class_labels, padded
from marginlab.scene.limits import check_size

# Squares of coordinates must stay far from float64's overflow.
MAX_COORDINATE = 1e100

_HEADER = struct.Struct("<IHb")  # rows, features, decimal places
_AS_FLOAT64 = -1
_DAMAGED = "The packed points are damaged or cut short."


@dataclass(frozen=True, eq=False)
class Points:
    """`y` holds the labels of `labels.py`."""

    X: Floats
    y: Floats

    @classmethod
    def checked(cls, X: Floats, y: ArrayLike) -> Points:
        if len(X) == 0:
            return cls(np.empty((0, 2)), np.empty(0))
        check_size(len(X), X.shape[1], kernel=False)
        X, y = as_points(X), frozen(np.array(y, dtype=np.float64))
        if max(X.max(), -X.min()) > MAX_COORDINATE:
            raise InvalidInput(f"A coordinate is larger than {MAX_COORDINATE:g}.")
        return cls(X, y)

    @classmethod
    def from_rows(cls, rows: list[Any]) -> Points:
        """Points from rows of features, each followed by its label, which `relabelled` checks."""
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

    @property
    def class_count(self) -> int:
        """Up to the last class that has a point."""
        return max(2, int(self.y.max(initial=0)))

    def __len__(self) -> int:
        return len(self.y)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Points)
            and np.array_equal(self.X, other.X)
            and np.array_equal(self.y, other.y)
        )

    def __hash__(self) -> int:
        return zlib.crc32(self.y.tobytes(), zlib.crc32(np.ascontiguousarray(self.X).data))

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
        classes = class_indices(self.y).astype(np.uint8).tobytes() if self.class_count > 2 else b""
        packed = zlib.compress(raw + planes.tobytes() + classes, 3)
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
            raw = np.frombuffer(
                inflater.decompress(inflater.unconsumed_tail, size + n + 1), np.uint8
            )
        except zlib.error:
            raise InvalidInput(_DAMAGED) from None
        if len(raw) not in (size, size + n) or not inflater.eof or d == 0:
            raise InvalidInput(_DAMAGED)
        del packed, inflater
        planes, X = raw[label_bytes:size].reshape(dtype.itemsize, d, n), np.empty((n, d))
        # A few features at a time, so that a large table is never held twice.
        for start in range(0, d, count := 1 + 1_000_000 // max(n, 1)):
            part = np.ascontiguousarray(planes[:, start : start + count].transpose(1, 2, 0))
            X[:, start : start + count] = part.view(dtype)[..., 0].T
        if places != _AS_FLOAT64:
            X /= 10.0**places
        indices = raw[size:] if len(raw) > size else 1 - np.unpackbits(raw[:label_bytes], count=n)
        return cls.checked(frozen(X), class_labels(indices.astype(np.intp)))


def relabelled(parts: Mapping[str, Points]) -> dict[str, Any]:
    """A scene's sets of points with proper labels, and names for `classes` if those were others.

    Two classes may be typed as 0 and 1, and any classes as whole numbers.
    """
    if all(are_labels(part.y) for part in parts.values()):
        return {}
    if all({*part.y.tolist()} <= {0, 1} or (np.abs(part.y) == 1).all() for part in parts.values()):
        return {name: Points(*labelled(part.X, part.y)) for name, part in parts.items() if part}
    typed = np.unique(np.concatenate([part.y for part in parts.values()]))
    if len(typed) > MAX_CLASSES or not (np.abs(typed) < 1e9).all() or (typed % 1).any():
        found = ", ".join(f"{label:g}" for label in typed[:5])
        raise InvalidInput(
            f"Labels must be −1 and +1, or whole numbers for up to {MAX_CLASSES} classes, "
            f"but there are: {found}."
        )
    order = np.arange(len(typed))[:: -1 if len(typed) == 2 else 1]  # of two, the greater is +1
    names = padded([f"{label + 0:.0f}" for label in typed[order]], 2)
    return {"classes": names} | {
        name: Points(part.X, frozen(class_labels(order[typed.searchsorted(part.y)])))
        for name, part in parts.items()
    }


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

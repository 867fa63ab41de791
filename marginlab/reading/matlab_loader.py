"""A script that turns the .mat file on standard input into an .npz file on standard output.

It has a process of its own because SciPy's reader crashes the interpreter on some damaged files.
The first array holds the variables' size in bytes and then their names; the variables follow,
unless that size is past the limit given as the argument.
"""

import io
import math
import sys
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse
from numpy.typing import NDArray


def plain(value: Any) -> NDArray[Any] | None:
    """A matrix of real numbers or a vector of text, or None for anything else."""
    if scipy.sparse.issparse(value):
        value = value.toarray()
    if not isinstance(value, np.ndarray) or value.size < 2:
        return None
    if value.dtype.kind == "O" and all(cell.dtype.kind == "U" for cell in value.flat):
        return np.array(["".join(cell.flat)[:200] for cell in value.flat])
    is_matrix = value.dtype.kind in "biuf" and value.ndim == 2
    return value if is_matrix or value.dtype.kind == "U" else None


def main() -> None:
    file = io.BytesIO(sys.stdin.buffer.read())
    # A sparse or cell array takes 8 bytes an entry once loaded, however small it is in the file.
    shapes = [(name, shape, kind) for name, shape, kind in scipy.io.whosmat(file)]
    size = sum(8 * math.prod(shape) for _, shape, kind in shapes if kind in ("sparse", "cell"))
    wanted = [name for name, _, kind in shapes if kind not in ("struct", "object", "function")]
    loaded = scipy.io.loadmat(file, variable_names=wanted) if size <= int(sys.argv[1]) else {}
    size = max(
        size, sum(8 * math.prod(v.shape) for v in loaded.values() if scipy.sparse.issparse(v))
    )
    if size > int(sys.argv[1]):
        loaded = {}
    variables = {name: array for name in wanted if (array := plain(loaded.get(name))) is not None}
    output = io.BytesIO()
    np.savez(output, np.array([str(size), *variables]), *variables.values())
    sys.stdout.buffer.write(output.getvalue())


if __name__ == "__main__":
    main()

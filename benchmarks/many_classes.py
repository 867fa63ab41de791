"""All classes of a file against scikit-learn's SVC: python -m benchmarks.many_classes FILE

Both are timed as in fits.py. The label is the first column, as in the digits of Learning From Data.
"""

import argparse
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from warnings import catch_warnings

from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.fits import KERNELS, SHORT, Row, best_time
from core import fit_multiclass
from marginlab.reading import Choices, Selection, read_table, select


def race(points: Selection, name: str, C: float) -> Row:
    X, y, (kernel, settings) = points.X, points.indices, KERNELS[name]
    with threadpool_limits(1), catch_warnings(action="ignore", category=ConvergenceWarning):
        ours, [fit] = best_time(lambda: [fit_multiclass(X, y, kernel=kernel, C=C)])
        theirs, [peer] = best_time(lambda: [SVC(C=C, max_iter=SHORT, **settings).fit(X, y)])
    return {
        "Kernel": name,
        "C": C,
        "Ours (ms)": f"{1000 * ours:,.0f}",
        "SVC (ms)": f"{1000 * theirs:,.0f}",
        "Ratio": f"{'≥ ' * bool(peer.fit_status_)}{theirs / ours:.1f}×",
        "Worst gap": f"{fit.worst.gap:.0e}",
        "Points called otherwise": int((fit.model.predict(X) != peer.predict(X)).sum()),
    }


def run(file: Path) -> Iterator[Row]:
    points = select(read_table(file.read_bytes()), Choices(label=1, all_classes=True))
    return (race(points, name, C) for name, C in product(KERNELS, (1, 100)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    for row in run(parser.parse_args().file):
        print(*(f"{name}: {value}" for name, value in row.items()), sep=" | ", flush=True)

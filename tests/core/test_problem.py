import numpy as np
import pytest

from core.problem import InvalidInput, labelled


def test_points_are_copied_and_labels_become_signs():
    given = np.array([[1.0], [2.0]])
    X, y = labelled(given, [0, 1])
    given[0] = 9
    assert (X.tolist(), y.tolist(), X.flags.writeable) == ([[1], [2]], [-1, 1], False)


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([], [], "no points"),
        ([1, 2], [0, 1], "one row per point"),
        ([[1], [np.nan]], [0, 1], "Point 2"),
        ([[1], [2, 3]], [0, 1], "one length"),
        ([["a"], ["b"]], [0, 1], "real numbers"),
        ([[1], [2]], [1], "2 points"),
        ([[1], [2]], [1, 2], "Labels must be"),
    ],
)
def test_the_message_names_the_cause(X, y, cause):
    with pytest.raises(InvalidInput, match=cause):
        labelled(X, y)

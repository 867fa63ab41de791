"""Pictures of the states in which there is nothing to solve."""

import numpy as np

import core
from core.problem import EPS
from core.rounding import snapped
from marginlab import marks
from marginlab.ask import Ask
from marginlab.limits import check_size
from marginlab.picture import Mark, NoRun, saying
from marginlab.timeline import Call
from marginlab.words import key, label, tint, vector

HULL_LEGEND = key("patch", "wrong", "where the classes' hulls overlap")


def require_both_classes(ask: Ask, kernel: core.Kernel = core.LINEAR) -> None:
    check_size(len(ask.X), ask.X.shape[1], kernel=kernel != core.LINEAR)
    if ask.y.min() == ask.y.max():
        raise core.InvalidInput(
            f"Every point is {label(ask.y[0])}, and a margin needs both classes: "
            "shift-click or switch the class to add the other."
        )


def no_run(
    ask: Ask, call: Call, evidence: core.NotSeparable, headline: str, advice: str = ""
) -> NoRun:
    reason, drawn = obstacle(ask, evidence)
    picture = saying(f"<b>{headline}:</b> {reason}.{advice}", drawn, HULL_LEGEND)
    return NoRun(f"{headline}, so there is no run or model to export.", call, picture)


def obstacle(ask: Ask, evidence: core.NotSeparable) -> tuple[str, list[Mark]]:
    """Why the classes can't be separated, as a clause and as marks."""
    witnesses = np.flatnonzero(evidence.weights)
    if clash := _one_spot_both_labels(ask):
        i, j = clash
        reason = f"points {i + 1} and {j + 1} share one spot and have opposite labels"
        return reason, [marks.glow(clash, "wrong"), marks.spot(ask.X[i], "wrong", "both labels")]
    if evidence.point is None:
        return "the classes' hulls overlap in the feature space", [marks.glow(witnesses, "wrong")]
    if not ask.flat:
        return "the classes' convex hulls overlap", [marks.glow(witnesses, "wrong")]
    positive, negative, both = core.hull_overlap(ask.X, ask.y)
    drawn = [
        marks.polygon(positive, "positive", 0.07, width=1.2),
        marks.polygon(negative, "negative", 0.07, width=1.2),
        marks.polygon(both, "wrong", 0.2, width=1.2 if len(both) > 2 else 5),
        marks.spot(evidence.point, "wrong", "in both hulls"),
    ]
    spot = snapped(evidence.point, 16 * EPS * np.abs(ask.X).max(axis=0))
    return f"{tint('wrong', vector(spot, 3))} lies in both classes' hulls", drawn


def _one_spot_both_labels(ask: Ask) -> tuple[int, int] | None:
    order = np.lexsort(ask.X.T)
    X, y = ask.X[order], ask.y[order]
    (clashes,) = np.nonzero((X[1:] == X[:-1]).all(axis=1) & (y[1:] != y[:-1]))
    return (int(order[clashes[0]]), int(order[clashes[0] + 1])) if clashes.size else None

"""Seeded experiments. Each checks its input when called, then yields ever fuller results."""

from core.experiments.duels import (
    PlaAgainstSvm,
    PocketAgainstLast,
    pla_against_svm,
    pocket_against_last,
)
from core.experiments.grid_search import GridSearch, fold_numbers, grid_search
from core.experiments.partial import Partial, finished
from core.experiments.splits import RandomTargets, Split
from core.experiments.updates import MarginSweep, UpdateCounts, margin_sweep, updates_over_orders
from core.experiments.validation import (
    RiskCurve,
    ValidationMap,
    risk_over_lambda,
    risk_over_n,
    validation_map,
)

__all__ = [
    "GridSearch",
    "MarginSweep",
    "Partial",
    "PlaAgainstSvm",
    "PocketAgainstLast",
    "RandomTargets",
    "RiskCurve",
    "Split",
    "UpdateCounts",
    "ValidationMap",
    "finished",
    "fold_numbers",
    "grid_search",
    "margin_sweep",
    "pla_against_svm",
    "pocket_against_last",
    "risk_over_lambda",
    "risk_over_n",
    "updates_over_orders",
    "validation_map",
]

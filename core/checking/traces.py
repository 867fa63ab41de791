"""Is a student's run of the perceptron right, or right under some other course's convention?"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.checking.conventions import Convention, Options, agrees, conventions, fixed_orders
from core.checking.rounded import Rounded
from core.checking.verdict import Verdict, number, points, vector
from core.checking.weight_tables import Reading, WeightTable
from core.notation import MINUS_B, Notation
from core.problem import Floats, InvalidInput, as_start, augmented, labelled
from core.solvers.perceptron import PerceptronStep, pla
from core.steps import Solver, counted

# Finding the point behind each row takes a pass over all points.
_MOST_SEARCHED = 2_000_000


@dataclass(frozen=True)
class _Comparison:
    """`row` is the first that is wrong, if any is. The rows before it lead to `step`.

    Where each row ends an epoch, `epoch` is the wrong row's, and `following` is its end.
    """

    row: int | None
    step: PerceptronStep
    following: PerceptronStep | None
    epoch: int = 0


def check_trace(
    X: ArrayLike, y: ArrayLike, table: str, *, notation: Notation = MINUS_B, **options: Any
) -> Verdict:
    """Checks a table with a row of w̃ for each update, visit or epoch. The options are PLA's.

    Other columns are passed over. One named b has the notation's sign.
    """
    X, y = labelled(X, y)
    pla(X, y, **options)  # checks them
    d = X.shape[1]
    rows = WeightTable(table, d)
    as_set: list[tuple[_Comparison, Reading, Callable[[int], Rounded], bool]] = []
    others: list[tuple[int, Convention, _Comparison]] = []
    # Every convention goes through the same rows, and reading them costs as much as its run.
    readings = {
        bias: [(each, cache(each.weights)) for each in rows.readings(bias)]
        for bias in (True, False)
    }
    for convention in conventions(options, d):
        bias = convention.options.get("bias", True)
        signs = (False, True) if bias else (False,)
        for (reading, as_read), flipped in product(readings[bias], signs):
            negated = bias and reading.constant == "b" and not notation.adds_offset
            weights = cache(partial(_with_other_sign, as_read)) if negated != flipped else as_read
            count = len(reading.rows)
            read = convention.but("the other sign of $b$") if flipped else convention
            read = read.but("the constant's weight first") if reading.constant_first else read
            for each in _orders(X, y, read, weights, count):
                found = _compare(pla(X, y, **each.options), weights, count, len(y))
                if each.differences:
                    if found.row is None and found.step.t:
                        others.append((len(each.differences) + bool(found.following), each, found))
                elif found.row is None and _all_right(found).correct:
                    return _all_right(found).spelled(notation)
                else:
                    as_set.append((found, reading, weights, negated))
    if not as_set and not others:
        wanted = "with the constant's last" if options.get("bias", True) else "one for each feature"
        raise InvalidInput(f"Each row needs {d + options.get('bias', True)} weights, {wanted}.")

    verdict = Verdict(False, "The rows have no weight for the constant.")
    if as_set:
        furthest = max(as_set, key=lambda each: (each[0].step.t, each[0].row or 0))
        if furthest[0].row is None:
            return _all_right(furthest[0]).spelled(notation)
        verdict = _first_fault(y, *furthest)
        if furthest[0].step.t and options.get("bias", True):  # so the rows do have a bias
            others = [each for each in others if each[1].options.get("bias", True)]
    if others:
        _, convention, found = min(others, key=lambda each: each[0])
        so_far = " so far" if found.following else ""
        other = f"The trace is right{so_far} with {' and '.join(convention.differences)}."
        verdict = replace(verdict, why=f"{other} As the run is set, it is not. {verdict.why}")
    return verdict.spelled(notation)


def _with_other_sign(as_read: Callable[[int], Rounded], row: int) -> Rounded:
    weights = as_read(row)
    return weights.times(np.append(np.ones(len(weights) - 1), -1))


def _orders(
    X: Floats, y: Floats, convention: Convention, weights: Callable[[int], Rounded], count: int
) -> Iterator[Convention]:
    """The usual orders, and the one that the rows themselves follow."""
    yield from fixed_orders(convention)
    if not (picks := _corrected(X, y, convention.options, weights, count)):
        return
    words = f"the cyclic order from point {picks[0] + 1}"
    yield convention.but(words, order="cyclic", picks=None, first=picks[0])
    own = {"order": "pick", "picks": picks, "first": 0, "epochs": None}
    if convention.options.get("order", "cyclic") in ("cyclic", "first"):
        # It counts double, so that any one rule that explains the rows goes before it.
        yield convention.but("another order", **own).but(f"so updates on {points(picks)}")
    else:  # nobody can know what a seed will draw, so any mistake will do
        yield Convention({**convention.options, **own}, convention.differences)


def _corrected(
    X: Floats, y: Floats, options: Options, weights: Callable[[int], Rounded], count: int
) -> list[int]:
    """The point whose update leads to each new row, for as long as there is one."""
    bias, picks = options.get("bias", True), list[int]()
    updates = options.get("rate", 1.0) * y[:, None] * augmented(X, bias)
    now = as_start(options.get("start"), X.shape[1], bias)
    for row in map(weights, range(count if count * len(y) <= _MOST_SEARCHED else 0)):
        if not agrees(row, now):
            i = int(np.abs(now + updates - row.values).sum(axis=1).argmin())
            now = now + updates[i]
            if not agrees(row, now):
                break
            picks.append(i)
    return picks


def _compare(
    solver: Solver[PerceptronStep], weights: Callable[[int], Rounded], count: int, n: int
) -> _Comparison:
    """A row may repeat the one before it, as at a visit with no update, or end a whole epoch."""
    step, following = next(solver), next(solver, None)
    for row in range(count):
        if following and agrees(weights(row), following.weights):
            step, following = following, next(solver, None)
        elif not agrees(weights(row), step.weights):
            fault = _Comparison(row, step, following)
            if step.t or not following or following.visit is None:
                return fault
            by_epoch = _compare_epochs(step, chain([following], solver), weights, row, count, n)
            # One row that ends an epoch may as well be a skipped update.
            return by_epoch if by_epoch.row is None or by_epoch.row > row + 1 else fault
    return _Comparison(None, step, following)


def _compare_epochs(
    step: PerceptronStep,
    later: Iterator[PerceptronStep],
    weights: Callable[[int], Rounded],
    first_row: int,
    count: int,
    n: int,
) -> _Comparison:
    following = next(later, None)
    for epoch, row in enumerate(range(first_row, count), 1):
        before = step
        while following and (following.visit or 0) <= epoch * n:
            step, following = following, next(later, None)
        if not agrees(weights(row), step.weights):
            return _Comparison(row, before, step, epoch)
    return _Comparison(None, step, following)


def _all_right(found: _Comparison) -> Verdict:
    updates = counted(found.step.t, "update")
    if following := found.following:
        assert following.index is not None
        why = f"It is right for {updates}, but stops early: point {following.index + 1} is next."
        return Verdict(False, why, (following.index,))
    if found.step.errors and found.step.visit is None:
        why = f"It is right for {updates}, but stops early, with mistakes left."
        return Verdict(False, why, tuple(found.step.mistakes.tolist()))
    return Verdict(True, f"Every row is right, to the end of the run after {updates}.")


def _first_fault(
    y: Floats,
    found: _Comparison,
    table: Reading,
    weights: Callable[[int], Rounded],
    negated: bool,
) -> Verdict:
    def shown(values: Floats) -> str:
        return vector(np.append(values[:-1], -values[-1]) if negated else values)

    assert found.row is not None
    step, following, given = found.step, found.following, weights(found.row)
    where = f"Line {table.lines[found.row]} has {shown(given.values)}"
    if following and found.epoch:
        why = f"{where}, and after epoch {found.epoch} it should have {shown(following.weights)}."
        return Verdict(False, why)
    if following is None:
        if step.errors and step.visit is None:
            why = f"{where}, which no update on a mistake of {shown(step.weights)} gives."
            return Verdict(False, f"Update {step.t + 1} is wrong. {why}")
        return Verdict(False, f"{where}, but the run ends before it, after update {step.t}.")
    i = following.index
    assert i is not None and following.score is not None
    why = (
        f"Update {following.t} is the first that is wrong. {where}, and should have "
        f"{shown(following.weights)}: from {shown(step.weights)}, the next mistake is point "
        f"{i + 1}, with $y$ $w̃$·$x̃$ = {number(following.score, 6)}."
    )
    if agrees(given, 2 * step.weights - following.weights):
        why += f" Its label is {'+1' if y[i] > 0 else '−1'}, and you went the other way."
    return Verdict(False, why, (i,))

"""The dual problem, solved by the proximal point method with Newton steps; see docs/solver.md.

In the weights aᵢ = cᵢyᵢ the dual is: minimise ½ aᵀKa − y·a with Σa fixed and low ≤ a ≤ high.
Each stage adds ½ ridge ‖a − centre‖², which rounds the corner of the hinge loss. With the
residuals r = y − f, the stage's optimum has

    a = clip(centre + r/ridge, low, high).

Once it is known which points are clipped, that is a linear system in the others, the free ones.
A Newton step solves it, and an exact line search makes the step safe. The next stage is centred
on this one's answer, with a smaller ridge, until r is zero at every free point.

The numbers marked "empirical" set only the speed. On the moons of benchmarks/fits.py, up to 2,000
points, halving or doubling any one of them changes the mean time by less than a tenth.
"""

import math
from typing import NamedTuple

import numpy as np

from core.problem import EPS, Floats, Indices, Mask
from core.progress import report
from core.svm.box import BoxConstraint
from core.svm.systems import FeatureSystem, NewtonStep, System

# A guard against cycling on rounding error; a fit takes tens of steps.
MAX_NEWTON_STEPS = 2000
# From one stage to the next, the ridge is divided by this, or by more if that went well.
_USUAL_SHRINK = 3.0
# Recentring still gains digits once the ridge can't shrink, but rounding may never let it finish.
_STAGES_AT_LEAST_RIDGE = 6
# The ridge falls by about e to this power before the free points are known.
_SPAN = 9.0
# On fewer points, a step's time is that of calling NumPy, and setting some aside gains nothing.
_FEW_POINTS = 300
_ENDS = np.array([0.0, 0.0, 1.0])


class Start(NamedTuple):
    """Any weights with their residuals, and a guess at the optimal weights and at who is free."""

    weights: Floats
    residuals: Floats
    centre: Floats
    free: Mask
    ridge: float

    def among(self, members: Indices) -> Start:
        weights, residuals, centre, free, ridge = self
        return Start(weights[members], residuals[members], centre[members], free[members], ridge)


def minimise(
    system: System,
    box: BoxConstraint,
    total: float,
    start: Start,
    tolerance: float = 1e-13,
    *,
    max_steps: int = MAX_NEWTON_STEPS,
    shrinking: bool = False,
) -> tuple[Floats, Floats]:
    """The optimal weights that sum to `total`, and how far w has moved from the start.

    `tolerance` is on the residuals. Its default is a hundredth of what `conditions` will allow.
    After `max_steps`, the answer is that of the last stage that ended.
    With `shrinking`, points that are far from the margin are set aside, which may be wrong.
    """
    newton = _Newton(system, box, total, start)
    ridge, shrink, stages_left = start.ridge, 1.0, _STAGES_AT_LEAST_RIDGE
    # A bad stage can cost a step for each dimension, so with many the stages are more careful.
    is_large = system.dimension > 20 and len(start.free) > 100
    for stage in range(MAX_NEWTON_STEPS):
        predictor = trial = newton.predictor(ridge, shrink)
        # With too few points free, it can be so wrong that the correctors do better without it.
        is_wild = is_large and stage and predictor.crossing_rate and newton.is_wild(predictor)
        newton.take(predictor, 0.0 if is_wild else 1.0)
        if shrinking and not is_wild:
            newton.set_aside(predictor)

        # Early stages only point the way, so they end while some points still cross. Empirical.
        predicted_at, few_enough = newton.steps, 0.5 * 0.8**stage
        while trial.crossing_rate:
            if newton.steps >= max_steps:
                return newton.result(newton.centre, newton.moved_at_centre)
            report("Fitting the SVM", min(1.0, math.log(start.ridge / newton.ridge + 1) / _SPAN))
            trial = newton.propose()
            newton.take(trial, t := newton.line_search(trial))
            if t > 0.5 and trial.crossing_rate < few_enough:
                break

        ridge = newton.ridge
        stages_left -= ridge <= system.least_ridge
        if not trial.crossing_rate and (newton.converged(tolerance) or stages_left <= 0):
            break
        newton.recentre()
        shrink = _next_shrink(shrink, predictor, newton.steps - predicted_at, is_large)
    return newton.result(newton.box.clip(newton.weights), newton.moved)


class _Trial(NamedTuple):
    """A Newton step, its change to the unclipped weights, and where all of it would leave them.

    `errors` is how far each weight would be from what the step assumed. The points with an error
    have crossed a bound: they are the `crossings`, and `crossing_rate` is their number for each
    free point. A step with no crossing solves its stage exactly.
    """

    step: NewtonStep
    direction: Floats
    unclipped: Floats
    clipped: Floats
    errors: Floats
    crossings: Indices
    crossing_rate: float


def _next_shrink(shrink: float, predictor: _Trial, correctors: int, is_large: bool) -> float:
    """The better a stage was predicted, the more the next one shrinks the ridge. Empirical."""
    if not predictor.crossing_rate:
        return min(100 * shrink, 1e6)
    if is_large and correctors > 3:
        return 1.0 if shrink > 1 else 2.0
    went_well = predictor.crossing_rate <= 0.1 and correctors <= (1 if is_large else 4)
    return 10.0 if went_well else _USUAL_SHRINK


class _Newton:
    """`unclipped` is centre + r/ridge.

    It is updated, never recomputed, so that the steps can shrink below the rounding error of f.
    """

    def __init__(self, system: System, box: BoxConstraint, total: float, start: Start) -> None:
        self.system, self.box, self.total = system, box, total
        self.weights, self.residuals = start.weights, start.residuals
        self.centre = self.clipped = start.centre
        self.free, self.moved, self.steps = start.free.copy(), np.zeros(system.dimension), 0
        # Σ cᵢ‖φ(xᵢ)‖ bounds ‖w‖, and sets the scale of rounding errors.
        self.w_bound = float(np.abs(self.centre) @ system.lengths) or system.longest / start.ridge
        self.moved_at_centre = self.moved
        # The points that are not set aside, and the weights of all.
        self.members, self.all_weights = np.arange(len(self.free)), start.weights.copy()

    def result(self, weights: Floats, moved: Floats) -> tuple[Floats, Floats]:
        self.all_weights[self.members] = weights
        return self.all_weights, moved

    def set_aside(self, last: _Trial) -> None:
        """After a whole step, go on with the points nearest the margin, if those are few."""
        moving = int(np.count_nonzero(self.free)) + len(last.crossings)
        count = _FEW_POINTS + 3 * moving + 4 * self.system.dimension  # Empirical.
        if count > len(self.free) / 2 or not isinstance(self.system, FeatureSystem):
            return
        distances = np.abs(self.unclipped - self.centre)
        distances[last.crossings] = distances[self.free] = 0
        kept = np.flatnonzero(distances <= np.partition(distances, count)[count])
        box, total = self.box.among(kept), float(self.weights[kept].sum())
        if not box.low.sum() < total < box.high.sum():
            return
        self.all_weights[self.members] = self.clipped
        self.system, self.box, self.total = self.system.among(kept), box, total
        for name in ("members", "weights", "centre", "unclipped", "clipped", "free"):
            setattr(self, name, getattr(self, name)[kept])

    def recentre(self) -> None:
        self.residuals, self.moved_at_centre = (
            self.ridge * (self.unclipped - self.centre),
            self.moved,
        )
        self.centre, self.w_bound = self.clipped, np.abs(self.clipped).dot(self.system.lengths)

    def set_ridge(self, ridge: float) -> None:
        self.ridge = max(ridge, self.system.least_ridge)
        self.unclipped: Floats = self.centre + self.residuals / self.ridge

    def predictor(self, ridge: float, shrink: float) -> _Trial:
        """A stage's first step, which is right if the same points stay free.

        It divides the ridge by `shrink`, or by less where that would overshoot.
        """
        while True:
            self.set_ridge(ridge / shrink)
            trial = self.propose()
            if shrink <= _USUAL_SHRINK or not self.overshoots(trial):
                return trial
            shrink = max(_USUAL_SHRINK, shrink / 20)  # Empirical.

    def propose(self) -> _Trial:
        self.steps += 1
        if not len(members := self.free.nonzero()[0]):
            members = self._free_one()
        assumed = self.clipped.copy()
        assumed[members] = kept = self.weights[members]
        unmet = self.ridge * (self.unclipped[members] - kept)
        missing = self.total - float(np.add.reduce(assumed))
        step = self.system.step(members, assumed - self.weights, unmet, missing, self.ridge)

        direction = step.decision / -self.ridge
        unclipped = self.unclipped + direction
        clipped = self.box.clip(unclipped)
        assumed[members] = unclipped[members]
        errors = np.abs(clipped - assumed)
        crossings = (errors > 4 * EPS * self.w_bound / self.system.longest).nonzero()[0]
        rate = len(crossings) / len(members)
        return _Trial(step, direction, unclipped, clipped, errors, crossings, rate)

    def take(self, trial: _Trial, t: float) -> None:
        if t == 1:
            weights, w = trial.step.weights, trial.step.w
            self.unclipped, self.clipped = trial.unclipped, trial.clipped
        else:
            weights, w = t * trial.step.weights, t * trial.step.w
            self.unclipped = self.unclipped + t * trial.direction
            self.clipped = self.box.clip(self.unclipped)
        self.weights = self.weights + weights
        self.moved = self.moved + w
        self.free = self.clipped == self.unclipped

    def overshoots(self, trial: _Trial) -> bool:
        """Whether a step takes many points, or any point far, past a bound. Empirical."""
        rate = trial.crossing_rate
        if rate > 0.5 and len(trial.crossings) > 3:
            return True
        return bool(rate and trial.errors @ self.free > 10 * np.abs(trial.clipped).max())

    def is_wild(self, trial: _Trial) -> bool:
        return bool(np.add.reduce(trial.errors) > np.add.reduce(np.abs(self.centre)))

    def converged(self, tolerance: float) -> bool:
        error = self.ridge * np.abs(self.clipped - self.centre).max()
        size = self.w_bound * self.system.longest
        return bool(error <= tolerance * min(1, size) + self.system.rounding * size)

    def line_search(self, trial: _Trial) -> float:
        """The best fraction t of a step.

        The loss's slope is (t − 1)·curvature while no point crosses a bound. Each point that does
        bends it at a known t, so the root lies on a straight line between two such corners.
        """
        if not len(points := trial.crossings):
            return 1.0
        curvature = trial.step.square - (trial.direction * self.free).dot(trial.step.decision)
        # The whole step gains curvature/2, so it goes downhill if the bends undo less than that.
        if trial.errors.dot(np.abs(trial.step.decision)) < 0.45 * curvature:
            return 1.0
        speed, now = trial.direction[points], self.unclipped[points]
        to_low, to_high = self.box.low[points] - now, self.box.high[points] - now
        corners = np.concatenate((_ENDS, to_low / speed, to_high / speed))
        corners = np.minimum(np.maximum(corners, 0.0), 1.0)
        # A point adds ridge·speed² to the curvature from where it enters the box until it leaves.
        bends = np.abs(speed) * trial.step.decision[points]
        others = max(curvature - np.abs(bends).dot(self.free[points]), trial.step.square)
        order = corners.argsort()
        corners, bends = corners[order], np.concatenate(((0.0, others, 0.0), -bends, bends))[order]
        rises = np.add.accumulate(np.add.accumulate(bends[:-1]) * (corners[1:] - corners[:-1]))
        return float(np.interp(curvature, rises, corners[1:]))

    def _free_one(self) -> Indices:
        """With every point clipped the loss is linear in b, so go downhill to the next corner."""
        clipped = self.box.clip(self.unclipped)
        shifts, missing = clipped - self.unclipped, self.total - float(clipped.sum())
        if abs(missing) <= 4 * EPS * np.abs(clipped).sum():
            missing = 0
        nearest = np.lexsort((np.abs(shifts), shifts * np.sign(missing) < 0))[:1]
        self.unclipped += shifts[nearest]
        self.unclipped[nearest] = clipped[nearest]
        self.clipped = self.box.clip(self.unclipped)
        self.free[nearest] = True
        return nearest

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

from typing import NamedTuple

import numpy as np

from core.problem import EPS, Floats, Indices, Mask
from core.svm.box import BoxConstraint
from core.svm.systems import NewtonStep, System

# A guard against cycling on rounding error; a fit takes tens of steps.
MAX_NEWTON_STEPS = 2000
# From one stage to the next, the ridge is divided by at least this. Empirical.
_LEAST_SHRINK = 3.0
# Recentring still gains digits once the ridge can't shrink, but rounding may never let it finish.
_STAGES_AT_LEAST_RIDGE = 6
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
    system: System, box: BoxConstraint, total: float, start: Start, tolerance: float = 1e-13
) -> tuple[Floats, Floats]:
    """The optimal weights that sum to `total`, and how far w has moved from the start.

    `tolerance` is on the residuals. Its default is a hundredth of what `conditions` will allow.
    """
    newton = _Newton(system, box, total, start)
    ridge, shrink, stages_left = start.ridge, 1.0, _STAGES_AT_LEAST_RIDGE
    for stage in range(MAX_NEWTON_STEPS):
        predictor = trial = newton.predictor(ridge, shrink)
        newton.take(predictor, 1.0)

        # Early stages only point the way, so they end while some points still cross. Empirical.
        predicted_at, few_enough = newton.steps, 0.5 * 0.8**stage
        while trial.crossing_rate:
            if newton.steps >= MAX_NEWTON_STEPS:
                return newton.clipped, newton.moved
            trial = newton.propose()
            newton.take(trial, t := newton.line_search(trial))
            if t > 0.5 and trial.crossing_rate < few_enough:
                break

        ridge = newton.ridge
        stages_left -= ridge <= system.least_ridge
        if not trial.crossing_rate and (newton.converged(tolerance) or stages_left <= 0):
            break
        newton.recentre()
        shrink = _next_shrink(shrink, predictor, correctors=newton.steps - predicted_at)
    return box.clip(newton.weights), newton.moved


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


def _next_shrink(shrink: float, predictor: _Trial, correctors: int) -> float:
    """The better a stage was predicted, the more the next one shrinks the ridge. Empirical."""
    if not predictor.crossing_rate:
        return min(100 * shrink, 1e6)
    return 10.0 if predictor.crossing_rate <= 0.1 and correctors <= 4 else _LEAST_SHRINK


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

    def recentre(self) -> None:
        self.residuals = self.ridge * (self.unclipped - self.centre)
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
            if shrink <= _LEAST_SHRINK or not self.overshoots(trial):
                return trial
            shrink = max(_LEAST_SHRINK, shrink / 20)  # Empirical.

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
        self.moved += w
        self.free = self.clipped == self.unclipped

    def overshoots(self, trial: _Trial) -> bool:
        """Whether a step takes many points, or any point far, past a bound. Empirical."""
        rate = trial.crossing_rate
        if rate > 0.5 and len(trial.crossings) > 3:
            return True
        return bool(rate and trial.errors @ self.free > 10 * np.abs(trial.clipped).max())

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

"""The dual problem, solved by the proximal point method with Newton steps.

In the weights aᵢ = cᵢyᵢ the dual is: minimise ½ aᵀKa − y·a with Σa fixed and low ≤ a ≤ high.
Each stage adds ½ ridge ‖a − centre‖², which rounds the corner of the hinge loss. With the
residuals r = y − f, the stage's optimum has

    a = clip(centre + r/ridge, low, high).

Once it is known which points are clipped, that is a linear system in the others, the free ones.
A Newton step solves it, and an exact line search makes the step safe. The next stage is centred
on this one's answer, with a smaller ridge, until r is zero at every free point.
"""

from typing import NamedTuple

import numpy as np

from core.problem import EPS, Floats, Indices, Mask
from core.svm.box import BoxConstraint
from core.svm.systems import Step, System

MAX_STEPS = 2000
# From one stage to the next, the ridge is divided by at least this.
_SHRINK = 3.0
_STAGES_AT_LEAST_RIDGE = 6
_ENDS = np.array([0.0, 0.0, 1.0])


class Start(NamedTuple):
    """Any weights with their residuals, and a guess at the optimal weights and at who is free."""

    weights: Floats
    residuals: Floats
    centre: Floats
    free: Mask
    ridge: float

    def among(self, members: Indices) -> "Start":
        weights, residuals, centre, free, ridge = self
        return Start(weights[members], residuals[members], centre[members], free[members], ridge)


def minimise(
    system: System, box: BoxConstraint, total: float, start: Start, tolerance: float = 1e-13
) -> tuple[Floats, Floats]:
    """The optimal weights that sum to `total`, and how far w has moved from the start."""
    newton = _Newton(system, box, total, start)
    ridge, shrink, stages_left = start.ridge, 1.0, _STAGES_AT_LEAST_RIDGE
    for stage in range(MAX_STEPS):
        # A stage opens with a leap: the whole step that is right if the same points stay free.
        leap = move = newton.leap(ridge, shrink)
        newton.take(leap, 1.0)

        # Early stages only point the way, so they end while some points are still changing sides.
        leap_step, settled = newton.steps, 0.5 * 0.8**stage
        while move.surprise:
            if newton.steps >= MAX_STEPS:
                return newton.clipped, newton.moved
            move = newton.propose()
            newton.take(move, t := newton.line_search(move))
            if t > 0.5 and move.surprise < settled:
                break

        ridge = newton.ridge
        stages_left -= ridge <= system.least_ridge
        if not move.surprise and (newton.converged(tolerance) or stages_left <= 0):
            break
        newton.recentre()
        if not leap.surprise:
            shrink = min(100 * shrink, 1e6)
        else:
            easy = leap.surprise <= 0.1 and newton.steps - leap_step <= 4
            shrink = 10.0 if easy else _SHRINK
    return box.clip(newton.weights), newton.moved


class _Move(NamedTuple):
    """A Newton step, with how it changes the wanted weights and where they then stand.

    `errors` is how far each weight would be from what the step assumed. The points with an error
    are the `surprises`, and `surprise` is their number for each free point.
    """

    step: Step
    velocity: Floats
    wanted: Floats
    clipped: Floats
    errors: Floats
    surprises: Indices
    surprise: float


class _Newton:
    """`wanted` is centre + r/ridge.

    It is updated, never recomputed, so that the steps can shrink below the rounding error of f.
    """

    def __init__(self, system: System, box: BoxConstraint, total: float, start: Start) -> None:
        self.system, self.box, self.total = system, box, total
        self.weights, self.residuals = start.weights, start.residuals
        self.centre = self.clipped = start.centre
        self.free, self.moved, self.steps = start.free.copy(), np.zeros(system.dimension), 0
        # Σ cᵢ‖φ(xᵢ)‖ bounds ‖w‖, and sets the scale of rounding errors.
        self.mass = float(np.abs(self.centre) @ system.lengths) or system.longest / start.ridge

    def recentre(self) -> None:
        self.residuals = self.ridge * (self.wanted - self.centre)
        self.centre, self.mass = self.clipped, np.abs(self.clipped).dot(self.system.lengths)

    def set_ridge(self, ridge: float) -> None:
        self.ridge = max(ridge, self.system.least_ridge)
        self.wanted: Floats = self.centre + self.residuals / self.ridge

    def leap(self, ridge: float, shrink: float) -> _Move:
        """Divide the ridge by `shrink`, or by less where that would be reckless."""
        while True:
            self.set_ridge(ridge / shrink)
            move = self.propose()
            if shrink <= _SHRINK or not self.reckless(move):
                return move
            shrink = max(_SHRINK, shrink / 20)

    def propose(self) -> _Move:
        self.steps += 1
        if not len(members := self.free.nonzero()[0]):
            members = self._free_one()
        assumed = self.clipped.copy()
        assumed[members] = kept = self.weights[members]
        unmet = self.ridge * (self.wanted[members] - kept)
        missing = self.total - np.add.reduce(assumed)
        step = self.system.step(members, assumed - self.weights, unmet, missing, self.ridge)

        velocity = step.decision / -self.ridge
        wanted = self.wanted + velocity
        clipped = self.box.clip(wanted)
        assumed[members] = wanted[members]
        errors = np.abs(clipped - assumed)
        surprises = (errors > 4 * EPS * self.mass / self.system.longest).nonzero()[0]
        surprise = len(surprises) / len(members)
        return _Move(step, velocity, wanted, clipped, errors, surprises, surprise)

    def take(self, move: _Move, t: float) -> None:
        if t == 1:
            weights, w, self.wanted, self.clipped = *move.step[:2], move.wanted, move.clipped
        else:
            weights, w = t * move.step.weights, t * move.step.w
            self.wanted = self.wanted + t * move.velocity
            self.clipped = self.box.clip(self.wanted)
        self.weights = self.weights + weights
        self.moved += w
        self.free = self.clipped == self.wanted

    def reckless(self, move: _Move) -> bool:
        """Whether a step takes many points, or any point far, past a bound."""
        if move.surprise > 0.5 and len(move.surprises) > 3:
            return True
        return bool(move.surprise and move.errors @ self.free > 10 * np.abs(move.clipped).max())

    def converged(self, tolerance: float) -> bool:
        error = self.ridge * np.abs(self.clipped - self.centre).max()
        size = self.mass * self.system.longest
        return bool(error <= tolerance * min(1, size) + self.system.rounding * size)

    def line_search(self, move: _Move) -> float:
        """The best fraction t of a step.

        The loss's slope is (t − 1)·curvature while no point changes sides. Each point that does
        bends it at a known t, so the root lies on a straight line between two such corners.
        """
        if not len(points := move.surprises):
            return 1.0
        curvature = move.step.square - (move.velocity * self.free).dot(move.step.decision)
        # The bends can't undo more than the step gains, so the whole step goes downhill.
        if move.errors.dot(np.abs(move.step.decision)) < 0.45 * curvature:
            return 1.0
        speed, wanted = move.velocity[points], self.wanted[points]
        to_low, to_high = self.box.low[points] - wanted, self.box.high[points] - wanted
        corners = np.concatenate((_ENDS, to_low / speed, to_high / speed))
        corners = np.minimum(np.maximum(corners, 0.0), 1.0)
        # A point adds ridge·speed² to the curvature from where it enters the box until it leaves.
        bends = np.abs(speed) * move.step.decision[points]
        others = max(curvature - np.abs(bends).dot(self.free[points]), move.step.square)
        order = corners.argsort()
        corners, bends = corners[order], np.concatenate(((0.0, others, 0.0), -bends, bends))[order]
        rises = np.add.accumulate(np.add.accumulate(bends[:-1]) * (corners[1:] - corners[:-1]))
        return float(np.interp(curvature, rises, corners[1:]))

    def _free_one(self) -> Indices:
        """With every point clipped the loss is linear in b, so go downhill to the next corner."""
        clipped = self.box.clip(self.wanted)
        shifts, missing = clipped - self.wanted, self.total - clipped.sum()
        if abs(missing) <= 4 * EPS * np.abs(clipped).sum():
            missing = 0
        nearest = np.lexsort((np.abs(shifts), shifts * np.sign(missing) < 0))[:1]
        self.wanted += shifts[nearest]
        self.wanted[nearest] = clipped[nearest]
        self.clipped = self.box.clip(self.wanted)
        self.free[nearest] = True
        return nearest

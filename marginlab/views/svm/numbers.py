"""One SVM's numbers, from a fit or from a solver's step, with rounding noise left out."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

import core
from core.objective import hinge
from core.problem import Floats, Indices
from core.risk import misclassified
from core.rounding import decision_noise, snapped
from core.solvers.progress import SvmStep
from marginlab.scene.setup import Setup
from marginlab.views.timeline import State

SvmState = State[core.Fit | SvmStep]


@dataclass(frozen=True, eq=False)
class SvmNumbers:
    """`norm` is None where the kernel has no feature space, and so no w."""

    model: core.Model
    lam: float
    margins: Floats
    states: Indices  # as a `Fit` has them
    c: Floats | None
    norm: float | None
    gap: float | None

    @classmethod
    def of(cls, setup: Setup, state: SvmState) -> SvmNumbers:
        assert state.call
        result, model, options = state.result, state.model(setup), state.call.options
        margins, noise = result.margins, decision_noise(result.margins)
        if isinstance(result, core.Fit):
            states = result.states
        else:
            states = np.sign(snapped(margins - 1, noise)).astype(np.intp)
        has_w = result.gap is not None or options.get("kernel", core.LINEAR).always_psd
        return cls(
            model=model,
            lam=options["lam"],
            margins=np.where(states == 0, 1.0, snapped(margins, noise)),
            states=states,
            c=getattr(result, "c", None),
            norm=result.norm if has_w else None,
            gap=result.gap,
        )

    @cached_property
    def hinge(self) -> float:
        return hinge(self.margins)

    @property
    def penalty(self) -> float:
        """λ‖w‖², or ½‖w‖² for the hard margin."""
        return math.nan if self.norm is None else (self.lam or 0.5) * self.norm**2

    @property
    def objective(self) -> float:
        return self.penalty + (self.hinge if self.lam else 0)

    @property
    def width(self) -> float:
        return math.nan if self.norm is None else 2 / self.norm if self.norm else math.inf

    @cached_property
    def support(self) -> Indices:
        return np.flatnonzero(() if self.c is None else self.c)

    @cached_property
    def mistakes(self) -> Indices:
        return np.flatnonzero(misclassified(self.margins))

    def at(self, z: tuple[float, ...]) -> float:
        """f(z). Far from all points an RBF's f is tiny, and yet no rounding error."""
        f = float(self.model.decision([z])[0])
        noise = decision_noise(self.margins)
        if isinstance(self.model, core.KernelModel):
            terms = self.model.weights * self.model.kernel(self.model.support, np.array([z]))[:, 0]
            noise *= min(1.0, float(np.abs(terms).sum()))
        return 0.0 if abs(f) <= max(noise, LEAST_KERNEL_VALUE) else f


# `core` stops a kernel's decay just under this, so a smaller value has no true digits.
LEAST_KERNEL_VALUE = 1e-90

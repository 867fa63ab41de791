import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.bound import mistake_bound
from core.datasets import distribution, make_dataset
from core.problem import InvalidInput
from core.proof import proof_along
from core.solvers.mistakes import SIGN_RULES
from core.solvers.perceptron import pla, pocket


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    solve=st.sampled_from([pla, pocket]),
    seed=st.integers(0, 1000),
    margin=st.floats(0.1, 2),
    order=st.sampled_from(["cyclic", "shuffled", "random", "first"]),
    sign0=st.sampled_from(list(SIGN_RULES)),
    rate=st.sampled_from([0.1, 1, 3]),
    best=st.booleans(),
)
def test_every_inequality_holds_at_every_step(solve, seed, margin, order, sign0, rate, best):
    X, y = make_dataset("separable", 25, margin=margin, seed=seed)
    line = distribution("separable", seed=seed).setting.line
    bound = mistake_bound(X, y, separator=None if best else [*line.w, -line.b])
    proof = proof_along(solve(X, y, order, seed, sign0=sign0, rate=rate), bound, rate=rate)
    assert (proof.alignment >= proof.least_alignment - 1e-9).all()
    assert (proof.squared_length <= proof.most_squared_length + 1e-9).all()
    assert (proof.cosine >= proof.least_cosine - 1e-9)[1:].all()
    assert 0 < proof.t[-1] <= proof.most_updates


def test_the_tight_example_makes_each_an_equality():
    X, y = make_dataset("tight")
    proof, t = proof_along(pla(X, y), mistake_bound(X, y)), np.arange(5)
    assert proof.alignment == pytest.approx(t / 2**0.5) == proof.least_alignment
    assert proof.squared_length == pytest.approx(2 * t) == proof.most_squared_length
    assert proof.cosine[1:] == pytest.approx(t[1:] ** 0.5 / 2) == proof.least_cosine[1:]
    assert np.isnan(proof.cosine[0])


def test_steps_of_another_dimension_are_refused():
    with pytest.raises(InvalidInput):
        proof_along(pla([[1], [2]], [1, -1]), mistake_bound(*make_dataset("tight")))

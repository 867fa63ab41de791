from marginlab.shell import explain
from marginlab.stage import stage

stage("solvers")

explain(
    """
    #### Sub-gradient descent
    Steps downhill on *J* itself, pulled by every point that has slack, or by one point at a
    time. *J* does not fall at every step, and the method has no way to know when it is done.
    """,
    """
    #### Coordinate ascent
    Climbs the dual *D*. It moves one *cᵢ* along 1 − *yᵢ f*(*xᵢ*), and then projects *c* onto the
    nearest vector with 0 ≤ *cᵢ* ≤ *C* and Σ *cᵢyᵢ* = 0. Raise the step size to see it diverge.
    """,
    """
    #### SMO
    Solves for two of the *cᵢ* exactly, so it needs no step size. 2*λD* is never above the best
    *J*, so the gap between them proves how near the optimum a dual solver is. Steps differ in
    cost, so compare them by work too.
    """,
)

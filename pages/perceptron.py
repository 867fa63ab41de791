from marginlab.shell import explain
from marginlab.stage import stage

stage("perceptron")

explain(
    """
    #### The algorithm
    Append a 1 to each point, so that *x̃* = (*x*₁, *x*₂, 1), and start from *w̃* = 0. Pick a point
    that is a mistake, correct it by *w̃* ← *w̃* + *y x̃*, and repeat until none is left. An update
    need not fix its own point, and it may break others.
    """,
    """
    #### The bound
    If some line separates the classes, PLA makes at most *R*²/*ρ*² updates, in any order. *R* is
    the length of the longest *x̃*, and *ρ* is the widest margin in that augmented space. Drag two
    opposite points together and watch the bound grow.
    """,
    """
    #### When no line will do
    Then some spot lies in the convex hulls of both classes, and PLA never ends. Marginlab finds
    that spot exactly and never waits for PLA to give up. Pocket runs the same updates and keeps
    the weights with the fewest errors so far.
    """,
)

from marginlab.shell import explain
from marginlab.stage import stage

stage("bound")

explain(
    """
    #### The proof
    Each update adds at least *ρ* to the alignment of *w̃* with a separator, and at most *R*² to
    its squared length. So the cosine between the two is at least √*t*·*ρ*/*R*. A cosine can't
    pass 1, so *t* can't pass *R*²/*ρ*².
    """,
    """
    #### Any separator will do
    Drag the two handles: every line that separates the classes gives a true bound, and the one
    with the largest *ρ* gives the tightest. PLA never sees that line, so its count stays the same.
    """,
    """
    #### *ρ* is not the SVM's margin
    *ρ* is measured in the augmented space, where the offset *w*₀ counts in the norm. Shift the
    points away from the origin: the SVM's margin stays as it is, while *ρ* shrinks, *R* grows,
    and PLA slows down.
    """,
)

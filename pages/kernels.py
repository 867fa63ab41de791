from marginlab.shell import explain
from marginlab.stage import stage

stage("kernels")

explain(
    """
    #### Lift, then cut
    A map *φ* takes each point into a feature space, where a flat plane may separate what no line
    could. The points of the plane that land on that cut make the curved boundary. Drag the 3D
    view to turn it.
    """,
    """
    #### The trick
    The perceptron and the SVM use points only through inner products. A kernel *k*(*x*, *z*)
    gives *φ*(*x*)·*φ*(*z*) without ever forming *φ*, even where, as for RBF, the feature space
    has infinitely many dimensions.
    """,
    """
    #### Not every similarity
    *k* is an inner product only if its Gram matrix never has a negative eigenvalue. The sigmoid
    often fails that test, and then the SVM has no optimum to prove.
    """,
)

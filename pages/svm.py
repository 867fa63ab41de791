from marginlab.shell import explain
from marginlab.stage import stage

stage("svm")

explain(
    """
    #### The margin
    The SVM decides by the sign of *f*(*x*) = *w*·*x* − *b*. Its margin lines, *f* = ±1, lie
    2/‖*w*‖ apart. The hard margin is the widest such band with no point inside it.
    """,
    """
    #### What λ trades
    The soft margin minimises *J*: the mean slack max(0, 1 − *y f*) plus *λ*‖*w*‖². A large *λ*
    buys a wide band with much slack, and a small one nears the hard margin. scikit-learn's *C*
    is 1/(2*nλ*), and its intercept is −*b*.
    """,
    """
    #### Support vectors
    *w* = Σ *cᵢyᵢxᵢ*, and most *cᵢ* are exactly 0: those points can move without moving the line.
    A kernel puts *k*(*xᵢ*, *z*) in place of *xᵢ*·*z*. The probe tool shows that sum at any spot.
    """,
)

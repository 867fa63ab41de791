from marginlab.shell import explain
from marginlab.stage import stage

stage("risk")

explain(
    """
    #### Empirical risk
    We want a small expected loss on new points, and can only minimise the mean loss on the ones
    we have. The zero-one loss has no slope to follow, so the SVM minimises the hinge loss above
    it, plus *λ*‖*w*‖².
    """,
    """
    #### Expected risk
    For a generated set the distribution is known, so fresh points measure the expected risk, and
    no model can beat the Bayes error. For your own points it takes a test file, or else
    stratified cross-validation in five folds.
    """,
    """
    #### Read it against the baseline
    Always answering the commoner class is the error to beat. The least training error is seldom
    the best model: choose *λ* and *γ* by the error on points that the fit never saw.
    """,
)

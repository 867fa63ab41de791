"""The page of the convergence bound."""

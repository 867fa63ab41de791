"""The page of the solvers' race."""

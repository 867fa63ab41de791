"""Guided lessons: data files whose numbers are all computed by `core`."""

"""Convex hulls, their nearest points, and whether two classes can be separated."""

"""The scene: one immutable value that holds the points, the settings and the step."""

"""The stage's own routes, and the processes that answer them. Nothing here keeps a scene."""

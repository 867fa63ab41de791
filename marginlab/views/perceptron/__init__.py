"""The perceptron page."""

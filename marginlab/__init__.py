"""The application around `core`."""

__version__ = "1.0.0"

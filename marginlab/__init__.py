"""The application around `core`."""

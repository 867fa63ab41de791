"""Programs that some tests need. Without one they skip, except in CI."""

import os

import pytest


def need(found, name):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found

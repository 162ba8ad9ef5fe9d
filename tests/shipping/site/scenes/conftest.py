"""The console's main scenes, which `tests/browser` plays against the bridge, played against the worker."""

import pytest


@pytest.fixture
def process(plain_site):
    return plain_site

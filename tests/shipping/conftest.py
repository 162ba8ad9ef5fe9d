import pytest

from pifia.engine.building import engine_files


@pytest.fixture(scope="session")
def engine_bundle():
    """Building it fills the user's cache, which the commands that tests run then use."""
    return engine_files()

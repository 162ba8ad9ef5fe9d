import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import chromium_path
from tests.browser.conftest import pages, playwright
from tests.browser.foundry import module_in
from tests.shipping.foundry.world import StandaloneFoundry

__all__ = ["pages", "playwright"]

# Each new browser compiles the runtime afresh, which is slow on a busy machine.
expect.set_options(timeout=StandaloneFoundry.patience_ms)


@pytest.fixture(scope="module")
def browser(playwright):
    """`game.test` is this computer, but to the browser a plain-http address like any other."""
    rules = "--host-resolver-rules=MAP game.test 127.0.0.1"
    options = {"executable_path": chromium_path(), "args": [rules, "--no-proxy-server"]}
    with closing(playwright.chromium.launch(**options)) as browser:
        yield browser


@pytest.fixture(scope="session")
def published(engine_bundle, tmp_path_factory):
    """The folder that the command writes. `engine_bundle` has filled the cache that it builds from."""
    out = tmp_path_factory.mktemp("standalone")
    export = ["export", "foundry-module", "--standalone", "--url", "https://example.org/pifia", "--out", out]
    subprocess.run([sys.executable, "-m", "pifia", *export], check=True, capture_output=True)
    return out


@pytest.fixture(scope="session")
def module(published):
    return module_in(published / "pifia.zip")


@pytest.fixture
def foundry(pages, process, module, tmp_path):
    """It takes the place of the companion's, in Foundry 14, whose server is the stricter."""
    with closing(StandaloneFoundry(pages, process, tmp_path, 14, module)) as foundry:
        yield foundry

from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import Pages, chromium_path
from tests.browser.foundry import Foundry

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def playwright():
    """Not for the whole session: it holds the thread's event loop, which the async tests need."""
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    with closing(playwright.chromium.launch(executable_path=chromium_path())) as browser:
        yield browser


@pytest.fixture
def pages(browser):
    with closing(Pages(browser)) as pages:
        yield pages
    assert pages.errors == []


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
def foundry(request, pages, process, pifia, tmp_path):
    assert pifia("export", "foundry-module", "--out", tmp_path).status == 0
    with closing(Foundry(pages, process, tmp_path, request.param)) as foundry:
        yield foundry

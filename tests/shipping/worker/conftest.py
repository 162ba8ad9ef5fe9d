import pytest
import pytest_asyncio

from tests.shipping.worker.tabs import Profile, chromium, hosting
from tests.support.wire import Client


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """A first piece of slow work starts a whole Python."""
    monkeypatch.setattr(Client, "patience", 120)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture
def host(engine_bundle):
    with hosting(engine_bundle) as host:
        yield host


@pytest_asyncio.fixture(loop_scope="module")
async def profile(browser, host):
    async with Profile(await browser.new_context(), host) as profile:
        yield profile
    assert profile.errors == []

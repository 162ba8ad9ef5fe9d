from contextlib import closing

import pytest
from playwright.sync_api import expect

from pifia.app.site_folder import write_site
from tests.browser.chromium import chromium_path
from tests.browser.conftest import pages, playwright  # noqa: F401
from tests.shipping.site.hosting import PATIENCE_MS, PLAIN_HTTP, SECURE, Host, Site

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def site_folder(engine_bundle, tmp_path_factory):
    """Shared, so a test that changes the files makes a copy."""
    folder = tmp_path_factory.mktemp("site")
    write_site(engine_bundle, "en", folder)
    return folder


@pytest.fixture(scope="module")
def browser(playwright):  # noqa: F811
    flags = [f"--host-resolver-rules=MAP {PLAIN_HTTP} 127.0.0.1", "--no-proxy-server"]
    with closing(playwright.chromium.launch(executable_path=chromium_path(), args=flags)) as browser:
        yield browser


@pytest.fixture
def host(site_folder):
    with closing(Host(site_folder)) as host:
        yield host


@pytest.fixture
def plain_site(host, tmp_path):
    return Site(host, tmp_path / "data to bring", PLAIN_HTTP)


@pytest.fixture
def secure_site(host, tmp_path):
    return Site(host, tmp_path / "data to bring", SECURE)

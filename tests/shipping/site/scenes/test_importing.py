import pytest

from tests.browser.test_console_importing import (  # noqa: F401
    console,
    test_from_a_pasted_table_to_a_wound_that_bleeds_with_no_toml,
)


@pytest.fixture
def process(secure_site):
    """Only there can the scene fill the clipboard."""
    return secure_site

import os
import shutil
import time

import pytest


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
    found = os.environ.get("PIFIA_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip("Chromium is missing: install it, or name it in PIFIA_CHROMIUM")


def eventually(read, expected, seconds=20):
    deadline = time.monotonic() + seconds
    while (found := read()) != expected and time.monotonic() < deadline:
        time.sleep(0.03)
    assert found == expected


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


class Pages:
    """Each context is one person's browser. Any uncaught error in a page fails the test."""

    def __init__(self, browser):
        self.browser, self.contexts, self.errors = browser, [], []

    def context(self, **options):
        context = self.browser.new_context(**options)
        context.on("weberror", lambda error: self.errors.append(error.error.stack))
        context.set_default_timeout(20_000)
        self.contexts.append(context)
        return context

    def close(self):
        for context in self.contexts:
            context.close()

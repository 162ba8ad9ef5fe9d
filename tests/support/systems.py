"""A pytest plug-in: `@pytest.mark.not_on("win32", reason=...)` leaves out a test that can't apply there.

It takes the values of `sys.platform`, and "wine". A skip is for a missing tool, and fails in CI.
"""

import ctypes
import sys

import pytest

SYSTEMS = {sys.platform}
if sys.platform == "win32" and hasattr(ctypes.cdll.ntdll, "wine_get_version"):
    SYSTEMS.add("wine")


def pytest_configure(config):
    config.addinivalue_line("markers", "not_on(*platforms, reason): it can't apply to these systems")


def pytest_collection_modifyitems(config, items):
    left_out = [item for item in items if not applies(item)]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


def applies(item):
    marks = list(item.iter_markers("not_on"))
    if not all(mark.kwargs.get("reason") for mark in marks):
        raise pytest.UsageError(f"{item.nodeid}: not_on needs a reason")
    return not any(SYSTEMS.intersection(mark.args) for mark in marks)

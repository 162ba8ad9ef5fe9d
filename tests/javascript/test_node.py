"""Runs each `*.test.mjs` beside this file with Node's own test runner."""

import re
from pathlib import Path

import pytest

from tests.support.node import run_node


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.test.mjs")), ids=lambda file: file.name)
def test_in_node(file):
    report = run_node("--test-reporter=tap", file)
    (tests,), (passed,) = (re.findall(rf"^# {count} (\d+)$", report, re.M) for count in ("tests", "pass"))
    assert int(passed) == int(tests) > 0, report

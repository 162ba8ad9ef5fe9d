"""The JavaScript tooling, which users need not have."""

import shutil
import subprocess
from pathlib import Path

import pytest

TESTS = Path(__file__).parent.parent


def package(name):
    if not (TESTS / "node_modules" / name).exists():
        pytest.skip(f"{name} is missing: install Node, then run `npm ci` in tests/")
    return TESTS / "node_modules" / name


def node(script, *args):
    package("@foundryvtt/foundryvtt-cli")
    command = [shutil.which("node") or pytest.skip("Node is missing"), "--input-type=module", "-e", script]
    done = subprocess.run([*command, *args], cwd=TESTS, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout

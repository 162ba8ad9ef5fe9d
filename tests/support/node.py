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


def run_node(*args, stdin=None):
    command = [shutil.which("node") or pytest.skip("Node is missing"), *args]
    done = subprocess.run(command, cwd=TESTS, input=stdin, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def node(script, *args):
    package("@foundryvtt/foundryvtt-cli")
    return run_node("--input-type=module", "-e", script, *args)

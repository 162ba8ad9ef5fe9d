"""Building the engine's files. Stand-ins for npm fail in the ways that the real one can."""

import gzip
import json
import re
import sys
import tomllib
from pathlib import Path

import pytest

from pifia.engine.building import default_cache, engine_files, tools
from pifia.engine.building.fetching import fetch
from pifia.engine.building.pins import PYODIDE, WHEELS
from pifia_exporters.bundles import zipped
from pifia_exporters.foundry.module import module_files
from pifia_schemas.errors import PifiaError

FOR_A_TERMINAL_OR_A_SOCKET = {"click", "platformdirs", "rich", "websockets"}


@pytest.fixture
def path(tmp_path, monkeypatch):
    """An empty PATH."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return tmp_path / "bin"


def fake_npm(path, script):
    (path / "npm").write_text(f"#!/bin/sh\n{script}\n")
    (path / "npm").chmod(0o755)


def refusal(cache):
    with pytest.raises(PifiaError) as refused:
        engine_files(cache=cache)
    assert not list(cache.rglob("pyodide*"))
    assert refused.value.say("es") != refused.value.say("en")
    return refused.value.say("en")


def test_a_missing_npm_no_network_and_a_wrong_file_each_get_a_sentence(path, tmp_path):
    assert "Install Node.js" in refusal(tmp_path / "cache")
    fake_npm(path, "echo 'npm error code ENOTFOUND' >&2; exit 1")
    assert re.search("could not fetch pyodide.*internet.*ENOTFOUND", refusal(tmp_path / "cache"))
    fake_npm(path, "echo something else > pyodide.tgz")
    assert "SHA-256 differs" in refusal(tmp_path / "cache")


def test_the_double_click_app_does_not_take_itself_for_python(path, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    with pytest.raises(PifiaError, match="needs pip"):
        tools.pip()


def test_a_filled_cache_needs_no_tool_and_gives_the_same_files(engine_bundle, path):
    news = []
    assert engine_files(news.append) == engine_bundle
    assert news == []


def test_a_damaged_download_is_fetched_again(engine_bundle, path, tmp_path):
    name, news = f"downloads/pyodide-{PYODIDE.version}", []
    fake_npm(path, f"/bin/cp '{default_cache() / name}' pyodide.tgz")
    content = fetch(PYODIDE, tmp_path, news.append)
    (tmp_path / name).write_bytes(content[:-1])
    assert fetch(PYODIDE, tmp_path, news.append) == content
    assert [line.say("en") for line in news] == [f"Fetching {PYODIDE} with npm…"] * 2


def test_it_is_compiled_and_lean_and_carries_every_licence(engine_bundle):
    assert len(zipped(engine_bundle | module_files())) < 16_000_000
    for archive in ("engine/pifia.bin", "engine/libraries.bin"):
        names = [name for name, _ in json.loads(gzip.decompress(engine_bundle[archive]).partition(b"\n")[0])]
        assert {".pyc"} == {Path(name).suffix for name in names} & {".py", ".pyc"}
    opening, *notices = engine_bundle["engine/NOTICES.txt"].decode().split("\n===== ")
    assert f"Pyodide {PYODIDE.version}" in opening
    for pin, notice in zip(WHEELS, notices, strict=True):
        assert notice.startswith(str(pin))
        assert "copyright" in notice.lower()


def test_every_dependency_is_pinned_for_the_browser_or_has_no_use_there():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))["project"]
    needed = {re.match(r"[\w-]+", requirement)[0] for requirement in project["dependencies"]}
    assert needed - {pin.name for pin in WHEELS} == FOR_A_TERMINAL_OR_A_SOCKET

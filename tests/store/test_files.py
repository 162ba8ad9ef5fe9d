import os

import pytest

from pifia.app.installing.foundry import install
from pifia.store import files
from pifia_exporters.foundry.module import module_files


def test_of_two_writes_at_once_the_last_to_finish_wins(tmp_path):
    file = tmp_path / ("n" * 250)
    with files.replacing(file, "slow"):
        files.write(file, "quick")
        assert file.read_text() == "quick"
    assert (file.read_text(), list(tmp_path.iterdir())) == ("slow", [file])


@pytest.mark.parametrize("files_written", [0, 1, 5])
def test_two_installations_at_once_both_succeed(tmp_path, monkeypatch, files_written):
    (tmp_path / "Data" / "modules").mkdir(parents=True)
    synced = []

    def installing_too(descriptor):
        synced.append(descriptor)
        if len(synced) == files_written + 1:
            install(tmp_path)

    monkeypatch.setattr(os, "fsync", installing_too)
    module = install(tmp_path)
    found = [file for file in module.rglob("*") if file.is_file()]
    assert {file.relative_to(module).as_posix(): file.read_bytes() for file in found} == module_files()


def test_only_abandoned_drafts_are_swept(tmp_path):
    for name in (".pifia-old.tmp", "old.tmp"):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, 0))
    with files.replacing(tmp_path / "new", "text"):
        files.sweep_drafts(tmp_path)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["new", "old.tmp"]

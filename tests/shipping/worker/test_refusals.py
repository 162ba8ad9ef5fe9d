"""What the engine's shell says of a campaign that it can't open. It needs no browser."""

import sqlite3
from contextlib import closing

import pytest

from pifia.engine.shell import Shell
from pifia.store import DataFolder


def from_a_newer_pifia(file):
    with closing(sqlite3.connect(file)) as journal:
        journal.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("harm", [from_a_newer_pifia, lambda file: file.write_text("junk" * 999)])
def test_its_advice_names_no_folder_or_flag(tmp_path, harm, lang):
    folder = DataFolder(tmp_path)
    with folder.claim():
        pass
    harm(folder.journal_file)
    refusal = Shell(None, str(tmp_path), lang).open(afresh=False)
    assert "untouched" in refusal or "intact" in refusal
    assert "--data" not in refusal
    assert str(tmp_path) not in refusal

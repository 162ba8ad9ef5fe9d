"""A GM copies files over a data folder, with no help from Pifia."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from pifia.api import Game
from pifia.store import DataFolder, Journal, WorldStore
from pifia_schemas.errors import JournalError
from tests.support.campaign import contents, play, play_live, seq
from tests.support.wire import critical

JOURNAL, LOG = "journal.sqlite", "journal.sqlite-wal"


def copy(source, target):
    """Of a folder in use, this is also what a kill would leave."""
    shutil.copytree(source, target, dirs_exist_ok=True)
    return target


def roll(game, up_to):
    for number in range(game.call("scene").seq, up_to):
        game.call("roll", **critical(f"roll {number}"))


def opens_as(data):
    """Its `seq`, and how many logs were set aside. `pifia log` and `pifia backup` must see the same."""
    with closing(DataFolder(data).read_journal()) as journal:
        read = WorldStore(journal, "test").last_seq()
    assert seq(data) == read
    return read, len(list(data.glob("*.stale")))


@pytest.mark.parametrize("stop", ["SIGHUP", "SIGKILL"] if os.name == "posix" else ["SIGTERM"])
@pytest.mark.parametrize("running", [False, True], ids=["stopped", "running"])
async def test_a_folder_copied_back_opens_as_it_was_saved(process, tmp_path, stop, running):
    play(process.data, 20)
    if running:
        process.start()
    copy(process.data, tmp_path / "copy")
    assert await play_live(process if running else process.start(), 40) == 40
    process.child.send_signal(getattr(signal, stop))
    process.child.communicate()

    copy(tmp_path / "copy", process.data)
    assert await play_live(process.start()) == 20
    stale = list(process.data.glob("*.stale"))
    # A running folder's copy brings its own log, and a clean stop leaves none.
    assert len(stale) == (stop != "SIGHUP" and not running)
    assert not stale or str(stale[0]) in process.read_until("has been set aside as")


@pytest.mark.parametrize("later", [21, 150, 400])
def test_a_log_is_set_aside_however_many_checkpoints_have_passed(tmp_path, later):
    play(tmp_path / "data", 20)
    saved = copy(tmp_path / "data", tmp_path / "copy")
    with Game(data=tmp_path / "data", world="test") as game:
        roll(game, later)
        crashed = copy(tmp_path / "data", tmp_path / "crashed")
    log = (crashed / LOG).read_bytes()
    assert opens_as(copy(saved, crashed)) == (20, 1)
    assert [file.read_bytes() for file in crashed.glob("*.stale")] == [log]


def test_a_journal_copied_alone_from_a_running_folder_is_not_mixed_with_a_later_log(tmp_path):
    data = tmp_path / "data"
    play(data, 20)
    with Game(data=data, world="test") as game:
        saved = (data / JOURNAL).read_bytes()
        roll(game, 400)
        crashed = copy(data, tmp_path / "crashed")
    (crashed / JOURNAL).write_bytes(saved)
    assert opens_as(crashed) == (20, 1)


def test_a_copy_that_sqlite_made_of_a_running_journal_opens_as_it_was_saved(tmp_path):
    data, saved = tmp_path / "data", tmp_path / "saved.sqlite"
    with Game(data=data, world="test") as game:
        roll(game, 20)
        with closing(Journal.read_only(data / JOURNAL)) as journal:
            journal.copy_to(saved)
        roll(game, 40)
        crashed = copy(data, tmp_path / "crashed")
    shutil.copy(saved, crashed / JOURNAL)
    assert opens_as(crashed) == (20, 1)


def test_a_newer_copy_over_an_older_one_leaves_the_older_log_out(tmp_path):
    with Game(data=tmp_path / "data", world="test") as game:
        roll(game, 20)
        older = copy(tmp_path / "data", tmp_path / "copy")
        roll(game, 40)
    assert opens_as(copy(tmp_path / "data", older)) == (40, 1)


def test_a_journals_own_log_is_never_set_aside(tmp_path):
    data = tmp_path / "data"
    with Game(data=data, world="test") as game:
        for events in range(0, 420, 21):
            roll(game, events)
            assert opens_as(copy(data, tmp_path / f"at {events}")) == (events, 0)


def test_nor_when_a_reader_has_held_the_checkpoints_back(tmp_path):
    data = tmp_path / "data"
    with Game(data=data, world="test") as game:
        roll(game, 10)
        with closing(Journal.read_only(data / JOURNAL)) as reader, reader.transaction():
            reader.worlds()
            roll(game, 400)
            assert opens_as(copy(data, tmp_path / "held")) == (400, 0)


def released_crash(tmp_path, rows, checkpoint_every):
    """A stopped copy and a crash, written as release 0.1 did: by a connection that marks nothing."""
    data = tmp_path / "released"
    data.mkdir()
    play(tmp_path / "source", rows)
    with closing(Journal.read_only(tmp_path / "source" / JOURNAL)) as source:
        source.copy_to(data / JOURNAL)
        later = source.rows("SELECT * FROM resolutions WHERE seq > 20")
    with closing(sqlite3.connect(data / JOURNAL, isolation_level=None)) as db:
        db.executescript("DELETE FROM resolutions WHERE seq > 20; VACUUM")
    stopped = copy(data, tmp_path / "stopped")
    with closing(sqlite3.connect(data / JOURNAL, isolation_level=None)) as db:
        db.execute(f"PRAGMA wal_autocheckpoint = {checkpoint_every}")
        for row in later:
            db.execute(f"INSERT INTO resolutions VALUES ({', '.join('?' * len(row))})", row)
        return stopped, copy(data, tmp_path / "crashed")


@pytest.mark.parametrize("checkpoint_every", [1000, 50])
def test_a_crashed_folder_of_the_release_keeps_its_log(tmp_path, checkpoint_every):
    _, crashed = released_crash(tmp_path, 80, checkpoint_every)
    assert opens_as(crashed) == (80, 0)


def test_a_log_of_the_release_that_would_damage_the_journal_is_set_aside(tmp_path):
    stopped, crashed = released_crash(tmp_path, 80, 50)
    assert opens_as(copy(stopped, crashed)) == (20, 1)


def test_a_log_of_the_release_is_set_aside_for_a_journal_of_today(tmp_path):
    stopped, crashed = released_crash(tmp_path, 25, 1000)
    play(stopped, 20)
    assert opens_as(copy(stopped, crashed)) == (20, 1)


def test_a_damaged_journal_keeps_its_log_and_a_missing_one_has_it_set_aside(tmp_path):
    play(tmp_path / "data", 20)
    with Game(data=tmp_path / "data", world="test") as game:
        roll(game, 30)
        crashed = copy(tmp_path / "data", tmp_path / "crashed")
    with (crashed / JOURNAL).open("r+b") as journal:
        journal.write(b"\xff" * (crashed / JOURNAL).stat().st_size)
    before = contents(crashed)
    with pytest.raises(JournalError, match="is damaged"):
        seq(crashed)
    assert [contents(crashed)[name] for name in (JOURNAL, LOG)] == [before[JOURNAL], before[LOG]]

    (crashed / JOURNAL).unlink()
    assert seq(crashed) == 0
    assert [file.read_bytes() for file in crashed.glob("*.stale")] == [before[LOG]]

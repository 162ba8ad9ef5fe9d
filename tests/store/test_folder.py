"""The data folder is tampered with."""

import os
import shutil

import pytest

from pifia.api import Game
from pifia_schemas.errors import ConflictError, InvalidError, JournalError
from tests.support.campaign import play, seq
from tests.support.wire import Wire, critical, request

posix_only = pytest.mark.not_on("win32", reason="Windows won't delete or move an open file")


@pytest.mark.parametrize("junk", [b"x", b"12345\n" * 500, b"SQLite format 3\0" + b"\xff" * 5000])
def test_junk_in_the_lock_is_no_obstacle_and_the_lock_still_holds(tmp_path, junk):
    (tmp_path / "lock").write_bytes(junk)
    with Game(data=tmp_path), pytest.raises(ConflictError, match="Another Pifia"):
        Game(data=tmp_path)


def test_a_lock_that_cannot_be_used_is_named(tmp_path):
    (tmp_path / "lock").mkdir()
    with pytest.raises(InvalidError, match=r"lock: .* delete it"):
        Game(data=tmp_path)


@posix_only
@pytest.mark.parametrize("harm", [os.unlink, lambda lock: lock.write_text("junk" * 200)])
def test_harming_the_lock_lets_no_second_bridge_in(process, harm):
    process.start()
    harm(process.data / "lock")
    with pytest.raises(ConflictError, match="Another Pifia"):
        Game(data=process.data)


@posix_only
async def test_a_roll_is_refused_once_the_folder_is_deleted(process, pifia):
    secret = pifia("secret", "--data", process.data).out.strip()
    async with Wire(process.start(secret=None).port) as wire:
        shutil.rmtree(process.data)
        client = await wire.client(secret=secret)
        error = (await client.raw(request("roll", **critical("lost"))))["error"]
        assert (error["code"], "has been deleted" in error["message"]) == (503, True)
        assert not process.data.exists()


@posix_only
@pytest.mark.parametrize("name", ["", "journal.sqlite", "journal.sqlite-wal"])
def test_play_stops_while_the_journal_is_away_and_goes_on_when_it_is_back(tmp_path, name):
    data = tmp_path / "data"
    play(data, 1)
    with Game(data=data, world="test") as game:
        (data / name).rename(tmp_path / "away")
        with pytest.raises(JournalError, match="deleted, moved or replaced"):
            game.call("roll", **critical("x"))
        (tmp_path / "away").rename(data / name)
        assert not game.call("roll", **critical("x")).replayed
    assert seq(data) == 2

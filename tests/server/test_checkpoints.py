import asyncio
from contextlib import closing

import pytest

from pifia.server import Bridge, checkpoints, listen
from pifia.server.pairing import Pairing
from pifia.store import Journal, journal, wal
from pifia.world import Worlds, dice
from pifia_schemas.events import RollEvent
from tests.support.game import CLASSIC
from tests.support.waiting import until
from tests.support.wire import SECRET


@pytest.fixture
def worlds(tmp_path, monkeypatch):
    """Each event fills the log."""
    monkeypatch.setattr(journal, "_CHANGES_PER_LOG", 1)
    with closing(Journal.open(tmp_path / "journal")) as opened:
        yield Worlds(opened, CLASSIC, dice(1))


@pytest.fixture
def made(worlds, monkeypatch):
    """Has an item for each checkpoint."""
    made, turn_over = [], wal.turn_over
    monkeypatch.setattr(wal, "turn_over", lambda db: made.append(turn_over(db)))
    return made


def serving(worlds):
    return listen(Bridge(worlds, Pairing(lambda: SECRET), "en"), 0)


def fumble(worlds, event_id):
    event = RollEvent(event_id=event_id, attack="melee", outcome="fumble", attacker="a", tokens=[{"id": "a"}])
    worlds["test"].play(None, event, "en")


async def test_a_checkpoint_comes_after_the_events_that_fill_the_log(worlds, made):
    async with serving(worlds):
        for checkpoints_so_far in range(2):
            fumble(worlds, f"first {checkpoints_so_far}")
            fumble(worlds, f"second {checkpoints_so_far}")
            assert len(made) == checkpoints_so_far
            await until(lambda count=checkpoints_so_far: len(made) > count)


async def test_it_is_still_put_off_after_a_restore(worlds, made, tmp_path):
    async with serving(worlds):
        worlds.journal.close()
        worlds.journal.reopen(tmp_path / "journal")
        made.clear()
        fumble(worlds, "roll")
        assert not made
        await until(lambda: made)


async def test_it_waits_for_a_world_that_is_held_but_not_for_ever(worlds, made, monkeypatch):
    monkeypatch.setattr(checkpoints, "MAX_DELAYS", 10**9)
    world = worlds.open["test"] = worlds["test"]
    async with serving(worlds), world.lock:
        fumble(worlds, "roll")
        await asyncio.sleep(3 * checkpoints.DELAY_SECONDS)
        assert not made
        monkeypatch.setattr(checkpoints, "MAX_DELAYS", 1)
        await until(lambda: made)


async def test_once_the_server_has_stopped_the_journal_makes_its_own_again(worlds, made):
    async with serving(worlds):
        fumble(worlds, "served")
    made.clear()
    fumble(worlds, "afterwards")
    assert len(made) == 1

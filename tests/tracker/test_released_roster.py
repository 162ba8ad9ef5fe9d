import json
from pathlib import Path

import pytest

from pifia.api import Game
from tests.released.transcripts import unpack_data
from tests.support.tracker import Table

RELEASED = Path(__file__).parent.parent / "released" / "0.1.0" / "data"
FILED = json.loads((RELEASED / "roster.json").read_text("utf-8"))


@pytest.fixture
def table(tmp_path):
    unpack_data(RELEASED.parent, tmp_path / "data")
    with Game("classic", data=tmp_path / "data", world="pifia-table") as game:
        yield Table(game)


def in_browser(receipts=(), **orc):
    """A later revision than the folder's, with the orc changed."""
    fighters = [fighter | orc if fighter["id"] == "orc" else fighter for fighter in FILED["fighters"]]
    return json.dumps(
        FILED | {"revision": 9, "fighters": fighters, "receipts": [*FILED["receipts"], *receipts]}
    )


def critical(event_id, damage):
    """In that folder row 7 deals four times the damage."""
    tokens = [{"id": "ana"}, {"id": "orc", "hp": 22}]
    pair = {"attacker": "ana", "target": "orc", "tokens": tokens}
    return {"event_id": event_id, "table": "melee-critical", "rolls": {"table": 7, "damage": damage}, **pair}


def test_it_comes_across_whole_and_its_events_can_still_be_undone(table):
    table.call("open_tracker", name="Ours")
    assert [(f.name, f.hp, f.cell.column, f.attributes) for f in table.view.fighters] == [
        (f["name"], f["hp"], f["column"], f["attributes"]) for f in FILED["fighters"]
    ]
    assert (table["Ana"].weapons[0].damage, len(table["Ana"].lost)) == ("1d8+2", 1)
    for receipts in FILED["receipts"]:
        table.send("undo", resolution=receipts["id"])
    table.call("open_tracker", name="Ours")
    assert (table["Orc"].hp, table["Ana"].lost) == (30, [])
    assert json.loads(table.call("roster").text) == FILED


@pytest.mark.parametrize("another_browser_first", [False, True])
def test_a_newer_copy_its_offers_and_its_queue_count_once(table, another_browser_first):
    table.call("roll", **critical("applied", 1))
    table.call("roll", **critical("offered", 1))
    roster = in_browser([{"id": "applied", "effects": {"0": {"change": -4}}}], hp=18)
    queued = critical("queued", 2)
    queue = [{"method": "roll", "params": queued, "key": "queued"}, {"method": "roll", "params": 3}]
    if another_browser_first:
        table.call("open_tracker", name="Ours")
    assert table.call("open_tracker", name="Ours", roster=roster, queue=queue).handed_over
    table.call("open_tracker", name="Ours", roster=roster, queue=queue)
    assert table["Orc"].hp == 18 - 4 - 8
    for event_id in ("queued", "offered", "applied"):
        table.send("undo", resolution=event_id)
    assert table["Orc"].hp == 22


def test_another_folders_roster_and_queue_stay_out(table, tmp_path):
    queue = [{"method": "roll", "params": critical("queued", 2), "key": "queued"}]
    foreign = in_browser([{"id": "elsewhere"}], hp=1)
    assert not table.call("open_tracker", name="Ours", roster=foreign, queue=queue).handed_over
    assert table["Orc"].hp == 22
    with Game(data=tmp_path / "new", world="pifia-table") as game:
        for roster in (in_browser(), json.dumps(FILED | {"receipts": []})):
            assert not game.call("open_tracker", name="New", roster=roster, queue=queue).handed_over
        assert (game.call("tracker").fighters, game.call("scene").seq) == ([], 0)


def test_what_the_released_form_let_through_is_kept_in_sight(table):
    table.call("open_tracker", name="Ours", roster=in_browser(name=" ", weapon={"damage": "1d8+"}))
    assert (table["?"].weapons[0].name, table["?"].weapons[0].damage) == ("1d8+", None)

"""Reading a long history: its times, its pages, search, export, and what became of each event."""

import json
from datetime import UTC, datetime

import pytest

from pifia.api import Game
from pifia.app.methods import feed
from tests.support.game import ANA, ORC
from tests.support.wire import critical


@pytest.fixture
def game():
    with Game() as game:
        yield game


def turns(game, *active, **params):
    start = game.call("scene").seq
    for number, token in enumerate(active, start + 1):
        game.call("turn", event_id=f"turn {number}", active=[token], **params)


async def test_a_resolution_keeps_the_time_at_which_it_was_played(wire):
    client = await wire.client()
    start = datetime.now(UTC).replace(microsecond=0)
    hit = await client.call("roll", **critical("hit"))
    assert hit["at"].endswith("Z")
    assert start <= datetime.fromisoformat(hit["at"]) <= datetime.now(UTC)
    assert (await client.call("roll", **critical("hit")))["at"] == hit["at"]
    assert (await client.call("history"))["resolutions"] == [hit]


async def test_a_released_row_takes_its_time_from_the_journal(wire):
    client = await wire.client()
    await client.call("roll", **critical("hit"))
    wire.bridge.worlds.journal.rows("UPDATE resolutions SET at = 86400.5, body = json_remove(body, '$.at')")
    assert (await client.call("history"))["resolutions"][0]["at"] == "1970-01-02T00:00:00.500Z"


def test_before_gives_the_page_just_before_it_oldest_first(game):
    turns(game, *["ana"] * 130)
    for query, first, last in (
        ({"before": 50, "limit": 3}, 47, 49),
        ({"before": 3}, 1, 2),
        ({"before": 1}, 1, 0),
        ({"before": 0}, 1, 0),
        ({"before": 9999, "limit": 2}, 129, 130),
        ({"before": 125, "limit": 111}, 14, 124),
        ({"before": 10, "after": 7}, 8, 9),
        ({"before": 5, "after": 7}, 1, 0),
    ):
        page = game.call("history", **query).resolutions
        assert [resolution.seq for resolution in page] == list(range(first, last + 1)), query


def test_a_roll_its_question_and_its_answer_name_attacker_target_and_row(game):
    hit = game.call("roll", **critical("hit", 3))
    answer = game.call("answer", event_id="a", question=hit.questions[0].id, value=False)
    for told in (hit, hit.questions[0], answer):
        assert (told.title, told.attacker_name, told.target_name) == ("Melee critical: 3", "Ana", "Orc")


async def test_the_feed_says_what_the_tabletop_has_done(wire):
    console = await wire.client()

    async def fates():
        entries = (await console.call("feed"))["entries"]
        return [(entry["delivery"], entry["real_hp"], entry["undone"]) for entry in entries]

    await console.call("roll", **critical("hit"))
    assert await fates() == [("waiting", {}, False)]
    tabletop = await wire.client(applies=True)
    assert await fates() == [("offered", {}, False)]
    await tabletop.call("ack", resolution="hit", hp={"orc": -4})
    await console.call("undo", event_id="undo", resolution="hit")
    await console.call("turn", event_id="turn", active=["ana"])
    assert await fates() == [("applied", {"orc": -4}, True), ("offered", {}, False), (None, {}, False)]


def test_search_goes_back_a_page_at_a_time_whatever_the_case_and_accents(game):
    game.call("roll", **critical("hit", tokens=[ANA | {"name": "Íñigo 100%"}, ORC]))
    turns(game, *["orc"] * 2 * feed.PAGE)
    found, before = [], None
    while not found or before:
        page = game.call("feed", search="  ORC inigo ", before=before)
        found.append([entry.resolution.id for entry in page.entries])
        before = page.earlier
    assert found == [[], [], ["hit"]]
    assert game.call("feed", search="_%", before=2).entries == []


def test_rounds_are_counted_for_each_fight_unless_the_tabletop_sends_them(game, monkeypatch):
    def rounds(**query):
        return [entry.round for entry in game.call("feed", **query).entries]

    turns(game, "ana", "orc", "ana")
    turns(game, "rat", order="cellar")
    turns(game, "orc", "orc")
    game.call("undo", event_id="back", resolution="turn 6")
    game.call("end_scene", event_id="end")
    turns(game, "orc")
    turns(game, "ana", round=7)
    assert rounds() == [1, 1, 2, 1, 2, None, None, None, 1, 7]
    assert rounds(after=4, before=6) == [2]
    monkeypatch.setattr(feed, "TURNS_COUNTED", 3)
    assert rounds(after=4, before=6) == [None]


@pytest.mark.parametrize("style", ["text", "markdown", "jsonl"])
@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize(("limit", "value", "count"), [("PAGE", 2, 3), ("LOG_CHARACTERS", -1, 5)])
def test_the_pieces_of_an_export_add_up_to_the_commands_log(
    pifia, tmp_path, monkeypatch, style, public, limit, value, count
):
    monkeypatch.setattr(feed, limit, value)
    pieces, after = [], 0
    with Game(data=tmp_path / "data") as game:
        for number in range(5):
            game.call("roll", **critical(str(number), visibility="gm" if number == 2 else "public"))
        while after is not None:
            piece = game.call("log", style=style, public=public, after=after)
            pieces.append(piece.text)
            after = piece.later
    printed = pifia("log", "--data", tmp_path / "data", "--format", style, *["--public"] * public).out
    assert (len(pieces), "".join(pieces)) == (count, printed)
    if style == "jsonl":
        assert len([json.loads(line) for line in printed.splitlines()]) == 5 - public

"""Nobody stalls another table. These tests go by the order in which things finish, never by the clock."""

import asyncio
import json
import socket
from contextlib import AsyncExitStack

import pytest

from pifia.server import session
from pifia.store import WorldStore
from tests.support.game import ANA, ORC
from tests.support.wire import Wire, critical, request


async def test_another_world_gets_its_turn_in_the_middle_of_a_flood(wire):
    flood, table = await wire.client("flood", applies=True), await wire.client("table")
    await flood.socket.send(json.dumps([request("roll", **critical(str(n))) for n in range(100)]))
    await table.call("roll", **critical("mine"))
    assert wire.bridge.worlds["flood"].store.last_seq() < 100


async def test_a_long_odds_computation_lets_a_table_play(process):
    async with Wire(process.start().port) as wire:
        curious, table = await wire.client("curious"), await wire.client("table")
        query = {"table": "melee-critical", "damage": "4d100", "hp": 500, "attributes": {"constitution": 0}}
        odds = asyncio.create_task(curious.raw(request("odds", **query)))
        for number in range(20):
            await table.call("roll", **critical(str(number)))
        assert not odds.done()
        odds.cancel()


async def test_hundreds_of_silent_connections_keep_nobody_out(process):
    async with Wire(process.start().port) as wire, AsyncExitStack() as silent:
        for number in range(200):
            if number % 2:
                await wire.stranger()
            else:
                silent.callback((await asyncio.open_connection("127.0.0.1", process.port))[1].close)
        assert (await (await wire.client()).call("roll", **critical("e")))["seq"] == 1


@pytest.mark.not_on("win32", reason="Windows has no such limit")
async def test_more_silent_connections_than_descriptors_cost_a_paired_client_nothing(process):
    import resource

    process.start(secret=None, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)))
    secret = (process.data / "secret").read_text().strip()
    async with Wire(process.port) as wire, AsyncExitStack() as silent:
        paired = await wire.client(secret=secret)
        for _ in range(300):
            silent.enter_context(socket.create_connection(("127.0.0.1", process.port)))
        newcomer = await wire.client(secret=secret)
        assert (await newcomer.call("roll", **critical("theirs")))["seq"] == 1
        assert (await paired.call("roll", **critical("mine")))["seq"] == 2
        assert await paired.call("table", table="melee-critical")
    assert process.kill()[1] == ""


async def together(clients, events):
    return await asyncio.gather(*(c.raw(request("roll", **e)) for c, e in zip(clients, events, strict=True)))


async def test_events_that_arrive_together_succeed_and_fail_on_their_own(wire):
    clients = [await wire.client(world) for world in "aabc"]
    replies = await together(clients, [critical("same"), critical("same"), critical("e", 13), critical("e")])
    assert [reply["result"]["replayed"] for reply in replies[:2]] in ([False, True], [True, False])
    assert (replies[2]["error"]["code"], replies[3]["result"]["seq"]) == (-32602, 1)


async def test_an_event_that_cannot_be_committed_is_told_to_nobody(wire):
    clients, watcher = [await wire.client(world) for world in "ab"], await wire.client("a")
    wire.bridge.worlds.journal.rows("PRAGMA max_page_count = 1")
    huge = critical("e", tokens=[ANA, ORC | {"id": "x" * 9000}], target="x" * 9000)
    replies = await together(clients, [critical("e"), huge])
    stored = [len((await client.call("history"))["resolutions"]) for client in clients]
    assert (replies[1]["error"]["code"], stored[1]) == (503, 0)
    assert int("result" in replies[0]) == stored[0] == len(await watcher.heard())


async def test_an_event_that_fails_half_written_leaves_nothing_and_spares_its_neighbour(wire, monkeypatch):
    clients = [await wire.client(world) for world in "ab"]
    monkeypatch.setattr(WorldStore, "_save_case", lambda *_: 1 // 0)  # The last of an event's writes.
    replies = await together(clients, [critical("e", 10), critical("e")])
    assert (replies[0]["error"]["code"], replies[1]["result"]["seq"]) == (-32603, 1)
    scene = await clients[0].call("scene")
    assert (scene["seq"], scene["bearers"]) == (0, [])


async def test_a_batch_stops_once_its_replies_are_too_large(wire, monkeypatch):
    monkeypatch.setattr(session, "MAX_BATCH_REPLY", 100)
    client = await wire.client()
    replies = await client.raw([request("roll", **critical(event_id)) for event_id in "ab"])
    assert (replies[0]["result"]["seq"], replies[1]["error"]["code"]) == (1, -32600)
    assert not (await client.call("roll", **critical("b")))["replayed"]


@pytest.mark.not_on("win32", "darwin", reason="The caps are Linux's")
async def test_input_far_over_each_limit_is_refused_under_a_cap_on_memory_and_time(process):
    import resource

    process.start()
    resource.prlimit(process.child.pid, resource.RLIMIT_DATA, (300 * 2**20,) * 2)
    resource.prlimit(process.child.pid, resource.RLIMIT_CPU, (30, 30))
    far_over = [
        critical("e", tokens=[{"id": str(n)} for n in range(60_000)]),
        critical("e", tokens=[7] * 300_000),
        critical("e", weapon={"damage": "+".join(["999999d999999"] * 70_000)}),
        critical("e", weapon={"damage": f"{'9' * 1900}d6"}),
        critical("e", rolls={"damage": 10**4000}),
        critical("x" * 1_000_000),
        critical("e") | {f"key {n}": 0 for n in range(60_000)},
    ]
    async with Wire(process.port) as wire:
        client = await wire.client()
        assert [(await client.refusal("roll", **event))[0] for event in far_over] == [-32602] * len(far_over)
        assert (await client.raw([0] * 300_000))["error"]["code"] == -32600
        assert (await client.refusal("history", limit=10**9)) == (-32602, "limit")
        everyone = [str(n) for n in range(2000)]
        assert await client.call("turn", event_id="all", active=everyone)

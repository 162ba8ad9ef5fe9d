"""Slow work is held at a gate, in a real worker, for as long as each test needs to see what gets past it."""

import asyncio
import json
import os
import threading
from dataclasses import dataclass
from importlib.resources import files

import pytest

from pifia.app import REGISTRY, App, offloading
from pifia.app.keeping import states
from pifia.server import Bridge, listen
from pifia.server.pairing import Pairing
from pifia.store import DataFolder
from pifia.store.live import LiveStore
from pifia.store.packs import SMALL_BYTES, is_quick_to_read
from tests.support import jobs
from tests.support.game import CLASSIC
from tests.support.packs import dense_pack, large_pack
from tests.support.waiting import Gate, is_running, until
from tests.support.wire import SECRET, Wire, critical, request

ODDS = {"table": "melee-critical", "damage": "1d4", "hp": 20}
EDIT = {"table": "melee-critical", "key": "7", "row": {"text": "Edited."}}
UPLOAD = [{"name": "t.csv", "base64": "MSxhCjIsYgo="}]
READS = [
    ("odds", ODDS),
    ("pack", {}),
    ("reference", {}),
    ("table", {"table": "large"}),
    ("row", {"table": "large", "key": "1"}),
    ("export", {"kind": "foundry"}),
    ("rolltables", {}),
    ("take_out", {}),
    ("import_tables", {"files": UPLOAD}),
]


@dataclass
class Table:
    wire: Wire
    app: App
    gates: int = 0

    def hold_next_job(self):
        self.gates += 1
        gate, run = Gate(self.app.workspace.folder.path / f"gate {self.gates}"), self.wire.bridge.workers.run

        async def held(work, *args):
            self.app.offload = run
            return await run(jobs.wait_at, gate.folder, work, *args)

        self.app.offload = held
        return gate

    def save(self, text):
        self.app.workspace.pack_file.file.write_text(text, "utf-8")


@pytest.fixture
async def table(tmp_path):
    """A bridge in this process, with a pack that is too large to read between two rolls."""
    (tmp_path / "pack.toml").write_text(large_pack(700))
    with App.open(DataFolder(tmp_path / "data"), "en", pack=str(tmp_path / "pack.toml"), seed=1) as app:
        bridge = Bridge.serving(app, Pairing(lambda: SECRET))
        async with listen(bridge, 0) as port, Wire(port, bridge) as wire:
            yield Table(wire, app)


async def send(client, *messages):
    for message in messages:
        await client.socket.send(json.dumps(message))


def heard(*frames):
    messages = [message for frame in frames for message in (frame if isinstance(frame, list) else [frame])]
    contents = [message.get("result") or message.get("params") or {} for message in messages]
    return [(each["seq"], each["replayed"]) for each in contents if "replayed" in each]


async def test_a_roll_overtakes_each_slow_read_even_on_its_own_connection(table):
    console, other = await table.wire.client(), await table.wire.client("elsewhere")
    for method, params in READS:
        gate = table.hold_next_job()
        await send(console, request(method, "slow", **params))
        await gate.arrival()
        assert (await console.call("roll", **critical(method)))["id"] == method
        assert await other.call("roll", **critical(method))
        gate.open()
        late = await console.receive()
        assert (late["id"], late["result"].keys()) == ("slow", (await other.call(method, **params)).keys())


async def test_slow_reads_keep_their_order_and_see_nothing_of_later_requests(table):
    console, gate = await table.wire.client(), table.hold_next_job()
    row = {"table": "melee-critical", "key": "7"}
    await send(console, request("odds", "odds", **ODDS), request("row", "row", **row))
    await gate.arrival()
    await console.call("edit_row", **EDIT)
    gate.open()
    first, second = await console.receive(), await console.receive()
    assert (first["id"], second["id"]) == ("odds", "row")
    assert second["result"]["row"]["text"] != "Edited." == (await console.call("row", **row))["row"]["text"]


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("edit_row", EDIT),
        ("edit_table", {"table": "large", "on": ["ranged-fumble"]}),
        ("configure", {"check": "1d20"}),
        ("import_tables", {"files": UPLOAD, "save": True}),
    ],
)
async def test_a_write_holds_up_only_its_own_connection_and_not_its_pings(table, method, params):
    console, other = await table.wire.client(), await table.wire.client()
    gate = table.hold_next_job()
    await send(console, request(method, "write", **params), request("roll", "roll", **critical("mine")))
    await gate.arrival()
    assert await console.call("ping") == {}
    assert (await other.call("roll", **critical("theirs")))["seq"] == 1
    gate.open()
    replies = {frame.get("id"): frame for frame in [await console.receive() for _ in range(3)]}
    assert "result" in replies["write"]
    assert replies["roll"]["result"]["seq"] == 2
    assert (replies["roll"]["result"]["text"].endswith("Edited.")) == (method == "edit_row")


async def test_of_two_forms_saved_at_once_the_second_is_told_that_the_row_has_changed(table):
    first, second = await table.wire.client(), await table.wire.client()
    row = {"table": "melee-critical", "key": "7"}
    shown = (await first.call("row", **row))["row"]
    gate = table.hold_next_job()
    await send(first, request("edit_row", **row, shown=shown, row=shown | {"text": "First."}))
    await gate.arrival()
    await send(second, request("edit_row", **row, shown=shown, row=shown | {"text": "Second."}))
    assert await second.call("ping") == {}
    gate.open()
    assert (await second.receive())["error"]["code"] == 409
    assert (await second.call("row", **row))["row"]["text"] == "First."


async def test_a_batch_of_a_roll_and_odds_lets_its_world_play_on_in_order(table):
    sender, other = await table.wire.client(applies=True), await table.wire.client()
    gate = table.hold_next_job()
    batch = [request("roll", **critical("a")), request("odds", **ODDS), request("roll", **critical("b"))]
    await send(sender, batch)
    await gate.arrival()
    assert (await other.call("roll", **critical("c")))["seq"] == 3
    assert [resolution["seq"] for resolution in await other.heard()] == [1, 2]
    await send(sender, request("roll", **critical("d")))
    assert (await other.receive())["params"]["seq"] == 4
    assert await sender.call("ping") == {}
    gate.open()
    frames = [await sender.receive() for _ in range(3)]
    assert heard(*frames) == [(1, False), (2, False), (3, False), (4, False)]
    assert "death" in frames[0][1]["result"]


async def test_an_event_in_the_middle_of_a_batch_is_heard_in_its_place(table):
    sender, other = await table.wire.client(applies=True), await table.wire.client()
    gate = table.hold_next_job()
    batch = [request("roll", **critical("a")), request("edit_row", **EDIT), request("roll", **critical("b"))]
    await send(sender, batch)
    await gate.arrival()
    assert (await other.call("roll", **critical("between")))["seq"] == 2
    gate.open()
    frames = [await sender.receive() for _ in range(3)]
    assert heard(*frames) == [(1, False), (2, False), (1, True), (3, False)]
    assert frames[2][0]["result"]["redelivered"]


@pytest.mark.parametrize("in_a_batch", [False, True])
async def test_a_client_that_leaves_stops_its_odds_and_stops_being_the_applier(table, in_a_batch):
    heir = await table.wire.client(applies=True, watch=True)
    leaver, gate = await table.wire.client(applies=True), table.hold_next_job()
    odds = request("odds", **ODDS)
    await send(leaver, [odds, request("end_scene", event_id="e")] if in_a_batch else odds)
    worker = await gate.arrival()
    await leaver.socket.close()
    while (await heir.receive())["params"] != {"applier": True}:
        pass
    await until(lambda: not is_running(worker))


async def test_a_write_is_finished_though_its_client_has_left_and_handed_over(table):
    heir = await table.wire.client(applies=True, watch=True)
    leaver, gate = await table.wire.client(applies=True), table.hold_next_job()
    await send(leaver, request("edit_row", **EDIT), request("roll", **critical("last words")))
    await gate.arrival()
    await leaver.socket.close()
    assert [(await heir.receive())["params"]["applier"] for _ in range(2)] == [False, True]
    gate.open()
    reloaded, offer = await heir.receive(), (await heir.receive())["params"]
    assert (reloaded["method"], offer["id"], offer["text"].endswith("Edited.")) == (
        "pack",
        "last words",
        True,
    )


async def test_rolls_use_the_old_pack_until_a_large_one_has_been_read(table):
    client, gate = await table.wire.client(watch=True), table.hold_next_job()
    table.save(large_pack(701).replace("the arm", "the leg"))
    roll = {"table": "large", "attack": None, "outcome": None}
    assert "the arm" in (await client.raw(request("roll", **critical("old", **roll))))["result"]["text"]
    await gate.arrival()
    gate.open()
    assert (await client.receive())["method"] == "pack"
    assert "ranges" in vars(table.app.worlds.pack.tables["large"])
    assert "the leg" in (await client.raw(request("roll", **critical("new", **roll))))["result"]["text"]


async def test_a_small_pack_is_in_force_at_once_unless_it_extends_a_large_one(table, tmp_path):
    client = await table.wire.client(watch=True)
    table.save('extends = "classic"\nname = "Small"')
    assert (await client.call("pack"))["name"] == "Small"
    (tmp_path / "parent.toml").write_text(large_pack(700))
    gate = table.hold_next_job()
    table.save('# Mine.\nextends = "parent.toml"\nname = "Its child"')
    assert (await client.call("pack"))["name"] == "Small"
    gate.open()
    assert (await client.receive())["method"] == "pack"
    assert (await client.call("pack"))["name"] == "Its child"


async def test_a_short_file_with_many_steps_is_read_and_summed_up_by_a_worker(table):
    client, text = await table.wire.client(watch=True), dense_pack(12, 50)
    assert len(text) < SMALL_BYTES
    gate = table.hold_next_job()
    table.save(text)
    await client.call("ping")
    await gate.arrival()
    gate.open()
    assert (await client.receive())["method"] == "pack"
    gate = table.hold_next_job()
    await send(client, request("pack"))
    await gate.arrival()
    gate.open()
    assert (await client.receive())["result"]["name"] == "Dense"


async def test_a_copy_of_the_classic_pack_is_in_force_at_once(table):
    client = await table.wire.client()
    table.save((files("pifia_schemas") / "packs" / "classic.toml").read_text("utf-8"))
    assert (await client.call("pack"))["name"] == CLASSIC.name.say("en")


async def test_a_worker_takes_out_the_live_state_just_as_the_bridge_has_it(table):
    client = await table.wire.client()
    await client.call("roll", **critical("first"))
    kept = await client.call("take_out")
    assert kept["base64"] == states.take_out(LiveStore(table.app.worlds.journal, "test"))
    assert [entry.resolution.id for entry in states.read(kept["base64"]).entries] == ["first"]


async def test_with_no_such_worker_it_is_taken_out_between_events_and_is_of_one_moment(table, monkeypatch):
    table.app.workers_see_the_journal = False
    client, parts, tries = await table.wire.client(), LiveStore.parts, set()

    def disturbed(store):
        for part in parts(store):
            tries.add(store.last_seq())
            yield part
            while store.last_seq() < 2:  # The first try lasts until the second roll has been played.
                yield part

    monkeypatch.setattr(offloading, "SLICE_SECONDS", 0)
    monkeypatch.setattr(LiveStore, "parts", disturbed)
    await client.call("roll", **critical("first"))
    await send(client, request("take_out", "late"))
    await until(lambda: tries)
    await client.call("roll", **critical("second"))
    late = await client.receive()
    assert late["result"]["base64"] == states.take_out(LiveStore(table.app.worlds.journal, "test"))
    assert len(states.read(late["result"]["base64"]).entries) == 2


async def test_a_large_state_is_unpacked_by_a_worker_while_others_play(table, monkeypatch):
    monkeypatch.setattr(states, "_SMALL_BYTES", 100)
    tabletop, other = await table.wire.client(), await table.wire.client("elsewhere")
    await other.call("roll", **critical("kept"))
    state, gate = (await other.call("take_out"))["base64"], table.hold_next_job()
    await send(tabletop, request("put_back", keeper="another", state=state))
    await gate.arrival()
    assert await other.call("roll", **critical("meanwhile"))
    gate.open()
    assert "result" in await tabletop.receive()
    assert [each["id"] for each in (await tabletop.call("history"))["resolutions"]] == ["kept"]


async def test_a_state_that_was_sent_before_a_restore_ended_does_not_replace_what_was_restored(table):
    console, tabletop = await table.wire.client(), await table.wire.client()
    elsewhere = await table.wire.client("elsewhere")
    await console.call("roll", **critical("backed up"))
    await elsewhere.call("roll", **critical("kept"))
    state, backup = (await elsewhere.call("take_out"))["base64"], await console.call("backup")
    lock = table.app._editing
    async with lock:
        await send(console, request("restore", name=backup["name"]))
        await until(lambda: lock._waiters)
        await send(tabletop, request("put_back", keeper="another", state=state))
        await until(lambda: len(lock._waiters) == 2)
    assert "result" in await console.receive()
    async with lock:
        assert table.app.worlds.journal.worlds() == ["elsewhere", "test"]


async def test_a_batch_of_reads_with_a_slow_one_lets_later_requests_go_ahead(table):
    console, gate = await table.wire.client(), table.hold_next_job()
    await send(console, [request("scene"), request("odds", **ODDS)])
    await gate.arrival()
    assert (await console.call("roll", **critical("ahead")))["seq"] == 1
    gate.open()
    assert (await console.receive())[0]["result"]["seq"] == 0


async def test_a_large_pack_that_is_broken_or_crashes_its_reader_leaves_the_last_in_play(table):
    client = await table.wire.client(watch=True)
    table.save(large_pack(700, "Broken") + "colour = 1")
    await client.call("ping")
    await until(lambda: table.app.workspace.pack_file.problem)
    assert "colour" in (await client.call("configure"))["problem"]

    table.app.offload = lambda *_: table.wire.bridge.workers.run(os.abort)
    table.save(large_pack(700, "Deadly"))
    await client.call("ping")
    await until(lambda: "The game goes on" in str(table.app.workspace.pack_file.problem))
    assert (await client.refusal("import_tables", files=UPLOAD))[0] == -32603
    assert table.app.worlds.pack.name.say("en") == "Large"
    assert await client.call("roll", **critical("e"))


async def test_a_long_page_of_history_is_whole_and_lets_a_roll_by(wire):
    client = await wire.client()
    sent = []
    for hundred in range(3):
        replies = await client.raw([request("roll", **critical(f"{hundred} {n}")) for n in range(100)])
        sent += [reply["result"] for reply in replies]
    await send(client, request("history", "long", after=5, limit=1000), request("roll", **critical("later")))
    roll, history = await client.receive(), await client.receive()
    assert (roll["result"]["seq"], history["result"]) == (301, {"resolutions": sent[5:]})
    assert await client.call("history", after=1, limit=155) == {"resolutions": sent[1:156]}


async def test_stopping_the_bridge_lets_a_write_finish(tmp_path, monkeypatch):
    monkeypatch.setattr("pifia.server._GOODBYE_SECONDS", 0.01)
    with App.open(DataFolder(tmp_path), "en") as app:
        bridge = Bridge.serving(app, Pairing(lambda: SECRET))
        close = bridge.workers.close

        async def open_gate_and_close(patience):
            gate.open()
            await close(patience)

        bridge.workers.close = open_gate_and_close
        async with listen(bridge, 0) as port, Wire(port, bridge) as wire:
            gate = Table(wire, app).hold_next_job()
            await send(await wire.client(), request("edit_row", **EDIT))
            await gate.arrival()
        assert "Edited." in app.workspace.pack_file.file.read_text("utf-8")
        await asyncio.sleep(0)


async def test_rolls_go_on_while_the_consoles_methods_are_first_loaded(table, monkeypatch):
    console, tabletop = await table.wire.client(), await table.wire.client()
    started, may_finish = threading.Event(), threading.Event()
    monkeypatch.setattr(REGISTRY, "must_load", lambda name: name == "worlds")
    monkeypatch.setattr(REGISTRY, "load", lambda: (started.set(), may_finish.wait(30)))
    await send(console, request("worlds"))
    await until(started.is_set)
    assert (await tabletop.call("roll", **critical("a")))["seq"] == 1
    may_finish.set()
    assert (await console.receive())["method"] == "resolution"
    assert (await console.receive())["result"]["worlds"]


def test_dice_count_for_more_than_signs_in_what_is_read_between_two_rolls():
    assert [is_quick_to_read(dense_pack(8, steps).encode()) for steps in (20, 21)] == [True, False]

"""Small programs as they could be written for 0.1.0. They import only its public names, and never change."""

import asyncio
import json
from contextlib import closing
from pkgutil import resolve_name
from urllib.request import ProxyHandler, build_opener

import pytest
import tomli_w
from websockets.asyncio.client import connect

import pifia
import pifia_schemas
from pifia.importing import MAX_BYTES, Imported, import_tables
from pifia.rules import Ruling, resolve
from pifia.server import HOST, Bridge, listen
from pifia.server.pairing import Pairing
from pifia.store import DataFolder, Journal, WorldStore
from pifia.world import World, Worlds, dice
from pifia_schemas.dice import Formula, Pool, parse
from pifia_schemas.effects import HpEffect, Resolution
from pifia_schemas.events import AnswerEvent, RollEvent, TurnEvent, UndoEvent
from pifia_schemas.pack import Pack, PackError, load_pack
from pifia_schemas.protocol import Ack, Aim
from pifia_schemas.tokens import Token, Weapon
from tests.released import transcripts
from tests.released.comparing import Comparison
from tests.released.stage import PACKS

RELEASE = transcripts.HERE / "0.1.0"


@pytest.fixture
def journal():
    with closing(Journal.in_memory()) as journal:
        yield journal


def critical(event_id, row):
    return RollEvent(
        event_id=event_id,
        attack="melee",
        outcome="critical",
        attacker="ana",
        target="orc",
        tokens=[Token(id="ana"), Token(id="orc", name="Orc", hp=30)],
        weapon=Weapon(damage="1d8+2"),
        rolls={"table": row},
    )


def highest(sides):
    return sides


class Listener:
    def __init__(self, *, applies):
        self.name, self.applies = "bot", applies
        self.heard, self.roles = [], []

    def notify(self, resolution):
        self.heard.append(resolution)

    def set_role(self, *, applier):
        self.roles.append(applier)


def test_the_version():
    assert pifia.__version__ == pifia_schemas.__version__
    assert pifia.__version__[0].isdigit()


def test_formulas():
    formula = parse("2D4 kh + 1")
    assert isinstance(formula, Formula)
    assert (formula.text, formula.modifier, formula.outcomes, formula.work) == ("2d4kh1+1", 1, 16, 32)
    assert (formula.totals, formula.naturals) == (range(2, 6), range(1, 5))
    assert formula.ways() == {2: 1, 3: 3, 4: 5, 5: 7}
    assert formula.throw(highest) == ([4, 4], 5)
    pool = Pool(1, 2, 4, 1, True)
    assert formula.pools == (pool,)
    assert (pool.total([1, 3]), pool.bounds(), pool.ways()[4]) == (3, [1, 4], 7)
    assert Formula("2d4kh1+1", (pool,), 1, range(2, 6)).ways() == formula.ways()
    assert parse("1d2000", max_sides=2000).totals == range(1, 2001)
    with pytest.raises(ValueError):  # noqa: PT011 (its wording is not promised)
        parse("a lot")


def test_seeded_dice():
    die = dice(7)
    assert [die(20) for _ in range(4)] == [11, 5, 13, 2]
    assert dice()(1) == 1


def test_tokens():
    token = Token(id="orc", hp=0, x=1, y=2)
    assert (token.living, token.centre, token.label) == (False, 1 + 2j, "orc")


def test_the_models_read_and_write_a_released_exchange():
    results = dict.fromkeys(["roll", "answer", "turn", "end_scene", "act", "undo"], "effects:Resolution")
    results |= {
        name: f"protocol:{name.title()}" for name in ("scene", "history", "movement", "aim", "support")
    }
    results |= {"state": "protocol:TokenState", "record": "protocol:RollRecord"}
    seen = set()
    for step in transcripts.load(RELEASE / "transcripts" / "exchange.jsonl"):
        method = step.get("method")
        if method not in results or "error" in step["got"]:
            continue
        seen.add(method)
        result = resolve_name(f"pifia_schemas.{results[method]}").model_validate(step["got"])
        assert Comparison().differences(step["got"], result.model_dump(mode="json")) == []
        if isinstance(result, Resolution) and not result.replayed:
            model = resolve_name(f"pifia_schemas.events:{method.title().replace('_', '')}Event")
            event = model.model_validate(step["params"])
            assert (event.method, event.model_dump(exclude_unset=True)) == (method, step["params"])
    assert seen == results.keys()


def test_packs(tmp_path):
    pack = load_pack()
    assert isinstance(pack, Pack)
    assert (pack.name.say("en"), pack.settings.check) == ("Classic rules", "2d6")
    assert (pack.label("left_arm", "es"), pack.label("no_label", "en")) == ("brazo izquierdo", "no label")
    table = pack.table("melee-critical")
    assert (table.roll, table.who, table.rows["7"].name.say("en")) == ("2d6", "target", "Square on")
    assert pack.excerpt().tables == {}
    assert list(pack.excerpt("melee-critical", {"7": table.rows["7"]}).table("melee-critical").rows) == ["7"]
    assert Pack.model_validate(pack.model_dump(by_alias=True, exclude_none=True)).triggers == pack.triggers
    assert load_pack("d20").triggered_by("ranged-fumble") == "fumble"
    assert load_pack(PACKS / "own-tables.toml").triggers == {"melee-fumble": "melee-fumble"}
    (tmp_path / "bad.toml").write_text('extends = "classic"\nsettings.check = "a lot"')
    with pytest.raises(PackError) as caught:
        load_pack(tmp_path / "bad.toml")
    assert "a lot" in caught.value.say("en")


def test_importing(tmp_path):
    fumbles = "2d6,Result\n" + "".join(f"{total},Mishap {total}\n" for total in range(2, 13))
    notices = []
    imported = import_tables([("Melee fumble.csv", fumbles.encode())], notices, like=load_pack(), split=False)
    assert isinstance(imported, Imported)
    assert (list(imported.tables), imported.paired) == (["melee-fumble"], ["melee-fumble"])
    assert any("Melee fumble" in notice.say("en") for notice in notices)
    (tmp_path / "mine.toml").write_text(tomli_w.dumps(imported.pack("Mine", "classic")), "utf-8")
    pack = load_pack(tmp_path / "mine.toml")
    row = pack.table("melee-fumble").rows["9"]
    assert (list(pack.tables), row.say("en"), row.steps[0].name) == (["melee-fumble"], "Mishap 9", "cramp")
    assert MAX_BYTES >= 10_000_000


def test_the_rules_with_a_store_and_dice_of_ones_own(journal):
    thrown = []

    def throw(formula):
        thrown.append(formula.text)
        return formula.throw(highest)

    def play(event):
        ruling = resolve(load_pack(), store, event, throw, "en")
        assert isinstance(ruling, Ruling)
        assert store.record(event.event_id) is None
        with journal.transaction():
            store.write(event, ruling, offered=False)
        return ruling

    store = WorldStore(journal, "w")
    stun = play(critical("stun", 5))
    assert stun.deliverable
    assert isinstance(stun.resolution.effects[0], HpEffect)
    assert [effect.text for effect in stun.resolution.effects] == [
        "Orc takes 10 damage.",
        "Orc: Stunned, 3 turns.",
    ]
    (stunned,) = store.conditions("orc")
    assert (stunned.condition, stunned.turns) == ("stunned", 3)
    assert store.blocker("orc", "move") == store.instance(stunned.id) == stunned

    (question,) = play(critical("limb", 3)).resolution.questions
    assert (store.questions(), store.asked_by(question.id)) == ([question], "limb")
    assert store.case("limb").id == "limb"
    play(AnswerEvent(event_id="no", question=question.id, value=False))
    play(TurnEvent(event_id="turn", active=["ana"]))
    assert thrown == ["1d8+2", "1d3", "1d8+2", "1d4"]
    assert (store.last_seq(), store.turn().active, store.event("limb")["attacker"]) == (4, ["ana"], "ana")
    assert store.answers("limb") == store.history(2, 1) == list(store.whole_history())[2:3]
    store.mark_offered()
    store.mark_acked("stun", {"orc": -4})
    assert store.record("stun").real_hp == {"orc": -4}
    assert [(r.resolution.id, r.offered) for r in store.unapplied()] == [("limb", True), ("no", True)]


def test_a_world_with_clients_of_ones_own(journal):
    reported = []
    worlds = Worlds(journal, load_pack(), highest, lambda world, r: reported.append((world, r.id)))
    assert worlds.throw(parse("2d6")) == ([6, 6], 12)
    world = worlds["w"]
    first, second = Listener(applies=True), Listener(applies=True)
    assert isinstance(world, World)
    assert world.join(first) == []
    assert (world.name, world.clients, world.applier, worlds.open) == ("w", [first], first, {"w": world})

    assert world.replay(None, "roll", "hit") is None
    assert not world.play(None, critical("hit", 7), "en").apply
    assert [(heard.apply, heard.effects[0].amount) for heard in first.heard] == [(True, 20)]
    assert world.replay(first, "roll", "hit").replayed
    assert [offer.redelivered for offer in world.join(second)] == [True]
    world.ack(Ack(resolution="hit", hp={"orc": -5}))
    world.leave(second)
    assert first.roles == [False, True]

    with journal.transaction():
        publish = world.stage(first, UndoEvent(event_id="undo", resolution="hit"), "en")
    assert reported == [("w", "hit")]
    assert publish().effects[0].delta == 5
    assert reported == [("w", "hit"), ("w", "undo")]
    assert (world.store.last_seq(), world.lock.locked(), journal.worlds()) == (2, False, ["w"])


async def test_a_bridge_with_a_service_and_a_page_of_ones_own(journal):
    async def double(caller, params):
        assert (caller.bridge, caller.pack, caller.world.name) == (bridge, worlds.pack, "w")
        assert (caller.lang, caller.client.name) == ("en", "bot")
        return Aim(aim=2 * params["aim"])

    async def call(method, **params):
        await socket.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
        return json.loads(await asyncio.wait_for(socket.recv(), 60))

    def fetch(url):
        with build_opener(ProxyHandler({})).open(url) as response:
            return response.read()

    faults, requests = [], []
    worlds = Worlds(journal, load_pack(), dice(1))
    bridge = Bridge(
        worlds,
        Pairing(lambda: "code"),
        "en",
        faults.append,
        lambda: requests.append(None),
        {"double": double},
        lambda: {"index.html": b"<p>Mine"},
    )
    async with listen(bridge, 0) as port, connect(f"ws://{HOST}:{port}", proxy=None) as socket:
        assert "result" in await call("hello", protocol=1, secret="code", world="w", name="bot")
        bridge.drop_unpaired()
        assert len(bridge.peers) == 1
        assert (await call("double", aim=4))["result"]["aim"] == 8
        assert (await call("double"))["error"]["code"] == -32603
        hit = await call("roll", **critical("hit", 12).model_dump(exclude_unset=True))
        assert hit["result"]["effects"][-1]["kind"] == "death"
        assert await asyncio.to_thread(fetch, f"http://{HOST}:{port}/") == b"<p>Mine"
    assert (len(faults), len(requests), worlds["w"].store.last_seq()) == (1, 3, 1)


def test_a_data_folder(tmp_path):
    transcripts.unpack_data(RELEASE, tmp_path / "data")
    folder = DataFolder(tmp_path / "data")
    settings = folder.settings()
    assert (settings.lang, settings.set_up, settings.pack) == ("es", True, "d20")
    assert folder.pack_file(None).pack.settings.fumble.width == 3
    assert folder.pack_file("classic").removed_tables == ["ranged-fumble"]
    with closing(folder.read_journal()) as journal:
        assert WorldStore(journal, "campaña").record("mistake").undone
    with folder.claim() as journal:
        assert "campaña" in journal.worlds()
        assert WorldStore(journal, "campaña").turn().active == ["ana", "imp"]
    for opening in (Journal.open, Journal.read_only):
        with closing(opening(folder.journal_file)) as journal:
            assert journal.rows("SELECT ?", 1) == [(1,)]

    secret = folder.secret()
    assert secret == folder.secret() == folder.secret_file.read_text().strip()
    assert folder.new_secret() == folder.secret() != secret
    assert folder.noted_port() is None
    folder.note_port(7000)
    assert folder.noted_port() == 7000
    assert {folder.settings_file.parent, folder.roster_file.parent} == {folder.path}

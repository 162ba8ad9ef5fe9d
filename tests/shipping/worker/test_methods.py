"""Every method gives in a browser what it gives in the companion."""

import asyncio
import io
import json
import zipfile
from base64 import b64decode, b64encode
from typing import get_args

import pytest

from pifia.app import REGISTRY
from pifia.engine.bridge import COMPANION_ONLY
from pifia_schemas.console import ExportKind
from pifia_schemas.events import EVENTS
from tests.editing.editor import CUTS
from tests.importing import documents, workbooks
from tests.support.wire import Wire, critical, request

pytestmark = pytest.mark.asyncio(loop_scope="module")

ROWS = [["d4", "Result"], ["1-2", "Lose 1d4 hit points"], ["3", "Stunned for 2 turns"], ["4", "Añicos"]]
FILES = {
    "t.csv": "\n".join(map(",".join, ROWS)).encode("cp1252"),
    "t.md": "\n".join(f"| {a} | {b} |" for a, b in [ROWS[0], ["---", "---"], *ROWS[1:]]).encode(),
    "t.html": f"<table>{''.join(f'<tr><td>{a}<td>{b}' for a, b in ROWS)}</table>".encode(),
    "t.yaml": "".join(f"- roll: '{a}'\n  text: {b}\n" for a, b in ROWS[1:]).encode(),
    "t.json": json.dumps([{"roll": a, "text": b} for a, b in ROWS[1:]]).encode(),
    "t.xlsx": workbooks.xlsx({"Cuts": ROWS}),
    "t.xls": workbooks.xls({"Cuts": ROWS}),
    "t.ods": workbooks.ods({"Cuts": ROWS}),
    "t.docx": documents.docx(documents.table(*(documents.row(*row) for row in ROWS))),
}
DUMMY = {"hp": 9, "max_hp": 9}
# What names a moment, a place on the disk, or a throw of the dice.
VARYING = {"at", "played_at", "epoch", "file", "folder", "made", "initiative"}


def as_file(name, content):
    return {"name": name, "base64": b64encode(content).decode()}


def comparable(value):
    if isinstance(value, list):
        return list(map(comparable, value))
    if not isinstance(value, dict):
        return value
    if value.get("base64", "").startswith("UEsD"):  # Another zlib may squeeze the same files differently.
        with zipfile.ZipFile(io.BytesIO(b64decode(value["base64"]))) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    return {key: comparable(item) for key, item in value.items() if key not in VARYING}


class Both:
    def __init__(self, *clients):
        self.clients, self.called = clients, set()

    async def __call__(self, method, /, *, same=True, **params):
        self.called.add(method)
        ours, theirs = await asyncio.gather(*(client.call(method, **params) for client in self.clients))
        assert not same or comparable(ours) == comparable(theirs), method
        return ours


async def read_tables(both):
    table = {"table": "melee-critical"}
    for method in ("pack", "reference", "screen", "outline", "other_packs", "rolltables", "worlds", "roster"):
        await both(method)
    for method in ("table", "table_outline", "needs"):
        await both(method, **table)
    await both("odds", **table, damage="2d6+1", hp=12)
    await both("try_out", **table, key="7", attacker=DUMMY, target=DUMMY, weapon={"damage": "4"}, seed=1)
    await both("row", **table, key="7")
    for kind in get_args(ExportKind):
        await both("export", kind=kind)


async def edit(both):
    cuts = ["tables", "cuts"]
    await both("configure", check="1d20", set_up=True)
    await both("edit_parts", parts=[{"path": cuts, "value": CUTS}])
    form = await both("form", path=cuts)
    await both("review_draft", draft=form["draft"])
    await both("edit_row", table="cuts", key="4", row={"text": "Stunned for 2 turns."})
    await both("edit_table", table="cuts", on=["melee-fumble"])
    proposed = (await both("proposals", table="cuts"))["rows"][0]["proposals"]
    await both("accept_proposals", table="cuts", accepted=[each["id"] for each in proposed])
    await both("refit_rows", table="cuts")
    await both("copy_part", path=cuts, name="Gashes")
    await both("rename_part", path=cuts, name="Nicks")
    await both("remove_part", path=["tables", "ranged-fumble"])
    await both("bring_back", path=["tables", "ranged-fumble"])
    await both("undo_edit", edit=max(each["id"] for each in (await both("edits"))["edits"]))
    await both("parts", paths=[["tables", "gashes"]])
    await both("bring_tables", source="d20", tables=["critical"])
    await both("open_pack", file=as_file("mine.toml", b64decode((await both("download_pack"))["base64"])))
    for name, content in FILES.items():
        found = await both("import_tables", files=[as_file(name, content)])
        assert "Añicos" in json.dumps(found, ensure_ascii=False), name
    await both("import_tables", files=[as_file("t.xls", FILES["t.xls"])], save=True)
    await both("download_pack")


async def keep_a_table(both):
    await both("roll", **critical("hit"))
    await both("record", resolution="hit")
    await both("feed")
    await both("log", style="markdown", same=False)
    state, pack = await both("take_out", same=False), await both("take_out_pack", same=False)
    await both("put_back", keeper="another", state=state["base64"], pack=pack)
    await both("open_tracker", name="Ours")
    await both("edit_tracker", board_on=True)
    await both("add_fighters", id="orcs", members=[{"name": "Orc", "max_hp": 9}], count=2)
    ids = [token["id"] for token in (await both("tracker", same=False))["fighters"]]
    await both("edit_fighter", id=ids[0], name="Chief")
    await both("remove_fighters", ids=ids)
    await both("return_fighters", ids=ids)
    await both("roll_initiative", ids=ids, same=False)
    await both("save_to_library", name="Orc", members=[{"name": "Orc", "max_hp": 9}])
    await both("drop_from_library", name="Orc")


async def test_every_method_answers_as_the_companion_does(profile, process):
    async with Wire(process.start().port) as wire:
        ours, theirs = await profile.client(await (await profile.tab()).start()), await wire.client()
        assert (ours.welcome["shell"], theirs.welcome["shell"]) == ("browser", "companion")
        both = Both(ours, theirs)
        for part in (read_tables, edit, keep_a_table):
            await part(both)
    for method in COMPANION_ONLY:
        error = (await ours.raw(request(method)))["error"]
        assert (error["code"], "inside your browser" in error["message"]) == (409, True)
    in_the_protocols_tests = {
        *EVENTS,
        "ack",
        "ping",
        "state",
        "scene",
        "history",
        "movement",
        "aim",
        "support",
    }
    in_the_storage_tests = {"backup", "backups", "read_backup", "upload_backup", "restore"}
    assert set(REGISTRY) - both.called - in_the_protocols_tests - in_the_storage_tests == set(COMPANION_ONLY)


async def test_slow_work_holds_up_neither_a_roll_nor_an_edit_and_ends_with_its_client(profile):
    tab = await (await profile.tab()).start()
    curious, table = await profile.client(tab, world="curious"), await profile.client(tab)
    endless = {"table": "melee-critical", "damage": "4d100", "hp": 500, "attributes": {"constitution": 0}}
    odds = asyncio.create_task(curious.raw(request("odds", **endless)))
    for number in range(20):
        await table.call("roll", **critical(str(number)))
    await table.call("edit_row", table="melee-critical", key="7", row={"text": "Edited."})
    assert not odds.done()
    odds.cancel()
    await curious.socket.close()
    assert await table.call("odds", table="melee-critical", damage="1d4", hp=9)

"""A client's exchange: every method, every notification, and every error that a client can cause."""

import json

from tests.released.recording.script import BARE, HEALTHY, SWORD, upload

CRITICAL = {"attack": "melee", "outcome": "critical", "attacker": "ana", "target": "orc", "tokens": HEALTHY}
WEATHER = upload("weather.csv", "d6,Weather\n1-2,Rain\n3-5,Sun\n6,Hail & <thunder>\n")


def play(script):
    script.serve()
    for part in (_strangers, _events, _handover, _queries, _framing, _errors, _console, _exports):
        part(script)


def _strangers(script):
    for code, method, params in (
        (401, "ping", {}),
        (401, "hello", {"world": "w", "secret": "wrong"}),
        (-32602, "hello", {"world": "w", "protocol": 0}),
        (-32602, "hello", {}),
    ):
        script.client = "stranger"
        script.refused(code, method, **params)
        script.do("leave", client="stranger")


def _events(script):
    script.hello("watcher", "w", lang="es", name="Mirón", watch=True)
    script.hello("table", "w", applies=True, name="Table", watch=True)
    rolls = {"table": 3, "damage": 14, "limb": 2}
    hit = script.event("roll", "hit", **CRITICAL, weapon=SWORD, rolls=rolls, context={"message": "m1"})
    script.call("roll", event_id="hit")
    script.call("ack", resolution="hit", hp={"orc": -10})
    script.call("roll", event_id="hit")
    script.event("answer", "limb", question=hit["questions"][0]["id"], value=True, tokens=BARE)
    script.refused(409, "undo", event_id="early", resolution="hit")
    script.call("ack", resolution="limb")
    script.call("record", resolution="hit")
    script.event("undo", "undone", resolution="hit")
    script.refused(409, "answer", event_id="late", question=hit["questions"][0]["id"], value=True)
    script.do("hear", client="watcher", count=3)

    script.client = "watcher"
    asked = script.roll("blind", "ranged-fumble", 3, BARE, visibility="blind")
    script.event("answer", "skipped", question=asked["questions"][0]["id"], skip=True)
    script.roll("cramp", "melee-fumble", 9, visibility="self")
    script.event("turn", "turn", active=["ana"], tokens=HEALTHY, rolls={"recovery": 4})
    script.act("run", "run", "bruno", tokens=HEALTHY, rolls={"check": 8}, visibility="gm")
    move = {"target": "ana", "to": {"x": 1, "y": 1}, "rolls": {"check": 7, "opposed": 7}}
    script.act("block", "control_square", "orc", tokens=HEALTHY, **move)
    script.call("state", token="ana")
    script.call("scene")
    script.event("end_scene", "end")
    script.roll("open", "melee-fumble", 5)
    script.do("hear", client="table", count=8)


def _handover(script):
    script.hello("newer", "w", applies=True)
    script.do("hear", client="table", count=1)
    for resolution in ("undone", "cramp", "run"):
        script.call("ack", resolution=resolution)
    script.call("worlds")
    script.do("leave", client="newer")
    script.do("hear", client="table", count=2)
    script.client = "table"


def _queries(script):
    script.call("ping")
    script.call("history", after=2, limit=2)
    script.call("movement", agility=9)
    script.call("aim", aim=12, distance=2, target_agility=5)
    script.call("support", token="ana", tokens=HEALTHY)
    script.call("table", table="ranged-critical")
    script.call("reference")


def _framing(script):
    ping = {"jsonrpc": "2.0", "method": "ping"}
    state = {"jsonrpc": "2.0", "id": "s", "method": "state", "params": {"token": "imp"}}
    batch = [ping | {"id": 1}, ping, state, ping | {"id": 2, "method": "nothing"}, 7]
    frames = [batch, [], {"id": 3}, ping | {"id": 4, "params": [1]}, [ping] * 101]
    for frame in ["{not json", *map(json.dumps, frames)]:
        script.do("send", client="table", frame=frame)


def _errors(script):
    roll = {"event_id": "bad", **CRITICAL}
    act = {"event_id": "bad", "token": "imp"}
    for code, method, params in (
        (-32601, "nothing", {}),
        (-32602, "roll", {}),
        (-32602, "roll", roll | {"tokens": [{"id": "ana"}, {"id": "orc", "hp": "many"}]}),
        (-32602, "roll", roll | {"tokens": [{"id": "ana"}, {"id": "ana"}]}),
        (-32602, "roll", roll | {"attacker": "nobody"}),
        (-32602, "roll", roll | {"target": None}),
        (-32602, "roll", roll | {"table": "melee-critical"}),
        (-32602, "roll", roll | {"weapon": {"damage": "a lot"}}),
        (-32602, "roll", roll | {"rolls": {"table": 13}}),
        (-32602, "roll", roll | {"rolls": {"table": 5, "turns": 4}}),
        (-32602, "answer", {"event_id": "bad", "question": "none"}),
        (-32602, "turn", {"event_id": "bad", "active": ["ana", "ana"]}),
        (-32602, "act", act | {"action": "inflict"}),
        (-32602, "act", act | {"action": "control_square"}),
        (-32602, "ack", {"resolution": "end", "hp": {"imp": -1}}),
        (-32602, "history", {"limit": 0}),
        (-32602, "aim", {"aim": 1, "distance": 1}),
        (-32602, "export", {"kind": "nothing"}),
        (404, "roll", roll | {"attack": None, "outcome": None, "table": "nothing"}),
        (404, "answer", {"event_id": "bad", "question": "none", "value": 1}),
        (404, "act", act | {"action": "nothing"}),
        (404, "act", act | {"action": "inflict", "condition": "nothing"}),
        (404, "undo", {"event_id": "bad", "resolution": "nothing"}),
        (404, "configure", {"pack": "nothing"}),
        (409, "hello", {"world": "w"}),
        (409, "turn", {"event_id": "hit", "active": []}),
        (409, "undo", {"event_id": "bad", "resolution": "hit"}),
        (409, "undo", {"event_id": "bad", "resolution": "limb"}),
        (409, "undo", {"event_id": "bad", "resolution": "turn"}),
        (409, "record", {"resolution": "turn"}),
        (409, "act", act | {"action": "pull_arrow"}),
        (409, "act", act | {"action": "control_square", "target": "ana", "tokens": HEALTHY}),
    ):
        script.refused(code, method, **params)
    asked = script.roll("asks", "melee-fumble", 5)
    script.refused(-32602, "answer", event_id="bad", question=asked["questions"][0]["id"], value=3)


def _console(script):
    script.call("roster")
    script.call("roster", text='{"any": "text"}')
    script.call("configure")
    script.call("configure", lang="es", set_up=True, check="1d12", fumble={"end": "low", "width": 2})
    script.do("hear", client="table", count=1)
    row = script.call("row", table="melee-critical", key="10")["row"] | {"text": "Ouch."}
    row["steps"] = [*row["steps"][1:], {"do": "damage", "times": 4, "unless": ["tag.boss"]}]
    odds = {"damage": "1d6", "hp": 12, "magical": True, "thrown": True, "hands_full": True}
    script.call("odds", table="melee-critical", key="10", row=row, **odds)
    script.call("edit_row", table="melee-critical", key="10", row=row)
    script.roll("edited", "melee-critical", 10, weapon=SWORD)
    script.call("import_tables", files=[WEATHER], split_columns=True)
    script.call("import_tables", files=[WEATHER], save=True)
    script.call("edit_table", table="weather", on=["melee-fumble"], who="target")
    script.call("edit_table", table="ranged-fumble", remove=True)
    script.call("configure")
    script.call("edit_table", table="ranged-fumble", restore=True)
    script.call("pack")


def _exports(script):
    script.call("configure", pack="d20")
    script.call("rolltables", generation=14)
    for kind in ("foundry", "foundry_12", "foundry_reference", "foundry_module", "roll20"):
        script.call("export", kind=kind)
    script.call("install_foundry", path="Foundry")
    script.refused(404, "install_foundry", path="nowhere")

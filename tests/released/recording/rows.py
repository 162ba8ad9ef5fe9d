"""Plays every row and action of a pack, and reads its tables and odds."""

from pifia_schemas.pack import load_pack
from tests.released import stage
from tests.released.recording.script import BARE, DYING_BOSSES, HEALTHY, MAGIC_DART, SWORD

BUILT_IN = ["classic", "d20"]
PACKS = [*BUILT_IN, *sorted(file.name for file in stage.PACKS.glob("*.toml"))]

# Totals that every formula of that name can show, in all the packs.
GIVEN = {"damage": 7, "bonus": 4, "turns": 2, "turns_2": 5, "distance": 3, "check": 6}
GIVEN_PICKS = {"limb": 2, "part": 3, "mark": 2, "severed": 5}


def play(script, source):
    pack = load_pack(source if source in BUILT_IN else stage.PACKS / source)
    script.serve("--pack", source)
    script.hello("gm", "queries")
    script.call("pack")
    _triggers(script)
    _board(script)
    for table_id, table in pack.tables.items():
        for tags in ([], ["boss"]):
            scores = HEALTHY[0]["attributes"] if tags else {}
            script.call("odds", table=table_id, damage="1d4+1", hp=9, max_hp=20, attributes=scores, tags=tags)
        _rows(script, table_id, table)
    _actions(script, pack)
    for lang in ("en", "es") if source in BUILT_IN else ("en",):
        script.command(f"tables --pack {source} --lang {lang} --data unused", "lines")


def _triggers(script):
    """Which naturals are criticals and fumbles, and which table each attack goes to."""
    for attack, natural in (("melee", 1), ("ranged", 1), ("melee", 3), ("ranged", 19), ("melee", 20)):
        script.attempt(
            "roll",
            event_id=f"{attack}-{natural}",
            attack=attack,
            attack_roll={"formula": "1d20+3", "natural": natural},
            attacker="ana",
            target="orc",
            tokens=HEALTHY,
            weapon=SWORD,
        )


def _board(script):
    for agility in (-1, 4, 10, 16):
        script.attempt("movement", agility=agility)
    for distance in (1, 4, 6, 11):
        script.attempt("aim", aim=12, distance=distance, target_agility=7)
    script.attempt("support", token="ana", tokens=HEALTHY)


def _rows(script, table_id, table):
    """Each row with all its dice given; then with seeded dice, where one more or less shifts all the rest."""
    script.hello(table_id, table_id)
    seeded_already = []
    starts = {totals[0] for totals in table.ranges.values()}
    just_after = {totals[-1] + 1 for totals in table.ranges.values()}
    for total in sorted(starts | (just_after & {*table.dice.totals})):
        given = script.roll(None, table_id, total, HEALTHY, _usable(table, total), weapon=SWORD)
        script.settle(given["questions"], yes=False)
        rows = [table.rows[key] for key in table.keys_for(total)]
        mechanics = [(row.see, row.check, row.steps) for row in rows]
        if any(row.steps or row.see for row in rows) and mechanics not in seeded_already:
            seeded_already.append(mechanics)
            seeded = script.roll(None, table_id, total, DYING_BOSSES, weapon=MAGIC_DART)
            script.settle(seeded["questions"], yes=True)
            script.settle(script.roll(None, table_id, total, BARE)["questions"], yes=True)
        # Conditions that piled up would only add warnings to the rows that follow.
        if script.stage.call(table_id, "state", {"token": "ana"})["can"]["attack"] is False:
            script.event("end_scene")


def _usable(table, total):
    """The given totals, less those that a row of plain damage would only ignore."""
    steps = [step for key in table.reachable(total) for step in table.rows[key].steps]
    plain = all(step.do == "damage" and not step.plus for step in steps)
    return {"damage": GIVEN["damage"]} if plain else GIVEN | GIVEN_PICKS


def _actions(script, pack):
    script.hello("actions", "actions")
    for name, action in pack.actions.items():
        for condition in getattr(action, "one_of", [None]):
            if condition:
                script.act(None, "inflict", "ana", condition=condition)
            reply = script.act(None, name, "ana", target="orc", tokens=HEALTHY, force=True)
            script.settle(reply["questions"], yes=False)
    for condition in pack.conditions:
        script.act(None, "inflict", condition, condition=condition, turns=1)
    script.call("scene")
    script.event("turn", active=list(pack.conditions))
    script.event("turn", active=[])

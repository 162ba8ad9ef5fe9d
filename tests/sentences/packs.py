"""The packs that the forms are tried on: the built-in ones, the cookbook's, and one with all that is rare."""

from pathlib import Path

from pifia_schemas.pack import Pack, names
from pifia_schemas.pack.loading import Layers, built_in
from pifia_schemas.pack.parts import read_part
from tests.test_cookbook import ENGLISH

RARE = """extends = "d20"
settings.critical = { all = ["@natural % 11 == 0"], unless = ["weapon.thrown"] }
settings.fumble = { end = "low", width = 2, if = ["@natural<=@attacker.level", "attacker.hands_full"] }
settings.half = { of = "max", at_least_damage = true }
settings.implied_damage = false
settings.multiply = "dice"
labels = { luck = "Same", grit = "Same", toe = { en = "toe [left]" } }
lists.digit = { options = ["toe", "thumb"], picked_by = "gm" }
questions.wet = { text = "Is {token} wet?", yes = "it rains", chance = { roll = "1d6", at_least = 5 } }

[board]
movement = [{ agility = "1-9", cells = 3, cells_with_action = 1 }]
aim = [{ from_cells = 1, add_target_agility_over = 2 }]
support = { attribute = "ac", adds_up = true }

[conditions.gushing]
name = { en = "Gushing" }
stacks = "highest"
removal_hurts = true
on_turn_start = [{ do = "damage", amount = "@value + @self.frailty - @target.toe", who = "target" }]

[conditions.barbed]
name = "Barbed"
removal_hurts = { if = ["wet"], all = ["condition.prone"] }

[actions.wrestle]
name = "Wrestle"
needs = []
kind = "contest"
attribute = "grit"
ties = "token"
steps = [{ do = "heal", amount = "max(1, @attacker.luck)", who = "attacker" }]

[tables.cuts]
name = "Cuts"
on = ["melee-critical", "down"]
if = ["weapon.type.slashing"]
all = ["target.condition.prone"]
unless = ["weapon.tag.spell"]
who = "attacker"
roll = "1d12"
add = "@attacker.luck"
clamp = true
rows.-3-0.text = ""
rows.1-9.text = "A long line."
rows.1-9.steps = [
  { do = "condition", name = "gushing", value = 2, detail = "digit", time = "@self.grit*2 minutes" },
  { do = "heal", who = "attacker", amount = "3" },
  { do = "note", who = "nearest_ally", text = { es = "Empuja a {token}.", en = "Shove {token}." } },
]
rows.1-9_2.text = "And another."
rows.1-9_2.steps = [
  { do = "damage", amount = "d% % 7 + @weapon.dice", implied = true, ordinary = true, if = ["1d6x>=5 >= 3"] },
  { do = "damage", times = 0, plus = "d% - @total", type = "fire" },
  { do = "check", name = "dex_save", add = "@self.dex_save", roll = "2d10", at_least = 9 },
]

[tables.cuts.rows.10-14]
name = "Two\\nlines"
text = "It reaches the bone."
check = { attribute = "grit", at_least = "8 + @attacker.level" }
see = { row = 1, all = ["check_failed", "@target.hp > 2"], unless = ["tag.Big boss"] }

[[tables.cuts.rows.10-14.steps]]
do = "check"
at_least = "10 + @attacker.level"
all = ["@target.hp > 0", "weapon.magical"]
passed = [{ do = "damage", times = "1d2", ordinary = false }, { do = "item", name = "hat", change = "taken" }]
failed = [
  { do = "check", at_most = 0, failed = [{ do = "note", text = { es = "Uno\\ndos", en = "One\\ntwo" } }] },
  { do = "condition", name = "prone", attributes = { luck = "-1d4", grit = 0 } },
]

[tables.own_die]
name = "Own die"
roll = "1d(@attacker.crit_die)"
rows.1-8.text = "Ouch."
"""
BUILT_IN = {name: f'extends = "{name}"' for name in built_in()}
SOURCES = BUILT_IN | {"rare": RARE} | ENGLISH


def load(text: str) -> Pack:
    return Layers(Path("pack.toml")).load(text)


def paths(pack: Pack) -> list[list[str]]:
    """Of every part that has a form."""
    found = [["name"], ["settings"], ["board"], *(["attributes", name] for name in names.attributes(pack))]
    for section in ("tables", "conditions", "actions", "questions", "lists", "labels"):
        found += [[section, name] for name in getattr(pack, section)]
    return found + [
        ["tables", name, "rows", key] for name, table in pack.tables.items() for key in table.rows
    ]


def own_paths(name: str) -> list[list[str]]:
    """A pack that extends `d20` is not tried again on what it inherits unchanged."""
    pack, base = load(SOURCES[name]), load(BUILT_IN["d20"])
    found = [path for path in paths(pack) if path[0] != "attributes" or path[1] in pack.labels]
    if name in BUILT_IN:
        return found
    return [path for path in found if read_part(pack, path) != read_part(base, path)]

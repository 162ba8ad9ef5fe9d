"""`pifia check` names each mistake, and each thing that would silently go wrong, with its place."""

from pathlib import Path

import pytest

from pifia_schemas.pack import PackError
from pifia_schemas.pack.loading import Layers
from pifia_schemas.pack.mistakes import where
from pifia_schemas.pack.warnings import warnings

ROW = "table t, row 1-6"
STEP = f"{ROW}, step 1"


def table(keys="", rows=("1-6",), roll="1d6"):
    return f'[tables.t]\nname = "T"\nroll = "{roll}"\n{keys}\n' + "".join(
        f'rows.{r}.text = ""\n' for r in rows
    )


def step(keys, before=""):
    return before + "\n" + table(f"rows.1-6.steps = [{{ {keys} }}]")


def condition(keys):
    return f'[conditions.c]\nname = "C"\n{keys}\n'


def nested_checks(depth):
    inner = f"{{ {nested_checks(depth - 1)} }}" if depth > 1 else ""
    return f'do = "check", at_least = 1, failed = [{inner}]'


def load(toml):
    return Layers(Path("mine.toml")).load(f'extends = "d20"\n{toml}')


def assert_one(found, place, words):
    ((its_place, message),) = found
    assert where(its_place, "en") == place
    assert words in message.say("en")
    assert message.say("es") != message.say("en")


MISTAKES = [
    (step('do = "table", name = "critcal"'), f"{STEP}, name", "no table “critcal”. Did you mean “critical”?"),
    (step('do = "remove", name = "pron"'), f"{STEP}, name", "Did you mean “prone”?"),
    (step('do = "condition", name = "prone", detail = "limb"'), f"{STEP}, detail", "no list “limb”"),
    (step('do = "kill", all = ["target.condition.pron"]'), f"{STEP}, all", "Did you mean “prone”?"),
    (step('do = "kill", if = ["weapon.tags.spell"]'), f"{STEP}, if", "Did you mean “weapon.tag.spell”?"),
    (step('do = "kill", if = ["@self.hp = 0"]'), f"{STEP}, if.1", "must compare two formulas"),
    (step('do = "damage", amount = 3, times = 2'), STEP, "either amount, or times and plus"),
    (step('do = "damage", amount = "@damge"'), f"{STEP}, amount", "Did you mean “@damage”?"),
    (step('do = "damage", amount = "1d6 +"'), f"{STEP}, amount", "it ends too soon"),
    (step('do = "damage", amount = "1d6 ^ 2"'), f"{STEP}, amount", "goes wrong at “^ 2”"),
    (step('do = "damage", amount = "1d6 / 0"'), f"{STEP}, amount", "divides by zero"),
    (step('do = "damage", amount = "1d6x>=1"'), f"{STEP}, amount", "but not on all"),
    (step('do = "damage", amount = "2d6kh1x"'), f"{STEP}, amount", "both be kept and explode"),
    (step(f'do = "heal", amount = "{"(" * 21}1{")" * 21}"'), f"{STEP}, amount", "20 brackets at most"),
    (step(f'do = "heal", amount = "{"1*" * 200}1"'), f"{STEP}, amount", "200 numbers"),
    (step(f'do = "heal", amount = "{"1" * 2001}"'), f"{STEP}, amount", "2000 characters at most"),
    (step('do = "heal", amount = "@margin"'), f"{STEP}, amount", "only under a check's passed or failed"),
    (step('do = "heal", amount = "@value"'), f"{STEP}, amount", "only in a condition's own keys"),
    (step('do = "check"'), STEP, "needs at_least or at_most"),
    (step('do = "check", at_least = 1, at_most = 2'), STEP, "and not both"),
    (
        step('do = "check", at_least = 1, passed = [{ do = "kill" }, { do = "kil" }]'),
        f"{STEP}, passed, step 2",
        "Did you mean “kill”?",
    ),
    (step(nested_checks(11)), STEP + ", failed, step 1" * 10, "nested 10 deep at most"),
    (step('do = "condition", name = "prone", time = "2 años"'), f"{STEP}, time", "is not a time"),
    (step('do = "condition", name = "prone", ends = "start"'), f"{STEP}, ends", "“turn_start”"),
    (condition('stacks = "sum"'), "condition c, stacks", '"highest"'),
    (condition('modifiers.ac = "@total"'), "condition c, modifiers.ac", "only in a table's row"),
    (
        condition('on_expire = [{ do = "heal", amount = "@natural" }]'),
        "condition c, on_expire, step 1, amount",
        "@natural means something only in a table",
    ),
    (
        'actions.a = { name = "A", steps = [{ do = "remove", name = "x" }] }',
        "action a, step 1, name",
        "no condition “x”",
    ),
    (table('on = ["dwn"]'), "table t, on.1", "Did you mean “down”?"),
    (table('add = "@total"'), "table t, add", "only in a table's row"),
    ("settings.critical = { width = 2 }", "settings.critical", "Give an end"),
    ("board.movement = [{ cells = 1, cells_with_action = 1 }]", "board.movement.1", "as score"),
]

WARNINGS = [
    (table(rows=["1-5"]), "table t", "No row covers 6."),
    (table(rows=["1-6", "6"]), "table t", "More than one row covers 6."),
    (table(rows=["1-6", "7"]), "table t", "can't reach all of 7"),
    (table(rows=["11-16", "17-20", "21-66"], roll="1d6*10+1d6"), "table t", "No roll can land on 17-20."),
    (table("add = 2\nclamp = true", ["1-2", "3-8"]), "table t", "No roll can land on 1-2."),
    (table('add = "@self.level"'), "table t", "under 1 or over 6 does nothing"),
    (step('do = "table", name = "t", add = 2'), "table t", "No row covers 7-8."),
    (table('if = ["weapon.magical"]'), "table t", "because it has no on"),
    (table('on = ["melee-critical"]\nrows.1-6.steps = [{ do = "kill" }]'), "table t", "act on the attacker"),
    (table('rows.1-6.check = { attribute = "ac", at_least = 9 }'), f"{ROW}, check", "No step reads this"),
    (
        table('rows.1-5.see.row = 6\nrows.1-5.steps = [{ do = "kill" }]', ["1-5", "6"]),
        "table t, row 1-5, see",
        "own steps never run",
    ),
    (step('do = "damage", times = 0, plus = "-1d4"'), f"{STEP}, plus", "never heals"),
    (step('do = "damage", times = 0'), f"{STEP}, times", "never deals any damage"),
    (step('do = "damage", amount = "-@damage"'), f"{STEP}, amount", "never deals any damage"),
    (step('do = "damage", amount = 1, type = "fier"'), f"{STEP}, type", "“fier” is not in settings"),
    (step('do = "kill", if = ["weapon.type.fier"]'), f"{STEP}, if", "“fier” is not in settings"),
    (step('do = "heal", amount = 0'), f"{STEP}, amount", "never heals anything"),
    (step('do = "check", at_least = 10'), STEP, "Nothing comes of this check"),
    (step('do = "attribute", name = "hp", add = -2'), f"{STEP}, name", "doesn't change a token's hit points"),
    (step('do = "remove", name = "bleeding", value = -1'), f"{STEP}, value", "lowers nothing"),
    (step('do = "condition", name = "prone", turns = "1d4 - 4"'), f"{STEP}, turns", "never put on"),
    (step('do = "condition", name = "prone", ends = "turn_start"'), f"{STEP}, ends", "without turns"),
    (step('do = "condition", name = "prone", counted_by = "target"'), f"{STEP}, counted_by", "without turns"),
    (
        step('do = "condition", name = "prone", turns = 2, attributes.attack = -4'),
        f"{STEP}, attributes",
        "Put them in the modifiers of “prone”",
    ),
    (step('do = "condition", name = "restrained", attributes.ac = -1'), f"{STEP}, attributes", "modifiers"),
    (step('do = "condition", name = "c"', condition('modifiers.ac = "-@value"')), STEP, "counts as 1"),
    (
        step('do = "condition", name = "c"', condition('on_expire = [{ do = "kill" }]')),
        STEP,
        "never runs out",
    ),
    (step('do = "kill", if = ["hit"], unless = ["hit"]'), f"{STEP}, unless", "never holds"),
    (step('do = "heal", amount = 1, if = ["dies"]'), f"{STEP}, if", "only after a step that kills"),
    (condition("modifiers.hp = -2"), "condition c, modifiers.hp", "doesn't change a token's hit points"),
    (condition('advantage = ["attack"]\ndisadvantage = ["attack"]'), "condition c, advantage", "cancel out"),
    ('settings.fumble = { if = ["@natural < 3"], width = 2 }', "settings.fumble.width", "without an end"),
]


@pytest.mark.parametrize(("toml", "place", "words"), MISTAKES, ids=[words for *_, words in MISTAKES])
def test_a_mistake(toml, place, words):
    with pytest.raises(PackError) as caught:
        load(toml)
    assert_one(caught.value.found, place, words)


@pytest.mark.parametrize(("toml", "place", "words"), WARNINGS, ids=[words for *_, words in WARNINGS])
def test_a_warning(toml, place, words):
    assert_one(list(warnings(load(toml))), place, words)


@pytest.mark.parametrize(
    "toml",
    [
        step('do = "damage", amount = "@damage / 2 - @self.ac"'),
        step('do = "check", at_least = 10, failed = [{ do = "damage", amount = "-@margin" }]'),
        step('do = "damage", amount = "1d4 - 2"'),
        table(
            'rows.1-6.steps = [{ do = "kill", if = ["hit"] }, { do = "heal", amount = 1, unless = ["dies"] }]'
        ),
        table(rows=[f"{tens}1-{tens}6" for tens in range(1, 7)], roll="1d6*10+1d6"),
        table('add = "@self.level"\nclamp = true', ["1-6", "7-30"]),
    ],
)
def test_what_may_do_something_gets_no_warning(toml):
    assert list(warnings(load(toml))) == []


def test_the_command_prints_a_warning_with_its_place_and_succeeds(pifia, tmp_path):
    toml = step('do = "check", at_least = 9, failed = [{ do = "heal", amount = 0 }]', 'extends = "blank"')
    (tmp_path / "mine.toml").write_text(toml)
    outcome = pifia("check", "mine.toml", "--lang", "es")
    assert outcome.status == 0
    assert outcome.err == "tabla t, fila 1-6, paso 1, failed, paso 1, amount: Esto nunca cura nada.\n"

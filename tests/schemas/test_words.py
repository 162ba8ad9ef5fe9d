"""Every mechanism reads well in both languages."""

from pathlib import Path

import pytest

from pifia_schemas.pack.loading import Layers
from pifia_schemas.text.reference import sheets
from pifia_schemas.text.views import table_view

TABLE = '[tables.t]\nname = "T"\nroll = "1d6"\nwho = "target"\nrows.1-6.text = ""\n'


def in_both(toml, read):
    pack = Layers(Path("mine.toml")).load(f'extends = "d20"\n{toml}')
    return read(pack, "en"), read(pack, "es")


@pytest.mark.parametrize(
    ("step", "english", "spanish"),
    [
        (
            '{ do = "damage", amount = "1d6", type = "fire" }',
            "The target takes 1d6 fire damage.",
            "El objetivo sufre 1d6 de daño (fuego).",
        ),
        (
            '{ do = "damage", amount = "@damage / 2", type = "fire", who = "attacker" }',
            "The attacker takes fire damage equal to the hit's damage ÷ 2.",
            "El atacante sufre un daño (fuego) igual al daño del golpe ÷ 2.",
        ),
        (
            '{ do = "damage", times = 2, type = "cold" }',
            "The target takes 2 × the damage, as cold damage.",
            "El objetivo sufre 2 × el daño, como daño de tipo frío.",
        ),
        (
            '{ do = "damage", amount = "@weapon.max + 2d(@weapon.faces)" }',
            "The target takes damage equal to the weapon's maximum damage + 2d(the weapon's die size).",
            "El objetivo sufre un daño igual al daño máximo del arma + 2d(las caras del dado del arma).",
        ),
        (
            '{ do = "damage", amount = "@weapon.dice" }',
            "The target takes damage equal to a new roll of the weapon's dice.",
            "El objetivo sufre un daño igual a otra tirada de los dados del arma.",
        ),
        ('{ do = "heal", amount = "1d6x" }', "The target heals 1d6x HP.", "El objetivo recupera 1d6x PV."),
        (
            '{ do = "heal", amount = "max(1, @attacker.level)" }',
            "The target heals HP equal to max(1, the attacker's level).",
            "El objetivo recupera tantos PV como max(1, nivel del atacante).",
        ),
        (
            '{ do = "check", at_most = "@self.ac - 2", failed = [{ do = "kill" }] }',
            "The target rolls 1d20, needing at most their AC − 2 [failure: the target dies].",
            "El objetivo tira 1d20 y necesita como mucho su CA − 2 [fallo: el objetivo muere].",
        ),
        (
            '{ do = "check", name = "con_save", add = "@self.con_save", at_least = "10 + @attacker.level", '
            'passed = [{ do = "heal", amount = 1 }], failed = [{ do = "kill", if = ["@margin <= -10"] }] }',
            "The target rolls Constitution save (1d20 + their Constitution save), needing at least 10 + the"
            " attacker's level [success: the target heals 1 HP] [failure: if the margin is at most -10, the"
            " target dies].",
            "El objetivo tira Salvación de Constitución (1d20 + su Salvación de Constitución) y necesita al"
            " menos 10 + nivel del atacante [éxito: el objetivo recupera 1 PV] [fallo: si el margen es como"
            " mucho -10, el objetivo muere].",
        ),
        (
            '{ do = "table", name = "critical", add = 20 }',
            "The target rolls on “Critical” at +20.",
            "El objetivo tira en «Crítico» con +20.",
        ),
        (
            '{ do = "table", name = "fumble", add = "-@self.level" }',
            "The target rolls on “Fumble” at − their level.",
            "El objetivo tira en «Pifia» con − su nivel.",
        ),
        (
            '{ do = "condition", name = "bleeding", value = 2 }',
            "The target gets Bleeding 2.",
            "El objetivo recibe el estado Sangrado 2.",
        ),
        (
            '{ do = "condition", name = "bleeding", value = "1d4", time = "2d6 days" }',
            "The target gets Bleeding (value: 1d4; 2d6 days).",
            "El objetivo recibe el estado Sangrado (valor: 1d4; 2d6 días).",
        ),
        (
            '{ do = "condition", name = "prone", turns = 1, ends = "turn_start" }',
            "The target gets Prone (until their next turn starts).",
            "El objetivo recibe el estado Derribo (hasta que empiece el próximo turno del portador).",
        ),
        (
            '{ do = "condition", name = "prone", turns = 2, counted_by = "attacker" }',
            "The target gets Prone (until the attacker's next 2 turns have ended).",
            "El objetivo recibe el estado Derribo (hasta que acaben los 2 próximos turnos del atacante).",
        ),
        (
            '{ do = "condition", name = "poisoned", turns = 3, until = "attack" }',
            "The target gets Poisoned (3 turns or until their next attack roll).",
            "El objetivo recibe el estado Envenenamiento (3 turnos o hasta su próxima tirada de ataque).",
        ),
        (
            '{ do = "remove", name = "prone" }',
            "The target is rid of Prone.",
            "El objetivo se libra del estado Derribo.",
        ),
        (
            '{ do = "remove", name = "bleeding", value = 1 }',
            "The target lowers Bleeding by 1.",
            "El objetivo reduce Sangrado en 1.",
        ),
        (
            '{ do = "note", text = { en = "Shove {token}.", es = "Empuja a {token}." } }',
            "For the GM: Shove the target.",
            "Para el máster: Empuja al objetivo.",
        ),
        (
            '{ do = "kill", all = ["@target.hp <= 0", "weapon.type.fire"], unless = '
            '["target.condition.prone"] }',
            "Unless the target has Prone, if the target's HP is at most 0 and the weapon deals fire damage,"
            " the target dies.",
            "Salvo si el objetivo tiene el estado Derribo, si el total de PV del objetivo es como mucho 0 y"
            " el arma hace daño de tipo fuego, el objetivo muere.",
        ),
        (
            '{ do = "kill", if = ["weapon.tag.spell", "@natural % 11 == 0", "@total != @self.max_hp"] }',
            "If the weapon is tagged “spell”, the natural roll is a multiple of 11 or the table's total is "
            "not their maximum HP, the target dies.",
            "Si el arma lleva la etiqueta «spell», la tirada natural es múltiplo de 11 o el total de la "
            "tabla no es su máximo de PV, el objetivo muere.",
        ),
    ],
)
def test_a_step(step, english, spanish):
    toml = f"{TABLE}rows.1-6.steps = [{step}]"
    assert in_both(toml, lambda pack, lang: table_view(pack, "t", lang).rows[0].mechanics) == (
        english,
        spanish,
    )


@pytest.mark.parametrize(
    ("keys", "english", "spanish"),
    [
        ('on = ["down"]', "Rolled for whoever drops to 0 HP.", "Se tira cuando alguien cae a 0 PV."),
        (
            'on = ["melee-critical"]\nif = ["weapon.type.slashing"]',
            "If the weapon deals slashing damage, this table is used.",
            "Si el arma hace daño de tipo cortante, se usa esta tabla.",
        ),
        (
            'add = "@attacker.level"\nclamp = true',
            "Modifier to the roll: + the attacker's level. A total past either end takes the nearest row. "
            "The chances shown count a token's attributes as 0.",
            "Modificador a la tirada: + nivel del atacante. Un total que se salga de la tabla toma la fila "
            "más cercana. Las probabilidades mostradas cuentan como 0 los atributos de la ficha.",
        ),
    ],
)
def test_how_a_table_is_chosen_and_rolled(keys, english, spanish):
    assert in_both(TABLE + keys, lambda pack, lang: table_view(pack, "t", lang).rules) == (english, spanish)


@pytest.mark.parametrize(
    ("keys", "english", "spanish"),
    [
        (
            'stacks = "highest"\nmodifiers = { attack = -2, ac = "-@value", max_hp = "-1d4" }',
            "Modifiers: attack −2, AC − the condition's value, maximum HP −1d4. "
            "Only its highest value counts.",
            "Modificadores: ataque −2, CA − el valor del estado, PV máximos −1d4. Solo cuenta su valor más "
            "alto.",
        ),
        (
            'advantage = ["attacks_against"]\ndisadvantage = ["attack", "dex_save"]',
            "With advantage: attacks against them. With disadvantage: attack, Dexterity save.",
            "Con ventaja: ataques en su contra. Con desventaja: ataque, Salvación de Destreza.",
        ),
        (
            'stacks = "add"\non_turn_start = [{ do = "damage", amount = "@value", type = "bleed" }]',
            "Its values add up. As each of their turns starts, the bearer takes bleed damage equal to the "
            "condition's value.",
            "Sus valores se suman. Al empezar cada uno de sus turnos, el portador sufre un daño (sangrado) "
            "igual al valor del estado.",
        ),
        (
            'on_turn_end = [{ do = "heal", amount = 1, who = "attacker" }, { do = '
            '"remove", name = "prone" }]',
            "As each of their turns ends, whoever caused it heals 1 HP; the bearer is rid of Prone.",
            "Al acabar cada uno de sus turnos, quien lo causó recupera 1 PV; el portador se libra del "
            "estado Derribo.",
        ),
        (
            'on_expire = [{ do = "kill" }]',
            "When it runs out, the bearer dies.",
            "Cuando se agota, el portador muere.",
        ),
    ],
)
def test_a_condition(keys, english, spanish):
    toml = f'[conditions.c]\nname = "C"\n{keys}'
    assert in_both(toml, lambda pack, lang: sheets(pack, lang)[-1].rows[-1][1]) == (english, spanish)


@pytest.mark.parametrize(
    ("guard", "english", "spanish"),
    [
        (
            '{ all = ["@natural % 11 == 0", "@natural <= @attacker.level"] }',
            "The natural roll is a multiple of 11 and the natural roll is at most the attacker's level.",
            "La tirada natural es múltiplo de 11 y la tirada natural es como mucho nivel del atacante.",
        ),
        (
            '{ end = "high", width = 2, unless = ["target.tag.ooze"] }',
            "The natural roll is among the 2 highest, unless the target is tagged “ooze”.",
            "La tirada natural está entre las 2 más altas, salvo si el objetivo lleva la etiqueta «ooze».",
        ),
        (
            '{ unless = ["@natural < 19"] }',
            "Always, unless the natural roll is under 19.",
            "Siempre, salvo si la tirada natural es menor que 19.",
        ),
    ],
)
def test_what_counts_as_a_critical(guard, english, spanish):
    toml = f"settings.critical = {guard}"
    assert in_both(toml, lambda pack, lang: sheets(pack, lang)[0].rows[0][1]) == (english, spanish)

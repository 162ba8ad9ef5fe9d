"""What each kind of phrase comes to, in both languages."""

import pytest

from tests.suggesting.reading import gets, hurt, save, steps, suggest, weapon

CRITICALS = [
    ("Double damage.", "Daño doble.", [hurt(times=2)]),
    ("You deal damage x3", "Haces el triple de daño", [hurt(times=3)]),
    (
        "Roll the damage dice twice.",
        "Tira los dados de daño dos veces.",
        [hurt(amount="@damage + @weapon.dice")],
    ),
    ("It takes maximum damage.", "Sufre el daño máximo.", [hurt(amount="@weapon.max")]),
    ("Max damage plus a roll.", "Daño máximo más una tirada.", [hurt(amount="@weapon.max + @weapon.dice")]),
    (
        "Add an extra 2d6 cold damage.",
        "Añade 2d6 de daño de frío adicional.",
        [hurt(amount="2d6", type="cold")],
    ),
    ("Deal two extra weapon dice.", "Causas dos dados de daño extra.", [hurt(amount="2d(@weapon.faces)")]),
    ("Your foe loses half its hit points.", "El rival pierde la mitad de su vida.", [{"do": "halve"}]),
    ("The foe drops to 0 HP.", "El rival cae a 0 PG.", [hurt(amount="@self.hp", ordinary=True)]),
    ("A clean thrust, killing the target.", "Una estocada limpia, matándolo.", [{"do": "kill"}]),
    (
        "You regain 1d4 hit points.",
        "Recuperas 1d4 puntos de golpe.",
        [{"do": "heal", "amount": "1d4", "who": "attacker"}],
    ),
    (
        "The pommel stuns them for 1d3 rounds.",
        "El pomo lo aturde durante 1d3 asaltos.",
        [gets("stunned", turns="1d3")],
    ),
    ("The foe is deaf for two hours.", "El rival queda sordo dos horas.", [gets("deafened", time="2 hours")]),
    (
        "The shove leaves your foe prone and blinded for one round.",
        "El empujón deja al rival derribado y cegado un asalto.",
        [gets("prone"), gets("blinded", turns=1)],
    ),
    (
        "The target is blinded and deafened until the start of your next turn.",
        "La víctima queda cegada y ensordecida hasta el inicio de tu próximo turno.",
        [gets(name, turns=1, ends="turn_start", counted_by="attacker") for name in ("blinded", "deafened")],
    ),
    ("It gains two levels of exhaustion.", "Gana dos niveles de cansancio.", [gets("exhaustion", value=2)]),
    (
        "The foe is bleeding. It loses 1d4 hit points each round.",
        "El rival queda sangrando. Pierde 1d4 PG cada asalto.",
        [gets("bleeding_1d4")],
    ),
    (
        "It takes 1d6 acid damage per turn.",
        "Sufre 1d6 de daño de ácido por turno.",
        [gets("ongoing_1d6_acid")],
    ),
    (
        "It takes -2 to AC for 3 rounds.",
        "Sufre un -2 a la CA durante 3 asaltos.",
        [gets("ac_minus_2", turns=3)],
    ),
    (
        "You gain advantage on your next attack.",
        "Tienes ventaja en tu próximo ataque.",
        [gets("attack_advantage", until="attack", who="attacker")],
    ),
    (
        "Attacks against you have disadvantage for a round.",
        "Los ataques contra ti tienen desventaja durante un asalto.",
        [gets("attacks_against_disadvantage", turns=1, who="attacker")],
    ),
    (
        "At the end of each of its turns, the foe takes 2 damage.",
        "Al final de cada turno, el rival sufre 2 de daño.",
        [gets("ongoing_2_at_end")],
    ),
    ("You disarm your opponent.", "Desarmas a tu oponente.", weapon("dropped")),
    (
        "Roll on the Lasting Scar table.",
        "Tira en la tabla de lasting scars.",
        [{"do": "table", "name": "scars"}],
    ),
    ("Roll twice on this table.", "Tira dos veces en esta tabla.", [{"do": "table", "name": "mine"}] * 2),
    (
        "The foe must pass a DC 13 Wisdom saving throw or be frightened for 2 rounds.",
        "El rival debe superar una tirada de salvación de Sabiduría CD 13 o quedará asustado 2 asaltos.",
        [save("wis_save", 13, failed=[gets("frightened", turns=2)])],
    ),
    (
        "Double damage and the foe is poisoned (Fortitude DC 11 negates).",
        "Doble daño y el rival queda envenenado (Fortaleza CD 11 niega).",
        [hurt(times=2), save("con_save", 11, failed=[gets("poisoned")])],
    ),
    (
        "The foe is restrained unless it passes a DC 12 Strength save.",
        "El rival queda apresado a menos que supere una salvación de Fuerza CD 12.",
        [save("str_save", 12, failed=[gets("restrained")])],
    ),
    (
        "The foe makes a Dexterity save (DC 9). If it fails, it takes 2d8 damage. On a success, half damage.",
        "Salvación de Destreza (CD 9). Si falla, sufre 2d8 de daño. Si la supera, la mitad del daño.",
        [save("dex_save", 9, failed=[hurt(amount="2d8")], passed=[hurt(amount="(2d8) / 2")])],
    ),
    (
        "The foe makes a Constitution save or is stunned.",
        "El rival hace una salvación de Constitución o queda aturdido.",
        [gets("stunned", if_=["fails_con_save"])],
    ),
]

FUMBLES = [
    ("You drop your sword.", "Se te cae la espada.", weapon("dropped")),
    ("Your axe flies 15 feet away.", "Tu hacha sale volando 3 casillas.", weapon("thrown", cells=3)),
    (
        "Your bow snaps, unless it is magical.",
        "Tu arco se rompe, salvo que sea mágico.",
        weapon("broken", unless=["weapon.magical"]),
    ),
    ("Your foe snatches your weapon.", "Tu rival te arrebata el arma.", weapon("taken", by="target")),
    ("You strike the nearest ally.", "Golpeas al aliado más cercano.", [hurt(who="nearest_ally")]),
    (
        "You shoot an ally: roll to hit.",
        "Disparas a un aliado: tira para impactar.",
        [hurt(who="nearest_ally", if_=["hit"])],
    ),
    (
        "You hit a friend for half damage.",
        "Golpeas a un amigo, causando la mitad del daño.",
        [hurt(amount="@damage / 2", who="nearest_ally")],
    ),
    ("Until you rest, you are deafened.", "Hasta que descanses, estás sordo.", [gets("deafened")]),
    ("You are sickened 2.", "Quedas indispuesto 2.", [gets("sickened", value=2)]),
    ("You hit yourself.", "Te golpeas a ti mismo.", [hurt()]),
    ("You cut yourself, taking 1d4 damage.", "Te cortas, recibiendo 1d4 de daño.", [hurt(amount="1d4")]),
    ("You lose your next turn.", "Pierdes tu siguiente turno.", [gets("cannot_move_attack_act", turns=1)]),
    ("The mud wins and you fall to the ground.", "El barro gana y caes al suelo.", [gets("prone")]),
    (
        "Make a DC 10 Dexterity save to avoid falling prone.",
        "Haz una salvación de Destreza CD 10 para no caer derribado.",
        [save("dex_save", 10, failed=[gets("prone")])],
    ),
    (
        "Your foe has advantage on its next attack.",
        "Tu rival tiene ventaja en su siguiente ataque.",
        [gets("attack_advantage", until="attack", who="target")],
    ),
]


@pytest.mark.parametrize(("english", "spanish", "expected"), CRITICALS)
def test_a_critical_comes_to_the_same_steps_in_both_languages(english, spanish, expected):
    assert steps(english) == expected
    assert steps(spanish) == expected


@pytest.mark.parametrize(("english", "spanish", "expected"), FUMBLES)
def test_so_does_a_fumble(english, spanish, expected):
    assert steps(english, kind="fumble") == expected
    assert steps(spanish, kind="fumble") == expected


@pytest.mark.parametrize(
    "text",
    [
        "The foe is stunned if it fails a DC 12 Con save.",
        "If the target fails a DC 12 Con save, it is stunned.",
        "The foe makes a DC 12 Con save. It is stunned on a failure.",
        "The foe makes a DC 12 Con save. Failure: stunned. Success: nothing.",
        "The foe is stunned. A DC 12 Con save negates this.",
        "Stunned! The foe makes a DC12 CON save or is **stunned**.",
        "The foe makes a DC 12 Con save. If it succeeds, it laughs. Otherwise it is stunned.",
    ],
)
def test_a_save_governs_its_outcome_wherever_it_stands(text):
    assert steps(text) == [save("con_save", 12, failed=[gets("stunned")])]


def test_dice_of_bleeding_are_thrown_on_each_turn_and_the_wound_can_be_bound():
    (proposal,) = suggest("The foe takes 1d6 bleed.").proposals
    assert proposal.steps == [gets("bleeding_1d6")]
    assert proposal.needs["conditions"]["bleeding_1d6"]["on_turn_start"] == [hurt(amount="1d6", type="bleed")]
    assert proposal.needs["actions"]["bind_wound_1d6"]["one_of"] == ["bleeding_1d6"]
    assert steps("The foe takes 2 bleed.") == [gets("bleeding", value=2)]


@pytest.mark.parametrize(
    ("length", "endings"),
    [
        ("1 minute", {"time": "1 minute", "turns": 10}),
        ("30 seconds", {"time": "30 seconds", "turns": 5}),
        ("10 minutes", {"time": "10 minutes"}),
    ],
)
def test_a_minute_or_less_also_runs_out_by_turns(length, endings):
    assert steps(f"The foe is deaf for {length}.") == [gets("deafened", **endings)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("You critically hit an ally.", []),
        ("You hit yourself: take normal damage and halve it.", [hurt(amount="@damage / 2")]),
        ("You land prone 10 feet away.", [gets("prone")]),
        ("You are so shaken that you are deaf for a round.", [gets("deafened", turns=1)]),
        ("Sale mal y el hechizo, que era fácil, se pierde.", []),
        ("Sueltas un grito (si puedes) y quedas prono.", [gets("prone")]),
        (
            "Sufres un nivel de cansancio y quedas sordo un asalto.",
            [gets("exhaustion", value=1), gets("deafened", turns=1)],
        ),
        (
            "Quedas derribado y mudo si fallas una salvación de Fuerza CD 12.",
            [save("str_save", 12, failed=[gets("prone")])],
        ),
    ],
)
def test_a_wordy_fumble_says_no_more_than_it_means(text, expected):
    assert steps(text, kind="fumble") == expected

"""Proposals go by the pack's own names, and always load and play in it."""

from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pifia.importing.suggesting import Suggester, needed
from pifia.importing.suggesting.lexicon import lexicon
from pifia_schemas.lang import LANGS, catalogue
from pifia_schemas.pack import load_pack
from pifia_schemas.pack.loading import built_in
from tests.suggesting.reading import gets, pack_with, save, steps, suggest, suggester, table_of
from tests.suggesting.test_phrases import CRITICALS, FUMBLES
from tests.support.game import ANA, BEA, ORC, Game, brief, house_rules

PACKS = {name: load_pack(name) for name in built_in()}
SENTENCES = [text for row in CRITICALS + FUMBLES for text in row[:2]] + ["See 2.", "Si es mágica, ver 1."]
WORDS = sorted(
    {word for text in SENTENCES for word in text.split()} | {"0", "0d0", "d1", "9999d9999", "x0", "-0"}
)

INVENTED = """
conditions.hex = { name = { en = "Hexed", es = "Embrujamiento" } }
conditions.cold_feet = { name = { en = "Cold feet", es = "Pies fríos" } }
conditions.gash = { name = "Bleeding", on_turn_end = [{ do = "damage", amount = "@value" }] }
labels.grit = { en = "Grit", es = "Temple" }
labels.void = { en = "void", es = "vacío" }
settings = { attributes = ["grit"], damage_types = ["void"] }
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The foe is hexed for 2 turns.", gets("hex", turns=2)),
        ("The rune hexes them.", gets("hex")),
        ("La víctima queda embrujada.", gets("hex")),
        ("Embrujas al rival.", gets("hex")),
        ("The foe gets cold feet.", gets("cold_feet")),
        ("It bleeds for 2 damage each round.", gets("gash", value=2)),
        ("Causas 1d8 de daño de vacío.", {"do": "damage", "amount": "1d8", "type": "void"}),
        ("Prueba de Temple 8+ o queda embrujado.", save("grit", 8, failed=[gets("hex")])),
        ("The foe permanently loses 1 Grit.", {"do": "attribute", "name": "grit", "add": -1}),
    ],
)
def test_a_gms_own_names_are_read_like_any_others(text, expected):
    (proposal,) = Suggester(house_rules(INVENTED)).suggest(table_of(text))["1"].proposals
    assert (proposal.steps, proposal.needs) == ([expected], {})


def test_the_same_words_follow_each_packs_rules():
    text = "Make a DC 9 Constitution save or lose your balance."
    assert steps(text, kind="fumble", pack="classic") == [
        save("constitution", 9, failed=[gets("off_balance")])
    ]
    assert steps(text, kind="fumble", pack="blank") == [gets("off_balance", if_=["fails_con_save_9"])]


def test_a_score_that_no_formula_can_read_is_left_to_the_gm():
    pack = house_rules('labels.will-save = "Will"\nsettings.attributes = ["will-save"]')
    (proposal,) = Suggester(pack).suggest(table_of("DC 9 Will save or stunned."))["1"].proposals
    assert proposal.steps == [gets("stunned", if_=["fails_wis_save_9"])]
    assert proposal.needs["questions"]["fails_wis_save_9"]["text"] == {
        "en": "Does {token} fail the Wisdom save (DC 9)?",
        "es": "¿Falla {token} la salvación de Sabiduría (CD 9)?",
    }


def test_what_a_pack_lacks_is_defined_once_and_takes_no_id_that_is_in_use():
    table = table_of("The foe takes -2 to AC.")
    (first,) = suggester("d20").suggest(table)["1"].proposals
    name = {"es": "-2 a CA", "en": "-2 to AC"}
    assert first.needs == {"conditions": {"ac_minus_2": {"name": name, "modifiers": {"ac": -2}}}}
    (again,) = Suggester(pack_with(PACKS["d20"], table, {"1": [first]})).suggest(table)["1"].proposals
    assert (again.steps, again.needs) == (first.steps, {})
    (beside,) = Suggester(house_rules('conditions.ac_minus_2.name = "Mine"')).suggest(table)["1"].proposals
    assert list(needed([beside])["conditions"]) == ["ac_minus_2_2"]


def test_a_row_is_sent_on_only_to_one_that_exists_and_ends_there():
    (proposal,) = suggest("If it is magical, see 2.", "Nothing.").proposals
    assert (proposal.see, proposal.steps) == ({"row": 2, "if": ["weapon.magical"]}, [])
    assert suggest("See 3.", "Nothing.").proposals == suggest("See 2.", "See 1.").proposals == []


@pytest.mark.parametrize("who", ["attacker", "target"])
def test_the_same_creatures_suffer_whatever_the_tables_who(who):
    table = table_of(
        "The foe takes 3 damage and must make a DC 30 Dex save or fall prone. You take 1 damage.", who=who
    )
    chosen = {"1": suggester("d20").suggest(table)["1"].proposals}
    with closing(Game(pack_with(PACKS["d20"], table, chosen))) as game:
        played = brief(game.roll("mine", 1, tokens=(ANA, ORC | {"attributes": {"dex_save": 0}})))
    assert [line for line in played if "takes" in line or "+" in line] == [
        "orc takes 3: 40>37",
        "orc +prone",
        "ana takes 1: 30>29",
    ]


_TEXTS = st.one_of(
    st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=4).map(" ".join),
    st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join),
    st.tuples(st.sampled_from(SENTENCES), st.sampled_from(WORDS), st.integers(0, 12)).map(
        lambda drawn: " ".join(drawn[1] if n == drawn[2] else word for n, word in enumerate(drawn[0].split()))
    ),
    st.text(max_size=40),
)


@settings(max_examples=120)
@given(
    st.sampled_from(sorted(PACKS)),
    st.lists(_TEXTS, min_size=1, max_size=3),
    st.sampled_from(["critical", "fumble", None]),
    st.sampled_from(["attacker", "target"]),
    st.randoms(use_true_random=False),
)
def test_any_choice_of_proposals_loads_and_plays(pack, texts, kind, who, random):
    table = table_of(*texts, kind=kind, who=who)
    found = suggester(pack).suggest(table)
    assert found == suggester(pack).suggest(table)
    for key, suggestion in found.items():
        read = [span for proposal in suggestion.proposals for span in proposal.spans]
        assert all(span.of(table.rows[key]) for span in read + suggestion.unread)
        assert not any(a.start < b.end and b.start < a.end for a in read for b in suggestion.unread)
    chosen = {key: [each for each in row.proposals if random.random() < 0.8] for key, row in found.items()}
    with closing(Game(pack_with(PACKS[pack], table, chosen))) as game:
        for key in table.rows:
            resolution = game.roll("mine", int(key), tokens=(ANA, ORC, BEA), weapon={"damage": "1d8+1"})
            assert resolution.effects or resolution.questions or resolution.rolls
        game.turn("orc")
        game.turn("ana")


def test_every_well_known_condition_can_be_defined_for_a_pack_that_lacks_it():
    for lang in LANGS:
        states = {tags["state"] for tags in lexicon(lang).values() if "state" in tags}
        assert {f"state_{name}" for name in states - {"disarmed"}} == {
            key for key in catalogue("suggesting") if key.startswith("state_")
        }

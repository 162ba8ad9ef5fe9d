from contextlib import closing

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.game import ANA, BEA, CLASSIC, ORC, Game, brief

IMP = {"id": "imp", "hp": 9, "side": "foes", "x": 4.5, "y": 0.5}
# Damage lands on unknown HP without a question, so HP is withheld only where a row has to read it.
READS_HP = {
    ("melee-fumble", 2),
    ("melee-fumble", 3),
    ("ranged-fumble", 2),
    ("melee-critical", 9),
    ("ranged-critical", 10),
}
TRUTH = {
    "damage": st.integers(-2, 30),
    "hp": st.integers(1, 40),
    "max_hp": st.integers(1, 60),
    "constitution": st.integers(0, 9),
    **dict.fromkeys(["weapon.magical", "weapon.thrown", "hands_full", "severed", "hit"], st.booleans()),
}
SIDES = {"bonus": 6, "turns": 3, "distance": 12, "limb": 4, "part": 3}
ROLLS = {"check": st.integers(2, 12), **{name: st.integers(1, sides) for name, sides in SIDES.items()}}


def play(table, row, truth, rolls, withheld, pick):
    known = {fact: None if fact in withheld else value for fact, value in truth.items()}
    body = {"hp": known["hp"], "max_hp": known["max_hp"], "hands_full": known["hands_full"]}
    body["attributes"] = {} if "constitution" in withheld else {"constitution": truth["constitution"]}
    lost = {"x": None, "side": None} if "victim" in withheld else {}
    tokens = [ANA | body | lost, ORC | body, BEA, IMP]
    weapon = {"magical": known["weapon.magical"], "thrown": known["weapon.thrown"]}
    rolls = rolls if "damage" in withheld else rolls | {"damage": truth["damage"]}
    truth = truth | {"victim": "bea" if table == "ranged-fumble" else "imp"}
    with closing(Game()) as game:
        parts = [game.roll(table, row, tokens, rolls, weapon=weapon)]
        while questions := game.world.store.questions():
            question = pick(questions)
            parts.append(game.send("answer", question=question.id, value=truth[question.fact]))
        remembered = sorted((i.condition, i.damage) for i in game.world.store.conditions())
        return sorted(brief(*parts)), parts[-1].redirected_to, remembered


@settings(max_examples=25)
@given(
    truth=st.fixed_dictionaries(TRUTH),
    rolls=st.fixed_dictionaries(ROLLS),
    withheld=st.fixed_dictionaries(dict.fromkeys([*TRUTH, "victim"], st.booleans())),
    order=st.randoms(use_true_random=False),
)
def test_answering_in_any_order_gives_what_knowing_at_once_gives(truth, rolls, withheld, order):
    for table in CLASSIC.tables:
        for row in range(2, 13):
            hidden = {
                fact for fact in withheld if withheld[fact] and (fact != "hp" or (table, row) in READS_HP)
            }
            at_once = play(table, row, truth, rolls, set(), lambda questions: questions[0])
            assert play(table, row, truth, rolls, hidden, order.choice) == at_once

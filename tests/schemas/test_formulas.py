from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas import FormulaError, comparison, expression
from pifia_schemas.formulas.damage import typed_damage


def thrown(text, *faces, **references):
    left = iter(faces)
    formula = expression(text).filled({name.replace("_", "."): n for name, n in references.items()})
    throw = formula.throw(lambda dice: dice.throw(lambda sides: next(left)))
    assert (throw.faces, next(left, None)) == (list(faces), None)
    return throw.total


def chances(text):
    spread = expression(text).spread
    return {total: Fraction(ways, spread.outcomes) for total, ways in spread.ways.items()}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("20 - 5 - 3", 12),
        ("20 - (5 - 3)", 18),
        ("7 / 2", 3),
        ("-7 / 2", -4),
        ("100 / 10 / 5", 2),
        ("7 / 2 * 2", 6),
        ("47 % 10 * 10 + 47 / 10", 74),
        ("2 * -3", -6),
        ("--3", 3),
        ("max(1, min(9, 4), 2)", 4),
        ("6 × 2 ÷ 4 − 1", 2),
    ],
)
def test_arithmetic_has_the_usual_precedence_and_rounds_down(text, value):
    assert expression(text).value == expression(expression(text).text).value == value


@pytest.mark.parametrize(
    ("text", "normal", "words"),
    [
        ("d6*10 + D6", "1d6*10+1d6", "d66"),
        ("1d6*10+1d6+@self.luck", "1d6*10+1d6+@self.luck", "d66 + @self.luck"),
        ("d66", "1d66", "1d66"),
        ("1d6!", "1d6x", "1d6x"),
        ("d%x>=96", "1d100x>=96", "1d100x>=96"),
        ("1d100 % 10", "1d100%10", "1d100 mod 10"),
        ("2d(@weapon.faces) / 2", "2d(@weapon.faces)/2", "2d(@weapon.faces) ÷ 2"),
        ("(2 + 1d4) + 1", "(2+1d4)+1", "(2 + 1d4) + 1"),
        ("2 + 1d4 + 1", "1d4+3", "1d4+3"),
        ("@self.hp-2", "@self.hp-2", "@self.hp − 2"),
    ],
)
def test_normal_form_and_words(text, normal, words):
    assert (expression(text).text, expression(text).words()) == (normal, words)


def test_throwing():
    assert thrown("1d6*10+1d6", 4, 2) == 42
    assert thrown("2d6x", 6, 6, 1, 3) == 16
    assert thrown("1d100x>=96", 97, 95) == 192
    assert thrown("(1d2)d(2*@weapon.faces)kh1", 2, 3, 7, weapon_faces=4) == 7
    assert thrown("1d(@self.level) + 1", self_level=0) == 1
    assert thrown("1d(@self.level)x", 1, self_level=1) == 1
    assert thrown("1d20 - @self.luck", 9, self_luck=-2) == 11


def test_a_filled_formula_reads_as_the_dice_that_a_player_would_throw():
    filled = expression("(@self.level/2)d(@weapon.faces) + @self.luck").filled(
        {"self.level": 5, "weapon.faces": 8, "self.luck": -1}
    )
    assert filled.text == "2d8-1"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("1d6 +", "ends too soon"),
        ("(1d6", "ends too soon"),
        ("1d6 fire", "goes wrong at “fire”"),
        ("min(1)", "goes wrong at “)”"),
        ("2 ** 3", "goes wrong at “* 3”"),
        ("__import__('os')", "goes wrong"),
        ("@taget.hp", "Did you mean “@target.hp”"),
        ("@weapon.size", "no reference “@weapon.size”"),
        ("@self", "no reference"),
        ("1d6 / 0", "divides by zero"),
        ("1d1x", "not on all"),
        ("1d6x>6", "must explode on some"),
        ("4d6kh3x", "can't both"),
        ("2*0d6", "at least one die"),
        ("2*1d1001", "1 to 1000 sides"),
        ("60d6*60d6", "100 dice"),
        ("2*1000001", "1000000"),
        ("(" * 21 + "1" + ")" * 21, "20 brackets"),
        ("-" * 1500 + "1", "20 brackets"),
        ("*".join("1" * 201), "200 numbers"),
        ("2*" + " " * 2000 + "1", "2000 characters"),
    ],
)
def test_a_mistake_is_named(text, complaint):
    with pytest.raises(InvalidError) as caught:
        expression(text)
    assert complaint in str(caught.value)


def test_the_limits_admit_what_is_just_under_them():
    assert expression("(" * 20 + "1" + ")" * 20).value == expression("*".join("1" * 200)).value == 1
    assert expression("+".join("1" * 900)).value == 900


@pytest.mark.parametrize("text", ["6 / @value", "(@value + 101)d6", "1d(@value + 100001)"])
def test_what_goes_wrong_only_in_play_is_a_formula_error(text):
    with pytest.raises(FormulaError):
        thrown(text, value=0)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("@target.hp<=0", ("@target.hp", "<=", "0")),
        ("1d6!=3", ("1d6", "!=", "3")),
        ("1d6x >= 4", ("1d6x", ">=", "4")),
        ("1d6x>=5 > 4", ("1d6x>=5", ">", "4")),
        ("@natural % 11 == 0", ("@natural%11", "==", "0")),
    ],
)
def test_comparisons(text, parts):
    compared = comparison(text)
    assert (compared.left.text, compared.operator, compared.right.text) == parts


@pytest.mark.parametrize("text", ["@target.hp = 0", "@target.hp", "1 < 2 < 3", "<= 3"])
def test_not_a_comparison(text):
    with pytest.raises(InvalidError):
        comparison(text)


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("1d6*10+1d6", d(6) * 10 + d(6)),
        ("max(1, (2d6 - 1d8) / 2)", icepool.highest(1, (2 @ d(6) - d(8)) // 2)),
        ("(1d3)d(2*1d2)", d(3).map(lambda count: d(2).map(lambda half: count @ d(2 * half)))),
        ("1d20 % 3 * 4d4kl2", d(20) % 3 * d(4).lowest(4, 2)),
        ("2d6x", 2 @ d(6).explode(depth=7)),
        ("1d100x>=96", d(100).explode(range(96, 101), depth=4)),
    ],
)
def test_odds_agree_with_icepool(text, oracle):
    assert chances(text) == {total: oracle.probability(total) for total in oracle}


def test_exploding_dice_say_how_much_is_cut_off():
    assert (expression("1d6x").spread.cut_off, expression("1d6").spread.cut_off) == (Fraction(1, 6**8), 0)


@pytest.mark.parametrize(
    ("text", "possible", "impossible"),
    [
        ("1d6*10+1d6", [11, 36, 66], [10, 17, 20, 67]),
        ("1d6x", [1, 7, 599], [0, 6, 12]),
        ("2*1d4", [2, 8], [3]),
    ],
)
def test_what_real_dice_can_show(text, possible, impossible):
    assert [total for total in (*possible, *impossible) if expression(text).can_show(total)] == possible


ATOMS = st.sampled_from(["0", "2", "7", "1d2", "1d3", "2d2kh1", "(1d2)d(1d2)"])
FORMULAS = st.recursive(
    ATOMS,
    lambda inner: st.one_of(
        st.builds("({}{}{})".format, inner, st.sampled_from("+-*"), inner),
        st.builds("{}{}{}".format, inner, st.sampled_from("+-*"), inner),
        st.builds("({}){}{}".format, inner, st.sampled_from("/%"), st.sampled_from(["3", "(-2)", "1d3"])),
        st.builds("{}({},{})".format, st.sampled_from(["min", "max"]), inner, inner),
        st.builds("(-{})".format, inner),
    ),
    max_leaves=3,
)


def every_throw(formula, faces=(), chance=Fraction(1)):
    left = list(faces)

    def die(sides):
        if not left:
            raise LookupError(sides)
        return left.pop(0)

    try:
        return Counter({formula.throw(lambda dice: dice.throw(die)).total: chance})
    except LookupError as another:
        (sides,) = another.args
    return sum((every_throw(formula, (*faces, n), chance / sides) for n in range(1, sides + 1)), Counter())


@settings(max_examples=60)
@given(FORMULAS)
def test_throwing_counting_bounding_and_printing_agree(text):
    formula = expression(text)
    assert chances(text) == every_throw(formula) == chances(formula.text)
    assert formula.bounds[0] <= min(formula.spread.ways) <= max(formula.spread.ways) <= formula.bounds[1]


@pytest.mark.parametrize(
    ("text", "normal", "parts"),
    [
        (
            "1d8 + 3 [Slashing] + d6[fire]",
            "1d8+3[slashing]+1d6[fire]",
            [("1d8+3", "slashing"), ("1d6", "fire")],
        ),
        ("1d8[cold] - 1", "1d8[cold]-1", [("1d8", "cold"), ("-1", None)]),
        ("2 + d8", "1d8+2", [("1d8+2", None)]),
    ],
)
def test_a_bracket_types_all_since_the_one_before(text, normal, parts):
    damage = typed_damage(text)
    assert (damage.text, [(part.text, kind) for part, kind in damage.parts]) == (normal, parts)


@pytest.mark.parametrize(
    "text", ["[fire]", "1d6[]", "1d6[fire]2", "1d6[fire][cold]", "1d6[fire", "@damage[fire]"]
)
def test_not_a_weapons_damage(text):
    with pytest.raises(InvalidError):
        typed_damage(text)


@pytest.mark.parametrize(("total", "parts"), [(5, [4, 1]), (12, [9, 3]), (17, [11, 6]), (34, [22, 12])])
def test_a_total_from_real_dice_is_shared_out_as_the_parts_could_have_fallen(total, parts):
    assert typed_damage("1d8+3[slashing]+1d6[fire]").split(total) == parts

"""Dice, as people name them in titles and headings in Spanish and English."""

import re
from collections.abc import Iterator

from pifia.importing.notation.words import folded

USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
D66 = "1d6*10+1d6"

_DICE = re.compile(
    r"(?<![a-z0-9])([0-9]{0,3}) ?d ?([0-9]{1,6}|%)(?![a-z0-9])"
    r"((?: ?\+ ?[0-9]{0,3}d[0-9]{1,6}\b)*(?: ?[+-] ?[0-9]{1,4}(?![0-9d]))?)"
)
_ROLL_WORD = re.compile(r"\b(roll(s|ed)?|tiradas?|tira|lanza(miento)?|dados?|dice|die|percentile)\b")
_NUMBER_HEADING = re.compile(
    r"#|%|d|n[o°]?|num(ber|ero)?|range|rango|intervalo|result(ado)?|total|val(ue|or)"
)
# A title or an instruction names its dice early, so a long paragraph isn't searched to its end.
_CHARACTERS_SEARCHED = 300
# A longer cell that speaks of rolling is a row's text, and not a heading.
_LONGEST_HEADING = 40


def dice_in(text: str) -> str | None:
    """The first dice that the text names, as a formula: `Mud (D 20 + 1)` gives `1d20+1`."""
    found = _DICE.search(folded(text[:_CHARACTERS_SEARCHED]))
    if not found:
        return None
    count, sides, added = found.groups("")
    return f"{count or 1}d{sides}{added.replace(' ', '')}"


def with_modifier(dice: str | None, heading: str) -> str | None:
    """The dice with what only the game knows, as in `d20 + Luck`, so that its loss can be told."""
    added = re.search(r"[dD][0-9]+ ?\+ ?(?![dD][0-9])([^\W\d]+)", heading[:_CHARACTERS_SEARCHED])
    return f"{dice} + {added[1]}" if dice and added else dice


def speaks_of_rolling(text: str) -> bool:
    return bool(_ROLL_WORD.search(folded(text[:_CHARACTERS_SEARCHED])))


def heads_a_roll(cell: str) -> bool:
    """Whether a column with this heading is what the dice show."""
    text = folded(cell[: 2 * _LONGEST_HEADING]).strip("*_.: ")
    return len(text) <= _LONGEST_HEADING and bool(
        dice_in(text) or speaks_of_rolling(text) or _NUMBER_HEADING.fullmatch(text)
    )


def without_dice(title: str) -> str:
    """`Mud (d20)` gives `Mud`, as do `Mud (roll d20)` and `Mud {#mud}`, whose braces are for a program."""
    dice = r"\s?[(\[]\s?(?i:roll |tira )?\d*[dD](\d+|%)\s?[)\]]"
    return re.sub(rf"{dice}|\s?\{{[:#.][^{{}}]{{0,100}}\}}", "", title).strip(" :") or title


def dice_for(low: int, high: int) -> Iterator[str]:
    """Dice whose totals run from low to high, likeliest first."""
    if 1 < low <= 10 and high % low == 0 and high // low in USUAL_SIDES:
        yield f"{low}d{high // low}"
    yield f"1d{high - low + 1}{low - 1:+}"
    yield from (f"{n}d{(high - low) // n + 1}{low - n:+}" for n in range(2, 7) if (high - low) % n == 0)

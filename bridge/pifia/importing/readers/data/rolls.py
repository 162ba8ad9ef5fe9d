"""The roll of each of a table's rows, however the file's author chose to give it."""

import math
import re
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any, Literal, NamedTuple

from pifia.importing.notation.dice import USUAL_SIDES, dice_in
from pifia.importing.notation.ranges import spans
from pifia.importing.readers.data.words import key_words, words

Record = dict[str, Any]
How = Literal["stated", "weights", "thresholds", "numbered", "order"]

_ABOUT_A_ROLL = r"(?:data|rolls?|range|dice|die|d[0-9]*|values?|num(?:ber)?|result|bound|tirada|rango|valor)"
_LOW = r"min(?:imum|imo)?|from|lo(?:w|wer|west)?|start|floor|desde|de|inicio"
_HIGH = r"max(?:imum|imo)?|(?:up )?to|hi(?:gh|gher|ghest)?|upper|end|ceiling|threshold|hasta|a|fin"
_LOW_KEY, _HIGH_KEY = (
    re.compile(rf"(?:{_ABOUT_A_ROLL} ?)?(?:{end})(?: ?{_ABOUT_A_ROLL})?") for end in (_LOW, _HIGH)
)
_ROLL_KEY = re.compile(
    r"((dice|die|d[0-9]+) ?)?(rolls?|ranges?)( ?(range|values?|result|num(ber)?))?|dice|die"
    r"|[0-9]*d ?([0-9]+|%)|(dice|die) ?(value|result)|faces?|percentile|tiradas?|rango|intervalo|dados?"
)
_ALSO_A_DISTANCE = ("range", "rango")
_NUMBER_KEY = re.compile(r"#|n[ro]?|num(ber|ero)?|val(ue|or)|result(ado)?")
_WEIGHT_KEY = re.compile(
    r"weights?|w|chance|odds|prob(ability|abilidad)?|freq(uency)?|percent(age)?|pesos?|porcentaje"
)
_WEIGHT = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,20})?) ?%?")
# Programs leave an end open with a number that no roll reaches.
_FAR_OFF = re.compile(r"999+|-99+|-?inf(inity)?", re.IGNORECASE)
_WITHIN_A_D1000 = re.compile("[2-9][0-9]{2,}")
_FINEST_WEIGHT = 1000


class Rolls(NamedTuple):
    cells: list[str]
    """Each row's range, as a GM would type it."""
    keys: tuple[str, ...]
    """The keys that said so."""
    how: How = "stated"


def roll_text(value: Any) -> str:
    """A range as text, from a number, a text, its two ends or a list of its numbers."""
    if isinstance(value, dict):
        if "exact" in value:
            return "00" if value["exact"] == 0 and value.get("pad") else words(value["exact"])
        ends = _from_ends([value], list(value))
        return ends.cells[0] if ends and ends.how == "stated" else ""
    if not isinstance(value, list):
        return "10000" if value == "0000" else words(value)
    if any(isinstance(each, dict | list) for each in value):
        return ""
    numbers = list(map(words, value))
    if len(numbers) == 2 and all(re.fullmatch(r"(-?[0-9]+)?", number) for number in numbers):
        return _between(*numbers)
    if len(numbers) > 2 and _are_chained(numbers):
        return f"{spans(numbers[0])[0].start}-{spans(numbers[-1])[0].end}"
    return ", ".join(numbers)


def stated(records: list[Record], keys: list[str]) -> Rolls | None:
    """The rolls, if a key's name says that it holds them, or one end of them."""
    ends = _from_ends(records, keys)
    if ends and ends.how == "stated":
        return ends
    for key in keys:
        if _ROLL_KEY.fullmatch(key_words(key)):
            cells = _column(records, key)
            if _mostly_ranges(cells) and len(set(cells)) > 1:
                found = with_thresholds(Rolls(cells, (key,)))
                if key_words(key) not in _ALSO_A_DISTANCE or _mostly_chained(found.cells):
                    return found
    return ends


def implied(records: list[Record], keys: list[str]) -> Rolls | None:
    """The rolls, if any key's values count on from row to row, or if the rows have weights."""
    columns = {key: _column(records, key) for key in keys}
    chained = [key for key, cells in columns.items() if _mostly_chained(cells)]
    for key in chained:
        if any(span.is_wide for cell in columns[key] for span in spans(cell)):
            return Rolls(columns[key], (key,))
    for key in keys:
        weights = _by_weight(columns[key]) if _WEIGHT_KEY.fullmatch(key_words(key)) else None
        if weights:
            return Rolls(weights, (key,), "weights")
    for key in keys:
        if _NUMBER_KEY.fullmatch(key_words(key)) and _climb_to_a_die(columns[key]):
            return with_thresholds(Rolls(columns[key], (key,)))
    first = next((key for key in chained if _lowest(columns[key]) in (0, 1, 2, 11)), None)
    return Rolls(columns[first], (first,), "numbered") if first else None


def with_thresholds(rolls: Rolls) -> Rolls:
    """Single numbers that climb in leaps to a die's top, such as 10, 50 and 100, each end a row."""
    if not all(re.fullmatch("[0-9]{1,4}", cell) for cell in rolls.cells):
        return rolls
    tops = list(map(int, rolls.cells))
    leaps = [after - before for before, after in pairwise([0, *tops])]
    if tops[-1] in USUAL_SIDES and tops[0] > 1 and min(leaps) > 0 and 2 * leaps.count(1) < len(leaps):
        return Rolls(_up_to(tops), rolls.keys, "thresholds")
    return rolls


def dice_of(rolls: Rolls) -> str | None:
    """The dice that the weights add up to, or that a key such as `d20` names."""
    if rolls.how == "weights":
        return f"1d{max(int(cell.rpartition('-')[2]) for cell in rolls.cells if cell)}"
    return next(filter(None, (dice_in(key_words(key)) for key in rolls.keys)), None)


def _column(records: list[Record], key: str) -> list[str]:
    values = [record.get(key) for record in records]
    # Two numbers are a range's ends, except among longer lists, which name every number.
    if any(isinstance(value, list) and len(value) > 2 for value in values):
        values = [[*v, v[1]] if isinstance(v, list) and len(v) == 2 else v for v in values]
    return list(map(roll_text, values))


def _mostly_ranges(cells: list[str]) -> bool:
    return 2 * sum(bool(spans(cell)) for cell in cells) > len(cells)


def _are_chained(cells: list[str]) -> bool:
    """Whether they are ranges, each starting just after the one before."""
    if len(cells) < 2 or not all(map(spans, cells)):
        return False
    return all(spans(after)[0].start == spans(before)[-1].end + 1 for before, after in pairwise(cells))


def _mostly_chained(cells: list[str]) -> bool:
    """Whether most are ranges that start just after another ends, which allows for mistakes and d66."""
    found = [span for cell in cells for span in spans(cell)]
    following = {span.start for span in found} & {span.end + 1 for span in found}
    return _mostly_ranges(cells) and 3 * len(following) >= 2 * (len(cells) - 1)


def _climb_to_a_die(cells: list[str]) -> bool:
    """Whether they are numbers that go up, with or without gaps, and end at the top of a usual die."""
    numbers = [int(cell) for cell in cells if re.fullmatch("[0-9]{1,3}", cell)]
    return len(numbers) == len(cells) > 2 and numbers == sorted(set(numbers)) and numbers[-1] in USUAL_SIDES


def _lowest(cells: list[str]) -> int:
    return min(span.start for cell in cells for span in spans(cell))


def _from_ends(records: list[Record], keys: list[str]) -> Rolls | None:
    low, high = (
        next((key for key in keys if pattern.fullmatch(key_words(key))), "")
        for pattern in (_LOW_KEY, _HIGH_KEY)
    )
    if low and high:
        # A row with one end alone is that one number, but a null leaves the end open.
        pairs = [(record.get(low, record.get(high)), record.get(high, record.get(low))) for record in records]
        cells = [
            _between(*(("?" if isinstance(end, dict | list) else words(end)) for end in pair))
            for pair in pairs
        ]
        return Rolls(cells, (low, high)) if _mostly_ranges(cells) else None
    ends: list[Any] = [record.get(low or high) for record in records]
    if len(ends) < 2 or not all(type(end) is int for end in ends) or ends != sorted(set(ends)):
        return None
    if high:
        return Rolls(_up_to(ends), (high,), "thresholds") if ends[0] > 0 else None
    cells = [f"{start}-{following - 1}" for start, following in pairwise(ends)]
    return Rolls([*cells, f"{ends[-1]}+"], (low,), "thresholds") if low else None


def _between(low: str, high: str) -> str:
    if low == high:
        return low
    if not high or (_FAR_OFF.fullmatch(high) and not _WITHIN_A_D1000.fullmatch(low)):
        return f"{low}+"
    if not low or _FAR_OFF.fullmatch(low):
        return f"{high} or less"
    # Percentile dice show 100 as 00, which a number can't.
    return f"{low}-00" if high == "0" and len(low) == 2 and low.isdigit() else f"{low}-{high}"


def _up_to(tops: list[int]) -> list[str]:
    return [f"{before + 1}-{top}" if top > before else "" for before, top in pairwise([0, *tops])]


def _by_weight(cells: list[str]) -> list[str] | None:
    """A range as wide as each weight. A row with none counts once, and one that weighs 0 has no range."""
    found = [_WEIGHT.fullmatch(cell or "1") for cell in cells]
    if not all(found) or not any(cells):
        return None
    weights = [Fraction(each[1]).limit_denominator(_FINEST_WEIGHT) for each in found if each]
    scale = math.lcm(*{weight.denominator for weight in weights})
    whole = [int(weight * scale) for weight in weights]
    return _up_to(list(accumulate(whole))) if 0 < sum(whole) < 10**6 else None

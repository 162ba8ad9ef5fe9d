"""Settling a draft's dice and open ends, and saying what is odd about it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from pifia.importing.drafts import Carried, Draft, DraftRow, Source
from pifia.importing.notation.coverage import digit_sides, digits_formula, is_unbroken
from pifia.importing.notation.dice import USUAL_SIDES, dice_for, dice_in
from pifia.importing.notation.ranges import Span
from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas import Expression, expression
from pifia_schemas.formulas.throwing import LARGEST_DIE
from pifia_schemas.lang import Message
from pifia_schemas.pack.coverage import gaps_and_overlaps, listed_ranges, oddities
from pifia_schemas.pack.tables import table_dice

_MOST_ROWS_NAMED = 20
_USUAL_DICE = {f"{count}d{sides}" for count in (1, 2, 3) for sides in USUAL_SIDES}
# An open end may always take this many totals, however narrow the other rows are.
_NARROW = 3


@dataclass(frozen=True)
class Finished:
    """A table whose dice are settled, and whose rows each have the totals that they cover."""

    name: str
    table_id: str | None
    dice: Expression
    rows: list[tuple[range, DraftRow]]
    rolling: dict[str, object]
    """Its `roll`, and any `add` and `clamp`, as a pack has them."""
    carried: Carried = field(default_factory=Carried)
    headings: list[str] = field(default_factory=list)
    """What it stands under, from the nearest heading up to the file's name."""
    is_a_guess: bool = False
    """Whether it may be no table to roll on at all."""


def finish(draft: Draft, source: Source) -> Finished:
    """Settles the table, and tells `source` what was inferred and what looks like a mistake."""

    def tell(message: Message) -> None:
        source.tell(Message("importing.in_table", table=draft.name, message=message), draft.line)

    _zero_is_ten(draft)
    dice = _settled_dice(draft, source, tell)
    totals = dice.plain.totals if dice.plain else sorted(dice.spread.ways)
    rows = [(_closed(row.span, totals[0], totals[-1]), row) for row in draft.rows]
    open_ends = [covered for covered, row in rows if None in (row.span.low, row.span.high)]
    # With its own `add` or `clamp`, a table is meant to reach further than its dice, or less far.
    if not draft.own_rolling:
        ranges = [covered for covered, _ in rows]
        beyond = [covered for covered in open_ends if covered[-1] < totals[0] or covered[0] > totals[-1]]
        ranges = [covered for covered in ranges if covered not in beyond]
        for oddity in oddities(ranges, dice.plain) if dice.plain else gaps_and_overlaps(ranges, totals):
            tell(oddity)
        if beyond or (open_ends and not draft.dice and dice.text not in _USUAL_DICE):
            tell(Message("importing.open_ends", numbers=listed_ranges(open_ends), dice=dice.text))
    blank = [str(covered[0]) for covered, row in rows if not row.text]
    if blank:
        tell(Message("importing.blank_rows", numbers=", ".join(blank[:_MOST_ROWS_NAMED])))
    rolling = draft.own_rolling or {"roll": dice.text} | ({"clamp": True} if open_ends else {})
    headings = [*draft.headings, source.stem]
    return Finished(
        draft.name, draft.table_id, dice, rows, rolling, draft.carried, headings, draft.is_a_guess
    )


def _settled_dice(draft: Draft, source: Source, tell: Callable[[Message], None]) -> Expression:
    """The dice that the file names, as its rows show that they are meant, or else the likeliest."""
    dice = _stated_dice(draft)
    sides = digit_sides(dice.text if dice else None, draft.spans)
    if dice and dice.text == "1d66" and _is_counted_to_36(draft):
        tell(Message("importing.d66_counted"))
        return _dice("1d36")
    if dice and (not _is_formula(draft.dice or "") or dice.text != _dice(draft.dice or "").text):
        tell(Message("importing.dice_simplified", given=draft.dice, dice=dice.text))
    if sides:
        tell(Message("importing.as_digits", sides=sides))
        added = re.search("[+-].*", dice.text) if dice else None
        return _dice(digits_formula(sides) + (added[0] if added else ""))
    if dice is None:
        dice = _inferred_dice(draft, source)
        tell(Message("importing.dice_inferred", dice=dice.text))
    if dice.text == "1d66":
        tell(Message("importing.d66"))
    return dice


def _closed(span: Span, low: int, high: int) -> range:
    """The span's totals, with an open end taken to the lowest or highest that the dice give."""
    start = min(low, span.end) if span.low is None else span.low
    return range(start, (max(high, start) if span.high is None else span.high) + 1)


def _zero_is_ten(draft: Draft) -> None:
    """A d10 shows its 10 as 0, so a last row for 0 that follows 9 is the row for 10."""
    if [row.span.end for row in draft.rows[-2:]] == [9, 0] and draft.rows[-1].span.start == 0:
        draft.rows[-1].span = Span(10, 10)


def _is_counted_to_36(draft: Draft) -> bool:
    """Whether it has a row for each way that a d66 can fall, but numbered straight through."""
    return (draft.rows[0].span.start, draft.rows[-1].span.end) == (1, 36) and is_unbroken(draft.spans)


def _dice(text: str) -> Expression:
    """Raises `InvalidError` unless a table can be rolled with it, and its totals counted, with no token."""
    dice = expression(text, LARGEST_DIE)
    if dice.plain:
        table_dice(dice.text)
    elif dice.references or not dice.dice or not dice.spread.ways:
        raise InvalidError("errors.no_dice", text=dice.text)
    return dice


def _is_formula(text: str) -> bool:
    try:
        _dice(text)
    except InvalidError:
        return False
    return True


def _stated_dice(draft: Draft) -> Expression | None:
    """The dice that the file names, without any part that only its own game knows, such as `+ @luck`."""
    text = next(filter(_is_formula, [draft.dice or "", dice_in(draft.dice or "") or ""]), None)
    if text is None:
        return None
    dice = _dice(text)
    ends = min(row.span.start for row in draft.rows), max(row.span.end for row in draft.rows)
    counts_from_zero = dice.text in ("1d10", "1d100") and ends == (0, dice.maximum - 1)
    return _dice(f"{text}-1") if counts_from_zero and not draft.own_rolling else dice


def _inferred_dice(draft: Draft, source: Source) -> Expression:
    """The likeliest dice that reach from the lowest row to the highest."""
    found = draft.spans
    low, high = min(span.start for span in found), max(span.end for span in found)
    if any(span.low is None for span in found):
        # "0 or less" is there for a modifier to reach, so the dice start with the next row.
        low = min([1, *(span.start for span in found if span.low is not None)])
    if any(span.high is None for span in found):
        high = _open_top(found, low, high)
    text = next(filter(_is_formula, dice_for(low, high)), None)
    if text:
        return _dice(text)
    raise InvalidError("importing.too_wide", file=source.name, table=draft.name, low=low, high=high)


def _open_top(spans: list[Span], low: int, written: int) -> int:
    """The highest total of a table that ends with `written` or more.

    It is that of some usual dice, if they leave the last row no wider than the others, and no more than
    a quarter of them. Otherwise the dice stop there, so that the row, often the deadliest, stays rare.
    """
    if written - 1 in (20, 100):  # As with "21+", which is past a d20.
        return written - 1
    widest = max(span.end - span.start + 1 for span in spans)
    # A table that starts at 2 is rolled with two dice.
    for top in (low * sides for sides in USUAL_SIDES):
        if 0 < top - written + 1 <= max(_NARROW, min(widest, top // 4)):
            return top
    return written

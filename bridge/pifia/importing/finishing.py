"""Settling a draft's dice and open ends, and saying what is odd about it."""

from collections.abc import Iterator
from dataclasses import dataclass

from pifia.importing.drafts import Draft, DraftRow, Source
from pifia.importing.ranges import Span, dice_in
from pifia_schemas.dice import Formula
from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Message
from pifia_schemas.pack.coverage import oddities
from pifia_schemas.pack.tables import table_dice

_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)


@dataclass(frozen=True)
class Finished:
    name: str
    table_id: str | None
    dice: Formula
    rows: list[tuple[range, DraftRow]]


def finish(draft: Draft, source: Source) -> Finished:
    def tell(message: Message) -> None:
        source.tell(Message("importing.in_table", table=draft.name, message=message), draft.line)

    _zero_is_ten(draft)
    dice = _stated(draft)
    if dice is None:
        dice = _inferred(draft, source)
        tell(Message("importing.dice_inferred", dice=dice.text))
    elif not _is_formula(draft.dice or "") or dice.text != table_dice(draft.dice or "").text:
        tell(Message("importing.dice_simplified", given=draft.dice, dice=dice.text))
    if dice.text == "1d66":
        tell(Message("importing.d66"))
    low, high = dice.totals[0], dice.totals[-1]
    rows = [(_closed(row.span, low, high), row) for row in draft.rows]
    for oddity in oddities([totals for totals, _ in rows], dice):
        tell(oddity)
    if blank := [str(totals[0]) for totals, row in rows if not row.text]:
        tell(Message("importing.blank_rows", numbers=", ".join(blank[:20])))
    return Finished(draft.name, draft.table_id, dice, rows)


def _closed(span: Span, low: int, high: int) -> range:
    start = min(low, span.end) if span.low is None else span.low
    return range(start, (max(high, start) if span.high is None else span.high) + 1)


def _zero_is_ten(draft: Draft) -> None:
    """A d10 shows its 10 as 0."""
    if [row.span.end for row in draft.rows[-2:]] == [9, 0] and draft.rows[-1].span.start == 0:
        draft.rows[-1].span = Span(10, 10)


def _is_formula(text: str) -> bool:
    try:
        table_dice(text)
    except InvalidError:
        return False
    return True


def _stated(draft: Draft) -> Formula | None:
    """What the file says, less any part that only its own game could add."""
    text = next(filter(_is_formula, [draft.dice or "", dice_in(draft.dice or "") or ""]), None)
    if text is None:
        return None
    dice = table_dice(text)
    ends = min(row.span.start for row in draft.rows), max(row.span.end for row in draft.rows)
    counts_from_zero = dice.text in ("1d10", "1d100") and ends == (0, dice.totals[-1] - 1)
    return table_dice(f"{text}-1") if counts_from_zero else dice


def dice_for(low: int, high: int) -> Iterator[str]:
    """Dice whose totals run from low to high, likeliest first."""
    if 1 < low <= 10 and high % low == 0 and high // low in _USUAL_SIDES:
        yield f"{low}d{high // low}"
    yield f"1d{high - low + 1}{low - 1:+}"
    yield from (f"{n}d{(high - low) // n + 1}{low - n:+}" for n in range(2, 7) if (high - low) % n == 0)


def _inferred(draft: Draft, source: Source) -> Formula:
    found = [row.span for row in draft.rows]
    low, high = min(span.start for span in found), max(span.end for span in found)
    if any(span.low is None for span in found):
        low = min(low, 1)
    if any(span.high is None for span in found):
        high = next((max(low, 1) * sides for sides in _USUAL_SIDES if max(low, 1) * sides >= high), high)
    if text := next(filter(_is_formula, dice_for(low, high)), None):
        return table_dice(text)
    raise InvalidError("importing.too_wide", file=source.name, table=draft.name, low=low, high=high)

"""Settling a draft's dice and open ends, and saying what is odd about it."""

from dataclasses import dataclass, field

from pifia.importing.drafts import Carried, Draft, DraftRow, Source
from pifia.importing.notation.dice import D66, USUAL_SIDES, dice_for, dice_in
from pifia.importing.notation.ranges import Span
from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas import Expression, expression
from pifia_schemas.formulas.throwing import LARGEST_DIE
from pifia_schemas.lang import Message
from pifia_schemas.pack.coverage import gaps_and_overlaps, oddities
from pifia_schemas.pack.tables import table_dice

_MOST_ROWS_NAMED = 20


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


def finish(draft: Draft, source: Source) -> Finished:
    """Settles the table, and tells `source` what was inferred and what looks like a mistake."""

    def tell(message: Message) -> None:
        source.tell(Message("importing.in_table", table=draft.name, message=message), draft.line)

    _zero_is_ten(draft)
    dice = _stated_dice(draft)
    if (dice is None or dice.text == "1d66") and _is_numbered_for_d66(draft):
        dice = expression(D66)
        tell(Message("importing.d66_as_digits"))
    elif dice is None:
        dice = _inferred_dice(draft, source)
        tell(Message("importing.dice_inferred", dice=dice.text))
    elif not _is_formula(draft.dice or "") or dice.text != _dice(draft.dice or "").text:
        tell(Message("importing.dice_simplified", given=draft.dice, dice=dice.text))
    if dice.text == "1d66":
        tell(Message("importing.d66"))
    totals = dice.plain.totals if dice.plain else sorted(dice.spread.ways)
    rows = [(_closed(row.span, totals[0], totals[-1]), row) for row in draft.rows]
    ranges = [covered for covered, _ in rows]
    # With its own `add` or `clamp`, a table is meant to reach further than its dice, or less far.
    if not draft.own_rolling:
        for oddity in oddities(ranges, dice.plain) if dice.plain else gaps_and_overlaps(ranges, totals):
            tell(oddity)
    blank = [str(covered[0]) for covered, row in rows if not row.text]
    if blank:
        tell(Message("importing.blank_rows", numbers=", ".join(blank[:_MOST_ROWS_NAMED])))
    rolling = draft.own_rolling or {"roll": dice.text}
    return Finished(draft.name, draft.table_id, dice, rows, rolling, draft.carried)


def _closed(span: Span, low: int, high: int) -> range:
    """The span's totals, with an open end taken to the lowest or highest that the dice give."""
    start = min(low, span.end) if span.low is None else span.low
    return range(start, (max(high, start) if span.high is None else span.high) + 1)


def _zero_is_ten(draft: Draft) -> None:
    """A d10 shows its 10 as 0, so a last row for 0 that follows 9 is the row for 10."""
    if [row.span.end for row in draft.rows[-2:]] == [9, 0] and draft.rows[-1].span.start == 0:
        draft.rows[-1].span = Span(10, 10)


def _is_numbered_for_d66(draft: Draft) -> bool:
    """Whether the rows run from 11 to 66, and start and end only on what two d6 can show as digits."""
    ends = {end for row in draft.rows for end in (row.span.start, row.span.end)}
    return {11, 66} <= ends <= expression(D66).spread.ways.keys()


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
    found = [row.span for row in draft.rows]
    low, high = min(span.start for span in found), max(span.end for span in found)
    if any(span.low is None for span in found):
        low = min(low, 1)
    if any(span.high is None for span in found):
        # A table that starts at 2 is rolled with two dice. Take the smallest usual ones that reach its end.
        tops = [max(low, 1) * sides for sides in USUAL_SIDES]
        high = next((top for top in tops if top >= high), high)
    text = next(filter(_is_formula, dice_for(low, high)), None)
    if text:
        return _dice(text)
    raise InvalidError("importing.too_wide", file=source.name, table=draft.name, low=low, high=high)

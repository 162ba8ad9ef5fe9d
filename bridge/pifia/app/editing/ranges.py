"""How a table's rows cover its dice, and spreading them over other dice."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from pifia_schemas.pack import Pack, places
from pifia_schemas.pack.amounts import formula
from pifia_schemas.pack.coverage import stretches
from pifia_schemas.pack.tables import Table
from pifia_schemas.pack.values import range_text
from pifia_schemas.pack.verbs.table import RollOnTable


@dataclass(frozen=True)
class Coverage:
    gaps: list[range]
    overlaps: list[range]
    overlapping: set[str]
    unreachable: set[str]


def coverage(pack: Pack, table_id: str) -> Coverage:
    table = pack.tables[table_id]
    is_added_to = any(
        isinstance(step, RollOnTable) and step.name == table_id and step.add
        for _, step, _ in places.steps(pack)
    )
    known = _totals(table)
    totals = known or table.span
    gaps, overlaps = list[range](), list[range]()
    for piece, rows in stretches(list(table.ranges.values()), range(totals[0], totals[-1] + 1)):
        inside = _within(totals, piece)
        if inside and rows != 1:
            (overlaps if rows else gaps).append(range(inside[0], inside[-1] + 1))
    redirects = {key for row in table.rows.values() if row.see for key in table.keys_for(row.see.row)}
    missed = {key for key, covered in table.ranges.items() if not _within(totals, covered)} - redirects
    starts = [piece.start for piece in overlaps]
    overlapping = {key for key, covered in table.ranges.items() if _within(starts, covered)}
    return Coverage(gaps, overlaps, overlapping, set() if is_added_to else missed)


def refitted_keys(table: Table) -> dict[str, str] | None:
    """New keys that share all its totals out among the rows, in their order and much in their proportions.

    None if rows overlap, if they outnumber the totals, or if the totals aren't known.
    """
    rows = sorted(table.ranges.items(), key=lambda row: row[1].start)
    spread = table.spread
    if spread is None or formula(table.add).references or len(spread.ways) < len(rows):
        return None
    if any(first.stop > second.start for (_, first), (_, second) in pairwise(rows)):
        return None
    totals, ends = sorted(spread.ways), list(accumulate(len(covered) for _, covered in rows))
    keys, start = {}, 0
    for index, ((key, _), end) in enumerate(zip(rows, ends, strict=True)):
        room = len(totals) - (len(rows) - index - 1)  # Each later row needs a total of its own.
        stop = min(max(round(end * len(totals) / ends[-1]), start + 1), room)
        keys[key] = range_text(range(totals[start], totals[stop - 1] + 1), "-")
        start = stop
    return keys


def _totals(table: Table) -> Sequence[int] | None:
    """All that it can come to, in order, if that doesn't depend on a token."""
    spread = table.spread
    if spread is None or formula(table.add).references:
        return None
    return sorted({table.landing(total) for total in spread.ways})


def _within(totals: Sequence[int], covered: range) -> Sequence[int]:
    return totals[bisect_left(totals, covered.start) : bisect_left(totals, covered.stop)]

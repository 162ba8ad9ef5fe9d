"""Chains of redirects, cut short. Otherwise the odds would walk the rest of a chain from each of its rows."""

from itertools import pairwise

from pifia_schemas.pack.tables import Table


def with_shortcuts(table: Table) -> Table:
    """Each `see` points past the rows that only ever send it on."""
    ends: dict[int, int] = {}
    rows = dict(table.rows)
    for key, row in table.rows.items():
        if row.see and (end := _end_of_chain(table, row.see.row, ends)) != row.see.row:
            rows[key] = row.model_copy(update={"see": row.see.model_copy(update={"row": end})})
    return table.with_rows(rows) if any(total != end for total, end in ends.items()) else table


def _end_of_chain(table: Table, total: int, ends: dict[int, int]) -> int:
    """`ends` has those found so far, and gains every total on this chain."""
    walked: set[int] = set()
    while total not in ends and total not in walked:
        walked.add(total)
        total = _next_total(table, total)
    end = ends.get(total, total)
    ends.update(dict.fromkeys(walked, end))
    return end


def _next_total(table: Table, total: int) -> int:
    """The same total, unless its only row does nothing but redirect."""
    match [table.rows[key] for key in table.keys_for(total)]:
        case [row] if row.see and not row.see.is_guarded and not row.check:
            return row.see.row
    return total


def overlaps(table: Table) -> bool:
    ranges = sorted(table.ranges.values(), key=lambda totals: totals.start)
    return any(later.start < earlier.stop for earlier, later in pairwise(ranges))


def redirects_ahead(table: Table) -> dict[str, int]:
    """For each row, how many more the chain that it is on has. It is empty if rows overlap."""
    if overlaps(table):
        return {}
    ahead = {key: 0 for key, row in table.rows.items() if not row.see}
    for start in table.rows:
        key, walked = start, []
        while key not in ahead and (see := table.rows[key].see):
            walked.append(key)
            (key,) = table.keys_for(see.row)
        ahead.update((earlier, ahead[key] + count) for count, earlier in enumerate(reversed(walked), 1))
    return ahead

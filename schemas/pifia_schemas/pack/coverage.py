"""How a table's rows cover its dice."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from pifia_schemas.dice import Formula
from pifia_schemas.lang import Message
from pifia_schemas.pack.values import range_text


def stretches(ranges: Sequence[range], totals: range) -> Iterator[tuple[range, int]]:
    """Cuts the totals wherever a row starts or stops, and says how many rows cover each piece."""
    steps: dict[int, int] = defaultdict(int, {totals.start: 0, totals.stop: 0})
    for covered in ranges:
        start, stop = max(covered.start, totals.start), min(covered.stop, totals.stop)
        if start < stop:
            steps[start] += 1
            steps[stop] -= 1
    cuts = sorted(steps)
    for (start, stop), count in zip(pairwise(cuts), accumulate(steps[cut] for cut in cuts), strict=False):
        yield range(start, stop), count


def oddities(ranges: Sequence[range], dice: Formula) -> Iterator[Message]:
    """Gaps, overlaps and rows that plain dice can't reach. None of them is a mistake."""
    totals = dice.totals
    yield from gaps_and_overlaps(ranges, totals)
    if beyond := [r for r in ranges if r.start < totals.start or r.stop > totals.stop]:
        numbers = listed_ranges(beyond)
        yield Message("pack.beyond", numbers=numbers, dice=dice.text, low=totals[0], high=totals[-1])


def gaps_and_overlaps(ranges: Sequence[range], totals: Sequence[int]) -> Iterator[Message]:
    """`totals` are those that can come up, in order. They may skip numbers, as d66 does."""
    found: dict[str, list[range]] = {"gap": [], "overlap": []}
    for piece, count in stretches(ranges, range(totals[0], totals[-1] + 1)):
        first, past = bisect_left(totals, piece.start), bisect_left(totals, piece.stop)
        if count != 1 and first < past:
            found["overlap" if count else "gap"].append(range(totals[first], totals[past - 1] + 1))
    yield from (
        Message(f"pack.{kind}", numbers=listed_ranges(where)) for kind, where in found.items() if where
    )


def listed_ranges(ranges: Sequence[range]) -> str:
    return ", ".join(range_text(piece, "-") for piece in ranges[:40]) + (", …" if len(ranges) > 40 else "")

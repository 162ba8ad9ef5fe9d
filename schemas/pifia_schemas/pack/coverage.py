"""How a table's rows cover its dice."""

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
    """Gaps, overlaps and rows that the dice can't reach. None of them is a mistake."""
    pieces, totals = list(stretches(ranges, dice.totals)), dice.totals
    found = {
        "gap": [piece for piece, count in pieces if count == 0],
        "overlap": [piece for piece, count in pieces if count > 1],
        "beyond": [r for r in ranges if r.start < totals.start or r.stop > totals.stop],
    }
    for kind, where in found.items():
        if where:
            numbers = ", ".join(range_text(piece, "-") for piece in where[:40]) + (", …" * (len(where) > 40))
            yield Message(f"pack.{kind}", numbers=numbers, dice=dice.text, low=totals[0], high=totals[-1])

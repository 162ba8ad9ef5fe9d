"""Roll20's `!import-table` commands. A table there has weights, and no dice or ranges."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from pydantic import ValidationError

from pifia.importing.drafts import Carried, Draft, DraftRow, Line, Source
from pifia.importing.notation.dice import D66, USUAL_SIDES, dice_for
from pifia.importing.notation.ranges import Span
from pifia_exporters.roll20.escaping import restore
from pifia_exporters.rolling import Rolling, rolling, scaled
from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas import expression
from pifia_schemas.formulas.throwing import LARGEST_DIE
from pifia_schemas.pack.tables import Table

_NUMBERED = re.compile(r"(?:Roll|Tirada) (-?[0-9]{1,6})(?:–(-?[0-9]{1,6}))?: ?(.*)")
# The export ends an item with this line if its steps roll on other tables.
_OTHER_TABLES = re.compile(r"\n(?:Tables to roll|Tablas que tirar): Pifia-[^\n]*\Z")
_WEIGHT = re.compile(r"0*([1-9][0-9]{0,12})(?:\.0+)?")


class _Item(NamedTuple):
    line: int
    text: str
    weight: int


def recognises(text: str) -> bool:
    """Whether any line is one of TableExport's commands."""
    return bool(re.search(r"^[ \t]*+!import-table", text, re.MULTILINE | re.IGNORECASE))


def read(text: str, source: Source) -> list[Draft]:
    """A draft for each table that has items."""
    tables: dict[str, list[_Item]] = {}
    for number, line in enumerate(text.split("\n"), 1):
        command, args = _command(line.strip())
        weight = _WEIGHT.fullmatch(args[2] if len(args) > 2 and args[2] else "1")
        if command == "!import-table" and args:
            tables.setdefault(args[0], [])
        elif command == "!import-table-item" and len(args) > 1 and weight:
            tables.setdefault(args[0], []).append(_Item(number, args[1], int(weight[1])))
        elif line.strip():
            source.note_skipped("not_a_row", Line(number, [line.strip()]))
    for name in [name for name, items in tables.items() if not items]:
        source.note("not_rolled", table=name)
    return [
        _as_exported(name, items) or _by_weight(name, items, source)
        for name, items in tables.items()
        if items
    ]


def _command(line: str) -> tuple[str, list[str]]:
    """A line's command and arguments.

    A word processor may have made a dash of each `--`. One with a space after it is part of a text.
    """
    first = re.search(r"\s(--|[–—])", line)
    mark = first[1] if first else "--"
    command, *args = re.split(rf"\s{mark}(?! (?!{mark})\S)", line)
    return command.strip().lower(), [_unescaped(arg.strip()) for arg in args]


def _unescaped(text: str) -> str:
    """TableExport has its own spellings for brackets and double hyphens."""
    text = text.replace("<%%-%%>", "--").replace("[TABLEEXPORT:ESCAPE]", " --")
    return re.sub(r"<%%([0-9]{2,3})%%>", lambda code: chr(max(32, int(code[1]))), text)


def _as_exported(name: str, items: list[_Item]) -> Draft | None:
    """Pifia's own export starts each item with its range. That is believed if the weights agree with it."""
    rows = []
    for item in items:
        found = _NUMBERED.fullmatch(item.text)
        if not found:
            return None
        low, high = int(found[1]), int(found[2] or found[1])
        if low > high:
            return None
        rows.append(DraftRow(Span(low, high), _OTHER_TABLES.sub("", restore(found[3])), item.line))
    ranges = [range(row.span.start, row.span.end + 1) for row in rows]
    low, high = min(row.span.start for row in rows), max(row.span.end for row in rows)
    for dice, clamp in _ways_to_roll(low, high):
        if clamp and len(items) <= 2:
            continue  # Some clamped dice fit almost any two weights.
        own: dict[str, object] = {"roll": dice, "clamp": clamp}
        try:
            table = Table.model_validate({"name": name, "rows": {f"{low}-{high}": {"text": ""}}, **own})
        except (ValidationError, InvalidError):
            continue
        if _agree(rolling(table), ranges, items):
            table_id = name.lower().removeprefix("pifia-")
            draft = Draft(name.replace("-", " "), rows, table.roll, table_id=table_id)
            draft.carried = Carried(in_words=True)
            draft.own_rolling = {"roll": table.roll, "clamp": True} if clamp else {}
            return draft
    return None


def _ways_to_roll(low: int, high: int) -> Iterator[tuple[str, bool]]:
    """Dice that might have given items from low to high, likeliest first, and whether they need `clamp`."""
    yield from ((dice, False) for dice in dice_for(low, high))
    usual = [f"{count}d{sides}" for count in (1, 2, 3) for sides in USUAL_SIDES]
    exploding = [f"{count}d{sides}x" for count in (1, 2) for sides in USUAL_SIDES if count * sides <= 100]
    for dice in (D66, *usual, *exploding):
        totals = expression(dice).spread.ways
        least, most = min(totals), max(totals)
        for add in dict.fromkeys((0, low - least, high - most)):
            if least + add <= low and high <= most + add:
                yield f"{dice}{add:+}" if add else dice, (least + add, most + add) != (low, high)


def _agree(rolled: Rolling, ranges: list[range], items: list[_Item]) -> bool:
    """Whether these dice would have been exported with these weights, and with no item in between."""
    between = [range(before.stop, after.start) for before, after in pairwise(ranges)]
    expected = rolled.weights([*ranges, *(gap for gap in between if gap)])
    ratios = {Fraction(count, item.weight) for count, item in zip(expected, items, strict=False)}
    return len(ratios) == 1 and 0 not in ratios and not any(expected[len(items) :])


def _by_weight(name: str, items: list[_Item], source: Source) -> Draft:
    """One die with a side for each unit of weight."""
    if all(_NUMBERED.fullmatch(item.text) for item in items):
        # Pifia's own weights can add up to more than any die. Each may be rounded up, so that needs room.
        weights = [item.weight for item in items]
        weights = scaled(weights, sum(weights), max(1, LARGEST_DIE - len(items)))
        items = [_Item(item.line, restore(item.text), w) for item, w in zip(items, weights, strict=True)]
    tops = list(accumulate(item.weight for item in items))
    source.note("from_weights", items[0].line)
    rows = [
        DraftRow(Span(top - item.weight + 1, top), item.text, item.line)
        for top, item in zip(tops, items, strict=True)
    ]
    return Draft(name, rows, f"1d{tops[-1]}")

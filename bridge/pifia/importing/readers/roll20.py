"""Roll20's `!import-table` commands. A table there has weights, and no dice or ranges."""

import re
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from pifia.importing.drafts import Draft, DraftRow, Line, Source
from pifia.importing.notation.dice import dice_for
from pifia.importing.notation.ranges import Span
from pifia_exporters.roll20.escaping import restore
from pifia_schemas.errors import InvalidError
from pifia_schemas.pack.tables import table_dice

_NUMBERED = re.compile(r"(?:Roll|Tirada) (-?[0-9]{1,6})(?:–(-?[0-9]{1,6}))?: ?(.*)")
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
        rows.append(DraftRow(Span(low, high), restore(found[3]), item.line))
    for dice in dice_for(min(row.span.start for row in rows), max(row.span.end for row in rows)):
        try:
            ways = table_dice(dice).ways()
        except InvalidError:
            continue
        expected = [sum(ways[total] for total in range(r.span.start, r.span.end + 1)) for r in rows]
        ratios = {Fraction(count, item.weight) for count, item in zip(expected, items, strict=True)}
        if len(ratios) == 1:
            return Draft(name.replace("-", " "), rows, dice, table_id=name.lower().removeprefix("pifia-"))
    return None


def _by_weight(name: str, items: list[_Item], source: Source) -> Draft:
    """One die with a side for each unit of weight."""
    tops = list(accumulate(item.weight for item in items))
    source.note("from_weights", items[0].line)
    rows = [
        DraftRow(Span(top - item.weight + 1, top), item.text, item.line)
        for top, item in zip(tops, items, strict=True)
    ]
    return Draft(name, rows, f"1d{tops[-1]}")

"""Searching parsed JSON or YAML for tables, at any depth."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from pifia.importing.drafts import Grid, Line, Source
from pifia.importing.notation.dice import USUAL_SIDES, dice_in
from pifia.importing.notation.ranges import spans
from pifia.importing.readers.data import rolls, rows
from pifia.importing.readers.data.places import Place
from pifia.importing.readers.data.rolls import Record
from pifia.importing.readers.data.rows import Rows
from pifia.importing.readers.data.words import words

_FOUNDRY_TEXTS = {
    "text",
    "description",
    "name",
    "img",
    "type",
    "weight",
    "documentUuid",
    "documentCollection",
}
_NEVER_MISSED = {"id", "_id", "type", "source", "_meta", "colStyles", "$schema"}
# What a class gains at each level, which 5etools writes as a table without the column of levels.
_BY_LEVEL = ("classTableGroups", "subclassTableGroups")
_FEWEST_UNANNOUNCED_ROWS = 4


@dataclass
class Found:
    """A table that is not Foundry's."""

    name: str
    rows: Rows
    dice: str | None

    @property
    def is_only_a_list(self) -> bool:
        """Whether it has neither numbers of its own nor as many rows as any usual dice have totals."""
        sides = (
            int((self.dice or "").removeprefix("1d")) if re.fullmatch("1d[0-9]+", self.dice or "") else None
        )
        return self.rows.how == "order" and sides not in (None, *USUAL_SIDES[2:])

    def grid(self) -> Grid:
        headings = list(self.rows.headings)
        if self.rows.rolls and self.dice:
            headings[0] = self.dice
        if self.rows.rolls and len(headings) == 2:
            headings[1] = "text"  # A heading with nothing beside it would be taken for a title.
        header = [Line(1, headings, heading=True)] if any(headings) else []
        # A row with no roll would be taken for more of the row above.
        cells = [[row[0] or "–", *row[1:]] if self.rows.rolls else row for row in self.rows.cells]
        return Grid([*header, *(Line(number, row) for number, row in enumerate(cells, 2))], " | ", self.name)


@dataclass
class Search:
    """What a file holds, once `run` has gone through its documents."""

    source: Source
    tables: list[Found | Record] = field(default_factory=list)
    """In the file's order. Foundry's are left as they are, for its own reader."""
    skipped: dict[str, None] = field(default_factory=dict)
    """The keys beside or inside the tables whose values were not used."""

    def run(self, documents: list[Any]) -> None:
        self._visit(documents[0] if len(documents) == 1 else documents, Place())
        lists = [table for table in self.tables if isinstance(table, Found) and table.rows.how == "order"]
        # Beside tables that give their rolls, a plain list is one more only if it fits a die.
        if len(lists) < len(self.tables):
            self.skipped |= dict.fromkeys(table.name for table in lists if table.is_only_a_list)
            self.tables = [t for t in self.tables if not (isinstance(t, Found) and t.is_only_a_list)]

    def _visit(self, value: Any, place: Place) -> bool:
        """Adds the tables in a value, and says whether there were any."""
        if not _may_hold_a_table(value):
            return False
        self.source.take("searching", rows=1)
        if isinstance(value, dict) and _is_rolltable(value):
            self.tables.append(value)
            return True
        place, body = place.enter(value) if isinstance(value, dict) else (place, value)
        return (
            self._add(self._marked_rows(body, place), place)
            or self._add(_rolled_cells(body, place), place)
            or self._visit_inside(body, place)
            or self._add(self._unmarked_rows(body, place), place)
        )

    def _visit_inside(self, value: Record | list[Any], place: Place) -> bool:
        if isinstance(value, list):
            inner = replace(place, expects_rows=False)
            parts = [(_label(each, index, place), each, inner) for index, each in enumerate(value, 1)]
        else:
            parts = [(key, each, place.under(key)) for key, each in value.items() if key not in _BY_LEVEL]
        unused = [(label, each) for label, each, inner in parts if not self._visit(each, inner)]
        if len(unused) == len(parts):
            return False
        for label, each in unused:
            if each and isinstance(each, str | list | dict) and label not in _NEVER_MISSED:
                self.skipped[label] = None
        return True

    def _marked_rows(self, value: Any, place: Place) -> Rows | None:
        """The rows of a value that gives their rolls outright."""
        if place.known_format and not place.expects_rows:
            return None
        is_numbered = isinstance(value, dict) and rows.is_keyed_by_range(value)
        # Numbered keys that each have a whole table are levels or tiers.
        if is_numbered and all(rows.with_rolls(each, self.source) for each in value.values()):
            return None
        return rows.with_rolls(value, self.source)

    def _unmarked_rows(self, value: Any, place: Place) -> Rows | None:
        """The rows of a list that gives no rolls outright, if there is reason to think it a table."""
        found = (
            rows.without_rolls(value, self.source) if place.expects_rows or not place.known_format else None
        )
        if not found:
            return None
        if found.how in ("stated", "thresholds"):
            return found
        if found.how == "weights":
            return (
                found if found.has_phrases or len(found.headings) == 2 or not found.has_statistics else None
            )
        if place.known_format or isinstance(value, dict) or found.has_nested_parts:
            return None
        if found.how == "numbered":
            return found if found.has_phrases or (place.expects_rows and not found.has_statistics) else None
        totals = _totals(place.dice)
        if len(totals) == len(found.cells):
            return replace(
                found, cells=[[str(n), *row[1:]] for n, row in zip(totals, found.cells, strict=True)]
            )
        if found.has_statistics:
            return None
        if found.has_phrases:
            return found if place.expects_rows or len(found.cells) >= _FEWEST_UNANNOUNCED_ROWS else None
        return found if place.expects_rows and len(found.headings) == 2 else None

    def _add(self, found: Rows | None, place: Place) -> bool:
        if found:
            cells = [*found.headings, *(cell for row in found.cells for cell in row)]
            self.source.take(
                "reading", rows=len(found.cells), cells=len(cells), characters=sum(map(len, cells))
            )
            dice = (rolls.dice_of(found.rolls) if found.rolls else None) or place.dice
            if found.how == "order" and len(_totals(dice)) != len(found.cells):
                dice = f"1d{len(found.cells)}"
            self.tables.append(Found(place.name or self.source.stem, found, dice))
            self.skipped |= dict.fromkeys(key for key in found.left_out if key not in _NEVER_MISSED)
        return found is not None


def _may_hold_a_table(value: Any) -> bool:
    """A quick test. An object of plain values is a table only if its keys or all its values have numbers."""
    if not isinstance(value, dict):
        return isinstance(value, list) and bool(value)
    return (
        any(isinstance(each, dict | list) for each in value.values())
        or any(map(spans, value))
        or (len(value) > 1 and all(spans(str(each)) for each in value.values()))
    )


def _is_rolltable(value: Record) -> bool:
    """Whether it is Foundry's. A bot's table may have `results` too, with keys of its own in them."""
    results = value.get("results")
    if not isinstance(results, list):
        return False
    is_marked = "_id" in value or "_stats" in value or "displayRoll" in value
    if not results or not all(isinstance(result, dict) for result in results):
        return is_marked or ("formula" in value and all(re.fullmatch(r"\w{16}", words(r)) for r in results))
    if is_marked or any("drawn" in result or "_id" in result for result in results):
        return True
    return all(
        key in _FOUNDRY_TEXTS or key == "flags" or (key == "range" and not isinstance(each, str | int | dict))
        for result in results
        for key, each in result.items()
    ) and ("formula" in value or not Place().enter(value)[0].dice)


def _totals(dice: str | None) -> range:
    """What plain dice can give, or nothing if they are not plain."""
    found = re.fullmatch(r"([0-9]+)d([0-9]+)([+-][0-9]+)?", dice_in(dice or "") or "")
    count, sides, added = map(int, found.groups("0")) if found else (1, 0, 0)
    return range(count + added, count * sides + added + 1)


def _rolled_cells(value: Any, place: Place) -> Rows | None:
    """A list of lists, if it has headings or most of them have a range and a text."""
    if not isinstance(value, list) or (place.known_format and not place.headings):
        return None
    lists = [row.get("row", row) if isinstance(row, dict) else row for row in value]
    if 2 * sum(isinstance(row, list) for row in lists) <= len(lists):
        return None
    if place.headings:
        return rows.of_cells(lists, place.headings)
    if rows.is_weighted_pairs(lists):
        return None
    # Without headings, a list of objects is a table of its own and not a row's cells.
    if len(lists) < 2 or any(
        isinstance(cell, dict) for row in lists if isinstance(row, list) for cell in row
    ):
        return None
    found = rows.of_cells(lists, [])
    rolled = sum(any(map(spans, row)) and not all(map(spans, row)) for row in found.cells)
    return found if 2 * rolled >= len(lists) else None


def _label(value: Any, index: int, place: Place) -> str:
    """How a notice names a list's item. In a known format, what has no name is the prose round the tables."""
    name = value.get("name") if isinstance(value, dict) else None
    if isinstance(name, str):
        return words(name)
    return "entries" if place.known_format else f"{place.name}[{index}]"

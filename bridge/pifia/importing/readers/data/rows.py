"""The shapes that a table's rows come in."""

import re
from dataclasses import dataclass, field
from typing import Any

from pifia.importing.drafts import Source
from pifia.importing.notation.ranges import spans
from pifia.importing.readers.data import rolls
from pifia.importing.readers.data.rolls import How, Record, Rolls
from pifia.importing.readers.data.words import key_words, words

_NOT_WORDS = re.compile(
    r"(\w+ )?(id|uuid)|key|slug|index|img|image|imagen|icono?|avatar|url|colou?r|tags|creator"
)
_NUMBERED_TEXT = re.compile(
    r"([0-9]{1,4}(?: ?[-–—] ?[0-9]{1,4})?\+?)(?:[.:)]\s*|\s+(?:[-–—:]\s+)?)(.+)", re.DOTALL
)
_MOST_KEYS = 200
# Anything deeper is searched for tables of its own, rather than spelled out again at every level.
_DEEPEST_ROW = 5
_FEWEST_WORDS_IN_A_PHRASE = 3


@dataclass
class Rows:
    """A table's cells."""

    headings: list[str]
    cells: list[list[str]]
    rolls: Rolls | None = None
    """How its first column was found. None if the file gave whole rows, with the roll in any column."""
    left_out: list[str] = field(default_factory=list)
    """The keys of its rows that hold no words for a GM, such as ids and pictures."""
    has_nested_parts: bool = False
    """Whether its rows have objects inside them, as a program's records do."""

    @property
    def how(self) -> How:
        return self.rolls.how if self.rolls else "stated"

    @property
    def has_phrases(self) -> bool:
        """Whether its rows read as results do, unlike a list of names, files or statistics."""
        phrases = sum(
            any(len(cell.split()) >= _FEWEST_WORDS_IN_A_PHRASE for cell in row) for row in self.cells
        )
        return 2 * phrases >= len(self.cells)

    @property
    def has_statistics(self) -> bool:
        """Whether there are numbers beside its rolls, as in a list of monsters or of equipment."""
        return any(re.fullmatch(r"[-+0-9./]+( ?[a-z]{2})?", cell) for row in self.cells for cell in row[1:])


def with_rolls(value: Any, source: Source) -> Rows | None:
    """The rows of a list or an object that says outright what each is rolled on."""
    if isinstance(value, dict) and is_keyed_by_range(value):
        records = [_record(each) for each in value.values()]
        own = rolls.stated(records, _keys(records, source))
        return _rows(records, own or rolls.with_thresholds(Rolls(list(value), ())), source)
    records = _zipped(value) or _records(value)
    keys = _keys(records, source)
    found = rolls.stated(records, keys)
    if not found and isinstance(value, dict) and "weights" in keys and "weights" in value:
        found = rolls.implied(records, ["weights"])
    return _rows(records, found, source) if found else None


def without_rolls(value: Any, source: Source) -> Rows | None:
    """The rows of any other list or object of like things. They may or may not be a table."""
    if isinstance(value, list) and value[:1] in ([""], [None]):
        value = value[1:]  # It is padded so that a roll of 1 picks the item at 1.
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        records = _numbered(value) or [_record(each) for each in value]
    elif is_weighted_pairs(value):
        records = [{"": text, "weight": weight} for text, weight in value]
    elif isinstance(value, dict) and all(spans(rolls.roll_text(each)) for each in value.values()):
        is_weights = all(type(each) is int for each in value.values())
        records = [{"weight" if is_weights else "roll": each, "": key} for key, each in value.items()]
        if is_weights and not all(" " in key for key in value):
            return None
    else:
        records = _records(value)
    if len(records) < 2:
        return None
    keys = _keys(records, source)
    in_order = Rolls([str(number) for number in range(1, len(records) + 1)], (), "order")
    return _rows(records, rolls.stated(records, keys) or rolls.implied(records, keys) or in_order, source)


def of_cells(value: list[Any], headings: list[Any]) -> Rows:
    """The rows of a list of lists, which is how 5etools and a spreadsheet's export have them."""
    lists = [row if isinstance(row, list) else [row] for row in value]
    cells = [[_cell(cell, index) for index, cell in enumerate(row)] for row in lists]
    return Rows(list(map(words, headings)), cells)


def is_keyed_by_range(value: Record) -> bool:
    ranges = [found for found in map(spans, value) if found]
    return 2 * len(ranges) > len(value) and (len(ranges) > 1 or ranges[0][0].is_wide)


def is_weighted_pairs(value: Any) -> bool:
    """Whether each item is a text and then a number, and those numbers don't simply count the items."""
    if not isinstance(value, list) or not all(isinstance(each, list) and len(each) == 2 for each in value):
        return False
    are_pairs = all(isinstance(text, str) and type(number) in (int, float) for text, number in value)
    return are_pairs and [number for _, number in value] != list(range(1, len(value) + 1))


def _zipped(value: Any) -> list[Record]:
    """The rows of an object that has a list of plain values for each column."""
    columns = list(value.values()) if isinstance(value, dict) else []
    if not columns or not all(isinstance(each, list) and len(each) == len(columns[0]) for each in columns):
        return []
    if any(isinstance(cell, dict) for column in columns for cell in column):
        return []
    return [dict(zip(value, cells, strict=True)) for cells in zip(*columns, strict=True)]


def _cell(cell: Any, column: int) -> str:
    if isinstance(cell, dict) and "roll" in cell:
        return rolls.roll_text(cell["roll"]) or words(cell.get("entry"))
    as_roll = rolls.roll_text(cell) if column == 0 else ""
    return as_roll if spans(as_roll) else words(cell)


def _record(value: Any) -> Record:
    return value if isinstance(value, dict) else {"": value}


def _records(value: Any) -> list[Record]:
    """The objects in a list, or under an object's keys. A key that is a row's name is kept as part of it."""
    if isinstance(value, dict) and all(isinstance(each, dict) for each in value.values()):
        has_ids = any(re.search("^-|[0-9]", key) or key in each.values() for key, each in value.items())
        return (
            [each if has_ids else {"": key, **each} for key, each in value.items()] if len(value) > 1 else []
        )
    first = (
        next((each for each in value if isinstance(each, dict)), None) if isinstance(value, list) else None
    )
    if first is None:
        return []
    # A plain text among objects is short for one that has only its text.
    text_key = next((key for key, each in first.items() if isinstance(each, str) and not spans(each)), "")
    records = [each if isinstance(each, dict) else {text_key: each} for each in value if each is not None]
    if all(len(record) == 1 and spans(next(iter(record))) for record in records):
        return [{**_record(each), "roll": key} for record in records for key, each in record.items()]
    return records


def _numbered(texts: list[str]) -> list[Record] | None:
    """Texts that each start with their own roll, as in `1-3: Trip`."""
    found = [_NUMBERED_TEXT.fullmatch(text.strip()) for text in texts]
    records = [{"roll": each[1], "": each[2]} for each in found if each and spans(each[1])]
    starts = [spans(record["roll"])[0].start for record in records]
    # "2 wolves" and "10 coins" start with numbers too, but don't count up from the bottom of a die.
    counts_up = starts == sorted(set(starts)) and starts[:1] in ([0], [1], [2], [3], [11])
    return records if counts_up and len(records) == len(texts) else None


def _keys(records: list[Record], source: Source) -> list[str]:
    """Every key of the records, or none if they have too little in common to be a table's rows."""
    keys = list(dict.fromkeys(key for record in records for key in record))
    if len(keys) > _MOST_KEYS:
        return []
    source.take("searching", cells=len(keys) * len(records))
    return keys


def _is_too_deep(records: list[Record]) -> bool:
    level: list[Any] = list(records)
    for _ in range(_DEEPEST_ROW):
        inside = (
            each for parent in level for each in (parent.values() if isinstance(parent, dict) else parent)
        )
        level = [each for each in inside if isinstance(each, dict | list)]
    return bool(level)


def _rows(records: list[Record], found: Rolls, source: Source) -> Rows | None:
    """The rolls, and a column for each other key. None if no row has any words."""
    if _is_too_deep(records):
        return None
    keys = [key for key in _keys(records, source) if key not in found.keys]
    columns = {key: [words(record.get(key)) for record in records] for key in keys}
    filled = [key for key in keys if any(columns[key])]
    shown = [key for key in filled if not _NOT_WORDS.fullmatch(key_words(key))]
    if not shown and found.how == "stated":
        shown = (
            filled  # Its rows point to texts that are kept elsewhere, and their ids are all there is to show.
        )
    if not any(re.search(r"[^\W\d]", cell) for key in shown for cell in columns[key]):
        return None
    cells = [list(row) for row in zip(found.cells, *(columns[key] for key in shown), strict=True)]
    nested = any(
        isinstance(record.get(key), dict | list) and record[key] for record in records for key in shown
    )
    return Rows(["roll", *shown], cells, found, [key for key in filled if key not in shown], nested)

"""Foundry RollTable JSON, from v9 to v14: exports, compendium sources and NeDB packs."""

import math
import re
from typing import Any

from pifia.importing.drafts import Draft, DraftRow, Source, abridged
from pifia.importing.notation.markup import from_html
from pifia.importing.notation.ranges import Span
from pifia.importing.readers.flags import dorman, own
from pifia_schemas.base import NUMBER_LIMIT

# [[/r 1d4]]{label} and @UUID[Item.abc]{label}. The lengths are bounded to keep unclosed brackets quick.
_INLINE_ROLL = re.compile(
    r"\[\[(?:/(?:r|roll|gmr|gmroll|br|blindroll) |/)?(.{1,200}?)]](?!])(?:\{([^}]{0,200})})?"
)
_LINK = re.compile(r"[@&]\w{1,40}\[([^]]{0,300})](?:\{([^}]{0,200})})?")
# A result that is only text has the type 0 up to v11, and "text" from v12.
_TEXT_TYPES = (0, "0", "text", None)
_MOST_ROWS_NAMED = 20


def read_documents(documents: list[Any], source: Source) -> list[Draft]:
    """A draft for each parsed RollTable, with a notice for whatever it has that a pack can't hold."""
    drafts = []
    for table in documents:
        name = _string(table, "name") or source.stem
        results = table.get("results") if isinstance(table, dict) else None
        if not (isinstance(results, list) and results and all(isinstance(r, dict) for r in results)):
            source.note("no_results", table=name)
            continue
        exported_id = _string(table, "flags", "pifia", "table")
        if not exported_id and _plain(_string(table, "description")):
            source.note("description", table=name)
        if table.get("replacement") is False:
            source.note("no_replacement", table=name)
        rows, formula = _rows(results, name, source), _string(table, "formula")
        draft = Draft(name, rows, formula or None, table_id=exported_id or None)
        (own if exported_id else dorman).restore(draft, table, source)
        drafts.append(draft)
    return drafts


def _string(value: Any, *path: str) -> str:
    """The text or number at this path of keys, or "" if the JSON has any other shape."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    value = str(value) if type(value) in (int, float) else value
    # JSON can spell half of a character, which no file can hold.
    return value.encode(errors="replace").decode().strip() if isinstance(value, str) else ""


def _number(value: Any) -> float | None:
    """The value as a number within a pack's limits. Some tables leave an end open by making it enormous."""
    if not re.fullmatch(r"-?[0-9]{1,20}(\.[0-9]+)?", str(value)):
        return None
    return max(-NUMBER_LIMIT, min(NUMBER_LIMIT, float(value)))


def _ends(given: Any) -> list[int]:
    """The whole numbers at the ends of a result's range, or none if it has no range."""
    ends = [end for end in map(_number, given) if end is not None] if isinstance(given, list) else []
    return [math.ceil(min(ends)), math.floor(max(ends))] if ends else []


def _rows(results: list[dict[str, Any]], table: str, source: Source) -> list[DraftRow]:
    """A row for each result. One with no range takes as many of the next totals as its weight."""
    rows, reached, unranged, linked = [], 0, [], []
    for number, result in enumerate(results, 1):
        ends = _ends(result.get("range"))
        if not ends:
            ends = [reached + 1, reached + max(1, round(_number(result.get("weight")) or 1))]
            unranged.append(number)
        reached = max(reached, *ends)
        name = _string(result, "name")
        text = _plain(_string(result, "description") or _string(result, "text"))
        if result.get("type") not in _TEXT_TYPES:
            linked.append(number)
            text = text or name or _string(result, "documentUuid")
        named = bool(name and text and name != text)
        rows.append(DraftRow(Span(min(ends), max(ends)), text or name, name=name if named else None))
    for key, numbers in (("unranged", unranged), ("linked", linked)):
        if numbers:
            source.note(key, table=table, rows=abridged(numbers, _MOST_ROWS_NAMED))
    return rows


def _plain(html: str) -> str:
    return from_html(html, _without_enrichers)


def _without_enrichers(text: str) -> str:
    """Spells out inline rolls and links. Like Foundry, it finds them only in text that no tag interrupts."""
    text = _INLINE_ROLL.sub(_roll_in_words, text)
    return _LINK.sub(lambda link: link[2] or link[1], text)


def _roll_in_words(roll: re.Match[str]) -> str:
    formula, label = roll.groups()
    if label and label.lower().startswith("d66"):  # Pifia's export spells that roll out for Foundry.
        return str(label)
    return formula if label in (None, formula) else f"{label} ({formula})"

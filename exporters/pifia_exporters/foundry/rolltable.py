"""A pack's tables as RollTable documents."""

import json
import zlib

from pifia_exporters.carrying import mechanics_of, needs_of, use_of
from pifia_exporters.foundry.documents import Document, document_id, escape, stats, validated
from pifia_exporters.foundry.formulas import for_foundry, with_roll_links
from pifia_exporters.rolling import Rolling, rolling
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.tables import Row
from pifia_schemas.text.describe import Describer
from pifia_schemas.text.plain import printable
from pifia_schemas.text.views import mechanics

# How far the end rows of a clamped table reach, at least, when the GM has something to add by hand.
_OPEN_END = 999


def rolltables(
    pack: Pack, lang: Lang, generation: int = 13, *, compendium: bool = False
) -> dict[str, Document]:
    """By table id. `compendium` adds the keys that Foundry's own CLI needs to compile them."""
    shape = "table12" if generation == 12 else "table13"
    documents = {table_id: _table(pack, table_id, lang, generation) for table_id in pack.tables}
    for document in documents.values():
        if compendium:
            document["_key"] = f"!tables!{document['_id']}"
            for result in document["results"]:
                result["_key"] = f"!tables.results!{document['_id']}.{result['_id']}"
        validated(document, shape)
    return documents


def _table(pack: Pack, table_id: str, lang: Lang, generation: int) -> Document:
    table = pack.tables[table_id]
    rolled = rolling(table)
    weights = dict(zip(table.ranges, rolled.weights(table.ranges.values()), strict=True))
    # A draw's total includes this part of `add`, which whoever sends that total to the bridge must take off.
    added = {"added": rolled.added.text} if rolled.added.text != "0" else {}
    if table.formula.references:  # Foundry throws stand-in dice, so no number can be taken off their total.
        added = {"added": table.roll}
    roll = Describer(pack, lang, table.who).expression(table.formula)
    notes = [say(lang, "reference.table_note", roll=roll, pack=pack.name), rolled.rules(pack, lang)]
    effects = {key: mechanics(pack, table, row, lang).replace("\n", " ") for key, row in table.rows.items()}
    rules = _as_flag({"use": use_of(pack, table_id), "needs": needs_of(pack, table_id)})
    return {
        "_id": document_id(table_id),
        "name": table.name.say(lang).strip() or table_id,
        "description": "\n".join(f"<p>{escape(note)}</p>" for note in notes if note),
        "img": "icons/svg/d20-grey.svg",
        "formula": for_foundry(rolled.formula),
        "replacement": True,
        "displayRoll": True,
        "results": [
            {
                "_id": document_id(table_id, key),
                "type": "text",
                **_wording(row, effects[key], lang, generation),
                "img": "icons/svg/d20-black.svg",
                "range": drawn_on(rolled, table.ranges[key]),
                # Foundry wants a positive weight even on a row that the dice can't reach.
                "weight": max(1, weights[key]),
                "drawn": False,
                "flags": {
                    "pifia": {
                        "table": table_id,
                        "row": table.ranges[key][0],
                        "key": key,
                        **added,
                        **_row_rules(row, effects[key], lang),
                    }
                },
            }
            for key, row in table.rows.items()
        ],
        "folder": None,
        "sort": 0,
        "ownership": {"default": 0},
        "flags": {"pifia": {"table": table_id, **_own_rolling(rolled), "rules": rules}},
        "_stats": stats(generation),
    }


def drawn_on(rolled: Rolling, covered: range) -> list[int]:
    """A result's range. With `clamp`, the rows at the ends reach as far as any total can."""
    table, low, high = rolled.table, covered[0], covered[-1]
    if not table.clamp:
        return [low, high]
    least, most = rolled.formula.bounds
    if rolled.by_hand or rolled.stands_in:
        least, most = min(least, -_OPEN_END), max(most, _OPEN_END)
    return [
        min(low, least) if low == table.span[0] else low,
        max(high, most) if high == table.span[-1] else high,
    ]


def _own_rolling(rolled: Rolling) -> Document:
    """What the formula and the ranges don't tell an import."""
    table = rolled.table
    own = table.model_dump(include={"add", "clamp"}, exclude_defaults=True)
    if not own and for_foundry(rolled.formula) == table.roll:
        return {}
    return {"roll": table.roll, **own}


def fingerprint(words: str) -> int:
    """Tells an import whether some words were changed. An editor's spaces and line breaks don't count."""
    return zlib.crc32("".join(printable(words).split()).encode())


def _row_rules(row: Row, effects: str, lang: Lang) -> Document:
    """Its mechanics for an import, and what the words and the line of effects were when they agreed."""
    if not mechanics_of(row):
        return {}
    rules = {
        "mechanics": mechanics_of(row),
        "words": fingerprint(row.say(lang)),
        "line": fingerprint(effects),
    }
    return {"rules": _as_flag(rules | ({"name": row.name.say(lang)} if row.name else {}))}


def _as_flag(rules: Document) -> str:
    """As text, because Foundry merges an object with the one that it updates, and so would keep old keys."""
    return json.dumps(rules, separators=(",", ":"))


def _wording(row: Row, effects: str, lang: Lang, generation: int) -> Document:
    lines = [with_roll_links(line) for line in row.text.say(lang).split("\n")]
    if effects:
        lines.append(f"<em>{with_roll_links(effects)}</em>")
    if generation == 12 and row.name:
        lines[0] = f"<strong>{escape(row.heading(lang))}</strong> {lines[0]}"
    body = "\n".join(f"<p>{line}</p>" for line in lines)
    if generation == 12:
        return {"text": body, "documentCollection": "", "documentId": None}
    return {"name": row.name.say(lang) if row.name else "", "description": body, "_stats": stats(generation)}

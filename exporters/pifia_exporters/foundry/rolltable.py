"""A pack's tables as RollTable documents."""

from pifia_exporters.foundry.documents import Document, document_id, escape, stats, validated, with_roll_links
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.tables import Row
from pifia_schemas.text.views import mechanics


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
    weights = table.weights()
    note = say(lang, "reference.table_note", roll=table.roll, pack=pack.name)
    return {
        "_id": document_id(table_id),
        "name": table.name.say(lang).strip() or table_id,
        "description": f"<p>{escape(note)}</p>",
        "img": "icons/svg/d20-grey.svg",
        "formula": table.roll,
        "replacement": True,
        "displayRoll": True,
        "results": [
            {
                "_id": document_id(table_id, key),
                "type": "text",
                **_wording(row, mechanics(pack, table, row, lang), lang, generation),
                "img": "icons/svg/d20-black.svg",
                "range": [table.ranges[key][0], table.ranges[key][-1]],
                # Foundry wants a positive weight even on a row that the dice can't reach.
                "weight": max(1, weights.get(key, 1)),
                "drawn": False,
                "flags": {"pifia": {"table": table_id, "row": table.ranges[key][0], "key": key}},
            }
            for key, row in table.rows.items()
        ],
        "folder": None,
        "sort": 0,
        "ownership": {"default": 0},
        "flags": {"pifia": {"table": table_id}},
        "_stats": stats(generation),
    }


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

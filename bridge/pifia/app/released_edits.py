"""`edit_row` and `edit_table`, which came before any part could be saved, as edits of parts."""

from typing import Any

from pifia.app.edits import Label
from pifia.app.forms import refuse_if_changed
from pifia.app.revising import plan_bringing_back, plan_parts
from pifia.store.pack_editing import Opened
from pifia_schemas.editing import PartEdit, RowEdit, TableEdit
from pifia_schemas.errors import NotFoundError
from pifia_schemas.lang import Lang, Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.parts import read_part, triggers_of, with_parts
from pifia_schemas.parts import Part
from pifia_schemas.text.parts import part_name


def plan_row(edit: RowEdit, lang: Lang, opened: Opened) -> tuple[str, Label]:
    path = ["tables", edit.table, "rows", edit.key]
    if edit.key not in opened.pack.table(edit.table).rows:
        raise NotFoundError("pack.no_row", field="key", row=edit.key)
    if edit.shown:
        refuse_if_changed(opened.pack, edit.table, edit.key, edit.shown, lang)
    old, row = read_part(opened.pack, path).value, edit.row
    name = reworded(old.get("name"), row.name, lang) if row.name else None
    value = row.model_dump() | {"name": name, "text": reworded(old["text"], row.text, lang)}
    parts = [Part(path=path, value=value)]
    with_parts(opened.pack, parts)  # This method's callers are told of every mistake, each with its place.
    return plan_parts(parts, opened)


def reworded(old: Any, text: str, lang: Lang) -> str | dict[str, str]:
    """A translation is kept. A text that had none changes in both languages."""
    if not isinstance(old, dict):
        return text
    return old | {lang: text} if len(old) > 1 else dict.fromkeys(old, text)


def plan_table(edit: TableEdit, opened: Opened) -> tuple[str, Label]:
    pack, path, inherited = opened.pack, ["tables", edit.table], opened.layers.inherited_pack
    if edit.restore and inherited and edit.table in inherited.tables and edit.table not in pack.tables:
        return plan_bringing_back(path, opened)
    pack.table(edit.table)  # Refuses an id that the pack doesn't have.
    if edit.remove:
        text, _ = plan_parts([Part(path=path), *_heirs(edit.table, pack, inherited)], opened)
        return text, Message("parts.removed", what=part_name(pack, path))
    value = read_part(pack, path).value
    if edit.on is not None:
        namesake = [edit.table] if edit.table in value.get("on", []) and edit.table not in edit.on else []
        value["on"] = [*edit.on, *namesake]
    if edit.who:
        value["who"] = edit.who
    return plan_parts([PartEdit(path=path, value=value)], opened)


def _heirs(table_id: str, pack: Pack, inherited: Pack | None) -> list[Part]:
    """Gives the triggers that a table would leave unanswered back to the tables that first had them."""
    rest = pack.model_copy(update={"tables": {k: t for k, t in pack.tables.items() if k != table_id}})
    claims: dict[str, list[str]] = {}
    for trigger in triggers_of(pack, table_id):
        heir = inherited.triggers.get(trigger) if inherited else None
        if heir and heir in rest.tables and not rest.candidates(trigger):
            claims.setdefault(heir, list(rest.tables[heir].on)).append(trigger)
    return [Part(path=["tables", heir, "on"], value=triggers) for heir, triggers in claims.items()]

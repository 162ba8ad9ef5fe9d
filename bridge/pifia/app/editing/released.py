"""`edit_row` and `edit_table`, which each change one kind of part, as plans."""

from pifia.app.editing import operations, triggers
from pifia.app.editing.renaming import reworded
from pifia.app.editing.revising import Planned, plan_parts
from pifia.app.forms import refuse_if_changed
from pifia.store.pack_editing import Opened
from pifia_schemas.editing import Removal, RowEdit, TableEdit
from pifia_schemas.errors import NotFoundError
from pifia_schemas.lang import Lang
from pifia_schemas.pack.parts import implied_subject, read_part, with_parts
from pifia_schemas.parts import Part


def plan_row(edit: RowEdit, lang: Lang, opened: Opened) -> Planned:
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


def plan_table(edit: TableEdit, opened: Opened) -> Planned:
    pack, path, base = opened.pack, ["tables", edit.table], opened.layers.inherited_pack
    if edit.restore and base and edit.table in base.tables:
        return operations.bring_back(path, opened)
    pack.table(edit.table)  # Refuses an id that the pack doesn't have.
    if edit.remove:
        heir = triggers.default_heir(pack, base, edit.table)
        return operations.remove(Removal(path=path, heir=heir), opened)
    value = read_part(pack, path).value
    if edit.on is not None:
        if not implied_subject(value.get("on", [])):  # Only a subject that goes against them was chosen.
            value.pop("who", None)
        keeps_its_namesake = edit.table in value.get("on", []) and edit.table not in edit.on
        value["on"] = [edit.table, *edit.on] if keeps_its_namesake else edit.on
    if edit.who:
        value["who"] = edit.who
    return plan_parts([Part(path=path, value=value)], opened)

"""Importing tables into the pack in play, and editing it."""

import pickle
from base64 import b64decode
from functools import partial

from pifia.app.application import Caller
from pifia.app.forms import refuse_if_changed, row_changes, row_form
from pifia.app.offloading import Slow
from pifia_schemas.editing import ImportQuery, ImportResult, RowEdit, RowQuery, TableEdit
from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Lang, Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import Document, check
from pifia_schemas.protocol import Empty
from pifia_schemas.text.views import table_view


def row(caller: Caller, query: RowQuery) -> Slow:
    return Slow(partial(row_form, caller.pack, query.table, query.key, caller.lang))


async def edit_row(caller: Caller, edit: RowEdit) -> Empty:
    await caller.app.wait_for_pack()

    def as_shown() -> None:
        if edit.shown:
            refuse_if_changed(caller.pack, edit.table, edit.key, edit.shown, caller.lang)

    await caller.app.edit_pack(
        row_changes(caller.pack, edit.table, edit.key, edit.row, caller.lang), as_shown
    )
    return Empty()


async def edit_table(caller: Caller, edit: TableEdit) -> Empty:
    await caller.app.wait_for_pack()
    if edit.restore and edit.table in caller.app.workspace.pack_file.removed_tables:
        changes: Document = {edit.table: ...}
    else:
        caller.pack.table(edit.table)  # Refuses an id that the pack doesn't have.
        changes = {edit.table: None} if edit.remove else _with_triggers(caller.pack, edit)
    await caller.app.edit_pack({"tables": changes})
    return Empty()


def _with_triggers(pack: Pack, edit: TableEdit) -> Document:
    """Gives the table its attacks, and takes them away from the tables that had them.

    A table with a guard shares its attacks with the others, so it neither takes them nor loses them.
    """
    old = pack.tables[edit.table]
    taken = set() if old.is_guarded else set(edit.on or [])
    changes: Document = {
        table_id: {"on": [trigger for trigger in table.on if trigger not in taken]}
        for table_id, table in pack.tables.items()
        if taken.intersection(table.on) and not table.is_guarded
    }
    wanted = edit.model_dump(include={"on", "who"}, exclude_none=True)
    return changes | {edit.table: {key: value for key, value in wanted.items() if value != getattr(old, key)}}


async def import_tables(caller: Caller, query: ImportQuery) -> Slow:
    if query.save:
        await caller.app.wait_for_pack()
    given = (query, caller.pack, caller.app.workspace.pack_file.removed_tables, caller.lang)
    if not query.save:
        return Slow(partial(_preview, *given))
    result, changes = await caller.app.offload(_read_pickled, *given)
    await caller.app.edit_pack(changes)
    return Slow(partial(pickle.loads, result))


def _preview(query: ImportQuery, pack: Pack, removed: list[str], lang: Lang) -> ImportResult:
    return _read(query, pack, removed, lang)[0]


def _read_pickled(query: ImportQuery, pack: Pack, removed: list[str], lang: Lang) -> tuple[bytes, bytes]:
    """A small upload can hold a great many rows, so they pass through the bridge unopened."""
    result, changes = _read(query, pack, removed, lang)
    return pickle.dumps(result), pickle.dumps({"tables": changes})


def _read(query: ImportQuery, pack: Pack, removed: list[str], lang: Lang) -> tuple[ImportResult, Document]:
    from pifia import importing
    from pifia.importing import tables_needed, unused_id

    try:
        files = [(upload.name, b64decode(upload.base64, validate=True)) for upload in query.files]
    except ValueError:
        raise InvalidError("invalid.other", field="files") from None
    notices: list[Message] = []
    imported = importing.import_tables(
        files, notices, like=pack if query.like else None, split=query.split_columns
    )
    tables = tables_needed(pack, imported.paired) | imported.tables
    alone = check(pack.excerpt().model_dump(exclude_none=True) | {"tables": tables}, query.files[0].name)
    changes: Document = {}
    views = {}
    for table_id, table in imported.tables.items():
        if table_id in imported.paired:
            # Its rows take the place of the old ones, whose parts would otherwise show through.
            rows = {
                key: {"name": None, "see": None, "check": None, "steps": []} | row
                for key, row in table["rows"].items()
            }
            own_id, table = table_id, table | {"rows": dict.fromkeys(pack.tables[table_id].rows) | rows}
        else:
            # Under a removed table's id, it would inherit that table's rows and steps.
            own_id = unused_id(table_id, {*pack.tables, *removed, *changes})
            table = table | {"name": f"{table['name']}{own_id.removeprefix(table_id).replace('-', ' ')}"}
        changes[own_id], views[own_id] = table, table_view(alone, table_id, lang)
    return ImportResult(tables=views, notices=[notice.say(lang) for notice in notices]), changes

"""Importing tables into the pack in play, and editing it."""

from asyncio import to_thread
from base64 import b64decode
from collections.abc import Collection

from pifia import importing
from pifia.app.forms import row_changes, row_form
from pifia.cli.host import Host
from pifia.importing.assembling import unused_id
from pifia.server.bridge import Caller
from pifia_schemas.editing import ImportQuery, ImportResult, RowEdit, RowForm, RowQuery, TableEdit
from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Lang, Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import Document, check
from pifia_schemas.protocol import Empty
from pifia_schemas.text.views import table_view


async def row(host: Host, caller: Caller, query: RowQuery) -> RowForm:
    return row_form(caller.pack, query.table, query.key, caller.lang)


async def edit_row(host: Host, caller: Caller, edit: RowEdit) -> Empty:
    await host.edit_pack(row_changes(caller.pack, edit.table, edit.key, edit.row, caller.lang))
    return Empty()


async def edit_table(host: Host, caller: Caller, edit: TableEdit) -> Empty:
    if edit.restore and edit.table in host.pack_file.removed_tables:
        changes: Document = {edit.table: ...}
    elif caller.pack.table(edit.table) and edit.remove:
        changes = {edit.table: None}
    else:
        changes = _giving_up(caller.pack, edit.on or [])
        changes[edit.table] = edit.model_dump(include={"on", "who"}, exclude_none=True)
    await host.edit_pack({"tables": changes})
    return Empty()


def _giving_up(pack: Pack, triggers: Collection[str]) -> Document:
    """The changes that take these attacks away from the tables that claim them."""
    claiming = {table_id: table.on for table_id, table in pack.tables.items() if {*table.on} & {*triggers}}
    return {table_id: {"on": [t for t in on if t not in triggers]} for table_id, on in claiming.items()}


async def import_tables(host: Host, caller: Caller, query: ImportQuery) -> ImportResult:
    result, changes = await to_thread(_read, query, caller.pack, host.pack_file.removed_tables, caller.lang)
    if query.save:
        await host.edit_pack({"tables": changes})
    return result


def _read(query: ImportQuery, pack: Pack, removed: list[str], lang: Lang) -> tuple[ImportResult, Document]:
    try:
        files = [(upload.name, b64decode(upload.base64, validate=True)) for upload in query.files]
    except ValueError:
        raise InvalidError("invalid.other", field="files") from None
    notices: list[Message] = []
    imported = importing.import_tables(
        files, notices, like=pack if query.like else None, split=query.split_columns
    )
    alone = check(
        pack.excerpt().model_dump(exclude_none=True) | {"tables": imported.tables}, query.files[0].name
    )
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

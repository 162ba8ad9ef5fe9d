"""Importing tables into the pack in play."""

import pickle
from base64 import b64decode
from functools import partial

from pifia.app.application import Caller
from pifia.app.methods import Handlers
from pifia.app.offloading import Slow
from pifia_schemas.errors import InvalidError
from pifia_schemas.imports import ImportQuery, ImportResult
from pifia_schemas.lang import Lang, Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import Document, check
from pifia_schemas.text.views import table_view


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


HANDLERS: Handlers = {"import_tables": import_tables}

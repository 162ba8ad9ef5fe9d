"""Changing the pack in play."""

from pifia.app.application import Caller
from pifia.app.forms import refuse_if_changed, row_changes
from pifia.app.methods import Handlers
from pifia_schemas.editing import RowEdit, TableEdit
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import Document
from pifia_schemas.protocol import Empty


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


HANDLERS: Handlers = {"edit_row": edit_row, "edit_table": edit_table}

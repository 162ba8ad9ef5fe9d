"""Reading and changing the parts of the pack in play."""

from functools import partial

from pifia.app.application import Caller
from pifia.app.editing import operations, outlining, released, revising
from pifia.app.editing.edits import Revised
from pifia.app.methods import Handlers
from pifia.app.methods.summary import is_short
from pifia.app.offloading import Slow
from pifia_schemas.console import TableQuery
from pifia_schemas.editing import (
    EditInfo,
    EditList,
    NewName,
    PartQuery,
    Parts,
    PartsEdit,
    PartsQuery,
    Removal,
    RowEdit,
    SavedParts,
    TableEdit,
    UndoEdit,
)
from pifia_schemas.pack import Pack
from pifia_schemas.pack.parts import read_part
from pifia_schemas.protocol import Empty

_FEW_PARTS = 5


def outline(caller: Caller, _: Empty) -> Slow:
    return Slow(
        partial(outlining.outline, caller.pack, caller.app.workspace.pack_file.inherited, caller.lang)
    )


def table_outline(caller: Caller, query: TableQuery) -> Slow:
    base = caller.app.workspace.pack_file.inherited
    return Slow(partial(outlining.table_outline, caller.pack, base, query.table, caller.lang))


def parts(caller: Caller, query: PartsQuery) -> Slow:
    brief = len(query.paths) <= _FEW_PARTS and is_short(caller.pack)
    return Slow(partial(_read, caller.pack, query.paths), brief=brief)


def _read(pack: Pack, paths: list[list[str]]) -> Parts:
    return Parts(parts=[read_part(pack, path) for path in paths])


async def edit_parts(caller: Caller, edit: PartsEdit) -> Slow:
    edit_id = await caller.app.edit_parts(list(edit.parts), edit.label)
    return Slow(partial(_saved, caller.pack, [part.path for part in edit.parts], edit_id))


def _saved(pack: Pack, paths: list[list[str]], edit_id: int | None) -> SavedParts:
    return SavedParts(parts=_read(pack, paths).parts, edit=edit_id)


async def rename_part(caller: Caller, wanted: NewName) -> Empty:
    await _save(caller, partial(operations.rename, wanted, caller.lang))
    return Empty()


async def copy_part(caller: Caller, wanted: NewName) -> PartQuery:
    revised = await _save(caller, partial(operations.copy, wanted))
    return PartQuery(path=revised.added[0])


async def remove_part(caller: Caller, wanted: Removal) -> Empty:
    await _save(caller, partial(operations.remove, wanted))
    return Empty()


async def bring_back(caller: Caller, query: PartQuery) -> Empty:
    await _save(caller, partial(operations.bring_back, query.path))
    return Empty()


async def refit_rows(caller: Caller, query: TableQuery) -> Empty:
    await _save(caller, partial(operations.refit_rows, query.table))
    return Empty()


def edits(caller: Caller, _: Empty) -> EditList:
    found = []
    for edit in caller.app.workspace.edits.latest_first:
        label = edit.label if isinstance(edit.label, str) else edit.label.say(caller.lang)
        found.append(EditInfo(id=edit.id, label=label, undone=edit.undone))
    return EditList(edits=found)


async def undo_edit(caller: Caller, undo: UndoEdit) -> Empty:
    await caller.app.undo_edit(undo.edit, redo=undo.redo)
    return Empty()


async def edit_row(caller: Caller, edit: RowEdit) -> Empty:
    await _save(caller, partial(released.plan_row, edit, caller.lang))
    return Empty()


async def edit_table(caller: Caller, edit: TableEdit) -> Empty:
    await _save(caller, partial(released.plan_table, edit))
    return Empty()


async def _save(caller: Caller, plan: revising.Plan) -> Revised:
    return await caller.app.revise_pack(partial(revising.save, plan))


HANDLERS: Handlers = {
    "outline": outline,
    "table_outline": table_outline,
    "parts": parts,
    "edit_parts": edit_parts,
    "rename_part": rename_part,
    "copy_part": copy_part,
    "remove_part": remove_part,
    "refit_rows": refit_rows,
    "bring_back": bring_back,
    "edits": edits,
    "undo_edit": undo_edit,
    "edit_row": edit_row,
    "edit_table": edit_table,
}

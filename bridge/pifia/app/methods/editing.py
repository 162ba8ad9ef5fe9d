"""Reading and changing the parts of the pack in play."""

from functools import partial

from pifia.app import released_edits, revising
from pifia.app.application import Caller
from pifia.app.methods import Handlers
from pifia.app.methods.summary import is_short
from pifia.app.offloading import Slow
from pifia_schemas.editing import (
    EditInfo,
    EditList,
    PartQuery,
    Parts,
    PartsEdit,
    PartsQuery,
    RowEdit,
    SavedParts,
    TableEdit,
    UndoEdit,
)
from pifia_schemas.pack import Pack
from pifia_schemas.pack.parts import read_part
from pifia_schemas.protocol import Empty

_FEW_PARTS = 5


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


async def bring_back(caller: Caller, query: PartQuery) -> Empty:
    await caller.app.revise_pack(partial(revising.save, partial(revising.plan_bringing_back, query.path)))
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
    await caller.app.revise_pack(partial(revising.save, partial(released_edits.plan_row, edit, caller.lang)))
    return Empty()


async def edit_table(caller: Caller, edit: TableEdit) -> Empty:
    await caller.app.revise_pack(partial(revising.save, partial(released_edits.plan_table, edit)))
    return Empty()


HANDLERS: Handlers = {
    "parts": parts,
    "edit_parts": edit_parts,
    "bring_back": bring_back,
    "edits": edits,
    "undo_edit": undo_edit,
    "edit_row": edit_row,
    "edit_table": edit_table,
}

"""Passing packs to a friend, and tables from one pack to another."""

from functools import partial

from pifia.app.application import Caller
from pifia.app.editing import revising, sharing
from pifia.app.methods import Handlers
from pifia.app.offloading import Slow
from pifia.store.packs import PackSource
from pifia_schemas.errors import ConflictError
from pifia_schemas.protocol import Empty
from pifia_schemas.sharing import BringTables, BroughtTables, OfferedPack, OpenPack, SharedFile


def download_pack(caller: Caller, _: Empty) -> Slow:
    return Slow(partial(sharing.download, caller.pack, caller.lang))


async def open_pack(caller: Caller, wanted: OpenPack) -> Slow | OfferedPack:
    if not wanted.play:
        return Slow(partial(sharing.look_into, wanted.file, caller.lang))
    workspace = caller.app.workspace
    if workspace.fixed_pack:
        raise ConflictError("errors.pack_is_fixed", field="play", file=workspace.pack_file.file)
    kept = await caller.app.offload(sharing.keep, wanted.file, workspace.folder.own_packs, caller.lang)
    await caller.app.save_settings(pack=kept.pack)
    return kept


def other_packs(caller: Caller, _: Empty) -> Slow:
    workspace = caller.app.workspace
    given = (caller.pack, workspace.pack_file.file, workspace.folder.own_packs, caller.lang)
    return Slow(partial(sharing.other_packs, *given))


async def bring_tables(caller: Caller, wanted: BringTables) -> BroughtTables:
    workspace = caller.app.workspace
    source: SharedFile | PackSource
    if isinstance(wanted.source, str):
        workspace.check_choice(wanted.source, "source")
        source = PackSource.of(wanted.source, workspace.folder.own_packs)
    else:
        source = wanted.source
    revised = await caller.app.revise_pack(
        partial(revising.save, partial(sharing.bring, source, wanted.tables))
    )
    return BroughtTables(tables=[path[1] for path in revised.added])


HANDLERS: Handlers = {
    "download_pack": download_pack,
    "open_pack": open_pack,
    "other_packs": other_packs,
    "bring_tables": bring_tables,
}

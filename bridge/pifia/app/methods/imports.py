"""Importing tables into the pack in play, and accepting the steps that are proposed for their rows.

The importer is large, so only the functions that run in a worker load it.
"""

import pickle
from functools import partial

from pifia.app.application import App, Caller
from pifia.app.methods import Handlers
from pifia.app.offloading import Slow
from pifia.store.packs import PackFile, PackSource
from pifia_schemas.console import TableQuery
from pifia_schemas.errors import ConflictError, NotFoundError, PifiaError, suggestion
from pifia_schemas.imports import Acceptance, Accepted, ImportQuery, ImportResult, Proposals
from pifia_schemas.lang import Lang, Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import built_in
from pifia_schemas.parts import Part


async def import_tables(caller: Caller, query: ImportQuery) -> Slow:
    """Saving tables for another game puts that game in play, unless they can't be saved."""
    app = caller.app
    if query.save:
        await app.wait_for_pack()
    in_play, was = app.workspace.pack_file, app.workspace.settings.pack
    game = await _pack_file_of(app, query.game)
    given = (query, game.pack, game.removed_tables, caller.lang)
    if not query.save:
        return Slow(partial(_preview, *given))
    result, parts = await app.offload(_to_save, *given)
    if app.workspace.pack_file is not in_play:
        raise ConflictError("carrying.preview_outdated")
    if game is not in_play:
        await app.save_settings(pack=query.game)
    try:
        await app.edit_parts(parts, Message("carrying.edit_imported", file=query.files[0].name))
    except PifiaError:
        if game is not in_play:
            await app.save_settings(pack=was)
        raise
    return Slow(partial(pickle.loads, result))


async def _pack_file_of(app: App, game: str | None) -> PackFile:
    """The GM's own pack for a built-in game, with whatever they have changed in it."""
    workspace = app.workspace
    if game is None or game == (workspace.fixed_pack or workspace.settings.pack):
        return workspace.pack_file
    if game not in built_in():
        raise NotFoundError("pack.no_parent", field="game", name=game, hint=suggestion(game, built_in()))
    if workspace.fixed_pack:
        raise ConflictError("carrying.game_fixed", field="game")
    folder = workspace.folder.own_packs
    return PackFile(game, folder, await app.offload(PackSource.of(game, folder).read))


def proposals(caller: Caller, query: TableQuery) -> Slow:
    return Slow(partial(_open_proposals, caller.pack, query.table, caller.lang))


async def accept_proposals(caller: Caller, wanted: Acceptance) -> Accepted:
    await caller.app.wait_for_pack()
    name = caller.pack.table(wanted.table).name
    parts = await caller.app.offload(_parts_to_accept, caller.pack, wanted, caller.lang)
    label = Message("carrying.edit_accepted", count=len(set(wanted.accepted)), table=name)
    return Accepted(edit=await caller.app.edit_parts(parts, label) if parts else None)


def _preview(query: ImportQuery, pack: Pack, removed: list[str], lang: Lang) -> ImportResult:
    from pifia.app.importing.planning import preview

    return preview(query, pack, removed, lang)


def _to_save(query: ImportQuery, pack: Pack, removed: list[str], lang: Lang) -> tuple[bytes, bytes]:
    from pifia.app.importing.planning import to_save

    return to_save(query, pack, removed, lang)


def _open_proposals(pack: Pack, table_id: str, lang: Lang) -> Proposals:
    from pifia.app.importing.accepting import open_proposals

    return open_proposals(pack, table_id, lang)


def _parts_to_accept(pack: Pack, wanted: Acceptance, lang: Lang) -> list[Part]:
    from pifia.app.importing.accepting import parts_to_accept

    return parts_to_accept(pack, wanted, lang)


HANDLERS: Handlers = {
    "import_tables": import_tables,
    "proposals": proposals,
    "accept_proposals": accept_proposals,
}

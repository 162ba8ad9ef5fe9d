"""Taking a world's live state and the pack out for a tabletop to keep, and putting them back.

Whoever wrote the tabletop's copy last is its keeper. A data folder that finds another keeper's name on it is
out of date, whatever it holds. One that finds its own is at least as new as the copy, or has been restored.
"""

import secrets
from functools import partial
from pathlib import Path

from pifia.app.application import Caller
from pifia.app.keeping import packs, states
from pifia.app.methods import Handlers
from pifia.app.offloading import Gradual, Slow, Steps, on_the_spot
from pifia.pausing import pause
from pifia.store import Journal, files, layout
from pifia.store.live import LiveStore
from pifia_schemas.keeping import CarriedOn, KeptPack, KeptState, PutBack
from pifia_schemas.lang import say
from pifia_schemas.pack.loading import built_in
from pifia_schemas.protocol import Empty


def take_out(caller: Caller, _: Empty) -> Slow | Gradual:
    """It is asked after every event, and late in an evening it takes as long as fifty rolls."""
    keeper, store = _keeper(caller), _store(caller)
    if caller.app.workers_see_the_journal:
        return Slow(partial(_take_out_of, caller.app.workspace.folder.journal_file, store.name, keeper))

    def between_events() -> Steps[KeptState]:
        return KeptState(keeper=keeper, base64=(yield from states.take_out_between_events(store)))

    return Gradual(between_events(), in_its_turn=False)


def _take_out_of(file: Path, world: str, keeper: str) -> KeptState:
    with Journal.snapshot(file) as journal:
        return KeptState(keeper=keeper, base64=states.take_out(LiveStore(journal, world)))


def take_out_pack(caller: Caller, _: Empty) -> KeptPack | Slow:
    """It is asked at every start, and in a browser slow work loads a second runtime."""
    workspace = caller.app.workspace
    # With a mistake in the GM's file, the pack in play is the last good one, which no file holds.
    choice = None if workspace.fixed_pack or workspace.pack_file.problem else workspace.settings.pack
    work = partial(packs.take_out, caller.pack, choice, workspace.folder.own_packs)
    return work() if choice in built_in() and workspace.pack_file.source.is_small() else Slow(work)


async def put_back(caller: Caller, given: PutBack) -> CarriedOn:
    store = _store(caller)
    if given.keeper == _keeper(caller):
        return CarriedOn()
    seq = store.last_seq()
    async with caller.app.with_no_restore():
        # A state that is damaged must be refused before the pack is changed.
        state = None if given.state is None else await _unpack(caller, given.state)
        note = await _put_pack_back(caller, given.pack) if given.pack else None
        if given.state and given.pack:
            state = await _unpack(caller, given.state)  # Hidden rolls get their words from the new pack.
        for _ in states.put_back(store, state, seq) if state else ():
            await pause()
    return CarriedOn(note=note)


async def _unpack(caller: Caller, parcel: str) -> states.Unpacked:
    offload = on_the_spot if states.is_small(parcel) else caller.app.offload
    return await offload(states.unpack, parcel, caller.pack, caller.lang)


def _store(caller: Caller) -> LiveStore:
    store = LiveStore(caller.app.worlds.journal, caller.world.name)
    states.refuse_physical_table(store)
    return store


def _keeper(caller: Caller) -> str:
    """A campaign that is restored somewhere else has another keeper there."""
    file = caller.app.workspace.folder.path / layout.KEEPER
    name = files.read_text(file, 200).strip() if files.exists(file) else ""
    if not name:
        name = secrets.token_hex(8)
        files.write(file, name)
    return name


async def _put_pack_back(caller: Caller, kept: KeptPack) -> str | None:
    app, workspace = caller.app, caller.app.workspace
    offload = on_the_spot if packs.is_small(kept) else app.offload
    if not await offload(packs.differs, kept, caller.pack):
        return None
    if workspace.fixed_pack:
        return say(caller.lang, "keeping.pack_is_fixed", file=workspace.pack_file.file)
    was_in_use = workspace.settings.set_up or files.exists(workspace.pack_file.file)
    choice = await offload(packs.put_back, kept, workspace.folder.own_packs, caller.lang)
    await app.save_settings(pack=choice)
    await app.wait_for_pack()
    return say(caller.lang, "keeping.pack_replaced", name=caller.pack.name) if was_in_use else None


HANDLERS: Handlers = {"take_out": take_out, "take_out_pack": take_out_pack, "put_back": put_back}

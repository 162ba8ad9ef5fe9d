"""The state of a running Pifia, and who is asking it for something."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

from pifia.app.editing.edits import Label, Revised, Work
from pifia.app.offloading import InSlices, Offload, on_the_spot
from pifia.app.workspace import Workspace
from pifia.store import DataFolder, Journal, files, swapping
from pifia.store.backlog import Questions
from pifia.store.packs import PackFile, PackSource, Reading
from pifia.world import Client, World, Worlds, dice, is_paced
from pifia_schemas import __version__
from pifia_schemas.errors import ConflictError, JournalError, PifiaError
from pifia_schemas.lang import Lang, Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.tables import Row
from pifia_schemas.parts import Part
from pifia_schemas.protocol import PROTOCOL, Welcome

# Together they keep the reply to `hello` under the 1 MiB that clients take by default, and quick to build.
_OFFERS_ROOM = 128 * 2**10
_QUESTIONS_ROOM = 256 * 2**10
_ROWS_FREED_AT_ONCE = 500


class App:
    """The worlds, and the data folder if there is one. A shell replaces the hooks that it cares about."""

    def __init__(self, worlds: Worlds, lang: Lang, workspace: Workspace | None = None) -> None:
        self.worlds = worlds
        self.lang = lang
        """For callers that name none."""
        self.lang_given = False
        """Whether the user asked for it, as against its being the system's."""
        self.start_arguments: list[str] = []
        """What the `pifia` command needs to start this same campaign again."""
        self.offload: Offload = on_the_spot
        self.in_slices: InSlices | None = None
        """With none, even a long event is played at once."""
        self.workers_see_the_journal = False
        """Whether slow work can open the journal that is being played, at no cost to play."""
        self.on_pack_change: Callable[[Message], None] = lambda news: None
        self.on_lang_change: Callable[[], None] = lambda: None
        self.on_quit: Callable[[], None] | None = None
        """Starts a clean stop, in a shell that can be stopped from outside."""
        self.on_tracker_change: Callable[[list[Client]], None] = lambda clients: None
        self.on_restore: Callable[[Client | None], None] = lambda asker: None
        """All that clients know of their worlds is out of date. It gets the one that awaits the reply."""
        self._workspace = workspace
        self._editing = asyncio.Lock()
        self._reloading: asyncio.Task[None] | None = None

    @classmethod
    @contextmanager
    def open(
        cls, folder: DataFolder, lang: Lang, *, pack: str | None = None, seed: int | None = None
    ) -> Iterator[Self]:
        """Holds the folder, so that no other Pifia can use it until the block ends."""
        with folder.claim() as journal:
            workspace = Workspace(folder, pack)
            yield cls(Worlds(journal, workspace.pack_file.pack, dice(seed)), lang, workspace)

    @classmethod
    @contextmanager
    def in_memory(cls, pack: Pack, lang: Lang, *, seed: int | None = None) -> Iterator[Self]:
        with closing(Journal.in_memory()) as journal:
            yield cls(Worlds(journal, pack, dice(seed)), lang)

    @property
    def workspace(self) -> Workspace:
        if self._workspace is None:
            raise ConflictError("errors.needs_data_folder")
        return self._workspace

    def join(self, client: Client, world_name: str) -> tuple[World, Welcome]:
        """What `hello` does, once the shell has decided to let the client in."""
        world = self.worlds[world_name]
        seq, waiting = world.store.last_seq(), Questions(world.store)
        questions = waiting.take(_QUESTIONS_ROOM if is_paced(client) else sys.maxsize)
        unapplied = world.join(client, _OFFERS_ROOM)
        if is_paced(client) and not waiting.finished:
            client.catch_up(waiting.portions())
        return world, Welcome(
            protocol=PROTOCOL, version=__version__, unapplied=unapplied, questions=questions, seq=seq
        )

    async def save_settings(self, **choices: object) -> None:
        """If they name another pack and that is broken, nothing is saved."""
        workspace, pack_file = self.workspace, None
        choice = choices.get("pack")
        if isinstance(choice, str) and choice != workspace.settings.pack and workspace.fixed_pack is None:
            source = PackSource.of(choice, workspace.folder.own_packs)
            reading = source.read() if source.is_small() else await self.offload(source.read)
            pack_file = PackFile(choice, workspace.folder.own_packs, reading)
        workspace.save(workspace.settings.model_copy(update=choices))
        if pack_file:
            workspace.pack_file = pack_file
            self._use_pack_file()

    async def edit_parts(self, parts: list[Part] | bytes, label: Label | None = None) -> int | None:
        """Saves parts of the pack, and gives the edit's id. Large ones come pickled, for a worker to open."""
        from pifia.app.editing import revising

        return (await self.revise_pack(partial(revising.save_parts, parts), label)).edit

    async def revise_pack(self, work: Work, label: Label | None = None) -> Revised:
        """Has a worker change the pack's file, keeps the edit for undoing, and puts it in play."""
        async with self._changing_pack():
            source, edits = self.workspace.pack_file.source, self.workspace.edits
            revised = await self.offload(work, source, files.stamp(source.file))
            return edits.add(revised, label)

    async def undo_edit(self, edit_id: int, *, redo: bool = False) -> None:
        """Asking twice does it once."""
        from pifia.app.editing import revising

        async with self._changing_pack():
            source, edit = self.workspace.pack_file.source, self.workspace.edits[edit_id]
            if edit.undone == redo:
                edit.change = await self.offload(
                    revising.reverse, edit.change, source, files.stamp(source.file)
                )
                edit.undone = not redo

    @asynccontextmanager
    async def _changing_pack(self) -> AsyncIterator[None]:
        """One edit at a time. Even a refused one ends with the file in play, to show what it ran into."""
        try:
            async with self._editing:
                yield
        except PifiaError:
            await self.wait_for_pack()
            raise
        await self.wait_for_pack()

    @asynccontextmanager
    async def with_no_restore(self) -> AsyncIterator[None]:
        """For a change to the journal that takes several steps. They run one at a time, like edits."""
        epoch = self.worlds.journal.epoch
        async with self._editing:
            if self.worlds.journal.epoch != epoch:
                raise JournalError("errors.just_restored")
            yield

    async def replace_campaign(self, work: Path, asker: Client | None) -> Path | None:
        """Puts in play what `prepare_restore` has made ready. Returns where the old campaign is kept."""
        workspace, incoming = self.workspace, DataFolder(work / swapping.NEW)
        settings = incoming.settings()
        choice = workspace.fixed_pack or settings.pack
        # The pack is read first, so that it comes into play at the same moment as the journal.
        reading = await self.offload(PackSource.of(choice, incoming.own_packs).read)
        async with self._editing:
            kept = workspace.folder.replace_campaign(self.worlds.journal, work)
            workspace.forget_edits()
        self.on_restore(asker)
        self.lang, workspace.settings = settings.lang or self.lang, settings
        if isinstance(reading.outcome, Pack):
            self.worlds.pack = reading.outcome
        # With no true stamp it is read again in its new place, which is how a mistake in it gets reported.
        unread = Reading(self.worlds.pack, {PackSource.of(choice, workspace.folder.own_packs).file: "unread"})
        workspace.pack_file = PackFile(choice, workspace.folder.own_packs, unread)
        return kept

    def refresh_pack(self) -> None:
        """Puts the pack's file in play if it has been saved: a small one now, a large one once it is read."""
        if self._workspace is None or self._reloading or not self._workspace.pack_file.changed():
            return
        pack_file = self._workspace.pack_file
        if self.offload is on_the_spot or pack_file.source.is_small():
            pack_file.adopt(pack_file.source.read())
            self._use_pack_file()
        else:
            self._reloading = asyncio.create_task(self._reload(pack_file))

    async def wait_for_pack(self) -> None:
        """Returns when all that has been saved so far is in play."""
        if self._reloading:  # It may have read the file before the last save.
            await asyncio.wait([self._reloading])
        self.refresh_pack()
        if self._reloading:
            await asyncio.wait([self._reloading])

    def stop_reloading(self) -> None:
        if self._reloading:
            self._reloading.cancel()

    async def _reload(self, pack_file: PackFile) -> None:
        stamps = pack_file.stamps_now()
        try:
            reading = await self.offload(pack_file.source.read)
        except Exception as error:
            crash = (
                error if isinstance(error, PifiaError) else PifiaError("errors.internal", detail=repr(error))
            )
            reading = Reading(crash, stamps)  # With its stamps, it is not tried again until it is saved.
        finally:
            self._reloading = None
        pack_file.adopt(reading)
        if pack_file is self.workspace.pack_file:
            self._use_pack_file()

    def _use_pack_file(self) -> None:
        pack_file = self.workspace.pack_file
        if self.offload is not on_the_spot:
            _free_slowly([row for table in self.worlds.pack.tables.values() for row in table.rows.values()])
        self.worlds.pack = pack_file.pack
        key = "cli.pack_kept" if pack_file.problem else "cli.pack_reloaded"
        self.on_pack_change(Message(key, file=pack_file.file, problem=pack_file.problem))


def _free_slowly(rows: list[Row]) -> None:
    """Freeing a large pack all at once would hold a roll up."""
    del rows[-_ROWS_FREED_AT_ONCE:]
    if rows:
        asyncio.get_running_loop().call_soon(_free_slowly, rows)


@dataclass(frozen=True)
class Caller:
    """Who is asking: the first argument of every method. `client` is None for one that hears no offers."""

    app: App
    world: World
    client: Client | None
    lang: Lang

    @property
    def pack(self) -> Pack:
        return self.app.worlds.pack

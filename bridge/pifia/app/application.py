"""The state of a running Pifia, and who is asking it for something."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Self

from pifia.app.offloading import Offload, on_the_spot
from pifia.app.workspace import Workspace
from pifia.store import DataFolder, Journal, files
from pifia.store.pack_editing import edit_pack_file
from pifia.store.settings import Settings
from pifia.world import Client, World, Worlds, dice
from pifia_schemas import __version__
from pifia_schemas.errors import ConflictError
from pifia_schemas.lang import Lang, Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import Document
from pifia_schemas.protocol import PROTOCOL, Welcome


class App:
    """The worlds, and the data folder if there is one. A shell replaces the hooks that it cares about."""

    def __init__(self, worlds: Worlds, lang: Lang, workspace: Workspace | None = None) -> None:
        self.worlds = worlds
        self.lang = lang
        """For callers that name none."""
        self.offload: Offload = on_the_spot
        self.on_pack_change: Callable[[Message], None] = lambda news: None
        self._workspace = workspace
        self._editing = asyncio.Lock()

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
        questions = world.store.questions()
        unapplied = world.join(client)
        return world, Welcome(
            protocol=PROTOCOL, version=__version__, unapplied=unapplied, questions=questions
        )

    def save_settings(self, settings: Settings) -> None:
        if self.workspace.save(settings):
            self._use_pack_file()

    async def edit_pack(self, changes: Document) -> None:
        async with self._editing:
            pack_file = self.workspace.pack_file
            seen = files.stamp(pack_file.file)
            await self.offload(edit_pack_file, pack_file.file, changes, pack_file.blank, seen)
        self.refresh_pack()

    def refresh_pack(self) -> None:
        """Puts the pack's file in play if it has been saved since it was last read."""
        if self._workspace and self._workspace.pack_file.refresh():
            self._use_pack_file()

    def _use_pack_file(self) -> None:
        pack_file = self.workspace.pack_file
        self.worlds.pack = pack_file.pack
        key = "cli.pack_kept" if pack_file.problem else "cli.pack_reloaded"
        self.on_pack_change(Message(key, file=pack_file.file, problem=pack_file.problem))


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

"""A running bridge's own affairs: its settings, its pack, and its secret."""

import asyncio
import time
from functools import cache

from pifia.cli.printer import Printer
from pifia.cli.services import console_files, services
from pifia.cli.terminal import Terminal
from pifia.server import Bridge
from pifia.server.pairing import Pairing
from pifia.store import DataFolder, Journal
from pifia.store.packs import PackFile
from pifia.store.settings import Settings
from pifia.world import Worlds
from pifia_schemas.dice import Die
from pifia_schemas.effects import Resolution
from pifia_schemas.lang import say
from pifia_schemas.pack.loading import Document
from pifia_schemas.protocol import Empty
from pifia_schemas.text.plain import one_line
from pifia_schemas.text.resolutions import in_one_line

_WATCH_SECONDS = 0.5


class Host:
    def __init__(
        self,
        terminal: Terminal,
        folder: DataFolder,
        journal: Journal,
        chosen_pack: str | None,
        die: Die,
        printer: Printer,
    ) -> None:
        self.folder, self.chosen_pack, self._printer = folder, chosen_pack, printer
        self.settings = folder.settings()
        self.pack_file = folder.pack_file(chosen_pack)
        lang = terminal.lang if terminal.lang_given else self.settings.lang or terminal.lang
        worlds = Worlds(journal, self.pack_file.pack, die, self._report)
        self.bridge = Bridge(
            worlds,
            Pairing(folder.secret),
            lang,
            self._tell,
            self.check_pack,
            services(self),
            cache(console_files),
        )
        self._editing = asyncio.Lock()

    def save(self, settings: Settings) -> None:
        switching = settings.pack != self.settings.pack and self.chosen_pack is None
        pack_file = self.folder.pack_file(settings.pack) if switching else self.pack_file
        settings.save(self.folder.settings_file)
        self.settings = settings
        if switching:
            self._use(pack_file)

    async def edit_pack(self, changes: Document) -> None:
        async with self._editing:
            await asyncio.to_thread(self.pack_file.edit, changes)
        self.check_pack()

    def check_pack(self) -> None:
        if self.pack_file.refresh():
            self._use(self.pack_file)

    async def watch(self) -> None:
        """Notices a saved pack or a replaced secret even while no request comes."""
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            self.check_pack()
            self.bridge.drop_unpaired()

    def _use(self, pack_file: PackFile) -> None:
        self.pack_file, self.bridge.worlds.pack = pack_file, pack_file.pack
        key = "cli.pack_kept" if pack_file.problem else "cli.pack_reloaded"
        self._tell(say(self.bridge.lang, key, file=pack_file.file, problem=pack_file.problem))
        for peer in self.bridge.peers:
            peer.tell("pack", Empty())

    def _tell(self, line: str) -> None:
        self._printer.print(lambda: line)

    def _report(self, world: str, resolution: Resolution) -> None:
        lang = self.bridge.lang
        self._printer.print(
            lambda: f"{time.strftime('%H:%M:%S')} [{one_line(world)}] {in_one_line(resolution, lang)}"
        )

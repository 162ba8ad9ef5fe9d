"""What all of a server's connections share."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Protocol, Self

from pifia.app import REGISTRY, App, Caller
from pifia.app.offloading import P, Slow, T
from pifia.server.pairing import Pairing
from pifia.server.slicing import in_slices
from pifia.workers import MAX_WORKERS
from pifia.world import Client, Worlds
from pifia_schemas.base import Model
from pifia_schemas.errors import PifiaError
from pifia_schemas.lang import Lang, Message
from pifia_schemas.protocol import Empty, Shell

if TYPE_CHECKING:
    from pifia.workers.pool import Workers

_WATCH_SECONDS = 0.5


class Peer(Client, Protocol):
    """A connection that has said `hello`."""

    secret: str
    dismissed: bool
    """It is closed as soon as the frame in hand is answered."""

    def tell(self, method: str, params: Model) -> None: ...

    def drop(self) -> None: ...


@dataclass(frozen=True)
class BridgeCaller(Caller):
    bridge: "Bridge"


Service = Callable[[BridgeCaller, dict[str, Any]], Awaitable[Model]]


class Bridge:
    """An App, with the pairing code that guards it and the connections that have passed.

    A program that runs its own bridge can add methods to it as `services`, and hook into `before_request`.
    `on_fault` gets the lines that the GM should see in the terminal, and `page` gives the console's files.
    """

    shell: Shell = "companion"
    max_workers = MAX_WORKERS

    def __init__(
        self,
        worlds: Worlds,
        pairing: Pairing,
        lang: Lang,
        on_fault: Callable[[str], None] = lambda line: None,
        before_request: Callable[[], None] = lambda: None,
        services: Mapping[str, Service] | None = None,
        page: Callable[[], Mapping[str, bytes]] = dict,
        peers: set[Peer] | None = None,
        *,
        app: App | None = None,
    ) -> None:
        self.app = app or App(worlds, lang)
        self.app.offload = self._offload
        if self.shell == "companion":  # A browser has no threads, and no second reader of a journal.
            self.app.in_slices = in_slices
            self.app.workers_see_the_journal = True
        self.app.on_pack_change = self._announce_pack
        self.app.on_lang_change = self._tell_of_new_pack
        self.app.on_tracker_change = self._announce_tracker
        self.app.on_restore = self._start_afresh
        self.pairing = pairing
        self.on_fault = on_fault
        self.before_request = before_request
        self.services = {} if services is None else services
        self.page = page
        self.peers = set() if peers is None else peers
        self._readers = asyncio.Semaphore(self.max_workers - 1)

    @classmethod
    def serving(cls, app: App, pairing: Pairing) -> Self:
        """The whole of an App, with its console."""
        return cls(app.worlds, pairing, app.lang, page=_console_files, app=app)

    @property
    def worlds(self) -> Worlds:
        return self.app.worlds

    @worlds.setter
    def worlds(self, worlds: Worlds) -> None:
        self.app.worlds = worlds

    @property
    def lang(self) -> Lang:
        return self.app.lang

    @lang.setter
    def lang(self, lang: Lang) -> None:
        self.app.lang = lang

    @cached_property
    def workers(self) -> "Workers":
        from pifia.workers.pool import Workers  # Not at start-up: a tabletop's bridge may never need one.

        return Workers()

    async def _offload(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.workers.run(work, *args, **kwargs)

    async def load_methods(self) -> None:
        """Loads the console's methods while others' rolls go on."""
        await asyncio.to_thread(REGISTRY.load)

    async def read_in_worker(self, slow: Slow) -> bytes:
        """However many clients are asking for odds, one worker is left for saving and loading the pack."""
        async with self._readers:
            return await self.app.offload(slow.as_json)

    async def watch(self) -> None:
        """Notices a saved pack or a replaced secret even while no request comes."""
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            self.app.refresh_pack()
            self.drop_unpaired()

    def drop_unpaired(self) -> None:
        """Closes the connections that were made with a secret that has been replaced since."""
        with suppress(PifiaError):  # The secret's file can't be read just now.
            secrets = {peer.secret for peer in self.peers}
            stale = {secret for secret in secrets if not self.pairing.matches(secret)}
            for peer in [peer for peer in self.peers if peer.secret in stale]:
                peer.drop()

    def _start_afresh(self, asker: Client | None) -> None:
        """Every client knows how to catch up after a lost connection, so a restore looks like one."""
        self.on_fault(
            Message("cli.restored_live", folder=self.app.workspace.folder.backups.path).say(self.lang)
        )
        for peer in self.peers:
            peer.dismissed = True
            if peer is not asker:
                peer.drop()

    def _announce_tracker(self, clients: list[Client]) -> None:
        for peer in self.peers.intersection(clients):
            peer.tell("tracker", Empty())

    def _announce_pack(self, news: Message) -> None:
        self.on_fault(news.say(self.lang))
        self._tell_of_new_pack()

    def _tell_of_new_pack(self) -> None:
        for peer in self.peers:
            peer.tell("pack", Empty())


@cache
def _console_files() -> Mapping[str, bytes]:
    from pifia.console import console_files  # Not at start-up: a tabletop's bridge may never be asked.

    return console_files()

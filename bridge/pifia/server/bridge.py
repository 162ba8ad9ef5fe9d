"""What the command line hands to the server, and what the server hands to each method."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from pifia.server.commits import GroupCommit
from pifia.server.pairing import Pairing
from pifia.world import Client, World, Worlds
from pifia_schemas.base import Model
from pifia_schemas.errors import PifiaError
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack

Service = Callable[["Caller", dict[str, Any]], Awaitable[Model]]
"""A method that needs more than the server knows, such as the exporters."""


class Peer(Client, Protocol):
    """A connection that has said `hello`."""

    secret: str

    def tell(self, method: str, params: Model) -> None: ...

    def drop(self) -> None: ...


@dataclass
class Bridge:
    worlds: Worlds
    pairing: Pairing
    lang: Lang
    """For clients that name none."""
    on_fault: Callable[[str], None] = lambda line: None
    before_request: Callable[[], None] = lambda: None
    services: Mapping[str, Service] = field(default_factory=dict)
    page: Callable[[], Mapping[str, bytes]] = dict
    """The console's files, by path."""
    peers: set[Peer] = field(default_factory=set)

    @cached_property
    def commits(self) -> GroupCommit:
        return GroupCommit(self.worlds.journal)

    def drop_unpaired(self) -> None:
        """Closes the connections that were made with a secret that has been replaced since."""
        with suppress(PifiaError):  # The secret's file can't be read just now.
            stale = {
                secret for secret in {peer.secret for peer in self.peers} if not self.pairing.matches(secret)
            }
            for peer in [peer for peer in self.peers if peer.secret in stale]:
                peer.drop()


@dataclass(frozen=True)
class Caller:
    bridge: Bridge
    world: World
    client: Client
    lang: Lang

    @property
    def pack(self) -> Pack:
        return self.bridge.worlds.pack

"""What the command line hands to the server, and what the server hands to each method."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pifia.server.pairing import Pairing
from pifia.world import Client, World, Worlds
from pifia_schemas.base import Model
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack

Service = Callable[["Caller", Any], Awaitable[Model]]
"""A method that needs more than the server knows, such as the exporters. It takes its checked parameters."""


@dataclass
class Bridge:
    worlds: Worlds
    pairing: Pairing
    lang: Lang
    """For clients that name none."""
    on_fault: Callable[[str], None] = lambda line: None
    services: Mapping[str, Service] = field(default_factory=dict)


@dataclass(frozen=True)
class Caller:
    bridge: Bridge
    world: World
    client: Client
    lang: Lang

    @property
    def pack(self) -> Pack:
        return self.bridge.worlds.pack

"""What the command line hands to the server."""

from collections.abc import Callable
from dataclasses import dataclass

from pifia.server.pairing import Pairing
from pifia.world import Worlds
from pifia_schemas.lang import Lang


@dataclass
class Bridge:
    worlds: Worlds
    pairing: Pairing
    lang: Lang
    """For clients that name none."""
    on_fault: Callable[[str], None] = lambda line: None

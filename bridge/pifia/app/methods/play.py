"""The methods that change a world."""

from collections.abc import Awaitable

from pifia.app import playing
from pifia.app.application import Caller
from pifia_schemas.effects import Resolution
from pifia_schemas.events import AnyEvent
from pifia_schemas.protocol import Ack, Empty


def event(caller: Caller, event: AnyEvent) -> Resolution | Awaitable[Resolution]:
    return playing.play(caller, event)


def ack(caller: Caller, ack: Ack) -> Empty:
    caller.world.ack(ack)
    return Empty()


def ping(caller: Caller, _: Empty) -> Empty:
    return Empty()

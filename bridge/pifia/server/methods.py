"""What each method does, once a connection has said `hello`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pifia.rules import board
from pifia.server.bridge import Bridge
from pifia.server.rpc import Request
from pifia.world import Client, World
from pifia_schemas.base import Model
from pifia_schemas.effects import Resolution
from pifia_schemas.errors import NoMethodError, suggestion
from pifia_schemas.events import EVENTS
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.protocol import METHODS, Ack, Empty, History, HistoryQuery, read_params


@dataclass(frozen=True)
class Caller:
    bridge: Bridge
    world: World
    client: Client
    lang: Lang

    @property
    def pack(self) -> Pack:
        return self.bridge.worlds.pack


async def call(caller: Caller, request: Request) -> Model:
    method = request.method
    if method in EVENTS:
        return _event(caller, method, request.params)
    if method in _QUERIES:
        return _QUERIES[method](caller, read_params(METHODS[method][0], request.params))
    raise NoMethodError("errors.no_method", name=method[:80], hint=suggestion(method, METHODS))


def _event(caller: Caller, method: str, params: dict[str, Any]) -> Resolution:
    # A repeated event replays whatever its other parameters, so they are read only after this.
    event_id = params.get("event_id")
    if isinstance(event_id, str) and (replay := caller.world.replay(caller.client, method, event_id)):
        return replay
    return caller.world.play(caller.client, read_params(EVENTS[method], params), caller.lang)


def _ack(caller: Caller, ack: Ack) -> Empty:
    caller.world.ack(ack)
    return Empty()


def _history(caller: Caller, query: HistoryQuery) -> History:
    return History(resolutions=[r.resolution for r in caller.world.store.history(query.after, query.limit)])


_QUERIES: dict[str, Callable[[Caller, Any], Model]] = {
    "ack": _ack,
    "history": _history,
    "state": lambda caller, query: board.token_state(caller.world.store.conditions(query.token), caller.lang),
    "movement": lambda caller, query: board.movement(caller.pack, query),
    "aim": lambda caller, query: board.aim(caller.pack, query),
    "support": lambda caller, query: board.support(caller.pack, caller.world.store, query),
    "ping": lambda caller, query: Empty(),
}

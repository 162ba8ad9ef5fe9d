"""What each method does, once a connection has said `hello`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pifia.rules import board
from pifia.rules.state import Instance, find
from pifia.server.bridge import Caller
from pifia.server.rpc import Request
from pifia_schemas.base import Model
from pifia_schemas.effects import Resolution
from pifia_schemas.errors import ConflictError, NoMethodError, suggestion
from pifia_schemas.events import EVENTS
from pifia_schemas.protocol import (
    METHODS,
    Ack,
    Bearer,
    Empty,
    History,
    HistoryQuery,
    RecordQuery,
    RollRecord,
    Scene,
    read_params,
)
from pifia_schemas.text.summary import summarise


async def call(caller: Caller, request: Request) -> Model:
    method = request.method
    if method in EVENTS:
        return await _event(caller, method, request.params)
    if query := _QUERIES.get(method):
        return query(caller, read_params(METHODS[method][0], request.params))
    if service := caller.bridge.services.get(method):
        return await service(caller, request.params)
    raise NoMethodError("errors.no_method", name=method[:80], hint=suggestion(method, METHODS))


async def _event(caller: Caller, method: str, params: dict[str, Any]) -> Resolution:
    # A repeated event replays whatever its other parameters, so they are read only after this.
    event_id = params.get("event_id")
    if isinstance(event_id, str) and (replay := caller.world.replay(caller.client, method, event_id)):
        return replay
    event = read_params(EVENTS[method], params)
    if len(caller.bridge.worlds.open) == 1:  # There is nobody to share a commit with.
        return caller.world.play(caller.client, event, caller.lang)
    return await caller.bridge.commits.submit(partial(caller.world.stage, caller.client, event, caller.lang))


def _ack(caller: Caller, ack: Ack) -> Empty:
    caller.world.ack(ack)
    return Empty()


def _history(caller: Caller, query: HistoryQuery) -> History:
    return History(resolutions=[r.resolution for r in caller.world.store.history(query.after, query.limit)])


def _scene(caller: Caller, _: Empty) -> Scene:
    store = caller.world.store
    borne: dict[str, list[Instance]] = {}
    for instance in store.conditions():
        borne.setdefault(instance.token, []).append(instance)
    turn = store.turn()
    return Scene(
        seq=store.last_seq(),
        turn=store.history(turn.started - 1, 1)[0].resolution.id if turn.started else None,
        active=turn.active,
        bearers=[
            Bearer(
                token=token, name=instances[-1].token_name, **dict(board.token_state(instances, caller.lang))
            )
            for token, instances in borne.items()
        ],
    )


def _record(caller: Caller, query: RecordQuery) -> RollRecord:
    store = caller.world.store
    root = find(store, query.resolution)
    if root.resolution.method != "roll":
        raise ConflictError("errors.not_a_roll", field="resolution")
    sent = store.event(query.resolution)
    parts = [root, *store.answers(query.resolution)]
    return RollRecord.model_validate(
        {name: sent.get(name) for name in ("attacker", "target", "weapon", "visibility", "context")}
        | {
            "table": root.resolution.table,
            "rolls": {roll.name: roll.total for part in parts for roll in part.resolution.rolls},
        }
    )


_QUERIES: dict[str, Callable[[Caller, Any], Model]] = {
    "ack": _ack,
    "history": _history,
    "scene": _scene,
    "record": _record,
    "pack": lambda caller, query: summarise(caller.pack, caller.lang),
    "state": lambda caller, query: board.token_state(caller.world.store.conditions(query.token), caller.lang),
    "movement": lambda caller, query: board.movement(caller.pack, query),
    "aim": lambda caller, query: board.aim(caller.pack, query),
    "support": lambda caller, query: board.support(caller.pack, caller.world.store, query),
    "ping": lambda caller, query: Empty(),
}

"""Every method that Pifia answers, and the one way to call them.

`hello` and `pair` are not here. They let a client in, which is a shell's business: see `App.join`.
"""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from inspect import iscoroutinefunction
from typing import Any

from pifia.app.application import Caller
from pifia.app.methods import Handler, Handlers, Outcome, play, queries, summary
from pifia.app.offloading import Gradual, Listing, Slow
from pifia_schemas.base import Model
from pifia_schemas.errors import InvalidError, NoMethodError, suggestion
from pifia_schemas.events import EVENTS
from pifia_schemas.protocol import METHODS, read_params

Prepared = Callable[[], Outcome | Awaitable[Outcome]]
"""A method with its parameters. Calling it does the quick part."""

_PLAY: Handlers = {
    **dict.fromkeys(EVENTS, play.event),
    "ack": play.ack,
    "ping": play.ping,
    "state": queries.state,
    "scene": queries.scene,
    "record": queries.record,
    "history": queries.history,
    "movement": queries.movement,
    "aim": queries.aim,
    "support": queries.support,
    "pack": summary.summary,
}


@cache
def _services() -> dict[str, "Method"]:
    from pifia.app.methods import (
        backups,
        editing,
        exports,
        feed,
        forms,
        imports,
        keeping,
        setup,
        sharing,
        tables,
        tracker,
    )
    from pifia_schemas.services import SERVICES

    areas = (tables, forms, editing, sharing, imports, exports, feed, setup, tracker, backups, keeping)
    return {
        name: Method(*SERVICES[name], handler) for area in areas for name, handler in area.HANDLERS.items()
    }


@dataclass(frozen=True)
class Method:
    params: type[Model]
    result: type[Model]
    handler: Handler


class _Registry(Mapping[str, Method]):
    """The console's methods are loaded when first asked for, which a tabletop's bridge may never be."""

    def __init__(self) -> None:
        self._play = {name: Method(*METHODS[name], handler) for name, handler in _PLAY.items()}

    def must_load(self, name: str) -> bool:
        """Whether looking that name up would first take as long as a hundred rolls."""
        return name not in METHODS and not _services.cache_info().currsize

    def load(self) -> None:
        _services()

    def __getitem__(self, name: str) -> Method:
        return self._play.get(name) or _services()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._play | _services())

    def __len__(self) -> int:
        return len(self._play) + len(_services())


REGISTRY = _Registry()


def may_wait(name: str) -> bool:
    return name in REGISTRY and iscoroutinefunction(REGISTRY[name].handler)


async def call(caller: Caller, name: str, params: dict[str, Any]) -> Model:
    """Checks the parameters and runs the method. Any failure that a user can cause is a `PifiaError`."""
    begun = prepare(caller, name, params)()
    outcome = begun if isinstance(begun, Outcome) else await begun
    if isinstance(outcome, Slow):
        return await caller.app.offload(outcome.work)
    return outcome.whole() if isinstance(outcome, Listing | Gradual) else outcome


def prepare(caller: Caller, name: str, params: dict[str, Any]) -> Prepared:
    """Checks the parameters. It is for a shell that decides by itself when to do slow work."""
    try:
        method = REGISTRY[name]
    except KeyError:
        raise NoMethodError("errors.no_method", name=name[:80], hint=suggestion(name, REGISTRY)) from None
    caller.app.refresh_pack()
    try:
        checked = read_params(method.params, params)
    except InvalidError:
        # A repeated event gets its first result whatever its other parameters.
        event_id = params.get("event_id")
        if name in EVENTS and isinstance(event_id, str):
            replay = caller.world.replay(caller.client, name, event_id)
            if replay:
                return lambda: replay
        raise
    return partial(method.handler, caller, checked)


def call_now(caller: Caller, name: str, params: dict[str, Any]) -> Model:
    """`call`, for a shell with no event loop of its own.

    Such a shell does its slow work on the spot, so the coroutine never waits for anything and can simply be
    stepped to its end. Unlike `asyncio.run`, that also works inside somebody else's loop, such as a bot's.
    """
    steps = call(caller, name, params)
    try:
        while True:
            steps.send(None)
    except StopIteration as finished:
        result: Model = finished.value
        return result

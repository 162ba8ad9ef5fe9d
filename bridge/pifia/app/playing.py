"""Playing an event of any size without holding others up.

Nearly every event is played at once. One that turns out to be long is dropped, and decided again in slices,
between other requests. It writes nothing until the end, so whenever its world changes it just starts again.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import count
from time import perf_counter

from pifia.app.application import Caller
from pifia.app.offloading import InSlices
from pifia.deciding import Decision, decide
from pifia.rules.pace import Pause, never_pause
from pifia.world import World
from pifia_schemas.dice import Formula
from pifia_schemas.effects import Resolution
from pifia_schemas.errors import JournalError
from pifia_schemas.events import AnyEvent

AT_ONCE_SECONDS = 0.02
FEW_PAUSES = 50
"""An event with no more than these is short, however slow the machine has been over it."""
PATIENCE_SECONDS = 1.0
"""How long it goes on starting again. Then its world's other events wait for it."""


class _GivenUp(BaseException):
    """Ends a try at one of its pauses. It is no `Exception`, so that nothing on the way takes it for one."""


def play(caller: Caller, event: AnyEvent) -> Resolution | Awaitable[Resolution]:
    """Whoever awaits it must pass the Resolution on without pausing, or a later one could overtake it."""
    in_slices = caller.app.in_slices
    if in_slices is None:
        return caller.world.play(caller.client, event, caller.lang)
    playing = _Playing(caller, event)
    try:
        return playing.at_once()
    except _GivenUp:
        return playing.gradually(in_slices)


class _Playing:
    def __init__(self, caller: Caller, event: AnyEvent) -> None:
        self._caller, self._event = caller, event
        self._epoch = caller.app.worlds.journal.epoch
        self._faces: defaultdict[int, list[int]] = defaultdict(list)
        """Every die thrown so far, by its sides. All tries get the same, so timing never changes a result."""

    @property
    def _world(self) -> World:
        """Its sender may have left, and others have opened the world since."""
        worlds = self._caller.app.worlds
        if worlds.journal.epoch != self._epoch:
            raise JournalError("errors.just_restored")
        return worlds[self._caller.world.name]

    def at_once(self) -> Resolution:
        pauses, deadline = count(1), perf_counter() + AT_ONCE_SECONDS

        def give_up_if_long() -> None:
            if next(pauses) > FEW_PAUSES and perf_counter() >= deadline:
                raise _GivenUp

        return self._play(partial(self._decide, give_up_if_long))

    async def gradually(self, in_slices: InSlices) -> Resolution:
        if played := await self._keep_trying(in_slices):
            return played
        async with self._world.held():
            # Only acks and edits can get in its way now. If even they never let up, it holds everybody.
            return await self._keep_trying(in_slices) or self._play(partial(self._decide, never_pause))

    async def _keep_trying(self, in_slices: InSlices) -> Resolution | None:
        deadline = perf_counter() + PATIENCE_SECONDS
        while True:
            try:
                return await self._try(in_slices)
            except _GivenUp:
                if perf_counter() >= deadline:
                    return None

    async def _try(self, in_slices: InSlices) -> Resolution:
        world, event = self._world, self._event
        # Another tab may have sent the same one.
        if replay := world.replay(self._caller.client, event.method, event.event_id):
            return replay
        revision = world.store.revision

        def give_up_if_outdated() -> None:
            if world.store.revision != revision:
                raise _GivenUp

        decision = await in_slices(self._decide, give_up_if_outdated)
        async with self._world.held():
            give_up_if_outdated()
            return self._play(lambda: decision)

    def _play(self, decided: Callable[[], Decision]) -> Resolution:
        return self._world.play(self._caller.client, self._event, self._caller.lang, decided)

    def _decide(self, pause: Pause) -> Decision:
        caller, used = self._caller, defaultdict[int, int](int)

        def die(sides: int) -> int:
            faces = self._faces[sides]
            if used[sides] == len(faces):
                faces.append(caller.app.worlds.die(sides))
            used[sides] += 1
            return faces[used[sides] - 1]

        def dice(formula: Formula) -> tuple[list[int], int]:
            pause()
            return formula.throw(die)

        return decide(caller.world.store, caller.pack, self._event, dice, caller.lang, pause)

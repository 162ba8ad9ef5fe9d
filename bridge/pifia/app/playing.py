"""Playing an event of any size without holding others up.

Nearly every event is played at once. One that turns out to be long is dropped, and decided again in slices,
between other requests. It writes nothing until the end, so whenever its world changes it just starts again.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import count
from time import perf_counter

from pifia.app.application import Caller
from pifia.app.offloading import InSlices
from pifia.deciding import Decision, basis, decide
from pifia.pausing import let_others_finish
from pifia.rules.pace import Pause, never_pause
from pifia.store.moment import Loaded
from pifia.world import World
from pifia_schemas.dice import Formula
from pifia_schemas.effects import Resolution
from pifia_schemas.errors import JournalError, PifiaError
from pifia_schemas.events import AnyEvent
from pifia_schemas.remembered import as_json

AT_ONCE_SECONDS = 0.01
FEW_PAUSES = 50
"""An event with no more than these is short, however slow the machine has been over it."""
FEW_TOKENS = 50
"""A roll among no more than these is always played at once."""
PATIENCE_SECONDS = 1.0
"""How long it goes on starting again. Then its world's other events wait for it."""


class _TooLongError(Exception):
    """For playing at once."""


class _OutdatedError(Exception):
    """The world or the pack has changed since a try began."""


def play(caller: Caller, event: AnyEvent) -> Resolution | Awaitable[Resolution]:
    """Whoever awaits it must pass the Resolution on without pausing, or a later one could overtake it."""
    world, in_slices = caller.world, caller.app.in_slices
    if in_slices is None or not world.store.journal.open_to_threads or is_an_ordinary_roll(world, event):
        return world.play(caller.client, event, caller.lang)
    playing = _Playing(caller, event)
    try:
        return playing.if_it_is_short()
    except _TooLongError:
        return playing.gradually(in_slices)


def is_an_ordinary_roll(world: World, event: AnyEvent) -> bool:
    """It is spared the cost of being timed. At a physical table, the tokens are not those that it names."""
    return event.method == "roll" and len(event.tokens) <= FEW_TOKENS and not world.store.has_tracker()


class _Playing:
    def __init__(self, caller: Caller, event: AnyEvent) -> None:
        self._client, self._lang, self._event = caller.client, caller.lang, event
        self._world, self._worlds = caller.world, caller.world.worlds
        self._epoch = self._worlds.journal.epoch
        self._thrown: dict[tuple[str, int], tuple[list[int], int]] = {}
        """By formula, and how often it had come up. Starting again throws nothing a second time."""
        self._loaded: Loaded = {}

    def if_it_is_short(self) -> Resolution:
        pauses, deadline = count(1), perf_counter() + AT_ONCE_SECONDS

        def give_up_if_long() -> None:
            if next(pauses) > FEW_PAUSES and perf_counter() >= deadline:
                raise _TooLongError

        return self._play(partial(self._decide, give_up_if_long))

    async def gradually(self, in_slices: InSlices) -> Resolution:
        await let_others_finish()
        deadline = perf_counter() + PATIENCE_SECONDS
        while True:
            with suppress(_OutdatedError):
                decided = await self._try(in_slices)
                async with self._world.current.lock:
                    return self._play(decided)
            if perf_counter() >= deadline:
                break
        async with self._world.current.lock:
            with suppress(_OutdatedError):  # An edit still can, or a new applier's arrival.
                return self._play(await self._try(in_slices))
            self._refuse_if_restored()
            return self._play(partial(self._decide, never_pause))

    async def _try(self, in_slices: InSlices) -> Callable[[], Decision]:
        """What it returns gives the outcome, unless that has been outdated by the time it is called."""
        self._refuse_if_restored()
        store, pack = self._world.store, self._worlds.pack
        begun_on = basis(store, self._event)

        def give_up_if_outdated() -> None:
            if basis(store, self._event) != begun_on or self._worlds.pack is not pack:
                raise _OutdatedError

        def verdict() -> Decision:
            give_up_if_outdated()
            if isinstance(outcome, PifiaError):
                raise outcome
            return outcome

        outcome: Decision | PifiaError
        try:
            outcome = await in_slices(self._make_ready, give_up_if_outdated)
        except PifiaError as refusal:
            outcome = refusal  # It may rest on this same event from another tab.
        await let_others_finish()
        return verdict

    def _refuse_if_restored(self) -> None:
        if self._worlds.journal.epoch != self._epoch:
            raise JournalError("errors.just_restored")

    def _play(self, decided: Callable[[], Decision]) -> Resolution:
        return self._world.current.play_as(self._client, self._event, decided)

    def _make_ready(self, pause: Pause) -> Decision:
        """It does all that can be done before the write, which nothing can pass. The JSON is remembered."""
        decision = self._decide(pause)
        pause()
        self._loaded.clear()
        pause()
        as_json(decision.ruling.resolution)
        if self._world.current.applier:
            pause()
            as_json(decision.ruling.offer)
        return decision

    def _decide(self, pause: Pause) -> Decision:
        times: dict[str, int] = {}

        def dice(formula: Formula) -> tuple[list[int], int]:
            pause()
            times[formula.text] = times.get(formula.text, 0) + 1
            key = formula.text, times[formula.text]
            if key not in self._thrown:
                self._thrown[key] = self._worlds.throw(formula)
            return self._thrown[key]

        return decide(
            self._world.store, self._worlds.pack, self._event, dice, self._lang, pause, self._loaded
        )

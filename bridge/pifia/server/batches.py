"""A batch: the rolls in it that can share commits, its replies, and their place in what its sender hears."""

from contextlib import suppress
from typing import Any, NamedTuple

from pifia.app.playing import is_an_ordinary_roll
from pifia.pausing import pause
from pifia.server import rpc
from pifia.server.answers import Answer
from pifia.server.bridge import Bridge
from pifia.server.outbox import Outbox, Place
from pifia.world import World
from pifia_schemas.effects import Resolution
from pifia_schemas.events import RollEvent
from pifia_schemas.lang import Lang
from pifia_schemas.protocol import read_params


class Roll(NamedTuple):
    request: rpc.Request
    event: RollEvent


async def leading_rolls(bridge: Bridge, world: World, messages: list[Any]) -> list[Roll]:
    """The ordinary rolls that a batch starts with. A message that is wrong is explained in its own turn."""
    rolls = []
    with suppress(Exception):
        for request in map(rpc.read, messages):
            if request.method != "roll" or "roll" in bridge.services:
                break
            event = read_params(RollEvent, request.params)
            if not is_an_ordinary_roll(world, event):
                break
            bridge.before_request()
            rolls.append(Roll(request, event))
            await pause()
    return rolls


class Batch:
    """Its replies leave together, and whatever happens after its events must reach its sender after."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._replies: dict[Answer, bytes] = {}
        self._place: Place | None = None
        self._last_seq = 0

    @property
    def size(self) -> int:
        return sum(map(len, self._replies.values()))

    def add(self, answer: Answer, lang: Lang) -> None:
        """Adding an answer again, once it is ready, keeps its place."""
        self._replies[answer] = answer.reply(lang)

    def add_event(self, answer: Answer, lang: Lang) -> None:
        """With no pause after it was played, or news of a later one could go first."""
        self.keep_place()
        if isinstance(answer.outcome, Resolution) and not answer.outcome.replayed:
            if self._last_seq and answer.outcome.seq != self._last_seq + 1:
                self._tell_of_earlier_events(lang)
            self._last_seq = answer.outcome.seq
        self.add(answer, lang)

    def unready(self) -> list[Answer]:
        return [answer for answer in self._replies if not answer.is_ready]

    def keep_place(self) -> None:
        self._place = self._place or self._outbox.keep_place()

    def leave_place(self, messages: list[bytes]) -> None:
        self._outbox.fill(self._place or self._outbox.keep_place(), messages)
        self._place = None

    def send(self) -> None:
        replies = list(filter(None, self._replies.values()))
        self.leave_place([rpc.batch(replies)] if replies else [])

    def _tell_of_earlier_events(self, lang: Lang) -> None:
        """Another client's event has come between two of this batch's, and one frame can't go on both sides.

        So the earlier ones are told at once, as notifications, and the replies repeat them as replays.
        """
        early = []
        for answer in self._replies:
            told = answer.outcome
            if answer.wants_reply and isinstance(told, Resolution) and not told.replayed:
                early.append(rpc.notification("resolution", told))
                answer.outcome = told.model_copy(update={"replayed": True, "redelivered": told.apply})
                self._replies[answer] = answer.reply(lang)
        self.leave_place(early)
        self.keep_place()

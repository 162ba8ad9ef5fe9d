"""A batch: the rolls in it that can share commits, its replies, and their place in what its sender hears."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from pifia.app.playing import is_an_ordinary_roll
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


def leading_rolls(bridge: Bridge, world: World, messages: list[Any]) -> Iterator[Roll]:
    """The ordinary rolls that a batch starts with. A message that is wrong is explained in its own turn."""
    with suppress(Exception):
        for request in map(rpc.read, messages):
            if request.method != "roll" or "roll" in bridge.services:
                return
            event = read_params(RollEvent, request.params)
            if not is_an_ordinary_roll(world, event):
                return
            bridge.before_request()
            bridge.app.refresh_pack()
            yield Roll(request, event)


class Batch:
    """Its replies leave together. News of other events may come between its own, and must stay in order."""

    def __init__(self, outbox: Outbox, *, opens_with_hello: bool) -> None:
        self.opens_with_hello = opens_with_hello
        self._outbox = outbox
        self._replies: dict[Answer, bytes] = {}
        self._place: Place | None = None

    @property
    def size(self) -> int:
        return sum(map(len, self._replies.values()))

    def add(self, answer: Answer, lang: Lang) -> None:
        """Add an event's with no pause after it is played. Adding one again, once ready, keeps its place."""
        told = answer.outcome
        if answer.wants_reply and isinstance(told, Resolution):
            if self._place and self._outbox.has_news_behind(self._place):
                if not self.opens_with_hello:
                    self._go_behind_the_news(lang)
                elif told.apply:  # Nothing may come before the welcome, so it is the offer that moves.
                    self._outbox.send(rpc.notification("resolution", told), is_news=True)
                    answer.outcome = told.model_copy(update={"apply": False, "redelivered": False})
            self.keep_place()
        self._replies[answer] = answer.reply(lang)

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

    def _go_behind_the_news(self, lang: Lang) -> None:
        """Its earlier events are told at once, as notifications, and the replies repeat them as replays."""
        early = []
        for answer in self._replies:
            told = answer.outcome
            if answer.wants_reply and isinstance(told, Resolution) and not told.replayed:
                early.append(rpc.notification("resolution", told))
                answer.outcome = told.model_copy(update={"replayed": True, "redelivered": told.apply})
                self._replies[answer] = answer.reply(lang)
        self.leave_place(early)

"""Checking the pairing secret, slowly once someone has started guessing."""

import hmac
from asyncio import Lock, sleep
from collections.abc import Callable
from time import monotonic

from pifia_schemas.errors import UnpairedError

FREE_GUESSES = 10
SECONDS_PER_GUESS = 0.25


class Pairing:
    """Wrong guesses run up a debt, in seconds, that every `hello` has to wait out in line.

    A right secret waits too: if it didn't, any delay would mean "wrong" and a guesser would never wait.
    """

    def __init__(self, secret: Callable[[], str]) -> None:
        self._secret = secret
        self._paid_off_at = 0.0
        self._line = Lock()

    async def check(self, given: str) -> None:
        async with self._line:
            wait = self._paid_off_at - FREE_GUESSES * SECONDS_PER_GUESS - monotonic()
            if wait > 0:
                await sleep(wait)
            if not self.matches(given):
                self._paid_off_at = max(self._paid_off_at, monotonic()) + SECONDS_PER_GUESS
                raise UnpairedError("errors.wrong_secret")

    def matches(self, given: str) -> bool:
        return hmac.compare_digest(given.encode(), self._secret().encode(errors="surrogateescape"))

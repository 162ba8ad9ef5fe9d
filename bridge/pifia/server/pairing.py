"""Checking the pairing secret, slowly once someone has started guessing."""

import hmac
import re
from asyncio import sleep
from collections.abc import Callable
from time import monotonic

from pifia_schemas.errors import UnpairedError

FREE_GUESSES = 10
SECONDS_PER_GUESS = 0.25
LONGEST_WAIT = 2.0
FORGIVEN_AFTER = 10.0

_MADE_BY_PIFIA = re.compile(r"[A-Z0-9]{5}(-[A-Z0-9]{5}){4}")


class Pairing:
    """Past a few wrong guesses, every `hello` waits, a little longer for each.

    A right secret waits too: if it didn't, a guesser could take any delay for a no and hang up early. The
    wait has a ceiling, so that a guesser can't lock the GM out.

    Unless it is `exact`, a code that Pifia made may be typed in any letter case, with or without its dashes.
    """

    def __init__(
        self,
        secret: Callable[[], str],
        redeem: Callable[[str], bool] = lambda ticket: False,
        *,
        exact: bool = True,
    ) -> None:
        self._exact = exact
        self._secret = secret
        self._redeem = redeem
        self._wrong = 0
        self._last_wrong_at = 0.0

    async def check(self, given: str) -> None:
        if monotonic() - self._last_wrong_at > FORGIVEN_AFTER:
            self._wrong = 0
        wait = min(LONGEST_WAIT, (self._wrong - FREE_GUESSES) * SECONDS_PER_GUESS)
        right = self.matches(given)
        if not right:
            self._wrong, self._last_wrong_at = self._wrong + 1, monotonic()
        if wait > 0:
            await sleep(wait)
        if not right:
            raise UnpairedError("errors.wrong_secret")

    def trade(self, ticket: str) -> str:
        """The secret, for a ticket that has not been used. Nobody can guess one, so nothing waits."""
        if not self._redeem(ticket):
            raise UnpairedError("errors.spent_ticket")
        return self._secret()

    def matches(self, given: str) -> bool:
        secret = self._secret()
        if not self._exact and _MADE_BY_PIFIA.fullmatch(secret):
            # The length is capped so that a huge guess costs no time.
            given, secret = re.sub(r"[\s\-–—]", "", given[:200]).upper(), secret.replace("-", "")
        return hmac.compare_digest(given.encode(), secret.encode(errors="surrogateescape"))

"""How the bridge differs in a browser."""

import asyncio
import pickle
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from pifia.app import REGISTRY, App
from pifia.app.offloading import P, T
from pifia.engine.host import Host
from pifia.engine.slicing import in_slices
from pifia.server.bridge import Bridge, BridgeCaller
from pifia.server.pairing import Pairing
from pifia.workers import JOB_SECONDS
from pifia.workers.jobs import Sender
from pifia_schemas.errors import ConflictError, PifiaError

COMPANION_ONLY = ("install_foundry", "install_shortcut", "quit")

# A long journal takes a while to copy, so only the work of these modules is given one.
_READ_THE_JOURNAL = ("pifia.store.carrying", "pifia.app.automatic_backups")


class BrowserBridge(Bridge):
    shell = "browser"
    max_workers = 2
    """Each is a whole Python, which a phone has little room for."""

    def __init__(self, app: App, host: Host) -> None:
        refusals = {method: partial(_refuse, method) for method in COMPANION_ONLY}
        super().__init__(app.worlds, _SameSite(str), app.lang, services=refusals, app=app)
        self.app.in_slices = in_slices
        self._host = host
        self._sender = Sender()
        self._slots = asyncio.Semaphore(self.max_workers)

    async def load_methods(self) -> None:
        """There is no thread to do it in."""
        REGISTRY.load()

    async def _offload(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        sealed = await self._sender.seal(partial(work, *args, **kwargs))
        async with self._slots:
            job = self._host.offload(pickle.dumps(sealed), work.__module__ in _READ_THE_JOURNAL)
            try:
                async with asyncio.timeout(JOB_SECONDS):
                    outcome = await job.outcome
            except TimeoutError:
                raise PifiaError("errors.worker_too_slow", minutes=round(JOB_SECONDS / 60)) from None
            finally:
                job.cancel()
        if outcome is None:
            raise PifiaError("engine.worker_lost")
        result: T = await self._sender.result_of(pickle.loads(outcome.to_bytes()))
        return result


class _SameSite(Pairing):
    """The browser lets only the site's own pages reach the engine, so no secret is needed."""

    def matches(self, given: str) -> bool:
        return True


async def _refuse(method: str, caller: BridgeCaller, params: dict[str, Any]) -> NoReturn:
    raise ConflictError(f"engine.no_{method}")

"""The two ends of a job, whether a child process or a browser's worker carries it out."""

import gc
import weakref
from collections.abc import Callable
from typing import Any

from pifia.pausing import pause
from pifia.workers.parcels import Envelope, Parcel, dumps, loads, opening, pieces_of
from pifia_schemas.errors import InvalidError, PifiaError
from pifia_schemas.pack import Pack

_FEW_PIECES = 20


class Sender:
    """The bridge's end. It gives way between the pieces of a pack, so that no roll waits for a large one."""

    def __init__(self) -> None:
        self._parcels: dict[int, Parcel] = {}
        """By the `id` of their packs, for as long as those live."""

    async def seal(self, work: Callable[[], object]) -> Envelope:
        body, packs = dumps(work)
        return Envelope(body, [await self._parcel_of(pack) for pack in packs])

    async def result_of(self, outcome: Envelope) -> Any:
        """Returns what the work returned, or raises what it raised."""
        result, error = loads(outcome.body, [await self._open(parcel) for parcel in outcome.parcels])
        if error:
            raise error
        return result

    async def _parcel_of(self, pack: Pack) -> Parcel:
        if id(pack) not in self._parcels:
            parcel = Parcel()
            for piece in pieces_of(pack):
                parcel.pieces.append(piece)
                await pause()
            self._keep(pack, parcel)
        return self._parcels[id(pack)]

    async def _open(self, parcel: Parcel) -> Pack:
        large = len(parcel.pieces) > _FEW_PIECES
        if large:
            gc.collect(1)  # What is garbage when it is frozen stays for ever.
        for pack in opening(parcel):  # noqa: B007 (the last one is used)
            if large:
                # One pass of the collector over a large pack outlasts a hundred rolls. A pack has no cycles,
                # so it is freed all the same.
                gc.freeze()
            await pause()
        self._keep(pack, parcel)
        return pack

    def _keep(self, pack: Pack, parcel: Parcel) -> None:
        self._parcels[id(pack)] = parcel
        weakref.finalize(pack, self._parcels.pop, id(pack), None)


class Runner:
    """The worker's end."""

    def __init__(self) -> None:
        self._packs: dict[str, Pack] = {}
        """Those of the last job that had any, by their parcels' keys. The next is likely to need the same."""

    def run(self, job: Envelope) -> Envelope:
        """The outcome is a pair: the result and None, or None and the error."""
        try:
            work = loads(job.body, self._open(job.parcels))
            return _seal((work(), None))
        except MemoryError:
            error: Exception = InvalidError("errors.worker_memory")
        except Exception as failure:
            error = failure
        try:
            outcome = _seal((None, error))
            loads(outcome.body, [])  # Many exceptions can be pickled, and then can't be read back.
        except Exception:
            return _seal((None, PifiaError("errors.internal", detail=repr(error))))
        return outcome

    def _open(self, parcels: list[Parcel]) -> list[Pack]:
        if parcels:
            self._packs = {p.key: self._packs.get(p.key) or list(opening(p))[-1] for p in parcels}
        return [self._packs[parcel.key] for parcel in parcels]


def _seal(outcome: object) -> Envelope:
    body, packs = dumps(outcome)
    return Envelope(body, [Parcel(list(pieces_of(pack))) for pack in packs])

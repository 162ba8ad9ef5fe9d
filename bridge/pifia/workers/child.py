"""A worker: it reads a job from its standard input, writes the outcome to its output, and starts again."""

import faulthandler
import os
import pickle
import threading
import time
from queue import SimpleQueue
from typing import BinaryIO, NoReturn

from pifia.workers import memory
from pifia.workers.parcels import Envelope, Parcel, dumps, loads, opening, pieces_of
from pifia_schemas.errors import InvalidError, PifiaError
from pifia_schemas.pack import Pack

_STUCK_SECONDS = 30


def main() -> NoReturn:
    memory.cap()
    # The pipes move to descriptors of their own, so that a stray `print` can't garble an outcome.
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1):
        os.dup2(nowhere, standard)
    jobs: SimpleQueue[Envelope] = SimpleQueue()
    threading.Thread(target=_listen, args=(source, jobs), daemon=True).start()
    threading.Thread(target=_watch, args=(nowhere,), daemon=True).start()
    worker = _Worker()
    try:
        while True:
            pickle.dump(worker.run(jobs.get()), sink, pickle.HIGHEST_PROTOCOL)
            sink.flush()
    finally:
        os._exit(1)  # An ordinary exit would wait for the thread that is reading the input.


def _listen(source: BinaryIO, jobs: SimpleQueue[Envelope]) -> None:
    """However the bridge ends, the system closes its end of the pipe, and that ends this process at once."""
    try:
        while True:
            jobs.put(pickle.load(source))
    finally:
        os._exit(0)


def _watch(nowhere: int) -> None:
    """Native code that never returns would keep `_listen` from running, but not `faulthandler`'s timer."""
    while not memory.is_over_cap():
        faulthandler.dump_traceback_later(_STUCK_SECONDS, exit=True, file=nowhere)
        time.sleep(0.5)
    os._exit(1)


class _Worker:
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

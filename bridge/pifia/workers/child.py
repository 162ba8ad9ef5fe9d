"""A worker: it reads a job from its standard input, writes the outcome to its output, and starts again."""

import faulthandler
import os
import pickle
import threading
import time
from queue import SimpleQueue
from typing import BinaryIO, NoReturn

from pifia.workers import memory
from pifia.workers.jobs import Runner
from pifia.workers.parcels import Envelope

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
    runner = Runner()
    try:
        while True:
            pickle.dump(runner.run(jobs.get()), sink, pickle.HIGHEST_PROTOCOL)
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

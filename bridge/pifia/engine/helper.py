"""The Python of a worker that does slow work for the engine."""

import gc
import pickle

from pifia.engine.host import Bytes
from pifia.workers.jobs import Runner

_runner = Runner()


def run(job: Bytes) -> bytes:
    gc.enable()
    return pickle.dumps(_runner.run(pickle.loads(job.to_bytes())))

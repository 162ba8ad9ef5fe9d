"""Work for the workers' tests. It is here because a child process has to import it by name."""

import os
import time
from pathlib import Path


class AwkwardError(Exception):
    def __init__(self, first, second):
        super().__init__(f"{first} and {second}")


def fail_awkwardly():
    raise AwkwardError("this", "that")


def same(value):
    return value


def eat_memory():
    return len(bytearray(3 * 10**9))


def wait_at(gate, work=None, *args):
    """Notes its process id in the gate's `arrived`, and does the work once the gate has an `open`."""
    draft = Path(gate, f"{os.getpid()}.tmp")
    draft.write_text(str(os.getpid()))
    draft.replace(Path(gate, "arrived"))
    while not Path(gate, "open").exists():
        time.sleep(0.01)
    return work(*args) if work else None
